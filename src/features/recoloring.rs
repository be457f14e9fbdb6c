//! Finds what was done to a whole cloud's colors or reflectance, from a sample of points.

use serde::{Deserialize, Serialize};

use super::color::{self, Look};
use super::shape::Shape;
use crate::search::nearest::Nearest;

const SAMPLES: usize = 1024;
/// A mean error, in levels, under which no mix-up is worth a name.
const VISIBLE: f64 = 2.0;
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0], [0, 2, 1], [1, 0, 2]];

/// A mix-up that explains most of the color error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MixUp {
    /// Which of the reference's channels the distorted cloud's red, green and blue hold.
    Swapped([usize; 3]),
    Ycbcr,
    Gray,
    OneColor,
}

/// What a sample says of the colors, or else of the reflectance.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Recoloring {
    pub mix_up: Option<MixUp>,
    /// The mean color difference between the reference's neighboring points, in levels.
    pub grain: f64,
    /// From 0, where reflectance follows the reference's as well as it can, to 1, where it does not at all.
    pub scrambled: f64,
}

/// A color of the reference, and the one that stands in its place.
type Pair = [u32; 2];

pub fn diagnose(reference: &Shape, distorted: &Shape) -> Recoloring {
    let Some([original, decoded]) = Look::of_pair(reference, distorted) else { return Recoloring::default() };
    let mut search = Nearest::new(&reference.tree, 2);
    let neighbors = reference.tree.spread(SAMPLES).filter_map(|slot| {
        let other = search.search(reference.tree.position(slot)).iter().max()?;
        Some([original.at(slot), original.at(other.slot())])
    });
    let neighbors: Vec<Pair> = neighbors.collect();

    let mut search = Nearest::new(&reference.tree, 1);
    let (mut pairs, mut in_place) = (Vec::new(), Vec::new());
    for slot in distorted.tree.spread(SAMPLES) {
        for found in search.search(distorted.tree.position(slot)) {
            let pair = [original.at(found.slot()), decoded.at(slot)];
            pairs.push(pair);
            in_place.extend((found.square().sqrt() < 0.15 * reference.radius).then_some(pair));
        }
    }
    if reference.has_color() {
        return Recoloring { mix_up: mix_up(&pairs), grain: error(&neighbors, color::unpack), scrambled: 0.0 };
    }
    // A point that has moved can follow its match no better than the reference's own neighbors follow each other.
    let (found, possible) = if in_place.len() * 4 >= pairs.len() {
        (correlation(&in_place), 1.0)
    } else {
        (correlation(&pairs), correlation(&neighbors))
    };
    let scrambled = if possible > 0.2 { (1.0 - found / possible).clamp(0.0, 1.0) } else { 0.0 };
    Recoloring { scrambled, ..Recoloring::default() }
}

fn mix_up(pairs: &[Pair]) -> Option<MixUp> {
    let plain = error(pairs, color::unpack);
    if plain < VISIBLE {
        return None;
    }
    if pairs.iter().all(|pair| pair[1] == pairs[0][1]) {
        return Some(MixUp::OneColor);
    }
    let [original, decoded] = [0, 1].map(|side| mean(pairs, |pair| saturation(pair[side])));
    if decoded < 0.05 * original && original > 2.0 * VISIBLE {
        return Some(MixUp::Gray);
    }
    let suspects = ORDERS.into_iter().flat_map(|order| {
        let swapped = misfit(pairs, |rgb| order.map(|channel| color::unpack(rgb)[channel]));
        let converted = misfit(pairs, |rgb| order.map(|channel| color::ycbcr(rgb)[channel].min(255) as u8));
        [(swapped, MixUp::Swapped(order)), (converted, MixUp::Ycbcr)]
    });
    let total = |((error, steady), _): &((f64, f64), MixUp)| error + steady;
    let ((least, steady), mix_up) = suspects.min_by(|a, b| total(a).total_cmp(&total(b)))?;
    // Of twelve suspects one may come nearer by chance, but only the true one explains how the colors vary.
    let usual = [0, 1, 2].map(|channel| mean(pairs, |pair| color::unpack(pair[1])[channel].into()) as u8);
    let variation = error(pairs, |_| usual);
    (least + steady < 0.7 * plain && least < 0.8 * variation + VISIBLE).then_some(mix_up)
}

/// The mean error in levels that is left once the reference's colors are changed.
fn error(pairs: &[Pair], change: impl Fn(u32) -> [u8; 3]) -> f64 {
    mean(pairs, |[original, decoded]| {
        let gaps = change(original).into_iter().zip(color::unpack(decoded)).map(|(a, b)| f64::from(a.abs_diff(b)));
        gaps.sum::<f64>() / 3.0
    })
}

/// The error, and its steady part. A codec's noise evens out, but a turned hue that resembles a swap does not.
fn misfit(pairs: &[Pair], change: impl Fn(u32) -> [u8; 3]) -> (f64, f64) {
    let gap = |[original, decoded]: Pair, channel: usize| {
        f64::from(change(original)[channel]) - f64::from(color::unpack(decoded)[channel])
    };
    let steady: f64 = (0..3).map(|channel| mean(pairs, |pair| gap(pair, channel)).abs()).sum();
    (error(pairs, &change), steady / 3.0)
}

fn saturation(packed: u32) -> f64 {
    let [red, green, blue] = color::unpack(packed);
    f64::from(red.max(green).max(blue) - red.min(green).min(blue))
}

/// Pearson's, of two gray levels.
fn correlation(pairs: &[Pair]) -> f64 {
    let level = |packed: u32| f64::from(color::unpack(packed)[0]);
    let centers = [0, 1].map(|side| mean(pairs, |pair| level(pair[side])));
    let product =
        |a: usize, b: usize| mean(pairs, |pair| (level(pair[a]) - centers[a]) * (level(pair[b]) - centers[b]));
    // One level of doubt keeps two clouds of nearly one gray from seeming unrelated.
    (product(0, 1) + 1.0) / ((product(0, 0) + 1.0) * (product(1, 1) + 1.0)).sqrt()
}

fn mean(pairs: &[Pair], of: impl Fn(Pair) -> f64) -> f64 {
    pairs.iter().copied().map(of).sum::<f64>() / pairs.len().max(1) as f64
}
