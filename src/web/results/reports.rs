//! A study's plots and its table of results.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::report::Report;
use crate::study::bd_rate::{self, BdRate};
use crate::study::curves::{self, Better, Measurement};
use crate::study::results::{self, Outcome};
use crate::study::{Original, Pair, grouped, measurements, plot, sizes};

/// A study's pairs and their reports. Plots are drawn often, so both cross only when they change.
#[wasm_bindgen]
#[derive(Default)]
pub struct Reports {
    references: Vec<Original>,
    pairs: Vec<Pair>,
    /// By the pairs' keys.
    outcomes: HashMap<u32, Outcome>,
}

#[derive(Deserialize, Tsify)]
pub struct PlotRequest {
    metric: String,
    content: String,
    anchor: String,
    open: Option<u32>,
    width: f64,
    ink: String,
    paper: String,
}

#[derive(Serialize, Tsify)]
pub struct Rates {
    svg: Option<String>,
    /// How many scored decodes of this content have no point.
    left_out: usize,
    /// For every content, and then the means.
    bd_rates: Vec<ShownRate>,
}

#[derive(Serialize, Tsify)]
pub struct ShownRate {
    has_little_overlap: bool,

    rate: BdRate,
}

#[wasm_bindgen]
impl Reports {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn set_pairs(&mut self, references: Vec<Ts<Original>>, pairs: Vec<Ts<Pair>>) -> Result<(), JsError> {
        self.references = references.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        self.pairs = pairs.iter().map(Ts::to_rust).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn set(&mut self, key: u32, json: &str) -> Result<(), JsError> {
        self.outcomes.insert(key, Ok(serde_json::from_str(json)?));
        Ok(())
    }

    pub fn fail(&mut self, key: u32, message: String) {
        self.outcomes.insert(key, Err(message));
    }

    pub fn forget(&mut self, key: u32) {
        self.outcomes.remove(&key);
    }

    /// One content's curves, and every content's BD-rates.
    pub fn rates(&self, request: Ts<PlotRequest>) -> Result<Ts<Rates>, JsError> {
        let request = request.to_rust()?;
        let mut all = self.measurements(&request.metric);
        let scored = all.iter().filter(|one| one.content == request.content && one.reference_points.is_some()).count();
        all.retain(|one| !one.codec.is_empty() && one.sizes != sizes::Sizes::default());
        let part = measurements::part(&request.metric, &all);
        let charts =
            curves::charts(&all, part, measurements::better_by_name(&request.metric).unwrap_or(Better::Higher));
        let mut rates: Vec<BdRate> = charts.iter().flat_map(|chart| bd_rate::against(&request.anchor, chart)).collect();
        rates.extend(bd_rate::means(&rates));

        let shown = charts.iter().find(|chart| chart.content == request.content);
        let points = shown.iter().flat_map(|chart| &chart.curves).flat_map(|curve| &curve.points);
        let drawn: usize = points.map(|point| point.ids.len()).sum();
        let svg = shown.filter(|_| drawn > 0).map(|chart| {
            let panel = plot::rates(chart, &request.metric, part, None, &self.codecs(), &request.style());
            plot::svg(&[panel], "Quality against rate, by codec", &request.style())
        });
        let bd_rates = rates.into_iter().map(|rate| ShownRate { has_little_overlap: rate.has_little_overlap(), rate });
        Ok(Rates { svg, left_out: scored.saturating_sub(drawn), bd_rates: bd_rates.collect() }.into_ts()?)
    }

    /// The plot of one sequence's quality over its frames.
    pub fn frames(&self, request: Ts<PlotRequest>) -> Result<String, JsError> {
        let request = request.to_rust()?;
        let mut all = self.measurements(&request.metric);
        all.retain(|one| one.content == request.content);
        let panel = plot::frames(&all, &request.metric, &self.codecs(), &request.style());
        Ok(plot::svg(&[panel], "Quality over frames, by codec and rate", &request.style()))
    }

    /// The table that `pointgrade batch` would write, for every pair or for one.
    pub fn csv(&self, only: Option<u32>) -> String {
        let pairs: Vec<Pair> =
            self.pairs.iter().filter(|pair| only.is_none_or(|key| key == pair.key)).cloned().collect();
        let outcome = |pair: &Pair| self.outcomes.get(&pair.key).cloned().unwrap_or_else(|| Err("not scored".into()));
        let outcomes: Vec<Outcome> = pairs.iter().map(outcome).collect();
        results::table(&results::pairs_table(&self.references, &pairs), &outcomes).to_csv()
    }
}

impl Reports {
    fn codecs(&self) -> Vec<&str> {
        grouped(&self.pairs, |pair| pair.codec.as_str()).into_iter().map(|(codec, _)| codec).collect()
    }

    fn measurements(&self, metric: &str) -> Vec<Measurement> {
        let measure = |pair: &Pair| {
            let report = self.outcomes.get(&pair.key).and_then(|outcome| outcome.as_ref().ok());
            Measurement {
                id: pair.key,
                content: pair.content.clone(),
                frame: pair.frame.or(pair.reference.map(f64::from)).unwrap_or_default().to_string(),
                codec: pair.codec.clone(),
                rate: pair.rate.clone(),
                sizes: pair.sizes,
                reference_points: report.map(|report| report.reference.points as f64),
                quality: report
                    .and_then(|report| if metric == "score" { Some(report.score) } else { report.metrics.get(metric) }),
            }
        };
        self.pairs.iter().filter(|pair| pair.reference.is_some()).map(measure).collect()
    }
}

impl PlotRequest {
    fn style(&self) -> plot::Style<'_> {
        plot::Style { width: self.width.max(200.0), ink: &self.ink, paper: &self.paper, open: self.open }
    }
}

/// A frame's report with the peak of its sequence. Both are JSON.
#[wasm_bindgen]
pub fn with_sequence_peak(json: &str, peak: f64) -> Result<String, JsError> {
    let mut report: Report = serde_json::from_str(json)?;
    results::set_sequence_peak(&mut report, peak);
    Ok(serde_json::to_string(&report)?)
}
