//! `pointgrade info`, on files from real programs.

mod common;

use std::collections::HashMap;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn info(path: &Path, options: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_pointgrade")).arg("info").arg(path).args(options).output().unwrap()
}

#[test]
#[ignore = "needs the outside data"]
fn real_files_give_their_expected_values_or_are_refused() {
    let folder = common::shared().join("ply");
    let rows: Vec<_> = csv::Reader::from_path(folder.join("expected.csv")).unwrap().into_records().collect();
    assert!(rows.len() > 50);
    for row in rows {
        let row = row.unwrap();
        let [name, refused, points, min, max, mean_color] = std::array::from_fn(|column| &row[column]);
        let output = info(&folder.join(name), &["--json"]);
        let errors = String::from_utf8(output.stderr).unwrap();
        if !refused.is_empty() {
            assert!(output.status.code() == Some(2) && errors.contains(name) && output.stdout.is_empty(), "{name}");
            continue;
        }
        let found: Value = serde_json::from_slice(&output.stdout).expect(&errors);
        assert_eq!(found["points"].to_string(), points, "{name}");
        assert_eq!(found["mean_color"].is_null(), mean_color.is_empty(), "{name}");
        for (key, expected, slack) in [("min", min, 0.0), ("max", max, 0.0), ("mean_color", mean_color, 6e-4)] {
            for (axis, expected) in expected.split_whitespace().map(|x| x.parse::<f64>().unwrap()).enumerate() {
                let error = (found[key][axis].as_f64().unwrap() - expected).abs();
                assert!(error <= slack + (1e-7 * expected.abs()).min(1e-5), "{name}: {key} is {}", found[key]);
            }
        }
    }
}

#[test]
#[ignore = "needs the outside data"]
fn other_formats_give_the_figures_of_independent_readers() {
    let folder = common::shared().join("formats");
    let mut table = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
    let rows: Vec<HashMap<String, String>> = table.deserialize().map(Result::unwrap).collect();
    assert!(rows.len() >= 39);
    let mut wrong = Vec::new();
    for row in rows {
        let name = &row["file"];
        let output = info(&folder.join(name), &["--json"]);
        let Ok(found) = serde_json::from_slice::<Value>(&output.stdout) else {
            wrong.push(String::from_utf8_lossy(&output.stderr).into_owned());
            continue;
        };
        let mut expect = |column: &str, found: &Value, slack: fn(f64) -> f64| {
            // A LAS file whose colors are all zero has none.
            let expected =
                row[column].parse::<f64>().ok().filter(|_| !(name.contains("zero-color") && found.is_null()));
            let agrees = match (expected, found.as_f64()) {
                (Some(expected), Some(found)) => (found - expected).abs() <= slack(expected.abs()),
                (expected, found) => expected == found,
            };
            wrong.extend((!agrees).then(|| format!("{name}: {column} is {found}")));
        };
        expect("points", &found["points"], |_| 0.0);
        expect("mean_reflectance", &found["mean_reflectance"], |mean| 1e-6 * mean);
        // The table has the top byte of 16-bit colors, where `info` has the exact level.
        let color_slack: fn(f64) -> f64 = if row["remark"].contains("16-bit color") { |_| 1.0 } else { |_| 1e-4 };
        for (index, (axis, channel)) in [("x", "red"), ("y", "green"), ("z", "blue")].into_iter().enumerate() {
            expect(&format!("min_{axis}"), &found["min"][index], |size| (1e-7 * size).clamp(1e-12, 1e-5));
            expect(&format!("max_{axis}"), &found["max"][index], |size| (1e-7 * size).clamp(1e-12, 1e-5));
            expect(&format!("mean_{channel}"), &found["mean_color"][index], color_slack);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn survey_points_are_counted_and_measured_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("survey.ply");
    let properties = ["x", "y", "z", "red", "green", "blue"].map(|name| format!("property double {name}\n")).concat();
    let rows = "500000.01 5400000.01 0 1 0.5 0\nnan 0 0 0 0 0\n500000.02 5400000.11 0 1 0.5 0\n500000.01 5400000.01 0 1 0.5 0\n";
    std::fs::write(&path, format!("ply\nformat ascii 1.0\nelement vertex 4\n{properties}end_header\n{rows}")).unwrap();

    let found: Value = serde_json::from_slice(&info(&path, &["--json"]).stdout).unwrap();
    assert_eq!(json!([found["points"], found["dropped"], found["duplicates"]]), json!([3, 1, 1]));
    assert_eq!(found["min"], json!([500000.01, 5400000.01, 0.0]));
    assert_eq!(found["max"], json!([500000.02, 5400000.11, 0.0]));
    assert_eq!(found["mean_color"], json!([255.0, 127.5, 0.0]));

    let output = info(&path, &[]);
    assert!(String::from_utf8(output.stdout).unwrap().contains("max               500000.02 5400000.11 0\n"));
    assert_eq!(output.stderr, b"note: Colors were taken to run from 0 to 1.\n");
}
