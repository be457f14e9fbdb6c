//! The Point Cloud Library's PCD: text, binary rows, or binary columns packed with LZF.

mod header;

use super::fields::{self, Field, is_packed_color, vector_names};
use super::layout::Layout;
use super::points::{Column, Points};
use super::scalar::Scalar;
use super::text::{lines, not_a_number, number};
use crate::cloud::{Builder, Cause};
use header::{Declaration, Encoding, Header};

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    let header = Header::parse(start)?;
    let available = length.saturating_sub(header.length as u64);
    match header.encoding {
        Encoding::Binary => Cause::check_room(header.rows, header.row_length(), available)?,
        Encoding::Compressed => drop(header.packed_length(&start[header.length..], available)?),
        Encoding::Ascii => {}
    }
    Ok(header.rows)
}

/// Reads a file that [`check`] has passed. PCL pads binary files to whole pages, so more may follow the points.
pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let header = Header::parse(bytes)?;
    let body = &bytes[header.length..];
    match header.encoding {
        Encoding::Ascii => read_text(&header, body),
        Encoding::Binary => read_binary(&header, body),
        Encoding::Compressed => {
            let packed = &body[8..][..header.packed_length(body, body.len() as u64)?];
            let length = header.rows * header.row_length() as usize;
            let unpacked = lzf::decompress(packed, length).ok().filter(|unpacked| unpacked.len() == length);
            read_binary(&header, &unpacked.ok_or_else(|| Cause::damaged("its points cannot be unpacked"))?)
        }
    }
}

fn read_binary(header: &Header, data: &[u8]) -> Result<Builder, Cause> {
    let by_column = header.encoding == Encoding::Compressed;
    let (mut fields, mut offset) = (Vec::new(), 0);
    for field @ Declaration { name, scalar, count } in &header.fields {
        let stride = if by_column { field.size() } else { header.row_length() as usize };
        let first = Column { bytes: &data[offset..], stride, scalar: *scalar, big_endian: false };
        fields.push(Field { name: name.clone(), first, count: *count });
        offset += if by_column { header.rows * field.size() } else { field.size() };
    }
    fields::read(&fields, header.rows)
}

fn read_text(header: &Header, body: &[u8]) -> Result<Builder, Cause> {
    let width: usize = header.fields.iter().map(|field| field.count).sum();
    // A column for each word of a row, then three for a packed color.
    let (mut columns, mut packed) = (Vec::new(), None);
    for Declaration { name, scalar, count } in &header.fields {
        let mut names = vector_names(name, *count).map_or(Vec::new(), Vec::from);
        if is_packed_color(name, *scalar, *count) {
            packed = Some((columns.len(), *scalar));
        } else if *count == 1 {
            names.push(name);
        }
        names.resize(*count, "");
        columns.extend(names.into_iter().map(|name| (name, *scalar)));
    }
    if packed.is_some() {
        columns.extend(["red", "green", "blue"].map(|name| (name, Scalar::U8)));
    }
    let layout = Layout::find(columns.iter().map(|&(name, _)| name))?;
    let mut points = Points::new(&layout, |index| columns[index].1, header.rows.min(body.len() / (2 * width) + 1))?;

    let mut rows = lines(body).filter(|line| !line.iter().all(|&byte| byte <= b' '));
    let mut values = vec![0.0; columns.len()];
    for row in 1..=header.rows as u64 {
        let bad = |problem| Cause::Row { element: "point".into(), row, problem };
        let truncated = || Cause::Truncated { element: "point".into(), row, rows: header.rows as u64 };
        let mut words = rows.next().ok_or_else(truncated)?.split(|&byte| byte <= b' ').filter(|word| !word.is_empty());
        for value in &mut values[..width] {
            let too_few = || bad("has fewer values than the header declares".into());
            let word = words.next().ok_or_else(|| if rows.next().is_none() { truncated() } else { too_few() })?;
            *value = number(word).ok_or_else(|| bad(not_a_number(word)))?;
        }
        if words.next().is_some() {
            return Err(bad("has more values than the header declares".into()));
        }
        if let Some((column, scalar)) = packed {
            // A float is printed as the number that the color's bits happen to spell.
            let bits = if scalar.is_float() { (values[column] as f32).to_bits() } else { values[column] as i64 as u32 };
            let [_, red, green, blue] = bits.to_be_bytes().map(f64::from);
            values[width..].copy_from_slice(&[red, green, blue]);
        }
        points.push(&values).map_err(bad)?;
    }
    match rows.next() {
        Some(_) => Err(Cause::Surplus { element: "point".into(), rows: header.rows as u64 }),
        None => Ok(points.finish()),
    }
}
