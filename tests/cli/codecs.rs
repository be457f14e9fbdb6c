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
    lab.run("bd-rate results.csv --anchor old").exits(0).says("new has 3 of its 4 points on the Pareto front");
    lab.write(
        "flat.csv",
        format!("codec,rate,bytes,score,content\n{}new,r1,9,3,b\nnew,r2,99,3,b\n", rows[..3].concat()),
    );
    let printed = lab.run("bd-rate flat.csv --anchor old").exits(0).out;
    assert!(printed.contains("[1] new does not improve") && printed.contains("[2] only 1 of 2 contents"), "{printed}");
    lab.run("bd-rate results.csv --anchor older").exits(2).says("no codec \"older\"; it has: old, new");
    lab.run("bd-rate results.csv --anchor old --metric y_psnr").exits(2).says("no column \"y_psnr\"");
    lab.write("results.csv", format!("codec,rate,bytes,score,content\n{}", rows.concat().replace("3.1", "inf")));
    lab.run("bd-rate results.csv --anchor OLD").exits(0).says("left out 1 row with no finite score, from line 16");
    lab.write("results.csv", format!("codec,rate,bytes,score,content\n{}", rows.concat().replacen("new", "New", 1)));
    lab.run("bd-rate results.csv --anchor old").exits(2).says("differ only in letter case");
}

fn percents(lab: &Lab, table: &str, options: &str) -> Vec<f64> {
    lab.write("results.csv", table);
    numbers(&lab.run(&format!("bd-rate results.csv --anchor old --csv{options}")).exits(0).table(), "percent")
}

#[test]
#[ignore = "needs the outside data"]
fn ties_and_grids_of_settings_get_a_figure() {
    for case in ["cases/saturated.csv", "cases/grid.csv"] {
        let table = std::fs::read_to_string(crate::common::shared().join(case)).unwrap();
        assert_near(&percents(&Lab::new(), &table, ""), &[-20.0, -20.0], 0.05);
    }
}

#[test]
fn the_most_telling_column_of_sizes_is_used() {
    let rows = "old,9,1,2,\nold,9,2,3,\nnew,9,0.5,2,\nnew,9,1,3,\n";
    for other in ["size", "bits"] {
        assert_near(&percents(&Lab::new(), &format!("codec,{other},bpp,score,bytes\n{rows}"), ""), &[-50.0], 1e-9);
    }
}

#[test]
fn geometry_and_attributes_are_set_against_their_own_sizes() {
    let header = "codec,geometry_bytes,attribute_bits,score,d1_psnr,y_psnr";
    let rows = "old,100,800,2,60,30\nold,200,1600,3,65,35\nnew,50,880,2,60,30\nnew,100,1760,3,65,35\n";
    assert_near(&percents(&Lab::new(), &format!("{header}\n{rows}"), ""), &[-20.0, -50.0, 10.0], 1e-9);
}

#[test]
fn lower_is_better_by_name_by_trend_or_by_option() {
    let (lab, rows) = (Lab::new(), "old,100,9,9\nold,200,4,4\nnew,50,9,9\nnew,100,4,4\n");
    let table = format!("codec,bytes,chamfer,mine\n{rows}");
    for options in [" --metric chamfer", " --metric mine", " --lower-is-better mine"] {
        assert_near(&percents(&lab, &table, options), &[-50.0], 1e-9);
    }
    assert!(lab.run("bd-rate results.csv --anchor old --higher-is-better mine").out.contains("does not improve"));
}

#[test]
fn the_plot_has_every_point_and_keeps_names_as_text() {
    let lab = Lab::new();
    lab.write(
        "results.csv",
        format!("codec,rate,bytes,score,content\n{}{}", curve("old", 100, "a"), curve("<b>", 50, "a")),
    );
    for _ in 0..2 {
        lab.run("bd-rate results.csv --anchor old --plot curves.svg").exits(0);
    }
    let svg = String::from_utf8(lab.read("curves.svg")).unwrap();
    assert_eq!((svg.matches("class='curve'").count(), svg.matches("class='point'").count()), (2, 8));
    assert!(svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
    lab.run("bd-rate results.csv --anchor old --plot results.csv").exits(2);
}
