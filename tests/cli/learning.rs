//! `train` and `evaluate`, on made-up ratings whose law is known.

use pointgrade::internal::features::Feature;
use serde_json::Value;

use crate::common;
use crate::lab::Lab;

/// Two studies of the same four contents. Ratings fall with the damage, and `harsh` rates 0.8 lower.
fn ratings(tamper: impl Fn(&str, f64) -> f64) -> String {
    let names: Vec<String> = Feature::all().map(|feature| feature.to_string()).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut text = format!("study,content,mos,d1_mse,{}\n", names.join(","));
    for (study, offset) in [("kind", 0.4), ("harsh", -0.4)] {
        for (content, step) in ["a", "b", "c", "<d>"].into_iter().flat_map(|name| (0..8).map(move |step| (name, step)))
        {
            let damage = (f64::from(step) + random.f64()) / 8.0;
            let value = |name: &String| match name.split('.').next() {
                Some("patch" | "cell") => 0.2 + 0.3 * damage,
                Some("local") => 0.9 - 0.5 * damage,
                _ => 0.0,
            };
            let values: Vec<String> = names.iter().map(|name| value(name).to_string()).collect();
            let mos = tamper(content, 4.5 - 3.0 * damage + offset);
            text += &format!("{study},{content},{mos},{damage},{}\n", values.join(","));
        }
    }
    text
}

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("rated.csv", ratings(|_, mos| mos));
    lab
}

fn figure(json: &Value, pointer: &str) -> f64 {
    json.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {json}"))
}

#[test]
fn a_trained_model_aligns_the_studies_and_scores_a_pair() {
    let lab = lab();
    lab.run("train rated.csv --features patch.*.geometry.* --tune -o model.json").exits(0).says("64 rows of 4");
    let model: Value = serde_json::from_slice(&lab.read("model.json")).unwrap();
    assert_eq!(model["inputs"].as_array().unwrap().len(), 4);
    assert!((figure(&model, "/training/offsets/harsh") - 0.4).abs() < 0.05);

    let judged = &lab.run("evaluate rated.csv --model model.json --json").exits(0).says("flatters").json()[0];
    assert!(figure(judged, "/studies/kind/plcc") > 0.99 && figure(judged, "/studies/kind/n") == 32.0);
    assert!((figure(judged, "/studies/kind/rmse") - 0.4).abs() < 0.06);
    assert!(figure(judged, "/studies/kind/baselines/d1_mse/plcc") > 0.9999);

    let scores = lab.run("score ref.ply good.ply bad.ply --model model.json --json").exits(0).json();
    assert!(figure(&scores[0], "/score") > figure(&scores[1], "/score") + 1.0);
}

#[test]
fn a_held_out_content_has_no_say_in_its_own_scores() {
    let lab = lab();
    // Under another spelling too, and with ratings that would pull any model, alignment or tuning that saw them.
    lab.write(
        "flipped.csv",
        ratings(|content, mos| if content == "a" { 6.0 - mos } else { mos }).replace("harsh,a", "harsh,A"),
    );
    for how in ["--features patch --tune", "--features default", "--features local --train-on kind"] {
        let [honest, flipped] = ["rated", "flipped"].map(|table| {
            let json = &lab.run(&format!("evaluate {table}.csv --cross-validate {how} --json")).exits(0).json()[0];
            figure(json, "/studies/harsh/folds/a/plcc")
        });
        assert!(honest > 0.95 && (honest + flipped).abs() < 1e-9, "{how}: {honest} and {flipped}");
    }
}

#[test]
fn a_held_out_kind_has_no_say_either() {
    let lab = lab();
    lab.write("shifted.csv", ratings(|_, mos| mos).replace("kind,", "lenient,"));
    let error = |how: &str| {
        let words = format!("evaluate shifted.csv --cross-validate --features patch --no-align --json{how}");
        figure(&lab.run(&words).exits(0).json()[0], "/studies/harsh/rmse")
    };
    // Learning from both studies splits their gap of 0.8. Learning from the other alone leaves all of it.
    assert!((error("") - 0.4).abs() < 0.15 && (error(" --hold-out study") - 0.8).abs() < 0.15);
}

#[test]
fn training_refuses_too_many_rows_and_colorless_pairs_by_their_cause() {
    let lab = Lab::new();
    let rows: String = (0..10_001).map(|row| format!("{},3,0.{row}\n", row % 30)).collect();
    lab.write("many.csv", format!("content,mos,patch.forward.geometry.mean\n{rows}"));
    lab.run("train many.csv --features patch.forward.geometry.mean --tune -o m.json").exits(2).says("10001 rows");
    lab.run("train many.csv --features patch -o m.json").exits(2).says("--features geometry");
}

#[test]
fn prints_the_papers_tables_and_draws_a_plot() {
    let lab = lab();
    let tables = lab.run("evaluate rated.csv --paper").exits(0).out;
    for part in ["Table 1", "patch.backward.*", "patch.*.roughness.*", "d1_mse", "Table 5"] {
        assert!(tables.contains(part), "no {part} in {tables}");
    }
    lab.run("evaluate rated.csv --cross-validate --features geometry --only study=kind --plot plot.svg").exits(0);
    let plot = String::from_utf8(lab.read("plot.svg")).unwrap();
    assert_eq!(plot.matches("<circle").count(), 32);
    assert!(plot.contains("&lt;d&gt;") && !plot.contains("<d>"));
}

#[test]
fn names_what_is_wrong() {
    let lab = lab();
    lab.write("percent.csv", ratings(|_, mos| mos * 20.0));
    lab.write("bare.csv", "content,mos\na,3\n");
    lab.write("cut.json", "{\"schema\": 1, \"name\": ");
    for (words, cause) in [
        ("train rated.csv --features sparkle -o m.json", "no feature matches \"sparkle\""),
        ("train rated.csv --features patch -o rated.csv", "it is the input"),
        ("train percent.csv --features patch -o m.json", "line 2: mos"),
        ("train bare.csv --features patch -o m.json", "pointgrade batch computes them"),
        ("train rated.csv --features patch --only codec=x -o m.json", "no table has a column \"codec\""),
        ("evaluate rated.csv --cross-validate --only content=a", "at least two contents"),
        ("evaluate rated.csv --train-on nobody", "\"nobody\""),
        ("evaluate rated.csv --features patch", "--cross-validate"),
        ("evaluate rated.csv --model cut.json", "cut.json is damaged"),
    ] {
        lab.run(words).exits(2).says(cause);
    }
    assert!(!lab.path("m.json").exists());
}

#[test]
#[ignore = "needs the outside data"]
fn the_local_model_keeps_its_held_out_accuracy() {
    let shared = common::shared();
    let lab = Lab::new();
    lab.write("table.csv", std::fs::read(shared.join("tables/local-features.csv")).unwrap());
    let json = &lab.run("evaluate table.csv --cross-validate --features local --json").exits(0).json()[0];
    for (study, plcc, srocc) in [("BASICS", 0.93, 0.865), ("WPC", 0.885, 0.88), ("SJTU-PCQA", 0.86, 0.83)] {
        let found = ["plcc", "srocc"].map(|name| figure(json, &format!("/studies/{study}/{name}")));
        assert!(found[0] >= plcc && found[1] >= srocc, "{study}: {found:?}");
    }
    assert!((0.85..=0.95).contains(&figure(json, "/pooled/coverage")));
}

#[test]
#[ignore = "needs the outside data"]
fn the_default_score_keeps_its_held_out_accuracy() {
    let lab = Lab::new();
    lab.write("table.csv", std::fs::read(common::shared().join("tables/local-features.csv")).unwrap());
    for folder in ["rated", "damaged"] {
        let pairs = common::data().join(folder).join("pairs.csv");
        assert!(lab.command(&format!("batch -o {folder}.csv")).arg(pairs).output().unwrap().status.success());
    }
    let evaluate =
        |words: &str| lab.run(&format!("evaluate {words} --cross-validate --json")).exits(0).json().remove(0);
    let all = evaluate("rated.csv damaged.csv table.csv --except study=G-PCD");
    let of = |study: &str, name: &str| figure(&all["studies"][study], &format!("/{name}"));
    assert!(of("model-labelled", "srocc") >= 0.96 && of("model-labelled", "rmse") <= 0.33);
    assert!(of("ICIP20", "plcc") >= 0.95 && of("ICIP20", "rmse") <= 0.37 && of("ICIP20", "fold_mean_plcc") >= 0.98);
    assert!(of("SJTU-PCQA (rated.csv)", "plcc") >= 0.93);

    let kinds = evaluate("rated.csv damaged.csv table.csv --except study=G-PCD --hold-out kind");
    assert!(figure(&kinds, "/studies/model-labelled/srocc") >= 0.94);
    let geometry =
        evaluate("rated.csv --features geometry --only study=G-PCD --only study=SJTU-PCQA --except distorted=*CN*");
    assert!(figure(&geometry, "/studies/G-PCD/plcc") >= 0.941 && figure(&geometry, "/studies/G-PCD/srocc") >= 0.946);
}
