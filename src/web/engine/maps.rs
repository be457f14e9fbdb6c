//! What a worker can tell of a comparison that it keeps.

use std::collections::BTreeMap;

use js_sys::{Float32Array, Object, Uint32Array};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::held::Handle;
use super::scoring::Store;
use crate::report::heat::Coloring;
use crate::report::heatmap;
use crate::view::inspect::{Region, Side};
use crate::web::error::set;
use crate::{Direction, Map};

#[wasm_bindgen]
impl Store {
    /// The `maps` of a result.
    pub fn maps(&self, pair: Handle) -> Result<JsValue, JsValue> {
        let comparison = self.comparison(pair)?;
        Ok(both_directions(|direction| {
            let maps = comparison.maps(direction);
            arrays("patch", &maps.patch, maps.values)
        }))
    }

    /// The `pointMaps` of a result.
    pub fn point_maps(&self, pair: Handle) -> Result<JsValue, JsValue> {
        let comparison = self.comparison(pair)?;
        Ok(both_directions(|direction| {
            let mut maps = comparison.point_maps(direction);
            maps.values.insert(Map::Quality, comparison.quality(direction));
            arrays("nearest", &maps.nearest, maps.values)
        }))
    }

    /// One map's value at each point of the reference, and of the distorted cloud. Empty if the pair has no such map.
    pub fn point_map(&self, pair: Handle, map: Ts<Map>) -> Result<Vec<Float32Array>, JsValue> {
        let (comparison, map) = (self.comparison(pair)?, map.to_rust().map_err(JsError::from)?);
        let values = |direction| Some(comparison.point_map(map, direction)?[..].into());
        Ok(Direction::ALL.into_iter().filter_map(values).collect())
    }

    /// For each cloud and each of its patches, the row of a stray point, or a number past the last row.
    pub fn strays(&self, pair: Handle) -> Result<Vec<Uint32Array>, JsValue> {
        let comparison = self.comparison(pair)?;
        let rows = |direction| -> Vec<u32> {
            comparison.strays(direction).into_iter().map(|row| row.unwrap_or(u32::MAX)).collect()
        };
        Ok(Direction::ALL.map(|direction| rows(direction)[..].into()).into())
    }

    /// The worst regions of the quality map.
    pub fn regions(&self, pair: Handle, count: usize) -> Result<Vec<Ts<Region>>, JsValue> {
        let regions = self.comparison(pair)?.regions(count).into_iter().map(|region| Region::from(region).into_ts());
        Ok(regions.collect::<Result<_, _>>().map_err(JsError::from)?)
    }

    /// The file that `score --heatmap` writes, in the colors of a view.
    pub fn heatmap_ply(
        &self,
        pair: Handle,
        side: Ts<Side>,
        coloring: Ts<Coloring>,
        per_point: bool,
    ) -> Result<Vec<u8>, JsValue> {
        let comparison = self.comparison(pair)?;
        let write = || -> Result<_, JsError> {
            let mut file = Vec::new();
            heatmap::write_colored(&mut file, comparison, side.to_rust()?.into(), &coloring.to_rust()?, per_point)?;
            Ok(file)
        };
        Ok(write()?)
    }
}

fn both_directions(arrays: impl Fn(Direction) -> Object) -> JsValue {
    let object = Object::new().into();
    for direction in Direction::ALL {
        set(&object, direction.name(), arrays(direction));
    }
    object
}

fn arrays(name: &str, indices: &[u32], maps: BTreeMap<Map, Vec<f32>>) -> Object {
    let object = Object::new();
    set(&object, name, Uint32Array::from(indices));
    for (map, values) in maps {
        set(&object, map.name(), Float32Array::from(&values[..]));
    }
    object
}
