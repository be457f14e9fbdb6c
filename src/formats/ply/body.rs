//! The rows. Those of other elements are walked too, since a file that is cut short anywhere cannot be trusted.

use ply_rs_bw::ply::Encoding;

use super::header::{Element, Header};
use super::values::{Binary, Fault, Text, Values};
use super::voxels::Voxels;
use crate::cloud::{Builder, Cause, Colors};
use crate::formats::points::{Column, Points};

/// The most entries in one list. Old scans keep a whole mesh in a single list of triangle strips.
const MAX_LIST_ENTRIES: u32 = 250_000_000;

/// Reads every row of a whole file.
pub(super) fn read(header: &Header, bytes: &[u8]) -> Result<Builder, Cause> {
    let body = &bytes[header.length..];
    let vertices = header.vertices();
    // Never more than the file can hold, whatever the header promises.
    let room = (vertices.rows as usize).min(body.len() / vertices.least_row(header.encoding) + 1);
    let mut points = Points::new(&header.layout, |property| vertices.properties[property].scalar, room)?;

    let mut text = Text { bytes: body, at: 0 };
    let mut binary = Binary { rest: body, big_endian: header.encoding == Encoding::BinaryBigEndian };
    let is_text = header.encoding == Encoding::Ascii;
    for (index, element) in header.elements.iter().enumerate().filter(|(_, e)| !e.properties.is_empty()) {
        let is_vertex = index == header.vertex;
        if let (false, Some(stride)) = (is_text, element.stride()) {
            let whole_rows = (binary.rest.len() / stride) as u64;
            if whole_rows < element.rows {
                return Err(cause(Fault::End, element, whole_rows));
            }
            let rows;
            (rows, binary.rest) = binary.rest.split_at(element.rows as usize * stride);
            if is_vertex {
                points.extend(&columns(element, rows, stride, binary.big_endian), element.rows as usize);
            }
            continue;
        }
        let wanted: Vec<_> = (0..element.properties.len()).map(|i| is_vertex && header.layout.uses(i)).collect();
        let done = if is_text && is_vertex { extend_voxels(&mut points.builder, &mut text, header) } else { 0 };
        let take = |row: &[f64]| if is_vertex { points.push(row).map_err(Fault::Problem) } else { Ok(()) };
        if is_text {
            walk(&mut text, element, done, &wanted, take)
        } else {
            walk(&mut binary, element, done, &wanted, take)
        }?;
    }

    // Padding is harmless. Anything else means that the header does not describe this body.
    let rest = if is_text { text.rest() } else { binary.rest };
    if rest.iter().any(|&byte| !byte.is_ascii_whitespace() && byte != 0 && byte != 0x1a) {
        let last = header.elements.iter().rfind(|element| element.rows > 0).unwrap_or(vertices);
        return Err(Cause::Surplus { element: last.name.clone(), rows: last.rows });
    }
    Ok(points.finish())
}

fn columns<'a>(element: &Element, rows: &'a [u8], stride: usize, big_endian: bool) -> Vec<Column<'a>> {
    let mut offset = 0;
    let mut columns = Vec::new();
    for property in &element.properties {
        columns.push(Column { bytes: &rows[offset..], stride, scalar: property.scalar, big_endian });
        offset += property.scalar.size();
    }
    columns
}

fn cause(fault: Fault, element: &Element, index: u64) -> Cause {
    match fault {
        Fault::End => Cause::Truncated { element: element.name.clone(), row: index + 1, rows: element.rows },
        Fault::Problem(problem) => Cause::Row { element: element.name.clone(), row: index + 1, problem },
    }
}

/// Reads the rows after the first `done`, value by value. Only the properties that are `wanted` are parsed.
#[inline(never)]
fn walk(
    values: &mut impl Values,
    element: &Element,
    done: u64,
    wanted: &[bool],
    mut take: impl FnMut(&[f64]) -> Result<(), Fault>,
) -> Result<(), Cause> {
    let mut row = vec![0.0; wanted.len()];
    let mut read_row = || {
        for ((property, wanted), value) in element.properties.iter().zip(wanted).zip(&mut row) {
            match (wanted, property.list) {
                (true, _) => *value = values.next(property.scalar)?,
                (false, None) => values.skip(property.scalar, 1)?,
                (false, Some(length)) => {
                    let length = values.next(length)?;
                    if f64::from(length as u32) != length || length as u32 > MAX_LIST_ENTRIES {
                        let limit = MAX_LIST_ENTRIES / 1_000_000;
                        return Err(Fault::Problem(format!(
                            "has a list of {length:?} entries, not 0 to {limit} million"
                        )));
                    }
                    values.skip(property.scalar, length as usize)?;
                }
            }
        }
        // Were a row allowed to end in mid-line, one missing value would shift every later one.
        if !values.end_row() {
            return Err(Fault::Problem("has more or fewer values than the header declares".into()));
        }
        take(&row)
    };
    (done..element.rows).try_for_each(|index| read_row().map_err(|fault| cause(fault, element, index)))
}

/// Reads text rows for as long as the fast way takes them, and returns how many it did.
fn extend_voxels(cloud: &mut Builder, text: &mut Text, header: &Header) -> u64 {
    let (vertices, layout) = (header.vertices(), &header.layout);
    let has_plain_colors = matches!(cloud.colors, None | Some(Colors::Bytes(_)));
    if vertices.stride().is_none() || !has_plain_colors || cloud.normals.is_some() || cloud.splats.is_some() {
        return 0;
    }
    let ([x, y, z], [r, g, b]) = (layout.position, layout.color.map_or([0; 3], |(columns, _)| columns));
    let (mut voxels, columns) = (Voxels::new(), vertices.properties.len());
    while let Some((numbers, length)) = voxels.next(text.rest(), columns) {
        let rows = numbers.chunks_exact(columns);
        if (cloud.positions.len() + rows.len()) as u64 > vertices.rows {
            break;
        }
        if let Some(Colors::Bytes(colors)) = &mut cloud.colors {
            let mut bits = 0;
            colors.extend(rows.clone().map(|row| {
                bits |= row[r] | row[g] | row[b];
                [row[r] as u8, row[g] as u8, row[b] as u8]
            }));
            if bits > 255 {
                colors.truncate(cloud.positions.len());
                break;
            }
        }
        if let Some((reflectance, column)) = cloud.reflectance.as_mut().zip(layout.reflectance) {
            reflectance.extend(rows.clone().map(|row| row[column] as f32));
        }
        cloud.positions.extend(rows.map(|row| [row[x] as f32, row[y] as f32, row[z] as f32]));
        text.at += length;
    }
    cloud.positions.len() as u64
}
