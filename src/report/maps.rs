//! The heat maps' data, in the order of the file's finite points.

use super::Comparison;
use crate::features::Direction;
use crate::features::gaps::Gaps;
use crate::heat::Map;

/// Each point's patch, and a value per patch for each map. [`Map::unit`] gives the units.
pub struct Maps {
    pub patch: Vec<u32>,
    /// `None` unless both clouds have color.
    pub color: Option<Vec<f32>>,
    pub curvature: Vec<f32>,
    pub roughness: Vec<f32>,
    pub geometry: Vec<f32>,
    pub overall: Vec<f32>,
}

/// A value per point for each map.
pub struct PointMaps {
    /// The row of each point's match among the other cloud's finite points. Of several, it is one.
    pub nearest: Vec<u32>,
    /// `None` unless both clouds have color.
    pub color: Option<Vec<f32>>,
    pub curvature: Vec<f32>,
    pub roughness: Vec<f32>,
    pub geometry: Vec<f32>,
    pub overall: Vec<f32>,
}

impl Comparison<'_> {
    /// The patch distances of one direction.
    pub fn maps(&self, direction: Direction) -> Maps {
        let [from, _] = self.pair.clouds(direction);
        let tree = &from.shape.tree;
        let patch =
            from.by_row((0..tree.patches()).flat_map(|patch| tree.patch_slots(patch).map(move |_| patch as u32)));
        let [color, curvature, roughness, geometry, overall] = columns(&self.patches[direction as usize]);
        Maps { patch, color: self.pair.has_color().then_some(color), curvature, roughness, geometry, overall }
    }

    /// Each point's own distances in one direction.
    pub fn point_maps(&self, direction: Direction) -> PointMaps {
        let [from, to] = self.pair.clouds(direction);
        let (mut gaps, mut nearest) = (vec![Gaps::default(); from.rows.len()], vec![0; from.rows.len()]);
        self.pair
            .matched(direction)
            .each_point(|slot, found, other| (gaps[slot], nearest[slot]) = (found, to.rows[other]));
        let [color, curvature, roughness, geometry, overall] =
            Map::ALL.map(|map| from.by_row(gaps.iter().map(|&gaps| map.value(gaps))));
        let (nearest, color) = (from.by_row(nearest.into_iter()), self.pair.has_color().then_some(color));
        PointMaps { nearest, color, curvature, roughness, geometry, overall }
    }
}

fn columns(gaps: &[Gaps]) -> [Vec<f32>; 5] {
    Map::ALL.map(|map| gaps.iter().map(|&gaps| map.value(gaps)).collect())
}
