//! Writing a cloud, with a number or more at each point.

use std::io::{self, BufWriter, Write};

use ply_rs_bw::ply::{Addable, DefaultElement, ElementDef, Encoding, Header, PropertyDef, PropertyType, ScalarType};
use ply_rs_bw::writer::Writer;

use crate::cloud::Cloud;

/// A distinct one-word name, and what gives each row's value.
pub type Field<'a> = (String, Box<dyn Fn(usize) -> f32 + 'a>);

/// Writes little-endian PLY in the cloud's original coordinates: as doubles if it has an origin.
///
/// Each field becomes the property `scalar_NAME`, which CloudCompare opens as the scalar field `NAME`.
pub fn write(out: impl Write, cloud: &Cloud, fields: &[Field]) -> io::Result<()> {
    let count = cloud.positions.len();
    let attributes = [
        cloud.colors.as_ref().map(Vec::len),
        cloud.normals.as_ref().map(Vec::len),
        cloud.reflectance.as_ref().map(Vec::len),
    ];
    if attributes.into_iter().flatten().any(|n| n != count) {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "an attribute does not have one value per point"));
    }
    let shifted = cloud.origin != [0.0; 3];
    let mut out = BufWriter::with_capacity(1 << 16, out);

    let mut vertex = ElementDef::new("vertex".into());
    vertex.count = count;
    let mut declare = |scalar: ScalarType, names: &[&str]| {
        for &name in names {
            vertex.properties.add(PropertyDef::new(name.into(), PropertyType::Scalar(scalar.clone())));
        }
    };
    declare(if shifted { ScalarType::Double } else { ScalarType::Float }, &["x", "y", "z"]);
    if cloud.colors.is_some() {
        declare(ScalarType::UChar, &["red", "green", "blue"]);
    }
    if cloud.normals.is_some() {
        declare(ScalarType::Float, &["nx", "ny", "nz"]);
    }
    if cloud.reflectance.is_some() {
        declare(ScalarType::Float, &["reflectance"]);
    }
    for (name, _) in fields {
        declare(ScalarType::Float, &[&format!("scalar_{name}")]);
    }
    let mut header = Header { encoding: Encoding::BinaryLittleEndian, ..Header::new() };
    header.elements.add(vertex);
    Writer::<DefaultElement>::new().write_header(&mut out, &header)?;

    for (row, position) in cloud.positions.iter().enumerate() {
        if shifted {
            out.write_all([0, 1, 2].map(|i| (cloud.origin[i] + f64::from(position[i])).to_le_bytes()).as_flattened())?;
        } else {
            out.write_all(position.map(f32::to_le_bytes).as_flattened())?;
        }
        if let Some(colors) = &cloud.colors {
            out.write_all(&colors[row])?;
        }
        if let Some(normals) = &cloud.normals {
            out.write_all(normals[row].map(f32::to_le_bytes).as_flattened())?;
        }
        if let Some(reflectance) = &cloud.reflectance {
            out.write_all(&reflectance[row].to_le_bytes())?;
        }
        for (_, value) in fields {
            out.write_all(&value(row).to_le_bytes())?;
        }
    }
    out.flush()
}
