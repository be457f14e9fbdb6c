use crate::lab::{Lab, assert_near, numbers, texts};

/// A curve's rows, under the columns `codec,rate,bytes,score` and then those of `rest`.
fn curve(codec: &str, bytes: u32, rest: &str) -> String {
    [2.0, 3.2, 3.9, 4.4]
        .iter()
        .zip(1..)
        .map(|(score, rate)| format!("{codec},r{rate},{},{score},{rest}\n", bytes * rate * rate))
        .collect()
}

#[test]
fn each_content_has_its_own_curves_and_the_mean_follows() {
    let lab = Lab::new();
    let rows = [
        curve("old", 100, "a.ply"),
        curve("new", 50, "a.ply"),
        curve("old", 3000, "b.ply"),
        curve("new", 3300, "b.ply"),
    ];
    lab.write("results.csv", format!("codec,rate,bytes,score,reference\n{}", rows.concat()));
    let table = lab.run("bd-rate results.csv --anchor old --csv").exits(0).table();
    assert_eq!(texts(&table, "content"), ["a.ply", "b.ply", "(mean)"]);
    assert_near(&numbers(&table, "percent"), &[-50.0, 10.0, -20.0], 1e-9);
    let json = lab.run("bd-rate results.csv --anchor old --json").json().remove(0);
    assert_eq!(json["means"][0]["percent"], numbers(&table, "percent")[2]);
    assert!(lab.run("bd-rate results.csv --anchor old").out.contains("a.ply    new    -50.00%"));
}

#[test]
fn a_sequences_frames_are_averaged_into_one_point_per_rate() {
    let lab = Lab::new();
    let rows = [
        curve("old", 300, "1.ply,s"),
        curve("old", 100, "2.ply,s"),
        curve("new", 50, "1.ply,s"),
        curve("new", 50, "2.ply,s"),
    ];
    lab.write("results.csv", format!("codec,rate,bytes,score,reference,sequence\n{}", rows.concat()));
    assert_near(
        &numbers(&lab.run("bd-rate results.csv --anchor old --csv").exits(0).table(), "percent"),
        &[-75.0],
        1e-9,
    );

    // A point that lacks a frame would not be the mean of the same frames as the rest.
    lab.write("results.csv", format!("codec,rate,bytes,score,reference,sequence\n{}", rows[..3].concat()));
    let table = lab.run("bd-rate results.csv --anchor old --csv").exits(0).table();
    assert_eq!(texts(&table, "percent"), [""]);
    assert!(texts(&table, "reason")[0].contains("new at r1 has 1 of 2 frames"));
}

#[test]
fn what_cannot_be_compared_is_named() {
    let lab = Lab::new();
    let rows = [
        curve("old", 100, "a"),
        curve("new", 50, "a"),
        curve("old", 100, "b"),
        curve("new", 50, "b").replace("3.9", "3.1"),
    ];
    lab.write("results.csv", format!("codec,rate,bytes,score,content\n{}", rows.concat()));
    let printed = lab.run("bd-rate results.csv --anchor old").exits(0).out;
    assert!(printed.contains("[1] new does not rise") && printed.contains("[2] only 1 of 2 contents"), "{printed}");
    lab.run("bd-rate results.csv --anchor older").exits(2).says("no codec \"older\"; it has: old, new");
    lab.run("bd-rate results.csv --anchor old --metric y_psnr").exits(2).says("no column \"y_psnr\"");
    lab.write("results.csv", format!("codec,rate,bytes,score,content\n{}", rows.concat().replace("3.1", "inf")));
    lab.run("bd-rate results.csv --anchor OLD").exits(0).says("left out 1 row with no finite score, from line 16");
    lab.write("results.csv", format!("codec,rate,bytes,score,content\n{}", rows.concat().replacen("new", "New", 1)));
    lab.run("bd-rate results.csv --anchor old").exits(2).says("differ only in letter case");
}
