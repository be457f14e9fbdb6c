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

/// Runs `votes` on a table, without screening. Gives each stimulus as "name mos/votes", and what was said.
#[track_caller]
fn tally(lab: &Lab, votes: &str, options: &str) -> (String, String) {
    lab.write("votes.csv", votes);
    let run = lab.run(format!("votes votes.csv -o - --no-screening {options}").trim_end()).exits(0);
    let scores = run.table();
    let cells = scores.rows.iter().map(|row| scores.texts(row, &["stimulus|distorted", "mos", "votes"]));
    let lines: Vec<String> = cells.map(|cells| format!("{} {}/{}", cells[0], cells[1], cells[2])).collect();
    (lines.join(", "), run.err)
}

#[track_caller]
fn refusal(lab: &Lab, votes: &str, message: &str) {
    lab.write("votes.csv", votes);
    lab.run("votes votes.csv -o -").exits(2).says(message);
}

#[test]
fn every_layout_gives_the_same_scores() {
    let lab = Lab::new();
    for votes in [
        "user,stimulus,score\n1,a,5\n2,a,4\n1,b,2\n2,b,1\n",
        "Subject ID,name,rating\n1,a,5\n2,a,4\n1,b,2\n2,b,1\n",
        "participant,name,distorted,vote,age\n1,Ann,a,5,30\n2,Bob,a,4,41\n1,Ann,b,2,30\n2,Bob,./b,1,41\n",
        "name,stimulus,vote\nAnn,a,5\nBob,a,4\nann,b,2\nBOB,b,1\n",
        "stimulus,rate_point,anna,ben,Mean score,Std Dev,MOS(1-5)\na,1,5,4,4.5,0.71,4.5\nb,3,2,1,1.5,0.71,1.5\n",
        "No,stimulus,Score 1,Score 2,Score 3,bpp\n1,a,5,4,,1.5\n2,b,2,,1,1\n,Mean,3.5,4,1,\n",
        "stimulus,anna,ben,Std Dev,Total score\na,5,4,1,1\nb,2,1,1,1\n",
        "name,stimulus,score,time\nAnn,a,5,1\nBob,a,4,2\nAnn,b,2,3\nBob,b,1,4\n",
        "Timestamp,What is your name?,a,b\n1/2/2026,Ann,5,2\n1/2/2026,Bob,4,1\n1/3/2026,Ann,5,2\n",
        "name,s1,s2\na,5,4\nb,2,1\n",
        "Timestamp,Name,a,b\n1/2/2026 10:00:00,Ann,5,2\n1/2/2026 10:05:00,Bob,4,1\n",
        "Timestamp,Age,Rate it [a],Rate it [b]\n1/2/2026 10:00:00,30,5 - Best,2 - Poor\n1/2/2026,41,4 - Good,1 - Bad\n",
        "participant,name,a,b,Mean\n1,Ann,5,2,3.5\n2,Bob,4,1,2.5\nAverage,,4.5,1.5,3\n",
    ] {
        assert_eq!(tally(&lab, votes, "").0, "a 4.5/2, b 1.5/2", "{votes}");
    }
    assert_eq!(tally(&lab, "Name,a.ply,b.ply\nAnn,5,2\nBob,4,1\n", "").0, "a.ply 4.5/2, b.ply 1.5/2");
}

#[test]
fn a_subject_counts_whatever_their_name() {
    let lab = Lab::new();
    for name in ["SD", "NO", "Ci Wang", "Max", "Min", "N", "Sem", "ID", "QP", "Max Level"] {
        for header in [format!("{name},Ann,Bob,Cy"), format!("Ann,{name},Bob,Cy"), format!("Ann,Bob,Cy,{name}")] {
            let votes = format!("stimulus,{header}\na,1,5,5,1\nb,4,2,3,5\nc,2,3,1,2\n");
            assert_eq!(tally(&lab, &votes, "").0, "a 3/4, b 3.5/4, c 2/4", "{header}");
        }
    }
    assert_eq!(tally(&lab, "stimulus,Ann,SD,NO,Ci Wang\na,1,5,5,1\n", "").0, "a 3/4");
    assert_eq!(tally(&lab, "stimulus,Ann,Bit,Bob,Cy\na,1,5,5,1\n", "").0, "a 3/4");
}

#[test]
fn a_summary_is_left_out_whatever_its_name() {
    let lab = Lab::new();
    let panel: Vec<Vec<f64>> =
        PANEL.iter().map(|row| row.bytes().map(|vote| f64::from(vote - b'0')).collect()).collect();
    let summaries = |votes: &[f64]| {
        let n = votes.len() as f64;
        let mean = votes.iter().sum::<f64>() / n;
        let std = (votes.iter().map(|vote| (vote - mean).powi(2)).sum::<f64>() / (n - 1.0)).sqrt();
        let (min, max) = (votes.iter().copied().fold(5.0, f64::min), votes.iter().copied().fold(1.0, f64::max));
        format!("{min},{max},{mean:.2},{std:.3},{:.4},{n}", std / n.sqrt())
    };
    let join = |votes: &[f64]| votes.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
    let subjects = ('A'..='P').map(|letter| format!("{letter}x")).collect::<Vec<_>>().join(",");
    let rows = || ('a'..).zip(&panel);
    let bare: String = rows().map(|(name, votes)| format!("{name},{}\n", join(votes))).collect();
    let (expected, _) = tally(&lab, &format!("stimulus,{subjects}\n{bare}"), "");
    assert!(expected.starts_with("a 2.8125/16, "), "{expected}");

    let means: Vec<f64> = (0..16).map(|subject| panel.iter().map(|row| row[subject]).sum::<f64>() / 12.0).collect();
    for (columns, row) in [("min,max,MOS,SD,SEM,N", "Average score"), ("klein,groß,Mittel,Streuung,SF,Zahl", "Schnitt")]
    {
        let after: String =
            rows().map(|(name, votes)| format!("{name},{},{}\n", join(votes), summaries(votes))).collect();
        let before: String =
            rows().map(|(name, votes)| format!("{name},{},{}\n", summaries(votes), join(votes))).collect();
        for votes in [
            format!("stimulus,{subjects},{columns}\n{after}{row},{}\n", join(&means)),
            format!("stimulus,{columns},{subjects}\n{row},,,,,,,{}\n{before}", join(&means)),
        ] {
            let (scores, said) = tally(&lab, &votes, "");
            assert_eq!(scores, expected, "{said}");
            assert!(
                said.contains(&format!("summaries of the votes, unless you name them with --count: the row \"{row}\""))
            );
        }
    }
    // The best stimulus gets each subject's highest vote, and is no summary.
    let with_reference = format!("stimulus,{subjects}\n{bare}original,{}\n", join(&[5.0; 16]));
    assert_eq!(tally(&lab, &with_reference, "").0, expected + ", original 5/16");
    assert_eq!(tally(&lab, "stimulus,a,b,c,min,max,SEM\nx,2,3,4,2,4,0.577\n", "").0, "x 3/3");
    assert_eq!(tally(&lab, "stimulus,a,b\nx,5,3\ny,1,3\nOverall,3,3\n", "").0, "x 4/2, y 2/2");
    // A fraction in a summary's column casts no doubt on its row.
    let rounded = "stimulus,a,b,c,d,Moyenne\nx,5,4,3,4,4\ny,1,2,3,2,2\ncolor noise,2,4,3,4,3.3\n";
    assert_eq!(tally(&lab, rounded, "").0, "color noise 3.25/4, x 4/4, y 2/4");
}

#[test]
fn what_is_ambiguous_stops_and_names_the_option_that_settles_it() {
    let lab = Lab::new();
    let names = "name,ann,bob\nx,5,4\ny,3,1\n";
    refusal(&lab, names, "--rows stimuli or --rows subjects");
    assert_eq!(tally(&lab, names, "--rows stimuli").0, "x 4.5/2, y 2/2");
    assert_eq!(tally(&lab, names, "--rows subjects").0, "ann 4/2, bob 2.5/2");

    let wrong_mean = "stimulus,ann,bob,Mos\nx,5,4,3\ny,3,1,5\n";
    refusal(&lab, wrong_mean, "--count \"Mos\" or --skip \"Mos\"");
    assert_eq!(tally(&lab, wrong_mean, "--count mos").0, "x 4/3, y 3/3");
    assert_eq!(tally(&lab, wrong_mean, "--skip mos").0, "x 4.5/2, y 2/2");

    let passes = "subject,stimulus,pass,vote\na,x,1,5\na,x,2,3\nb,x,1,4\nb,x,2,2\n";
    refusal(&lab, passes, "--skip pass or --conditions pass");
    assert_eq!(tally(&lab, passes, "--skip pass").0, "x 3.5/2");
    assert_eq!(tally(&lab, passes, "--conditions pass").0, "x 4.5/2, x 2.5/2");

    refusal(&lab, "stimulus,a,b,c,best\nw,5,4,3,5\nx,1,2,3,3\ny,2,4,3,4\nz,3,1,2,3\n", "--skip \"best\"");
    refusal(&lab, "who,stimulus,opinion\n1,a,5\n2,a,5\n", "has an earlier row too");
    refusal(&lab, "participant,name,model,vote\n1,Ann,a,5\n1,Ann,b,2\n2,Bob,a,4\n", "no column \"stimulus\"");
    refusal(&lab, "stimulus,ann,SD\nx,5,4\ny,3,44\nz,1,2\n", "line 3: SD \"44\" is not on the scale");
    refusal(&lab, "stimulus,ann,bob\nx,5,4\ny,3,4x\n", "line 3: bob \"4x\" is not a number");
}

#[test]
fn one_name_under_two_conditions_is_two_stimuli() {
    let lab = Lab::new();
    for (column, [one, other]) in
        [("codec", ["gpcc", "vpcc"]), ("point_size", ["1", "2"]), ("splat", ["disc", "square"])]
    {
        for votes in [
            format!(
                "subject,stimulus,{column},vote,lag\na,x,{one},5,7\nb,x,{one},4,8\na,x,{other},2,9\nb,x,{other},1,6"
            ),
            format!("stimulus,{column},a,b\nx,{one},5,4\nx,{other},2,1\n"),
        ] {
            assert_eq!(tally(&lab, &votes, "").0, "x 4.5/2, x 1.5/2", "{votes}");
            assert_eq!(texts(&lab.run("votes votes.csv -o -").table(), column), [one, other]);
        }
    }
    lab.write("votes.csv", "stimulus,codec,a,b\nr1,gpcc,5,4\nr1,vpcc,2,1\n");
    lab.write("pairs.csv", "reference,distorted,codec\nref.ply,v/r1.drc,vpcc\nref.ply,g/r1.ply,gpcc\n");
    let scores = lab.run("votes votes.csv --pairs pairs.csv -o -").exits(0).table();
    assert_eq!([texts(&scores, "distorted"), texts(&scores, "mos")], [["g/r1.ply", "v/r1.drc"], ["4.5", "1.5"]]);

    // Votes from before the view was recorded join the later ones.
    assert_eq!(tally(&lab, "subject,stimulus,vote,point_size\na,x,5,\nb,x,4,2px\n", "").0, "x 4.5/2");
}

#[test]
fn a_subjects_repeats_count_as_one_vote() {
    let lab = Lab::new();
    let once: String = [5, 5, 4, 5, 5, 5, 3].iter().zip(1..).map(|(vote, i)| format!("s{i},a,{vote},{i}\n")).collect();
    let votes = format!("subject,stimulus,vote,time\n{once}s0,a,5,10\ns0,a,5,11\nS0,a,5,12\ns0,a,5,13\n");
    let (scores, said) = tally(&lab, &votes, "");
    assert_eq!(scores, "a 4.625/8");
    assert!(said.contains("s0 voted 4 times on a"), "{said}");
    assert_near(&numbers(&lab.run("votes votes.csv -o -").table(), "ci"), &[0.622], 0.0005);
}

#[test]
fn posted_json_is_read_with_one_vote_per_id() {
    let lab = Lab::new();
    let vote = |subject: &str, vote: u8, id: &str, training: bool| {
        let vote = serde_json::json!({"schema": 1, "subject": subject, "reference": "r.ply", "distorted": "a.ply",
            "vote": vote, "id": id, "training": training, "reference_side": null, "camera_path": [[0, 1]], "display": {}});
        vote.to_string()
    };
    let votes =
        [vote("a", 1, "v0", true), vote("a", 5, "v1", false), vote("a", 5, "v1", false), vote("b", 4, "v2", false)];
    let list = format!("[\n{}\n]", votes.join(",\n"));
    for text in [votes.join("\r\n"), format!("\u{feff}{list}"), format!("{{\"votes\":{list}}}")] {
        let (scores, said) = tally(&lab, &text, "");
        assert_eq!(scores, "a.ply 4.5/2");
        assert!(said.contains("1 vote that came twice"), "{said}");
    }
    refusal(&lab, &format!("{}\n{}", votes[1], &votes[3][..30]), "bad JSON: EOF while parsing");
    refusal(&lab, &format!("{}\n{}", votes[1], vote("b", 9, "v3", false)), "line 2: vote \"9\" is not on the scale");
    refusal(&lab, r#"{"schema": 1, "trials": []}"#, "has no \"vote\"");
}

#[test]
fn screening_divides_by_one_less_than_the_panel() {
    // The first subject lies 2.06 deviations out if they divide by N, and 1.96 if by N - 1.
    let lab = Lab::new();
    let subjects: String = (0..10).map(|subject| format!(",s{subject}")).collect();
    lab.write("votes.csv", format!("stimulus{subjects}\nx,4,3,3,2,2,2,2,2,1,1\ny,2,3,3,4,4,4,4,4,5,5\n"));
    lab.run("votes votes.csv -o -").exits(0).says("rejected no subject");
}

#[test]
#[ignore = "needs the outside data"]
fn reported_cases_give_their_right_results() {
    let lab = Lab::new();
    let read = |name: &str| std::fs::read_to_string(common::shared().join("cases").join(name)).unwrap();
    assert!(tally(&lab, &read("double_submit.csv"), "").0.contains("a.ply 4.625/8"));
    lab.write("votes.csv", read("screening.csv"));
    lab.run("votes votes.csv -o -").exits(0).says("rejected s4:").says("of 14 subjects");
}

#[test]
fn four_thousand_subjects_are_all_counted() {
    let row = |cell: fn(usize) -> String| (0..4000).map(cell).collect::<Vec<_>>().join(",");
    let votes = format!("stimulus,{}\nx,{}\n", row(|i| format!("w{i}w")), row(|i| (1 + i % 5).to_string()));
    assert_eq!(tally(&Lab::new(), &votes, "").0, "x 3/4000");
}

#[test]
fn a_votes_file_of_version_0_1_opens_whole() {
    let (scores, _) = tally(&Lab::new(), include_str!("../golden/0.1.0/viewing-test/votes-s01.csv"), "");
    assert_eq!(scores, "a.ply 3/1, a1.ply 4/1, b.ply 4/1, b1.ply 3/1");
}
