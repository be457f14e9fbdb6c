use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use pointgrade::internal::cloud::sample::{self, Distortion};

use crate::lab::{Lab, REFERENCE};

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
            let cause = if command.starts_with("votes") { "not an earlier table" } else { "it is the input" };
            lab.run(&format!("{command} {output}")).exits(2).says(cause);
        }
        lab.run(&format!("{command} none/out")).exits(2).says("its folder");
        lab.run(&format!("{command} here")).exits(2).says("it is a folder");
    }
    lab.run("batch pairs.csv -o pairs.csv --force").exits(2).says("it is the input");
    lab.run("votes votes.csv -o votes.csv").exits(2).says("it is the input");
    lab.run("score --heatmap ref.ply good.ply bad.ply").exits(2).says("not an earlier heat map");
    lab.write("other.csv", "reference,distorted\nref.ply,good.ply\n");
    lab.run("batch other.csv -o bad.ply").exits(2).says("not an earlier table of results");
    lab.write("x/good.ply", lab.read("good.ply"));
    lab.run("score ref.ply good.ply x/good.ply --heatmap h-{}.ply").exits(0);
    assert_eq!(lab.read("h-good.ply"), lab.read("h-x-good.ply"));
    lab.shell("ln pairs.csv out.csv.partial && \"$0\" batch pairs.csv -o out.csv")
        .exits(2)
        .says("other than partial results");
    assert!(inputs() == before);
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let lab = Lab::new();
    let mut votes = String::from("content,reference,distorted,ann,bob\n");
    for i in 0..12 {
        let (name, strength) = (format!("{i}.ply"), 0.1 * (i + 1) as f32);
        lab.cloud(&name, &sample::distort(&REFERENCE, Distortion::Noise, strength));
        votes += &format!("jar,ref.ply,{name},{},{}\n", 5 - i / 3, 5 - i / 4);
    }
    lab.write("votes.csv", &votes);
    lab.run("votes votes.csv -o rated.csv").exits(0);
    lab.run("batch rated.csv -o rows.csv").exits(0);
    let commands = [
        ("votes votes.csv -o", "scores"),
        ("batch one.csv -o", "results"),
        ("train rows.csv --features geometry -o", "model"),
        ("evaluate rows.csv --plot", "plot"),
        ("score ref.ply good.ply --heatmap", "heatmap"),
    ];
    lab.write("one.csv", "reference,distorted,mos,ci,std,votes\nref.ply,good.ply,4,1,1,2\n");
    let theirs = [
        ("their-votes", votes.into_bytes()),
        ("their-cloud", [b"\xef\xbb\xbf", &lab.read("bad.ply")[..]].concat()),
        ("their-plan", br#"{"schema":1,"training":[],"trials":[]}"#.to_vec()),
        ("their-drawing", b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec()),
    ];
    theirs.iter().for_each(|(name, bytes)| lab.write(name, bytes));
    for (command, output) in commands {
        lab.write(output, "");
        lab.run(&format!("{command} {output}")).exits(0);
        lab.run(&format!("{command} {output}")).exits(0);
    }
    for (command, own) in commands {
        let others = commands.iter().map(|(_, output)| *output).chain(theirs.iter().map(|(name, _)| *name));
        for other in others.filter(|other| *other != own) {
            let before = lab.read(other);
            lab.run(&format!("{command} {other}")).exits(2).says("--force");
            assert!(lab.read(other) == before, "{command} {other}");
        }
        lab.write("notes", "keep");
        lab.run(&format!("{command} notes --force")).exits(0);
        assert!(lab.read("notes") == lab.read(own), "{command}");
    }
}

#[test]
fn a_signal_in_mid_write_ends_the_program_and_leaves_no_draft() {
    let lab = Lab::new();
    lab.cloud("large.ply", &sample::reference(30_000));
    let drafts = || {
        let files = std::fs::read_dir(lab.path("")).unwrap().flatten();
        let drafts = files.filter(|file| file.file_name().to_string_lossy().starts_with('.'));
        drafts.filter(|draft| draft.metadata().is_ok_and(|draft| draft.len() > 0)).count()
    };
    for signal in [2, 15] {
        // A run can finish before its draft is seen, or before the signal arrives.
        let interrupted = (0..20).any(|_| {
            let mut command = lab.command("score large.ply large.ply --heatmap heat.ply");
            let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
            let mut killer = Command::new("sh");
            let killer = killer.args(["-c", &format!("read go && kill -{signal} {}", child.id())]);
            let mut killer = killer.stdin(Stdio::piped()).spawn().unwrap();
            while child.try_wait().unwrap().is_none() {
                if drafts() > 0 {
                    killer.stdin.as_mut().unwrap().write_all(b"\n").unwrap();
                    break;
                }
            }
            killer.wait().unwrap();
            child.wait().unwrap().signal() == Some(signal)
        });
        assert!(interrupted);
        assert_eq!(drafts(), 0);
    }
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
    lab.shell("trap '' XFSZ; ulimit -f 8; \"$0\" score ref.ply good.ply --heatmap heat.ply --force")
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
