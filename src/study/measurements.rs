//! Reads the points of curves from a table of results, and knows what each measure of quality needs.

use std::collections::HashMap;

use super::curves::{Better, Measurement};
use super::grouped;
use super::names::{is_one_of, lower_words};
use super::sizes::{self, Part, Sizes};
use crate::table::{Error, Row, Table};

/// Columns that hold a size in some other unit than bytes or bits, from the most telling name to the least.
const OTHER_SIZES: [&str; 5] = ["bits_per_point", "bpp", "bpip", "bitrate", "size"];

/// A table's rows, parsed but for their qualities.
pub struct Decodes<'a> {
    table: &'a Table,
    rows: Vec<(&'a Row, Measurement)>,
    /// The rows with an error, no codec or no size.
    pub left_out: Vec<&'a Row>,
    /// The column of sizes, unless they are bytes.
    pub unit: Option<&'static str>,
}

impl<'a> Decodes<'a> {
    pub fn read(table: &'a Table) -> Result<Self, Error> {
        let bytes = table.rows.iter().map(|row| sizes::read(table, row)).collect::<Result<Vec<_>, _>>()?;
        let is_filled = |column: &&str| table.rows.iter().any(|row| !table.text(row, column).is_empty());
        // Beside bits per point, a column `bits` may well be a setting, such as the depth of positions.
        let yields = !is_filled(&"bytes") && OTHER_SIZES[..3].iter().any(is_filled);
        let has_bytes = bytes.iter().any(|sizes| sizes.geometry.is_some() || (sizes.total.is_some() && !yields));
        let unit = OTHER_SIZES.into_iter().find(is_filled).filter(|_| !has_bytes);
        if !sizes::are_in(table) && OTHER_SIZES.iter().all(|column| table.column(column).is_none()) {
            return Err(table.error("it has no column of sizes: name one \"bytes\", \"bits\" or \"bpp\""));
        }

        let (mut rows, mut left_out) = (Vec::new(), Vec::new());
        for (row, bytes) in table.rows.iter().zip(bytes) {
            let sizes = match unit {
                Some(column) => Sizes { total: table.number(row, column)?, ..Sizes::default() },
                None => bytes,
            };
            if let Some(column) = unit.filter(|_| sizes.total.is_some_and(|size| size <= 0.0)) {
                return Err(table.error_in(row, column, "is not above zero"));
            }
            let [codec, rate, error] = ["codec", "rate", "error"].map(|column| table.text(row, column).to_owned());
            if sizes == Sizes::default() || codec.is_empty() || !error.is_empty() {
                left_out.push(row);
                continue;
            }
            let frame = table.texts(row, &["reference", "frame"]).join("\n");
            let reference_points = table.count(row, "reference_points")?.filter(|_| unit.is_none());
            let id = row.line as u32;
            rows.push((row, Measurement { id, frame, codec, rate, sizes, reference_points, ..Measurement::default() }));
        }
        name_contents(table, &mut rows);
        Ok(Self { table, rows, left_out, unit })
    }

    /// In order of first appearance.
    pub fn codecs(&self) -> Vec<&str> {
        grouped(&self.rows, |(_, one)| one.codec.as_str()).into_iter().map(|(codec, _)| codec).collect()
    }

    /// Each row with its quality in the column `metric`. Its id is its line.
    pub fn by(&self, metric: &str) -> Result<Vec<Measurement>, Error> {
        let measure = |(row, one): &(&Row, Measurement)| {
            Ok(Measurement { quality: self.table.number_or_infinity(row, metric)?, ..one.clone() })
        };
        self.rows.iter().map(measure).collect()
    }
}

/// Gives the rows that belong on one chart the shortest name that tells them from the rest.
fn name_contents(table: &Table, rows: &mut [(&Row, Measurement)]) {
    let mut naming = vec!["study", "sequence", "content"];
    // Without these columns nothing says which frames to average, so each reference and frame stands alone.
    if table.column("rate").and(table.column("sequence|content")).is_none() {
        naming.extend(["reference", "frame"]);
    }
    let kinds = |columns: &[&str]| grouped(rows.iter(), |(row, _)| table.texts(row, columns)).len();
    let needed = (0..naming.len()).filter(|&i| kinds(&naming[..=i]) > kinds(&naming[..i]));
    let mut columns: Vec<&str> = needed.map(|i| naming[i]).collect();
    if columns.is_empty() {
        columns.push("sequence|content|reference");
    }
    for (row, one) in rows {
        let name = table.texts(row, &columns).join(" ");
        one.content = if name.trim().is_empty() { "(unnamed)".into() } else { name.trim().into() };
    }
}

/// The size that a measure is set against: that of geometry or of attributes, if every decode has it.
pub fn part(metric: &str, measurements: &[Measurement]) -> Part {
    let part = match metric {
        _ if has_word(metric, "y cb cr u v yuv luma color reflectance") => Part::Attributes,
        _ if has_word(metric, "d1 d2 hausdorff chamfer precision recall f forward backward") => Part::Geometry,
        _ => Part::Total,
    };
    if measurements.iter().all(|one| one.sizes.of(part).is_some_and(|size| size > 0.0)) { part } else { Part::Total }
}

/// Which way a measure improves, if its name says so.
pub fn better_by_name(metric: &str) -> Option<Better> {
    match metric {
        _ if has_word(metric, "psnr mos precision recall") || is_one_of("score f_score", metric) => {
            Some(Better::Higher)
        }
        _ if has_word(metric, "mse rmse hausdorff chamfer pcqm error distance distortion rms p95") => {
            Some(Better::Lower)
        }
        _ => None,
    }
}

/// Which way a measure improves, taking more bits to be better on the whole.
pub fn better_by_trend(measurements: &[Measurement], part: Part) -> Better {
    let mut curves: HashMap<_, Vec<(f64, f64)>> = HashMap::new();
    for one in measurements {
        let point = one.sizes.of(part).zip(one.quality.filter(|quality| quality.is_finite()));
        curves.entry((&one.content, &one.frame, &one.codec)).or_default().extend(point);
    }
    let rise = |mut points: Vec<(f64, f64)>| {
        points.sort_by(|a, b| a.0.total_cmp(&b.0));
        points.first().zip(points.last()).map_or(0, |(first, last)| last.1.total_cmp(&first.1) as i64)
    };
    if curves.into_values().map(rise).sum::<i64>() < 0 { Better::Lower } else { Better::Higher }
}

fn has_word(metric: &str, list: &str) -> bool {
    lower_words(metric).iter().any(|word| is_one_of(list, word))
}
