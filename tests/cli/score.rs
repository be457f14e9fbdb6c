use pointgrade::Cloud;
use pointgrade::internal::report::heat;
use pointgrade::{Options, Reference};

use crate::lab::{Lab, REFERENCE, assert_near, numbers, texts};

#[test]
fn json_is_the_librarys_report_for_any_number_of_threads() {
    let lab = Lab::new();
    let read = |name| pointgrade::read(name, &lab.read(name)).unwrap();
    let reference = Reference::new(read("ref.ply")).unwrap();
    let report = |name| reference.compare(read(name), &Options::default()).unwrap().report;
    let expected = ["good.ply", "bad.ply"].map(|name| serde_json::to_value(report(name)).unwrap());
    for threads in [1, 3] {
        assert_eq!(
            lab.run(&format!("score ref.ply good.ply bad.ply --json --threads {threads}")).exits(0).json(),
            expected
        );
    }
}

#[test]
fn csv_holds_every_figure_of_the_json() {
    let lab = Lab::new();
    let report = lab.run("score ref.ply bad.ply --json --peak 255").exits(0).json().remove(0);
    let table = lab.run("score ref.ply bad.ply --csv --peak 255").exits(0).table();
    assert_eq!(report["metrics"]["peak"], 255.0);
    assert_eq!(report["score"], numbers(&table, "score")[0]);
    for (name, value) in ["features", "metrics"].iter().flat_map(|part| report[part].as_object().unwrap()) {
        match value.as_object() {
            Some(one_way) => one_way.iter().for_each(|(figure, value)| {
                assert_eq!(*value, numbers(&table, &format!("{name}.{figure}"))[0], "{name}.{figure}");
            }),
            None => assert_eq!(*value, numbers(&table, name)[0], "{name}"),
        }
    }
    assert_eq!(texts(&lab.run("score ref.ply ref.ply --csv").table(), "d1_psnr"), ["inf"]);
}

#[test]
fn the_default_output_is_a_row_per_file_and_each_note_once() {
    let run = Lab::new().run("score ref.ply ref.ply bad.ply").exits(0);
    let rows: Vec<Vec<&str>> = run.out.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[1][..3], rows[2][0]), (3, &["ref.ply", "excellent", "5.00"][..], "bad.ply"));
    assert_eq!(run.err.matches("uses a peak").count(), 1);
}

#[test]
fn the_exit_status_tells_a_low_score_from_an_error() {
    let lab = Lab::new();
    lab.run("score ref.ply good.ply --fail-below 4").exits(0);
    lab.run("score ref.ply bad.ply good.ply --fail-below 4").exits(1).says("bad.ply scores");
    let run = lab.run("score ref.ply none.ply bad.ply --fail-below 4 --csv").exits(2).says("cannot read none.ply");
    assert_eq!(texts(&run.table(), "score").iter().map(|cell| cell.is_empty()).collect::<Vec<_>>(), [true, false]);
    for option in ["--fail-below nan", "--peak 0", "--threads 0", "--json --csv", "--model none", "--model ref.ply"] {
        assert_eq!(lab.run(&format!("score ref.ply good.ply {option}")).exits(2).out, "");
    }
}

#[test]
fn a_model_can_be_chosen_by_name_or_by_file() {
    let lab = Lab::new();
    lab.write("mine.json", include_bytes!("../../models/local.json"));
    let models =
        |model| lab.run(&format!("score ref.ply bad.ply --json --model {model}")).exits(0).json()[0]["models"].clone();
    assert_eq!(models("local").as_object().unwrap().keys().collect::<Vec<_>>(), ["local"]);
    assert_eq!(models("mine.json"), models("local"));
}

#[test]
fn the_heat_map_holds_each_points_distances() {
    let lab = Lab::new();
    let mut damaged = Cloud { normals: None, ..REFERENCE.clone() };
    damaged.colors.as_mut().unwrap()[7][0] ^= 0x80;
    lab.cloud("spot.ply", &damaged);
    lab.run("score ref.ply spot.ply ref.ply --heatmap {}-heat.ply --map color").exits(0);

    let bytes = lab.read("spot-heat.ply");
    assert_eq!(pointgrade::read("", &bytes).unwrap().positions, damaged.positions);
    let row_bytes = 12 + 3 + 11 * 4;
    let (header, body) = bytes.split_at(bytes.len() - damaged.positions.len() * row_bytes);
    assert!(str::from_utf8(header).unwrap().contains(
        "blue\nproperty float scalar_quality\nproperty float scalar_color\nproperty float scalar_point_color\n"
    ));
    for (index, row) in body.chunks(row_bytes).enumerate() {
        let [patch, point] = [19, 23].map(|at| f32::from_le_bytes(row[at..at + 4].try_into().unwrap()));
        assert_near(&[point.into()], &[if index == 7 { 128.0 / 3.0 } else { 0.0 }], 1e-4);
        assert_eq!(row[12..15], heat::color(patch / heat::Map::Color.range()));
    }
    assert!(lab.path("ref-heat.ply").exists());

    lab.run("score ref.ply bad.ply --heatmap spot-heat.ply --on-reference").exits(0);
    assert_eq!(pointgrade::read("", &lab.read("spot-heat.ply")).unwrap().positions, REFERENCE.positions);
    lab.run("score ref.ply good.ply bad.ply --heatmap one.ply").exits(2).says("put {} in its name");
}

#[test]
fn every_command_has_help_with_examples() {
    let lab = Lab::new();
    let help = lab.run("--help").exits(0).out;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> =
        commands.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert!(commands.contains(&"score"));
    for command in commands {
        assert!(
            lab.run(&format!("{command} --help")).exits(0).out.contains(&format!("\n  pointgrade {command} ")),
            "{command}"
        );
    }
}
