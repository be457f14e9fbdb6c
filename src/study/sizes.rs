//! Compressed sizes: the columns that hold them, and bits per point.

use serde::{Deserialize, Serialize};

use crate::named::named_enum;
use crate::table::{Error, Row, Table};

/// The columns of a size, in bytes and in bits.
const TOTAL: [&str; 2] = ["bytes", "bits"];
const GEOMETRY: [&str; 2] = ["geometry_bytes|geom_bytes|geo_bytes", "geometry_bits|geom_bits|geo_bits"];
const ATTRIBUTES: [&str; 2] =
    ["attribute_bytes|attributes_bytes|attr_bytes|color_bytes", "attribute_bits|attributes_bits|attr_bits|color_bits"];

/// A decode's size, and that of its two parts if they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sizes {
    pub total: Option<f64>,
    pub geometry: Option<f64>,
    pub attributes: Option<f64>,
}

named_enum! {
    /// The bits that a measure of quality depends on.
    pub enum Part {
        Total = "total",
        Geometry = "geometry",
        Attributes = "attributes",
    }
}

impl Sizes {
    pub fn of(&self, part: Part) -> Option<f64> {
        match part {
            Part::Total => self.total,
            Part::Geometry => self.geometry,
            Part::Attributes => self.attributes,
        }
    }
}

pub fn bits_per_point(bytes: f64, reference_points: f64) -> f64 {
    8.0 * bytes / reference_points
}

/// A row's sizes in bytes. A column named `size` is not read: it could be in any unit, or the size of a point.
pub fn read(table: &Table, row: &Row) -> Result<Sizes, Error> {
    let bytes = |[bytes, bits]: [&str; 2]| -> Result<Option<f64>, Error> {
        let (column, per_byte) = if table.text(row, bytes).is_empty() { (bits, 8.0) } else { (bytes, 1.0) };
        match table.count(row, column)? {
            // A codec of geometry alone spends nothing on attributes.
            Some(0.0) if [bytes, bits] == ATTRIBUTES => Ok(Some(0.0)),
            Some(size) if size <= 0.0 => Err(table.error_in(row, column, "is not above zero")),
            size => Ok(size.map(|size| size / per_byte)),
        }
    };
    let geometry = bytes(GEOMETRY)?;
    // Without a size for geometry beside it, `color_bits` is the depth of the colors.
    let attributes = if geometry.is_some() { bytes(ATTRIBUTES)? } else { None };
    let sum = geometry.zip(attributes).map(|(geometry, attributes)| geometry + attributes);
    Ok(Sizes { total: bytes(TOTAL)?.or(sum), geometry, attributes })
}

/// Whether a table has a column that [`read`] reads.
pub fn are_in(table: &Table) -> bool {
    TOTAL.iter().chain(&GEOMETRY).any(|column| table.column(column).is_some())
}
