//! What a cloud says about the peak of geometry PSNR.

use crate::cloud::Cloud;
use crate::parallel;
use crate::search::{Bounds, Tree, ranks};

/// From here on, every `f32` is a whole number.
const WHOLE: f32 = 8_388_608.0;

/// The peak that a result takes for this reference, unless it is given one.
pub fn default_peak(cloud: &Cloud) -> f64 {
    let bounds = cloud.positions.iter().map(|&at| Bounds { min: at, max: at }).fold(Bounds::EMPTY, Bounds::union);
    choose_peak(cloud.positions.as_flattened(), bounds, cloud.origin).0
}

/// The default peak of a cloud with these coordinates, in any order, and the reason for it.
pub fn choose_peak(coordinates: &[f32], bounds: Bounds, origin: [f64; 3]) -> (f64, &'static str) {
    let top = bounds.max.into_iter().fold(1.0, f32::max);
    // This form of rounding vectorizes on any processor.
    let whole = |value: &f32| (value + WHOLE) - WHOLE == *value;
    let on_grid = origin == [0.0; 3]
        && bounds.min.iter().all(|&low| low >= 0.0)
        && top < WHOLE
        && coordinates.chunks(1024).all(|chunk| chunk.iter().fold(true, |all, value| all & whole(value)));
    match bounds.longest_side() {
        _ if on_grid => (f64::from((top as u32 + 1).next_power_of_two() - 1), "the top of the reference's voxel grid"),
        0.0 => (1.0, "since the reference has no extent"),
        side => (side.into(), "the reference's longest side"),
    }
}

/// The least and the greatest distance from a point to its nearest neighbor, repeated positions aside.
/// The greatest is pc_error's default peak.
pub fn spacing_range(tree: &Tree) -> Option<[f64; 2]> {
    let widen = |[least, most]: [f32; 2], [low, high]: [f32; 2]| [least.min(low), most.max(high)];
    let empty = [f32::INFINITY, 0.0];
    let ranges = parallel::map(0..tree.patches(), |patch| {
        let mut range = empty;
        ranks::each::<2>(tree, tree.patch_slots(patch), |squares| {
            if let Some(&square) = squares.get(1).filter(|&&square| square > 0.0) {
                range = widen(range, [square; 2]);
            }
        });
        range
    });
    let squares = ranges.into_iter().fold(empty, widen);
    (squares != empty).then(|| squares.map(|square| f64::from(square).sqrt()))
}
