//! A whole comparison against a plain version of it.

use std::collections::BTreeMap;

use super::heat::Map;
use super::*;
use crate::features::Feature;

/// A colored, hilly sheet of voxels, some of them repeated.
fn hills(seed: u64, count: usize) -> Cloud {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut point = |_| {
        let (x, y) = (random.f32() * 60.0, random.f32() * 60.0);
        let position = [x, y, 9.0 + 6.0 * (x / 9.0).sin() * (y / 7.0).cos() + random.f32()].map(f32::round);
        (position, [x * 4.0, y * 4.0, random.f32() * 255.0].map(|level| level as u8))
    };
    let (positions, colors) = (0..count).map(&mut point).unzip();
    Cloud { positions, colors: Some(colors), ..Cloud::default() }
}

fn report(reference: Cloud, distorted: Cloud) -> Report {
    Reference::new(reference).unwrap().compare(distorted, &Options::default()).unwrap().report
}

/// Each distinct position's mean color, rounded down.
fn merged(cloud: &Cloud) -> BTreeMap<[i32; 3], [f64; 3]> {
    let mut groups = BTreeMap::<_, Vec<[u8; 3]>>::new();
    for (position, color) in cloud.positions.iter().zip(cloud.colors.as_ref().unwrap()) {
        groups.entry(position.map(|value| value as i32)).or_default().push(*color);
    }
    let mean = |colors: &[[u8; 3]], channel: usize| {
        colors.iter().map(|c| usize::from(c[channel])).sum::<usize>() / colors.len()
    };
    groups
        .into_iter()
        .map(|(position, colors)| (position, [0, 1, 2].map(|channel| mean(&colors, channel) as f64)))
        .collect()
}

#[test]
fn maps_and_features_equal_a_plain_version() {
    let clouds = [hills(1, 4000), hills(2, 2500)];
    let reference = Reference::new(clouds[0].clone()).unwrap();
    let comparison = reference.compare(clouds[1].clone(), &Options::default()).unwrap();
    let Report { radius, features, .. } = &comparison.report;
    for (direction, from, to) in [(Direction::Forward, 0, 1), (Direction::Backward, 1, 0)] {
        let (maps, points) = (comparison.maps(direction), comparison.point_maps(direction));
        let (own, others) = (merged(&clouds[from]), merged(&clouds[to]));
        let mut patches = vec![BTreeMap::new(); maps.values[&Map::Geometry].len()];
        for (row, position) in clouds[from].positions.iter().map(|at| at.map(|value| value as i32)).enumerate() {
            let square = |other: &[i32; 3]| (0..3).map(|axis| (other[axis] - position[axis]).pow(2)).sum::<i32>();
            let least = others.keys().map(square).min().unwrap();
            let ties: Vec<_> =
                others.iter().filter(|(other, _)| square(other) == least).map(|(_, color)| color).collect();
            let mean = |channel: usize| ties.iter().map(|color| color[channel]).sum::<f64>() / ties.len() as f64;
            let color = (0..3).map(|channel| (own[&position][channel] - mean(channel)).abs()).sum::<f64>() / 3.0;
            let geometry = f64::from(least).sqrt() / radius;
            assert_eq!(square(&clouds[to].positions[points.nearest[row] as usize].map(|value| value as i32)), least);
            assert!((f64::from(points.values[&Map::Color][row]) - color).abs() < 1e-4);
            assert!((f64::from(points.values[&Map::Geometry][row]) - geometry).abs() < 1e-5);
            patches[maps.patch[row] as usize].insert(position, [color, geometry]);
        }
        let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
        let column =
            |patch: &BTreeMap<_, [f64; 2]>, index: usize| patch.values().map(|gaps| gaps[index]).collect::<Vec<_>>();
        let colors: Vec<_> = patches.iter().map(|patch| mean(&column(patch, 0))).collect();
        assert!(
            colors
                .iter()
                .zip(maps.values[&Map::Color].clone())
                .all(|(plain, fast)| (plain - f64::from(fast)).abs() < 1e-3)
        );
        for (name, values) in
            [("color", colors), ("geometry", patches.iter().flat_map(|patch| column(patch, 1)).collect())]
        {
            let center = mean(&values);
            let std = mean(&values.iter().map(|value| (value - center).powi(2)).collect::<Vec<_>>()).sqrt();
            assert!(
                (features[&Feature::named(&format!("patch.{}.{name}.mean", direction.name())).unwrap()] - center).abs()
                    < 1e-4
            );
            assert!(
                (features[&Feature::named(&format!("patch.{}.{name}.std", direction.name())).unwrap()] - std).abs()
                    < 1e-4
            );
        }
    }
}

#[test]
fn neither_row_order_nor_threads_change_a_digit() {
    let shuffled = |mut cloud: Cloud| {
        fastrand::Rng::with_seed(9).shuffle(&mut cloud.positions);
        fastrand::Rng::with_seed(9).shuffle(cloud.colors.as_mut().unwrap());
        cloud
    };
    let wide = |seed| {
        let mut cloud = hills(seed, 30_000);
        cloud.positions.iter_mut().zip((0..6).cycle()).for_each(|(position, tile)| position[0] += 60.0 * tile as f32);
        cloud
    };
    let on = |threads, reference, distorted| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| report(reference, distorted))
    };
    assert_eq!(on(1, wide(1), wide(2)), on(5, shuffled(wide(1)), shuffled(wide(2))));
}

#[test]
fn fitted_planes_give_the_true_point_to_plane_error() {
    let sheet = |shift: [f32; 3]| Cloud {
        positions: (0..2500).map(|i| [(i / 50) as f32 + shift[0], (i % 50) as f32 + shift[1], shift[2]]).collect(),
        ..Cloud::default()
    };
    let metrics = report(sheet([0.0; 3]), sheet([0.5, 0.25, 0.125])).metrics;
    assert!((metrics.get("d1_mse").unwrap() - (0.25 + 0.0625 + 0.015_625)).abs() < 1e-6);
    assert!((metrics.get("d2_mse").unwrap() - 0.015_625).abs() < 1e-6);
    assert_eq!(metrics.get("peak").unwrap(), 63.0);
}

#[test]
fn a_broken_cloud_is_refused() {
    let nan = Cloud { positions: vec![[f32::NAN; 3]], ..Cloud::default() };
    let short = Cloud { colors: Some(Vec::new()), ..hills(1, 10) };
    let scaled = |factor: f32| {
        let mut cloud = hills(1, 500);
        cloud.positions.as_flattened_mut().iter_mut().for_each(|value| *value *= factor);
        cloud
    };
    for cloud in [Cloud::default(), nan, short, scaled(1e-30), scaled(1e30)] {
        assert!(matches!(Reference::new(cloud), Err(Error::Cloud { .. })));
    }
}
