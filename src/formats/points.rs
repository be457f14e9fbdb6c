//! Gathers the attributes that a [`Layout`] found, from whole columns of binary numbers or from one row at a time.

use super::layout::{Channels, Layout};
use super::scalar::Scalar;
use crate::cloud::{Builder, Cause, Colors, Positions, Splats, reserve};

/// The constant spherical harmonic, by which a splat's base color is scaled.
const HARMONIC: f64 = 0.282_094_791_773_878_14;

/// Binary numbers of one type, the first at the start of `bytes` and each `stride` after the last.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub scalar: Scalar,
    pub big_endian: bool,
}

impl Column<'_> {
    #[inline(always)]
    pub fn get(&self, row: usize) -> f64 {
        self.scalar.decode(&self.bytes[row * self.stride..], self.big_endian)
    }
}

/// Appends `rows` of three columns to `out`. The usual types each get a loop of their own.
fn copy<T>([a, b, c]: [Column; 3], rows: usize, out: &mut impl Extend<T>, store: impl Fn([f64; 3]) -> T) {
    macro_rules! copy_as {
        ($scalar:expr) => {{
            let get = |column: Column, row: usize| $scalar.decode(&column.bytes[row * column.stride..], false);
            out.extend((0..rows).map(|row| store([get(a, row), get(b, row), get(c, row)])))
        }};
    }
    let is_uniform = [a, b, c].iter().all(|column| column.scalar == a.scalar && !column.big_endian);
    match a.scalar {
        Scalar::U8 if is_uniform => copy_as!(Scalar::U8),
        Scalar::F32 if is_uniform => copy_as!(Scalar::F32),
        Scalar::F64 if is_uniform => copy_as!(Scalar::F64),
        _ => out.extend((0..rows).map(|row| store([a.get(row), b.get(row), c.get(row)]))),
    }
}

#[inline(always)]
fn narrow([x, y, z]: [f64; 3]) -> [f32; 3] {
    [x as f32, y as f32, z as f32]
}

pub(super) struct Points<'a> {
    pub builder: Builder,
    layout: &'a Layout,
    /// Programs that declare colors as `char` write unsigned bytes all the same.
    signed_bytes: bool,
}

impl<'a> Points<'a> {
    /// Takes memory for `room` points. `scalar` gives each column's type.
    pub fn new(layout: &'a Layout, scalar: impl Fn(usize) -> Scalar, room: usize) -> Result<Self, Cause> {
        let color_types = layout.color.map(|(columns, _)| columns.map(scalar));
        let builder = Builder {
            positions: Positions::with_capacity(room)?,
            colors: match color_types {
                Some([Scalar::U8, Scalar::U8, Scalar::U8]) => Some(Colors::Bytes(reserve(room)?)),
                Some([red, ..]) if red.is_float() => Some(Colors::Floats(reserve(room)?)),
                Some(_) => Some(Colors::Integers(reserve(room)?)),
                None => None,
            },
            normals: layout.normal.map(|_| reserve(room)).transpose()?,
            reflectance: layout.reflectance.map(|_| reserve(room)).transpose()?,
            splats: (!layout.splat.is_empty()).then(Splats::default),
            notes: layout.notes.clone(),
        };
        Ok(Self { builder, layout, signed_bytes: color_types == Some([Scalar::I8; 3]) })
    }

    /// Appends `rows` rows, which every column must hold.
    pub fn extend(&mut self, columns: &[Column], rows: usize) {
        let Self { builder, layout, .. } = self;
        let pick = |indices: [usize; 3]| indices.map(|index| columns[index]);
        let position = pick(layout.position);
        let copy_positions = || {
            if position.iter().all(|column| column.scalar == Scalar::F32) {
                copy(position, rows, &mut builder.positions, narrow);
            } else {
                copy(position, rows, &mut builder.positions, |position| position);
            }
        };
        let copy_attributes = || {
            match builder.colors.as_mut().zip(layout.color) {
                Some((Colors::Bytes(colors), (at, _))) => {
                    copy(pick(at), rows, colors, |[red, green, blue]| [red as u8, green as u8, blue as u8]);
                }
                Some((Colors::Integers(colors) | Colors::Floats(colors) | Colors::Levels(colors), (at, _))) => {
                    copy(pick(at), rows, colors, narrow);
                }
                None => {}
            }
            if let Some((normals, at)) = builder.normals.as_mut().zip(layout.normal) {
                copy(pick(at), rows, normals, narrow);
            }
            if let Some((reflectance, at)) = builder.reflectance.as_mut().zip(layout.reflectance) {
                let column = columns[at];
                reflectance.extend((0..rows).map(|row| column.get(row) as f32));
            }
        };
        crate::parallel::join(copy_positions, copy_attributes);
        if let Some(splats) = &mut builder.splats {
            for row in 0..rows {
                let values = layout.splat.iter().map(|&(at, property)| (property, columns[at].get(row)));
                splats.add(position.map(|column| column.get(row)), values);
            }
        }
    }

    /// Appends one row. An error completes the sentence "row 7 ...".
    #[inline(always)]
    pub fn push(&mut self, row: &[f64]) -> Result<(), String> {
        let Self { builder, layout, .. } = self;
        let pick = |[a, b, c]: [usize; 3]| [row[a], row[b], row[c]];
        builder.positions.push(pick(layout.position));
        match builder.colors.as_mut().zip(layout.color) {
            Some((Colors::Bytes(colors), (at, _))) => {
                let [r, g, b] = pick(at);
                let bytes = [r as u8, g as u8, b as u8];
                if bytes.map(f64::from) != [r, g, b] {
                    return Err(format!(
                        "has the color {r:?} {g:?} {b:?}, but uchar holds whole numbers from 0 to 255"
                    ));
                }
                colors.push(bytes);
            }
            Some((Colors::Integers(colors) | Colors::Floats(colors) | Colors::Levels(colors), (at, _))) => {
                colors.push(narrow(pick(at)));
            }
            None => {}
        }
        if let Some((normals, at)) = builder.normals.as_mut().zip(layout.normal) {
            normals.push(narrow(pick(at)));
        }
        if let Some((reflectance, at)) = builder.reflectance.as_mut().zip(layout.reflectance) {
            reflectance.push(row[at] as f32);
        }
        if let Some(splats) = &mut builder.splats {
            splats.add(pick(layout.position), layout.splat.iter().map(|&(at, property)| (property, row[at])));
        }
        Ok(())
    }

    /// Turns the colors into red, green and blue.
    pub fn finish(self) -> Builder {
        let mut builder = self.builder;
        builder.colors = builder.colors.take().zip(self.layout.color).map(|colors| match colors {
            (Colors::Integers(colors), (_, Channels::Rgb)) if self.signed_bytes => {
                Colors::Bytes(colors.iter().map(|color| color.map(|value| value as i32 as u8)).collect())
            }
            (Colors::Floats(mut colors), (_, Channels::Harmonics)) => {
                for value in colors.as_flattened_mut() {
                    *value = (255.0 * (0.5 + HARMONIC * f64::from(*value))) as f32;
                }
                Colors::Levels(colors)
            }
            (colors, (_, Channels::YCbCr)) => from_ycbcr(colors, &mut builder.notes),
            (colors, _) => colors,
        });
        builder
    }
}

/// By BT.709 at full range, as MPEG's codecs and pc_error convert.
fn from_ycbcr(colors: Colors, notes: &mut Vec<String>) -> Colors {
    let (mut colors, range_note) = colors.into_levels();
    notes.push("Y, Cb and Cr were converted to RGB by BT.709, at full range.".into());
    notes.extend(range_note);
    let is_signed = colors.iter().any(|&[_, cb, cr]| cb.min(cr) < -1.0);
    let gray = if is_signed { 0.0 } else { 128.0 };
    for color in &mut colors {
        let [luma, cb, cr] = [color[0], color[1] - gray, color[2] - gray];
        *color = [luma + 1.5748 * cr, luma - 0.18733 * cb - 0.46813 * cr, luma + 1.85563 * cb];
    }
    Colors::Levels(colors)
}
