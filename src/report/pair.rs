//! Adds a pair's findings up to features, metrics and notes.

use super::tasks::Findings;
use super::{Ignore, Options, Prepared, Reference, metrics};
use crate::features::distances::{Distances, Matched};
use crate::features::faults::Far;
use crate::features::metrics::Metrics;
use crate::features::recoloring::Recoloring;
use crate::features::{Direction, Feature, Features, Whole, cells, faults, local};
use crate::parallel;

pub(super) struct Pair {
    pub reference: Reference,
    pub distorted: Prepared,
    pub findings: Findings,
}

/// What is kept of each patch of one cloud.
#[derive(Default)]
pub(super) struct Patches {
    pub distances: Vec<Distances>,
    /// The slot of each patch's point that is farthest from its match, if that is far.
    #[allow(dead_code, reason = "only the browser reads it")]
    pub strays: Vec<Option<u32>>,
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

    /// The features that come from every point's matches, and each direction's patches.
    pub fn pool(&self) -> (Features, [Patches; 2]) {
        let [reference, distorted] = self.clouds(Direction::Forward).map(|cloud| &cloud.shape);
        let mut features = Features::new();
        // One direction after the other, so that only one array of distances is held.
        let (wrong, strays) = self.pool_one(Direction::Backward, &mut features, Far::strays);
        let spacing = distorted.radius / reference.radius;
        let (lost, holes) = self.pool_one(Direction::Forward, &mut features, |all| Far::holes(all, &strays, spacing));
        faults::add_features(&mut features, reference, distorted, [holes, strays]);
        (features, [lost, wrong])
    }

    fn pool_one(
        &self,
        direction: Direction,
        features: &mut Features,
        far: impl Fn(&[f32]) -> Far + Sync,
    ) -> (Patches, Far) {
        let matched = self.matched(direction);
        let pooled = matched.pool();
        let ((), (strays, far)) = parallel::join(
            || pooled.add_features(features, direction, self.has_color()),
            || (pooled.strays(&matched.from.0.tree), far(&pooled.distances)),
        );
        // Reflectance is grainy, so its forward cells would count lost points a second time.
        if self.has_color() || direction == Direction::Backward {
            cells::add_features(features, direction, &self.findings.cells[direction as usize]);
        }
        (Patches { distances: pooled.patches, strays }, far)
    }

    /// Adds the features that come from samples, and leaves out what the options ignore.
    pub fn complete(&self, features: &mut Features, options: &Options) {
        let [reference, distorted] = self.clouds(Direction::Forward).map(|cloud| &cloud.shape);
        local::add_features(features, distorted, &self.findings.local);
        let Recoloring { grain, scrambled, .. } = self.findings.diagnosis.recoloring;
        features.extend([(Feature::Pair(Whole::Grain), grain), (Feature::Pair(Whole::Scrambled), scrambled)]);
        if options.ignores(if reference.has_color() { Ignore::Color } else { Ignore::Reflectance }) {
            keep_geometry(features, faults::same_positions(reference, distorted));
        }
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
