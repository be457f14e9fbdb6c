//! The rows. Those of other elements are walked too, since a file that is cut short anywhere cannot be trusted.

use ply_rs_bw::ply::Encoding;

use super::MAX_LIST_ENTRIES;
use super::color::Colors;
use super::error::Cause;
use super::header::{Element, Header};
use super::values::{Binary, Fault, Scalar, Text, Values};
use super::voxels::Voxels;

/// A row's position, color and normal.
type Row = [[f64; 3]; 3];

pub(super) struct Points<P> {
    pub positions: Vec<P>,
    pub colors: Option<Colors>,
    pub normals: Option<Vec<[f32; 3]>>,
}

/// Reads every row of a whole file, and stores each position as `store` makes it.
pub(super) fn read<P>(header: &Header, bytes: &[u8], store: impl Fn([f64; 3]) -> P) -> Result<Points<P>, Cause> {
    let body = &bytes[header.length..];
    let vertices = header.vertices();
    // Never more than the file can hold, whatever the header promises.
    let room = (vertices.rows as usize).min(body.len() / vertices.least_row(header.encoding) + 1);
    let is_byte = |&property: &usize| vertices.properties[property].scalar == Scalar::U8;
    let mut points = Points {
        positions: reserve(room)?,
        colors: match header.color {
            Some(_) if header.is_splat() => Some(Colors::Splat(reserve(room)?)),
            Some(color) if color.iter().all(is_byte) => Some(Colors::Bytes(reserve(room)?)),
            Some([red, ..]) => Some(Colors::Other(vertices.properties[red].scalar, reserve(room)?)),
            None => None,
        },
        normals: header.normal.map(|_| reserve(room)).transpose()?,
    };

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
                points.extend(&Table { rows, stride, header }, &store);
            }
            continue;
        }
        let mut slots = vec![None; element.properties.len()];
        for (attribute, properties) in [Some(header.position), header.color, header.normal].into_iter().enumerate() {
            for (axis, property) in properties.into_iter().flatten().enumerate().filter(|_| is_vertex) {
                slots[property] = Some(3 * attribute + axis);
            }
        }
        let done = if is_text && is_vertex { points.extend_voxels(&mut text, header, &store) } else { 0 };
        let take = |row: &Row| if is_vertex { points.push(row, &store) } else { Ok(()) };
        if is_text {
            walk(&mut text, element, done, &slots, take)
        } else {
            walk(&mut binary, element, done, &slots, take)
        }?;
    }

    // Padding is harmless. Anything else means that the header does not describe this body.
    let rest = if is_text { text.rest() } else { binary.rest };
    if rest.iter().any(|&byte| !byte.is_ascii_whitespace() && byte != 0 && byte != 0x1a) {
        let last = header.elements.iter().rfind(|element| element.rows > 0).unwrap_or(vertices);
        return Err(Cause::Surplus { element: last.name.clone(), rows: last.rows });
    }
    Ok(points)
}

fn reserve<T>(count: usize) -> Result<Vec<T>, Cause> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| Cause::OutOfMemory(count))?;
    Ok(items)
}

fn cause(fault: Fault, element: &Element, index: u64) -> Cause {
    match fault {
        Fault::End => Cause::Truncated { element: element.name.clone(), row: index + 1, rows: element.rows },
        Fault::Problem(problem) => Cause::Row { element: element.name.clone(), row: index + 1, problem },
    }
}

/// Reads the rows after the first `done`, value by value. `slots` says where in a [`Row`] each property goes, if anywhere.
#[inline(never)]
fn walk(
    values: &mut impl Values,
    element: &Element,
    done: u64,
    slots: &[Option<usize>],
    mut take: impl FnMut(&Row) -> Result<(), Fault>,
) -> Result<(), Cause> {
    let mut row = Row::default();
    let mut read_row = || {
        for (property, slot) in element.properties.iter().zip(slots) {
            match (slot, property.list) {
                (Some(slot), _) => row.as_flattened_mut()[*slot] = values.next(property.scalar)?,
                (None, None) => values.skip(property.scalar, 1)?,
                (None, Some(length)) => {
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

/// Binary vertex rows of one length.
struct Table<'a> {
    rows: &'a [u8],
    stride: usize,
    header: &'a Header,
}

impl Table<'_> {
    /// Appends three properties of each row to `out`. The usual types each get a loop of their own.
    fn copy<T>(&self, properties: [usize; 3], out: &mut Vec<T>, store: impl Fn([f64; 3]) -> T) {
        use Scalar::{F32, F64, U8};
        let all = &self.header.vertices().properties;
        let [i, j, k] = properties.map(|index| all[..index].iter().map(|before| before.scalar.size()).sum::<usize>());
        let rows = self.rows.chunks_exact(self.stride);
        macro_rules! copy {
            ($a:expr, $b:expr, $c:expr, $big:expr) => {
                out.extend(rows.map(|row| {
                    store([$a.decode(&row[i..], $big), $b.decode(&row[j..], $big), $c.decode(&row[k..], $big)])
                }))
            };
        }
        match (properties.map(|index| all[index].scalar), self.header.encoding == Encoding::BinaryBigEndian) {
            ([U8, U8, U8], _) => copy!(U8, U8, U8, false),
            ([F32, F32, F32], false) => copy!(F32, F32, F32, false),
            ([F64, F64, F64], false) => copy!(F64, F64, F64, false),
            ([a, b, c], big_endian) => copy!(a, b, c, big_endian),
        }
    }
}

fn narrow([x, y, z]: [f64; 3]) -> [f32; 3] {
    [x as f32, y as f32, z as f32]
}

impl<P> Points<P> {
    fn extend(&mut self, table: &Table, store: impl Fn([f64; 3]) -> P) {
        table.copy(table.header.position, &mut self.positions, store);
        match self.colors.as_mut().zip(table.header.color) {
            Some((Colors::Bytes(colors), at)) => table.copy(at, colors, |[r, g, b]| [r as u8, g as u8, b as u8]),
            Some((Colors::Splat(colors) | Colors::Other(_, colors), at)) => table.copy(at, colors, narrow),
            None => {}
        }
        if let Some((normals, at)) = self.normals.as_mut().zip(table.header.normal) {
            table.copy(at, normals, narrow);
        }
    }

    /// Reads text rows for as long as the fast way takes them, and returns how many it did.
    fn extend_voxels(&mut self, text: &mut Text, header: &Header, store: impl Fn([f64; 3]) -> P) -> u64 {
        let vertices = header.vertices();
        if vertices.stride().is_none()
            || self.normals.is_some()
            || !matches!(self.colors, None | Some(Colors::Bytes(_)))
        {
            return 0;
        }
        let ([x, y, z], [r, g, b]) = (header.position, header.color.unwrap_or_default());
        let (mut voxels, columns) = (Voxels::new(), vertices.properties.len());
        while let Some((numbers, length)) = voxels.next(text.rest(), columns) {
            let rows = numbers.chunks_exact(columns);
            if (self.positions.len() + rows.len()) as u64 > vertices.rows {
                break;
            }
            if let Some(Colors::Bytes(colors)) = &mut self.colors {
                let mut bits = 0;
                colors.extend(rows.clone().map(|row| {
                    bits |= row[r] | row[g] | row[b];
                    [row[r] as u8, row[g] as u8, row[b] as u8]
                }));
                if bits > 255 {
                    colors.truncate(self.positions.len());
                    break;
                }
            }
            self.positions.extend(rows.map(|row| store([row[x].into(), row[y].into(), row[z].into()])));
            text.at += length;
        }
        self.positions.len() as u64
    }

    #[inline(always)]
    fn push(&mut self, &[position, color, normal]: &Row, store: impl Fn([f64; 3]) -> P) -> Result<(), Fault> {
        self.positions.push(store(position));
        match &mut self.colors {
            Some(Colors::Bytes(colors)) => {
                let [r, g, b] = color;
                let bytes = [r as u8, g as u8, b as u8];
                if bytes.map(f64::from) != color {
                    let problem =
                        format!("has the color {r:?} {g:?} {b:?}, but uchar holds whole numbers from 0 to 255");
                    return Err(Fault::Problem(problem));
                }
                colors.push(bytes);
            }
            Some(Colors::Splat(colors) | Colors::Other(_, colors)) => colors.push(narrow(color)),
            None => {}
        }
        if let Some(normals) = &mut self.normals {
            normals.push(narrow(normal));
        }
        Ok(())
    }

    /// Drops the points whose position is not `finite`, and returns how many.
    pub fn keep(&mut self, finite: impl Fn(&P) -> bool) -> Result<usize, Cause> {
        fn retain<T>(items: &mut Vec<T>, mut kept: impl Iterator<Item = bool>) {
            items.retain(|_| kept.next() == Some(true));
        }
        let kept = self.positions.iter().map(&finite);
        let dropped = kept.clone().filter(|kept| !kept).count();
        if dropped > 0 {
            match &mut self.colors {
                Some(Colors::Bytes(colors)) => retain(colors, kept.clone()),
                Some(Colors::Splat(colors) | Colors::Other(_, colors)) => retain(colors, kept.clone()),
                None => {}
            }
            if let Some(normals) = &mut self.normals {
                retain(normals, kept);
            }
            self.positions.retain(finite);
        }
        if self.positions.is_empty() { Err(Cause::NoFinitePoints) } else { Ok(dropped) }
    }
}
