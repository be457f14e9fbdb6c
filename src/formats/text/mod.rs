//! Tables of points as text: XYZ, PTS and CSV, with or without a header or a count.

mod cells;

pub(super) use cells::{lines, not_a_number, number};

use super::layout::Layout;
use super::points::Points;
use super::scalar::Scalar;
use super::unnamed;
use crate::cloud::{Builder, Cause, check_count};
use crate::excerpt::excerpt;
use cells::{Separator, number_with_comma};

const ADVICE: &str = "Name them in a first line, such as \"x y z red green blue intensity\" or \"x y z nx ny nz\". Columns with other names are skipped";

/// The rows must start within this many lines.
const MAX_PREAMBLE: usize = 200;

/// A line's text and its number.
type Line<'a> = (&'a [u8], usize);

/// How a file's rows are written.
struct Table<'a> {
    header: Option<(&'a [u8], Vec<String>)>,
    /// The number of the line that holds the first row.
    first: usize,
    separator: Separator,
    /// How many cells the first row has, but for empty ones at its end.
    width: usize,
    decimal_comma: bool,
}

/// `file_name` is in lowercase.
pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<Builder, Cause> {
    let text = crate::text::decode(bytes);
    let lines = lines(text.as_bytes()).zip(1..).filter(|(line, _)| !is_blank(line));
    let table = Table::find(lines.clone())?;
    let is_header = |line: &[u8]| table.header.as_ref().is_some_and(|(header, _)| *header == line);
    let is_row =
        |&(line, at): &Line| at >= table.first && !is_comment(line) && !is_header(line) && count(line).is_none();

    // PTS puts a count before each scan.
    let (mut found, mut declared) = (0, None);
    for line in lines.clone() {
        found += u64::from(is_row(&line));
        if let Some(count) = count(line.0) {
            if declared.is_none() && line.1 > table.first {
                return Err(Cause::Line { line: line.1, problem: table.wrong_width(1) });
            }
            declared = Some(count.saturating_add(declared.unwrap_or(0)));
        }
    }
    match declared {
        Some(rows) if found < rows => return Err(Cause::Truncated { element: "point".into(), row: found + 1, rows }),
        Some(rows) if found > rows => return Err(Cause::Surplus { element: "point".into(), rows }),
        _ => {}
    }
    let (found, rows) = (check_count(found)?, lines.filter(is_row));

    let (layout, columns) = match &table.header {
        Some((_, names)) => (Layout::find(names.iter().map(String::as_str))?, names.len()),
        None => (table.guess_layout(rows.clone().step_by(found.div_ceil(unnamed::SAMPLE)), file_name)?, table.width),
    };
    let wanted: Vec<_> = (0..columns).map(|column| layout.uses(column)).collect();
    let (mut points, mut values) = (Points::new(&layout, |_| Scalar::F64, found)?, vec![0.0; columns]);
    for (text, line) in rows {
        let pushed = table.parse(text, &wanted, &mut values).and_then(|()| points.push(&values));
        pushed.map_err(|problem| Cause::Line { line, problem })?;
    }
    Ok(points.finish())
}

/// A spreadsheet writes an empty row as its separators.
fn is_blank(line: &[u8]) -> bool {
    line.iter().all(|byte| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | 0x1a))
}

fn is_comment(line: &[u8]) -> bool {
    const SPREADSHEET_ERRORS: [&str; 7] = ["N/A", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "NULL!"];
    match line.trim_ascii_start() {
        [b'#', rest @ ..] => !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error.as_bytes())),
        line => line.starts_with(b"//"),
    }
}

/// The number on a line that holds one whole number alone.
fn count(line: &[u8]) -> Option<u64> {
    let line = line.trim_ascii_start();
    let (digits, rest) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_digit()).count());
    is_blank(rest).then(|| str::from_utf8(digits).ok()?.parse().ok()).flatten()
}

/// The names on a line that names x, y and z. CloudCompare and NumPy write it as a comment.
fn names(line: &[u8]) -> Option<Vec<String>> {
    let line = &line[line.iter().take_while(|byte| b"#/ ".contains(byte)).count()..];
    Separator::ALL.into_iter().find_map(|separator| {
        let cells = separator.cells(line).filter(|cell| !cell.starts_with(b"(") && !cell.starts_with(b"["));
        let without_unit = |cell: &[u8]| {
            let name = cell.split(|byte| b"([".contains(byte)).next().unwrap_or_default();
            String::from_utf8_lossy(name).trim().to_ascii_lowercase()
        };
        let names: Vec<String> = cells.map(without_unit).collect();
        Layout::names_position(&names.iter().map(String::as_str).collect::<Vec<_>>()).then_some(names)
    })
}

fn width(separator: Separator, line: &[u8]) -> usize {
    separator.cells(line).zip(1..).filter(|(cell, _)| !cell.is_empty()).last().map_or(0, |(_, width)| width)
}

impl<'a> Table<'a> {
    /// Finds the first row, after any titles, comments, count and header.
    fn find(lines: impl Iterator<Item = Line<'a>> + Clone) -> Result<Self, Cause> {
        let is_number = |cell: &[u8]| number(cell).or_else(|| number_with_comma(cell)).is_some();
        let (mut header, mut title) = (None::<(&[u8], Vec<String>)>, None::<Line>);
        for (line, first) in lines.clone().take(MAX_PREAMBLE) {
            // Beside named coordinates, other columns may hold anything.
            let parts_a_row = |separator: &Separator| {
                let (numbers, others): (Vec<_>, Vec<_>) = separator.cells(line).partition(|cell| is_number(cell));
                numbers.len() >= 3 && (header.is_some() || others.iter().all(|cell| cell.is_empty()))
            };
            let Some(separator) = Separator::ALL.into_iter().find(parts_a_row).filter(|_| !is_comment(line)) else {
                if let Some(names) = names(line) {
                    (header, title) = (Some((line, names)), None);
                } else if !is_comment(line) && count(line).is_none() {
                    title = title.filter(|_| header.is_some()).or(Some((line, first)));
                }
                continue;
            };
            let width = width(separator, line);
            // A comment that merely speaks of x, y and z is no header.
            let header = header.filter(|(line, names)| !is_comment(line) || names.len() == width);
            // What looks like a row is never passed over as a title, and nor is what looks like other names.
            let first = match title {
                Some((text, at))
                    if header.is_some()
                        || separator.cells(text).filter(|cell| is_number(cell)).count() + 1 >= width =>
                {
                    at
                }
                Some((text, _))
                    if self::width(separator, text) == width && (width > 3 || separator != Separator::BLANKS) =>
                {
                    let problem = format!("its header \"{}\" has no x, y and z. {ADVICE}", excerpt(text));
                    return Err(Cause::Unsupported(problem));
                }
                _ => first,
            };
            let rows = lines.filter(|&(line, at)| at >= first && !is_comment(line)).take(MAX_PREAMBLE);
            let has_comma = |cell: &[u8]| cell.contains(&b',') && number_with_comma(cell).is_some();
            let decimal_comma = rows.flat_map(|(line, _)| separator.cells(line)).any(has_comma);
            return Ok(Self { header, first, separator, width, decimal_comma });
        }
        Err(match title {
            Some((text, line)) => {
                Cause::Line { line, problem: format!("is not a row of three or more numbers: \"{}\"", excerpt(text)) }
            }
            None => Cause::NoPoints,
        })
    }

    fn guess_layout(&self, sample: impl Iterator<Item = Line<'a>>, file_name: &str) -> Result<Layout, Cause> {
        let wanted = vec![true; self.width];
        // A bad row is named when its turn comes, so that the first one is.
        let parse = |(text, _): Line| {
            let mut values = vec![0.0; self.width];
            self.parse(text, &wanted, &mut values).map(|()| values).unwrap_or_else(|_| vec![f64::NAN; self.width])
        };
        unnamed::layout(
            &sample.take(unnamed::SAMPLE * 16 / self.width + 1).map(parse).collect::<Vec<_>>(),
            file_name,
            ADVICE,
        )
    }

    /// Reads the `wanted` cells of a row into `values`. An error completes the sentence "line 7 ...".
    fn parse(&self, line: &[u8], wanted: &[bool], values: &mut [f64]) -> Result<(), String> {
        let mut cells = self.separator.cells(line);
        let wrong_width = || self.wrong_width(width(self.separator, line));
        for (column, (&wanted, value)) in wanted.iter().zip(values).enumerate() {
            match cells.next() {
                None if wanted || column < self.width => return Err(wrong_width()),
                // As pandas writes NaN.
                Some([]) if self.header.is_some() => *value = f64::NAN,
                Some(cell) if wanted => {
                    let parsed = if self.decimal_comma { number_with_comma(cell) } else { number(cell) };
                    *value = parsed.ok_or_else(|| self.not_a_number(cell))?;
                }
                _ => {}
            }
        }
        if cells.all(<[u8]>::is_empty) { Ok(()) } else { Err(wrong_width()) }
    }

    fn wrong_width(&self, found: usize) -> String {
        let columns = self.header.as_ref().map_or(self.width, |(_, names)| names.len());
        format!("has {found} of the table's {columns} columns: the file is truncated, or its rows differ")
    }

    fn not_a_number(&self, cell: &[u8]) -> String {
        let mixes_marks = cell.contains(if self.decimal_comma { &b'.' } else { &b',' });
        not_a_number(cell)
            + if mixes_marks { ". Use one decimal mark throughout, and no thousands separator" } else { "" }
    }
}
