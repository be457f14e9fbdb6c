//! The metrics as a result states them.

use serde::{Deserialize, Deserializer, Serialize};

use super::Measured;

/// pc_error takes this peak for reflectance of any depth.
pub const REFLECTANCE_PEAK: f64 = 65_535.0;

/// In decibels. It is infinite where there is no error.
pub type Psnr = f64;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section)]
const PSNR_IN_JSON: &str = "export type Psnr = number | null;";

/// MPEG's metrics and the other figures that papers print. Lengths are in the file's units.
///
/// Only a result that the first release stored lacks the fields from `chamfer` on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Metrics {
    /// The peak of geometry PSNR.
    pub peak: f64,
    /// Each error in its worse direction.
    #[serde(flatten)]
    pub worse: Errors,
    /// The sum of the two directions' mean squared distances.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chamfer: Option<f64>,
    /// The distance within which a point counts toward precision and recall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threshold: Option<f64>,
    /// The share of distorted points within `threshold` of the reference.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub precision: Option<f64>,
    /// The share of reference points within `threshold` of the distorted cloud.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recall: Option<f64>,
    /// The harmonic mean of precision and recall.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub f_score: Option<f64>,
    /// From the reference's points to their matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forward: Option<OneWay>,
    /// From the distorted cloud's points to their matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub backward: Option<OneWay>,
}

/// Mean squared errors and their PSNRs. The PSNR of no error is infinite, which is `null` in JSON.
///
/// Color and reflectance are absent unless both clouds have them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Errors {
    /// Point to point.
    pub d1_mse: f64,
    #[serde(deserialize_with = "null_is_infinite")]
    pub d1_psnr: Psnr,
    /// Point to plane.
    pub d2_mse: f64,
    #[serde(deserialize_with = "null_is_infinite")]
    pub d2_psnr: Psnr,
    /// The largest distance.
    pub hausdorff: f64,
    /// Luma of BT.709, on a scale of 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub y_mse: Option<f64>,
    #[serde(default, deserialize_with = "null_is_infinite", skip_serializing_if = "Option::is_none")]
    pub y_psnr: Option<Psnr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cb_mse: Option<f64>,
    #[serde(default, deserialize_with = "null_is_infinite", skip_serializing_if = "Option::is_none")]
    pub cb_psnr: Option<Psnr>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cr_mse: Option<f64>,
    #[serde(default, deserialize_with = "null_is_infinite", skip_serializing_if = "Option::is_none")]
    pub cr_psnr: Option<Psnr>,
    /// (6 Y + Cb + Cr) / 8, in decibels.
    #[serde(default, deserialize_with = "null_is_infinite", skip_serializing_if = "Option::is_none")]
    pub yuv_psnr: Option<Psnr>,
    /// In the units that the files store.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reflectance_mse: Option<f64>,
    #[serde(default, deserialize_with = "null_is_infinite", skip_serializing_if = "Option::is_none")]
    pub reflectance_psnr: Option<Psnr>,
}

/// One direction's errors, and the distances from its points to their matches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct OneWay {
    #[serde(flatten)]
    pub errors: Errors,
    pub mean: f64,
    pub rms: f64,
    pub p95: f64,
    pub max: f64,
}

fn null_is_infinite<'de, D: Deserializer<'de>, T: From<f64>>(deserializer: D) -> Result<T, D::Error> {
    Ok(Option::deserialize(deserializer)?.unwrap_or(f64::INFINITY).into())
}

/// In decibels, from a squared error.
pub fn psnr(peak: f64, error: f64) -> f64 {
    20.0 * peak.log10() - 10.0 * error.log10()
}

/// Positions have three axes, each with this peak.
pub fn geometry_psnr(peak: f64, error: f64) -> f64 {
    psnr(peak, error / 3.0)
}

impl Metrics {
    pub(super) fn new([forward, backward]: [Measured; 2], peak: f64, threshold: f64) -> Self {
        let [recall, precision] = [forward, backward].map(|way| way.distribution.unwrap_or_default().within);
        let f_score = if precision + recall > 0.0 { 2.0 * precision * recall / (precision + recall) } else { 0.0 };
        Self {
            peak,
            worse: Errors::new(&forward.worse(&backward), peak),
            chamfer: Some(forward.point.mean + backward.point.mean),
            threshold: Some(threshold),
            precision: Some(precision),
            recall: Some(recall),
            f_score: Some(f_score),
            forward: Some(OneWay::new(&forward, peak)),
            backward: Some(OneWay::new(&backward, peak)),
        }
    }

    /// Restates the geometry PSNRs for another peak.
    pub fn set_peak(&mut self, peak: f64) {
        self.peak = peak;
        let ways = self.forward.iter_mut().chain(&mut self.backward).map(|way| &mut way.errors);
        for errors in ways.chain([&mut self.worse]) {
            errors.d1_psnr = geometry_psnr(peak, errors.d1_mse);
            errors.d2_psnr = geometry_psnr(peak, errors.d2_mse);
        }
    }

    /// The name of every figure, in the order of a table's columns: `d1_psnr`, …, `forward.p95`, ….
    pub fn columns() -> Vec<String> {
        let overall = Self::default().figures().map(|(name, _)| name.to_string()).collect::<Vec<_>>();
        let one_way = |way| OneWay::default().figures().map(move |(name, _)| format!("{way}.{name}"));
        overall.into_iter().chain(one_way("forward")).chain(one_way("backward")).collect()
    }

    /// The figure of one of [`Self::columns`], if this pair has it.
    pub fn get(&self, column: &str) -> Option<f64> {
        match column.split_once('.') {
            None => self.figures().find(|figure| figure.0 == column)?.1,
            Some(("forward", name)) => self.forward.as_ref()?.figures().find(|figure| figure.0 == name)?.1,
            Some(("backward", name)) => self.backward.as_ref()?.figures().find(|figure| figure.0 == name)?.1,
            Some(_) => None,
        }
    }

    fn figures(&self) -> impl Iterator<Item = Figure> + use<> {
        let mut figures = self.worse.figures().to_vec();
        // Tables have always had the peak after the Hausdorff distance.
        figures.insert(6, ("peak", Some(self.peak)));
        figures.into_iter().chain([
            ("chamfer", self.chamfer),
            ("threshold", self.threshold),
            ("precision", self.precision),
            ("recall", self.recall),
            ("f_score", self.f_score),
        ])
    }
}

type Figure = (&'static str, Option<f64>);

impl Errors {
    fn new(measured: &Measured, peak: f64) -> Self {
        let (d1_mse, d2_mse) = (measured.point.mean, measured.plane.unwrap_or(measured.point).mean);
        let color_psnr = measured.color.map(|errors| errors.map(|error| psnr(1.0, error)));
        let [y_mse, cb_mse, cr_mse] = [0, 1, 2].map(|channel| measured.color.map(|errors| errors[channel]));
        let [y_psnr, cb_psnr, cr_psnr] = [0, 1, 2].map(|channel| color_psnr.map(|psnr| psnr[channel]));
        let reflectance_mse = measured.reflectance.map(|squares| squares.mean);
        Self {
            d1_mse,
            d1_psnr: geometry_psnr(peak, d1_mse),
            d2_mse,
            d2_psnr: geometry_psnr(peak, d2_mse),
            hausdorff: measured.point.max.sqrt(),
            y_mse,
            y_psnr,
            cb_mse,
            cb_psnr,
            cr_mse,
            cr_psnr,
            yuv_psnr: color_psnr.map(|[y, cb, cr]| (6.0 * y + cb + cr) / 8.0),
            reflectance_mse,
            reflectance_psnr: reflectance_mse.map(|error| psnr(REFLECTANCE_PEAK, error)),
        }
    }

    fn figures(&self) -> [Figure; 14] {
        [
            ("d1_psnr", Some(self.d1_psnr)),
            ("d2_psnr", Some(self.d2_psnr)),
            ("y_psnr", self.y_psnr),
            ("cb_psnr", self.cb_psnr),
            ("cr_psnr", self.cr_psnr),
            ("hausdorff", Some(self.hausdorff)),
            ("d1_mse", Some(self.d1_mse)),
            ("d2_mse", Some(self.d2_mse)),
            ("y_mse", self.y_mse),
            ("cb_mse", self.cb_mse),
            ("cr_mse", self.cr_mse),
            ("yuv_psnr", self.yuv_psnr),
            ("reflectance_psnr", self.reflectance_psnr),
            ("reflectance_mse", self.reflectance_mse),
        ]
    }
}

impl OneWay {
    fn new(measured: &Measured, peak: f64) -> Self {
        let distribution = measured.distribution.unwrap_or_default();
        Self {
            errors: Errors::new(measured, peak),
            mean: distribution.mean,
            rms: measured.point.mean.sqrt(),
            p95: distribution.p95,
            max: measured.point.max.sqrt(),
        }
    }

    fn figures(&self) -> impl Iterator<Item = Figure> + use<> {
        let distances = [("mean", self.mean), ("rms", self.rms), ("p95", self.p95), ("max", self.max)];
        self.errors.figures().into_iter().chain(distances.map(|(name, value)| (name, Some(value))))
    }
}
