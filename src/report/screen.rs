//! The score for a viewer who cannot see the reference's finest detail.
//!
//! The pair is averaged over a ladder of grids, each twice as coarse as the last, and scored on each. A grid never
//! scores lower than a finer one, and a screen lies between two of them, so a smaller screen never scores lower.

use std::collections::HashMap;

use super::pair::Pair;
use super::{Comparison, Direction, Options, Reference};
use crate::cloud::Cloud;
use crate::features::color::{self, Look};
use crate::features::shape::Shape;
use crate::{Error, parallel};

/// A distorted point that is more cells than this from its match is seen apart from it.
const APART: f32 = 1.5;

/// Raises the comparison's score to what it is on a screen that many pixels across.
pub(super) fn apply(comparison: &mut Comparison, pixels: f64, options: &Options) -> Result<(), Error> {
    let reference = &comparison.pair.reference.cloud.shape;
    let spacing = reference.radius / 2.0;
    let rung = (f64::from(reference.size() / spacing) / pixels.max(1.0)).log2();
    if rung <= 0.0 || comparison.report.score == 5.0 {
        return Ok(());
    }
    let options = Options { screen: None, align: false, ..options.clone() };
    let score_on = |rung: i32| {
        let [original, decoded] = averaged(&comparison.pair, spacing * 2_f32.powi(rung));
        Reference::new(original)?.compare(decoded, &options)
    };
    let coarse = parallel::map(1..=rung.ceil() as i32, score_on).into_iter().collect::<Result<Vec<_>, _>>()?;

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
    Ok(())
}

/// A point's x, y and z, then the three levels of its look.
type Values = [f32; 6];

/// The sums of some values, then of their levels' squares, then of ones. Eight of them add at once.
#[derive(Clone, Copy, Default)]
struct Mean([f32; 8]);

impl Mean {
    #[inline(always)]
    fn add(&mut self, [x, y, z, red, green, blue]: Values) {
        let terms = [x, y, z, red, green, blue, square(&[red, green, blue]), 1.0];
        self.0 = std::array::from_fn(|index| self.0[index] + terms[index]);
    }

    fn count(&self) -> f32 {
        self.0[7]
    }

    fn values(&self) -> Values {
        std::array::from_fn(|index| self.0[index] / self.count())
    }

    /// The standard deviation of the look.
    fn deviation(&self) -> f32 {
        (self.0[6] / self.count() - square(&self.values()[3..])).max(0.0).sqrt()
    }
}

/// The mean of the points in each cell of a grid.
struct Grid {
    corner: [f32; 3],
    side: f32,
    places: HashMap<[i32; 3], u32>,
    /// The places of the cells met lately. Points come in order of space, so few need the map.
    recent: Vec<([i32; 3], u32)>,
    sums: Vec<Mean>,
}

impl Grid {
    fn new(corner: [f32; 3], side: f32) -> Self {
        Self { corner, side, places: HashMap::new(), recent: vec![([0; 3], u32::MAX); 1 << 12], sums: Vec::new() }
    }

    /// Gives the place of the point's cell in `sums`.
    #[inline(always)]
    fn add(&mut self, [x, y, z, red, green, blue]: Values) -> u32 {
        // From the corner, sums keep their precision. Only stray points lie below it, and may share its cells.
        let [x, y, z] = [x - self.corner[0], y - self.corner[1], z - self.corner[2]];
        let cell = [(x / self.side) as i32, (y / self.side) as i32, (z / self.side) as i32];
        let recent = &mut self.recent[(cell[0] & 15 | (cell[1] & 15) << 4 | (cell[2] & 15) << 8) as usize];
        if recent.1 == u32::MAX || recent.0 != cell {
            *recent = (cell, *self.places.entry(cell).or_insert(self.sums.len() as u32));
            self.sums.resize(self.places.len(), Mean::default());
        }
        self.sums[recent.1 as usize].add([x, y, z, red, green, blue]);
        recent.1
    }

    fn means(&self) -> impl Iterator<Item = Values> {
        let [left, bottom, back] = self.corner;
        self.sums
            .iter()
            .map(Mean::values)
            .map(move |[x, y, z, red, green, blue]| [x + left, y + bottom, z + back, red, green, blue])
    }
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
    for direction in Direction::ALL {
        pair.matched(direction).each_match(|slot, other| {
            let [original, decoded] = direction.order([slot, other]);
            let (from, to) = (values(reference, looks[0], original), values(distorted, looks[1], decoded));
            let error: Values = std::array::from_fn(|index| to[index] - from[index]);
            if direction == Direction::Backward && square(&error[..3]) > (APART * side).powi(2) {
                apart.add(to);
            } else {
                errors[cells[original] as usize][direction as usize].add(error);
            }
        });
    }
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
fn square(parts: &[f32]) -> f32 {
    parts.iter().map(|part| part * part).sum()
}

#[inline(always)]
fn values(shape: &Shape, look: Option<Look>, slot: usize) -> Values {
    let [x, y, z] = shape.tree.position(slot);
    let [red, green, blue] = color::unpack(look.map_or(0, |look| look.at(slot))).map(f32::from);
    [x, y, z, red, green, blue]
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
