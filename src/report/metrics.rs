//! The metrics of two prepared clouds, with or without a score.

use super::sorted::{Duplicates, Sorted};
use super::{Options, Prepared, Reference};
use crate::cloud::Cloud;
use crate::features::distances;
use crate::features::metrics::{self, Metrics, Normals};
use crate::features::surface::{self, Surface};
use crate::search::Tree;
use crate::{Error, parallel};

/// MPEG's metrics alone: the same figures as in a [`Report`](super::Report), without the work that a score takes.
///
/// Of the options, only `peak`, `threshold` and `align` bear on them.
///
/// ```
/// use pointgrade::{Cloud, Options};
///
/// let cloud = |height| Cloud { positions: vec![[0.0, 0.0, height], [4.0, 0.0, height]], ..Cloud::default() };
/// let metrics = pointgrade::metrics(cloud(0.0), cloud(0.5), &Options::default())?;
/// assert_eq!(metrics.worse.d1_mse, 0.25);
/// assert_eq!(metrics.get("backward.p95"), Some(0.5));
/// # Ok::<(), pointgrade::Error>(())
/// ```
pub fn metrics(reference: Cloud, mut distorted: Cloud, options: &Options) -> Result<Metrics, Error> {
    options.check()?;
    if options.align {
        return Ok(Reference::new(reference)?.compare(distorted, options)?.report.metrics);
    }
    distorted.adopt(&reference.convention());
    let (reference, distorted) =
        parallel::join(|| Prepared::new(reference), || Sorted::new(distorted, Duplicates::Average));
    let (reference, distorted) = (reference?, distorted?);
    let fits = if reference.normals.is_empty() { surface::pieces(&reference.shape) } else { 0 };
    let (surface, [forward, backward]) = parallel::join(
        || Surface(parallel::map(0..fits, |piece| surface::fit_normals(&reference.shape, piece))),
        || reference.matches_both_ways(&distorted.tree),
    );
    Ok(measure(&reference, &surface, distorted.attributes(), [&forward, &backward], options))
}

/// `surface` holds the reference's fits, which are read only if it has no normals of its own.
pub(super) fn measure(
    reference: &Prepared,
    surface: &Surface,
    distorted: metrics::Points,
    matches: [&[Vec<u32>]; 2],
    options: &Options,
) -> Metrics {
    let pair = metrics::Pair {
        reference: reference.attributes(),
        distorted,
        matches,
        normals: Some(reference.given_normals().unwrap_or(Normals::Fitted(surface))),
    };
    let peak = options.peak.unwrap_or_else(|| reference.default_peak().0);
    pair.metrics(peak, options.threshold.unwrap_or(reference.shape.radius.into()))
}

/// What [`measure`] assumes, as sentences.
pub(super) fn notes(reference: &Prepared, options: &Options) -> Vec<String> {
    let mut notes = Vec::new();
    if reference.normals.is_empty() {
        notes.push("The reference has no normals, so D2 uses those of fitted planes.".to_string());
    }
    if options.peak.is_none() {
        let (peak, reason) = reference.default_peak();
        notes.push(format!("Geometry PSNR uses a peak of {}, {reason}.", peak as f32));
    }
    notes
}

impl Prepared {
    pub(crate) fn attributes(&self) -> metrics::Points<'_> {
        let shape = &self.shape;
        metrics::Points { tree: &shape.tree, colors: &shape.colors, reflectance: &shape.reflectance, weights: &[] }
    }

    pub(crate) fn given_normals(&self) -> Option<Normals<'_>> {
        (!self.normals.is_empty()).then_some(Normals::Given(&self.normals))
    }

    /// This reference's matches in a distorted cloud, piece by piece, and that cloud's in this one.
    pub(crate) fn matches_both_ways(&self, distorted: &Tree) -> [Vec<Vec<u32>>; 2] {
        let (reference, tolerance) = (&self.shape.tree, self.shape.tolerance());
        let forward = || distances::find_all_matches(reference, distorted, tolerance);
        parallel::join(forward, || distances::find_all_matches(distorted, reference, tolerance)).into()
    }

    fn default_peak(&self) -> (f64, &'static str) {
        let tree = &self.shape.tree;
        metrics::choose_peak(tree.leaves().as_flattened().as_flattened(), tree.bounds(), self.origin)
    }
}
