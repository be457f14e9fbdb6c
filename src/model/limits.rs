//! What the default score obeys where no study rated: faint damage, extra density and gross faults.
//! These limits are judgment, not ratings. Their numbers are in `models/default.json`.

use serde::Deserialize;

use crate::features::{self, Attribute, Direction, Feature, Features, Lookup, Whole};

/// A line through its knots, level beyond them.
#[derive(Deserialize)]
pub struct Curve(pub Vec<[f64; 2]>);

impl Curve {
    pub fn at(&self, place: f64) -> f64 {
        let rise = |knots: &[[f64; 2]]| {
            let [[from, start], [to, end]] = [knots[0], knots[1]];
            (end - start) * ((place - from) / (to - from)).clamp(0.0, 1.0)
        };
        self.0[0][1] + self.0.windows(2).map(rise).sum::<f64>()
    }
}

/// Distances are in units of the reference's radius, and colors in levels of 255.
#[derive(Deserialize)]
pub struct Limits {
    /// How far the score may lie from what color alone would score, while the points stay in place.
    color_band: f64,
    /// Faint damage costs a grade at these errors, and less by the square below them.
    faint_color: f64,
    faint_distance: f64,
    excused_by_density: Curve,
    /// By the backward color error, over what sampling alone would leave.
    excused_by_color_error: Curve,
    sampling_distance: f64,
    /// Curvature, roughness and texture differ between two densities of one surface. This much is given back.
    allowance_by_score: Curve,
    /// Far from its training rows a Gaussian kernel drifts back to their mean, so ever fewer points would score ever
    /// better. This share of the score above 1 is kept.
    kept_by_distance: Curve,
    top_with_color_lost: f64,
    top_with_reflectance_lost: f64,
    cap_by_holes: Curve,
    cap_by_strays: Curve,
    cap_by_distance: Curve,
    cap_by_share_of_size: Curve,
    /// In a cloud that is fewer radii across, a hundredth of the size is no gross error.
    least_size: f64,
    /// For errors beyond all that `cells` has seen, where it drifts back too.
    cap_by_color: Curve,
    cap_by_scrambling: Curve,
}

impl Limits {
    /// The share of the backward errors that come of a denser sampling. Wrong color is never among them.
    pub fn excused(&self, features: &Features) -> f64 {
        let [lost, wrong] = Direction::ALL.map(|direction| features.root_mean_square(direction, Attribute::Color));
        let from_sampling = lost + features.whole(Whole::Grain) + 1.0;
        self.excused_by_density.at(features.whole(Whole::Density))
            * self.excused_by_color_error.at(wrong / from_sampling)
    }

    /// What the models should read. A denser cloud's extra points lie between the reference's and show detail that
    /// it lacks, so its backward features fall back on the forward ones. Cells then count in their worse direction.
    pub fn adjust(&self, measured: &Features) -> Features {
        let (share, mut features) = (self.excused(measured), measured.clone());
        for (&feature, &backward) in measured {
            let Some(mirror) = feature.forward_twin() else { continue };
            let forward = measured.get(&mirror).copied().unwrap_or(0.0);
            let is_distance = matches!(feature, Feature::Patch(_, Attribute::Geometry, _));
            let least = if is_distance { forward.max(backward - self.sampling_distance) } else { forward };
            let adjusted = backward - share * (backward - least).max(0.0);
            features.insert(feature, adjusted);
            if matches!(feature, Feature::Cell(..)) {
                features.insert(mirror, forward.max(adjusted));
            }
        }
        features
    }

    /// No study rated damage that is too faint to see, and the models give it anything from 4.5 up.
    pub fn floor(&self, features: &Features) -> f64 {
        if features.is(Whole::Identical) {
            return 5.0;
        }
        let [lost, wrong] = Direction::ALL.map(|direction| features.root_mean_square(direction, Attribute::Color));
        5.0 - (lost.max(wrong) / self.faint_color).powi(2) - self.moved(features)
    }

    fn moved(&self, features: &Features) -> f64 {
        (features.worse_mean(Attribute::Geometry) / self.faint_distance).powi(2)
    }

    /// Limits the members' mean `score`. `color_alone` is what the pair would score with its points in place.
    pub fn apply(&self, score: f64, color_alone: Option<f64>, measured: &Features, adjusted: &Features) -> f64 {
        let allowed = score + self.excused(measured) * self.allowance_by_score.at(score);
        let [lost, wrong] = Direction::ALL.map(|direction| adjusted.even_distance(direction));
        let mut score = scaled(allowed, self.kept_by_distance.at(lost)).max(self.floor(measured));
        if let Some(color_alone) = color_alone {
            // The floor knows nothing of reflectance, so it outranks only a judgment of color.
            let floor = if features::has_color(measured) { self.floor(measured) } else { 1.0 };
            let least = color_alone - self.color_band - self.moved(measured);
            let most = (color_alone + self.color_band).max(floor);
            // Where geometry is judged alone, intact looks must not lift the score.
            let may_lift = features::has_color(measured) && !measured.is(Whole::Flat);
            score = if may_lift { score.clamp(least, most) } else { score.min(most) };
        }

        let (distance, size) = (adjusted.worse_mean(Attribute::Geometry), measured.whole(Whole::Size));
        let caps = [
            self.cap_by_holes.at(measured.whole(Whole::Holes)),
            self.cap_by_strays.at(measured.whole(Whole::Strays)),
            self.cap_by_distance.at(lost.max(wrong)),
            self.cap_by_share_of_size.at(if size > 0.0 { distance / size.max(self.least_size) } else { 0.0 }),
            self.cap_by_color.at(adjusted.worse_mean(Attribute::Color)),
            self.cap_by_scrambling.at(measured.whole(Whole::Scrambled)),
        ];
        let mut score = if measured.is(Whole::Identical) { 5.0 } else { caps.into_iter().fold(score, f64::min) };
        let tops =
            [(Whole::ColorLost, self.top_with_color_lost), (Whole::ReflectanceLost, self.top_with_reflectance_lost)];
        for (_, top) in tops.into_iter().filter(|&(lost, _)| measured.is(lost)) {
            score = scaled(score, (top - 1.0) / 4.0);
        }
        // The bottom sinks toward 1, so that the worst decodes keep their order instead of tying.
        score.max(1.0 + 0.1 / (1.0 + distance))
    }
}

/// Keeps a share of the score above 1.
fn scaled(score: f64, share: f64) -> f64 {
    1.0 + (score - 1.0) * share
}
