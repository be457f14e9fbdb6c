//! The heat maps' data, in the order of the file's finite points.

use super::Comparison;
use crate::features::Direction;
use crate::report::heat::Map;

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
        let [color, curvature, roughness, geometry, overall] =
            Map::ALL.map(|map| self.patches[direction as usize].iter().map(|&gaps| map.value(gaps)).collect());
        Maps { patch, color: self.pair.has_color().then_some(color), curvature, roughness, geometry, overall }
    }

    /// Each point's own distances in one direction.
    pub fn point_maps(&self, direction: Direction) -> PointMaps {
        let [from, to] = self.pair.clouds(direction);
        let (mut columns, mut nearest) = (Map::ALL.map(|_| vec![0.0; from.points()]), vec![0; from.points()]);
        self.pair.matched(direction).each_point(|slot, gaps, other| {
            let row = from.rows[slot] as usize;
            nearest[row] = to.rows[other];
            for (column, map) in columns.iter_mut().zip(Map::ALL) {
                column[row] = map.value(gaps);
            }
        });
        let [color, curvature, roughness, geometry, overall] = columns.map(|column| from.fill_merged(column));
        let (nearest, color) = (from.fill_merged(nearest), self.pair.has_color().then_some(color));
        PointMaps { nearest, color, curvature, roughness, geometry, overall }
    }
}
