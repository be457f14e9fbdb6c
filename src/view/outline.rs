//! What the camera and the renderer need to know of a cloud's shape.

use super::Vector;
use crate::cloud::{Cloud, merge};
use crate::features::shape::{NEIGHBORS, Shape};
use crate::search::Tree;
use crate::search::nearest::Nearest;

/// Disks this many radii wide close a voxel grid at any slant, and cover 97% of a surface sampled at random.
const CLOSING: f64 = 1.1;
/// The growth of a point that keeps the cloud's diameter. `points.vert` divides by it.
const UNGROWN: f32 = 64.0;

/// A cloud's box, stray points aside, and its point size.
#[derive(Debug)]
pub struct Outline {
    /// The box's center, in the file's coordinates.
    pub center: [f64; 3],
    /// Half of each side. Never zero.
    pub half: [f64; 3],
    /// The diameter at which points close the surface.
    pub diameter: f64,
    /// Each point's diameter, in 64ths of that. Larger where the cloud is sparser than usual.
    pub growth: Vec<u8>,
}

impl Outline {
    /// Measures a cloud as the score does.
    pub fn of(cloud: &Cloud) -> Self {
        let mut repeats = vec![false; cloud.positions.len()];
        for row in merge::groups(&cloud.positions).iter().flat_map(|group| group.skip(1)) {
            repeats[row] = true;
        }
        let distinct = cloud.positions.iter().copied().zip(0..).filter(|&(_, row)| !repeats[row as usize]);
        let (tree, rows) = Tree::new(distinct);
        let shape = Shape::new(tree, Vec::new());
        let [min, max] = [shape.extent.min, shape.extent.max].map(|corner| Vector::from(corner.map(f64::from)));
        // A handful of points is no surface, and should not fill the view.
        let diameter =
            if rows.len() < 100 { f64::from(shape.size()) / 20.0 } else { CLOSING * f64::from(shape.radius) };
        Self {
            center: (Vector::from(cloud.origin) + (min + max) / 2.0).into(),
            half: ((max - min).add_scalar(diameter) / 2.0).into(),
            diameter,
            growth: growth(&shape, &rows, cloud.positions.len()),
        }
    }
}

/// Judged for whole patches, so that neither a stray point nor the rim of a hole is blown up.
fn growth(shape: &Shape, rows: &[u32], points: usize) -> Vec<u8> {
    let mut growth = vec![UNGROWN as u8; points];
    let mut nearest = Nearest::new(&shape.tree, NEIGHBORS + 1);
    for patch in 0..shape.tree.patches() {
        let slots = shape.tree.patch_slots(patch);
        let mut reach = |slot| nearest.search(shape.tree.position(slot)).iter().max().copied();
        let mut reaches: Vec<_> = slots.clone().step_by(slots.len() / 24 + 1).filter_map(&mut reach).collect();
        let rank = (reaches.len() - 1) * 9 / 10;
        let ratio = reaches.select_nth_unstable(rank).1.square().sqrt() / shape.radius;
        for &row in &rows[slots] {
            growth[row as usize] = (UNGROWN * ratio.max(1.0)) as u8;
        }
    }
    growth
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Vec<[f32; 3]> {
        (0..2500).map(|i| [(i % 50) as f32, (i / 50) as f32, 0.0]).collect()
    }

    fn outline(positions: Vec<[f32; 3]>) -> Outline {
        Outline::of(&Cloud { positions, ..Cloud::default() })
    }

    #[test]
    fn points_close_a_grid_however_often_they_repeat() {
        let diameter = outline(grid()).diameter;
        assert!((2f64.sqrt()..2.5).contains(&diameter), "{diameter}");
        assert_eq!(outline(grid().repeat(20)).diameter, diameter);
    }

    #[test]
    fn a_stray_point_does_not_move_the_box() {
        let Outline { center, half, .. } = outline([grid(), vec![[1e9, 0.0, -1e9]]].concat());
        assert!((center[0] - 24.5).abs() < 1.0 && half[0] < 27.0 && half[2] < 2.0, "{center:?} {half:?}");
    }

    #[test]
    fn points_grow_where_the_cloud_is_sparse_but_a_stray_does_not() {
        let sparse = grid().into_iter().map(|[x, y, _]| [3.0 * x, 3.0 * y, 500.0]);
        let dense = (0..40_000).map(|i| [(i % 200) as f32, (i / 200) as f32, 0.0]);
        let growth = outline(sparse.chain(dense).chain([[100.0, 100.0, -40.0]]).collect()).growth;
        assert!(growth[1275] >= 180, "{}", growth[1275]);
        assert!(growth[22_600] <= 72 && growth[42_500] <= 72);
    }

    #[test]
    fn a_lone_point_has_a_box() {
        assert!(outline(vec![[3.0; 3]]).half.iter().all(|&half| half > 0.0));
    }
}
