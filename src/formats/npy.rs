//! NumPy's `.npy`: a plain array with a row for each point, or a structured one with named fields.
//!
//! The header is a Python literal that differs from JSON only in spelling. The `npyz` crate would bring a parser
//! generator, big integers and C code to read it.

use serde::Deserialize;
use serde_json::Value;

use super::fields::{self, Field};
use super::points::Column;
use super::scalar::Scalar;
use super::unnamed;
use crate::cloud::{Builder, Cause, MAX_HEADER_BYTES, check_count};
use crate::excerpt::excerpt;

const ADVICE: &str =
    "Save only x, y and z, or a structured array with fields such as x, y, z, red, green, blue, intensity";

/// A plain array whose last axis is longer than this has its points along that axis.
const MAX_COLUMNS: u64 = 10;

#[derive(Deserialize)]
struct Header {
    descr: Value,
    fortran_order: bool,
    shape: Vec<u64>,
}

/// A field of a structured array, or the one type of a plain array.
struct Member {
    name: String,
    /// `None` for what is not a real number.
    scalar: Option<Scalar>,
    big_endian: bool,
    count: u64,
    /// The bytes of all `count` values.
    size: u64,
}

struct Array {
    members: Vec<Member>,
    /// Where the numbers start.
    offset: usize,
    rows: usize,
    /// `None` for a structured array.
    columns: Option<usize>,
    /// Whether a whole column is stored before the next.
    by_column: bool,
}

pub(super) fn check(start: &[u8], length: u64) -> Result<usize, Cause> {
    Ok(Array::parse(start, length)?.rows)
}

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let Array { members, offset, rows, columns, by_column } = Array::parse(bytes, bytes.len() as u64)?;
    let (data, size) = (&bytes[offset..], total_size(&members) as usize);
    let column = |member: &Member, offset: usize, stride| {
        Some(Column { bytes: &data[offset..], stride, scalar: member.scalar?, big_endian: member.big_endian })
    };
    let Some(columns) = columns else {
        let (mut fields, mut offset) = (Vec::new(), 0);
        for member in &members {
            let field = |first| Field { name: member.name.clone(), first, count: member.count as usize };
            fields.extend(column(member, offset, size).map(field));
            offset += member.size as usize;
        }
        return fields::read(&fields, rows);
    };
    let (step, stride) = if by_column { (rows * size, size) } else { (size, columns * size) };
    let columns: Option<Vec<_>> = (0..columns).map(|index| column(&members[0], index * step, stride)).collect();
    let columns = columns.ok_or_else(not_numbers)?;
    let row = |row| columns.iter().map(|column| column.get(row)).collect();
    let sample: Vec<_> = (0..rows).step_by(rows.div_ceil(unnamed::SAMPLE)).map(row).collect();
    fields::read_columns(&unnamed::layout(&sample, "", ADVICE)?, &columns, rows)
}

fn not_numbers() -> Cause {
    Cause::Unsupported("the array holds objects or other things than real numbers".into())
}

fn product(axes: &[u64]) -> u64 {
    axes.iter().fold(1, |product, &axis| product.saturating_mul(axis))
}

fn total_size(members: &[Member]) -> u64 {
    members.iter().fold(0, |sum, member| sum.saturating_add(member.size))
}

impl Array {
    fn parse(start: &[u8], length: u64) -> Result<Self, Cause> {
        let (Header { descr, fortran_order, shape }, offset) = Header::parse(start)?;
        let members = members(&descr).ok_or_else(not_numbers)?;
        let (rows, columns, by_column) = match &shape[..] {
            _ if descr.is_array() => (product(&shape), None, false),
            [rows @ .., columns @ 3..=MAX_COLUMNS] if !rows.is_empty() => {
                (product(rows), Some(*columns), fortran_order)
            }
            [columns @ 3..=MAX_COLUMNS, rows] | [1, columns @ 3..=MAX_COLUMNS, rows] if *rows > MAX_COLUMNS => {
                (*rows, Some(*columns), !fortran_order)
            }
            _ => {
                let shape = excerpt(format!("{shape:?}"));
                return Err(Cause::Unsupported(format!(
                    "the array's shape is {shape}, not [points, 3 to 10]. {ADVICE}"
                )));
            }
        };
        let rows = check_count(rows)?;
        let row_length = total_size(&members).saturating_mul(columns.unwrap_or(1));
        let available = length.saturating_sub(offset as u64);
        Cause::check_room(rows, row_length, available)?;
        if available > rows as u64 * row_length {
            return Err(Cause::Surplus { element: "point".into(), rows: rows as u64 });
        }
        Ok(Self { members, offset, rows, columns: columns.map(|columns| columns as usize), by_column })
    }
}

impl Header {
    /// The header, and where it ends.
    fn parse(start: &[u8]) -> Result<(Self, usize), Cause> {
        let (prefix, length) = match start.get(6..) {
            Some(&[1, _, a, b, ..]) => (10, u32::from_le_bytes([a, b, 0, 0])),
            Some(&[_, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d])),
            _ => (12, 0),
        };
        if length as usize > MAX_HEADER_BYTES - prefix {
            return Err(Cause::LongHeader);
        }
        let end = prefix + length as usize;
        let text = start.get(prefix..end).ok_or_else(|| Cause::damaged("it ends in its header"))?;
        let header = serde_json::from_str(&to_json(&String::from_utf8_lossy(text)));
        Ok((header.map_err(|_| Cause::damaged("its header is not valid"))?, end))
    }
}

fn to_json(literal: &str) -> String {
    // Every other part stands between quotes.
    let parts = literal.split('\'').enumerate().map(|(index, part)| {
        if index % 2 == 1 {
            return Value::from(part).to_string();
        }
        // Python 2 wrote an L after long integers.
        let part = part.replace([' ', 'L'], "").to_lowercase().replace('(', "[").replace(')', "]");
        part.replace(",]", "]").replace(",}", "}")
    });
    parts.collect()
}

/// `descr` is a type such as `<f4`, or a list of fields that each have a name, a `descr` and perhaps a shape.
fn members(descr: &Value) -> Option<Vec<Member>> {
    let Some(fields) = descr.as_array() else { return Some(vec![Member::of_type(descr.as_str()?)?]) };
    let member = |field: &Value| {
        let count = field.get(2).map_or(Some(1), |shape| Some(product(&Vec::<u64>::deserialize(shape).ok()?)))?;
        let inner = members(field.get(1)?)?;
        let plain = inner.first().filter(|_| field[1].is_string());
        Some(Member {
            name: field[0].as_str().unwrap_or_default().into(),
            scalar: plain.and_then(|plain| plain.scalar),
            big_endian: plain.is_some_and(|plain| plain.big_endian),
            count,
            size: total_size(&inner).saturating_mul(count),
        })
    };
    fields.iter().map(member).collect()
}

impl Member {
    /// A type is a byte order, a letter and a size, and for times a unit. Python objects have no size.
    fn of_type(name: &str) -> Option<Self> {
        let mut letters = name.split('[').next()?.chars();
        let (order, kind) = (letters.next()?, letters.next().filter(|&kind| kind != 'O')?);
        let size: u64 = letters.as_str().parse().ok()?;
        let scalar = if "iuf".contains(kind) { Scalar::of(kind.to_ascii_uppercase(), size) } else { None };
        // The size of a text counts characters of four bytes.
        let size = if kind == 'U' { size.saturating_mul(4) } else { size };
        Some(Self { name: String::new(), scalar, big_endian: order == '>', count: 1, size })
    }
}
