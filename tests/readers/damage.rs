//! A quick, seeded version of the fuzzing in `fuzz/`.

use fastrand::Rng;
use pointgrade::cloud::sample;

use crate::checks;
use crate::forms::{pick, voxelized, written};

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
fn a_damaged_model_is_refused_or_scores_on_the_scale() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..3000 {
        checks::model(&damaged(include_bytes!("../../models/geometry.json").into(), rng));
    }
}
