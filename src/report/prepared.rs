//! A cloud with its duplicates merged and its points sorted, and the way back to the file's rows.

use serde::{Deserialize, Serialize};

use crate::Error;
use crate::cloud::{Cloud, Convention, merge};
use crate::features::color;
use crate::features::shape::Shape;
use crate::search::{FARTHEST, LANES, Tree};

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

/// What becomes of the points that share a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Duplicates {
    KeepAll,
    KeepFirst,
    /// The first stays, with their mean color and reflectance.
    Average,
}

impl Prepared {
    /// Fails if the cloud is empty, or breaks a promise of [`Cloud`].
    pub fn new(cloud: Cloud) -> Result<Self, Error> {
        Self::with_duplicates(cloud, Duplicates::Average)
    }

    /// Like [`Self::new`]. Only the metrics can be measured on a cloud that keeps all its duplicates.
    pub(crate) fn with_duplicates(mut cloud: Cloud, duplicates: Duplicates) -> Result<Self, Error> {
        let (name, convention) = (cloud.name.clone(), cloud.convention());
        let refuse = |cause| Error::Cloud { name: name.to_string(), cause };
        check(&cloud).map_err(refuse)?;
        let merged = merge_duplicates(&mut cloud, duplicates);
        let Cloud { origin, positions, colors, normals, reflectance, dropped, notes, .. } = { cloud };
        let mut kept = vec![true; positions.len()];
        for &[row, _] in &merged {
            kept[row as usize] = false;
        }
        let (tree, rows) = Tree::new(positions.into_iter().zip(0..).filter(|&(_, row)| kept[row as usize]));
        let colors = colors.map_or_else(Vec::new, |colors| {
            let mut packed = vec![0; tree.leaves().len() * LANES];
            for (out, &row) in packed.iter_mut().zip(&rows) {
                let [red, green, blue] = colors[row as usize];
                *out = u32::from_le_bytes([red, green, blue, 0]);
            }
            packed
        });
        let normals = by_slot(normals, &rows);
        let shape = Shape::new(tree, colors).with_reflectance(by_slot(reflectance, &rows));
        // Beyond these sizes, squared distances vanish or overflow.
        let size = shape.extent.longest_side();
        let is_one_spot = rows.len() == 1 || (duplicates == Duplicates::KeepAll && size == 0.0);
        if !is_one_spot && !(1e-12..1e13).contains(&size) {
            return Err(refuse("its size is not between 1e-12 and 1e13. Give both clouds in another unit"));
        }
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
        self.rows.len() + self.merged.len()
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
        let distinct = self.rows.len();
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

fn by_slot<T: Copy>(by_row: Option<Vec<T>>, rows: &[u32]) -> Vec<T> {
    by_row.map_or_else(Vec::new, |values| rows.iter().map(|&row| values[row as usize]).collect())
}

/// Gives each row to leave out, with the row that takes it in: the first at that position, as in pc_error.
fn merge_duplicates(cloud: &mut Cloud, duplicates: Duplicates) -> Vec<[u32; 2]> {
    let mut merged = Vec::new();
    if duplicates == Duplicates::KeepAll {
        return merged;
    }
    for group in merge::groups(&cloud.positions).iter() {
        let first = group.clone().min().unwrap_or_default();
        merged.extend(group.clone().filter(|&row| row != first).map(|row| [row as u32, first as u32]));
        if duplicates == Duplicates::KeepFirst {
            continue;
        }
        if let Some(colors) = &mut cloud.colors {
            let sum = |channel: usize| group.clone().map(|row| u64::from(colors[row][channel])).sum::<u64>();
            colors[first] = [0, 1, 2].map(|channel| (sum(channel) / group.len() as u64) as u8);
        }
        if let Some(reflectance) = &mut cloud.reflectance {
            let values = group.clone().map(|row| f64::from(reflectance[row]));
            let mean = values.clone().sum::<f64>() / group.len() as f64;
            // pc_error knows only whole numbers, and rounds their mean down.
            let whole = values.clone().all(|value| value.fract() == 0.0);
            reflectance[first] = if whole { mean.floor() } else { mean } as f32;
        }
    }
    merged
}

fn check(cloud: &Cloud) -> Result<(), &'static str> {
    let count = cloud.positions.len();
    let lengths = [
        cloud.colors.as_ref().map(Vec::len),
        cloud.normals.as_ref().map(Vec::len),
        cloud.reflectance.as_ref().map(Vec::len),
    ];
    match count {
        0 => Err("it has no points"),
        _ if count > i32::MAX as usize => Err("it has too many points"),
        _ if lengths.into_iter().flatten().any(|length| length != count) => {
            Err("its colors, normals or reflectance are not one to a point")
        }
        _ if !cloud.positions.as_flattened().iter().fold(true, |all, value| all & value.is_finite()) => {
            Err("it has a position that is not finite")
        }
        _ => Ok(()),
    }
}
