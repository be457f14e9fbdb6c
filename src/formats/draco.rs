//! Google's Draco: reading clouds and the vertices of meshes, and writing clouds.

use std::borrow::Cow;

use bytemuck::Pod;
use draco_core::{
    DataType, DecodeLimits, DecoderBuffer, DracoError, EncoderBuffer, EncoderOptions, ErrorKind, GeometryAttributeType,
    Mesh, MeshDecoder, Metadata, PointAttribute, PointCloud, PointCloudEncoder, PointIndex,
};

use super::fields::{self, Field};
use super::points::Column;
use super::scalar::Scalar;
use crate::cloud::{Builder, Cause, Cloud, MAX_FILE_BYTES, MAX_POINTS, ReadError, check_count};

/// The most bits that positions can use, since Draco decodes them to 32-bit floats.
pub const MAX_BITS: u8 = 24;
/// What [`encode`] writes in a file's metadata as its generator.
pub const GENERATOR: &str = "pointgrade";

pub(super) fn read(bytes: &[u8]) -> Result<Builder, Cause> {
    let limits = DecodeLimits::default()
        .with_max_points(MAX_POINTS)
        .with_max_faces(2 * MAX_POINTS)
        .with_max_decoded_bytes(MAX_FILE_BYTES.min(128 * MAX_POINTS));
    let mut mesh = Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh).map_err(refusal)?;
    let rows = check_count(mesh.num_points() as u64)?;

    let mut attributes: Vec<(&str, &PointAttribute, Cow<[u8]>)> = Vec::new();
    for attribute in (0..mesh.num_attributes()).map(|id| mesh.attribute(id)) {
        if let Some(name) = name(&mesh, attribute).filter(|name| attributes.iter().all(|(other, ..)| other != name)) {
            let values = values(attribute, rows).ok_or_else(|| Cause::damaged("an attribute lacks some points"))?;
            attributes.push((name, attribute, values));
        }
    }
    let fields = attributes.iter().filter_map(|(name, attribute, bytes)| {
        let stride = attribute.byte_stride() as usize;
        let first = Column { bytes, stride, scalar: scalar(attribute.data_type())?, big_endian: false };
        Some(Field { name: name.to_string(), first, count: attribute.num_components().into() })
    });
    let mut cloud = fields::read(&fields.collect::<Vec<_>>(), rows)?;
    if mesh.num_faces() > 0 {
        cloud.notes.push(super::MESH_NOTE.into());
    }
    Ok(cloud)
}

fn refusal(error: DracoError) -> Cause {
    match error.kind() {
        ErrorKind::LimitExceeded => Cause::Unsupported(format!(
            "the file unpacks to more than the limit of {} million points, or is damaged",
            MAX_POINTS / 1_000_000
        )),
        _ => Cause::damaged(error),
    }
}

/// Other attributes than Draco's own are named in their metadata, if at all.
fn name<'a>(cloud: &'a PointCloud, attribute: &PointAttribute) -> Option<&'a str> {
    match attribute.attribute_type() {
        GeometryAttributeType::Position => Some("position"),
        GeometryAttributeType::Color => Some("color"),
        GeometryAttributeType::Normal => Some("normal"),
        _ => cloud.attribute_metadata_by_unique_id(attribute.unique_id())?.metadata().get_string("name"),
    }
}

/// An attribute's values, one for each point. A mesh's points may share them.
fn values(attribute: &PointAttribute, points: usize) -> Option<Cow<'_, [u8]>> {
    let (data, stride) = (attribute.buffer().data(), usize::try_from(attribute.byte_stride()).ok()?);
    if stride == 0 || stride < usize::from(attribute.num_components()) * attribute.data_type().byte_length() {
        return None;
    }
    if attribute.is_mapping_identity() {
        return data.get(..points.checked_mul(stride)?).map(Cow::from);
    }
    let mut values = Vec::new();
    for point in 0..points as u32 {
        let index = attribute.mapped_index(PointIndex(point)).0 as usize;
        values.extend_from_slice(data.get(index.checked_mul(stride)?..)?.get(..stride)?);
    }
    Some(values.into())
}

fn scalar(data_type: DataType) -> Option<Scalar> {
    let kind = match data_type {
        DataType::Int8 | DataType::Int16 | DataType::Int32 | DataType::Int64 => 'I',
        DataType::Uint8 | DataType::Uint16 | DataType::Uint32 | DataType::Uint64 => 'U',
        DataType::Float32 | DataType::Float64 => 'F',
        DataType::Bool | DataType::Invalid => return None,
    };
    Scalar::of(kind, data_type.byte_length() as u64)
}

/// Compresses a cloud with `bits` for each coordinate, from 1 to [`MAX_BITS`].
///
/// Colors are kept exactly, and so is reflectance in whole numbers of up to 16 bits. Normals are left out. Positions are
/// the cloud's own coordinates as 32-bit floats, which round those of a survey.
pub fn encode(cloud: &Cloud, bits: u8) -> Result<Vec<u8>, ReadError> {
    let refuse = |error| Cause::Unsupported(format!("Draco cannot encode it: {error}")).in_file(&cloud.name);
    compress(cloud, bits.clamp(1, MAX_BITS)).map_err(refuse)
}

fn compress(cloud: &Cloud, bits: u8) -> Result<Vec<u8>, DracoError> {
    use GeometryAttributeType::{Color, Generic, Position};
    let (mut points, mut options) = (PointCloud::new(), EncoderOptions::new());
    points.set_num_points(cloud.positions.len());
    points.metadata_or_insert().metadata_mut().set_string("generator", GENERATOR)?;
    options.set_compression_level(10);

    let positions: Vec<_> = cloud.coordinates().map(|position| position.map(|x| x as f32)).collect();
    let id = points.add_attribute(attribute(Position, DataType::Float32, &positions));
    options.set_attribute_quantization(id, bits.into());
    if let Some(colors) = &cloud.colors {
        points.add_attribute(attribute(Color, DataType::Uint8, colors));
    }
    if let Some(reflectance) = &cloud.reflectance {
        let whole: Vec<_> = reflectance.iter().map(|&value| value as u16).collect();
        let id = if whole.iter().zip(reflectance).all(|(&whole, &value)| f32::from(whole) == value) {
            points.add_attribute(attribute(Generic, DataType::Uint16, &whole))
        } else {
            let id = points.add_attribute(attribute(Generic, DataType::Float32, reflectance));
            options.set_attribute_quantization(id, 12);
            id
        };
        let mut metadata = Metadata::new();
        metadata.set_string("name", "intensity")?;
        points.set_attribute_metadata(id, metadata)?;
    }

    let (mut encoder, mut file) = (PointCloudEncoder::new(), EncoderBuffer::new());
    encoder.set_point_cloud(points);
    encoder.encode(&options, &mut file)?;
    Ok(file.data().to_vec())
}

fn attribute<T: Pod>(kind: GeometryAttributeType, data_type: DataType, values: &[T]) -> PointAttribute {
    let mut attribute = PointAttribute::new();
    let components = (size_of::<T>() / data_type.byte_length()) as u8;
    attribute.init(kind, components, data_type, kind == GeometryAttributeType::Color, values.len());
    attribute.buffer_mut().write(0, bytemuck::cast_slice(values));
    attribute
}
