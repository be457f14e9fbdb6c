//! Writing a cloud, with a number or more at each point.

use std::io::{self, Write};

use ply_rs_bw::ply::{Addable, DefaultElement, ElementDef, Encoding, Header, PropertyDef, PropertyType, ScalarType};
use ply_rs_bw::writer::Writer;

use crate::cloud::Cloud;
use crate::parallel;

/// Rows that one thread encodes, and such runs that are written while the next are encoded.
const RUN: usize = 4096;
const RUNS: usize = 16;

/// A distinct one-word name, and what gives each row's value.
pub type Field<'a> = (String, Box<dyn Fn(usize) -> f32 + Sync + 'a>);

/// Writes little-endian PLY in the cloud's original coordinates: as doubles if it has an origin.
///
/// Each field becomes the property `scalar_NAME`, which CloudCompare opens as the scalar field `NAME`.
pub fn write(mut out: impl Write + Send, cloud: &Cloud, fields: &[Field]) -> io::Result<()> {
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
    let mut start = Vec::new();
    Writer::<DefaultElement>::new().write_header(&mut start, &header)?;
    out.write_all(&start)?;

    let encode_from = |first: usize| {
        let runs = (first..count.min(first + RUN * RUNS)).step_by(RUN);
        parallel::map(runs, |start| encode(cloud, fields, start..count.min(start + RUN), shifted))
    };
    let mut encoded = encode_from(0);
    for next in (RUN * RUNS..count + RUN * RUNS).step_by(RUN * RUNS) {
        let written;
        (written, encoded) =
            parallel::join(|| encoded.iter().try_for_each(|bytes| out.write_all(bytes)), || encode_from(next));
        written?;
    }
    out.flush()
}

fn encode(cloud: &Cloud, fields: &[Field], rows: std::ops::Range<usize>, shifted: bool) -> Vec<u8> {
    // The longest that a row can be.
    let mut bytes = Vec::with_capacity(rows.len() * (43 + 4 * fields.len()));
    for row in rows {
        let position = cloud.positions[row];
        if shifted {
            let in_file = [0, 1, 2].map(|axis| cloud.origin[axis] + f64::from(position[axis]));
            bytes.extend_from_slice(in_file.map(f64::to_le_bytes).as_flattened());
        } else {
            bytes.extend_from_slice(position.map(f32::to_le_bytes).as_flattened());
        }
        if let Some(colors) = &cloud.colors {
            bytes.extend_from_slice(&colors[row]);
        }
        if let Some(normals) = &cloud.normals {
            bytes.extend_from_slice(normals[row].map(f32::to_le_bytes).as_flattened());
        }
        if let Some(reflectance) = &cloud.reflectance {
            bytes.extend_from_slice(&reflectance[row].to_le_bytes());
        }
        for (_, value) in fields {
            bytes.extend_from_slice(&value(row).to_le_bytes());
        }
    }
    bytes
}
