//! A cloud with its duplicates merged and its points sorted: all that the metrics need of a distorted cloud.

use crate::Error;
use crate::cloud::{Cloud, merge};
use crate::features::{metrics, shape};
use crate::search::{LANES, Tree};

/// The attributes are by slot, and empty if the cloud lacks them.
pub(super) struct Sorted {
    pub tree: Tree,
    pub colors: Vec<u32>,
    pub reflectance: Vec<f32>,
    pub normals: Vec<[f32; 3]>,
    /// Each slot's row among the finite points.
    pub rows: Vec<u32>,
    /// Each row that was merged away, and the row that took it in.
    pub merged: Vec<[u32; 2]>,
}

/// What becomes of the points that share a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Duplicates {
    KeepAll,
    KeepFirst,
    /// The first stays, with their mean color and reflectance.
    Average,
}

impl Sorted {
    /// Fails if the cloud is empty, or breaks a promise of [`Cloud`].
    pub fn new(mut cloud: Cloud, duplicates: Duplicates) -> Result<Self, Error> {
        let name = cloud.name.clone();
        let refuse = |cause| Error::Cloud { name: name.clone(), cause };
        check(&cloud).map_err(refuse)?;
        let merged = merge_duplicates(&mut cloud, duplicates);
        // The braces free the rest of the cloud now.
        let Cloud { positions, colors, normals, reflectance, .. } = { cloud };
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
        // Beyond these sizes, squared distances vanish or overflow.
        let size = shape::extent(&tree).longest_side();
        let is_one_spot = rows.len() == 1 || (duplicates == Duplicates::KeepAll && size == 0.0);
        if !is_one_spot && !(1e-12..1e13).contains(&size) {
            return Err(refuse("its size is not between 1e-12 and 1e13. Give both clouds in another unit"));
        }
        let (normals, reflectance) = (by_slot(normals, &rows), by_slot(reflectance, &rows));
        Ok(Self { tree, colors, reflectance, normals, rows, merged })
    }

    pub fn attributes(&self) -> metrics::Points<'_> {
        metrics::Points { tree: &self.tree, colors: &self.colors, reflectance: &self.reflectance, weights: &[] }
    }
}

pub(super) fn by_slot<T: Copy>(by_row: Option<Vec<T>>, rows: &[u32]) -> Vec<T> {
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
