//! A subjective test's plan: checked, and put in one subject's order.

mod clashes;

use std::collections::BTreeMap;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::pose::{Axis, Pose};

/// The longest plan file.
pub const MAX_BYTES: usize = 2 << 20;
/// The most trials in a plan, training included.
pub const MAX_TRIALS: usize = 5000;

/// What is wrong with a plan. The message starts with the field, if one is at fault.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// How clouds are shown and rated.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    /// Double-stimulus impairment scale: the reference and the distorted cloud, side by side.
    #[serde(alias = "DSIS")]
    Dsis,
    /// Absolute category rating: one cloud.
    #[serde(alias = "ACR")]
    Acr,
}

/// A plan, with the fields of docs/subjective-tests.md.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a plan")]
pub struct Plan {
    schema: u32,
    method: Method,
    minimum_seconds: f64,
    title: Option<String>,
    instructions: Option<String>,
    post: Option<String>,
    #[serde(default)]
    view: View,
    #[serde(default, skip_serializing)]
    seed: u64,
    #[serde(skip_serializing)]
    hidden_references: Option<bool>,
    #[serde(default, skip_serializing)]
    training: Vec<Trial>,
    #[serde(skip_serializing)]
    trials: Vec<Trial>,
}

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object")]
struct View {
    width: Option<u16>,
    height: Option<u16>,
    background: Option<String>,
    point_size: Option<serde_json::Value>,
    turntable: Option<f64>,
    camera: Option<String>,
    up: Option<String>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "an object with content, reference and distorted")]
struct Trial {
    content: String,
    reference: String,
    distorted: String,
    hint: Option<String>,
    point_size: Option<serde_json::Value>,
    camera: Option<String>,
    up: Option<String>,
}

/// One subject's test.
#[derive(Debug, Serialize)]
pub struct Schedule {
    /// What holds for every trial.
    pub plan: Plan,
    /// Which side DSIS shows the reference on. It is the same throughout, so that the subject cannot mistake it.
    pub reference_left: bool,
    /// Training in the plan's order, then the trials in the subject's.
    pub steps: Vec<Step>,
}

/// A trial in its place.
#[derive(Debug, Serialize)]
pub struct Step {
    /// Tells this trial's vote from the others', even after the plan is edited or reordered.
    pub key: String,
    /// Where the plan has it, such as `trials[3]`.
    pub field: String,
    /// Whether its vote is only practice.
    pub training: bool,
    #[serde(flatten)]
    trial: Trial,
}

impl Plan {
    /// Reads and checks a plan.
    pub fn read(json: &str) -> Result<Self, Error> {
        if json.len() > MAX_BYTES {
            return Err(Error(format!("it is over the limit of {} MiB", MAX_BYTES >> 20)));
        }
        // A later schema may have fields that this one refuses, so the version comes first.
        let value: serde_json::Value =
            serde_json::from_str(json).map_err(|error| Error(format!("it is not JSON: {error}")))?;
        require(value["schema"] == 1, "schema", "must be 1, the only version that this release reads")?;
        let plan: Self = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json))
            .map_err(|error| Error(error.to_string()))?;
        plan.check()?;
        Ok(plan)
    }

    fn check(&self) -> Result<(), Error> {
        let Self { view, trials, training, .. } = self;
        require((0.0..=600.0).contains(&self.minimum_seconds), "minimum_seconds", "must be from 0 to 600")?;
        require(!trials.is_empty(), "trials", "needs at least one trial")?;
        require(trials.len() + training.len() <= MAX_TRIALS, "trials", &format!("is over the limit of {MAX_TRIALS}"))?;
        require(self.post.as_ref().is_none_or(|post| !post.trim().is_empty()), "post", "is empty")?;
        for (field, length) in [("view.width", view.width), ("view.height", view.height)] {
            require(length.is_none_or(|pixels| (100..=8192).contains(&pixels)), field, "must be from 100 to 8192")?;
        }
        let is_color = |text: &str| matches!(text.as_bytes(), [b'#', hex @ ..] if [3, 6].contains(&hex.len()) && hex.iter().all(u8::is_ascii_hexdigit));
        require(
            view.background.as_deref().is_none_or(is_color),
            "view.background",
            "must be a color such as \"#808080\"",
        )?;
        require(view.turntable.is_none_or(|seconds| seconds > 0.0), "view.turntable", "must be the seconds per turn")?;
        check_look("view", &view.point_size, &view.camera, &view.up)?;

        for Step { field, training, trial, .. } in self.listed() {
            for (name, text) in
                [("content", &trial.content), ("reference", &trial.reference), ("distorted", &trial.distorted)]
            {
                require(!text.trim().is_empty(), &format!("{field}.{name}"), "is empty")?;
            }
            require(training || trial.hint.is_none(), &format!("{field}.hint"), "is only for training")?;
            check_look(&field, &trial.point_size, &trial.camera, &trial.up)?;
        }
        Ok(())
    }

    /// Training, then the trials, as the plan lists them.
    fn listed(&self) -> Vec<Step> {
        let step = |name, (index, trial): (usize, &Trial)| Step {
            key: String::new(),
            field: format!("{name}[{index}]"),
            training: name == "training",
            trial: trial.clone(),
        };
        let training = self.training.iter().enumerate().map(|trial| step("training", trial));
        training.chain(self.trials.iter().enumerate().map(|trial| step("trials", trial))).collect()
    }

    /// The test for one subject. It depends only on the plan and on `subject`.
    pub fn schedule(self, subject: &str) -> Schedule {
        // FNV-1a, since the standard library's hash may change from one release to the next.
        let seed = (self.seed.to_le_bytes().into_iter().chain(subject.bytes()))
            .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        let mut rng = Rng::with_seed(seed);
        // The hash's low bit follows the last digit's, so subjects who are numbered in sequence split evenly.
        let reference_left = seed & 1 == 0;

        let mut steps = self.listed();
        let mut trials = steps.split_off(self.training.len());
        if self.hidden_references.unwrap_or(self.method == Method::Acr) {
            for index in 0..trials.len() {
                let Step { field, trial, .. } = &trials[index];
                if !trials.iter().any(|other| other.trial.distorted == trial.reference) {
                    let trial = Trial { distorted: trial.reference.clone(), ..trial.clone() };
                    trials.push(Step { key: String::new(), field: field.clone(), training: false, trial });
                }
            }
        }
        append_shuffled(&mut steps, trials, &mut rng);

        let mut showings = BTreeMap::new();
        for Step { key, training, trial, .. } in &mut steps {
            let stimulus = serde_json::json!([self.method, training, trial.reference, trial.distorted]).to_string();
            let showing = showings.entry(stimulus.clone()).or_insert(0);
            *showing += 1;
            *key = format!("{stimulus}{showing}");
        }
        Schedule { plan: self, reference_left, steps }
    }
}

/// Appends `trials` in a random order with no content twice in a row, or as seldom as their numbers allow.
fn append_shuffled(steps: &mut Vec<Step>, trials: Vec<Step>, rng: &mut Rng) {
    let total = trials.len();
    let mut by_content = BTreeMap::<_, Vec<Step>>::new();
    for step in trials {
        by_content.entry(step.trial.content.clone()).or_default().push(step);
    }
    let mut piles: Vec<_> = by_content.into_values().collect();
    let mut last =
        steps.last().and_then(|step| piles.iter().position(|pile| pile[0].trial.content == step.trial.content));
    for left in (1..=total).rev() {
        // A content with over half of what is left must take every other turn, starting now.
        let crowded = piles.iter().position(|pile| 2 * pile.len() > left);
        let barred = last.filter(|&last| piles[last].len() < left && !(left == total && crowded == Some(last)));
        let open =
            |pile: usize| Some(pile) != barred && crowded.is_none_or(|only| only == pile || Some(only) == barred);
        let sizes: Vec<usize> = (0..piles.len()).map(|pile| if open(pile) { piles[pile].len() } else { 0 }).collect();
        // Drawn as a u32, so that wasm and native code agree.
        let (mut pile, mut draw) = (0, rng.u32(..sizes.iter().sum::<usize>() as u32) as usize);
        while draw >= sizes[pile] {
            (pile, draw) = (pile + 1, draw - sizes[pile]);
        }
        steps.push(piles[pile].swap_remove(draw));
        last = Some(pile);
    }
}

/// `<point-grade>` shows its default in place of a value that makes no sense, which here would spoil a test unnoticed.
fn check_look(
    field: &str,
    size: &Option<serde_json::Value>,
    camera: &Option<String>,
    up: &Option<String>,
) -> Result<(), Error> {
    let number = |text: &str| text.parse::<f64>().ok().filter(|x| x.is_finite());
    let is_size =
        |size: &serde_json::Value| size.as_f64().or_else(|| number(size.as_str()?.strip_suffix("px")?)) > Some(0.0);
    require(
        size.as_ref().is_none_or(is_size),
        &format!("{field}.point_size"),
        "must be a number above 0, or pixels such as \"3px\"",
    )?;
    require(
        camera.as_deref().is_none_or(|text| Pose::parse(text).is_some()),
        &format!("{field}.camera"),
        "must be \"yaw pitch zoom\" or \"yaw pitch zoom x y z\"",
    )?;
    require(
        up.as_deref().is_none_or(|text| text == "auto" || Axis::named(text).is_some()),
        &format!("{field}.up"),
        "must be auto, x, y, z, -x, -y or -z",
    )
}

fn require(holds: bool, field: &str, problem: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error(format!("{field}: {problem}"))) }
}

#[cfg(test)]
mod tests;
