//! Adds a pair's tasks up, a stage at a time, and at last scores it.

use std::sync::Arc;

use super::pair::{Pair, Patches};
use super::tasks::{Findings, Output, Stage};
use super::{Comparison, Direction, Ignore, Options, Prepared, Reference, Report, Summary, faults, screen};
use crate::features::Features;
use crate::features::metrics::Metrics;
use crate::features::shape::Shape;
use crate::{Error, parallel};

/// A pair on its way to a score.
pub struct Tally {
    pair: Pair,
    wants_metrics: bool,
    metrics: Metrics,
    /// The pair as a small screen shows it.
    coarse: Vec<Comparison>,
    features: Features,
    patches: [Patches; 2],
}

impl Tally {
    pub fn new(reference: Reference, distorted: Prepared, options: &Options) -> Result<Self, Error> {
        options.check()?;
        let splats = reference.convention().splat_difference(&distorted.convention);
        if let Some(what) = splats.filter(|_| !options.ignores(Ignore::Splats)) {
            return Err(Error::Splats { name: distorted.name, what });
        }
        let pair = Pair { reference, distorted, findings: Findings::default() };
        Ok(Self {
            pair,
            wants_metrics: true,
            metrics: Metrics::default(),
            coarse: Vec::new(),
            features: Features::new(),
            patches: Default::default(),
        })
    }

    /// Leaves the report's metrics empty.
    pub fn without_metrics(self) -> Self {
        Self { wants_metrics: false, ..self }
    }

    /// Does every stage on this process's threads.
    pub fn run(mut self, options: &Options) -> Result<Comparison, Error> {
        for stage in Stage::ALL {
            let [reference, distorted] = self.shapes();
            let tasks = stage.tasks(reference, distorted).into_iter().skip(self.known_tasks(stage));
            let outputs = parallel::map(tasks, |task| task.run(reference, distorted));
            self.add(stage, outputs, options)?;
        }
        self.conclude(options)
    }

    /// The reference's, then the distorted cloud's.
    pub fn shapes(&self) -> [&Shape; 2] {
        self.pair.clouds(Direction::Forward).map(|cloud| &cloud.shape)
    }

    /// How many of a stage's first tasks need not be run.
    pub fn known_tasks(&self, stage: Stage) -> usize {
        if stage == Stage::Match { self.pair.reference.surface.0.len() } else { 0 }
    }

    /// Takes each stage in turn, with its outputs in the order of their tasks.
    pub fn add(&mut self, stage: Stage, outputs: Vec<Output>, options: &Options) -> Result<(), Error> {
        let pair = &mut self.pair;
        for output in outputs {
            pair.findings.add(output);
        }
        if !pair.findings.reference.0.is_empty() {
            pair.reference.surface = Arc::new(std::mem::take(&mut pair.findings.reference));
        }
        match stage {
            Stage::Match => {
                if self.wants_metrics {
                    self.metrics = pair.metrics(options);
                }
                self.coarse = screen::coarse(pair, options)?;
            }
            Stage::Fit => (self.features, self.patches) = pair.pool(),
            Stage::Sample => pair.complete(&mut self.features, options),
        }
        Ok(())
    }

    /// Scores the pair, once every stage is added.
    pub fn conclude(self, options: &Options) -> Result<Comparison, Error> {
        let Self { pair, metrics, coarse, features, patches, .. } = self;
        let prediction = options.scorer.predict(&features)?;
        let faults = faults::faults(&features, &pair.findings.diagnosis);
        let messages = faults.iter().map(|fault| fault.message.clone());
        let notes = messages.chain(faults::notes(&features, &prediction)).chain(pair.notes(options)).collect();
        let summary = |cloud: &Prepared| Summary { name: cloud.name.clone(), points: cloud.points() };
        let report = Report {
            schema: 1,
            version: env!("CARGO_PKG_VERSION").into(),
            reference: summary(&pair.reference.cloud),
            distorted: summary(&pair.distorted),
            score: prediction.score,
            interval: prediction.interval,
            models: prediction.models,
            radius: pair.reference.cloud.shape.radius.into(),
            features,
            metrics,
            faults,
            notes,
            alignment: pair.distorted.alignment,
            settings: options.settings(pair.reference.convention().color_bits),
        };
        let mut comparison = Comparison { report, pair, patches, quality: Default::default(), on_screen: None };
        if let Some(pixels) = options.screen {
            screen::apply(&mut comparison, coarse, pixels);
        }
        Ok(comparison)
    }
}
