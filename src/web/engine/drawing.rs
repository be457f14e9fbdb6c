//! Makes the drawings of clouds.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::held::Handle;
use super::scoring::Store;
use crate::features::color::Gray;
use crate::report::Prepared;
use crate::view::inspect::Side;
use crate::view::outline::Outline;
use crate::web::drawing::Drawing;
use crate::{Cloud, Direction};

#[wasm_bindgen]
impl Store {
    /// Turns a cloud that was read into a drawing.
    pub fn draw_cloud(&mut self, handle: Handle) -> Result<Ts<Drawing>, JsValue> {
        let cloud = self.take_read(handle);
        let mut bare = Cloud { name: cloud.name.clone(), origin: cloud.origin, ..Cloud::default() };
        bare.positions.clone_from(&cloud.positions);
        let (outline, gray_range) =
            (Outline::of(&Prepared::new(bare)?), cloud.reflectance.as_deref().and_then(Gray::of));
        Ok(Drawing::new(cloud, outline, gray_range).into_ts().map_err(JsError::from)?)
    }

    /// One cloud of a comparison, as it was scored.
    pub fn draw_side(&self, pair: Handle, side: Ts<Side>) -> Result<Ts<Drawing>, JsValue> {
        let comparison = self.comparison(pair)?;
        let direction = Direction::from(side.to_rust().map_err(JsError::from)?);
        let cloud = comparison.cloud(direction);
        let [reference, own] = [Direction::Forward, direction].map(|side| comparison.prepared(side).shape.gray);
        // Equal reflectance must be equally gray in both clouds.
        let gray_range = reference.map(|reference| own.unwrap_or(reference).beside(reference)).or(own);
        let outline = Outline::of(comparison.prepared(direction));
        Ok(Drawing::new(cloud, outline, gray_range).into_ts().map_err(JsError::from)?)
    }
}
