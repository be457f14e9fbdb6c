//! The fits in lanes against closed forms, and against a plain fit in double precision.

use std::f32::consts::TAU;

use nalgebra::{DMatrix, DVector, Matrix3, Vector3};

use super::*;
use crate::search::tests::{Positions, all_neighbors, tree};

/// The shape, and each slot's curvature and roughness.
fn fits(positions: &Positions) -> (Shape, Vec<[f32; 2]>) {
    let shape = Shape::new(tree(positions), Vec::new());
    let surface = Surface((0..pieces(&shape)).map(|piece| fit(&shape, piece, false)).collect());
    let fits =
        (0..shape.tree.points()).map(|slot| surface.leaf(slot / LANES).map(|lanes| lanes[slot % LANES])).collect();
    (shape, fits)
}

/// Spreads points evenly over a surface, then tilts it off the axes.
fn sample(count: usize, surface: impl Fn(f32, f32) -> [f32; 3]) -> Positions {
    let tilt = nalgebra::Rotation3::from_euler_angles(0.3, 0.7, 1.1);
    let place =
        |index: usize| surface((index as f32 + 0.5) / count as f32, (index as f64 * 0.618_033_988_75).fract() as f32);
    (0..count).map(|index| (tilt * Vector3::from(place(index))).into()).collect()
}

#[test]
fn curvature_of_a_plane_a_sphere_and_a_cylinder() {
    let plane = sample(20_000, |u, v| [u * 10.0, v * 10.0, 0.0]);
    let sphere = sample(20_000, |u, v| {
        let (z, angle) = (2.0 * u - 1.0, v * TAU);
        [(1.0 - z * z).sqrt() * angle.cos(), (1.0 - z * z).sqrt() * angle.sin(), z].map(|value| value * 4.0)
    });
    let cylinder = sample(20_000, |u, v| [2.0 * (v * TAU).cos(), 2.0 * (v * TAU).sin(), u * 10.0]);
    for (positions, expected) in [(plane, 0.0), (sphere, 0.25), (cylinder, 0.25)] {
        let right =
            fits(&positions).1.iter().filter(|[curvature, _]| (curvature - expected).abs() < 0.02 * 0.25).count();
        // A few points on the rim have too few neighbors.
        assert!(right > 19_950, "{right} points have curvature {expected}");
    }
}

#[test]
fn degenerate_neighborhoods_give_zero() {
    let line = (0..100).map(|index| [index as f32, 2.0 * index as f32, 0.5 * index as f32]).collect();
    for positions in [line, vec![[1.0; 3]], vec![[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 1.0]]] {
        assert!(fits(&positions).1.iter().all(|fit| *fit == [0.0; 2]));
    }
}

fn plain_fit(neighbors: &[Vector3<f64>]) -> [f64; 2] {
    if neighbors.len() < 3 {
        return [0.0; 2];
    }
    let center = neighbors.iter().sum::<Vector3<f64>>() / neighbors.len() as f64;
    let scatter: Matrix3<f64> = neighbors.iter().map(|point| (point - center) * (point - center).transpose()).sum();
    let eigen = scatter.symmetric_eigen();
    let [normal, across, along] =
        [0, 1, 2].map(|step| eigen.eigenvectors.column((eigen.eigenvalues.imin() + step) % 3));
    let roughness = center.dot(&normal).abs();
    if neighbors.len() < 5 {
        return [0.0, roughness];
    }
    let points = [neighbors, &[Vector3::zeros()]].concat();
    let terms = DMatrix::from_fn(points.len(), 6, |row, column| {
        let (u, v) = (points[row].dot(&across), points[row].dot(&along));
        [1.0, u, v, u * u, u * v, v * v][column]
    });
    let heights = DVector::from_fn(points.len(), |row, _| points[row].dot(&normal));
    let c = terms.svd(true, true).solve(&heights, 1e-12).unwrap();
    let bend = (1.0 + c[2] * c[2]) * c[3] - c[1] * c[2] * c[4] + (1.0 + c[1] * c[1]) * c[5];
    [bend.abs() / (1.0 + c[1] * c[1] + c[2] * c[2]).powf(1.5), roughness]
}

#[test]
fn lanes_equal_the_plain_fit() {
    let mut random = fastrand::Rng::with_seed(1);
    let hills = sample(2500, |u, v| [u * 45.0, v * 45.0, 4.0 * (u * 9.0).sin() * (v * 7.0).cos()]);
    let noisy = hills.iter().map(|point| point.map(|value| value + random.f32())).collect();
    let voxels = hills.iter().map(|point| point.map(f32::round)).collect();
    for positions in [hills, noisy, voxels] {
        let (Shape { tree, radius, .. }, fits) = fits(&positions);
        let position = |slot: usize| Vector3::from(tree.position(slot).map(f64::from));
        let mut equal = 0;
        for (slot, neighbors) in all_neighbors(&tree, radius).iter().enumerate() {
            let others = neighbors.iter().filter(|&&other| other != slot);
            let plain = plain_fit(&others.map(|&other| position(other) - position(slot)).collect::<Vec<_>>());
            equal +=
                usize::from(fits[slot].iter().zip(plain).all(|(&fast, plain)| (f64::from(fast) - plain).abs() < 1e-3));
        }
        // The rest are degenerate, or nearly.
        assert!(equal * 100 >= tree.points() * 99, "{equal} of {}", tree.points());
    }
}

#[test]
fn normals_alone_are_the_same_normals() {
    let shape = Shape::new(tree(&sample(3000, |u, v| [u, v, (u * 9.0).sin() * v])), Vec::new());
    assert_eq!(fit_normals(&shape, 0).normals, fit(&shape, 0, true).normals);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_processor_without_avx2_gives_the_same_bits() {
    let shape = Shape::new(tree(&sample(3000, |u, v| [u, v, (u * 9.0).sin() * v])), Vec::new());
    let plain = fit_leaves(
        fearless_simd::Level::new().as_sse2().unwrap(),
        &shape,
        0..3000 / LANES,
        Wanted { shapes: true, normals: true },
    );
    let best = fit(&shape, 0, true);
    assert!(plain.shapes == best.shapes && plain.normals == best.normals);
}

#[test]
fn neighbors_that_all_but_coincide_give_finite_fits() {
    let mut random = fastrand::Rng::with_seed(3);
    let centers = sample(3000, |u, v| [u, v, u * v]);
    let mut nudged = |value: f32| value + (random.f32() - 0.5) * 3e-7;
    let clustered = centers.iter().enumerate().flat_map(|(index, &center)| vec![center; 1 + index % 2 * 9]);
    let positions: Vec<[f32; 3]> = clustered.map(|center| center.map(&mut nudged)).collect();
    let shape = Shape::new(tree(&positions), Vec::new());
    let surface = Surface((0..pieces(&shape)).map(|piece| fit(&shape, piece, false)).collect());
    let values = (0..shape.tree.points() / LANES).flat_map(|leaf| surface.leaf(leaf).as_flattened());
    assert!(values.copied().all(f32::is_finite));
}
