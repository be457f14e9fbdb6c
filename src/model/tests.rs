//! Model files and the scorer, on made-up features.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::*;
use crate::features::{Feature, Features};

fn file() -> Value {
    json!({
        "schema": 1, "definition": 1, "name": "mine", "margin": 0.5, "gamma": 0.5, "bias": 2.0,
        "training": {"rows": 3, "offsets": {}, "contents": [], "c": 1.0, "epsilon": 0.1},
        "inputs": [{
            "feature": "patch.forward.color.mean", "transform": {"log_plus": 1.0},
            "min": 0.0, "max": 2.0, "mean": 1.0, "scale": 0.5
        }],
        "weights": [1.5, -0.5], "vectors": [[0.0], [2.0]]
    })
}

fn read(file: &Value) -> Result<Scorer, Error> {
    Scorer::from_json("mine.json", file.to_string().as_bytes())
}

fn color(logarithm: f64) -> Features {
    [(Feature::named("patch.forward.color.mean").unwrap(), logarithm.exp() - 1.0)].into()
}

#[test]
fn predicts_the_closed_form() {
    let found = read(&file()).unwrap().predict(&color(1.0)).unwrap();
    let expected = 2.0 + 1.5 - 0.5 * (-2.0_f64).exp();
    assert!((found.score - expected).abs() < 1e-12);
    assert_eq!(found.interval, [found.score - 0.5, found.score + 0.5]);
    assert_eq!((found.models["mine"], found.unfamiliar), (found.score, false));
}

#[test]
fn clamps_features_outside_the_training_range_and_says_so() {
    let [edge, beyond] = [2.0, 2.6].map(|logarithm| read(&file()).unwrap().predict(&color(logarithm)).unwrap());
    assert!((edge.score - beyond.score).abs() < 1e-12);
    assert!(beyond.interval[1] > edge.interval[1] + 0.1);
    assert!(!edge.unfamiliar && beyond.unfamiliar);
}

#[test]
fn the_interval_is_wider_where_the_models_disagree() {
    let constant = |name: &str, bias: f64| {
        let model = Model::from_json("", file().to_string().as_bytes()).unwrap();
        Model { name: name.into(), bias, weights: vec![], vectors: vec![], ..model }.into()
    };
    let [alike, apart] = [(3.0, 3.0), (1.5, 3.5)].map(|(patch, local)| {
        let models = vec![constant("patch", patch), constant("local", local)];
        Scorer(scorer::Models::Retrained(models)).predict(&color(1.0)).unwrap()
    });
    assert!((alike.score - 3.0).abs() < 1e-12 && (apart.score - 3.0).abs() < 1e-12);
    assert!((alike.interval[1] - 3.5).abs() < 1e-12 && apart.interval[1] > 4.0);
}

#[test]
fn refuses_a_faulty_file_with_its_cause() {
    let faults = [
        ("/schema", json!(2), "later version"),
        ("/schema", json!(0), "damaged"),
        ("/definition", json!(2), "definition 2 of the features"),
        ("/inputs/0/feature", json!("patch.forward.sparkle"), "\"patch.forward.sparkle\", which is unknown"),
        ("/inputs/0/scale", json!(0), "scale is not above zero"),
        ("/inputs/0/min", json!(3), "min is above its max"),
        ("/inputs/0/transform", json!("cube"), "cube"),
        ("/inputs", json!([]), "no inputs"),
        ("/gamma", json!(-1), "gamma"),
        ("/bias", json!(null), "damaged"),
        ("/weights/0", json!(1e300), "too large"),
        ("/weights", json!([1]), "differ in number"),
        ("/vectors/1", json!([1, 2]), "wrong length"),
        ("/name", json!(""), "name"),
        ("", json!({"schema": 7, "layers": []}), "later version"),
        ("", json!("text"), "expected a JSON object"),
    ];
    for (place, value, cause) in faults {
        let mut file = file();
        *file.pointer_mut(place).unwrap() = value;
        let message = read(&file).unwrap_err().to_string();
        assert!(message.starts_with("mine.json") && message.contains(cause), "{place}: {message}");
    }
    let text = file().to_string();
    assert!((0..text.len()).all(|end| Scorer::from_json("cut.json", &text.as_bytes()[..end]).is_err()));
    assert!(matches!(Scorer::from_json("big.json", &vec![b' '; MAX_BYTES + 1]), Err(Error::TooLarge(_))));
}

#[test]
fn the_built_in_files_are_sound() {
    assert_eq!(blend::BLEND.definition, DEFINITION);
    for name in &Scorer::NAMES[1..] {
        let scorer::Models::Alone(model) = Scorer::named(name).unwrap().0 else { panic!("{name} is no model") };
        Model::from_json(name, model.to_json().as_bytes()).unwrap();
    }
}

#[test]
fn only_the_geometry_model_scores_without_color() {
    let all: Features = Feature::all().map(|name| (name, 0.3)).collect();
    let plain: Features = all.clone().into_iter().filter(|(name, _)| !name.needs_color()).collect();
    let heard = |features| Scorer::default().predict(features).unwrap().models.into_keys().collect::<Vec<_>>();
    assert_eq!(heard(&all), ["cells", "local", "patch"]);
    assert_eq!(heard(&plain), ["geometry"]);
    for name in ["patch", "local"] {
        assert!(matches!(Scorer::named(name).unwrap().predict(&plain), Err(Error::NeedsColor(_))));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn any_features_give_a_score_on_the_scale_or_an_error(
        values in prop::collection::vec(prop_oneof![8 => 0.0..2.0, 1 => Just(0.0), 1 => any::<f64>()], Feature::all().count()),
        spoiled in prop::option::weighted(0.1, prop::sample::select(&[f64::NAN, f64::INFINITY][..])),
    ) {
        let features: Features = Feature::all().zip(spoiled.into_iter().chain(values)).collect();
        let found = Scorer::default().predict(&features);
        prop_assert_eq!(found.is_err(), spoiled.is_some());
        if let Ok(found) = found {
            prop_assert!([1.0, found.interval[0], found.score, found.interval[1], 5.0].is_sorted());
        }
    }
}
