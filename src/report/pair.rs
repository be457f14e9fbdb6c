//! Adds a pair's findings up to features, metrics and notes.

use super::tasks::Findings;
use super::{Ignore, Options, Prepared, Reference, metrics};
use crate::features::distances::{Distances, Matched};
use crate::features::metrics::Metrics;
use crate::features::recoloring::Recoloring;
use crate::features::{Direction, Feature, Features, Whole, cells, faults, local};
use crate::parallel;

pub(super) struct Pair {
    pub reference: Reference,
    pub distorted: Prepared,
    pub findings: Findings,
}

impl Pair {
    pub fn has_color(&self) -> bool {
        self.matched(Direction::Forward).has_color()
    }

    /// The cloud that looks for matches, and the one that it finds them in.
    pub fn clouds(&self, direction: Direction) -> [&Prepared; 2] {
        direction.order([&*self.reference.cloud, &self.distorted])
    }

    pub fn matched(&self, direction: Direction) -> Matched<'_> {
        let reference = (&self.reference.cloud.shape, &*self.reference.surface);
        let [from, to] = direction.order([reference, (&self.distorted.shape, &self.findings.distorted)]);
        Matched { from, to, matches: &self.findings.matches[direction as usize], unit: reference.0.radius }
    }

    /// The features that the pair is judged by, and each direction's patch distances.
    pub fn features(&self, options: &Options) -> (Features, [Vec<Distances>; 2]) {
        let [reference, distorted] = self.clouds(Direction::Forward).map(|cloud| &cloud.shape);
        let pool = |direction| {
            let (pooled, mut features) = (self.matched(direction).pool(), Features::new());
            pooled.add_features(&mut features, direction, self.has_color());
            // Reflectance is grainy, so its forward cells would count lost points a second time.
            if self.has_color() || direction == Direction::Backward {
                cells::add_features(&mut features, direction, &self.findings.cells[direction as usize]);
            }
            (pooled, features)
        };
        let ((lost, mut features), (wrong, backward)) =
            parallel::join(|| pool(Direction::Forward), || pool(Direction::Backward));
        features.extend(backward);
        local::add_features(&mut features, distorted, &self.findings.local);
        faults::add_features(&mut features, reference, distorted, [&lost.distances, &wrong.distances]);
        let Recoloring { grain, scrambled, .. } = self.findings.diagnosis.recoloring;
        features.extend([(Feature::Pair(Whole::Grain), grain), (Feature::Pair(Whole::Scrambled), scrambled)]);
        if options.ignores(if reference.has_color() { Ignore::Color } else { Ignore::Reflectance }) {
            keep_geometry(&mut features, faults::same_positions(reference, distorted));
        }
        (features, [lost.patches, wrong.patches])
    }

    pub fn metrics(&self, options: &Options) -> Metrics {
        let matches = self.findings.matches.each_ref().map(Vec::as_slice);
        metrics::measure(&self.reference.cloud, &self.reference.surface, self.distorted.attributes(), matches, options)
    }

    /// What was assumed, and what was done to the clouds.
    pub fn notes(&self, options: &Options) -> Vec<String> {
        let [reference, distorted] = self.clouds(Direction::Forward);
        let mut notes = [reference.notes("Reference"), distorted.notes("Distorted")].concat();
        if distorted.shape.has_color() && !reference.shape.has_color() {
            notes.push("The reference has no color, so the distorted cloud's is not judged.".into());
        }
        notes.extend(metrics::notes(reference, options));
        notes
    }
}

/// Leaves the features that the pair would have without color and reflectance.
fn keep_geometry(features: &mut Features, same_positions: bool) {
    features.retain(|feature, _| !feature.needs_color() && !matches!(feature, Feature::Cell(..)));
    let of_looks = [Whole::Flat, Whole::Grain, Whole::ColorLost, Whole::ReflectanceLost, Whole::Scrambled];
    features.extend(of_looks.map(|whole| (Feature::Pair(whole), 0.0)));
    features.insert(Feature::Pair(Whole::Identical), same_positions.into());
}
