//! Numbers as spreadsheets write them: with a decimal point or comma, and perhaps in groups of thousands.

/// `text` as a plain number, if it is one when `decimal` is the decimal mark.
pub fn plain(text: &str, decimal: char) -> Option<String> {
    let grouping = [if decimal == ',' { '.' } else { ',' }, ' ', '\u{a0}', '\u{202f}', '\'', '’'];
    let (sign, unsigned) = text.strip_prefix(['-', '−']).map_or(("", text), |rest| ("-", rest));
    let (whole, fraction) = unsigned.split_once(decimal).map_or((unsigned, None), |(a, b)| (a, Some(b)));
    let mut groups = whole.split(grouping);
    let first = groups.next()?;
    let leads_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    if !groups.all(|group| leads_well && group.len() == 3) {
        return None;
    }
    let plain = format!("{sign}{}{}", whole.replace(grouping, ""), fraction.map_or(String::new(), |f| format!(".{f}")));
    plain.parse::<f64>().is_ok_and(f64::is_finite).then_some(plain)
}

/// The number in a cell of a table whose decimal mark is a point, or is not known.
pub fn parse(text: &str) -> Result<f64, &'static str> {
    if let Ok(value) = text.parse() {
        return Ok(value);
    }
    match (plain(text, '.'), plain(text, ',')) {
        (Some(point), Some(comma)) if point != comma => Err("could have a decimal comma or a thousands separator"),
        (point, comma) => point.or(comma).and_then(|plain| plain.parse().ok()).ok_or("is not a number"),
    }
}
