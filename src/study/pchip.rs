//! The piecewise cubic that keeps rising data rising (Fritsch and Butland), with SciPy's end slopes.

pub struct Pchip {
    knots: Vec<[f64; 2]>,
    slopes: Vec<f64>,
}

impl Pchip {
    /// Takes two or more knots that rise strictly in both x and y.
    pub fn new(knots: Vec<[f64; 2]>) -> Self {
        let step = |pair: &[[f64; 2]]| (pair[1][0] - pair[0][0], (pair[1][1] - pair[0][1]) / (pair[1][0] - pair[0][0]));
        let steps: Vec<(f64, f64)> = knots.windows(2).map(step).collect();
        let end = |(h0, m0): (f64, f64), (h1, m1): (f64, f64)| (((2.0 * h0 + h1) * m0 - h0 * m1) / (h0 + h1)).max(0.0);
        let between = |(h0, m0): (f64, f64), (h1, m1): (f64, f64)| {
            3.0 * (h0 + h1) / ((h0 + 2.0 * h1) / m0 + (2.0 * h0 + h1) / m1)
        };
        // With a single step, both ends take its slope: a straight line.
        let last = steps.len() - 1;
        let mut slopes = vec![end(steps[0], steps[last.min(1)])];
        slopes.extend(steps.windows(2).map(|pair| between(pair[0], pair[1])));
        slopes.push(end(steps[last], steps[last.saturating_sub(1)]));
        Self { knots, slopes }
    }

    /// The first and the last x.
    pub fn range(&self) -> [f64; 2] {
        [self.knots[0][0], self.knots[self.knots.len() - 1][0]]
    }

    pub fn at(&self, x: f64) -> f64 {
        let i = self.knots.partition_point(|knot| knot[0] <= x).clamp(1, self.knots.len() - 1);
        let ([x0, y0], [x1, y1]) = (self.knots[i - 1], self.knots[i]);
        let (width, t) = (x1 - x0, (x - x0) / (x1 - x0));
        let bend = (1.0 - t) * (self.slopes[i - 1] * width - (y1 - y0)) - t * (self.slopes[i] * width - (y1 - y0));
        y0 + t * (y1 - y0) + t * (1.0 - t) * bend
    }

    /// The mean from `low` to `high`, which lie within the range.
    pub fn mean(&self, low: f64, high: f64) -> f64 {
        let area = |pair: &[[f64; 2]]| {
            let (a, b) = (pair[0][0].clamp(low, high), pair[1][0].clamp(low, high));
            // Simpson's rule is exact for a cubic.
            (b - a) * (self.at(a) + 4.0 * self.at(a.midpoint(b)) + self.at(b)) / 6.0
        };
        self.knots.windows(2).map(area).sum::<f64>() / (high - low)
    }
}
