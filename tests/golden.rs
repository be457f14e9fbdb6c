//! Whole reports for generated pairs, and files that a released version wrote.
//!
//! A change that is meant to move a result rewrites the reports: `UPDATE_GOLDEN=1 cargo test --test golden`.
//! Nothing ever rewrites `golden/0.1.0/`.

use std::path::{Path, PathBuf};
use std::process::Command;

use pointgrade::Cloud;
use pointgrade::internal::cloud::sample::{self, Distortion};
use pointgrade::internal::formats::ply;
use serde_json::Value;

fn golden(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name)
}

/// A folder with `reference.ply` and `distorted.ply`.
fn pair(distortion: Distortion, with_color: bool) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let jar = sample::reference(20_000);
    let reference = Cloud { colors: jar.colors.clone().filter(|_| with_color), ..jar };
    let distorted = sample::distort(&reference, distortion, 0.25);
    for (name, cloud) in [("reference.ply", reference), ("distorted.ply", distorted)] {
        ply::write(std::fs::File::create(folder.path().join(name)).unwrap(), &cloud, &[]).unwrap();
    }
    folder
}

fn run(folder: &Path, words: &[&str]) -> Value {
    let program = std::env::var("POINTGRADE_BIN").unwrap_or(env!("CARGO_BIN_EXE_pointgrade").into());
    let output = Command::new(program).current_dir(folder).args(words).arg("--json").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn read(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(golden(name)).unwrap()).unwrap()
}

/// Every value of `expected` is in `found`. Logarithms differ in their last digits between platforms.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match expected {
        Value::Object(fields) => {
            for (name, value) in fields.iter().filter(|(name, _)| *name != "version") {
                assert_holds(&found[name], value, &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            assert_eq!(found.as_array().map(Vec::len), Some(items.len()), "{place}: {found}");
            items.iter().enumerate().for_each(|(index, item)| assert_holds(&found[index], item, place));
        }
        Value::Number(number) => {
            let (found, expected) = (found.as_f64().expect(place), number.as_f64().unwrap());
            assert!((found - expected).abs() <= 1e-5 * expected.abs().max(1e-4), "{place}: {found}, not {expected}");
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

#[test]
fn reports_are_as_pinned() {
    for (name, distortion, with_color) in [
        ("compression.json", Distortion::Compression, true),
        ("dent.json", Distortion::Dent, true),
        ("noise-without-color.json", Distortion::Noise, false),
    ] {
        let report = run(pair(distortion, with_color).path(), &["score", "reference.ply", "distorted.ply"]);
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            std::fs::write(golden(name), serde_json::to_string_pretty(&report).unwrap() + "\n").unwrap();
        }
        assert_holds(&report, &read(name), name);
    }
}

#[test]
fn a_released_model_gives_its_released_score() {
    let model = golden("0.1.0/model.json");
    let words = ["score", "reference.ply", "distorted.ply", "--model", model.to_str().unwrap()];
    let report = run(pair(Distortion::Compression, true).path(), &words);
    let expected = read("0.1.0/score.json");
    for field in ["score", "interval", "models", "features", "metrics"] {
        assert_holds(&report[field], &expected[field], field);
    }
}

#[test]
fn released_results_give_their_released_figures() {
    let figures = run(&golden("0.1.0"), &["evaluate", "results.csv", "--model", "model.json"]);
    assert_holds(&figures, &read("0.1.0/evaluation.json"), "evaluation");
}
