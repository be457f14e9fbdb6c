//! `pc-error`: its syntax, its refusals, and its output against pc_error's own.

use std::process::Command;

use pointgrade::Cloud;

use crate::common;
use crate::lab::{BINARY, Lab, REFERENCE, Run};

/// The lines of figures.
fn figures(run: Run) -> Vec<String> {
    let lines = run.exits(0).out.lines().filter(|line| line.starts_with(' ')).map(String::from).collect::<Vec<_>>();
    assert!(!lines.is_empty());
    lines
}

/// Labels and spaces must be equal, PSNRs within 0.001 dB, and other numbers within 1e-4 of their size.
fn agrees(ours: &str, theirs: &str) -> bool {
    let word_agrees = |(our_word, their_word): (&str, &str)| {
        let [found, expected] = [our_word, their_word].map(|word| word.trim_end_matches(',').parse::<f64>().ok());
        let tolerance = |expected: f64| if theirs.contains("PSNR") { 1e-3 } else { 1e-4 * expected.abs() };
        our_word == their_word
            || found.zip(expected).is_some_and(|(found, expected)| (found - expected).abs() <= tolerance(expected))
    };
    ours.split(' ').count() == theirs.split(' ').count() && ours.split(' ').zip(theirs.split(' ')).all(word_agrees)
}

#[test]
#[ignore = "needs the outside data"]
fn prints_what_pc_error_prints() {
    let folder = common::shared().join("pc_error");
    let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let runs: Vec<_> = files.filter(|path| path.extension().is_some_and(|ending| ending == "txt")).collect();
    assert_eq!(runs.len(), 15);
    let mut wrong = Vec::new();
    for path in runs {
        let text = std::fs::read_to_string(&path).unwrap();
        let (command, theirs) = text.split_once('\n').unwrap();
        let words = command.split(' ').skip(2);
        let output = Command::new(BINARY).current_dir(&folder).arg("pc-error").args(words).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        let ours = String::from_utf8(output.stdout).unwrap();
        let mut ours: Vec<&str> = ours.lines().collect();
        assert!(ours.remove(1).contains("pointgrade"));
        assert_eq!(ours.len(), theirs.lines().count(), "{command}");
        assert!(ours.pop().unwrap().starts_with("Job done! "));
        let differing = ours.into_iter().zip(theirs.lines()).filter(|(ours, theirs)| !agrees(ours, theirs));
        wrong.extend(differing.map(|(ours, theirs)| format!("{}: {ours:?}, not {theirs:?}", path.display())));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn takes_both_generations_of_syntax() {
    let lab = Lab::new();
    let expected =
        figures(lab.run("pc-error --fileA=ref.ply --fileB=bad.ply --color=1 --hausdorff=1 --resolution=255"));
    assert_eq!(expected.len(), 3 * 16);
    for words in [
        "-a ref.ply -b bad.ply -c 1 -d 1 -r 255 -l 0 --nbThreads=1",
        "-a ref.ply -b bad.ply -d --resolution 255 --dropdups 2 --neighborsProc 1 -c",
        "-a ref.ply -b good.ply -b bad.ply -n  --color --lidar --hausdorff=0 --hausdorff -r 255 --inputNorm=",
    ] {
        assert_eq!(figures(lab.run(&format!("pc-error {words}"))), expected, "{words}");
    }
}

#[test]
fn gives_the_figures_of_score() {
    let lab = Lab::new();
    let metrics = &lab.run("score ref.ply bad.ply --json --peak 255").json()[0]["metrics"];
    let lines = figures(lab.run("pc-error -a ref.ply -b bad.ply -c -r 255"));
    for (label, expected) in [
        ("mse1,PSNR (p2point)", &metrics["forward"]["d1_psnr"]),
        ("c[2],PSNR2", &metrics["backward"]["cr_psnr"]),
        ("c[0],PSNRF", &metrics["y_psnr"]),
    ] {
        let line = lines.iter().find(|line| line.contains(label)).unwrap();
        let found: f64 = line.rsplit(' ').next().unwrap().parse().unwrap();
        assert!((found - expected.as_f64().unwrap()).abs() < 1e-6, "{line}");
    }
}

#[test]
fn refuses_by_name_and_never_exits_0_on_a_bad_file() {
    let lab = Lab::new();
    lab.write("cut.ply", &lab.read("bad.ply")[..2000]);
    lab.cloud("dot.ply", &Cloud { positions: REFERENCE.positions[..1].to_vec(), ..Cloud::default() });
    for (words, cause) in [
        ("-a ref.ply -b bad.ply --normalCalcModificationEnable=1", "normalCalcModificationEnable"),
        ("-a ref.ply -b bad.ply --mseSpace=2", "mseSpace"),
        ("-a ref.ply -b bad.ply --dropdups=3", "dropdups"),
        ("-a ref.ply -b bad.ply -r -1", "resolution"),
        ("-a ref.ply -b bad.ply stray", "stray"),
        ("-b bad.ply", "fileA"),
        ("-a ref.ply", "fileB"),
        ("-a ref.ply -b missing.ply", "missing.ply"),
        ("-a ref.ply -b cut.ply", "cut.ply"),
        ("-a ref.ply -b bad.ply -n good.ply", "cannot take normals from good.ply"),
        ("-a ref.ply -b bad.ply -n ref.ply", "ref.ply has no normals"),
        ("-a dot.ply -b bad.ply", "give --resolution"),
    ] {
        assert!(!lab.run(&format!("pc-error {words}")).exits(2).says(cause).out.contains("mse1"));
    }
}

#[test]
#[cfg(unix)]
fn runs_under_the_names_of_pc_error() {
    let lab = Lab::new();
    let expected = figures(lab.run("pc-error -a ref.ply -b bad.ply"));
    for name in ["pc_error", "pc_error_d"] {
        assert_eq!(figures(lab.shell(&format!("ln -s \"$0\" {name} && ./{name} -a ref.ply -b bad.ply"))), expected);
    }
}
