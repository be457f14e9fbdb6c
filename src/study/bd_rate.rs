//! The Bjøntegaard delta rate: how many more bits a codec spends than an anchor for the same quality.

use serde::{Deserialize, Serialize};

use super::pchip::Pchip;

/// One decode of one content.
#[derive(Clone, Debug, Deserialize)]
pub struct Point {
    pub codec: String,
    /// Its size, in any unit that all the points share.
    pub rate: f64,
    /// Higher is better. A point with no finite quality, such as a lossless decode's PSNR, lies on no curve.
    pub quality: Option<f64>,
}

/// One codec against the anchor.
#[derive(Clone, Debug, Serialize)]
pub struct BdRate {
    pub codec: String,
    /// The mean change in rate at equal quality: negative saves bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub percent: Option<f64>,
    /// The share of the two curves' span of quality that both cover, and so that `percent` speaks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlap: Option<f64>,
    /// Why there is no number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Each other codec against `anchor`, in order of first appearance.
pub fn against(anchor: &str, points: &[Point]) -> Vec<BdRate> {
    let fit =
        |codec: &str| fit(points.iter().filter(|point| point.codec == codec)).map_err(|why| format!("{codec} {why}"));
    let base = fit(anchor);
    let mut results: Vec<BdRate> = Vec::new();
    for Point { codec, .. } in points {
        if codec != anchor && results.iter().all(|result| result.codec != *codec) {
            let outcome = base.as_ref().map_err(String::clone).and_then(|base| delta(base, &fit(codec)?));
            let (percent, overlap) = outcome.as_ref().ok().copied().unzip();
            results.push(BdRate { codec: codec.clone(), percent, overlap, reason: outcome.err() });
        }
    }
    results
}

/// One codec's curve to draw, as `[rate, quality]`: the one that is integrated, or else the bare points.
pub fn curve(points: &[Point]) -> Vec<[f64; 2]> {
    const STEPS: usize = 12;
    let bare = in_order(points);
    let Ok(curve) = fit(points) else { return bare };
    let along = |pair: &[[f64; 2]]| {
        let (low, high) = (pair[0][1], pair[1][1]);
        (0..STEPS).map(move |step| low + (high - low) * step as f64 / STEPS as f64)
    };
    bare.windows(2)
        .flat_map(along)
        .chain([curve.range()[1]])
        .map(|quality| [curve.at(quality).exp(), quality])
        .collect()
}

fn in_order<'a>(points: impl IntoIterator<Item = &'a Point>) -> Vec<[f64; 2]> {
    let known = points.into_iter().filter_map(|point| Some([point.rate, point.quality.filter(|q| q.is_finite())?]));
    let mut points: Vec<_> = known.collect();
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    points.dedup();
    points
}

/// The logarithm of rate as a function of quality, or what is wrong with the codec's points.
fn fit<'a>(points: impl IntoIterator<Item = &'a Point>) -> Result<Pchip, String> {
    let points = in_order(points);
    if points.len() < 2 {
        return Err("has fewer than two points with a size and a finite quality".into());
    }
    if !points.iter().all(|point| point[0] > 0.0 && point[0].is_finite()) {
        return Err("has a size that is not above zero".into());
    }
    for (i, pair) in points.windows(2).enumerate() {
        let ([rate, quality], [next_rate, next_quality]) = (pair[0], pair[1]);
        if next_rate.ln() <= rate.ln() {
            return Err("has two points of the same size".into());
        }
        if next_quality <= quality {
            let (from, to) = (i + 1, i + 2);
            return Err(format!(
                "does not rise: {quality:.3} at point {from} by size, then {next_quality:.3} at point {to}"
            ));
        }
    }
    Ok(Pchip::new(points.iter().map(|&[rate, quality]| [quality, rate.ln()]).collect()))
}

/// The BD-rate in percent, and the overlap.
fn delta(anchor: &Pchip, test: &Pchip) -> Result<(f64, f64), String> {
    let ([a0, a1], [t0, t1]) = (anchor.range(), test.range());
    let (low, high) = (a0.max(t0), a1.min(t1));
    if low >= high {
        return Err(format!("the curves do not overlap: {t0:.2} to {t1:.2} against the anchor's {a0:.2} to {a1:.2}"));
    }
    let percent = 100.0 * (test.mean(low, high) - anchor.mean(low, high)).exp_m1();
    Ok((percent, (high - low) / (a1.max(t1) - a0.min(t0))))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(codec: &str, values: &[(f64, f64)]) -> Vec<Point> {
        values.iter().map(|&(rate, quality)| Point { codec: codec.into(), rate, quality: Some(quality) }).collect()
    }

    const ANCHOR: [(f64, f64); 4] = [(0.1, 30.0), (0.25, 34.5), (0.9, 36.0), (2.0, 41.0)];

    fn compare(test: &[(f64, f64)]) -> BdRate {
        against("a", &[points("a", &ANCHOR), points("b", test)].concat()).remove(0)
    }

    #[test]
    fn half_the_bits_is_minus_fifty_percent() {
        let result = compare(&ANCHOR.map(|(rate, quality)| (rate / 2.0, quality)));
        assert!((result.percent.unwrap() + 50.0).abs() < 1e-9);
        assert_eq!(result.overlap, Some(1.0));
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
        let cases: [(&[(f64, f64)], &str); 6] = [
            (&[(1.0, 41.0), (2.0, 45.0)], "do not overlap"),
            (&[(1.0, 33.0), (2.0, 36.0), (3.0, 35.0)], "b does not rise: 36.000 at point 2"),
            (&[(1.0, 33.0), (2.0, 33.0)], "does not rise"),
            (&[(1.0, 33.0), (1.0, 35.0)], "same size"),
            (&[(0.0, 33.0), (1.0, 35.0)], "not above zero"),
            (&[(1.0, 33.0), (2.0, f64::INFINITY)], "fewer than two"),
        ];
        for (test, reason) in cases {
            let result = compare(test);
            assert!(result.percent.is_none() && result.reason.as_ref().unwrap().contains(reason), "{result:?}");
        }
    }

    #[test]
    fn the_drawn_curve_rises_through_every_point() {
        let drawn = curve(&points("a", &ANCHOR));
        assert!(drawn.windows(2).all(|pair| pair[0][0] < pair[1][0] && pair[0][1] < pair[1][1]));
        assert!(
            ANCHOR.iter().all(|&(rate, quality)| drawn.iter().any(|p| (p[0] - rate).abs() < 1e-9 && p[1] == quality))
        );
    }
}
