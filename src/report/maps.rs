//! The heat maps' data, in the order of the file's finite points.

use std::collections::BTreeMap;

use super::Comparison;
use super::heat::Map;
use crate::cloud::Cloud;
use crate::features::Direction;
use crate::features::distances::Distances;
use crate::parallel;
use crate::sorting::map_of;

/// Each point's patch, and a value per patch for each map.
pub struct Maps {
    pub patch: Vec<u32>,
    /// Color is absent unless both clouds have it. [`Map::unit`] gives the units.
    pub values: BTreeMap<Map, Vec<f32>>,
}

/// A value per point for each of the paper's distances, and for their sum. [`Comparison::quality`] has the other map.
pub struct PointMaps {
    /// The row of each point's match among the other cloud's finite points. Of several, it is one.
    pub nearest: Vec<u32>,
    /// Color is absent unless both clouds have it.
    pub values: BTreeMap<Map, Vec<f32>>,
}

impl Comparison {
    /// The maps of distances that this pair has.
    fn distance_maps(&self) -> Vec<Map> {
        let applies = |map: &Map| *map != Map::Quality && (*map != Map::Color || self.pair.has_color());
        Map::ALL.into_iter().filter(applies).collect()
    }

    /// The patch distances of one direction.
    pub fn maps(&self, direction: Direction) -> Maps {
        let [from, _] = self.pair.clouds(direction);
        let tree = &from.shape.tree;
        let mut patch_of_row = vec![0; from.points()];
        for patch in 0..tree.patches() {
            for &row in &from.rows[tree.patch_slots(patch)] {
                patch_of_row[row as usize] = patch as u32;
            }
        }
        let patches = &self.patches[direction as usize].distances;
        let column = |map: Map| (map, patches.iter().filter_map(|distances| map.value(distances)).collect());
        Maps { patch: from.fill_merged(patch_of_row), values: map_of(self.distance_maps().into_iter().map(column)) }
    }

    /// Each point's distances, and the row of its match.
    pub(super) fn distances_by_row(&self, direction: Direction) -> Vec<(Distances, u32)> {
        let [from, to] = self.pair.clouds(direction);
        let mut by_row = vec![(Distances::default(), 0); from.points()];
        self.pair.matched(direction).each_point(|slot, distances, other| {
            by_row[from.rows[slot] as usize] = (distances, to.rows[other]);
        });
        from.fill_merged(by_row)
    }

    /// Each point's own distances in one direction.
    pub fn point_maps(&self, direction: Direction) -> PointMaps {
        let by_row = self.distances_by_row(direction);
        let column =
            |map: Map| (map, by_row.iter().map(|(distances, _)| map.value(distances).unwrap_or(0.0)).collect());
        let values = map_of(parallel::map(self.distance_maps(), column));
        PointMaps { nearest: by_row.iter().map(|&(_, nearest)| nearest).collect(), values }
    }

    /// One map's value at each point. `None` for color, unless both clouds have it.
    pub fn point_map(&self, map: Map, direction: Direction) -> Option<Vec<f32>> {
        if map == Map::Quality { Some(self.quality(direction)) } else { self.point_maps(direction).values.remove(&map) }
    }

    /// The cloud that a direction's maps run over, as it was scored: aligned, and with duplicates' colors merged.
    pub fn cloud(&self, direction: Direction) -> Cloud {
        self.pair.clouds(direction)[0].to_cloud()
    }
}
