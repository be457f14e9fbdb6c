//! Where to put zero, so that survey coordinates keep their precision in `f32`.

/// A cloud is far when its center is this many spreads from zero: `f32` then errs by about 1e-5 of the spread.
const FAR: f64 = 256.0;

/// What to subtract from a cloud that lies far from zero for its size; `None` for any other.
pub fn shift(positions: &[[f32; 3]]) -> Option<[f64; 3]> {
    // The middle fifth of a sample is narrower than the middle half of the whole, so this quick look passes every cloud
    // that the full one would, and the answer does not depend on the order of the rows.
    far(positions.iter().step_by(positions.len() / 1024 + 1), 0.4)?;
    let (center, spread) = match far(positions.iter(), 0.25)? {
        // Copies of one point say nothing of the cloud's size. The others do, unless they are a few strays.
        (_, 0.0) => far(positions.iter(), 0.005)?,
        found => found,
    };
    // A coarse lattice: both clouds of a pair nearly always land on the same node, and subtracting it is exact.
    let step = (16.0 * spread.max(reach(center) * f64::from(f32::EPSILON))).log2().ceil().exp2();
    Some(center.map(|x| (x / step).round() * step))
}

/// The median and the spread of far points, leaving out the share `tail` at each end of each axis.
fn far<'a>(points: impl Iterator<Item = &'a [f32; 3]> + Clone, tail: f64) -> Option<([f64; 3], f64)> {
    let mut spread = 0.0_f64;
    let center = [0, 1, 2].map(|axis| {
        let mut values: Vec<f32> = points.clone().map(|point| point[axis]).collect();
        let last = values.len() - 1;
        let cut = (last as f64 * tail) as usize;
        let mut nth = |rank| f64::from(*values.select_nth_unstable_by(rank, f32::total_cmp).1);
        spread = spread.max(nth(last - cut) - nth(cut));
        nth(last / 2)
    });
    (reach(center) > FAR * spread).then_some((center, spread))
}

fn reach(center: [f64; 3]) -> f64 {
    center.iter().fold(0.0, |most, x| most.max(x.abs()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_cloud_whose_quartiles_coincide_stays_near_zero() {
        let tips =
            [[0.0, 0.5, 0.5], [1.0, 0.5, 0.5], [0.5, 0.0, 0.5], [0.5, 1.0, 0.5], [0.5, 0.5, 0.0], [0.5, 0.5, 1.0]];
        assert_eq!(super::shift(&tips), None);
        assert_eq!(super::shift(&[&tips[..], &[[0.5; 3]; 100]].concat()), None);
    }
}
