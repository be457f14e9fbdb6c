//! Adds a pair's findings up to features, metrics and notes.

use super::tasks::Findings;
use super::{Prepared, Reference};
use crate::features::distances::{Distances, Matched};
use crate::features::metrics::{self, Metrics, Normals};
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

    pub fn measure(&self, peak: Option<f64>) -> (Features, Metrics, [Vec<Distances>; 2], Vec<String>) {
        let (reference, distorted) = (&self.reference.cloud, &self.distorted);
        let mut notes = [reference.notes("Reference"), distorted.notes("Distorted")].concat();
        if reference.shape.has_color() != distorted.shape.has_color() {
            let role = if reference.shape.has_color() { "distorted cloud" } else { "reference" };
            notes.push(format!("The {role} has no color, so only geometry is judged."));
        }
        let normals = if reference.normals.is_empty() {
            notes.push("The reference has no normals, so D2 uses those of fitted planes.".to_string());
            Normals::Fitted(&*self.reference.surface)
        } else {
            Normals::Given(&reference.normals)
        };
        let peak = peak.unwrap_or_else(|| {
            let (peak, reason) = default_peak(reference);
            notes.push(format!("Geometry PSNR uses a peak of {}, {reason}.", peak as f32));
            peak
        });

        let [forward, backward] = Direction::ALL.map(|direction| self.matched(direction));
        let pool = |matched: &Matched, direction| {
            let (pooled, mut features) = (matched.pool(), Features::new());
            pooled.add_features(&mut features, direction, matched.has_color());
            (pooled, features)
        };
        let (d2, ((lost, mut features), (wrong, more))) = parallel::join(
            || metrics::d2(&forward, &backward, normals),
            || parallel::join(|| pool(&forward, Direction::Forward), || pool(&backward, Direction::Backward)),
        );
        features.extend(more);
        local::add_features(&mut features, &distorted.shape, &self.findings.local);
        faults::add_features(&mut features, &reference.shape, &distorted.shape, [&lost.distances, &wrong.distances]);
        let pooled = [lost, wrong];
        let metrics = metrics::metrics(&pooled, d2, peak, self.has_color());
        (features, metrics, pooled.map(|pooled| pooled.patches), notes)
    }
}

fn ordered<T>(direction: Direction, [reference, distorted]: [T; 2]) -> [T; 2] {
    match direction {
        Direction::Forward => [reference, distorted],
        Direction::Backward => [distorted, reference],
    }
}

fn default_peak(reference: &Prepared) -> (f64, &'static str) {
    let tree = &reference.shape.tree;
    match (metrics::voxel_peak(tree).filter(|_| reference.origin == [0.0; 3]), tree.bounds().longest_side()) {
        (Some(peak), _) => (peak, "the top of the reference's voxel grid"),
        (None, 0.0) => (1.0, "since the reference has no extent"),
        (None, side) => (side.into(), "the reference's longest side"),
    }
}
