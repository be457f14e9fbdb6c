//! Bjøntegaard deltas: how many more bits a codec spends than an anchor for the same quality, and the reverse.

use serde::Serialize;

use super::curves::{Better, Chart, Curve, Measurement};
use super::pchip::Pchip;
use super::sizes::{Part, Sizes};
use super::{grouped, mean};

/// Below this overlap a figure is marked. The `bjontegaard` package warns at the same.
pub const GOOD_OVERLAP: f64 = 0.75;

/// One codec against the anchor, on one content.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BdRate {
    /// `None` for the mean over contents.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub content: Option<String>,
    pub codec: String,
    /// The mean change in rate at equal quality: negative saves bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<f64>,
    /// The mean change in quality at equal rate, in the measure's own unit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bd_psnr: Option<f64>,
    /// The share of the two curves' span of quality that both cover, and so that `percent` speaks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlap: Option<f64>,
    /// Why there is no `percent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// Which points were not used.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl BdRate {
    pub fn has_little_overlap(&self) -> bool {
        self.overlap.is_some_and(|overlap| overlap < GOOD_OVERLAP)
    }
}

/// Each other codec against `anchor`, in order of first appearance.
pub fn against(anchor: &str, chart: &Chart) -> Vec<BdRate> {
    let base = chart.curves.iter().find(|curve| curve.codec == anchor);
    let compare = |test: &Curve| {
        let unknown = BdRate { content: Some(chart.content.clone()), codec: test.codec.clone(), ..BdRate::default() };
        let base = base.ok_or_else(|| format!("{anchor} has no decode of this content"));
        match base.and_then(|base| deltas(base, test)) {
            Ok(found) => BdRate { content: unknown.content, codec: unknown.codec, ..found },
            Err(reason) => BdRate { reason: Some(reason), ..unknown },
        }
    };
    chart.curves.iter().filter(|curve| curve.codec != anchor).map(compare).collect()
}

/// One curve of sizes and qualities against the anchor's, where higher is better.
pub fn between(anchor: &[(f64, f64)], test: &[(f64, f64)]) -> BdRate {
    let measure = |codec: &str, &(size, quality): &(f64, f64)| Measurement {
        codec: codec.into(),
        sizes: Sizes { total: Some(size), ..Sizes::default() },
        quality: Some(quality),
        ..Measurement::default()
    };
    let [anchor, test] = [("the anchor", anchor), ("the codec", test)].map(|(codec, points)| {
        let points: Vec<Measurement> = points.iter().map(|point| measure(codec, point)).collect();
        Curve::new(codec, points.iter().collect(), 1, Part::Total, Better::Higher)
    });
    deltas(&anchor, &test).unwrap_or_else(|reason| BdRate { reason: Some(reason), ..BdRate::default() })
}

/// Each codec's mean, if there are several contents. Leaving one out would flatter or wrong it, so all must count.
pub fn means(rates: &[BdRate]) -> Vec<BdRate> {
    let contents = grouped(rates, |rate| &rate.content).len();
    let of_codec = |(codec, rates): (&String, Vec<&BdRate>)| {
        let percents: Vec<f64> = rates.iter().filter_map(|rate| rate.percent).collect();
        let qualities: Vec<f64> = rates.iter().filter_map(|rate| rate.bd_psnr).collect();
        let [percent, bd_psnr] = [&percents, &qualities].map(|all| (all.len() == contents).then(|| mean(all)));
        let reason =
            percent.is_none().then(|| format!("only {} of {contents} contents have a BD-rate", percents.len()));
        BdRate { codec: codec.clone(), percent, bd_psnr, reason, ..BdRate::default() }
    };
    grouped(rates, |rate| &rate.codec).into_iter().filter(|_| contents > 1).map(of_codec).collect()
}

fn deltas(anchor: &Curve, test: &Curve) -> Result<BdRate, String> {
    let fronts = [anchor.knots()?, test.knots()?];
    let by_quality = fronts.clone().map(Pchip::new);
    let by_rate = fronts.map(|knots| Pchip::new(knots.into_iter().map(|[quality, rate]| [rate, quality]).collect()));
    let (rate, sign) = (mean_difference(&by_quality), test.better.sign());
    let reason = rate.is_none().then(|| {
        let [[a0, a1], [t0, t1]] = by_quality.each_ref().map(|curve| curve.range().map(|end| sign * end));
        format!("the curves do not overlap: {t0:.2} to {t1:.2} against the anchor's {a0:.2} to {a1:.2}")
    });
    let notes: Vec<String> = [anchor, test].into_iter().filter_map(Curve::front_note).collect();
    Ok(BdRate {
        percent: rate.map(|(difference, _)| 100.0 * difference.exp_m1()),
        overlap: rate.map(|(_, overlap)| overlap),
        bd_psnr: mean_difference(&by_rate).map(|(difference, _)| sign * difference),
        reason,
        note: (!notes.is_empty()).then(|| notes.join("; ")),
        ..BdRate::default()
    })
}

/// The second curve's mean height over the first where both run, and that stretch's share of their whole span.
fn mean_difference([anchor, test]: &[Pchip; 2]) -> Option<(f64, f64)> {
    let ([a0, a1], [t0, t1]) = (anchor.range(), test.range());
    let (low, high) = (a0.max(t0), a1.min(t1));
    (low < high).then(|| (test.mean(low, high) - anchor.mean(low, high), (high - low) / (a1.max(t1) - a0.min(t0))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::curves::charts;

    const ANCHOR: [(f64, f64); 4] = [(0.1, 30.0), (0.25, 34.5), (0.9, 36.0), (2.0, 41.0)];

    fn chart(anchor: &[(f64, f64)], test: &[(f64, f64)], better: Better) -> Chart {
        let measure = |codec: &str, &(size, quality): &(f64, f64)| Measurement {
            codec: codec.into(),
            sizes: Sizes { total: Some(size), ..Sizes::default() },
            quality: Some(quality),
            ..Measurement::default()
        };
        let all = anchor.iter().map(|point| measure("a", point)).chain(test.iter().map(|point| measure("b", point)));
        charts(&all.collect::<Vec<_>>(), Part::Total, better).remove(0)
    }

    fn compare(test: &[(f64, f64)]) -> BdRate {
        between(&ANCHOR, test)
    }

    #[test]
    fn half_the_bits_is_minus_fifty_percent() {
        let result = compare(&ANCHOR.map(|(rate, quality)| (rate / 2.0, quality)));
        assert!((result.percent.unwrap() + 50.0).abs() < 1e-9);
        assert_eq!((result.overlap, result.note), (Some(1.0), None));
    }

    #[test]
    fn two_more_decibels_at_every_rate_is_a_bd_psnr_of_two() {
        let result = compare(&ANCHOR.map(|(rate, quality)| (rate, quality + 2.0)));
        assert!((result.bd_psnr.unwrap() - 2.0).abs() < 1e-9);
    }

    #[test]
    fn a_measure_where_lower_is_better_mirrors_one_where_higher_is() {
        let test = [(0.2, 33.0), (0.5, 37.0), (1.1, 39.0)];
        let mirror = |&(rate, quality): &(f64, f64)| (rate, 50.0 - quality);
        let mirrored = chart(&ANCHOR.each_ref().map(mirror), &test.each_ref().map(mirror), Better::Lower);
        let (lower, higher) = (against("a", &mirrored).remove(0), compare(&test));
        assert!((lower.percent.unwrap() - higher.percent.unwrap()).abs() < 1e-9);
        assert!((lower.bd_psnr.unwrap() + higher.bd_psnr.unwrap()).abs() < 1e-9);
    }

    #[test]
    fn points_off_the_pareto_front_change_nothing_but_the_note() {
        let front = [(0.2, 33.0), (1.1, 39.0)];
        let result = compare(&[&front[..], &[(0.2, 31.0), (0.5, 33.0), (3.0, 39.0), (4.0, 35.0)]].concat());
        assert_eq!((result.percent, result.bd_psnr), (compare(&front).percent, compare(&front).bd_psnr));
        assert_eq!(result.note.unwrap(), "the codec has 2 of its 6 points on the Pareto front");
    }

    /// The values are `bjontegaard.bd_rate(..., method="pchip", require_matching_points=False)`.
    #[test]
    fn equals_the_bjontegaard_package() {
        let cases: [(&[(f64, f64)], f64); 3] = [
            (&[(0.2, 33.0), (1.1, 39.0)], -25.7752312),
            (&[(1.5, 43.0), (0.08, 31.0), (0.3, 36.5), (0.6, 37.0), (0.16, 33.0)], -36.7209657),
            // Both end slopes would be negative, and are held at zero.
            (&[(0.3, 29.0), (0.31, 35.0), (1.9, 35.5), (2.0, 40.0)], 74.2830762),
        ];
        for (test, expected) in cases {
            assert!((compare(test).percent.unwrap() - expected).abs() < 1e-6, "{test:?}");
        }
    }

    #[test]
    fn a_curve_that_cannot_be_compared_gets_a_reason_and_no_number() {
        let cases: [(&[(f64, f64)], &str); 5] = [
            (&[(1.0, 41.0), (2.0, 45.0)], "do not overlap"),
            (&[(1.0, 33.0), (2.0, 33.0)], "does not improve"),
            (&[(1.0, 33.0), (1.0, 35.0)], "does not improve"),
            (&[(0.0, 33.0), (1.0, 35.0)], "fewer than two"),
            (&[(1.0, 33.0), (2.0, f64::INFINITY)], "fewer than two"),
        ];
        for (test, reason) in cases {
            let result = compare(test);
            assert!(result.percent.is_none() && result.reason.as_ref().unwrap().contains(reason), "{result:?}");
        }
    }

    #[test]
    fn the_drawn_curve_rises_through_every_point() {
        let drawn = chart(&ANCHOR, &[], Better::Higher).curves[0].line();
        assert!(drawn.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] < pair[1][1]));
        assert!(
            ANCHOR.iter().all(|&(rate, quality)| drawn.iter().any(|p| (p[0] - rate).abs() < 1e-9 && p[1] == quality))
        );
    }
}
