//! The votes that a viewing test posts, as a server keeps them: in a list, or one to a line.

use serde::Deserialize;
use serde_json::{Deserializer, Map, Value};

use crate::excerpt::excerpt;
use crate::table::{self, Error, Row, Table};

/// Far more than a vote has. Each one takes a cell in every row.
const MAX_FIELDS: usize = 64;

type Fields = Map<String, Value>;

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a vote or a list of votes")]
enum Item {
    List(Vec<Fields>),
    /// The detail of the event `complete`.
    Complete {
        votes: Vec<Fields>,
    },
    One(Fields),
}

pub fn is_json(bytes: &[u8]) -> bool {
    let start = table::decode(&bytes[..bytes.len().min(1024)]);
    let start: String = start.chars().filter(|c| !c.is_whitespace()).take(2).collect();
    ["{\"", "[{", "[]"].contains(&start.as_str())
}

/// A row per vote. Its line is where the vote or its list ends.
pub fn table(name: &str, bytes: &[u8]) -> Result<Table, Error> {
    let columns = ["subject", "vote"].map(String::from).to_vec();
    let mut table = Table { name: name.to_owned(), columns, rows: Vec::new() };
    let text = table::decode(bytes);
    let mut items = Deserializer::from_str(&text).into_iter::<Item>();
    let (mut line, mut counted) = (1, 0);
    while let Some(item) = items.next() {
        let votes = match item.map_err(|cause| table.error(format_args!("bad JSON: {}", excerpt(cause.to_string()))))? {
            Item::List(votes) | Item::Complete { votes } => votes,
            Item::One(vote) => vec![vote],
        };
        line += text[counted..items.byte_offset()].matches('\n').count() as u64;
        counted = items.byte_offset();
        for vote in votes {
            let row = row(&mut table, vote, line)?;
            table.rows.push(row);
        }
    }
    table.rows.iter_mut().for_each(|row| row.cells.resize(table.columns.len(), String::new()));
    Ok(table)
}

/// Adds the columns that the table lacks for this vote.
fn row(table: &mut Table, vote: Fields, line: u64) -> Result<Row, Error> {
    let mut row = Row { line, cells: Vec::new() };
    for (field, value) in vote {
        let cell = match value {
            Value::String(text) => text.trim().to_owned(),
            Value::Bool(_) | Value::Number(_) => value.to_string(),
            Value::Null | Value::Array(_) | Value::Object(_) => continue,
        };
        let column = table.column(&field).unwrap_or_else(|| {
            table.columns.push(field);
            table.columns.len() - 1
        });
        if column >= MAX_FIELDS {
            return Err(table.error_at(&row, format_args!("its votes are over the limit of {MAX_FIELDS} fields")));
        }
        row.cells.resize(row.cells.len().max(column + 1), String::new());
        row.cells[column] = cell;
    }
    if row.cells.get(1).is_none_or(String::is_empty) {
        return Err(table.error_at(&row, "an object has no \"vote\""));
    }
    Ok(row)
}
