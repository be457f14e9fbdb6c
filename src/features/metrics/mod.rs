//! MPEG's metrics as pc_error computes them, and the other figures that papers print. `docs/metrics.md` defines them.

mod color;
mod figures;
mod measure;
mod normals;
mod peak;
#[cfg(test)]
mod tests;
mod ties;

pub use color::{ColorSpace, TiedColors};
pub use figures::{Errors, Metrics, OneWay, REFLECTANCE_PEAK, geometry_psnr, psnr};
pub use measure::{Measured, Squares};
pub use normals::Normals;
pub use peak::{choose_peak, default_peak, spacing_range};

use std::ops::Range;

use super::distances;
use crate::parallel;
use crate::search::Tree;
use crate::search::matches::Reader;
use normals::{Lender, Source};

/// One cloud's attributes, by slot. What is empty is not compared.
#[derive(Clone, Copy)]
pub struct Points<'a> {
    pub tree: &'a Tree,
    /// Red, green and blue from the lowest byte up, in whole leaves.
    pub colors: &'a [u32],
    pub reflectance: &'a [f32],
    /// How many rows each point stands for. Only [`TiedColors::WeightedMean`] reads it.
    pub weights: &'a [u32],
}

/// Two clouds and their matches.
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub reference: Points<'a>,
    pub distorted: Points<'a>,
    /// What [`distances::find_matches`] gave for each piece: forward, then backward.
    pub matches: [&'a [Vec<u32>]; 2],
    /// Without normals there is no D2.
    pub normals: Option<Normals<'a>>,
}

/// The choices that pc_error offers. The default is its own.
#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub color_space: ColorSpace,
    pub tied_colors: TiedColors,
    /// Whether D2 takes one of several tied matches, in place of their mean.
    pub one_normal: bool,
    /// If given, the distances are summed up too, and those within it are counted.
    pub threshold: Option<f64>,
}

/// One direction of a pair.
#[derive(Clone, Copy)]
struct Way<'a> {
    from: Points<'a>,
    to: Points<'a>,
    matches: &'a [Vec<u32>],
}

impl<'a> Way<'a> {
    /// One piece's leaves, and a reader of their matches.
    fn piece(&self, piece: usize) -> (Range<usize>, Reader<'a>) {
        (distances::piece_leaves(self.from.tree, piece), Reader(&self.matches[piece]))
    }
}

impl<'a> Pair<'a> {
    /// All the figures of a result.
    pub fn metrics(&self, peak: f64, threshold: f64) -> Metrics {
        Metrics::new(self.both_ways(Rules { threshold: Some(threshold), ..Rules::default() }), peak, threshold)
    }

    /// Forward, then backward.
    pub fn both_ways(&self, rules: Rules) -> [Measured; 2] {
        let backward = || measure::measure(self.ways()[1], self.normals.map(Source::Own), rules);
        parallel::join(|| self.forward(rules), backward).into()
    }

    /// The reference's points against their matches. This reads the backward matches only for given normals.
    pub fn forward(&self, rules: Rules) -> Measured {
        let lender = self.normals.map(|normals| Lender::new(self.ways(), normals, rules.one_normal));
        measure::measure(self.ways()[0], lender.as_ref().map(Source::Lender), rules)
    }

    fn ways(&self) -> [Way<'a>; 2] {
        [
            Way { from: self.reference, to: self.distorted, matches: self.matches[0] },
            Way { from: self.distorted, to: self.reference, matches: self.matches[1] },
        ]
    }
}
