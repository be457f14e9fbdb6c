//! The score for a viewer who cannot see the reference's finest detail.
//!
//! The pair is averaged over a ladder of grids, each twice as coarse as the last, and scored on each. A grid never
//! scores lower than a finer one, and a screen lies between two of them, so a smaller screen never scores lower.

mod grid;

use super::pair::Pair;
use super::tally::Tally;
use super::{Comparison, Direction, Options, Reference};
use crate::cloud::Cloud;
use crate::features::color::{self, Look};
use crate::features::shape::Shape;
use crate::search::LANES;
use crate::search::lanes::each;
use crate::{Error, parallel};
use grid::{Grid, Mean, Values, square};

/// A distorted point that is more cells than this from its match is seen apart from it.
const APART: f32 = 1.5;

fn spacing(reference: &Shape) -> f32 {
    reference.radius / 2.0
}

/// How often the spacing must double to be a pixel wide.
fn rung(pair: &Pair, pixels: f64) -> f64 {
    let reference = &pair.reference.cloud.shape;
    (f64::from(reference.size() / spacing(reference)) / pixels.max(1.0)).log2()
}

/// The pair on each grid up to the screen's, if there is a screen. It needs only the matches.
pub(super) fn coarse(pair: &Pair, options: &Options) -> Result<Vec<Comparison>, Error> {
    let Some(pixels) = options.screen else { return Ok(Vec::new()) };
    let options = Options { screen: None, align: false, ..options.clone() };
    let score_on = |rung: i32| {
        let [original, decoded] = averaged(pair, spacing(&pair.reference.cloud.shape) * 2_f32.powi(rung));
        let reference = Reference::new(original)?;
        let distorted = reference.prepare(decoded, &options)?;
        Tally::new(reference, distorted, &options)?.without_metrics().run(&options)
    };
    parallel::map(1..=rung(pair, pixels).ceil() as i32, score_on).into_iter().collect()
}

/// Raises the comparison's score to what it is on a screen that many pixels across.
pub(super) fn apply(comparison: &mut Comparison, coarse: Vec<Comparison>, pixels: f64) {
    if coarse.is_empty() || comparison.report.score == 5.0 {
        return;
    }
    let rung = rung(&comparison.pair, pixels);
    let figures = |one: &Comparison| [one.report.score, one.report.interval[0], one.report.interval[1]];
    let better = |a: [f64; 3], b: [f64; 3]| if b[0] > a[0] { b } else { a };
    let best_of = |rungs: usize| coarse[..rungs].iter().map(figures).fold(figures(comparison), better);
    let (finer, coarser) = (best_of(rung.floor() as usize), best_of(coarse.len()));
    let [score, low, high] = [0, 1, 2].map(|index| finer[index] + rung.fract() * (coarser[index] - finer[index]));

    // The quality map comes from the grid whose score is nearest.
    let gap = |one: &Comparison| (one.report.score - score).abs();
    let own_gap = gap(comparison);
    let nearest = coarse.into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
    comparison.on_screen = nearest.filter(|one| gap(one) < own_gap).map(Box::new);
    (comparison.report.score, comparison.report.interval) = (score, [low, high]);
    let note =
        format!("The score is for a viewer who sees the whole cloud {pixels} pixels across. No rating backs that.");
    comparison.report.notes.push(note);
}

/// Both clouds on a grid. Two grids of means would differ even for one surface, so the distorted cloud is the
/// reference's means, each moved by the mean error of its cell's matches.
fn averaged(pair: &Pair, side: f32) -> [Cloud; 2] {
    let clouds = pair.clouds(Direction::Forward);
    let [reference, distorted] = clouds.map(|cloud| &cloud.shape);
    let looks = [Look::of(reference), Look::of_pair(reference, distorted).map(|[_, look]| look)];
    let new_grid = || Grid::new(reference.extent.min, side);
    let (mut grid, mut apart) = (new_grid(), new_grid());
    let cells: Vec<u32> =
        (0..reference.tree.points()).map(|slot| grid.add(values(reference, looks[0], slot))).collect();

    let mut errors = vec![[Mean::default(); 2]; grid.sums.len()];
    each_match(pair, Direction::Forward, looks, |original, [from, to]| {
        errors[cells[original] as usize][Direction::Forward as usize].add(minus(to, from));
    });
    each_match(pair, Direction::Backward, looks, |original, [from, to]| {
        let error = minus(to, from);
        if square(&error[..3]) > (APART * side).powi(2) {
            apart.add(to);
        } else {
            errors[cells[original] as usize][Direction::Backward as usize].add(error);
        }
    });
    let originals: Vec<Values> = grid.means().collect();
    let moved = |cell: usize| {
        let error = visible_error(&errors[cell], grid.sums[cell].count(), side);
        std::array::from_fn(|index| originals[cell][index] + error[index])
    };
    let decodes: Vec<Values> = (0..originals.len()).map(moved).chain(apart.means()).collect();
    [(0, originals), (1, decodes)].map(|(side, points)| Cloud {
        name: clouds[side].name.clone(),
        origin: clouds[side].origin,
        ..cloud(&points, looks[side])
    })
}

/// Calls `visit` for each match with the reference point's slot, and with its values and the distorted point's.
#[inline(always)]
fn each_match(pair: &Pair, direction: Direction, looks: [Option<Look>; 2], mut visit: impl FnMut(usize, [Values; 2])) {
    let (matched, [own_look, other_look]) = (pair.matched(direction), direction.order(looks));
    for piece in 0..matched.matches.len() {
        let (leaves, mut reader) = matched.piece(piece);
        for first in leaves.map(|leaf| leaf * LANES) {
            let mut own = [Values::default(); LANES];
            for (slot, own) in (first..).zip(&mut own) {
                *own = values(matched.from.0, own_look, slot);
            }
            for (slot, lanes) in reader.leaf() {
                let other = values(matched.to.0, other_look, slot);
                for lane in each(lanes) {
                    visit(direction.order([first + lane, slot])[0], direction.order([own[lane], other]));
                }
            }
        }
    }
}

#[inline(always)]
fn minus(a: Values, b: Values) -> Values {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3], a[4] - b[4], a[5] - b[5]]
}

/// What shows of a cell's mean errors, forward and backward. The cell holds `points` of the reference.
fn visible_error([lost, wrong]: &[Mean; 2], points: f32, side: f32) -> Values {
    let forward = lost.values();
    let backward = if wrong.count() > 0.0 { wrong.values() } else { forward };
    let is_backward = wrong.count() > points || square(&backward[3..]) < square(&forward[3..]);
    let look = if is_backward { &backward[3..] } else { &forward[3..] };
    // A few samples of a texture miss its mean by about this much, on a screen that shows the reference too.
    let by_chance = 2.0 * lost.deviation() / wrong.count().max(1.0).sqrt();
    let [red, green, blue] = beyond(look, by_chance);
    // A point that stays within its pixel has not moved.
    let [x, y, z] = beyond(&forward[..3], side / 2.0);
    [x, y, z, red, green, blue]
}

/// What is left of an error once its length is shortened by `unseen`.
fn beyond(error: &[f32], unseen: f32) -> [f32; 3] {
    let length = square(error).sqrt();
    let share = if length > unseen { 1.0 - unseen / length } else { 0.0 };
    [0, 1, 2].map(|index| share * error[index])
}

#[inline(always)]
fn values(shape: &Shape, look: Option<Look>, slot: usize) -> Values {
    let [x, y, z] = shape.tree.position(slot);
    let [red, green, blue] = color::unpack(look.map_or(0, |look| look.at(slot)));
    [x, y, z, red.into(), green.into(), blue.into()]
}

fn cloud(points: &[Values], look: Option<Look>) -> Cloud {
    let colors = || points.iter().map(|&[.., red, green, blue]| [red, green, blue].map(|level| (level + 0.5) as u8));
    Cloud {
        positions: points.iter().map(|&[x, y, z, ..]| [x, y, z]).collect(),
        colors: matches!(look, Some(Look::Color(_))).then(|| colors().collect()),
        reflectance: matches!(look, Some(Look::Gray(..))).then(|| points.iter().map(|&[.., gray]| gray).collect()),
        ..Cloud::default()
    }
}
