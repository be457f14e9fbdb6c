//! What the camera and the renderer need to know of a cloud.

use super::Vector;
use super::camera::{FLAT, Stage};
use crate::cloud::Cloud;
use crate::features::color::Gray;
use crate::features::shape::{NEIGHBORS, Shape};
use crate::pose::Axis;
use crate::report::Prepared;
use crate::search::nearest::Nearest;

/// Disks this many radii wide close a voxel grid at any slant, and cover 97% of a surface sampled at random.
const CLOSING: f64 = 1.1;
/// The growth of a point that keeps the cloud's diameter. `points.vert` divides by it.
const UNGROWN: f32 = 64.0;
/// The color of a cloud that has neither color nor reflectance.
const PLASTER: [u8; 3] = [219, 217, 212];
/// How many points stand for a cloud in guesses about it.
const SAMPLES: usize = 4096;

/// A cloud's box, stray points aside, and its point size.
#[derive(Debug)]
pub struct Outline {
    /// The box, whose sides are never zero, and the likeliest up axis.
    pub stage: Stage,
    /// The diameter at which points close the surface.
    pub diameter: f64,
    /// Each point's diameter, in 64ths of that. Larger where the cloud is sparser than usual.
    pub growth: Vec<u8>,
}

impl Outline {
    /// Measures a cloud as the score does.
    pub fn of(cloud: &Prepared) -> Self {
        let shape = &cloud.shape;
        let [min, max] = [shape.extent.min, shape.extent.max].map(|corner| Vector::from(corner.map(f64::from)));
        // A handful of points is no surface, and should not fill the view.
        let diameter =
            if shape.tree.points() < 100 { f64::from(shape.size()) / 20.0 } else { CLOSING * f64::from(shape.radius) };
        let (center, half) = ((min + max) / 2.0, (max - min).add_scalar(diameter) / 2.0);
        let stage = Stage {
            center: (Vector::from(cloud.origin) + center).into(),
            half: half.into(),
            up: guess_up(shape, center, half),
        };
        Self { stage, diameter, growth: cloud.by_row(growth(shape).into_iter()) }
    }
}

/// Most files have y up. Terrain has z up, and so has a figure that is tallest along z and heaviest at its foot.
fn guess_up(shape: &Shape, center: Vector, half: Vector) -> Axis {
    let heights: Vec<f64> = shape.tree.spread(SAMPLES).map(|slot| shape.tree.position(slot)[2].into()).collect();
    let share_below = heights.iter().filter(|&&height| height < center.z).count() as f64 / heights.len() as f64;
    let is_terrain = half.z < FLAT * half.x.min(half.y);
    let stands_on_z = half.z >= half.x.max(half.y) && share_below > 0.6;
    if is_terrain || stands_on_z { Axis::Z } else { Axis::Y }
}

/// By slot. Judged for whole patches, so that neither a stray point nor the rim of a hole is blown up.
fn growth(shape: &Shape) -> Vec<u8> {
    let mut growth = vec![UNGROWN as u8; shape.tree.points()];
    let mut nearest = Nearest::new(&shape.tree, NEIGHBORS + 1);
    for patch in 0..shape.tree.patches() {
        let slots = shape.tree.patch_slots(patch);
        let mut reach = |slot| nearest.search(shape.tree.position(slot)).iter().max().copied();
        let mut reaches: Vec<_> = slots.clone().step_by(slots.len() / 24 + 1).filter_map(&mut reach).collect();
        let rank = (reaches.len() - 1) * 9 / 10;
        let ratio = reaches.select_nth_unstable(rank).1.square().sqrt() / shape.radius;
        growth[slots].fill((UNGROWN * ratio.max(1.0)) as u8);
    }
    growth
}

/// Each point's color, or else its reflectance as gray. `None` if there is neither.
pub fn colors(cloud: Cloud, gray: Option<Gray>) -> Option<Vec<[u8; 3]>> {
    cloud.colors.or_else(|| {
        let gray = gray?;
        Some(cloud.reflectance?.into_iter().map(|value| [gray.level(value); 3]).collect())
    })
}

/// Red, green, blue and growth for each point.
pub fn looks(colors: Option<&[[u8; 3]]>, growth: &[u8]) -> Vec<[u8; 4]> {
    let look = |(row, &growth): (usize, &u8)| {
        let [red, green, blue] = colors.map_or(PLASTER, |colors| colors[row]);
        [red, green, blue, growth]
    };
    growth.iter().enumerate().map(look).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grid() -> Vec<[f32; 3]> {
        (0..2500).map(|i| [(i % 50) as f32, (i / 50) as f32, 0.0]).collect()
    }

    fn outline(positions: Vec<[f32; 3]>) -> Outline {
        Outline::of(&Prepared::new(Cloud { positions, ..Cloud::default() }).unwrap())
    }

    #[test]
    fn points_close_a_grid_however_often_they_repeat() {
        let diameter = outline(grid()).diameter;
        assert!((2f64.sqrt()..2.5).contains(&diameter), "{diameter}");
        assert_eq!(outline(grid().repeat(20)).diameter, diameter);
    }

    #[test]
    fn a_stray_point_does_not_move_the_box() {
        let Stage { center, half, .. } = outline([grid(), vec![[1e9, 0.0, -1e9]]].concat()).stage;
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
    fn terrain_and_a_figure_that_stands_on_z_have_z_up() {
        // A shape of revolution about z, with as many points at each height as its girth asks.
        let turned = |radius: fn(f32) -> f32| -> Vec<[f32; 3]> {
            let ring = |z: f32| {
                let count = (6.0 * radius(z)) as usize;
                let angle = move |step| step as f32 / count as f32 * std::f32::consts::TAU;
                (0..count).map(angle).map(move |angle: f32| [radius(z) * angle.cos(), radius(z) * angle.sin(), z])
            };
            (0..100).flat_map(|z| ring(z as f32)).collect()
        };
        let cone = turned(|z| 40.0 - 0.35 * z);
        assert_eq!(outline(grid()).stage.up, Axis::Z);
        assert_eq!(outline(cone.clone()).stage.up, Axis::Z);
        assert_eq!(outline(cone.into_iter().map(|[x, y, z]| [x, z, y]).collect()).stage.up, Axis::Y);
        assert_eq!(outline(turned(|_| 20.0)).stage.up, Axis::Y, "a long thing that lies along z");
    }

    #[test]
    fn reflectance_is_gray_whatever_its_few_brightest_points() {
        let mut reflectance: Vec<f32> = (0..1000).map(|row| (row % 101) as f32).collect();
        reflectance[999] = 60_000.0;
        let range = Gray::of(&reflectance);
        let cloud = Cloud { reflectance: Some(reflectance), ..Cloud::default() };
        let grays = colors(cloud, range).unwrap();
        assert_eq!([grays[0], grays[999]], [[48; 3], [255; 3]]);
        assert!((148..156).contains(&grays[50][0]), "{:?}", grays[50]);
        assert_eq!(Gray::of(&[7.0; 9]), None);
    }

    #[test]
    fn a_lone_point_has_a_box() {
        assert!(outline(vec![[3.0; 3]]).stage.half.iter().all(|&half| half > 0.0));
    }
}
