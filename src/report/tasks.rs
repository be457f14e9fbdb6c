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

/// The tasks come in three stages. While one worker adds a stage up, the others can go on with the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// All that the metrics need.
    Match,
    /// What the patch distances need beside that.
    Fit,
    /// What is measured on samples.
    Sample,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Match, Self::Fit, Self::Sample];

    /// The reference's own fits come first, so that they can be skipped once known.
    pub fn tasks(self, reference: &Shape, distorted: &Shape) -> Vec<Task> {
        let matches = |direction, from| (0..distances::pieces(from)).map(move |piece| Task::Match(direction, piece));
        match self {
            Self::Match => (0..surface::pieces(reference))
                .map(Task::FitReference)
                .chain(matches(Direction::Forward, reference))
                .chain(matches(Direction::Backward, distorted))
                .collect(),
            Self::Fit => (0..surface::pieces(distorted)).map(Task::FitDistorted).collect(),
            Self::Sample => (0..local::pieces(reference, distorted)).map(Task::Local).chain([Task::Diagnose]).collect(),
        }
    }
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

impl Findings {
    /// Takes the outputs in the order of their tasks.
    pub fn add(&mut self, output: Output) {
        match output {
            Output::FitReference(piece) => self.reference.0.push(piece),
            Output::Diagnose(diagnosis) => self.diagnosis = diagnosis,
            Output::Local(sums) => self.local.push(sums),
            Output::Match(direction, matches, cells) => {
                self.matches[direction as usize].push(matches);
                self.cells[direction as usize].extend(cells);
            }
            Output::FitDistorted(piece) => self.distorted.0.push(piece),
        }
    }
}
