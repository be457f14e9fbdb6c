//! A quick, seeded version of the fuzzing in `fuzz/`.

use fastrand::Rng;
use pointgrade::internal::cloud::sample;

use crate::forms::{pick, voxelized, written};
use crate::{checks, files};

fn damaged(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..4) {
        let (at, noise) = (rng.usize(..bytes.len()), [rng.u8(..)]);
        let inserts: [&[u8]; _] =
            [&noise, &noise, b"", b"\n", b"-", b"\xff\xff\xff\x7f", b"e38", b"e-300", b"4294967296", b"nan "];
        let insert = pick(rng, &inserts);
        bytes.splice(at..bytes.len().min(at + rng.usize(..=insert.len().max(1))), insert.iter().copied());
    }
    bytes
}

#[test]
fn a_damaged_cloud_is_refused_or_sound() {
    let cloud = voxelized(sample::reference(4));
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        checks::cloud("a.ply", &damaged(written(&cloud, rng), rng));
    }
}

#[test]
fn a_damaged_file_of_any_format_is_refused_or_sound() {
    let rng = &mut Rng::with_seed(1);
    for (name, bytes) in files::all(&files::Scan::new(30, [0.0; 3])) {
        // Each chunk of LAZ sets up large tables.
        let rounds = if name.ends_with(".laz") { 400 } else { 2000 };
        damage_in_turn(&name, &bytes, rounds, rng);
    }
}

#[test]
#[ignore = "needs the outside data"]
fn a_damaged_real_file_is_refused_or_sound() {
    let rng = &mut Rng::with_seed(1);
    for entry in std::fs::read_dir(crate::common::shared().join("formats")).unwrap() {
        let path = entry.unwrap().path();
        let bytes = std::fs::read(&path).unwrap_or_default();
        if (1..100_000).contains(&bytes.len()) {
            damage_in_turn(&path.to_string_lossy(), &bytes, 150, rng);
        }
    }
}

/// Binary formats mostly notice a change of length at once, so half the rounds keep it.
fn damage_in_turn(name: &str, bytes: &[u8], rounds: usize, rng: &mut Rng) {
    for _ in 0..rounds / 2 {
        checks::cloud(name, &damaged(bytes.into(), rng));
        let mut overwritten = bytes.to_vec();
        let within = pick(rng, &[400, usize::MAX]).min(bytes.len());
        let (at, length, fill) =
            (rng.usize(..within), pick(rng, &[1, 1, 4, 16]), pick(rng, &[Some(0), Some(255), None]));
        overwritten.iter_mut().skip(at).take(length).for_each(|byte| *byte = fill.unwrap_or_else(|| rng.u8(..)));
        checks::cloud(name, &overwritten);
    }
}

#[test]
fn a_damaged_model_is_refused_or_scores_on_the_scale() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        checks::model(&damaged(include_bytes!("../../models/geometry.json").into(), rng));
    }
}
