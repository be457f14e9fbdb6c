//! `pointgrade shrink`.

use std::process::Command;

use pointgrade::internal::cloud::{Cloud, sample};
use pointgrade::internal::formats::draco;
use serde_json::Value;

use crate::lab::{Lab, REFERENCE};

fn first_line(lab: &Lab, words: &str) -> Value {
    lab.run(words).exits(0).json().remove(0)
}

#[test]
fn the_file_scores_as_promised_and_one_bit_fewer_does_not() {
    let lab = Lab::new();
    let found = first_line(&lab, "shrink ref.ply --target 4.2 -o out.drc --json");
    assert_eq!((&found["bytes"], &found["points"]), (&lab.read("out.drc").len().into(), &3000.into()));
    assert_eq!(first_line(&lab, "score ref.ply out.drc --json")["score"], found["score"]);
    assert!(found["score"].as_f64().unwrap() >= 4.2 && found["attempts"].as_array().unwrap().len() <= 6);

    lab.write("fewer.drc", draco::encode(&REFERENCE, found["bits"].as_u64().unwrap() as u8 - 1).unwrap());
    assert!(first_line(&lab, "score ref.ply fewer.drc --json")["score"].as_f64().unwrap() < 4.2);
    // It replaces its own output, and nothing else.
    lab.run("shrink ref.ply --target 3 -o out.drc").exits(0);
    lab.write("theirs.drc", b"DRACO\x02\x03");
    lab.run("shrink ref.ply --target 3 -o theirs.drc").exits(2);
    lab.run("shrink ref.ply --target 3 -o new.ply").exits(2).says("name the output .drc");
}

#[test]
fn a_small_screen_takes_fewer_points() {
    let lab = Lab::new();
    lab.cloud("dense.ply", &sample::reference(20_000));
    let plain = first_line(&lab, "shrink dense.ply --target 4 -o plain.drc --json");
    let small = first_line(&lab, "shrink dense.ply --target 4 --screen 20 -o small.drc --json");
    assert_eq!(first_line(&lab, "score dense.ply small.drc --screen 20 --json")["score"], small["score"]);
    assert!(small["score"].as_f64().unwrap() >= 4.0);
    assert!(small["points"].as_u64() < Some(10_000) && small["bytes"].as_u64() < plain["bytes"].as_u64(), "{small}");
}

#[test]
fn nothing_is_written_for_coordinates_that_floats_cannot_hold() {
    let lab = Lab::new();
    lab.cloud("survey.ply", &Cloud { origin: [5e5, 5.4e6, 0.0], ..REFERENCE.clone() });
    lab.run("shrink survey.ply --target 4 -o out.drc").exits(2).says("survey coordinates").says("steps of 0.5");
    lab.run("shrink ref.ply --target 5.1 -o out.drc").exits(2).says("from 1 to 5");
    assert!(!lab.path("out.drc").exists());
}

#[test]
#[ignore = "needs draco_decoder"]
fn googles_decoder_reads_the_same_cloud() {
    let lab = Lab::new();
    lab.cloud(
        "lidar.ply",
        &Cloud { reflectance: Some((0..3000).map(|row| row as f32).collect()), ..REFERENCE.clone() },
    );
    lab.run("shrink lidar.ply --target 4 -o out.drc").exits(0);
    let mut decoder = Command::new("draco_decoder");
    assert!(
        decoder.current_dir(lab.path("")).args(["-i", "out.drc", "-o", "out.ply"]).output().unwrap().status.success()
    );
    let [ours, theirs] = ["out.drc", "out.ply"].map(|name| pointgrade::read(name, &lab.read(name)).unwrap());
    assert!(ours.positions == theirs.positions && ours.colors == theirs.colors);
    assert_eq!(ours.reflectance.unwrap().iter().sum::<f32>(), 2999.0 * 1500.0);
}
