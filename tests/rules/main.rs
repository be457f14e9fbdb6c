//! What the default score must obey, with and without color. `docs/model-card.md` lists the rules.

#[path = "../common/mod.rs"]
mod common;
mod damage;
mod faults;
mod map;
mod screen;

use std::ops::RangeInclusive;
use std::path::Path;

use damage::*;
use fastrand::Rng;
use pointgrade::internal::cloud::{Cloud, sample};
use pointgrade::{Options, Reference, Report};

const POINTS: usize = 30_000;

fn report(reference: &Reference, distorted: Cloud) -> Report {
    report_with(reference, distorted, Options::default())
}

fn report_with(reference: &Reference, distorted: Cloud, options: Options) -> Report {
    reference.compare(distorted, &options).unwrap().report
}

fn prepared(cloud: &Cloud) -> Reference {
    Reference::new(cloud.clone()).unwrap()
}

fn read(path: &Path) -> Cloud {
    pointgrade::read("scan", &std::fs::read(path).unwrap()).unwrap()
}

fn generated(points: usize, mut point: impl FnMut(f32, f32) -> ([f32; 3], [u8; 3])) -> Cloud {
    let mut random = Rng::with_seed(points as u64);
    let (positions, colors) = (0..points).map(|_| point(random.f32(), random.f32())).unzip();
    Cloud { positions, colors: Some(colors), ..Cloud::default() }
}

/// Smooth colors, in which the faintest noise changes every variance.
fn sphere(points: usize) -> Cloud {
    generated(points, |u, v| {
        let (z, (sin, cos)) = (2.0 * u - 1.0, (v * std::f32::consts::TAU).sin_cos());
        let position = [(1.0 - z * z).sqrt() * cos, (1.0 - z * z).sqrt() * sin, z];
        (position, position.map(|value| (128.0 + 60.0 * value) as u8))
    })
}

/// Flat in shape and color, so that it hides much of a shift or a scale.
fn sheet(points: usize) -> Cloud {
    generated(points, |u, v| ([u, v, 0.0], if u + v < 1.0 { [200, 40, 40] } else { [128; 3] }))
}

/// Checks one cloud, and then the same without color. All broken rules are reported together.
fn check(name: &str, cloud: &Cloud, rules: impl Fn(&Cloud) -> Vec<String>) {
    for (cloud, color) in [(cloud, "with"), (&Cloud { colors: None, ..cloud.clone() }, "without")] {
        let broken = rules(cloud);
        assert!(broken.is_empty(), "{name} {color} color:\n{}", broken.join("\n"));
    }
}

fn outside(rule: &str, report: &Report, range: RangeInclusive<f64>, note: &str) -> Option<String> {
    let Report { score, interval, notes, models, .. } = report;
    let noted = note.is_empty() || notes.iter().any(|given| given.contains(note));
    let holds = range.contains(score) && noted && (interval[0]..=interval[1]).contains(score);
    (!holds).then(|| format!("{rule}: {score} is to be in {range:?}, with a note on {note:?}; {models:?} {notes:?}"))
}

fn bounds(cloud: &Cloud) -> Vec<String> {
    let mut random = Rng::with_seed(5);
    let faint = recolored(cloud, |level| if random.bool() { level + 1.0 } else { level - 1.0 });
    let wrong = recolored(cloud, |level| if level < 128.0 { level + 70.0 } else { level - 70.0 });
    let mut rules = vec![
        ("identical", cloud.clone(), 5.0..=5.0, ""),
        ("colors ±1", faint, 4.6..=5.0, ""),
        ("jitter", noise(cloud, 1e-5), 4.6..=5.0, ""),
        ("0.1% dropped", thin(cloud, 0.001), 4.6..=5.0, ""),
        ("one stray", one_stray(cloud, 2.0), 4.5..=5.0, "stray"),
        ("one far stray", one_stray(cloud, 1e6), 4.5..=5.0, "stray"),
        ("one very far stray", one_stray(cloud, 1e30), 4.5..=5.0, "stray"),
        ("5% hole", hole(cloud, 0.05), 1.0..=3.5, "of the reference is missing"),
        ("1% strays", strays(cloud, 0.01), 1.0..=3.5, "stray"),
        ("half missing", without_least(cloud, 0.5, |position| position[0]), 1.0..=2.2, "is missing"),
        ("most missing", hole(cloud, 0.7), 1.0..=2.2, "is missing"),
        ("3% noise", noise(cloud, 0.03), 1.0..=1.5, ""),
        ("moved by 20%", shift(cloud, 0.2), 1.0..=1.5, "shifted"),
        ("scaled by 2", grow(cloud, 1.0), 1.0..=1.5, "scale"),
        ("scaled by 2 about zero", moved(cloud, |position| position.map(|value| 2.0 * value)), 1.0..=1.5, "scale"),
        ("scaled by a half", grow(cloud, -0.5), 1.0..=1.5, "scale"),
    ];
    rules.extend(cloud.colors.is_some().then_some(("colors off by 70", wrong, 1.0..=2.2, "Colors")));
    let reference = prepared(cloud);
    let broken = |(rule, distorted, range, note)| outside(rule, &report(&reference, distorted), range, note);
    rules.into_iter().filter_map(broken).collect()
}

fn denser(sparse: &Cloud, dense: &Cloud) -> Vec<String> {
    let report = report(&prepared(sparse), dense.clone());
    outside("ten times as dense", &report, 3.5..=5.0, "dense").into_iter().collect()
}

fn never_rises(cloud: &Cloud) -> Vec<String> {
    let reference = prepared(cloud);
    let broken = |&(name, damage, steps): &(&str, Damage, &[f32])| {
        let scores: Vec<f64> = steps.iter().map(|&step| report(&reference, damage(cloud, step)).score).collect();
        let rises = (0..scores.len()).any(|step| scores[..step].iter().any(|milder| scores[step] > milder + 0.1));
        let falls = scores[scores.len() - 1] < scores[0] - 1.0;
        (rises || !falls).then(|| format!("more {name}: {scores:.2?}"))
    };
    LADDERS.iter().filter(|(name, ..)| cloud.colors.is_some() || !name.contains("color")).filter_map(broken).collect()
}

fn invariances(cloud: &Cloud) -> Vec<String> {
    type Place = fn([f64; 3]) -> [f64; 3];
    let places: [(&str, Place, f64); 5] = [
        ("moved by 1e6", |position| position.map(|value| value + 1e6), 0.05),
        ("scaled by 1e-3", |position| position.map(|value| value * 1e-3), 0.05),
        ("scaled by 1e3", |position| position.map(|value| value * 1e3), 0.05),
        ("axes swapped", |[x, y, z]| [z, y, x], 0.05),
        (
            "rotated",
            |[x, y, z]| [0.36 * x + 0.48 * y - 0.8 * z, 0.6 * y - 0.8 * x, 0.48 * x + 0.64 * y + 0.6 * z],
            0.15,
        ),
    ];
    let shuffled = |cloud: &Cloud| {
        let mut order: Vec<usize> = (0..cloud.positions.len()).collect();
        Rng::with_seed(6).shuffle(&mut order);
        rows(cloud, order)
    };
    let (cloud, mut broken) = (&rows(cloud, 0..cloud.positions.len()), Vec::new());
    let reference = prepared(cloud);
    let distortions = [color_noise(&noise(&thin(cloud, 0.3), 0.001), 4.0), voxels(cloud, 0.007)];
    let plain = distortions.each_ref().map(|distorted| report(&reference, distorted.clone()));
    if report(&prepared(&shuffled(cloud)), shuffled(&distortions[0])) != plain[0] {
        broken.push("shuffled rows give another result".into());
    }
    for (rule, place, within) in places {
        let reference = prepared(&through_file(cloud, place));
        for (distorted, plain) in distortions.iter().zip(&plain) {
            let placed = report(&reference, through_file(distorted, place));
            broken.extend(outside(rule, &placed, plain.score - within..=plain.score + within, ""));
        }
    }
    broken
}

/// Places the points as doubles, and reads them as a user's file would be read.
fn through_file(cloud: &Cloud, place: fn([f64; 3]) -> [f64; 3]) -> Cloud {
    let (count, axes) = (cloud.positions.len(), "property double x\nproperty double y\nproperty double z");
    let header = format!("ply\nformat binary_little_endian 1.0\nelement vertex {count}\n{axes}\nend_header\n");
    let values = cloud.positions.iter().flat_map(|position| place(position.map(f64::from)));
    let bytes: Vec<u8> = header.bytes().chain(values.flat_map(f64::to_le_bytes)).collect();
    Cloud { colors: cloud.colors.clone(), ..pointgrade::read("placed", &bytes).unwrap() }
}

type Surface = fn(usize) -> Cloud;
const SURFACES: [(&str, Surface); 3] = [("jar", sample::reference), ("sphere", sphere), ("sheet", sheet)];

#[test]
fn faint_damage_scores_high_and_gross_faults_low() {
    SURFACES.iter().for_each(|(name, surface)| check(name, &surface(POINTS), bounds));
}

#[test]
fn a_denser_sampling_is_no_fault() {
    for (name, surface) in SURFACES {
        let dense = surface(10 * POINTS);
        check(name, &surface(POINTS), |sparse| denser(sparse, &dense));
    }
}

#[test]
fn density_does_not_excuse_wrong_colors() {
    let report = report(&prepared(&sphere(POINTS)), color_noise(&sphere(10 * POINTS), 60.0));
    assert!(report.score < 2.5, "{report:?}");
}

#[test]
fn one_flat_color_is_judged_as_none() {
    let white = recolored(&sphere(5000), |_| 255.0);
    let score = |cloud: &Cloud| report(&prepared(cloud), noise(cloud, 0.005)).score;
    assert_eq!(score(&white), score(&Cloud { colors: None, ..white.clone() }));

    let mut speckled = noise(&white, 0.005);
    speckled.colors.as_mut().unwrap()[0][0] = 254;
    assert_eq!(report(&prepared(&white), speckled).score, score(&white));
    let mut random = Rng::with_seed(1);
    let stained = recolored(&white, |level| level - random.f32() * 30.0);
    assert!(report(&prepared(&white), stained).score < 4.0);
}

#[test]
fn the_interval_follows_a_cap() {
    let cloud = sample::reference(POINTS);
    let half = report(&prepared(&cloud), without_least(&cloud, 0.5, |position| position[0]));
    assert!(half.interval[1] < 3.0, "{:?}", half.interval);
}

#[test]
fn the_worst_decodes_keep_their_order() {
    let cloud = sphere(5000);
    let scores = [0.5, 0.3, 0.15].map(|side| report(&prepared(&cloud), voxels(&cloud, side)).score);
    assert!(scores[0] < scores[1] && scores[1] < scores[2] && scores[2] < 1.5, "{scores:?}");
}

#[test]
fn noise_and_coarse_voxels_are_not_called_a_shift() {
    let cloud = sample::reference(POINTS);
    for distorted in [noise(&cloud, 0.05), voxels(&cloud, 0.25)] {
        let notes = report(&prepared(&cloud), distorted).notes.concat();
        assert!(!notes.contains("shifted") && !notes.contains("scale"), "{notes}");
    }
}

#[test]
fn more_damage_never_scores_higher() {
    check("jar", &sample::reference(POINTS), never_rises);
}

#[test]
fn order_place_unit_and_axes_do_not_matter() {
    check("jar", &sample::reference(POINTS), invariances);
}

#[test]
fn identical_clouds_of_any_size_score_exactly_5() {
    // Points this close tie as matches, so their colors differ from their matches' mean.
    let mut twins = rows(&sphere(100), (0..100).chain(0..100));
    twins.positions[..100].iter_mut().for_each(|position| position[0] += 1e-6);
    twins.colors.as_mut().unwrap()[..100].fill([0; 3]);
    for cloud in [1, 2, 3, 5, 13, 81, 1025].map(sphere).into_iter().chain([twins, rows(&sphere(1), [0; 50])]) {
        let exact = |cloud: &Cloud| outside("identical", &report(&prepared(cloud), cloud.clone()), 5.0..=5.0, "");
        check(&format!("{} points", cloud.positions.len()), &cloud, |cloud| exact(cloud).into_iter().collect());
    }
}

#[test]
#[ignore = "needs the outside data"]
fn real_decodes_rise_with_their_rate() {
    let data = common::data();
    let reference = prepared(&read(&data.join("clouds/phil.ply")));
    for rates in [&["G_01", "G_02", "G_03", "G_06"][..], &["V_21", "V_25", "V_29"]] {
        let score = |rate| report(&reference, read(&data.join(format!("clouds/phil_{rate}.ply")))).score;
        let scores: Vec<f64> = rates.iter().map(score).collect();
        assert!(scores.is_sorted_by(|lower, higher| lower + 0.1 < *higher), "{rates:?}: {scores:?}");
    }
}

#[test]
#[ignore = "needs the outside data"]
fn every_rule_holds_on_every_scan() {
    let data = common::data();
    let mut broken = Vec::new();
    for name in ["banana", "statue", "room", "aerial", "drill", "box", "phil"] {
        let scan = read(&data.join(format!("clouds/{name}.ply")));
        for (cloud, color) in [(&scan, "with"), (&Cloud { colors: None, ..scan.clone() }, "without")] {
            let found = [bounds(cloud), denser(&thin(cloud, 0.9), cloud), never_rises(cloud), invariances(cloud)];
            broken.extend(found.concat().iter().map(|rule| format!("{name} {color} color: {rule}")));
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}
