use crate::common;
use crate::lab::{Lab, assert_near, numbers, texts};

/// A row per stimulus and a digit per subject. Subject 0 is erratic; subject 2 is only generous.
const PANEL: [&str; 12] = [
    "1152432432333333",
    "4543323222123113",
    "1242223333343332",
    "5455544354354555",
    "3343233332333343",
    "4243222322122222",
    "1132111212122231",
    "5354333443353332",
    "4553424334435543",
    "3233323322243342",
    "5254433434444543",
    "3243433333333334",
];

#[test]
fn both_layouts_give_what_the_sureal_package_gives() {
    // From `MosModel.run_modeling(subject_rejection=True)` in sureal 0.9.0, which rejects subject 0.
    let mos = [2.933333, 2.466667, 2.8, 4.4, 3.0, 2.2, 1.666667, 3.4, 3.8, 2.733333, 3.733333, 3.133333];
    let errors = [
        0.248168, 0.290593, 0.174574, 0.190238, 0.138013, 0.174574, 0.186871, 0.213809, 0.242997, 0.181703, 0.206252,
        0.133333,
    ];
    let student_t = 2.144787;

    let lab = Lab::new();
    let (mut wide, mut long) = ("stimulus".to_owned(), "subject,stimulus,vote".to_owned());
    wide.extend((0..16).map(|subject| format!(",s{subject}")));
    for (stimulus, votes) in ('a'..).zip(PANEL) {
        wide += &format!("\n{stimulus}");
        for (subject, vote) in votes.chars().enumerate() {
            wide += &format!(",{vote}");
            long += &format!("\ns{subject},{stimulus},{vote}");
        }
    }
    for votes in [wide, long] {
        lab.write("votes.csv", votes);
        lab.run("votes votes.csv -o scores.csv").exits(0).says("rejected s0:").says("of 15 subjects");
        assert_near(&numbers(&lab.table("scores.csv"), "mos"), &mos, 1e-6);
        assert_near(&numbers(&lab.table("scores.csv"), "ci"), &errors.map(|error| student_t * error), 1e-5);
    }
    lab.run("votes votes.csv -o scores.csv --no-screening").exits(0).says("of 16 subjects");
}

#[test]
fn a_stimulus_on_which_all_agree_counts_against_nobody() {
    let lab = Lab::new();
    lab.write("votes.csv", "stimulus,a,b,c\nx,5,5,\ny,1,1,\nz,2,3,4\n");
    lab.run("votes votes.csv -o scores.csv").exits(0).says("rejected no subject");
    assert_eq!(numbers(&lab.table("scores.csv"), "votes"), [2.0, 2.0, 3.0]);
}

#[test]
#[ignore = "needs the outside data"]
fn g_pcd_gives_its_published_scores_and_intervals() {
    let (shared, data) = (common::shared(), common::data());
    let (lab, pairs) = (Lab::new(), std::path::absolute(data).unwrap().join("rated/pairs.csv"));
    lab.write("votes.csv", std::fs::read(shared.join("tables/g-pcd-votes.csv")).unwrap());
    lab.write("pairs.csv", std::fs::read(pairs).unwrap());
    lab.run("votes votes.csv --pairs pairs.csv -o scores.csv").exits(0).says("rejected no subject").says("40 scores");
    let (scores, published) = (lab.table("scores.csv"), lab.table("pairs.csv"));
    let place = |file| texts(&published, "distorted").iter().position(|other| *other == file).unwrap();
    for column in ["mos", "ci"] {
        let cells = texts(&scores, "distorted").into_iter().map(|file| texts(&published, column)[place(file)]);
        assert_near(&numbers(&scores, column), &cells.map(|cell| cell.parse().unwrap()).collect::<Vec<_>>(), 1e-4);
    }
}

#[test]
fn a_tests_vote_files_feed_batch_from_any_folder() {
    let lab = Lab::new();
    let file = |subject, [hidden, bad]: [u8; 2]| {
        let trials = [("good.ply", 1, true), ("ref.ply", hidden, false), ("bad.ply", bad, false)];
        let rows =
            trials.map(|(file, vote, training)| format!("{subject},acr,jar,ref.ply,{file},{vote},5.1,{training}\n"));
        format!("subject,method,content,reference,distorted,vote,seconds,training\n{}", rows.concat())
    };
    lab.write("votes/a.csv", file("a", [4, 1]));
    lab.write("votes/b.csv", file("b", [5, 3]));
    lab.write("votes/b-again.csv", file("b", [5, 3]));
    lab.write("votes/c.csv", file("c", [5, 3]).replace("jar", "Jar"));
    lab.run("votes votes/a.csv votes/c.csv -o scores.csv").exits(2).says("two contents");
    lab.run("votes votes/a.csv -o votes/scores.csv").exits(0).says("give --root");
    for (options, scores) in [("--root . ", "votes/scores.csv"), ("", "scores.csv")] {
        lab.run(&format!("votes votes/a.csv votes/b.csv votes/b-again.csv {options}-o {scores}"))
            .exits(0)
            .says("2 votes that came twice");
        lab.run(&format!("batch {scores} -o results.csv")).exits(0);
        let results = lab.table("results.csv");
        assert_eq!(texts(&results, "content"), ["jar", "jar"]);
        assert_eq!([numbers(&results, "mos"), numbers(&results, "dmos")], [[2.0, 4.5], [2.5, 5.0]]);
    }
}

#[test]
fn another_scale_is_refused_until_it_is_named() {
    let lab = Lab::new();
    lab.write("votes.csv", "stimulus,a,b,mos\nbad,0,50,25\nhidden,100,100,100\n");
    lab.write("lists/pairs.csv", "reference,distorted,codec\n../ref.ply,../bad.ply,x\n");
    lab.run("votes votes.csv -o scores.csv").exits(2).says("line 2: a \"0\" is not on the scale of 1 to 5");
    assert!(!lab.path("scores.csv").exists());
    lab.run("votes votes.csv -o scores.csv --scale 0:100 --pairs lists/pairs.csv")
        .exits(0)
        .says("no such file: hidden");
    let scores = lab.table("scores.csv");
    assert_eq!(scores.texts(&scores.rows[0], &["distorted", "codec", "mos", "votes"]), ["bad.ply", "x", "2", "2"]);
}

#[test]
fn only_votes_count_as_votes() {
    let lab = Lab::new();
    for votes in [
        "user,stimulus,score\n1,a,5\n2,a,5\n3,a,5\n1,b,2\n2,b,2\n3,b,2\n",
        "Subject ID,stimulus,rating\n1,a,5\n1,b,2\n",
        "stimulus,rate_point,anna,ben,Mean score,Std Dev,MOS(1-5),score\na,1,5,5,1,1,1,1\nb,3,2,2,1,1,1,1\n",
        "stimulus,Score 1,Score 2,Score 3,bpp\na,5,5,5,1.5\nb,2,2,2,1\nMean,3.5,3.5,3.5,\n",
    ] {
        lab.write("votes.csv", votes);
        lab.run("votes votes.csv -o scores.csv").exits(0);
        assert_eq!(numbers(&lab.table("scores.csv"), "mos"), [5.0, 2.0], "{votes}");
    }
    lab.write("votes.csv", "who,stimulus,opinion\n1,a,5\n2,a,5\n");
    lab.run("votes votes.csv -o scores.csv").exits(2).says("has an earlier row too");
}
