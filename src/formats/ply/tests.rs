use std::io;

use fastrand::Rng;

use super::*;
use crate::cloud::{Cloud, sample};
use crate::formats::read;

fn text(scalar: &str, names: &str, rows: &[String]) -> Vec<u8> {
    let properties: String = names.split(' ').map(|name| format!("property {scalar} {name}\n")).collect();
    format!("ply\nformat ascii 1.0\nelement vertex {}\n{properties}end_header\n{}", rows.len(), rows.join("\n")).into()
}

fn small(names: &str, rows: &[&str]) -> Cloud {
    let rows: Vec<_> = rows.iter().map(|&row| row.into()).collect();
    read("a.ply", &text("float", names, &rows)).unwrap()
}

/// The sample's rows, scaled and then moved.
fn placed(size: f64, offset: [f64; 3]) -> Vec<String> {
    let row = |p: &[f32; 3]| [0, 1, 2].map(|i| (size * f64::from(p[i]) + offset[i]).to_string()).join(" ");
    sample::reference(3000).positions.iter().map(row).collect()
}

fn chosen(rows: &[String]) -> Cloud {
    read("a.ply", &text("double", "x y z", rows)).unwrap()
}

#[test]
fn numbers_of_every_length_read_as_the_standard_library_reads_them() {
    let mut rng = Rng::with_seed(1);
    let mut number = || {
        let digits: String = (0..rng.usize(1..12)).map(|_| rng.digit(10)).collect();
        format!("{}{digits}{}", ["", "", "-"][rng.usize(..3)], ["", "", ".", ".25", "e-3"][rng.usize(..5)])
    };
    let rows: Vec<_> = (0..3000).map(|_| [number(), number(), number()]).collect();
    let expected: Vec<_> = rows.iter().map(|row| row.each_ref().map(|x| x.parse::<f64>().unwrap() as f32)).collect();
    assert_eq!(chosen(&rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>()).positions, expected);
}

#[test]
fn points_that_are_not_finite_go_with_their_attributes() {
    let rows = [
        "nan 0 0 9 9 9 0 0 0",
        "1 2 3 4 5 6 0 0 2",
        "0 -1.#INF 0 9 9 9 0 0 0",
        "0 0 -nan(ind) 9 9 9 0 0 0",
        "1e39 0 0 9 9 9 0 0 0",
    ];
    let cloud = small("x y z r g b nx ny nz", &rows);
    assert_eq!((cloud.bounds(), cloud.dropped), ([[1.0, 2.0, 3.0]; 2], 4));
    assert_eq!((cloud.colors, cloud.normals), (Some(vec![[4, 5, 6]]), Some(vec![[0.0, 0.0, 2.0]])));
}

#[test]
fn an_unusable_normal_is_zero_and_spares_the_others() {
    for (normal, notes) in [("0 0 0", 0), ("nan 0 1", 1), ("0 inf 0", 1), ("1e30 0 0", 1)] {
        let cloud = small("x y z normalx normaly normalz", &["0 0 0 0 0 1", &format!("1 1 1 {normal}")]);
        assert_eq!((cloud.normals.unwrap(), cloud.notes.len()), (vec![[0.0, 0.0, 1.0], [0.0; 3]], notes));
        assert_eq!(small("x y z nx ny nz", &[&format!("1 1 1 {normal}")]).normals, None);
    }
}

#[test]
fn reflectance_is_read_by_any_of_its_names() {
    for name in ["reflectance", "refc", "intensity", "scalar_Intensity"] {
        let cloud = small(&format!("x y z {name}"), &["0 0 0 9999", "1 1 1 7", "2 2 2 0.25"]);
        assert_eq!(cloud.reflectance.unwrap(), [9999.0, 7.0, 0.25]);
    }
}

#[test]
fn luma_and_chroma_become_rgb() {
    for (names, row) in [("x y z Y Cb Cr", "1 2 3 54.2 98.8 255.5"), ("Y Cb Cr x y z", "54.2 -29.2 127.5 1 2 3")] {
        let cloud = small(names, &[row]);
        assert_eq!((cloud.bounds()[0], cloud.colors.unwrap()), ([1.0, 2.0, 3.0], vec![[255, 0, 0]]));
    }
}

#[test]
fn splats_differ_by_what_is_left_out_and_not_by_order() {
    let splats =
        |rows: [&str; 2]| small("x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 rot_0 f_rest_0", &rows).convention();
    let first = splats(["0 0 0 1 1 1 2 3 4 5", "1 1 1 1 1 1 6 7 8 9"]);
    let difference = |rows| first.splat_difference(&splats(rows));
    assert_eq!(difference(["1 1 1 1 1 1 6 7 8 9", "0 0 0 1 1 1 2 3 4 5"]), None);
    assert_eq!(difference(["0 0 0.1 0 0 0 2 3 4 5", "1 1 1 1 1 1 6 7 8 9"]), None);
    assert_eq!(difference(["0 0 0 1 1 1 0 3 4 5", "1 1 1 1 1 1 0 7 8 9"]).unwrap(), "opacity");
    assert_eq!(difference(["0 0 0 1 1 1 2 30 4 0", "1 1 1 1 1 1 6 70 8 0"]).unwrap(), "scale and higher harmonics");
    assert!(difference(["0 0 0 1 1 1 6 7 8 9", "1 1 1 1 1 1 2 3 4 5"]).unwrap().starts_with("which splat"));
    assert!(first.splat_difference(&small("x y z", &["0 0 0"]).convention()).is_some());
}

#[test]
fn odd_colors_are_clamped_and_noted() {
    let cloud = small("x y z r g b", &["0 0 0 1.1 -0.1 0.2", "1 1 1 nan 1 0"]);
    assert_eq!(cloud.colors.unwrap(), [[255, 0, 51], [0, 255, 0]]);
    assert!(cloud.notes[0].contains("from 0 to 1") && cloud.notes[1].contains("in 1 of the points"));
    assert!(small("x y z rgb", &["0 0 0 4.2e-39"]).notes[0].contains("rgb was ignored"));
}

#[test]
fn the_origin_is_zero_for_a_cloud_near_zero() {
    for (size, offset) in [(1.0, 0.0), (1e-9, 0.0), (1e9, 0.0), (30.0, 1000.0)] {
        let mut rows = placed(size, [offset; 3]);
        rows.push("1e12 0 0".into());
        assert_eq!(chosen(&rows).origin, [0.0; 3]);
        rows.extend(vec![rows[7].clone(); 20_000]);
        assert_eq!(chosen(&rows).origin, [0.0; 3]);
    }
}

#[test]
fn a_far_cloud_keeps_its_precision_whatever_its_order_or_strays() {
    for (size, offset) in
        [(1.0, [1e6; 3]), (40.0, [5e5, 5.4e6, 80.0]), (1.0, [1e9, -1.234_567e9, 0.0]), (1e-9, [1e-3; 3])]
    {
        let mut rows = placed(size, offset);
        let cloud = chosen(&rows);
        for (row, position) in rows.iter().zip(&cloud.positions) {
            for (axis, exact) in row.split(' ').map(|x| x.parse::<f64>().unwrap()).enumerate() {
                assert!((exact - cloud.origin[axis] - f64::from(position[axis])).abs() < 1e-5 * size);
            }
        }
        rows.extend(["0 0 0".into(), "1e15 0 0".into()]);
        Rng::with_seed(1).shuffle(&mut rows);
        assert_eq!(chosen(&rows).origin, cloud.origin);
    }
}

#[test]
fn a_written_cloud_reads_back_here_and_in_another_reader() {
    use ply_rs_bw::ply::{DefaultElement, Property};
    for origin in [[0.0; 3], [512.0, -1024.0, 0.0]] {
        let cloud = Cloud {
            origin,
            normals: Some(vec![[0.0, 0.6, 0.8]; 50]),
            reflectance: Some(vec![0.5; 50]),
            ..sample::reference(50)
        };
        let mut bytes = Vec::new();
        write(&mut bytes, &cloud, &[("geometry".into(), Box::new(|row| row as f32))]).unwrap();
        let mut back = read("", &bytes).unwrap();
        back.adopt(&cloud.convention());
        assert!(Cloud { name: cloud.name.clone(), stored: Default::default(), ..back } == cloud);
        let other = ply_rs_bw::parser::Parser::<DefaultElement>::new().read_ply(&mut &bytes[..]).unwrap();
        assert_eq!(other.payload["vertex"][49]["scalar_geometry"], Property::Float(49.0));
        assert!(write(io::sink(), &Cloud { colors: Some(Vec::new()), ..cloud }, &[]).is_err());
    }
}

#[test]
fn every_row_is_written_once_and_in_order() {
    for count in [1, 65_536, 65_537, 140_000] {
        let cloud = Cloud { positions: (0..count).map(|row| [row as f32, 0.0, 0.0]).collect(), ..Cloud::default() };
        let mut bytes = Vec::new();
        write(&mut bytes, &cloud, &[]).unwrap();
        assert!(read("", &bytes).unwrap().positions == cloud.positions, "{count}");
    }
}

#[test]
fn the_fast_way_through_voxels_agrees_with_the_plain_one() {
    let mut rng = Rng::with_seed(1);
    let odd_rows = [
        "1 2 3 4",
        "1 2",
        "1 2\n3",
        "12345 0 0",
        "-1 0 0",
        "1.5 0 0",
        "0007  08 9 ",
        "1 2 3\r",
        "1 2 3\n",
        "1 2 3 4 5 6",
    ];
    for odd in odd_rows {
        let mut number = || rng.u32(..10_000) >> rng.u32(..14);
        let mut rows: Vec<_> = (0..2000).map(|_| format!("{} {} {}", number(), number(), number())).collect();
        rows[rng.usize(1000..2000)] = odd.into();
        let fast = read("a.ply", &text("int", "x y z", &rows));
        // A tab in the first row leaves the whole file to the plain way.
        rows[0].insert(0, '\t');
        assert_eq!(fast, read("a.ply", &text("int", "x y z", &rows)), "{odd}");
    }
}
