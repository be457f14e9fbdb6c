//! Standard output and standard error. Use these in place of `println!`, which panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

static CLOSED: AtomicBool = AtomicBool::new(false);

/// Text on one line, with nothing in it that a terminal would obey. The escapes are valid in a JSON string too.
pub fn plain(text: impl Display) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let show = |c: char| if c.is_control() || reorders_text(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    text.to_string().chars().map(show).collect()
}

/// Prints results, each line made plain and ended. A reader that has left is not an error.
pub fn print(text: impl Display) -> Result<()> {
    let lines: String = text.to_string().split_terminator('\n').map(|line| plain(line) + "\n").collect();
    unless_closed(io::stdout().write_all(lines.as_bytes())).context("cannot write to standard output")
}

/// Forgives a write to a pipe whose reader has left.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    if written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        CLOSED.store(true, Ordering::Relaxed);
        return Ok(());
    }
    written
}

/// Whether the reader of the results has left.
pub fn closed() -> bool {
    CLOSED.load(Ordering::Relaxed)
}

/// Rows as aligned columns: the first `left` to the left, the rest to the right.
pub fn columns(rows: &[Vec<String>], left: usize) -> String {
    let width = |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|c| plain(c).chars().count()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    rows.iter().map(|row| line(row, &widths, left) + "\n").collect()
}

/// One row of [`columns`], for rows that are printed as they come.
pub fn line(row: &[String], widths: &[usize], left: usize) -> String {
    let cells = row.iter().map(plain).zip(widths).enumerate();
    let cells =
        cells.map(|(i, (cell, &width))| if i < left { format!("{cell:width$}") } else { format!("{cell:>width$}") });
    cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
}

/// A figure for people to read.
pub fn figure(value: Option<f64>) -> String {
    value.map_or("-".into(), |value| format!("{value:.2}"))
}

/// A figure for a table, with every digit.
pub fn cell(value: Option<f64>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// "1 pair", "2 pairs".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Says on standard error what was done.
pub fn say(text: impl Display) {
    // There is nowhere left to report a failure of standard error.
    let _ = io::stderr().write_all((plain(text) + "\n").as_bytes());
}

pub fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

pub fn error(text: impl Display) {
    say(format_args!("error: {text}"));
}
