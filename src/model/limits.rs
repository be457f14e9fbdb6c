//! What the default score obeys where no study rated: faint damage, extra density and gross faults.
//! These limits are judgment, not ratings. `docs/model-card.md` lists them.

use crate::features::{Attribute, Direction, Feature, Features, Statistic, Whole};

/// The caps, as (quantity, highest score). Each is a line through its knots, level beyond them.
const HOLES: &[(f64, f64)] = &[(0.0, 5.0), (0.02, 3.4), (0.3, 2.0), (0.9, 1.0)];
const STRAYS: &[(f64, f64)] = &[(0.0, 5.0), (0.0035, 3.4), (0.1, 2.0)];
const DISTANCE_IN_SIZES: &[(f64, f64)] = &[(0.01, 5.0), (0.015, 1.45), (0.03, 1.0)];
const DISTANCE_IN_RADII: &[(f64, f64)] = &[(1.0, 5.0), (2.25, 1.6), (2.6, 1.0)];
const COLOR: &[(f64, f64)] = &[(20.0, 5.0), (60.0, 2.1), (120.0, 1.0)];
/// Far from its training rows a Gaussian kernel drifts back to their mean, so a cloud with ever fewer points would
/// score ever better. This is the share of the score above 1 that is kept, by the forward distance in radii.
const FADE: &[(f64, f64)] = &[(1.0, 1.0), (2.6, 0.0)];
/// In a cloud that is fewer radii across, a hundredth of the size is no gross error.
const LEAST_SIZE: f64 = 50.0;
/// How much of a density's backward errors is excused, and the mean distance that sampling alone leaves, in radii.
const DENSER: &[(f64, f64)] = &[(1.5, 0.0), (4.0, 1.0)];
const SAMPLING_GAP: f64 = 0.25;
/// Curvature, roughness and texture differ between two densities of one surface. This much is given back, by score.
const ALLOWANCE: &[(f64, f64)] = &[(1.0, 0.0), (3.0, 0.5), (5.0, 0.0)];

/// The limits for one pair.
pub struct Limits {
    /// What the models should read.
    pub features: Features,
    excused: f64,
    kept: f64,
    floor: f64,
    /// Under everything else. It sinks toward 1, so that the worst decodes keep their order instead of tying.
    bottom: f64,
    /// Each with its cause, in a user's words.
    caps: Vec<(f64, String)>,
    /// Worth saying even if no cap sets the score.
    findings: Vec<String>,
}

impl Limits {
    /// Without the patch features, as in a table of local ones, there are no limits.
    pub fn new(features: &Features) -> Self {
        let mut limits = Self::none(features);
        if Pair(features).get(Feature::Pair(Whole::Identical)) == 1.0 {
            limits.floor = 5.0;
        } else if features.contains_key(&Feature::Patch(Direction::Forward, Attribute::Geometry, Statistic::Mean)) {
            limits.floor = floor(Pair(features));
            limits.excuse_density();
            limits.add_caps();
        }
        if Pair(features).get(Feature::Pair(Whole::Flat)) == 1.0 {
            limits.findings.push("The reference is of one flat color, so geometry is judged as if it had none".into());
        }
        limits
    }

    pub fn none(features: &Features) -> Self {
        Self {
            features: features.clone(),
            excused: 0.0,
            kept: 1.0,
            floor: 1.0,
            bottom: 1.0,
            caps: Vec::new(),
            findings: Vec::new(),
        }
    }

    /// Whether the damage is so faint that the floor overrules the models.
    pub fn lifts(&self, score: f64) -> bool {
        self.floor >= score
    }

    /// The limited score and its notes.
    pub fn apply(&self, score: f64) -> (f64, Vec<String>) {
        let score = score + self.excused * curve(ALLOWANCE, score);
        let (faded, score) = ((1.0 + (score - 1.0) * self.kept).max(self.floor), score.max(self.floor));
        let lowest = self.caps.iter().filter(|(cap, _)| *cap < score).min_by(|a, b| a.0.total_cmp(&b.0));
        // A cap that hardly matters is not worth a sentence.
        let named = lowest.filter(|(cap, _)| score - cap > 0.05);
        let others = self.findings.iter().filter(|finding| named.is_none_or(|(_, cause)| cause != *finding));
        let notes = named.map(|(_, cause)| format!("{cause}, which caps the score."));
        let notes = notes.into_iter().chain(others.map(|finding| format!("{finding}."))).collect();
        (lowest.map_or(faded, |(cap, _)| cap.min(faded)).max(self.bottom), notes)
    }

    /// The extra points of a denser cloud lie between the reference's, and show detail that it lacks.
    /// That is no error, so the backward features fall back on the forward ones.
    fn excuse_density(&mut self) {
        let density = Pair(&self.features).get(Feature::Pair(Whole::Density));
        let (share, measured) = (curve(DENSER, density), self.features.clone());
        for (&feature, value) in &mut self.features {
            let Feature::Patch(Direction::Backward, attribute, statistic) = feature else { continue };
            let forward = Pair(&measured).get(Feature::Patch(Direction::Forward, attribute, statistic));
            let excused = if attribute == Attribute::Geometry { forward.max(*value - SAMPLING_GAP) } else { forward };
            *value -= share * (*value - excused).max(0.0);
        }
        self.excused = share;
        if share > 0.5 && Pair(&measured).misplacement().is_none() {
            let finding = format!("The distorted cloud is {density:.1} times as dense, which is not held against it");
            self.findings.push(finding);
        }
    }

    fn add_caps(&mut self) {
        let pair = Pair(&self.features);
        let (holes, strays, size) = (
            pair.get(Feature::Pair(Whole::Holes)),
            pair.get(Feature::Pair(Whole::Strays)),
            pair.get(Feature::Pair(Whole::Size)),
        );
        let [forward, backward] = pair.both(Attribute::Geometry, |mean, _| mean);
        let distance = forward.max(backward);
        // Holes and strays have their own caps, so distances that are very uneven count for less here.
        let [lost, wrong] =
            pair.both(Attribute::Geometry, |mean, std| if std > mean { mean * mean / std } else { mean });
        let color = pair.worse(Attribute::Color, |mean, _| mean);

        let misplaced = pair.misplacement();
        let missing = misplaced.clone().unwrap_or(format!("{} of the reference is missing", percent(holes)));
        let share = if strays < 1e-4 { "Under 0.01%".into() } else { percent(strays) };
        let strewn = format!("{share} of the distorted cloud is stray points, far from the reference");
        let strewn = misplaced.clone().unwrap_or(strewn);
        let far = match misplaced {
            Some(ref cause) => cause.clone(),
            None if holes > 0.02 && forward > 3.0 * backward => missing.clone(),
            None if strays > 0.02 && backward > 3.0 * forward => strewn.clone(),
            None => format!("Points are off by {distance:.1} times the reference's neighborhood radius on average"),
        };
        let found = [(misplaced.is_some() || holes > 0.005, &missing), (strays > 0.0, &strewn)];
        self.findings.extend(found.into_iter().filter(|(found, _)| *found).map(|(_, finding)| finding.clone()));
        self.findings.dedup();
        self.bottom = 1.0 + 0.1 / (1.0 + distance);
        self.kept = curve(FADE, lost);
        self.caps = vec![
            (curve(HOLES, holes), missing),
            (curve(STRAYS, strays), strewn),
            (curve(DISTANCE_IN_RADII, lost.max(wrong)), far.clone()),
            (curve(COLOR, color), format!("Colors are off by {color:.0} levels of 255 on average")),
        ];
        self.caps.extend((size > 0.0).then(|| (curve(DISTANCE_IN_SIZES, distance / size.max(LEAST_SIZE)), far)));
    }
}

/// No study rated damage that is too faint to see, and the models give it anything from 4.5 up.
fn floor(pair: Pair) -> f64 {
    let (color, distance) = (pair.worse(Attribute::Color, f64::hypot), pair.worse(Attribute::Geometry, |mean, _| mean));
    (5.0 - 0.33 * color * color - (distance / 0.06).powi(2)).max(1.0)
}

#[derive(Clone, Copy)]
struct Pair<'a>(&'a Features);

impl Pair<'_> {
    fn get(self, feature: Feature) -> f64 {
        self.0.get(&feature).copied().unwrap_or(0.0)
    }

    /// A figure from an attribute's mean and standard deviation: forward, then backward.
    fn both(self, attribute: Attribute, figure: fn(f64, f64) -> f64) -> [f64; 2] {
        let get = |direction, by| self.get(Feature::Patch(direction, attribute, by));
        Direction::ALL.map(|direction| figure(get(direction, Statistic::Mean), get(direction, Statistic::Deviation)))
    }

    fn worse(self, attribute: Attribute, figure: fn(f64, f64) -> f64) -> f64 {
        self.both(attribute, figure).into_iter().fold(0.0, f64::max)
    }

    /// Holes, strays and noise change the box too. Only a misplaced cloud is far both ways, or spaced to scale.
    fn misplacement(self) -> Option<String> {
        let (scale, shift, density) = (
            self.get(Feature::Pair(Whole::Scale)),
            self.get(Feature::Pair(Whole::Shift)),
            self.get(Feature::Pair(Whole::Density)),
        );
        let [forward, backward] = self.both(Attribute::Geometry, |mean, _| mean);
        let far_both_ways = forward.min(backward) > (0.1 * forward.max(backward)).max(0.5);
        let growth = scale.ln().abs();
        let spaced_to_scale = (density * scale * scale).ln().abs() < 0.4 * growth;
        let least_growth = match (spaced_to_scale, far_both_ways) {
            (true, true) => 0.05,
            (true, false) => 0.2,
            (false, true) => 0.4,
            (false, false) => f64::INFINITY,
        };
        if scale > 0.0 && growth > least_growth {
            let decimals = decimals(scale) + 1;
            return Some(format!("The distorted cloud's scale is {scale:.decimals$} times the reference's"));
        }
        let explains = shift > growth && shift * self.get(Feature::Pair(Whole::Size)) > 0.9 * forward.min(backward);
        (shift > 0.03 && far_both_ways && explains)
            .then(|| format!("The distorted cloud is shifted by {} of the reference's size", percent(shift)))
    }
}

fn curve(knots: &[(f64, f64)], at: f64) -> f64 {
    let change = |ends: &[(f64, f64)]| {
        let [(from, start), (to, end)] = [ends[0], ends[1]];
        (end - start) * ((at - from) / (to - from)).clamp(0.0, 1.0)
    };
    knots[0].1 + knots.windows(2).map(change).sum::<f64>()
}

fn percent(share: f64) -> String {
    format!("{:.*}%", decimals(100.0 * share), 100.0 * share)
}

/// How many show a value's first digit.
fn decimals(value: f64) -> usize {
    (-value.log10()).ceil().clamp(0.0, 9.0) as usize
}
