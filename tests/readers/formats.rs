//! The formats beyond PLY.

use fastrand::Rng;
use pointgrade::internal::formats::{self, Format, MAX_POINTS};
use pointgrade::{Options, Reference};

use crate::files::{self, Scan, npy, put};

#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let message = formats::read(name, bytes.as_ref()).map(drop).expect_err(expected).to_string();
    assert!(message.starts_with(name) && message.contains(expected), "{message}");
}

#[test]
fn one_scan_is_the_same_cloud_in_every_format() {
    for offset in [[0.0; 3], [500_000.0, 5_400_000.0, 80.0]] {
        let scan = Scan::new(1500, offset);
        let files = files::all(&scan);
        let first = formats::read(&files[0].0, &files[0].1).unwrap();
        let reference = Reference::new(first.clone()).unwrap();
        for (name, bytes) in files {
            let cloud = formats::read(&name, &bytes).unwrap();
            assert!(cloud.coordinates().zip(&scan.rows).all(|(position, row)| position == row[..3]), "{name}");
            assert!(cloud.origin == first.origin && cloud.positions == first.positions, "{name}");
            assert!(
                cloud.reflectance.iter().flatten().map(|&x| f64::from(x)).eq(scan.rows.iter().map(|row| row[3])),
                "{name}"
            );
            if !name.ends_with(".bin") {
                let color = |row: &[f64; 7]| [row[4] as u8, row[5] as u8, row[6] as u8];
                assert!(cloud.colors == Some(scan.rows.iter().map(color).collect()), "{name}");
                assert_eq!(reference.compare(cloud, &Options::default()).unwrap().report.score, 5.0, "{name}");
            }
        }
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for (name, bytes) in files::all(&Scan::new(12, [0.0; 3])) {
        // Without a count, a cut between rows leaves a sound file. So does one in the last number of any text.
        let last = match &*name {
            "a.xyz" | "a.csv" | "a.bin" | "a.pcd.bin" => continue,
            "a.pts" | "ascii.pcd" => bytes.iter().rposition(|&byte| byte == b' ').unwrap(),
            // An arithmetic code ends with bytes that its decoder does not need.
            _ if name.ends_with(".laz") => bytes.len() - 4,
            _ => bytes.len(),
        };
        for length in 0..last {
            assert!(formats::read(&name, &bytes[..length]).is_err(), "{name} at {length} of {}", bytes.len());
        }
    }
    refused("a.bin", [1.5_f32; 9].map(f32::to_le_bytes).as_flattened(), "16 bytes a point");
}

#[test]
fn damage_to_compressed_points_is_noticed() {
    let (scan, mut rng) = (Scan::new(3000, [0.0; 3]), Rng::with_seed(1));
    for format in [3, 7] {
        let whole = files::las(&scan, format, true);
        for _ in 0..40 {
            let (mut bytes, at) = (whole.clone(), rng.usize(600..3000));
            rng.fill(&mut bytes[at..at + 8]);
            refused("a.laz", bytes, "damaged");
        }
    }
}

#[test]
fn what_a_file_claims_is_held_to_the_limits() {
    let scan = Scan::new(12, [0.0; 3]);
    for (compressed, claim, expected) in [
        (false, MAX_POINTS + 1, "over the limit"),
        (true, MAX_POINTS + 1, "over the limit"),
        (false, MAX_POINTS, "truncated"),
        (true, MAX_POINTS, "does not match"),
        (false, 11, "more data follows"),
        (true, 11, "damaged"),
    ] {
        let mut bytes = files::las(&scan, 3, compressed);
        put(&mut bytes, 247, &claim.to_le_bytes());
        refused("a.las", bytes, expected);
    }
    let pcd = |points: u64| format!("FIELDS x y z\nPOINTS {points}\nDATA binary_compressed\n").into_bytes();
    refused("a.pcd", pcd(MAX_POINTS + 1), "over the limit");
    let lengths = [4, 12 * MAX_POINTS as u32, 0].map(u32::to_le_bytes).concat();
    refused("a.pcd", [pcd(MAX_POINTS), lengths].concat(), "not of the size");
    refused("a.npy", npy("'<f4'", "False", "4294967296, 4294967296, 3", &[]), "over the limit");
    refused("a.drc", [&b"DRACO\x02\x03\0\0\0\0"[..], &2_000_000_000_u32.to_le_bytes(), &[1; 40]].concat(), "limit");
    let sweep = [1.5_f32; 64].map(f32::to_le_bytes);
    let error = formats::check("a.bin", sweep.as_flattened(), 16 * (MAX_POINTS + 1)).unwrap_err();
    assert!(error.to_string().contains("over the limit"));
}

#[test]
fn a_bitstream_or_a_table_of_other_things_is_no_cloud() {
    let mut rng = Rng::with_seed(1);
    for length in (80..8000).step_by(80) {
        let mut bitstream = vec![0; length];
        rng.fill(&mut bitstream);
        assert_eq!(Format::of("r01.bin", &bitstream), None);
    }
    refused("r01.bin", (0..400_u32).flat_map(u32::to_le_bytes).collect::<Vec<_>>(), "bitstream");
    for text in ["reference,distorted\na.ply,b.ply\n", "rate,bytes,score\n1,2000,3.5\n", "Encoding took 3 s\n"] {
        assert_eq!(Format::of("a.csv", text.as_bytes()).or(Format::of("a.txt", text.as_bytes())), None);
    }
}

#[test]
fn a_format_is_told_by_its_content_before_its_name() {
    for (name, bytes) in files::all(&Scan::new(40, [0.0; 3])) {
        let format = Format::of(&name, &bytes).unwrap();
        assert_eq!(Format::of(&format!("https://example.org/{}?v=1.2", name.to_uppercase()), &bytes), Some(format));
        assert_eq!(format.is_bitstream(), name == "a.drc");
        match format {
            Format::Kitti | Format::NuScenes => assert_eq!(Format::of("b.bin", &bytes), Some(format)),
            Format::Xyz | Format::Pts | Format::Csv => assert_eq!(Format::of("/dev/stdin", &bytes), Some(Format::Xyz)),
            _ => assert_eq!(Format::of("b.ply", &bytes), Some(format)),
        }
    }
}

#[test]
fn arrays_are_read_in_any_order_and_type() {
    let expected: Vec<_> = (0..12).map(|row| [0, 1, 2].map(|axis| (3 * row + axis) as f32)).collect();
    let by_row = || (0..36_i16).flat_map(i16::to_be_bytes).collect::<Vec<_>>();
    let by_column = || (0..36_i16).flat_map(|at| (at % 12 * 3 + at / 12).to_be_bytes()).collect::<Vec<_>>();
    for file in [
        npy("'>i2'", "False", "12L, 3L", &by_row()),
        npy("'>i2'", "False", "2, 6, 3", &by_row()),
        npy("'>i2'", "True", "12, 3", &by_column()),
        npy("'>i2'", "False", "3, 12", &by_column()),
        npy("[('xyz', '>i2', (3,)), ('label', '<U0')]", "False", "12,", &by_row()),
    ] {
        assert_eq!(formats::read("a.npy", &file).unwrap().positions, expected);
    }
    let halves = npy("'<f2'", "False", "1, 3", [0x3c00, 0xc100, 0x0001].map(u16::to_le_bytes).as_flattened());
    assert_eq!(formats::read("a.npy", &halves).unwrap().bounds()[0], [1.0, -2.5, 2_f64.powi(-24)]);
    refused("a.npy", npy("'|O'", "False", "1, 3", &[0; 24]), "objects");
    refused("a.npy", npy("'<f4'", "False", "6,", &[0; 24]), "shape is [6]");
}

#[test]
fn e57_integers_of_any_width_read_as_the_library_reads_them() {
    use e57::{CartesianCoordinate, Record, RecordDataType, RecordName, RecordValue};
    let mut rng = Rng::with_seed(1);
    for widths in [[1, 7, 13], [0, 20, 33], [41, 3, 62]] {
        let ranges = widths.map(|width| -5..=(1_i64 << width) - 6);
        let names = [RecordName::CartesianX, RecordName::CartesianY, RecordName::CartesianZ];
        let field = |(name, range): (RecordName, &std::ops::RangeInclusive<i64>)| {
            let (min, max) = range.clone().into_inner();
            Record { name, data_type: RecordDataType::ScaledInteger { min, max, scale: 0.25, offset: 1.0 } }
        };
        let mut file = std::io::Cursor::new(Vec::new());
        let mut writer = e57::E57Writer::new(&mut file, "file").unwrap();
        let mut scan = writer.add_pointcloud("scan", names.into_iter().zip(&ranges).map(field).collect()).unwrap();
        for _ in 0..70_000 {
            scan.add_point(ranges.clone().map(|range| RecordValue::ScaledInteger(rng.i64(range))).into()).unwrap();
        }
        scan.finalize().unwrap();
        writer.finalize().unwrap();
        drop(writer);

        let mut bytes = file.get_ref().clone();
        let cloud = formats::read("a.e57", &bytes).unwrap();
        file.set_position(0);
        let mut reader = e57::E57Reader::new(file).unwrap();
        let expected =
            reader.pointcloud_simple(&reader.pointclouds()[0]).unwrap().map(|point| point.unwrap().cartesian);
        assert!(cloud.coordinates().map(|[x, y, z]| CartesianCoordinate::Valid { x, y, z }).eq(expected), "{widths:?}");
        bytes[5000] ^= 1;
        refused("a.e57", bytes, "wrong checksum");
    }
}

#[test]
fn an_organized_pcd_loses_its_empty_pixels() {
    let file = "VERSION .7\nFIELDS x y z rgba\nSIZE 4 4 4 4\nTYPE F F F U\nWIDTH 2\nHEIGHT 2\nDATA ascii\n\
        nan nan nan 0\n1 2 3 4278256131\n4 5 6 255\nnan nan nan 0\n";
    let cloud = formats::read("a.pcd", file.as_bytes()).unwrap();
    assert_eq!((cloud.dropped_rows(), &cloud.colors), (&[0, 3][..], &Some(vec![[1, 2, 3], [0, 0, 255]])));
    refused("a.pcd", file.replace("HEIGHT 2", "HEIGHT 2\nPOINTS 3"), "WIDTH times HEIGHT");
    refused("a.pcd", file.replace("4 5 6", "4 5"), "point row 3 has fewer values");
}
