//! Ratings against predictions, as SVG: a panel for each study.

use crate::model::learn::{Figures, Judged};

use super::{Run, text};
use crate::cli::terminal;

const ACROSS: usize = 3;
/// A panel's side with its labels, and one grade's length in it.
const PANEL: usize = 340;
const GRADE: f64 = 64.0;

pub fn scatter(run: &Run, judged: &[Judged]) -> String {
    let studies = &run.evaluation.studies;
    let (width, height) = (PANEL * studies.len().min(ACROSS), PANEL * studies.len().div_ceil(ACROSS) + 40);
    let title = escape(&text::title(run));
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         font-family='sans-serif' font-size='12' text-anchor='middle'><title>{title}</title>\n\
         <rect width='100%' height='100%' fill='white'/><text x='50%' y='22' font-size='15'>{title}</text>\n"
    );
    for (index, (study, figures)) in studies.iter().enumerate() {
        let (x, y) = (PANEL * (index % ACROSS) + 52, PANEL * (index / ACROSS) + 76);
        let panel = panel(study, figures, judged.iter().filter(|one| one.row.group == *study));
        svg += &format!("<g transform='translate({x} {y})'>\n{panel}</g>\n");
    }
    svg + "</svg>\n"
}

fn panel<'a>(study: &str, figures: &Figures, judged: impl Iterator<Item = &'a Judged<'a>>) -> String {
    let (x, y) = (|score: f64| (score - 1.0) * GRADE, |mos: f64| (5.0 - mos) * GRADE);
    let (side, middle, study) = (x(5.0), x(3.0), escape(study));
    let [plcc, srocc, rmse] = [figures.pooled.plcc, figures.pooled.srocc, figures.pooled.rmse].map(text::number);
    let mut svg = format!(
        "<text x='{middle}' y='-26' font-weight='bold'>{study}</text>\
         <text x='{middle}' y='-10'>PLCC {plcc}, SROCC {srocc}, RMSE {rmse}</text>\
         <text x='{middle}' y='{side}' dy='32'>Predicted score</text>\
         <text transform='rotate(-90)' x='-{middle}' y='-28'>Mean rating</text>\n\
         <path d='M0 {side}L{side} 0' stroke='#888'/>\n"
    );
    for grade in (1..=5).map(f64::from) {
        let (x, y) = (x(grade), y(grade));
        svg += &format!(
            "<path d='M{x} 0V{side}M0 {y}H{side}' stroke='#ddd'/>\
             <text x='{x}' y='{side}' dy='16'>{grade}</text><text x='-12' y='{y}' dy='4'>{grade}</text>\n"
        );
    }
    for Judged { row, prediction } in judged {
        let (x, y, content) = (x(prediction.score), y(row.mos), escape(&row.content));
        let paint = "r='2.5' fill='#1f5fa8' fill-opacity='0.55'";
        svg += &format!("<circle cx='{x:.1}' cy='{y:.1}' {paint}><title>{content}</title></circle>\n");
    }
    svg
}

/// Names go between tags only, never into attributes.
fn escape(text: &str) -> String {
    let text = terminal::plain(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
