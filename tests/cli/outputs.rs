use std::process::Stdio;

use crate::lab::Lab;

const PAIRS: &str = "reference,distorted\nref.ply,good.ply\n";

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let lab = Lab::new();
    lab.write("pairs.csv", PAIRS);
    lab.write("votes.csv", "reference,distorted,a\nref.ply,good.ply,4\n");
    lab.shell("ln -s good.ply soft && ln good.ply hard && ln -s . here").exits(0);
    let inputs = || ["ref.ply", "good.ply", "pairs.csv", "votes.csv"].map(|name| lab.read(name));
    let before = inputs();
    for command in ["score ref.ply good.ply --heatmap", "batch pairs.csv -o", "votes votes.csv -o"] {
        for output in ["ref.ply", "soft", "hard", "here/./good.ply"] {
            // `votes` meets the cloud before it has read which clouds are its inputs.
            let cause = if command.starts_with("votes") { "it is a point cloud" } else { "it is the input" };
            lab.run(&format!("{command} {output}")).exits(2).says(cause);
        }
        lab.run(&format!("{command} none/out")).exits(2).says("its folder");
        lab.run(&format!("{command} here")).exits(2).says("it is a folder");
    }
    lab.run("batch pairs.csv -o pairs.csv").exits(2).says("it is the input");
    lab.run("votes votes.csv -o votes.csv").exits(2).says("it is the input");
    lab.run("score --heatmap ref.ply good.ply bad.ply").exits(2).says("not an earlier heat map");
    lab.write("other.csv", "reference,distorted\nref.ply,good.ply\n");
    lab.run("batch other.csv -o bad.ply").exits(2).says("it is a point cloud");
    lab.write("x/good.ply", lab.read("good.ply"));
    lab.run("score ref.ply good.ply x/good.ply --heatmap h-{}.ply").exits(0);
    assert_eq!(lab.read("h-good.ply"), lab.read("h-x-good.ply"));
    lab.shell("ln pairs.csv out.csv.partial && \"$0\" batch pairs.csv -o out.csv")
        .exits(2)
        .says("other than partial results");
    assert!(inputs() == before);
}

#[test]
fn an_output_keeps_its_link_and_its_permissions() {
    let lab = Lab::new();
    lab.write("pairs.csv", PAIRS);
    let script = "umask 022; touch real; chmod 660 real; ln -s real link; for out in link new; do \"$0\" batch pairs.csv -o $out; done";
    assert_eq!(lab.shell(&format!("{script}; stat -c %a real new")).exits(0).out, "660\n644\n");
    assert!(lab.path("link").is_symlink() && lab.read("real") == lab.read("new"));
    assert_eq!(lab.run("batch pairs.csv -o -").exits(0).out.as_bytes(), lab.read("new"));
}

#[test]
fn a_write_that_fails_midway_leaves_the_old_file_and_nothing_else() {
    let lab = Lab::new();
    lab.write("heat.ply", "old");
    lab.shell("trap '' XFSZ; ulimit -f 8; \"$0\" score ref.ply good.ply --heatmap heat.ply")
        .exits(2)
        .says("cannot write heat.ply");
    assert_eq!(lab.read("heat.ply"), b"old");
    assert_eq!(lab.shell("ls -A | wc -l").out, "4\n");
    lab.shell("\"$0\" score ref.ply good.ply > /dev/full").exits(2).says("cannot write to standard output");
    lab.shell("\"$0\" score ref.ply none.ply 2> /dev/full").exits(2);
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_no_low_score() {
    let lab = Lab::new();
    for (options, status) in [("--json", 0), ("--csv", 0), ("--fail-below 4", 1)] {
        let (_, writer) = std::io::pipe().unwrap();
        let mut command = lab.command(&format!("score ref.ply good.ply bad.ply {options}"));
        assert_eq!(command.stdout(writer).stderr(Stdio::null()).status().unwrap().code(), Some(status), "{options}");
    }
}

#[test]
fn clouds_can_be_piped_in() {
    let lab = Lab::new();
    let piped = lab.shell("\"$0\" score <(cat ref.ply) <(cat bad.ply) --json").exits(0).json();
    assert_eq!(piped[0]["features"], lab.run("score ref.ply bad.ply --json").json()[0]["features"]);
}

#[test]
fn a_files_name_steers_neither_a_terminal_nor_a_spreadsheet() {
    let (lab, name) = (Lab::new(), "=a\u{1b}[2J\u{9b}\u{202e}\r.ply");
    lab.write(name, lab.read("good.ply"));
    for options in ["", " --json", " --csv", " --fail-below 5"] {
        let run = lab.run(&format!("score ref.ply {name} missing{name}{options}")).exits(2);
        assert!(!(run.out + &run.err).contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']), "{options}");
    }
    assert_eq!(lab.run(&format!("score ref.ply {name} --json")).json()[0]["distorted"]["name"], name);
    assert!(lab.run(&format!("score ref.ply {name} --csv")).out.contains("ref.ply,\"'=a"));
    assert!(
        !lab.run(&format!("score ref.ply good.ply --{name}")).exits(2).err.contains(['\u{1b}', '\u{9b}', '\u{202e}'])
    );
}
