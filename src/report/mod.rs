//! A reference prepared once and compared with many clouds: the library's front door.

pub mod heat;
pub mod heatmap;
mod maps;
mod pair;
mod prepared;
pub(crate) mod tasks;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use crate::features::Direction;
pub use maps::{Maps, PointMaps};
pub use prepared::Prepared;

use crate::cloud::Cloud;
use crate::features::Features;
use crate::features::gaps::Gaps;
use crate::features::metrics::Metrics;
use crate::features::surface::{self, Surface};
use crate::model::{self, Scorer};
use crate::parallel;
use pair::Pair;
use tasks::Findings;

/// Why a pair has no result.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{name} cannot be scored: {cause}")]
    Cloud { name: String, cause: &'static str },
    #[error("{0} has another origin than the reference: read it with the reference's")]
    Origin(String),
    #[error("the peak must be a number above zero, not {0}")]
    Peak(f64),
    #[error(transparent)]
    Model(#[from] model::Error),
}

/// How to score.
#[derive(Clone, Default)]
pub struct Options {
    pub scorer: Scorer,
    /// The peak of geometry PSNR. By default 2^bits − 1 for a voxelized reference, else its longest side.
    pub peak: Option<f64>,
}

/// The result for one pair. It serializes to what `score --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub schema: u32,
    pub version: &'static str,
    pub reference: Summary,
    pub distorted: Summary,
    /// The predicted opinion score, from 1 (bad) to 5 (excellent).
    pub score: f64,
    /// Where 90% of mean ratings would fall.
    pub interval: [f64; 2],
    /// Each model's own prediction.
    pub models: BTreeMap<String, f64>,
    /// The reference's radius in the file's units: the unit of the features' lengths.
    pub radius: f64,
    pub features: Features,
    pub metrics: Metrics,
    /// What was assumed or found, as sentences.
    pub notes: Vec<String>,
}

/// Which cloud was scored.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub name: String,
    /// The finite points, before duplicates are merged.
    pub points: usize,
}

/// An original, with all the work done that does not depend on the distorted cloud.
#[derive(Serialize, Deserialize)]
pub struct Reference {
    pub(crate) cloud: Prepared,
    pub(crate) surface: Surface,
}

/// A scored pair, from which the heat maps can be read.
pub struct Comparison<'a> {
    pub report: Report,
    pair: Pair<'a>,
    /// Forward, then backward.
    patches: [Vec<Gaps>; 2],
}

impl Reference {
    pub fn new(name: &str, cloud: Cloud) -> Result<Self, Error> {
        let cloud = Prepared::new(name, cloud)?;
        let surface = parallel::map(0..surface::pieces(&cloud.shape), |piece| surface::fit(&cloud.shape, piece, true));
        Ok(Self { cloud, surface: Surface(surface) })
    }

    /// The origin to read each distorted cloud with.
    pub fn origin(&self) -> [f64; 3] {
        self.cloud.origin
    }

    pub fn compare(&self, name: &str, cloud: Cloud, options: &Options) -> Result<Comparison<'_>, Error> {
        self.compare_prepared(Prepared::new(name, cloud)?, options)
    }

    /// Like [`Self::compare`], for a cloud that was prepared meanwhile.
    pub fn compare_prepared(&self, distorted: Prepared, options: &Options) -> Result<Comparison<'_>, Error> {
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
    ) -> Result<Comparison<'_>, Error> {
        if distorted.origin != self.origin() {
            return Err(Error::Origin(distorted.name));
        }
        if let Some(peak) = options.peak.filter(|peak| !(peak.is_finite() && *peak > 0.0)) {
            return Err(Error::Peak(peak));
        }
        let pair = Pair { reference: self, distorted, findings };
        let (features, metrics, patches, notes) = pair.measure(options.peak);
        let prediction = options.scorer.predict(&features)?;
        let summary = |cloud: &Prepared| Summary { name: cloud.name.clone(), points: cloud.points() };
        let report = Report {
            schema: 1,
            version: env!("CARGO_PKG_VERSION"),
            reference: summary(&self.cloud),
            distorted: summary(&pair.distorted),
            score: prediction.score,
            interval: prediction.interval,
            models: prediction.models,
            radius: self.cloud.shape.radius.into(),
            features,
            metrics,
            notes: [prediction.notes, notes].concat(),
        };
        Ok(Comparison { report, pair, patches })
    }
}
