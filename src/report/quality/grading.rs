//! Gives each site the score that the models would give a cloud that was damaged that way all over.
//!
//! Sites with like errors are scored together: that is quick, and steadier than a few points are.

use std::collections::HashMap;

use super::Cause;
use super::sites::Errors;
use crate::features::{self, Attribute, Direction, Feature, Features, Pooling, Scale, Statistic, Whole};
use crate::model::{Curve, Scorer};
use crate::sorting::map_of;

/// A site's errors, forward and backward.
pub type Site = [Errors; 2];

/// Under even damage, a deviation is at most this share of its mean, and a 4-norm this many times its mean.
const EVEN_DEVIATION: f64 = 0.7;
const EVEN_PEAK: f64 = 2.0;

/// Each site's score and what is most wrong there. `whole` has the features that the pair was judged by.
pub fn grade(sites: &[Site], whole: &Features) -> Vec<(f32, Cause)> {
    let (mut kinds, mut sums) = (HashMap::new(), Vec::<Site>::new());
    let mut place_of = |site: &Site| {
        let place = *kinds.entry(kind(site)).or_insert(sums.len());
        sums.resize(kinds.len(), Site::default());
        for (sum, errors) in sums[place].iter_mut().zip(site) {
            sum.add(&errors.mean(), 1.0);
        }
        place
    };
    let places: Vec<usize> = sites.iter().map(&mut place_of).collect();
    let grades = crate::parallel::map(sums, |site| grade_one(&site.map(|errors| errors.mean()), whole));
    places.into_iter().map(|place| grades[place]).collect()
}

/// The size of the color error and of both distances, in steps of about half an octave.
fn kind(site: &Site) -> [u32; 3] {
    let step = |value: f32| value.max(1.0).to_bits() >> 22;
    let [lost, wrong] = site.each_ref().map(Errors::mean);
    let color = |errors: &Errors| {
        let [lightness, chroma, texture] = errors.cells[Scale::Small as usize];
        lightness + chroma + 4.0 * texture
    };
    let distance = |errors: &Errors| step(errors.distances.geometry / 0.02);
    [step(color(&lost).max(color(&wrong)) / 0.1), distance(&lost), distance(&wrong)]
}

fn grade_one(site: &Site, whole: &Features) -> (f32, Cause) {
    let features = map_of(whole.keys().filter_map(|&feature| Some((feature, as_if_even(feature, site, whole)?))));
    let Ok(prediction) = Scorer::default().predict(&features) else { return (1.0, Cause::Shape) };
    let [lost, wrong] = site.map(|errors| errors.distances.geometry);
    let look_explains = prediction.color_alone.is_some_and(|alone| alone < prediction.score + 0.5);
    let is = |flag| whole.get(&Feature::Pair(flag)) == Some(&1.0);
    let cause = if lost > 0.1 && lost > 2.5 * wrong {
        Cause::MissingPoints
    } else if wrong > 0.1 && wrong > 2.5 * lost {
        Cause::StrayPoints
    } else if lost.max(wrong) > 0.5 {
        Cause::Shape
    } else if is(Whole::ColorLost) || (look_explains && features::has_color(whole)) {
        Cause::Color
    } else if is(Whole::ReflectanceLost) || look_explains {
        Cause::Reflectance
    } else {
        Cause::Shape
    };
    (prediction.score as f32, cause)
}

/// A feature of a cloud that is damaged all over as this site is. The local features' samples are too sparse for that.
fn as_if_even(feature: Feature, site: &Site, whole: &Features) -> Option<f64> {
    let errors = |direction: Direction| &site[direction as usize];
    let ratio_to = |mean: Feature| whole[&feature] / whole[&mean].max(1e-9);
    Some(match feature {
        Feature::Patch(direction, attribute, statistic) => {
            let mean = f64::from(errors(direction).distances.get(attribute));
            let most = if attribute == Attribute::Geometry { 1.0 } else { EVEN_DEVIATION };
            let deviation = ratio_to(Feature::Patch(direction, attribute, Statistic::Mean)).min(most);
            if statistic == Statistic::Mean { mean } else { mean * deviation }
        }
        Feature::Cell(direction, scale, channel, pooling) => {
            let mean = f64::from(errors(direction).cells[scale as usize][channel as usize]);
            let peak = ratio_to(Feature::Cell(direction, scale, channel, Pooling::Mean)).min(EVEN_PEAK);
            if pooling == Pooling::Mean { mean } else { mean * peak }
        }
        Feature::Local(_) | Feature::Pair(Whole::Holes | Whole::Strays | Whole::Scrambled) => return None,
        Feature::Pair(_) => whole[&feature],
    })
}

/// Bends the scale so that, where damage is widespread, the middle site has the pair's own score.
/// Where a few sites are far worse than the rest, the score speaks of those, and the scale stays.
pub fn anchor(scores: &[f32], score: f64) -> Curve {
    let mut sorted = scores.to_vec();
    let mut quantile = |share: f64| {
        let rank = (share * (scores.len() - 1) as f64) as usize;
        f64::from(*sorted.select_nth_unstable_by(rank, f32::total_cmp).1)
    };
    let (middle, low) = (quantile(0.5).clamp(1.001, 4.999), quantile(0.005));
    let evenness = (5.0 - middle) / (5.0 - low.min(score)).max(0.1);
    let pull = Curve(vec![[0.2, 0.0], [0.4, 1.0]]).at(evenness);
    Curve(vec![[1.0, 1.0], [middle, middle + pull * (score - middle)], [5.0, 5.0]])
}
