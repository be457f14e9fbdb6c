//! Axes, lines, marks and a legend.

use super::Panel;

/// Told apart by the color blind, and on light and dark. The shapes differ too, for print.
const COLORS: [&str; 7] = ["#3b82d6", "#e0780f", "#12a07a", "#c9609f", "#8a7be8", "#a89200", "#d9534a"];
const SHAPES: [&str; 5] =
    ["M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0", "M-3.5-3.5h7v7h-7z", "M0-5l4.5 8h-9z", "M0-5l5 5-5 5-5-5z", "M0 5l4.5-8h-9z"];
const DASHES: [&str; 6] = ["none", "7 3", "2 3", "9 3 2 3", "4 6", "1 6"];
const LEFT: f64 = 54.0;
const TOP: f64 = 26.0;
const LEGEND_LINE: f64 = 20.0;
/// No usual character is wider, in pixels.
const CHARACTER: f64 = 7.0;

pub struct Series {
    pub name: String,
    pub color: usize,
    pub dash: usize,
    pub line: Vec<[f64; 2]>,
    pub marks: Vec<Mark>,
}

pub struct Mark {
    pub id: u32,
    pub at: [f64; 2],
    pub title: String,
    pub is_open: bool,
    pub opacity: f64,
}

pub struct Axis {
    title: String,
    range: [f64; 2],
    is_logarithmic: bool,
    /// The roundest first.
    ticks: Vec<f64>,
}

impl Axis {
    /// Reaches to the round numbers around the values.
    pub fn linear(title: String, values: impl Iterator<Item = f64>) -> Self {
        let [low, high] = extent(values);
        let step = round_step(if high > low { high - low } else { low.abs().max(1.0) / 10.0 });
        let range = [(low / step - 0.1).floor() * step, (high / step + 0.1).ceil() * step];
        Self { title, range, is_logarithmic: false, ticks: multiples(step, range) }
    }

    /// Ends at the values, and has ticks at whole numbers only.
    pub fn whole(title: String, values: impl Iterator<Item = f64>) -> Self {
        let [low, high] = extent(values);
        let range = [low, high.max(low + 1.0)];
        Self { title, range, is_logarithmic: false, ticks: multiples(round_step(range[1] - low).max(1.0), range) }
    }

    pub fn logarithmic(title: String, values: impl Iterator<Item = f64>) -> Self {
        let [low, high] = extent(values);
        let range = [low / 1.2, high * 1.2];
        let decades = range[0].log10().floor() as i32..=range[1].log10().floor() as i32;
        let digits: &[f64] = if high / low > 8.0 { &[1.0, 2.0, 5.0] } else { &[1.0, 2.0, 5.0, 3.0, 7.0, 1.5, 4.0] };
        let ticks = digits.iter().flat_map(|digit| decades.clone().map(move |decade| digit * 10f64.powi(decade)));
        Self {
            title,
            range,
            is_logarithmic: true,
            ticks: ticks.filter(|tick| (range[0]..=range[1]).contains(tick)).collect(),
        }
    }

    /// From 0 at the start of the axis to 1 at its end.
    fn share(&self, value: f64) -> f64 {
        let [value, low, high] =
            [value, self.range[0], self.range[1]].map(|v| if self.is_logarithmic { v.ln() } else { v });
        (value - low) / (high - low)
    }
}

pub struct Canvas<'a> {
    pub title: &'a str,
    pub x: Axis,
    pub y: Axis,
    pub width: f64,
}

impl Canvas<'_> {
    pub fn draw(&self, series: &[Series]) -> Panel {
        let longest = series.iter().map(|series| series.name.chars().count()).max().unwrap_or(0);
        let room = self.width - LEFT;
        let column = (42.0 + CHARACTER * longest as f64).min(room);
        let (columns, letters) = ((room / column) as usize, ((column - 35.0) / CHARACTER) as usize);
        let legend_top = self.bottom() + 58.0;

        let mut elements = self.axes();
        for (i, series) in series.iter().enumerate() {
            let (color, shape) = (COLORS[series.color % COLORS.len()], SHAPES[series.color % SHAPES.len()]);
            let stroke =
                format!("stroke='{color}' stroke-width='2' stroke-dasharray='{}'", DASHES[series.dash % DASHES.len()]);
            let line: Vec<String> = series.line.iter().map(|&at| self.place(at)).collect();
            let marks: String = series.marks.iter().map(|mark| self.mark(mark, shape, color)).collect();
            let (x, y) = (LEFT + 13.0 + column * (i % columns) as f64, legend_top + LEGEND_LINE * (i / columns) as f64);
            elements += &format!(
                "<g class='curve' fill='{color}'><polyline points='{}' fill='none' {stroke} stroke-linejoin='round'/>\n\
                 {marks}<g transform='translate({x} {y})'><path d='M-13 0h26' {stroke}/><path d='{shape}' opacity='{}'/>\
                 <text x='19' y='4' fill='currentColor'>{}</text></g></g>\n",
                line.join(" "),
                u8::from(series.dash == 0),
                escape(&shorten(&series.name, letters)),
            );
        }
        Panel { elements, height: legend_top + LEGEND_LINE * series.len().div_ceil(columns) as f64 }
    }

    fn right(&self) -> f64 {
        self.width - 16.0
    }

    fn bottom(&self) -> f64 {
        (0.62 * self.width).clamp(160.0, 300.0).round()
    }

    fn across(&self, value: f64) -> f64 {
        LEFT + self.x.share(value) * (self.right() - LEFT)
    }

    fn down(&self, value: f64) -> f64 {
        self.bottom() - self.y.share(value) * (self.bottom() - TOP)
    }

    fn place(&self, [x, y]: [f64; 2]) -> String {
        format!("{:.1},{:.1}", self.across(x), self.down(y))
    }

    fn axes(&self) -> String {
        let (right, bottom) = (self.right(), self.bottom());
        let title = escape(&shorten(self.title, ((right - LEFT) / CHARACTER) as usize));
        let mut text = format!(
            "<text x='{LEFT}' y='14' font-weight='600'>{title}</text>\n\
             <text x='{}' y='{}' text-anchor='middle'>{}</text>\n\
             <text transform='translate(12 {}) rotate(-90)' text-anchor='middle'>{}</text>\n",
            LEFT.midpoint(right),
            bottom + 36.0,
            escape(&self.x.title),
            TOP.midpoint(bottom),
            escape(&self.y.title),
        );
        let mut tick = |line: String, x: f64, y: f64, anchor: &str, label: &str| {
            text += &format!(
                "<path d='{line}' stroke='currentColor' opacity='0.1'/>\
                 <text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}' opacity='0.75'>{label}</text>\n"
            );
        };
        let mut taken: Vec<f64> = Vec::new();
        for &value in &self.x.ticks {
            let (x, label) = (self.across(value), figure(value, 9));
            if taken.iter().all(|other| (x - other).abs() > 14.0 + CHARACTER * label.len() as f64) {
                taken.push(x);
                tick(format!("M{x:.1} {TOP}V{bottom}"), x, bottom + 17.0, "middle", &label);
            }
        }
        for &value in &self.y.ticks {
            let y = self.down(value);
            tick(format!("M{LEFT} {y:.1}H{right}"), LEFT - 6.0, y + 4.0, "end", &figure(value, 6));
        }
        text
    }

    fn mark(&self, Mark { id, at, title, is_open, opacity }: &Mark, shape: &str, color: &str) -> String {
        let ring = if *is_open {
            format!("<circle r='9' fill='none' stroke='{color}' stroke-width='1.5'/>")
        } else {
            String::new()
        };
        let (place, title) = (self.place(*at), escape(title));
        format!(
            "<g class='point' data-id='{id}' transform='translate({place})'><title>{title}</title>{ring}\
             <path d='{shape}' opacity='{opacity}'/></g>\n"
        )
    }
}

/// A number rounded to so many significant digits, without trailing zeros.
pub fn figure(value: f64, digits: usize) -> String {
    format!("{value:.*e}", digits - 1).parse::<f64>().map_or(String::new(), |rounded| (rounded + 0.0).to_string())
}

/// Text for an element or an attribute. XML forbids control characters even when they are escaped.
pub fn escape(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || ['\u{fffe}', '\u{ffff}'].contains(&c), "");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\'', "&apos;")
}

/// Leaves out the middle, since names tend to differ at their ends.
fn shorten(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.into();
    }
    let end = most.saturating_sub(1) / 2;
    letters[..end].iter().chain(&['…']).chain(&letters[letters.len() - end..]).collect()
}

fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values
        .map(|value| [value; 2])
        .reduce(|[low, high], [value, _]| [low.min(value), high.max(value)])
        .unwrap_or([1.0; 2])
}

/// 1, 2 or 5 times a power of ten, such that at most six steps cover `span`.
fn round_step(span: f64) -> f64 {
    let power = 10f64.powf((span / 6.0).log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|step| span / step <= 6.0).unwrap_or(10.0 * power)
}

fn multiples(step: f64, [low, high]: [f64; 2]) -> Vec<f64> {
    let first = (low / step - 1e-6).ceil();
    (0..12).map(|i| (first + f64::from(i)) * step).filter(|&tick| tick <= high + 1e-6 * step).collect()
}
