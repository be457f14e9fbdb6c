//! Adds a pair's findings up to features, metrics and notes.

use super::tasks::Findings;
use super::{Options, Prepared, Reference, metrics};
use crate::features::distances::{Distances, Matched};
use crate::features::metrics::Metrics;
use crate::features::{Direction, Features, faults, local};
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
        ordered(direction, [&*self.reference.cloud, &self.distorted])
    }

    pub fn matched(&self, direction: Direction) -> Matched<'_> {
        let reference = (&self.reference.cloud.shape, &*self.reference.surface);
        let [from, to] = ordered(direction, [reference, (&self.distorted.shape, &self.findings.distorted)]);
        Matched { from, to, matches: &self.findings.matches[direction as usize], unit: reference.0.radius }
    }

    pub fn measure(&self, options: &Options) -> (Features, Metrics, [Vec<Distances>; 2], Vec<String>) {
        let (reference, distorted) = (&self.reference.cloud, &self.distorted);
        let mut notes = [reference.notes("Reference"), distorted.notes("Distorted")].concat();
        if reference.shape.has_color() != distorted.shape.has_color() {
            let role = if reference.shape.has_color() { "distorted cloud" } else { "reference" };
            notes.push(format!("The {role} has no color, so only geometry is judged."));
        }
        notes.extend(metrics::notes(reference, options));
        // The metrics' arrays are gone before those of the pooling are made.
        let matches = self.findings.matches.each_ref().map(Vec::as_slice);
        let metrics = metrics::measure(reference, &self.reference.surface, distorted, matches, options);

        let [forward, backward] = Direction::ALL.map(|direction| self.matched(direction));
        let pool = |matched: &Matched, direction| {
            let (pooled, mut features) = (matched.pool(), Features::new());
            pooled.add_features(&mut features, direction, matched.has_color());
            (pooled, features)
        };
        let ((lost, mut features), (wrong, more)) =
            parallel::join(|| pool(&forward, Direction::Forward), || pool(&backward, Direction::Backward));
        features.extend(more);
        local::add_features(&mut features, &distorted.shape, &self.findings.local);
        faults::add_features(&mut features, &reference.shape, &distorted.shape, [&lost.distances, &wrong.distances]);
        (features, metrics, [lost.patches, wrong.patches], notes)
    }
}

fn ordered<T>(direction: Direction, [reference, distorted]: [T; 2]) -> [T; 2] {
    match direction {
        Direction::Forward => [reference, distorted],
        Direction::Backward => [distorted, reference],
    }
}
