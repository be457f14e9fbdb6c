//! From a file's bytes to a table: finding its delimiter and its header, and keeping the columns that hold anything.

use std::collections::BTreeSet;

use super::{Error, MAX_BYTES, Row, Table, needs_guard, number, plain_name, position};
use crate::excerpt::excerpt;

const MAX_COLUMNS: usize = 4096;
/// The most cells in a row, empty ones included. It is the width of a sheet in Excel.
const MAX_SPAN: usize = 16_384;
/// Short rows are filled up with empty cells. A table may have this many cells more than it has bytes.
const MAX_FILLED_CELLS: usize = 1 << 22;
/// How many rows of title may stand above the header.
const TITLE_ROWS: usize = 20;

impl Table {
    /// Reads a table whose header has every column in `needs`, in any letter case. `"a|b"` is met by either name.
    ///
    /// Commas, semicolons or tabs part the cells. Titles, empty rows and repeats of the header are left out, and so
    /// are columns with neither a name nor any text.
    pub fn read(name: &str, bytes: &[u8], needs: &[&str]) -> Result<Self, Error> {
        let mut table = Self { name: name.to_owned(), ..Self::default() };
        if bytes.len() > MAX_BYTES {
            return Err(table.error(format_args!("it is over the limit of {} MiB for a table", MAX_BYTES >> 20)));
        }
        let Some(text) = crate::text::decode_strictly(bytes).filter(|text| !text.contains('\0')) else {
            return Err(table.error("it is not UTF-8 or UTF-16 text; save the table as \"CSV UTF-8\""));
        };
        let (delimiter, header) = find_header(&text, needs).map_err(|cause| table.error(cause))?;
        let is_body = |Record { row, .. }: &Record| row.line > header.row.line && row.cells != header.row.cells;
        let body = || records(&text, delimiter).filter(is_body);

        // The first pass keeps nothing, so that a table past a limit is refused before it fills the memory.
        let (used, rows) = table.survey(&header, body())?;
        if used.len() > MAX_COLUMNS {
            return Err(table.error(format_args!("it is over the limit of {MAX_COLUMNS} columns")));
        }
        if used.len().saturating_mul(rows) > text.len() + MAX_FILLED_CELLS {
            let cause = format_args!("most of its {rows} rows are far shorter than its {} columns", used.len());
            return Err(table.error(cause));
        }
        let used_cells = |mut cells: Vec<String>| -> Vec<String> {
            used.iter().map(|&column| cells.get_mut(column).map(std::mem::take).unwrap_or_default()).collect()
        };
        table.columns = used_cells(header.row.cells.clone());
        table.rows = body().map(|Record { row, .. }| Row { line: row.line, cells: used_cells(row.cells) }).collect();
        table.rewrite_decimal_commas(delimiter);
        Ok(table)
    }

    /// Checks the header and the rows. Gives the columns that have a name or any text, and the number of rows.
    fn survey(&self, header: &Record, body: impl Iterator<Item = Record>) -> Result<(Vec<usize>, usize), Error> {
        let mut names = BTreeSet::new();
        let mut named = header.row.cells.iter().filter(|name| !name.is_empty());
        if let Some(name) = named.find(|name| !names.insert(plain_name(name).collect::<Vec<u8>>())) {
            return Err(self.error_at(&header.row, format_args!("two columns are named \"{}\"", excerpt(name))));
        }
        if header.row.cells.len() > MAX_SPAN {
            return Err(self.error(format_args!("it is over the limit of {MAX_COLUMNS} columns")));
        }
        let mut is_used: Vec<bool> = header.row.cells.iter().map(|name| !name.is_empty()).collect();
        is_used.resize(header.width.min(MAX_SPAN), false);
        let mut rows = 0;
        for Record { row, width, open_quote } in body {
            if open_quote {
                return Err(self.error_at(&row, "a quotation mark is never closed"));
            }
            if row.cells.len() > is_used.len() {
                let fix = "put a cell that holds a comma or a semicolon in quotation marks";
                return Err(self.error_at(&row, format_args!("{width} cells under {} columns; {fix}", is_used.len())));
            }
            is_used.iter_mut().zip(&row.cells).for_each(|(is_used, cell)| *is_used |= !cell.is_empty());
            rows += 1;
        }
        Ok(((0..is_used.len()).filter(|&column| is_used[column]).collect(), rows))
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

/// A row as the file has it.
struct Record {
    /// Without the empty cells at its end.
    row: Row,
    /// The number of cells, with those.
    width: usize,
    /// Whether a quotation mark in it ran on to the end of the text.
    open_quote: bool,
}

/// The rows that are not empty.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = Record> {
    let clean = |cell: &str| {
        let cell = trim(cell);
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
        // Spreadsheets pad each row with empty cells, up to the last column that was ever touched.
        let filled = record.iter().enumerate().filter(|(_, cell)| !trim(cell).is_empty());
        let length = filled.last().map_or(0, |(last, _)| last + 1);
        let cells = record.iter().take(length.min(MAX_SPAN + 1)).map(clean).collect();
        Some(Record { row: Row { line, cells }, width: record.len(), open_quote })
    });
    rows.filter(|record| !record.row.cells.is_empty())
}

fn trim(cell: &str) -> &str {
    // A file that was joined from several has a byte-order mark at the start of each.
    cell.trim_start_matches('\u{feff}').trim()
}

/// The delimiter and the row that give the most of `needs`, then the most columns.
fn find_header(text: &str, needs: &[&str]) -> Result<(u8, Record), String> {
    let missing = |row: &Row| needs.iter().filter(|need| position(&row.cells, need).is_none()).collect::<Vec<_>>();
    let rows = |delimiter| records(text, delimiter).take(TITLE_ROWS + 1).map(move |record| (delimiter, record));
    let named = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let candidates = [b',', b';', b'\t'].into_iter().flat_map(rows);
    let (delimiter, header) = candidates
        .min_by_key(|(_, Record { row, .. })| (missing(row).len(), usize::MAX - named(row)))
        .ok_or("it is empty")?;
    let names: Vec<_> =
        missing(&header.row).iter().map(|need| format!("\"{}\"", need.replace('|', "\" or \""))).collect();
    if names.is_empty() {
        return Ok((delimiter, header));
    }
    let found = excerpt(header.row.cells.join(", "));
    Err(format!("it has no column {}; line {} has: {found}", names.join(" and no column "), header.row.line))
}
