//! One cloud, written every ordinary way, reads as one cloud.

use fastrand::Rng;
use pointgrade::Cloud;
use pointgrade::internal::cloud::sample::{self, Distortion};
use pointgrade::{Options, Reference};

const LIST: &str = "list uchar int";

/// The sample on a grid that every scalar type can hold.
pub fn voxelized(cloud: Cloud) -> Cloud {
    Cloud { positions: cloud.positions.iter().map(|p| p.map(|x| (64.0 + 110.0 * x).round())).collect(), ..cloud }
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn encode(scalar: &str, value: f64) -> Vec<u8> {
    let integer = |size: usize| (value as i64).to_le_bytes()[..size].to_vec();
    match scalar {
        "float" | "float32" => (value as f32).to_le_bytes().to_vec(),
        "double" | "float64" => value.to_le_bytes().to_vec(),
        "char" | "int8" | "uchar" | "uint8" | "bool" => integer(1),
        "short" | "int16" | "ushort" | "uint16" => integer(2),
        "int" | "int32" | "uint" | "uint32" => integer(4),
        _ => integer(8),
    }
}

/// The cloud as a program picked at random might write it.
pub fn written(cloud: &Cloud, rng: &mut Rng) -> Vec<u8> {
    let scalars = "char int8 uchar uint8 short int16 ushort uint16 int int32 uint uint32 int64 uint64 float float32 double float64";
    let scalars: Vec<_> = scalars.split(' ').collect();
    let format = pick(rng, &["ascii", "binary_little_endian", "binary_big_endian"]);
    let line_end = pick(rng, &["\n", "\r\n", "\r"]);
    let (gap, tail) = (pick(rng, &[" ", " ", "\t", "   "]), pick(rng, &["", " "]));
    let notation: fn(f64) -> String = pick(rng, &[|x| format!("{x}"), |x| format!("{x:.6}"), |x| format!("{x:+E}")]);

    let usual = pick(rng, &[Some("float"), Some("double"), None]);
    let mut columns: Vec<(&str, &str, Vec<f64>)> = Vec::new();
    for (axis, name) in pick(rng, &[["x", "y", "z"], ["X", "Y", "Z"]]).into_iter().enumerate() {
        let values = cloud.positions.iter().map(|position| position[axis].into()).collect();
        columns.push((usual.unwrap_or_else(|| pick(rng, &scalars)), name, values));
    }
    let names = ["red green blue", "r g b", "Red Green Blue", "diffuse_red diffuse_green diffuse_blue"];
    let ranges = [("uchar", 1.0), ("uint8", 1.0), ("char", 1.0), ("int", 1.0), ("ushort", 1.0), ("float", 1.0)];
    let scaled =
        [("ushort", 257.0), ("ushort", 256.0), ("uint", 16_843_009.0), ("float", 1.0 / 255.0), ("double", 1.0 / 255.0)];
    let (mut names, (mut scalar, mut scale), mut zero) =
        (pick(rng, &names), pick(rng, &[&ranges[..], &scaled].concat()), 0.0);
    if rng.u8(..8) == 0 {
        (names, scalar, scale, zero) = ("f_dc_0 f_dc_1 f_dc_2", "float", 1.0 / (255.0 * 0.282_094_8), 127.5);
    }
    for (channel, name) in names.split(' ').enumerate() {
        let values = cloud.colors.iter().flatten().map(|color| (f64::from(color[channel]) - zero) * scale);
        columns.push((scalar, name, values.collect()));
    }
    let count = cloud.positions.len();
    let extras = [
        ("uchar", "alpha"),
        ("float", "scalar_Illuminance_(PCV)"),
        ("bool", "seen"),
        ("int64", "time"),
        (LIST, "views"),
    ];
    columns
        .extend(extras.into_iter().filter(|_| rng.u8(..3) == 0).map(|(scalar, name)| (scalar, name, vec![1.0; count])));
    if rng.bool() {
        rng.shuffle(&mut columns);
    }

    let mut elements = vec![("vertex", count, columns)];
    let others = [
        ("face", 2, vec![(LIST, "vertex_indices", vec![3.0, 4.0]), ("uchar", "red", vec![9.0, 9.0])]),
        ("camera", 1, vec![("float", "x", vec![0.5])]),
        ("edge", 0, vec![("int", "vertex1", vec![])]),
    ];
    elements.extend(others.into_iter().filter(|_| rng.bool()));
    rng.shuffle(&mut elements);

    let remark = pick(rng, &["comment end_header", "comment 点云", "obj_info x", "Created by a program", ""]);
    let mut header = vec!["ply".into(), format!("format {format} 1.0"), remark.into()];
    let mut body = Vec::new();
    for (name, rows, columns) in elements {
        header.push(format!("element{gap}{name} {rows}{tail}"));
        header.extend(columns.iter().map(|(scalar, name, _)| format!("property {scalar}{gap}{name}{tail}")));
        for row in 0..rows {
            let values = columns.iter().flat_map(|(scalar, _, values)| match (*scalar, values[row]) {
                (LIST, length) => [vec![("uchar", length)], vec![("int", 0.0); length as usize]].concat(),
                value => vec![value],
            });
            match format {
                "ascii" => body
                    .extend((values.map(|(_, x)| notation(x)).collect::<Vec<_>>().join(gap) + tail + line_end).bytes()),
                "binary_little_endian" => body.extend(values.flat_map(|(scalar, x)| encode(scalar, x))),
                _ => body.extend(values.flat_map(|(scalar, x)| encode(scalar, x).into_iter().rev())),
            }
        }
    }
    let mark = pick(rng, &["", "", "\u{feff}"]);
    [format!("{mark}{}{line_end}end_header{line_end}", header.join(line_end)).into_bytes(), body].concat()
}

#[test]
fn every_ordinary_form_gives_the_same_cloud() {
    let cloud = voxelized(sample::reference(200));
    for seed in 0..2000 {
        let read = pointgrade::read(&format!("seed {seed}"), &written(&cloud, &mut Rng::with_seed(seed))).unwrap();
        assert!((&read.positions, &read.colors) == (&cloud.positions, &cloud.colors), "seed {seed}");
    }
}

#[test]
fn every_ordinary_form_gives_the_same_score() {
    let jar = sample::reference(2000);
    let (reference, distorted) = (voxelized(jar.clone()), voxelized(sample::distort(&jar, Distortion::Noise, 0.2)));
    let score = |reference, distorted| {
        let reference = Reference::new(reference).unwrap();
        reference.compare(distorted, &Options::default()).unwrap().report.score
    };
    let expected = score(reference.clone(), distorted.clone());
    assert!(expected > 1.0 && expected < 5.0, "a score at an end of the scale would prove nothing");
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let reference = pointgrade::read("a.ply", &written(&reference, rng)).unwrap();
        let distorted = pointgrade::read("b.ply", &written(&distorted, rng)).unwrap();
        assert_eq!(score(reference, distorted), expected, "seed {seed}");
    }
}
