//! What a table says of each decode: its reference, its codec and its size.

use serde::{Deserialize, Serialize};

use super::names::Name;
use super::sizes::{self, Sizes};
use crate::table::{Error, Table};

const FILE: &str = "distorted|file|filename|name";
const FACTS: &str = "bytes|bits|bitstream|codec|reference|geometry_bytes|geometry_bits";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    /// Its file's id.
    pub id: u32,
    pub path: String,
    pub rows: Vec<Listed>,
    /// Whether it is a table of our own results, whose sizes may be out of date.
    pub is_results: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listed {
    pub name: Name,
    pub reference: Option<Name>,
    pub bitstream: Option<Name>,
    pub content: Option<String>,
    pub codec: Option<String>,
    pub rate: Option<String>,
    pub sizes: Sizes,
}

impl Listing {
    /// Reads a table with a column of file names and one of sizes, codecs or references, such as a table of pairs.
    pub fn read(id: u32, path: &str, text: &[u8]) -> Result<Self, Error> {
        let table = Table::read(path, text, &[FILE, FACTS])?;
        let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut rows = Vec::new();
        for row in &table.rows {
            let text = |column| Some(table.text(row, column).to_owned()).filter(|cell| !cell.is_empty());
            let file = |column| text(column).map(|cell| Name::new(&locate(folder, &cell)));
            let Some(name) = file(FILE) else { continue };
            rows.push(Listed {
                name,
                reference: file("reference"),
                bitstream: file("bitstream"),
                content: text("sequence|content"),
                codec: text("codec"),
                rate: text("rate"),
                sizes: sizes::read(&table, row)?,
            });
        }
        Ok(Self { id, path: path.into(), rows: without_repeats(rows), is_results: table.column("score_low").is_some() })
    }
}

/// A cell's path from where the table's own path starts.
fn locate(folder: &str, cell: &str) -> String {
    let mut parts: Vec<&str> = folder.split('/').collect();
    if cell.starts_with(['/', '\\']) || cell.contains(':') {
        parts.clear();
    }
    for part in cell.split(['/', '\\']) {
        if part == ".." {
            parts.pop();
        } else {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Rows that say the same count once. Rows that disagree both stay, so that they tie and neither is used.
fn without_repeats(rows: Vec<Listed>) -> Vec<Listed> {
    let key = |row: &Listed| {
        (row.name.folders.clone(), row.name.stem.clone(), row.codec.clone(), row.sizes.total.map(f64::to_bits))
    };
    super::grouped(rows, key).into_iter().map(|(_, mut same)| same.swap_remove(0)).collect()
}
