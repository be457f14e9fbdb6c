//! One scan, written in every format.

use std::io::Cursor;

use draco_core::{DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Metadata, PointAttribute};
use e57::{E57Writer, Record, RecordDataType, RecordName, RecordValue};
use laz::{LazItemRecordBuilder, LazVlrBuilder};
use pointgrade::internal::cloud::sample;

/// The step of the coordinates. A power of two, so that floats hold them exactly near zero.
const STEP: f64 = 1.0 / 1024.0;
const NAMES: [&str; 7] = ["x", "y", "z", "intensity", "red", "green", "blue"];

pub struct Scan {
    offset: [f64; 3],
    /// In the order of `NAMES`.
    pub rows: Vec<[f64; 7]>,
}

impl Scan {
    pub fn new(points: usize, offset: [f64; 3]) -> Self {
        let jar = sample::reference(points);
        let row = |(index, (position, color)): (usize, (&[f32; 3], [u8; 3]))| {
            let [x, y, z] =
                [0, 1, 2].map(|axis| (20.0 * f64::from(position[axis]) / STEP).round() * STEP + offset[axis]);
            [x, y, z, (300 + index % 700) as f64, color[0].into(), color[1].into(), color[2].into()]
        };
        Self { offset, rows: jar.positions.iter().zip(jar.colors.unwrap()).enumerate().map(row).collect() }
    }

    fn text(&self, separator: &str) -> String {
        self.rows.iter().map(|row| row.map(|value| value.to_string()).join(separator) + "\n").collect()
    }

    fn doubles(&self) -> Vec<u8> {
        self.rows.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
    }

    fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.rows.iter().map(move |row| row[index])
    }
}

/// Each file's name and bytes. All hold the same points exactly, but sweeps have no color and only floats.
pub fn all(scan: &Scan) -> Vec<(String, Vec<u8>)> {
    let count = scan.rows.len();
    let properties = NAMES.map(|name| format!("property double {name}\n")).concat();
    let ply = format!("ply\nformat binary_little_endian 1.0\nelement vertex {count}\n{properties}end_header\n");
    let fields = NAMES.map(|name| format!("('{name}', '<f8')")).join(", ");
    let mut files = vec![
        ("a.ply".into(), [ply.into_bytes(), scan.doubles()].concat()),
        ("a.xyz".into(), scan.text(" ").into()),
        ("a.pts".into(), format!("{count}\n{}", scan.text(" ")).into()),
        ("a.csv".into(), format!("{}\n{}", NAMES.join(","), scan.text(",")).into()),
        ("plain.npy".into(), npy("'<f8'", "False", &format!("{count}, 7"), &scan.doubles())),
        ("structured.npy".into(), npy(&format!("[{fields}]"), "False", &format!("{count},"), &scan.doubles())),
        ("a.e57".into(), e57(scan)),
        ("a.drc".into(), draco(scan)),
    ];
    files.extend(["ascii", "binary", "binary_compressed"].map(|data| (format!("{data}.pcd"), pcd(scan, data))));
    for format in [2, 3, 7, 10] {
        files.push((format!("{format}.las"), las(scan, format, false)));
        files.push((format!("{format}.laz"), las(scan, format, true)));
    }
    if scan.offset == [0.0; 3] {
        let sweep =
            |width| scan.rows.iter().flat_map(|row| &row[..width]).flat_map(|&x| (x as f32).to_le_bytes()).collect();
        files.extend([("a.bin".into(), sweep(4)), ("a.pcd.bin".into(), sweep(5))]);
    }
    files
}

pub fn npy(descr: &str, fortran: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {descr}, 'fortran_order': {fortran}, 'shape': ({shape}), }}  \n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn pcd(scan: &Scan, data: &str) -> Vec<u8> {
    let count = scan.rows.len();
    let fields = "FIELDS x y z intensity rgb\nSIZE 8 8 8 8 4\nTYPE F F F F F\nCOUNT 1 1 1 1 1";
    let header = format!("# .PCD v0.7\nVERSION 0.7\n{fields}\nWIDTH {count}\nHEIGHT 1\nPOINTS {count}\nDATA {data}\n");
    let color = |row: &[f64; 7]| [row[6] as u8, row[5] as u8, row[4] as u8, 0];
    let body: Vec<u8> = match data {
        "ascii" => {
            let line =
                |row @ [x, y, z, i, ..]: &[f64; 7]| format!("{x} {y} {z} {i} {:e}\n", f32::from_le_bytes(color(row)));
            scan.rows.iter().map(line).collect::<String>().into()
        }
        "binary" => {
            scan.rows.iter().flat_map(|row| row[..4].iter().flat_map(|x| x.to_le_bytes()).chain(color(row))).collect()
        }
        _ => {
            let numbers = (0..4).flat_map(|index| scan.column(index)).flat_map(f64::to_le_bytes);
            let columns: Vec<u8> = numbers.chain(scan.rows.iter().flat_map(color)).collect();
            let packed = lzf::compress(&columns).unwrap();
            [[packed.len(), columns.len()].map(|length| (length as u32).to_le_bytes()).concat(), packed].concat()
        }
    };
    [header.into_bytes(), body].concat()
}

/// LAS 1.4, with two extra bytes in each point. LAZ has chunks of a third of the points.
pub fn las(scan: &Scan, format: u8, compressed: bool) -> Vec<u8> {
    let items = LazItemRecordBuilder::default_for_point_format_id(format, 2).unwrap();
    let settings = LazVlrBuilder::new(items).with_fixed_chunk_size(scan.rows.len() as u32 / 3 + 1).build();
    let (length, color_at) = (settings.items_size() as usize, [20, 28, 30][usize::from(format.min(4)) - 2]);
    let point = |row: &[f64; 7]| {
        let mut bytes = vec![0; length];
        let position = [0, 1, 2].map(|axis| (((row[axis] - scan.offset[axis]) / STEP) as i32).to_le_bytes());
        put(&mut bytes, 0, position.as_flattened());
        put(&mut bytes, 12, &(row[3] as u16).to_le_bytes());
        put(&mut bytes, color_at, [4, 5, 6].map(|channel| (257 * row[channel] as u16).to_le_bytes()).as_flattened());
        bytes
    };
    let points: Vec<u8> = scan.rows.iter().flat_map(point).collect();

    let mut file = vec![0; 375];
    if compressed {
        let mut record = vec![0; 54];
        settings.write_to(&mut record).unwrap();
        let data_length = record.len() as u16 - 54;
        put(&mut record, 2, b"laszip encoded");
        put(&mut record, 18, [22204, data_length].map(u16::to_le_bytes).as_flattened());
        file.extend(record);
    }
    let offset = file.len();
    let bounds = (0..3).flat_map(|axis| [f64::max, f64::min].map(|pick| scan.column(axis).reduce(pick).unwrap()));
    let numbers: Vec<u8> = [STEP; 3].into_iter().chain(scan.offset).chain(bounds).flat_map(f64::to_le_bytes).collect();
    put(&mut file, 0, b"LASF");
    put(&mut file, 24, &[1, 4]);
    put(&mut file, 94, &375_u16.to_le_bytes());
    put(&mut file, 96, [offset as u32, compressed.into()].map(u32::to_le_bytes).as_flattened());
    put(&mut file, 104, &[format | u8::from(compressed) << 7, length as u8]);
    put(&mut file, 131, &numbers);
    put(&mut file, 247, &(scan.rows.len() as u64).to_le_bytes());
    if !compressed {
        return [file, points].concat();
    }
    let mut file = Cursor::new(file);
    file.set_position(offset as u64);
    laz::compress_buffer(&mut file, &points, settings).unwrap();
    file.into_inner()
}

pub fn put(bytes: &mut [u8], at: usize, new: &[u8]) {
    bytes[at..][..new.len()].copy_from_slice(new);
}

/// Two scans, of which the second is stored a half turn around and away from its place.
fn e57(scan: &Scan) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut writer = E57Writer::new(&mut file, "file").unwrap();
    let intensity = Record { name: RecordName::Intensity, data_type: RecordDataType::U16 };
    let position = [Record::CARTESIAN_X_F64, Record::CARTESIAN_Y_F64, Record::CARTESIAN_Z_F64];
    let color = [Record::COLOR_RED_U8, Record::COLOR_GREEN_U8, Record::COLOR_BLUE_U8];
    let prototype = [&position[..], &[intensity], &color].concat();
    for (rows, is_moved) in scan.rows.chunks(scan.rows.len().div_ceil(2)).zip([false, true]) {
        let mut points = writer.add_pointcloud(&is_moved.to_string(), prototype.clone()).unwrap();
        points.set_transform(is_moved.then_some(e57::Transform {
            rotation: e57::Quaternion { w: 0.0, x: 0.0, y: 0.0, z: 1.0 },
            translation: e57::Translation { x: 8.0, y: 0.0, z: 0.0 },
        }));
        for &[x, y, z, ref rest @ ..] in rows {
            let position = if is_moved { [8.0 - x, -y, z] } else { [x, y, z] }.map(RecordValue::Double);
            points.add_point([&position[..], &rest.map(|value| RecordValue::Integer(value as i64))].concat()).unwrap();
        }
        points.finalize().unwrap();
    }
    writer.finalize().unwrap();
    drop(writer);
    file.into_inner()
}

/// Unquantized doubles, as PDAL writes them.
fn draco(scan: &Scan) -> Vec<u8> {
    use GeometryAttributeType::{Color, Generic, Position};
    let mut cloud = draco_core::PointCloud::new();
    cloud.set_num_points(scan.rows.len());
    for (kind, columns) in [(Position, 0..3), (Color, 4..7), (Generic, 3..4)] {
        let mut attribute = PointAttribute::new();
        attribute.init(kind, columns.len() as u8, DataType::Float64, false, scan.rows.len());
        let values = scan.rows.iter().flat_map(|row| &row[columns.clone()]);
        attribute.buffer_mut().write(0, &values.flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>());
        cloud.add_attribute(attribute);
    }
    let mut name = Metadata::new();
    name.set_string("name", "Intensity").unwrap();
    cloud.set_attribute_metadata(2, name).unwrap();
    let (mut encoder, mut file) = (draco_core::PointCloudEncoder::new(), EncoderBuffer::new());
    encoder.set_point_cloud(cloud);
    encoder.encode(&EncoderOptions::new(), &mut file).unwrap();
    file.data().to_vec()
}
