//! CSV tables: read as spreadsheets save them, and written so that a spreadsheet runs nothing in them.

mod number;
mod read;

use std::fmt::Display;

use crate::excerpt::excerpt;
pub use crate::text::decode;

/// The largest table that is read.
pub const MAX_BYTES: usize = 256 << 20;

/// What is wrong with a table, naming the file and, where there is one, the line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Cells of text under named columns.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The file's name, for messages.
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    /// Where the row starts in its file, counting from 1.
    pub line: u64,
    /// A cell for each column.
    pub cells: Vec<String>,
}

impl Table {
    /// A table that comes from no file. Each row has a cell for each column.
    pub fn new<S: Into<String>>(
        columns: impl IntoIterator<Item = S>,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) -> Self {
        let rows = rows.into_iter().zip(2..).map(|(cells, line)| Row { line, cells }).collect();
        Self { name: String::new(), columns: columns.into_iter().map(Into::into).collect(), rows }
    }

    /// Where a column is, whatever its letter case, and with spaces for underscores.
    /// `"a|b"` is the first of those names that the table has.
    pub fn column(&self, name: &str) -> Option<usize> {
        position(&self.columns, name)
    }

    /// A row's cell: empty if the table has no such column.
    pub fn text<'a>(&self, row: &'a Row, column: &str) -> &'a str {
        self.column(column).map_or("", |column| &row.cells[column])
    }

    /// A row's cells in several columns.
    pub fn texts<'a>(&self, row: &'a Row, columns: &[&str]) -> Vec<&'a str> {
        columns.iter().map(|column| self.text(row, column)).collect()
    }

    /// A row's finite number: `None` for no such column, an empty cell, or `NA` and the like.
    pub fn number(&self, row: &Row, column: &str) -> Result<Option<f64>, Error> {
        match self.number_or_infinity(row, column)? {
            Some(value) if value.is_infinite() => Err(self.error_in(row, column, "is not a finite number")),
            value => Ok(value),
        }
    }

    /// As [`Self::number`], for a figure such as a PSNR, which may be `inf`.
    pub fn number_or_infinity(&self, row: &Row, column: &str) -> Result<Option<f64>, Error> {
        parse_number(self.text(row, column)).map_err(|cause| self.error_in(row, column, cause))
    }

    /// As [`Self::number`], for a count such as of bytes, in which 12,345 can only be thousands.
    pub fn count(&self, row: &Row, column: &str) -> Result<Option<f64>, Error> {
        let text = self.text(row, column);
        match (number::plain(text, '.'), number::plain(text, ',')) {
            (Some(point), Some(comma)) if point != comma && text.contains('.') => {
                Err(self.error_in(row, column, "could have a decimal point or a thousands separator"))
            }
            (Some(point), _) => Ok(point.parse().ok()),
            _ => self.number(row, column),
        }
    }

    /// The header and the rows, as [`write()`] writes them.
    pub fn to_csv(&self) -> String {
        write([&self.columns].into_iter().chain(self.rows.iter().map(|row| &row.cells)))
    }

    /// An error about the whole table.
    pub fn error(&self, cause: impl Display) -> Error {
        Error(format!("{}: {cause}", self.name))
    }

    /// An error about one row.
    pub fn error_at(&self, row: &Row, cause: impl Display) -> Error {
        Error(format!("{}, line {}: {cause}", self.name, row.line))
    }

    /// An error about one cell: `cause` follows its column and its text.
    pub fn error_in(&self, row: &Row, column: &str, cause: impl Display) -> Error {
        let name = self.column(column).map_or(column, |column| &self.columns[column]);
        self.error_at(row, format_args!("{name} \"{}\" {cause}", excerpt(self.text(row, column))))
    }

    /// Drops the columns that have no text in any row, if `may_go` accepts their names.
    pub fn drop_empty_columns(&mut self, may_go: impl Fn(&str) -> bool) {
        let is_empty = |column: usize| self.rows.iter().all(|row| row.cells[column].is_empty());
        let stays: Vec<bool> =
            self.columns.iter().enumerate().map(|(i, name)| !(may_go(name) && is_empty(i))).collect();
        for cells in self.rows.iter_mut().map(|row| &mut row.cells).chain([&mut self.columns]) {
            let mut stays = stays.iter();
            cells.retain(|_| stays.next() == Some(&true));
        }
    }
}

/// A cell's number, as [`Table::number_or_infinity`] reads it, or what is wrong with it.
pub fn parse_number(cell: &str) -> Result<Option<f64>, &'static str> {
    if ["", "-", "na", "n/a", "#n/a", "nan", "null"].iter().any(|missing| cell.eq_ignore_ascii_case(missing)) {
        return Ok(None);
    }
    Ok(Some(number::parse(cell)?).filter(|value| !value.is_nan()))
}

/// CSV text that [`Table::read`] gives back unchanged, and in which a spreadsheet finds no formula.
pub fn write<S: AsRef<str>>(rows: impl IntoIterator<Item = impl IntoIterator<Item = S>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let guard = |cell: S| format!("{}{}", if needs_guard(cell.as_ref()) { "'" } else { "" }, cell.as_ref());
        writer.write_record(row.into_iter().map(guard)).expect("memory takes any write");
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any write")).into_owned()
}

/// Whether a spreadsheet might take `cell` for a formula, or reading might take its start for a guard or for padding.
fn needs_guard(cell: &str) -> bool {
    let bare = cell.trim_start_matches('\'');
    bare.starts_with(|c: char| "=+-@".contains(c) || c.is_whitespace()) && !bare.parse().is_ok_and(f64::is_finite)
}

fn position(columns: &[String], name: &str) -> Option<usize> {
    let find = |name: &str| columns.iter().position(|column| plain_name(column).eq(plain_name(name)));
    find(name).or_else(|| name.split('|').find_map(find))
}

/// A column's name as it is compared: in lower case, and with underscores for spaces.
fn plain_name(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().map(|byte| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() })
}

#[cfg(test)]
mod tests;
