//! A sorted cloud with its radius and extent, and the way back to the file's rows.

use serde::{Deserialize, Serialize};

use super::sorted::{Duplicates, Sorted, by_slot};
use crate::Error;
use crate::cloud::{Cloud, Convention};
use crate::features::color;
use crate::features::shape::Shape;
use crate::search::FARTHEST;

/// One cloud, ready to be compared. Preparing it needs nothing of the other cloud.
#[derive(Serialize, Deserialize)]
pub struct Prepared {
    pub(crate) name: String,
    pub(crate) origin: [f64; 3],
    pub(crate) convention: Convention,
    /// The matrix that aligned it, by rows, if that was asked for.
    pub(crate) alignment: Option<[[f64; 4]; 4]>,
    pub(crate) shape: Shape,
    /// Each slot's normal from the file. Empty if it has none.
    #[serde(with = "crate::packed")]
    pub(super) normals: Vec<[f32; 3]>,
    /// Each slot's row among the finite points.
    #[serde(with = "crate::packed")]
    pub(super) rows: Vec<u32>,
    /// Each row that was merged away, and the row that took it in.
    #[serde(with = "crate::packed")]
    merged: Vec<[u32; 2]>,
    dropped: usize,
    notes: Vec<String>,
}

impl Prepared {
    /// Fails if the cloud is empty, or breaks a promise of [`Cloud`].
    pub fn new(cloud: Cloud) -> Result<Self, Error> {
        Self::with_duplicates(cloud, Duplicates::Average)
    }

    /// Like [`Self::new`]. Only the metrics can be measured on a cloud that keeps all its duplicates.
    pub(crate) fn with_duplicates(cloud: Cloud, duplicates: Duplicates) -> Result<Self, Error> {
        let (name, notes, convention) = (cloud.name.clone(), cloud.notes.clone(), cloud.convention());
        let Cloud { origin, dropped, .. } = cloud;
        let Sorted { tree, colors, reflectance, normals, rows, merged } = Sorted::new(cloud, duplicates)?;
        let shape = Shape::new(tree, colors).with_reflectance(reflectance);
        Ok(Self { name, origin, convention, alignment: None, shape, normals, rows, merged, dropped, notes })
    }

    /// The cloud again, in the file's order. Points that share a position share their merged color.
    pub fn to_cloud(&self) -> Cloud {
        let Shape { tree, colors, reflectance, .. } = &self.shape;
        Cloud {
            name: self.name.clone(),
            origin: self.origin,
            positions: self.by_row((0..tree.points()).map(|slot| tree.position(slot))),
            colors: self.shape.has_color().then(|| self.by_row(colors.iter().copied().map(color::unpack))),
            normals: (!self.normals.is_empty()).then(|| self.by_row(self.normals.iter().copied())),
            reflectance: (!reflectance.is_empty()).then(|| self.by_row(reflectance.iter().copied())),
            dropped: self.dropped,
            notes: self.notes.clone(),
            ..Cloud::default()
        }
    }

    /// How many finite points the file holds, duplicates included.
    pub fn points(&self) -> usize {
        self.shape.tree.points() + self.merged.len()
    }

    /// Frees the way back to the file's rows, which only maps and aligning need.
    #[cfg(feature = "cli")]
    pub(crate) fn forget_rows(&mut self) {
        self.rows = Vec::new();
    }

    /// How many of the file's rows each slot stands for.
    pub fn weights(&self) -> Vec<u32> {
        let mut by_row = vec![1; self.points()];
        for &[_, kept] in &self.merged {
            by_row[kept as usize] += 1;
        }
        by_slot(Some(by_row), &self.rows)
    }

    /// Lays a value per slot out as a value per row.
    pub(crate) fn by_row<T: Copy + Default>(&self, by_slot: impl Iterator<Item = T>) -> Vec<T> {
        assert!(!self.rows.is_empty(), "the rows were forgotten");
        let mut values = vec![T::default(); self.points()];
        for (&row, value) in self.rows.iter().zip(by_slot) {
            values[row as usize] = value;
        }
        self.fill_merged(values)
    }

    /// Gives each row that was merged away the value of the row that took it in.
    pub(super) fn fill_merged<T: Copy>(&self, mut values: Vec<T>) -> Vec<T> {
        for &[row, kept] in &self.merged {
            values[row as usize] = values[kept as usize];
        }
        values
    }

    /// What was done to this cloud, for the user. `role` starts each sentence.
    pub(super) fn notes(&self, role: &str) -> Vec<String> {
        let points = |count: usize| if count == 1 { "1 point".to_string() } else { format!("{count} points") };
        let bounds = self.shape.tree.bounds();
        let distinct = self.shape.tree.points();
        let own = [
            (self.dropped > 0)
                .then(|| format!("Left out {} with a coordinate that is not finite.", points(self.dropped))),
            (!self.merged.is_empty())
                .then(|| format!("Merged {} into others at the same position.", points(self.merged.len()))),
            (distinct < 1000).then(|| format!("It has only {}, too few for a reliable score.", points(distinct))),
            (bounds.min.iter().chain(&bounds.max).any(|value| value.abs() >= FARTHEST))
                .then(|| format!("Coordinates beyond {FARTHEST:e} were measured as if they were there.")),
        ];
        self.notes.iter().cloned().chain(own.into_iter().flatten()).map(|note| format!("{role}: {note}")).collect()
    }
}
