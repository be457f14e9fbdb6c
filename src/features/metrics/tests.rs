//! The metrics against brute force and closed forms.

use super::*;
use crate::cloud::Cloud;
use crate::report::{Duplicates, Options, Prepared, Reference};

/// A colored, hilly sheet of voxels this far apart, some of them repeated with other attributes.
fn hills(seed: u64, count: usize, step: f32) -> Cloud {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = |_| {
        let (x, y) = (random.f32() * 30.0, random.f32() * 30.0);
        let z = 9.0 + 6.0 * (x / 9.0).sin() * (y / 7.0).cos() + random.f32();
        [x, y, z].map(|value| 700.0 + (value / step).round() * step)
    };
    let positions = (0..count).map(&mut position).collect();
    let colors = (0..count).map(|_| [(); 3].map(|_| random.u8(..))).collect();
    let normals = (0..count).map(|row| [(); 3].map(|_| if row % 50 == 0 { 0.0 } else { random.f32() - 0.3 })).collect();
    let reflectance = (0..count).map(|_| random.u16(..).into()).collect();
    Cloud {
        positions,
        colors: Some(colors),
        normals: Some(normals),
        reflectance: Some(reflectance),
        ..Cloud::default()
    }
}

fn alone(reference: &Cloud, distorted: &Cloud) -> Metrics {
    crate::metrics(reference.clone(), distorted.clone(), &Options::default()).unwrap()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-5 * expected.abs(), "{found}, not {expected}");
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    values.iter().sum::<f64>() / values.len() as f64
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn minus(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn square(a: [f64; 3], b: [f64; 3]) -> f64 {
    dot(minus(a, b), minus(a, b))
}

struct Plain {
    position: [f64; 3],
    color: [f64; 3],
    normal: [f64; 3],
    reflectance: f64,
    weight: f64,
}

/// The distinct positions in rising order, merged as pc_error merges them.
fn plain(cloud: &Cloud) -> Vec<Plain> {
    let mut rows: Vec<usize> = (0..cloud.positions.len()).collect();
    rows.sort_by(|&a, &b| cloud.positions[a].partial_cmp(&cloud.positions[b]).unwrap());
    let point = |rows: &[usize]| Plain {
        position: cloud.positions[rows[0]].map(f64::from),
        color: [0, 1, 2].map(|i| mean(rows.iter().map(|&row| cloud.colors.as_ref().unwrap()[row][i].into())).floor()),
        normal: cloud.normals.as_ref().unwrap()[rows[0]].map(f64::from),
        reflectance: mean(rows.iter().map(|&row| cloud.reflectance.as_ref().unwrap()[row].into())).floor(),
        weight: rows.len() as f64,
    };
    rows.chunk_by(|&a, &b| cloud.positions[a] == cloud.positions[b]).map(point).collect()
}

fn ties(point: &Plain, others: &[Plain]) -> Vec<usize> {
    let least = others.iter().map(|other| square(point.position, other.position)).fold(f64::INFINITY, f64::min);
    (0..others.len()).filter(|&index| square(point.position, others[index].position) == least).collect()
}

fn tied_color(point: &Plain, tied: &[&Plain], rule: TiedColors) -> [f64; 3] {
    let weighted = |weight: fn(&Plain) -> f64| {
        let total: f64 = tied.iter().map(|other| weight(other)).sum();
        [0, 1, 2].map(|i| (tied.iter().map(|other| weight(other) * other.color[i]).sum::<f64>() / total).round())
    };
    let likeness = |other: &&&Plain| square(point.color, other.color) as u32;
    match rule {
        TiedColors::Single => tied[0].color,
        TiedColors::Mean => weighted(|_| 1.0),
        TiedColors::WeightedMean => weighted(|other| other.weight),
        TiedColors::MostAlike => tied.iter().min_by_key(likeness).unwrap().color,
        TiedColors::LeastAlike => tied.iter().max_by_key(likeness).unwrap().color,
    }
}

#[test]
fn every_rule_equals_brute_force() {
    use TiedColors::*;
    let clouds = [hills(1, 1500, 1.0), hills(2, 700, 2.0)];
    let [reference, distorted] = clouds.clone().map(|cloud| Prepared::new(cloud).unwrap());
    let [forward, backward] = reference.matches_both_ways(&distorted.shape.tree);
    let pair = Pair {
        reference: Points { weights: &reference.weights(), ..reference.attributes() },
        distorted: Points { weights: &distorted.weights(), ..distorted.attributes() },
        matches: [&forward, &backward],
        normals: reference.given_normals(),
    };
    for (tied_colors, one_normal) in
        [(Mean, false), (Single, true), (WeightedMean, false), (MostAlike, true), (LeastAlike, false)]
    {
        let found =
            pair.both_ways(Rules { color_space: ColorSpace::Rgb, tied_colors, one_normal, threshold: Some(1.0) });
        let [a, mut b] = clouds.each_ref().map(plain);
        let most = if one_normal { 1 } else { usize::MAX };
        let mut lent = vec![Vec::new(); b.len()];
        for point in &a {
            ties(point, &b).into_iter().take(most).for_each(|index| lent[index].push(point.normal));
        }
        for (point, normals) in b.iter_mut().zip(lent) {
            point.normal = [0, 1, 2].map(|axis| mean(normals.iter().map(|normal| normal[axis])));
        }
        for (found, (from, to)) in found.into_iter().zip([(&a, &b), (&b, &a)]) {
            let tied: Vec<Vec<&Plain>> =
                from.iter().map(|point| ties(point, to).iter().map(|&i| &to[i]).collect()).collect();
            let each = |error: &dyn Fn(&Plain, &[&Plain]) -> f64| {
                let mut errors: Vec<f64> = from.iter().zip(&tied).map(|(point, tied)| error(point, tied)).collect();
                errors.sort_by(f64::total_cmp);
                errors
            };
            let check = |found: Squares, errors: Vec<f64>| {
                assert_close(found.max, errors[errors.len() - 1]);
                assert_close(found.mean, mean(errors));
            };
            check(found.point, each(&|point, tied| square(point.position, tied[0].position)));
            let along = |point: &Plain, other: &Plain| dot(minus(point.position, other.position), other.normal).powi(2);
            check(
                found.plane.unwrap(),
                each(&|point, tied| mean(tied.iter().take(most).map(|other| along(point, other)))),
            );
            check(found.reflectance.unwrap(), each(&|point, tied| (point.reflectance - tied[0].reflectance).powi(2)));
            for i in 0..3 {
                let color = Squares { mean: found.color.unwrap()[i], max: found.color_max.unwrap()[i] };
                check(color, each(&|point, tied| (point.color[i] - tied_color(point, tied, tied_colors)[i]).powi(2)));
            }
            let distances = each(&|point, tied| square(point.position, tied[0].position).sqrt());
            let distribution = found.distribution.unwrap();
            assert_close(distribution.within, mean(distances.iter().map(|&distance| f64::from(distance <= 1.0))));
            assert_close(distribution.mean, mean(distances));
        }
    }
}

#[test]
fn the_figures_of_a_ramp_have_closed_forms() {
    let line = |count: usize, height: fn(f32) -> f32| Cloud {
        positions: (0..count).map(|i| [i as f32 * 1000.0, 0.0, height(i as f32)]).collect(),
        ..Cloud::default()
    };
    let options = Options { threshold: Some(29.0), ..Options::default() };
    // The distorted points are 0, 1, …, 49 from the reference, which goes on for 50 more points.
    let metrics = crate::metrics(line(100, |_| 0.0), line(50, |i| i), &options).unwrap();
    let (forward, backward) = (metrics.forward.unwrap(), metrics.backward.unwrap());
    assert_eq!([backward.mean, backward.max, backward.errors.d1_mse], [24.5, 49.0, 808.5]);
    assert_close(backward.p95, 46.55);
    assert_close(backward.rms, 808.5f64.sqrt());
    assert_eq!([metrics.precision, metrics.recall, metrics.threshold], [0.6, 0.3, 29.0].map(Some));
    assert_close(metrics.f_score.unwrap(), 0.4);
    assert_eq!(metrics.chamfer, Some(forward.errors.d1_mse + 808.5));
    assert_eq!(metrics.worse, forward.errors);
}

#[test]
fn a_scaled_grid_keeps_its_ties() {
    let clouds = [hills(1, 1500, 1.0), hills(2, 700, 2.0)];
    let expected = alone(&clouds[0], &clouds[1]).worse.y_psnr.unwrap();
    for (scale, shift) in [(0.001, 0.0), (2.0 / 1023.0, -1.0), (1.0 / 1023.0, -0.5), (1e-4, 0.0), (1e-7, 0.0)] {
        let [reference, distorted] = clouds.clone().map(|mut cloud| {
            cloud.positions.as_flattened_mut().iter_mut().for_each(|value| *value = *value * scale + shift);
            cloud
        });
        assert_close(alone(&reference, &distorted).worse.y_psnr.unwrap(), expected);
    }
}

#[test]
fn a_finely_spaced_scan_gains_no_false_ties() {
    let clouds = [hills(1, 1500, 1e-3), hills(2, 1500, 1e-3)];
    let [reference, distorted] = clouds.clone().map(|mut cloud| {
        cloud.positions.as_flattened_mut().iter_mut().for_each(|value| *value /= 1024.0);
        cloud
    });
    assert_eq!(alone(&reference, &distorted).worse.y_psnr, alone(&clouds[0], &clouds[1]).worse.y_psnr);
}

#[test]
fn the_metrics_alone_are_those_of_a_score() {
    for keeps_normals in [true, false] {
        let (mut reference, distorted) = (hills(1, 1500, 1.0), hills(2, 700, 2.0));
        reference.normals.take_if(|_| !keeps_normals);
        let metrics = alone(&reference, &distorted);
        assert_eq!(metrics.peak, default_peak(&reference));
        let report = Reference::new(reference).unwrap().compare(distorted, &Options::default()).unwrap().report;
        assert_eq!(metrics, report.metrics);
        assert_eq!(metrics.threshold, Some(report.radius));
    }
}

#[test]
fn a_new_peak_restates_each_geometry_psnr() {
    let (reference, distorted) = (hills(1, 500, 1.0), hills(2, 300, 2.0));
    let mut metrics = alone(&reference, &distorted);
    metrics.set_peak(77.0);
    assert_eq!(
        metrics,
        crate::metrics(reference, distorted, &Options { peak: Some(77.0), ..Options::default() }).unwrap()
    );
}

#[test]
fn json_reads_back_and_has_the_columns() {
    let cloud = hills(1, 500, 1.0);
    for metrics in [alone(&cloud, &hills(2, 300, 2.0)), alone(&cloud, &cloud)] {
        let json = serde_json::to_value(&metrics).unwrap();
        assert_eq!(serde_json::from_str::<Metrics>(&json.to_string()).unwrap(), metrics);
        let fields = |object: &serde_json::Value| object.as_object().unwrap().len();
        assert_eq!(Metrics::columns().len(), fields(&json) - 2 + 2 * fields(&json["forward"]));
        for column in Metrics::columns() {
            let value = json.pointer(&format!("/{}", column.replace('.', "/"))).unwrap();
            assert_eq!(metrics.get(&column), Some(value.as_f64().unwrap_or(f64::INFINITY)), "{column}");
        }
    }
    let released = r#"{"d1_mse":0,"d1_psnr":null,"d2_mse":0,"d2_psnr":null,"hausdorff":0,"peak":1023}"#;
    let released: Metrics = serde_json::from_str(released).unwrap();
    assert_eq!(["d1_psnr", "y_psnr", "forward.p95"].map(|name| released.get(name)), [Some(f64::INFINITY), None, None]);
}

#[test]
fn a_cloud_that_keeps_its_duplicates_counts_each() {
    let cloud = |xs: Vec<f32>| Cloud { positions: xs.into_iter().map(|x| [x, 0.0, 0.0]).collect(), ..Cloud::default() };
    let reference =
        Prepared::with_duplicates(cloud([vec![0.0; 2997], vec![10.0, 12.0, 17.0]].concat()), Duplicates::KeepAll);
    let (reference, distorted) = (reference.unwrap(), Prepared::new(cloud(vec![1.0, 10.0, 12.0, 17.0])).unwrap());
    let [forward, backward] = reference.matches_both_ways(&distorted.shape.tree);
    let matches = [&forward[..], &backward];
    let pair = Pair { reference: reference.attributes(), distorted: distorted.attributes(), matches, normals: None };
    assert_eq!(pair.both_ways(Rules::default()).map(|way| way.point.mean), [0.999, 0.25]);
    assert_eq!(spacing_range(&reference.shape.tree), Some([2.0, 5.0]));
}

#[test]
fn normals_are_taken_by_position() {
    let whole = hills(1, 1500, 1e-3);
    let mut file = Cloud { name: "normals.ply".into(), ..whole.clone() };
    file.positions.reverse();
    file.normals.as_mut().unwrap().reverse();
    file.positions.as_flattened_mut().iter_mut().for_each(|value| *value += 1e-4);
    let mut bare = Cloud { name: "a.ply".into(), normals: None, ..whole.clone() };
    let refusal = |other: &Cloud| bare.clone().take_normals(other).unwrap_err().to_string();
    assert_eq!(refusal(&bare), "cannot take normals from a.ply: it has none");
    let mut holed = file.clone();
    holed.positions[7][2] += 20.0;
    assert_eq!(refusal(&holed), "cannot take normals from normals.ply: it lacks 1 of the 1500 points of a.ply");
    bare.take_normals(&file).unwrap();
    assert_eq!(bare.normals, whole.normals);
}
