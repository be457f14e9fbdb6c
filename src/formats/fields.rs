//! Named fields of binary numbers, as PCD, NumPy and Draco have them. A field may hold a vector or a packed color.

use super::layout::Layout;
use super::points::{Column, Points};
use super::scalar::Scalar;
use crate::cloud::{Builder, Cause};

/// `count` numbers in each row, side by side, of which `first` is the first.
pub(super) struct Field<'a> {
    pub name: String,
    pub first: Column<'a>,
    pub count: usize,
}

/// Whether a field is a color in one word: 0xAARRGGBB, whatever type it is declared as.
pub(super) fn is_packed_color(name: &str, scalar: Scalar, count: usize) -> bool {
    (name.eq_ignore_ascii_case("rgb") || name.eq_ignore_ascii_case("rgba")) && scalar.size() == 4 && count == 1
}

/// The names of the first three numbers of a field that holds a vector.
pub(super) fn vector_names(name: &str, count: usize) -> Option<[&'static str; 3]> {
    match name.to_ascii_lowercase().trim_end_matches('s') {
        _ if count < 3 => None,
        "xyz" | "position" | "point" | "coord" => Some(["x", "y", "z"]),
        "rgb" | "rgba" | "color" => Some(["red", "green", "blue"]),
        "normal" => Some(["nx", "ny", "nz"]),
        _ => None,
    }
}

/// Reads `rows` rows, at least one, which every field must hold.
pub(super) fn read(fields: &[Field], rows: usize) -> Result<Builder, Cause> {
    let mut named = Vec::new();
    for &Field { ref name, first, count } in fields {
        let at = |offset: usize, scalar| Column { bytes: &first.bytes[offset..], scalar, ..first };
        if is_packed_color(name, first.scalar, count) {
            let offsets = if first.big_endian { [1, 2, 3] } else { [2, 1, 0] };
            named.extend(["red", "green", "blue"].into_iter().zip(offsets.map(|offset| at(offset, Scalar::U8))));
        } else if let Some(names) = vector_names(name, count) {
            named.extend(names.into_iter().zip([0, 1, 2].map(|index| at(index * first.scalar.size(), first.scalar))));
        } else if count == 1 {
            named.push((name, first));
        }
    }
    let (names, columns): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    read_columns(&Layout::find(names)?, &columns, rows)
}

pub(super) fn read_columns(layout: &Layout, columns: &[Column], rows: usize) -> Result<Builder, Cause> {
    let mut points = Points::new(layout, |index| columns[index].scalar, rows)?;
    points.extend(columns, rows);
    Ok(points.finish())
}
