use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::*;

fn trial(content: usize, level: usize) -> Value {
    json!({"content": format!("c{content}"), "reference": format!("{content}.ply"), "distorted": format!("{content}_{level}.ply")})
}

/// A DSIS plan with so many trials of each content, and `more` laid over it.
fn plan(counts: &[usize], more: Value) -> Result<Plan, Error> {
    let trials =
        counts.iter().enumerate().flat_map(|(content, &count)| (0..count).map(move |level| trial(content, level)));
    let mut plan = json!({"schema": 1, "method": "dsis", "minimum_seconds": 5, "trials": trials.collect::<Vec<_>>()});
    plan.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    Plan::read(&plan.to_string())
}

fn order(plan: &Plan, subject: &str) -> Vec<String> {
    plan.clone().schedule(subject).steps.into_iter().map(|step| step.trial.distorted).collect()
}

fn repeats(steps: &[Step]) -> usize {
    steps.windows(2).filter(|pair| pair[0].trial.content == pair[1].trial.content).count()
}

#[test]
fn every_trial_comes_once_and_contents_repeat_only_when_they_must() {
    let mut rng = Rng::with_seed(1);
    for subject in 0..2000 {
        let counts: Vec<usize> = (0..rng.usize(1..5)).map(|_| rng.usize(1..7)).collect();
        let (total, most) = (counts.iter().sum::<usize>(), *counts.iter().max().unwrap());
        let steps = plan(&counts, json!({"training": [trial(0, 9)]})).unwrap().schedule(&subject.to_string()).steps;
        assert!(steps[0].training && steps.len() == total + 1);
        assert_eq!(steps.iter().map(|step| &step.trial.distorted).collect::<BTreeSet<_>>().len(), total + 1);
        assert_eq!(repeats(&steps[1..]), (2 * most).saturating_sub(total + 1), "{counts:?}");
        assert_eq!(repeats(&steps[..2]), usize::from(2 * counts[0] > total), "{counts:?}");
    }
}

#[test]
fn order_and_side_follow_the_subject_and_the_seed() {
    let (first, second) = (plan(&[4; 3], json!({})).unwrap(), plan(&[4; 3], json!({"seed": 2})).unwrap());
    assert_eq!(order(&first, "s01"), order(&first, "s01"));
    assert_ne!(order(&first, "s01"), order(&second, "s01"));

    let (mut left, mut openers) = (0, BTreeMap::new());
    for subject in (0..1200).map(|number| format!("s{number:02}")) {
        left += usize::from(first.clone().schedule(&subject).reference_left);
        *openers.entry(order(&first, &subject).remove(0)).or_insert(0) += 1;
    }
    assert_eq!(left, 600);
    assert!(openers.len() == 12 && openers.values().all(|count| (65..135).contains(count)), "{openers:?}");
}

#[test]
fn each_reference_is_hidden_once() {
    let hidden = |more| {
        let mut shown = order(&plan(&[2, 3], more).unwrap(), "s01");
        shown.retain(|name| !name.contains('_'));
        shown.sort();
        shown
    };
    assert_eq!(hidden(json!({"method": "acr"})), ["0.ply", "1.ply"]);
    assert_eq!(hidden(json!({"hidden_references": true})), ["0.ply", "1.ply"]);
    assert!(hidden(json!({})).is_empty() && hidden(json!({"method": "acr", "hidden_references": false})).is_empty());
    let listed = json!({"content": "c0", "reference": "0.ply", "distorted": "0.ply"});
    assert_eq!(hidden(json!({"method": "acr", "trials": [trial(0, 0), listed]})), ["0.ply"]);
}

#[test]
fn keys_tell_repeats_apart_and_outlast_edits() {
    let keys =
        |more| plan(&[], more).unwrap().schedule("s01").steps.into_iter().map(|s| s.key).collect::<BTreeSet<_>>();
    let before = keys(json!({"training": [trial(0, 0)], "trials": [trial(0, 0), trial(0, 0)]}));
    let after = keys(json!({"seed": 7, "training": [trial(0, 0)], "trials": [trial(1, 0), trial(0, 0), trial(0, 0)]}));
    assert!(before.len() == 3 && before.is_subset(&after));
}

#[test]
fn a_faulty_plan_is_refused_by_its_field() {
    let with = |field: &str, value: Value| {
        let mut faulty = trial(0, 1);
        faulty[field] = value;
        json!({"trials": [trial(0, 0), faulty]})
    };
    let faults = [
        (json!({"schema": 2, "new": true}), "schema: must be 1"),
        (json!({"method": "pairs"}), "method: unknown variant `pairs`, expected"),
        (json!({"minimum_seconds": "5"}), "minimum_seconds: invalid type"),
        (json!({"minimum_seconds": -1}), "minimum_seconds: must be"),
        (json!({"minimum_second": 5}), "minimum_second: unknown field"),
        (json!({"trials": []}), "trials: needs"),
        (json!({"trials": vec![trial(0, 0); MAX_TRIALS + 1]}), "trials: is over the limit"),
        (json!({"training": [{"content": "a", "reference": "a.ply"}]}), "training[0]: missing field `distorted`"),
        (with("distorted", json!(" ")), "trials[1].distorted: is empty"),
        (with("reference", json!(3)), "trials[1].reference: invalid type"),
        (with("hint", json!("Bad")), "trials[1].hint: is only for training"),
        (with("camera", json!("30 10")), "trials[1].camera: must be"),
        (with("up", json!("top")), "trials[1].up: must be"),
        (json!({"view": {"point_size": "3pt"}}), "view.point_size: must be"),
        (json!({"view": {"background": "grey50"}}), "view.background: must be"),
        (json!({"view": {"width": 0}}), "view.width: must be"),
        (json!({"view": {"turntable": 0}}), "view.turntable: must be"),
        (json!({"post": ""}), "post: is empty"),
        (json!({"title": "x".repeat(MAX_BYTES)}), "it is over the limit of 2 MiB"),
    ];
    for (more, expected) in faults {
        let message = plan(&[1], more).expect_err(expected).to_string();
        assert!(message.starts_with(expected), "{message}");
    }
    assert!(Plan::read("{\"schema\": 1,\n}").unwrap_err().to_string().contains("line 2"));
}

#[test]
fn clashing_names_are_found() {
    let clashes = |trials: &[[&str; 3]]| {
        let trial = |[content, reference, distorted]: &[&str; 3]| json!({"content": content, "reference": reference, "distorted": distorted});
        let plan = plan(&[], json!({"trials": trials.iter().map(trial).collect::<Vec<_>>()})).unwrap();
        plan.clashes(|address| address.trim_start_matches("./").to_owned())
    };
    let first = ["bunny", "a.ply", "a1.ply"];
    assert!(clashes(&[first, first, ["bunny", "a.ply", "a.ply"], ["cube", "b.ply", "b1.ply"]]).is_empty());
    for (second, expected) in [
        (["Bunny", "a.ply", "a1.ply"], r#"trials[1].content: "Bunny" is spelled "bunny" in trials[0].content"#),
        (["bunny", "./a.ply", "a1.ply"], r#"trials[1].reference: "./a.ply" is spelled "a.ply" in trials[0].reference"#),
        (["bunny", "a.ply", "A1.ply"], r#"trials[1].distorted: "A1.ply" is spelled "a1.ply" in trials[0].distorted"#),
        (["cube", "a.ply", "a1.ply"], r#"trials[1]: "a1.ply" has the content "cube", but "bunny" in trials[0]"#),
        (["bunny", "b.ply", "a1.ply"], r#"trials[1]: "a1.ply" has the reference "b.ply", but "a.ply" in trials[0]"#),
    ] {
        assert_eq!(clashes(&[first, second, second]), [expected]);
    }
}

#[test]
fn a_plan_of_version_0_1_keeps_its_order_and_its_keys() {
    let plan = Plan::read(include_str!("../../../tests/golden/0.1.0/viewing-test/plan.json")).unwrap();
    let stored: Value =
        serde_json::from_str(include_str!("../../../tests/golden/0.1.0/viewing-test/stored-votes.json")).unwrap();
    let records = stored["records"].as_array().unwrap();
    assert_eq!(records.len(), 10);
    for record in records {
        let vote = &record["vote"];
        let schedule = plan.clone().schedule(vote["subject"].as_str().unwrap());
        assert_eq!(schedule.steps[vote["trial"].as_u64().unwrap() as usize - 1].key, record["key"]);
        assert_eq!(schedule.reference_left, vote["reference_side"] == "left");
    }
}
