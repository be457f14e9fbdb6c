//! Names the columns of a table that has no header, from what they hold.

use super::layout::Layout;
use crate::cloud::Cause;

/// How many rows, spread over the table, are enough to judge by.
pub(super) const SAMPLE: usize = 4096;

/// `rows` are of one width. `file_name` is in lowercase, and `advice` says how to name the columns.
pub(super) fn layout(rows: &[Vec<f64>], file_name: &str, advice: &str) -> Result<Layout, Cause> {
    let width = rows.first().map_or(0, Vec::len);
    let Some(names) = Sample(rows).names(width, file_name) else {
        return Err(Cause::Unsupported(format!("it is not clear what its {width} columns hold. {advice}")));
    };
    let mut layout = Layout::find(["x", "y", "z"].into_iter().chain(names.split(' ')))?;
    if width > 3 {
        layout.notes.push(format!("The columns have no names, and were read as x y z {names}."));
    }
    Ok(layout)
}

struct Sample<'a>(&'a [Vec<f64>]);

impl Sample<'_> {
    /// The columns after x, y and z.
    fn names(&self, width: usize, file_name: &str) -> Option<&'static str> {
        Some(match width {
            3 => "",
            4 => "intensity",
            6 if file_name.ends_with(".xyzn") => "nx ny nz",
            6 if file_name.ends_with(".xyzrgb") => "red green blue",
            // Rows such as 0 0 1 are as good a color as a normal.
            6 if self.is_normal(3) && self.is_color(3) && self.is_whole(3..6) => return None,
            6 if self.is_normal(3) => "nx ny nz",
            6 if self.is_color(3) => "red green blue",
            7 if self.is_normal(3) && !self.is_normal(4) => "nx ny nz intensity",
            7 if self.is_normal(4) && !self.is_normal(3) => "intensity nx ny nz",
            7 if file_name.ends_with(".pts") && self.is_color(4) => "intensity red green blue",
            7 if self.is_color(3) && self.is_opaque(6) && !self.is_opaque(5) => "red green blue alpha",
            7 if self.is_color(4) && self.stands_apart(3, 4) => "intensity red green blue",
            7 if self.is_color(3) && self.stands_apart(6, 3) => "red green blue intensity",
            9 if self.is_normal(6) && self.is_color(3) => "red green blue nx ny nz",
            9 if self.is_normal(3) && self.is_color(6) => "nx ny nz red green blue",
            10 if self.is_normal(7) && self.is_color(4) && self.stands_apart(3, 4) => {
                "intensity red green blue nx ny nz"
            }
            10 if self.is_normal(7) && self.is_color(3) && self.stands_apart(6, 3) => {
                "red green blue intensity nx ny nz"
            }
            _ => return None,
        })
    }

    fn values(&self, columns: std::ops::Range<usize>) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(move |row| &row[columns.clone()]).copied().filter(|value| value.is_finite())
    }

    fn is_whole(&self, columns: std::ops::Range<usize>) -> bool {
        self.values(columns).all(|value| value.fract() == 0.0)
    }

    /// Whether three columns hold vectors of length 1, but for those that are zero or not finite.
    fn is_normal(&self, first: usize) -> bool {
        let lengths = self.0.iter().map(|row| row[first..first + 3].iter().map(|x| x * x).sum::<f64>().sqrt());
        let mut lengths = lengths.filter(|length| length.is_normal()).peekable();
        lengths.peek().is_some() && lengths.all(|length| (length - 1.0).abs() < 0.02)
    }

    /// Unclipped noise takes a color a little below zero, but not as far as above.
    fn is_color(&self, first: usize) -> bool {
        let (below, above) = self
            .values(first..first + 3)
            .fold((0.0, 0.0), |(below, above), x| (below - x.min(0.0), above + x.max(0.0)));
        below <= 0.05 * above && self.values(first..first + 3).all(|value| value < 65_536.0)
    }

    fn is_opaque(&self, column: usize) -> bool {
        [1.0, 255.0, 65_535.0].into_iter().any(|top| self.values(column..column + 1).all(|value| value == top))
    }

    /// Whether a column holds another kind of number than the three channels from `first` on do.
    fn stands_apart(&self, column: usize, first: usize) -> bool {
        let kind = |column: usize| {
            let values = || self.values(column..column + 1);
            let top = values().fold(0.0, f64::max);
            (values().any(|value| value < 0.0), self.is_whole(column..column + 1), top > 1.0, top > 255.0)
        };
        (first + 1..first + 3).all(|channel| kind(channel) == kind(first)) && kind(column) != kind(first)
    }
}
