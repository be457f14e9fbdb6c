//! A cloud as the element holds it: made in a worker, and kept in JavaScript's memory.

use js_sys::{Float32Array, Uint8Array};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;
use tsify::Tsify;

use crate::Cloud;
use crate::features::color::Gray;
use crate::view::camera::Stage;
use crate::view::outline::{self, Outline};

/// How many points are copied into wasm's memory at a time.
const PIECE: u32 = 50_000;

/// Its points are in file order, which is the order of the heat maps.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Drawing {
    /// What the positions are relative to.
    origin: [f64; 3],
    #[serde(with = "preserve")]
    positions: Float32Array,
    /// Red, green, blue and growth for each point.
    #[serde(with = "preserve")]
    looks: Uint8Array,
    colored: bool,
    /// Whether it has neither color nor reflectance, so that only shading shows its shape.
    plain: bool,
    pub stage: Stage,
    /// The diameter at which points close the surface.
    diameter: f64,
}

impl Drawing {
    pub fn new(cloud: Cloud, Outline { stage, diameter, growth }: Outline, gray_range: Option<Gray>) -> Self {
        let (origin, colored) = (cloud.origin, cloud.colors.is_some());
        let positions = cloud.positions.as_flattened().into();
        let colors = outline::colors(cloud, gray_range);
        let looks = outline::looks(colors.as_deref(), &growth).as_flattened().into();
        Self { origin, positions, looks, colored, plain: colors.is_none(), stage, diameter }
    }

    /// A point in the file's coordinates, if there is such a row.
    pub fn point(&self, row: u32) -> Option<Vector3<f64>> {
        let exists = row < self.positions.length() / 3;
        exists.then(|| self.place([0, 1, 2].map(|axis| self.positions.get_index(3 * row + axis))))
    }

    /// About `count` evenly spaced points, with their rows.
    pub fn sample(&self, count: u32) -> impl Iterator<Item = (Vector3<f64>, u32)> {
        let points = self.positions.length() / 3;
        (0..points).step_by((points / count + 1) as usize).filter_map(|row| Some((self.point(row)?, row)))
    }

    /// All points, copied a piece at a time so that wasm's memory need not grow.
    pub fn points(&self) -> impl Iterator<Item = Vector3<f64>> {
        let pieces = (0..self.positions.length()).step_by(3 * PIECE as usize);
        pieces.flat_map(move |start| {
            let piece = self.positions.subarray(start, start + 3 * PIECE).to_vec();
            (0..piece.len() / 3).map(move |index| self.place(piece.as_chunks().0[index]))
        })
    }

    fn place(&self, position: [f32; 3]) -> Vector3<f64> {
        Vector3::from(self.origin) + Vector3::from(position).cast()
    }
}
