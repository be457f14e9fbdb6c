//! Each decode's codec and compressed size, from a table.

use serde::Serialize;

use crate::table::{Error, Row, Table};

const FILE: &str = "distorted|file|filename|name";
/// The column of sizes. One named `size` could be in any unit, or the size of a point.
pub const BYTES: &str = "bytes";

#[derive(Debug, PartialEq, Serialize)]
pub struct Size {
    /// The decode's path, with `/` between its parts.
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub codec: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<f64>,
}

/// Reads a table with a column of file names and one of sizes or codecs, such as a table of pairs.
pub fn read(name: &str, text: &[u8]) -> Result<Vec<Size>, Error> {
    let table = Table::read(name, text, &[FILE, &format!("{BYTES}|codec")])?;
    let size = |row| {
        let codec = Some(table.text(row, "codec").to_owned()).filter(|codec| !codec.is_empty());
        Ok(Size { file: table.text(row, FILE).replace('\\', "/"), codec, bytes: bytes(&table, row)? })
    };
    table.rows.iter().filter(|row| !table.text(row, FILE).is_empty()).map(size).collect()
}

/// A row's size in bytes.
pub fn bytes(table: &Table, row: &Row) -> Result<Option<f64>, Error> {
    match table.count(row, BYTES)? {
        Some(bytes) if bytes <= 0.0 => Err(table.error_in(row, BYTES, "is not above zero")),
        bytes => Ok(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_paths_and_whole_sizes() {
        let sizes = read("s.csv", b"File,Codec,Bytes\nC:\\out\\a.ply,gpcc,\"12,040\"\nout/b.ply,,\n").unwrap();
        let a = Size { file: "C:/out/a.ply".into(), codec: Some("gpcc".into()), bytes: Some(12_040.0) };
        assert_eq!(sizes, [a, Size { file: "out/b.ply".into(), codec: None, bytes: None }]);
        let error = read("s.csv", b"file;bytes\na.ply;12.345\n").unwrap_err().to_string();
        assert_eq!(error, "s.csv, line 2: bytes \"12.345\" could have a decimal point or a thousands separator");
    }
}
