//! The searching, cut into small tasks that threads or Web Workers can take in any order.
//!
//! The cuts depend on the clouds alone, so the result is the same for any number of either.

use serde::{Deserialize, Serialize};

use crate::features::color::Look;
use crate::features::shape::Shape;
use crate::features::{Direction, cells, distances, local, motion, recoloring, surface};

/// A numbered piece of one kind of work.
#[derive(Clone, Copy)]
pub enum Task {
    FitReference(usize),
    Diagnose,
    Local(usize),
    Match(Direction, usize),
    FitDistorted(usize),
}

/// What a task found.
#[derive(Serialize, Deserialize)]
pub enum Output {
    FitReference(surface::Piece),
    Diagnose(Diagnosis),
    Local(local::Sums),
    Match(Direction, #[serde(with = "crate::packed")] Vec<u32>, Option<cells::Pools>),
    FitDistorted(surface::Piece),
}

/// What samples of both clouds say was done to the whole of the distorted one.
#[derive(Default, Serialize, Deserialize)]
pub struct Diagnosis {
    pub misalignment: Option<motion::Misalignment>,
    pub recoloring: recoloring::Recoloring,
}

/// All the tasks of a pair. The reference's own fits come first, so that they can be skipped once known.
pub fn tasks(reference: &Shape, distorted: &Shape) -> impl Iterator<Item = Task> + use<> {
    (0..surface::pieces(reference))
        .map(Task::FitReference)
        .chain([Task::Diagnose])
        .chain((0..local::pieces(reference, distorted)).map(Task::Local))
        .chain((0..distances::pieces(reference)).map(|piece| Task::Match(Direction::Forward, piece)))
        .chain((0..distances::pieces(distorted)).map(|piece| Task::Match(Direction::Backward, piece)))
        .chain((0..surface::pieces(distorted)).map(Task::FitDistorted))
}

impl Task {
    pub fn run(self, reference: &Shape, distorted: &Shape) -> Output {
        let tolerance = reference.tolerance();
        match self {
            Self::FitReference(piece) => Output::FitReference(surface::fit(reference, piece, true)),
            Self::Diagnose => Output::Diagnose(Diagnosis {
                misalignment: motion::detect(reference, distorted),
                recoloring: recoloring::diagnose(reference, distorted),
            }),
            Self::Local(piece) => Output::Local(local::measure(reference, distorted, piece)),
            Self::Match(direction, piece) => {
                let [from, to] = direction.order([reference, distorted]);
                let matches = distances::find_matches(from, piece, to, tolerance);
                let patches = distances::piece_patches(&from.tree, piece);
                let pool = |looks| cells::pool(&from.tree, patches, direction.order(looks), &matches);
                let cells = Look::of_pair(reference, distorted).map(pool);
                Output::Match(direction, matches, cells)
            }
            Self::FitDistorted(piece) => Output::FitDistorted(surface::fit(distorted, piece, false)),
        }
    }
}

/// The outputs of a pair's tasks, sorted by kind.
#[derive(Default)]
pub struct Findings {
    pub reference: surface::Surface,
    pub distorted: surface::Surface,
    pub diagnosis: Diagnosis,
    pub local: Vec<local::Sums>,
    /// Forward, then backward.
    pub matches: [Vec<Vec<u32>>; 2],
    pub cells: [Vec<cells::Pools>; 2],
}

impl FromIterator<Output> for Findings {
    /// Takes the outputs in the order of their tasks.
    fn from_iter<I: IntoIterator<Item = Output>>(outputs: I) -> Self {
        let mut findings = Self::default();
        for output in outputs {
            match output {
                Output::FitReference(piece) => findings.reference.0.push(piece),
                Output::Diagnose(diagnosis) => findings.diagnosis = diagnosis,
                Output::Local(sums) => findings.local.push(sums),
                Output::Match(direction, matches, cells) => {
                    findings.matches[direction as usize].push(matches);
                    findings.cells[direction as usize].extend(cells);
                }
                Output::FitDistorted(piece) => findings.distorted.0.push(piece),
            }
        }
        findings
    }
}
