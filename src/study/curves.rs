//! Rate-quality curves: a chart for each content, and in it a curve for each codec.

use super::pchip::Pchip;
use super::sizes::{Part, Sizes};
use super::{grouped, mean};

/// One decode, by one measure of quality.
#[derive(Clone, Debug, Default)]
pub struct Measurement {
    /// The caller's number for the decode.
    pub id: u32,
    pub content: String,
    /// What tells the content's frames apart.
    pub frame: String,
    pub codec: String,
    /// The label of its rate point, which the frames of one run share.
    pub rate: String,
    pub sizes: Sizes,
    pub reference_points: Option<f64>,
    pub quality: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Better {
    Higher,
    Lower,
}

pub struct Chart {
    pub content: String,
    /// The mean over its frames, if the sizes are bytes and the count is known.
    pub reference_points: Option<f64>,
    pub curves: Vec<Curve>,
}

pub struct Curve {
    pub codec: String,
    pub better: Better,
    /// By rising size. A decode with no size or no finite quality, such as a lossless one's PSNR, has no point.
    pub points: Vec<Point>,
    /// Set if a rate point lacks frames, and so is not the mean of the same frames as the rest.
    pub gap: Option<String>,
}

pub struct Point {
    /// Those of its frames.
    pub ids: Vec<u32>,
    pub size: f64,
    pub quality: f64,
    /// Whether no other point is as good for as few bits.
    pub is_on_front: bool,
}

impl Better {
    pub fn sign(self) -> f64 {
        if self == Self::Higher { 1.0 } else { -1.0 }
    }
}

/// Each decode is a point, except in a sequence: there a point is the mean of the frames of one codec and rate.
pub fn charts(measurements: &[Measurement], part: Part, better: Better) -> Vec<Chart> {
    let chart = |(content, all): (&String, Vec<&Measurement>)| {
        let frames = grouped(&all, |one| &one.frame).len();
        let counts: Vec<f64> = all.iter().filter_map(|one| one.reference_points).collect();
        let by_codec = grouped(all, |one| &one.codec).into_iter();
        let curves = by_codec.map(|(codec, own)| Curve::new(codec, own, frames, part, better)).collect();
        Chart { content: content.clone(), reference_points: (!counts.is_empty()).then(|| mean(&counts)), curves }
    };
    grouped(measurements, |one| &one.content).into_iter().map(chart).collect()
}

impl Curve {
    pub(super) fn new(codec: &str, measurements: Vec<&Measurement>, frames: usize, part: Part, better: Better) -> Self {
        let (mut points, mut gap) = (Vec::new(), None);
        let runs = match frames {
            1 => measurements.into_iter().map(|one| (&one.rate, vec![one])).collect(),
            _ => grouped(measurements, |one| &one.rate),
        };
        for (rate, run) in runs {
            let known = run.iter().filter_map(|one| one.sizes.of(part).zip(one.quality));
            let (sizes, qualities): (Vec<f64>, Vec<f64>) = known.unzip();
            if ![0, frames].contains(&sizes.len()) {
                gap.get_or_insert_with(|| format!("{codec} at {rate} has {} of {frames} frames", sizes.len()));
            }
            let (size, quality) = (mean(&sizes), mean(&qualities));
            if size > 0.0 && size.is_finite() && quality.is_finite() {
                points.push(Point { ids: run.iter().map(|one| one.id).collect(), size, quality, is_on_front: false });
            }
        }
        let merit = |point: &Point| better.sign() * point.quality;
        points.sort_unstable_by(|a, b| a.size.ln().total_cmp(&b.size.ln()).then(merit(b).total_cmp(&merit(a))));
        points.dedup_by(|a, b| (a.size, a.quality) == (b.size, b.quality));
        let mut best = f64::NEG_INFINITY;
        for point in &mut points {
            point.is_on_front = merit(point) > best;
            best = best.max(merit(point));
        }
        Self { codec: codec.into(), better, points, gap }
    }

    fn front(&self) -> impl Iterator<Item = &Point> {
        self.points.iter().filter(|point| point.is_on_front)
    }

    /// The Pareto front as quality, signed so that it rises, and the logarithm of size. Or why it is no curve.
    pub(super) fn knots(&self) -> Result<Vec<[f64; 2]>, String> {
        let knots: Vec<_> = self.front().map(|point| [self.better.sign() * point.quality, point.size.ln()]).collect();
        match &self.gap {
            Some(gap) => Err(gap.clone()),
            None if self.points.len() < 2 => {
                Err(format!("{} has fewer than two points with a size and a finite quality", self.codec))
            }
            None if knots.len() < 2 => Err(format!("{} does not improve with size", self.codec)),
            None => Ok(knots),
        }
    }

    pub(super) fn front_note(&self) -> Option<String> {
        let (front, all) = (self.front().count(), self.points.len());
        (front < all).then(|| format!("{} has {front} of its {all} points on the Pareto front", self.codec))
    }

    /// The line to draw, as sizes and qualities: the one that is integrated, or else the bare front.
    pub fn line(&self) -> Vec<[f64; 2]> {
        const STEPS: usize = 12;
        let Ok(knots) = self.knots() else { return self.front().map(|point| [point.size, point.quality]).collect() };
        let curve = Pchip::new(knots.clone());
        let along = |pair: &[[f64; 2]]| {
            let (low, high) = (pair[0][0], pair[1][0]);
            (0..STEPS).map(move |step| low + (high - low) * step as f64 / STEPS as f64)
        };
        let merits = knots.windows(2).flat_map(along).chain([curve.range()[1]]);
        merits.map(|merit| [curve.at(merit).exp(), self.better.sign() * merit]).collect()
    }
}
