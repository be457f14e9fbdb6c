use crate::lab::{Lab, assert_near, numbers, texts};

const PAIRS: &str =
    "reference,distorted\nref.ply,good.ply\nbad.ply,good.ply\nref.ply,bad.ply\nref.ply,later.ply\ngood.ply,ref.ply\n";

#[test]
fn a_spreadsheets_table_passes_through_and_gets_the_scores_of_score() {
    let lab = Lab::new();
    lab.write("lists/a.bin", [0; 750]);
    let absolute = lab.path("bad.ply");
    let rows = format!(
        "..\\ref.ply;..\\good.ply;4,5;=A1;7;a.bin\r\n;;;;;\r\n../ref.ply; {} ;1,25;;8;\r\n",
        absolute.display()
    );
    lab.write(
        "lists/pairs.csv",
        format!("\u{feff}My study;;\r\nReference;Distorted;MOS;Remark;Score;bitstream\r\n{rows}"),
    );
    lab.run("batch lists/pairs.csv -o out.csv").exits(0);

    let (results, single) = (lab.table("out.csv"), lab.run("score ref.ply good.ply bad.ply --csv").table());
    assert_eq!(results.columns[..7], ["reference", "distorted", "mos", "Remark", "input_Score", "bitstream", "bytes"]);
    assert_eq!(results.columns[7..], single.columns[2..]);
    assert_eq!(numbers(&results, "score"), numbers(&single, "score"));
    assert_eq!(texts(&results, "mos"), ["4.5", "1.25"]);
    assert_eq!(texts(&results, "bytes"), ["750", ""]);
    assert_eq!(texts(&results, "bits_per_point")[0], (6000.0 / numbers(&results, "reference_points")[0]).to_string());
    assert!(String::from_utf8(lab.read("out.csv")).unwrap().contains(",4.5,'=A1,"));
    assert!(!lab.path("out.csv.partial").exists());

    // Results are a table of pairs too.
    lab.write("lists/again.csv", lab.read("out.csv"));
    lab.run("batch lists/again.csv -o again.csv").exits(0);
    assert_eq!(lab.read("again.csv"), lab.read("out.csv"));
}

#[test]
fn a_failed_pair_spoils_only_its_row() {
    let lab = Lab::new();
    lab.write("cut.ply", &lab.read("good.ply")[..2000]);
    lab.write("pairs.csv", "reference,distorted\nref.ply,cut.ply\nnone.ply,good.ply\nref.ply,\nref.ply,good.ply\n");
    lab.run("batch pairs.csv -o out.csv").exits(2).says("3 failed");
    let results = lab.table("out.csv");
    let errors = texts(&results, "error");
    assert!(
        errors[0].contains("cut.ply") && errors[1].contains("none.ply") && errors[2].contains("line 4"),
        "{errors:?}"
    );
    assert_eq!((errors[3], &texts(&results, "score")[..3]), ("", &["", "", ""][..]));
    assert!(texts(&results, "score")[3].parse::<f64>().unwrap() > 4.0);
}

#[test]
fn no_row_is_reused_once_its_files_or_options_change() {
    let lab = Lab::new();
    lab.write("pairs.csv", PAIRS);
    lab.write("model.json", include_bytes!("../../models/local.json"));
    // The missing file fails each run, which keeps the partial results.
    let resumed = |options: &str| lab.run(&format!("batch pairs.csv -o out.csv{options}")).exits(2).err;
    assert!(!resumed("").contains("resuming"));
    assert!(resumed("").contains("resuming with 4 of 5"));
    for options in [" --peak 7", " --model local", " --model model.json"] {
        assert!(!resumed(options).contains("resuming"), "{options}");
    }
    lab.write("model.json", [&lab.read("model.json")[..], b"\n"].concat());
    assert!(!resumed(" --model model.json").contains("resuming"));

    // Other points, under the same name, size and time.
    let time = lab.path("bad.ply").metadata().unwrap().modified().unwrap();
    lab.write("bad.ply", lab.read("good.ply"));
    std::fs::File::options().write(true).open(lab.path("bad.ply")).unwrap().set_modified(time).unwrap();
    assert!(resumed("").contains(if cfg!(unix) { "resuming with 2 of 5" } else { "resuming" }));
}

#[cfg(unix)]
#[test]
fn a_killed_batch_resumes_with_no_row_lost_or_doubled() {
    let lab = Lab::new();
    lab.write(
        "pairs.csv",
        "reference,distorted\nref.ply,good.ply\nref.ply,bad.ply\nlater.ply,good.ply\nref.ply,good.ply\n",
    );
    let earlier = "reference,distorted,score,score_low,score_high,error\n";
    lab.write("out.csv", earlier);
    // The batch waits at the named pipe, and opening its other end waits for the batch.
    lab.shell("mkfifo later.ply").exits(0);
    let mut batch = lab.command("batch pairs.csv -o out.csv").stderr(std::process::Stdio::null()).spawn().unwrap();
    let pipe = std::fs::File::options().write(true).open(lab.path("later.ply")).unwrap();
    lab.run("batch pairs.csv -o out.csv --shard 1/2").exits(2).says("another batch");
    batch.kill().unwrap();
    batch.wait().unwrap();
    drop(pipe);
    assert_eq!(lab.read("out.csv"), earlier.as_bytes());

    lab.shell("rm later.ply && cp bad.ply later.ply && printf '[12,{\"sco' >> out.csv.partial").exits(0);
    lab.run("batch pairs.csv -o out.csv").exits(0).says("resuming with 3 of 4");
    lab.run("batch pairs.csv -o clean.csv").exits(0);
    assert_eq!(lab.read("out.csv"), lab.read("clean.csv"));
}

#[cfg(unix)]
fn assert_shards_equal_the_single_run(lab: &Lab, shards: usize, script: &str) {
    lab.write("pairs.csv", PAIRS);
    lab.run("batch pairs.csv -o all.csv").exits(2);
    lab.shell(&format!("{script}; awk 'NR == 1 || FNR > 1' part{{1..{shards}}}.csv > joined.csv")).exits(0);
    assert_eq!(lab.read("joined.csv"), lab.read("all.csv"));
}

#[cfg(unix)]
#[test]
#[ignore = "needs GNU parallel"]
fn shards_run_under_gnu_parallel() {
    let script = "HOME=. parallel -q \"$0\" batch pairs.csv --shard {}/3 -o part{}.csv ::: 1 2 3";
    assert_shards_equal_the_single_run(&Lab::new(), 3, script);
}

#[cfg(unix)]
#[test]
fn shards_together_equal_the_single_run() {
    let lab = Lab::new();
    let script = "for i in $(seq 7); do \"$0\" batch pairs.csv --shard $i/7 -o part$i.csv; done";
    assert_shards_equal_the_single_run(&lab, 7, script);
    for shard in ["0/3", "4/3", "2"] {
        lab.run(&format!("batch pairs.csv -o out.csv --shard {shard}")).exits(2).says("I from 1 to N");
    }
}

#[test]
fn each_sequence_gets_its_mean_worst_and_fifth_percentile() {
    let lab = Lab::new();
    let frames: String = (0..11).map(|frame| format!("walk,a,{frame},{}\n", 4.0 - 0.2 * f64::from(frame))).collect();
    lab.write("results.csv", format!("sequence,codec,frame,score\n{frames}walk,b,0,4.5\nwalk,b,1,\n"));
    let table = lab.run("summary results.csv --csv").exits(0).table();
    assert_eq!(texts(&table, "codec"), ["a", "b"]);
    let expected = [
        ("scored", [11.0, 1.0]),
        ("failed", [0.0, 1.0]),
        ("mean", [3.0, 4.5]),
        ("worst", [2.0, 4.5]),
        ("p5", [2.1, 4.5]),
    ];
    for (column, values) in expected {
        assert_near(&numbers(&table, column), &values, 1e-9);
    }

    lab.write("pairs.csv", "qp,reference,distorted\n1,ref.ply,ref.ply\n2,ref.ply,bad.ply\n1,bad.ply,bad.ply\n");
    let printed = lab.run("batch pairs.csv -o out.csv --group-by qp").exits(0).out;
    assert_eq!(printed, lab.run("summary out.csv --group-by qp").out);
    assert_eq!(
        printed.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>(),
        ["1", "2", "0", "5.00", "5.00", "5.00", "inf", "inf", "inf", "ref.ply"]
    );
}

#[test]
fn a_pair_that_cannot_be_read_keeps_its_earlier_result() {
    let lab = Lab::new();
    lab.write("pairs.csv", "reference,distorted\nref.ply,good.ply\nref.ply,bad.ply\n");
    lab.run("batch pairs.csv -o out.csv").exits(0);
    let before = lab.read("out.csv");
    for moved in ["bad.ply", "ref.ply"] {
        std::fs::remove_file(lab.path(moved)).unwrap();
        lab.run("batch pairs.csv -o out.csv").exits(2).says("kept the earlier result");
        assert_eq!(lab.read("out.csv"), before);
    }
}

#[test]
fn a_plans_addresses_are_found() {
    let lab = Lab::new();
    lab.write("site/clouds/a b.ply", lab.read("good.ply"));
    let addresses = ["clouds/a%20b.ply?v=2", "/site/clouds/a%20b.ply", "https://lab.example/t/clouds/a%20b.ply#x"];
    lab.write(
        "site/pairs.csv",
        format!("reference,distorted\n{}", addresses.map(|at| format!("../ref.ply,{at}\n")).concat()),
    );
    lab.run("batch site/pairs.csv -o out.csv").exits(0);
}

#[test]
fn heat_maps_of_files_with_one_name_get_their_own() {
    let lab = Lab::new();
    ["a/x/r1.ply", "b/x/r1.ply"].iter().for_each(|name| lab.write(name, lab.read("good.ply")));
    lab.write("pairs.csv", "reference,distorted\nref.ply,a/x/r1.ply\nref.ply,b/x/r1.ply\n");
    lab.run("batch pairs.csv -o out.csv --heatmap {}.ply --ignore color --screen 900").exits(0);
    assert!(lab.path("a-x-r1.ply").exists() && lab.path("b-x-r1.ply").exists());
    let results = lab.table("out.csv");
    assert_eq!(
        [texts(&results, "score_model")[0], texts(&results, "score_settings")[0]],
        ["default", "ignore=color screen=900"]
    );
}

#[test]
fn normals_come_from_a_column_or_an_option() {
    let lab = Lab::new();
    let normals = Some(vec![[1.0, 0.0, 0.0]; crate::lab::REFERENCE.positions.len()]);
    lab.cloud("normals.ply", &pointgrade::internal::cloud::Cloud { normals, ..crate::lab::REFERENCE.clone() });
    lab.write(
        "pairs.csv",
        "reference,distorted,normals\nref.ply,bad.ply,normals.ply\nref.ply,bad.ply,\nnormals.ply,bad.ply,\n",
    );
    lab.run("batch pairs.csv -o out.csv").exits(0);
    let errors = numbers(&lab.table("out.csv"), "d2_mse");
    assert!(errors[0] == errors[2] && errors[0] != errors[1], "{errors:?}");
    assert_eq!(numbers(&lab.run("score ref.ply bad.ply --csv --normals normals.ply").table(), "d2_mse"), errors[..1]);
}
