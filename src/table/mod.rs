//! CSV tables: read as spreadsheets save them, and written so that a spreadsheet runs nothing in them.

mod number;

use std::fmt::Display;

/// The largest table that is read.
pub const MAX_BYTES: usize = 256 << 20;
const MAX_COLUMNS: usize = 4096;
/// How many rows of title may stand above the header.
const TITLE_ROWS: usize = 20;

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

    /// Reads a table whose header has every column in `needs`, in any letter case. `"a|b"` is met by either name.
    ///
    /// Commas, semicolons or tabs part the cells. Titles, empty rows and repeats of the header are left out.
    pub fn read(name: &str, bytes: &[u8], needs: &[&str]) -> Result<Self, Error> {
        let mut table = Self { name: name.to_owned(), ..Self::default() };
        if bytes.len() > MAX_BYTES {
            return Err(table.error(format_args!("it is over the limit of {} MiB for a table", MAX_BYTES >> 20)));
        }
        let text = str::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
        let text = text.ok_or_else(|| table.error("it is not UTF-8 text; save the table as \"CSV UTF-8\""))?;
        let (delimiter, header) = find_header(text, needs).map_err(|cause| table.error(cause))?;
        table.columns = header.cells.clone();
        if table.columns.len() > MAX_COLUMNS {
            return Err(table.error(format_args!("it is over the limit of {MAX_COLUMNS} columns")));
        }
        let mut names = table.columns.iter().enumerate();
        if let Some((_, name)) = names.find(|(i, name)| !name.is_empty() && table.column(name) != Some(*i)) {
            return Err(table.error_at(&header, format_args!("two columns are named \"{name}\"")));
        }
        for (mut row, open_quote) in records(text, delimiter).filter(|(row, _)| row.line > header.line) {
            if open_quote {
                return Err(table.error_at(&row, "a quotation mark is never closed"));
            }
            let (cells, columns) = (row.cells.len(), table.columns.len());
            if row.cells.iter().skip(columns).any(|cell| !cell.is_empty()) {
                let fix = "put a cell that holds a comma or a semicolon in quotation marks";
                return Err(table.error_at(&row, format_args!("{cells} cells under {columns} columns; {fix}")));
            }
            row.cells.resize(columns, String::new());
            if row.cells != table.columns {
                table.rows.push(row);
            }
        }
        table.drop_empty_columns(str::is_empty);
        table.rewrite_decimal_commas(delimiter);
        Ok(table)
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
        let text = self.text(row, column);
        if ["", "-", "na", "n/a", "#n/a", "nan", "null"].iter().any(|missing| text.eq_ignore_ascii_case(missing)) {
            return Ok(None);
        }
        let value = number::parse(text).map_err(|cause| self.error_in(row, column, cause))?;
        Ok(Some(value).filter(|value| !value.is_nan()))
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
        for i in (0..self.columns.len()).rev() {
            if may_go(&self.columns[i]) && self.rows.iter().all(|row| row.cells[i].is_empty()) {
                self.columns.remove(i);
                self.rows.iter_mut().for_each(|row| drop(row.cells.remove(i)));
            }
        }
    }

    /// Done on reading, so that a column which passes through to another table means the same there.
    fn rewrite_decimal_commas(&mut self, delimiter: u8) {
        let shows_comma = |cell: &String| {
            cell.contains(',')
                && number::plain(cell, ',').is_some()
                && (delimiter == b';' || number::plain(cell, '.').is_none())
        };
        if delimiter == b',' || !self.rows.iter().flat_map(|row| &row.cells).any(shows_comma) {
            return;
        }
        for i in 0..self.columns.len() {
            // One cell such as 0.25 shows that the points in this column do not part thousands.
            let shows_point =
                |cell: &str| cell.parse::<f64>().is_ok() && cell.contains('.') && number::plain(cell, ',').is_none();
            let points = self.rows.iter().any(|row| shows_point(&row.cells[i]));
            for cell in self.rows.iter_mut().map(|row| &mut row.cells[i]).filter(|cell| !points || cell.contains(',')) {
                if let Some(plain) = number::plain(cell, ',') {
                    *cell = plain;
                }
            }
        }
    }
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
    let plain = |byte: u8| if byte == b' ' { b'_' } else { byte.to_ascii_lowercase() };
    let find = |name: &str| columns.iter().position(|column| column.bytes().map(plain).eq(name.bytes().map(plain)));
    find(name).or_else(|| name.split('|').find_map(find))
}

/// The rows that are not empty, each with whether a quotation mark in it ran on to the end of the text.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (Row, bool)> {
    let clean = |cell: &str| {
        let cell = cell.trim_start_matches('\u{feff}').trim();
        cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).to_owned()
    };
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (bytes, mut counted, mut line) = (text.as_bytes(), 0, 1);
    let rows = std::iter::from_fn(move || {
        // Valid text in memory, with rows of any length, leaves the reader no way to fail.
        reader.read_record(&mut record).ok().filter(|&found| found)?;
        // The reader's own count of lines misses blank lines, and lines that end in a bare CR.
        let start = record.position()?.byte() as usize;
        let start = start + bytes[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        let ends_line = |&i: &usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
        line += (counted..start).filter(ends_line).count() as u64;
        counted = start;
        let last = record.iter().next_back()?;
        let open_quote = last.contains(['\n', '\r'])
            && text.ends_with(last)
            && reader.position().byte() == text.len() as u64
            && !text.trim_end().ends_with('"');
        Some((Row { line, cells: record.iter().map(clean).collect() }, open_quote))
    });
    rows.filter(|(row, _)| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// The delimiter and the row that give the most of `needs`, then the most columns.
fn find_header(text: &str, needs: &[&str]) -> Result<(u8, Row), String> {
    let missing = |row: &Row| needs.iter().filter(|need| position(&row.cells, need).is_none()).collect::<Vec<_>>();
    let rows = |delimiter| records(text, delimiter).take(TITLE_ROWS + 1).map(move |(row, _)| (delimiter, row));
    let named = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let candidates = [b',', b';', b'\t'].into_iter().flat_map(rows);
    let (delimiter, header) =
        candidates.min_by_key(|(_, row)| (missing(row).len(), usize::MAX - named(row))).ok_or("it is empty")?;
    let names: Vec<_> = missing(&header).iter().map(|need| format!("\"{}\"", need.replace('|', "\" or \""))).collect();
    if names.is_empty() {
        return Ok((delimiter, header));
    }
    let found = excerpt(&header.cells.join(", "));
    Err(format!("it has no column {}; line {} has: {found}", names.join(" and no column "), header.line))
}

fn excerpt(text: &str) -> String {
    text.char_indices().nth(120).map_or(text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

#[cfg(test)]
mod tests;
