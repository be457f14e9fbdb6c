//! The searching, cut into small tasks that threads or Web Workers can take in any order.
//!
//! The cuts depend on the clouds alone, so the result is the same for any number of either.

use serde::{Deserialize, Serialize};

use crate::features::shape::Shape;
use crate::features::{distances, local, surface};

/// A numbered piece of one kind of work.
#[derive(Clone, Copy)]
pub enum Task {
    FitReference(usize),
    Local(usize),
    Forward(usize),
    Backward(usize),
    FitDistorted(usize),
}

/// What a task found.
#[derive(Serialize, Deserialize)]
pub enum Output {
    FitReference(surface::Piece),
    Local(local::Sums),
    Forward(#[serde(with = "crate::packed")] Vec<u32>),
    Backward(#[serde(with = "crate::packed")] Vec<u32>),
    FitDistorted(surface::Piece),
}

/// All the tasks of a pair. The reference's own fits come first, so that they can be skipped once known.
pub fn tasks(reference: &Shape, distorted: &Shape) -> impl Iterator<Item = Task> + use<> {
    (0..surface::pieces(reference))
        .map(Task::FitReference)
        .chain((0..local::pieces(reference, distorted)).map(Task::Local))
        .chain((0..distances::pieces(reference)).map(Task::Forward))
        .chain((0..distances::pieces(distorted)).map(Task::Backward))
        .chain((0..surface::pieces(distorted)).map(Task::FitDistorted))
}

impl Task {
    pub fn run(self, reference: &Shape, distorted: &Shape) -> Output {
        let tolerance = reference.tolerance();
        match self {
            Self::FitReference(piece) => Output::FitReference(surface::fit(reference, piece, true)),
            Self::Local(piece) => Output::Local(local::measure(reference, distorted, piece)),
            Self::Forward(piece) => Output::Forward(distances::find_matches(reference, piece, distorted, tolerance)),
            Self::Backward(piece) => Output::Backward(distances::find_matches(distorted, piece, reference, tolerance)),
            Self::FitDistorted(piece) => Output::FitDistorted(surface::fit(distorted, piece, false)),
        }
    }
}

/// The outputs of a pair's tasks, sorted by kind.
#[derive(Default)]
pub struct Findings {
    pub reference: surface::Surface,
    pub distorted: surface::Surface,
    pub local: Vec<local::Sums>,
    /// Forward, then backward.
    pub matches: [Vec<Vec<u32>>; 2],
}

impl FromIterator<Output> for Findings {
    /// Takes the outputs in the order of their tasks.
    fn from_iter<I: IntoIterator<Item = Output>>(outputs: I) -> Self {
        let mut findings = Self::default();
        for output in outputs {
            match output {
                Output::FitReference(piece) => findings.reference.0.push(piece),
                Output::Local(sums) => findings.local.push(sums),
                Output::Forward(matches) => findings.matches[0].push(matches),
                Output::Backward(matches) => findings.matches[1].push(matches),
                Output::FitDistorted(piece) => findings.distorted.0.push(piece),
            }
        }
        findings
    }
}
