use pointgrade::Cloud;

use crate::lab::{Lab, numbers, texts};

/// A patch of voxels whose largest x is `right`, and which `bumps` damage.
fn patch(right: u16, bumps: bool) -> Cloud {
    let point = |i: u16| [right - i % 30, i / 30, u16::from(bumps && i.is_multiple_of(7))].map(f32::from);
    Cloud { positions: (0..900).map(point).collect(), ..Cloud::default() }
}

/// Frames 9 and 10 lie either side of x = 511. Frame 11 has no decode, and frame 12 no reference.
fn sequence() -> Lab {
    let lab = Lab::new();
    for (frame, right) in [(9, 500), (10, 520), (11, 500)] {
        lab.cloud(&format!("s/ref/walk_{frame}.ply"), &patch(right, false));
    }
    for (frame, right) in [(9, 500), (10, 520)] {
        lab.cloud(&format!("s/gpcc/r1/out_{frame:04}.ply"), &patch(right, true));
        lab.cloud(&format!("s/gpcc/r2/walk_{frame}.ply"), &patch(right, frame == 10));
    }
    lab
}

#[test]
fn folders_are_paired_frame_by_frame_under_one_peak() {
    let lab = sequence();
    let lines = lab.run("score s/ref s/gpcc/r1 --json").exits(0).says("no decode of s/ref/walk_11.ply").json();
    let names: Vec<_> = lines.iter().map(|line| [&line["reference"]["name"], &line["distorted"]["name"]]).collect();
    assert_eq!(
        names,
        [["s/ref/walk_9.ply", "s/gpcc/r1/out_0009.ply"], ["s/ref/walk_10.ply", "s/gpcc/r1/out_0010.ply"]]
    );
    let alone = lab.run("score s/ref/walk_9.ply s/gpcc/r1/out_0009.ply --json --peak 1023").json().remove(0);
    assert!(lines.iter().all(|line| line["metrics"]["d1_psnr"] == alone["metrics"]["d1_psnr"]));

    let printed = lab.run("score s/ref s/gpcc/r1 s/gpcc/r2").exits(0).out;
    let last = printed.trim_end().lines().last().unwrap();
    assert!(last.starts_with("s/gpcc/r2") && last.ends_with("s/gpcc/r2/walk_10.ply"), "{printed}");

    lab.cloud("s/gpcc/r1/out_0012.ply", &patch(500, true));
    assert_eq!(lab.run("score s/ref s/gpcc/r1 --json").exits(2).says("out_0012.ply has no reference").json().len(), 2);
}

#[test]
fn a_shell_pattern_does_not_score_every_frame_against_the_first() {
    let decodes = "s/gpcc/r2/walk_10.ply s/gpcc/r2/walk_9.ply";
    for references in ["s/ref/walk_10.ply", "s/ref/walk_10.ply s/ref/walk_9.ply"] {
        assert_eq!(sequence().run(&format!("score {references} {decodes}")).exits(2).says("give the folders").out, "");
    }
}

#[test]
fn a_folder_is_a_batch_with_heat_maps_and_a_gate() {
    let lab = sequence();
    lab.write("s/gpcc/r1/out_0009.bin", [1; 90]);
    lab.write("s/notes.txt", "no cloud");
    let command = "batch s -o s/results.csv --heatmap s/{}-heat.ply --fail-below 4.999";
    lab.run(command).exits(1).says("gpcc/r1/out_0009.ply scores");
    let (results, first) = (lab.table("s/results.csv"), lab.read("s/results.csv"));
    assert_eq!(texts(&results, "rate"), ["r1", "r1", "r2", "r2"]);
    assert_eq!(texts(&results, "bytes"), ["90", "", "", ""]);
    assert_eq!((texts(&results, "codec"), numbers(&results, "peak")), (vec!["gpcc"; 4], vec![1023.0; 4]));
    assert!(lab.path("s/out_0009-heat.ply").exists());

    // Its own outputs are no part of the study.
    lab.run(command).exits(1);
    assert_eq!(lab.read("s/results.csv"), first);
    std::fs::remove_file(lab.path("s/gpcc/r2/walk_10.ply")).unwrap();
    lab.run("batch s -o s/results.csv").exits(2).says("kept the earlier result");
    assert_eq!(lab.read("s/results.csv"), first);
}

#[test]
fn a_folder_whose_names_say_nothing_is_refused() {
    let lab = Lab::new();
    ["s/a.ply", "s/b.ply"].iter().for_each(|name| lab.cloud(name, &patch(99, false)));
    lab.run("batch s -o out.csv").exits(2).says("no name says which cloud is the reference");
    lab.write("s/pairs.csv", "reference,distorted\nb.ply,a.ply\n");
    lab.run("batch s -o out.csv").exits(0);
    assert_eq!(texts(&lab.table("out.csv"), "reference"), ["b.ply"]);
}
