//! A study's plots as SVG that needs no style sheet, so that the page shows what a file holds.

mod canvas;

use super::curves::{Chart, Measurement};
use super::grouped;
use super::sizes::{Part, bits_per_point};
use canvas::{Axis, Canvas, Mark, Series, escape, figure};

/// How the plots look.
pub struct Style<'a> {
    pub width: f64,
    /// The colors of the text and of the background.
    pub ink: &'a str,
    pub paper: &'a str,
    /// The id of the decode to ring.
    pub open: Option<u32>,
}

/// A plot's elements, and the height that they take.
pub struct Panel {
    elements: String,
    height: f64,
}

/// The panels one above the other, as a file.
pub fn svg(panels: &[Panel], label: &str, Style { width, ink, paper, .. }: &Style) -> String {
    let (mut body, mut height) = (String::new(), 0.0);
    for panel in panels {
        body += &format!("<g transform='translate(0 {height})'>\n{}</g>\n", panel.elements);
        height += panel.height;
    }
    let [label, ink, paper] = [label, ink, paper].map(escape);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' class='chart' data-by='pointgrade' width='{width}' height='{height}' \
         viewBox='0 0 {width} {height}' color='{ink}' fill='currentColor' font-family='Inter, system-ui, sans-serif' \
         font-size='12' role='img' aria-label='{label}'>\n<rect width='100%' height='100%' fill='{paper}'/>\n{body}</svg>\n"
    )
}

/// Quality against size. `unit` names the sizes if they are not bytes. `codecs` gives each codec its color.
pub fn rates(chart: &Chart, metric: &str, part: Part, unit: Option<&str>, codecs: &[&str], style: &Style) -> Panel {
    let rate = |size: f64| chart.reference_points.map_or(size, |points| bits_per_point(size, points));
    let unit = unit.unwrap_or(if chart.reference_points.is_some() { "bits per reference point" } else { "bytes" });
    let title = match part {
        Part::Total => format!("Size in {unit}"),
        Part::Geometry => format!("Geometry in {unit}"),
        Part::Attributes => format!("Attributes in {unit}"),
    };
    let mut series = Vec::new();
    for curve in chart.curves.iter().filter(|curve| !curve.points.is_empty()) {
        let marks = curve.points.iter().map(|point| Mark {
            id: point.ids[0],
            at: [rate(point.size), point.quality],
            title: format!("{}: {} at {} {unit}", curve.codec, figure(point.quality, 4), figure(rate(point.size), 3)),
            is_open: style.open.is_some_and(|open| point.ids.contains(&open)),
            opacity: if point.is_on_front { 1.0 } else { 0.35 },
        });
        let line = curve.line().into_iter().map(|[size, quality]| [rate(size), quality]).collect();
        let color = codecs.iter().position(|&codec| codec == curve.codec).unwrap_or(0);
        series.push(Series { name: curve.codec.clone(), color, dash: 0, line, marks: marks.collect() });
    }
    let x = Axis::logarithmic(title, values(&series, 0));
    Canvas { title: &chart.content, x, y: quality_axis(metric, &series), width: style.width }.draw(&series)
}

/// Quality over the frames of one content, with a line for each codec and rate. Each `frame` is a number.
pub fn frames(measurements: &[Measurement], metric: &str, codecs: &[&str], style: &Style) -> Panel {
    /// With more frames than this, the marks would hide the line.
    const MARKED_FRAMES: usize = 40;
    let mut series: Vec<Series> = Vec::new();
    for ((codec, rate), run) in grouped(measurements, |one| (&one.codec, &one.rate)) {
        let name = format!("{codec} {rate}").trim().to_owned();
        let mark = |one: &&Measurement| {
            let quality = one.quality.filter(|quality| quality.is_finite())?;
            let is_open = style.open == Some(one.id);
            Some(Mark {
                id: one.id,
                at: [one.frame.parse().ok()?, quality],
                title: format!("{name}, frame {}: {}", one.frame, figure(quality, 4)),
                is_open,
                opacity: if is_open || run.len() <= MARKED_FRAMES { 1.0 } else { 0.0 },
            })
        };
        let mut marks: Vec<Mark> = run.iter().filter_map(mark).collect();
        marks.sort_unstable_by(|a, b| a.at[0].total_cmp(&b.at[0]));
        let color = codecs.iter().position(|known| known == codec).unwrap_or(0);
        let dash = series.iter().filter(|earlier| earlier.color == color).count();
        series.push(Series { name, color, dash, line: marks.iter().map(|mark| mark.at).collect(), marks });
    }
    let x = Axis::whole("Frame".into(), measurements.iter().filter_map(|one| one.frame.parse().ok()));
    let title = measurements.first().map_or("", |first| &first.content);
    Canvas { title, x, y: quality_axis(metric, &series), width: style.width }.draw(&series)
}

fn quality_axis(metric: &str, series: &[Series]) -> Axis {
    let title = match metric {
        "score" => return Axis::whole("Predicted opinion score".into(), [1.0, 5.0].into_iter()),
        "d1_psnr" => "D1 PSNR (dB)",
        "d2_psnr" => "D2 PSNR (dB)",
        "y_psnr" => "Luma PSNR (dB)",
        other => other,
    };
    Axis::linear(title.into(), values(series, 1))
}

fn values(series: &[Series], axis: usize) -> impl Iterator<Item = f64> {
    series.iter().flat_map(|series| &series.marks).map(move |mark| mark.at[axis])
}
