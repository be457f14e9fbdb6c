//! What the default score obeys where no study rated: faint damage, and gross faults.
//! These limits are judgment, not ratings. `docs/model-card.md` lists them.

use crate::features::Features;

/// A score after the limits.
pub struct Limited {
    pub score: f64,
    /// How much it rests on the models: 0 for identical clouds, and 1 once damage can be seen.
    pub reliance: f64,
    pub notes: Vec<String>,
}

impl Limited {
    pub fn unchanged(score: f64) -> Self {
        Self { score, reliance: 1.0, notes: Vec::new() }
    }
}

pub fn apply(score: f64, features: &Features) -> Limited {
    if !features.contains_key("patch.forward.geometry.mean") {
        return Limited::unchanged(score);
    }
    let get = |name: &str| features.get(name).copied().filter(|value| value.is_finite()).unwrap_or(0.0);
    let worse = |of: &str| get(&format!("patch.forward.{of}.mean")).max(get(&format!("patch.backward.{of}.mean")));
    let (color, distance) = (worse("color"), worse("geometry"));
    let reliance = 1.0 - (-(color / 1.5).powi(2) - (distance / 0.03).powi(2)).exp();
    let lifted = 5.0 - (5.0 - score) * reliance;

    let (holes, strays) = (get("pair.holes"), get("pair.strays"));
    let relative = if get("pair.size") > 0.0 { distance / get("pair.size") } else { 0.0 };
    let caps = [
        (
            curve(holes, [(0.0, 5.0), (0.02, 3.4), (0.3, 2.0)]),
            format!("{} of the reference is missing", percent(holes)),
        ),
        (
            curve(strays, [(0.0, 5.0), (0.0035, 3.4), (0.1, 2.0)]),
            format!("{} of the distorted cloud's points are strays", percent(strays)),
        ),
        (
            curve(relative, [(0.012, 5.0), (0.02, 1.4), (0.04, 1.0)]),
            format!("points are off by {} of the reference's size on average", percent(relative)),
        ),
        (
            curve(distance, [(1.0, 5.0), (2.3, 1.6), (5.0, 1.0)]),
            format!("points are off by {distance:.1} times the reference's radius on average"),
        ),
        (
            curve(color, [(20.0, 5.0), (60.0, 2.1), (120.0, 1.0)]),
            format!("colors are off by {color:.0} levels of 255 on average"),
        ),
    ];
    let mut limited = Limited { score: lifted, reliance, notes: Vec::new() };
    if let Some((cap, cause)) = caps.into_iter().filter(|(cap, _)| *cap < lifted).min_by(|a, b| a.0.total_cmp(&b.0)) {
        limited.score = cap;
        limited.notes.push(format!("The score is capped because {cause}."));
    }
    limited
}

/// A line through the knots, level beyond them.
fn curve<const N: usize>(at: f64, knots: [(f64, f64); N]) -> f64 {
    let fall =
        |pair: &[(f64, f64)]| (pair[0].1 - pair[1].1) * ((at - pair[0].0) / (pair[1].0 - pair[0].0)).clamp(0.0, 1.0);
    knots[0].1 - knots.windows(2).map(fall).sum::<f64>()
}

fn percent(share: f64) -> String {
    let decimals = (-share.log10() - 1.0).ceil().clamp(0.0, 6.0) as usize;
    format!("{:.decimals$}%", 100.0 * share)
}
