use pointgrade::Cloud;
use serde_json::Value;

use crate::lab::{Lab, REFERENCE, assert_near};

fn gray(count: usize, position: impl Fn(f32) -> [f32; 3]) -> Cloud {
    let positions = (0..count).map(|i| position(i as f32)).collect();
    Cloud { positions, colors: Some(vec![[128; 3]; count]), ..Cloud::default() }
}

fn scaled(cloud: &Cloud, factor: f32) -> Cloud {
    Cloud { positions: cloud.positions.iter().map(|position| position.map(|x| x * factor)).collect(), ..cloud.clone() }
}

/// JSON has `null` for a number that is not finite, which only the PSNR of no error may be.
#[track_caller]
fn assert_finite(report: &Value) {
    let figures = ["features", "metrics", "models"].iter().flat_map(|part| report[part].as_object().unwrap());
    for (name, _) in figures.filter(|(_, value)| value.is_null()) {
        let channels = if name == "yuv_psnr" { vec!["y_psnr", "cb_psnr", "cr_psnr"] } else { vec![name.as_str()] };
        let has_no_error = |psnr: &&str| report["metrics"][psnr.replace("_psnr", "_mse")] == 0.0;
        assert!(name.ends_with("_psnr") && channels.iter().any(has_no_error), "{name} in {report}");
    }
    let scores =
        [&report["interval"][0], &report["score"], &report["interval"][1]].map(|score| score.as_f64().unwrap());
    assert!([&[1.0], &scores[..], &[5.0]].concat().is_sorted(), "{report}");
}

#[test]
fn any_two_odd_clouds_get_a_finite_result() {
    let normals = Some(vec![[f32::NAN; 3]; REFERENCE.positions.len()]);
    let clouds = [
        ("one.ply", gray(1, |_| [1.0, 2.0, 3.0])),
        ("five.ply", gray(5, |i| [i, i * i, i % 2.0])),
        ("line.ply", gray(1200, |i| [i, 2.0 * i, 0.0])),
        ("plane.ply", gray(1600, |i| [i % 40.0, (i / 40.0).floor(), 0.0])),
        ("copies.ply", gray(2000, |_| [0.0; 3])),
        ("normals.ply", Cloud { normals, ..REFERENCE.clone() }),
        ("far.ply", Cloud { origin: [1e9; 3], ..REFERENCE.clone() }),
        ("huge.ply", scaled(&REFERENCE, 1e9)),
        ("tiny.ply", scaled(&REFERENCE, 1e-9)),
        ("bare.ply", Cloud { colors: None, ..REFERENCE.clone() }),
    ];
    let lab = Lab::new();
    clouds.iter().for_each(|(name, cloud)| lab.cloud(name, cloud));
    let names = clouds.map(|(name, _)| name);
    for (index, name) in names.iter().enumerate() {
        let reports = lab.run(&format!("score {name} {} --json", names.join(" "))).exits(0).json();
        reports.iter().for_each(assert_finite);
        assert_eq!(reports[index]["score"], 5.0, "{name}");
    }
    let notes =
        [("one", "too few"), ("copies", "Merged 1999"), ("normals", "normals were ignored"), ("bare", "no color")];
    for (name, note) in notes {
        lab.run(&format!("score {name}.ply ref.ply")).says(note);
    }
}

#[test]
fn a_distant_pair_scores_the_same_first_or_later_in_the_list() {
    let lab = Lab::new();
    lab.cloud("far.ply", &Cloud { origin: [1e9; 3], ..REFERENCE.clone() });
    // Far enough from the reference to choose another origin for itself.
    lab.cloud("farther.ply", &Cloud { origin: [1e9 + 1e5, 1e9, 1e9], ..REFERENCE.clone() });
    let reports = lab.run("score far.ply farther.ply farther.ply --json").exits(0).json();
    assert_eq!(reports[0], reports[1]);
    assert_near(&[reports[0]["metrics"]["hausdorff"].as_f64().unwrap()], &[1e5], 2e3);
}

#[test]
fn a_file_that_cannot_be_scored_is_named_with_its_cause() {
    let lab = Lab::new();
    let header = |rows: u64| {
        format!(
            "ply\nformat ascii 1.0\nelement vertex {rows}\nproperty float x\nproperty float y\nproperty float z\nend_header\n"
        )
    };
    lab.write("empty.ply", "");
    lab.write("nan.ply", header(1) + "nan 0 0\n");
    lab.write("promise.ply", header(4_000_000_000) + "0 0 0\n");
    for name in ["empty.ply", "nan.ply", "promise.ply"] {
        for pair in [format!("{name} ref.ply"), format!("ref.ply {name}")] {
            assert_eq!(lab.run(&format!("score {pair} --json")).exits(2).says(name).out, "");
        }
    }
    std::fs::File::create(lab.path("vast.csv")).unwrap().set_len(300 << 20).unwrap();
    lab.run("batch vast.csv -o out.csv").exits(2).says("over the limit of 256 MiB");
}
