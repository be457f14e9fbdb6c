//! What the camera and the renderer need to know of a cloud's shape.

use super::Vector;
use crate::cloud::{Cloud, merge};
use crate::features::shape::Shape;
use crate::search::Tree;

/// Disks this many radii wide close a voxel grid at any slant, and cover 97% of a surface sampled at random.
const CLOSING: f64 = 1.1;

/// A cloud's box, stray points aside, and its point size.
#[derive(Debug)]
pub struct Outline {
    /// The box's center, in the file's coordinates.
    pub center: [f64; 3],
    /// Half of each side. Never zero.
    pub half: [f64; 3],
    /// The diameter at which points close the surface.
    pub diameter: f64,
}

impl Outline {
    /// Measures a cloud as the score does.
    pub fn of(cloud: &Cloud) -> Self {
        let mut repeats = vec![false; cloud.positions.len()];
        for row in merge::groups(&cloud.positions).iter().flat_map(|group| group.skip(1)) {
            repeats[row] = true;
        }
        let distinct = cloud.positions.iter().copied().zip(0..).filter(|&(_, row)| !repeats[row as usize]);
        let shape = Shape::new(Tree::new(distinct).0, Vec::new());
        let [min, max] = [shape.extent.min, shape.extent.max].map(|corner| Vector::from(corner.map(f64::from)));
        // A handful of points is no surface, and should not fill the view.
        let diameter = (CLOSING * f64::from(shape.radius)).min(f64::from(shape.size()) / 10.0);
        Self {
            center: (Vector::from(cloud.origin) + (min + max) / 2.0).into(),
            half: ((max - min).add_scalar(diameter) / 2.0).into(),
            diameter,
        }
    }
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
    fn a_lone_point_has_a_box() {
        assert!(outline(vec![[3.0; 3]]).half.iter().all(|&half| half > 0.0));
    }
}
