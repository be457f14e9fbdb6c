//! A reference prepared once and compared with many clouds: the library's front door.

pub mod heat;
pub mod heatmap;
mod maps;
mod metrics;
mod normals;
mod options;
mod pair;
#[cfg(all(target_arch = "wasm32", not(feature = "formats")))]
mod places;
mod prepared;
mod regions;
mod result;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use crate::features::Direction;
pub use maps::{Maps, PointMaps};
pub use metrics::metrics;
pub use options::{Ignore, Options, Settings};
pub use prepared::{Duplicates, Prepared};
pub use regions::{Cause, Region};
pub use result::{Fault, FaultCode, Grade, Report, Summary};

use crate::cloud::{Cloud, Convention};
use crate::features::distances::Distances;
use crate::features::surface::{self, Surface};
use crate::{Error, parallel};
use pair::Pair;
use tasks::Findings;

/// An original, with all the work done that does not depend on the distorted cloud. A clone shares that work.
#[derive(Clone)]
pub struct Reference {
    pub(crate) cloud: Arc<Prepared>,
    pub(crate) surface: Arc<Surface>,
}

/// A scored pair. It keeps both clouds, so that maps can be read without scoring again.
pub struct Comparison {
    /// The score, the metrics and the notes.
    pub report: Report,
    pair: Pair,
    /// Forward, then backward.
    patches: [Vec<Distances>; 2],
}

impl Reference {
    /// Prepares an original.
    pub fn new(cloud: Cloud) -> Result<Self, Error> {
        let cloud = Prepared::new(cloud)?;
        let pieces = parallel::map(0..surface::pieces(&cloud.shape), |piece| surface::fit(&cloud.shape, piece, true));
        Ok(Self { cloud: Arc::new(cloud), surface: Arc::new(Surface(pieces)) })
    }

    /// Scores a cloud against this original.
    pub fn compare(&self, cloud: Cloud, options: &Options) -> Result<Comparison, Error> {
        self.compare_prepared(self.prepare(cloud, options)?, options)
    }

    /// How the original's numbers were read.
    pub(crate) fn convention(&self) -> &Convention {
        &self.cloud.convention
    }

    /// Readies a distorted cloud. It needs none of the reference's fits.
    pub(crate) fn prepare(&self, mut cloud: Cloud, options: &Options) -> Result<Prepared, Error> {
        options.check()?;
        cloud.adopt(self.convention());
        Prepared::new(cloud)
    }

    /// Like [`Self::compare`], for a cloud that adopted the convention and was prepared meanwhile.
    pub(crate) fn compare_prepared(&self, distorted: Prepared, options: &Options) -> Result<Comparison, Error> {
        let (reference, shape) = (&self.cloud.shape, &distorted.shape);
        let tasks = tasks::tasks(reference, shape).skip(self.surface.0.len());
        let findings = parallel::map(tasks, |task| task.run(reference, shape)).into_iter().collect();
        self.conclude(distorted, findings, options)
    }

    /// Scores a pair whose tasks are done.
    pub(crate) fn conclude(
        &self,
        distorted: Prepared,
        findings: Findings,
        options: &Options,
    ) -> Result<Comparison, Error> {
        options.check()?;
        let pair = Pair { reference: self.clone(), distorted, findings };
        let (mut features, metrics, patches, notes) = pair.measure(options);
        if options.ignores(Ignore::Color) {
            features.retain(|feature, _| !feature.needs_color());
        }
        let prediction = options.scorer.predict(&features)?;
        let summary = |cloud: &Prepared| Summary { name: cloud.name.clone(), points: cloud.points() };
        let report = Report {
            schema: 1,
            version: env!("CARGO_PKG_VERSION").into(),
            reference: summary(&self.cloud),
            distorted: summary(&pair.distorted),
            score: prediction.score,
            interval: prediction.interval,
            models: prediction.models,
            radius: self.cloud.shape.radius.into(),
            features,
            metrics,
            faults: Vec::new(),
            notes: [prediction.notes, notes].concat(),
            alignment: None,
            settings: options.settings(),
        };
        Ok(Comparison { report, pair, patches })
    }
}
