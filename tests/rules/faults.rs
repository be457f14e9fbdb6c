//! Faults that are scored as they look, and named.

use pointgrade::parts::Ignore;

use super::*;

fn codes(report: &Report) -> Vec<&'static str> {
    assert!(report.faults.iter().all(|fault| report.notes.contains(&fault.message)));
    report.faults.iter().map(|fault| fault.code.name()).collect()
}

fn ignoring(what: Ignore) -> Options {
    Options { ignore: vec![what], ..Options::default() }
}

#[test]
fn lost_color_is_a_fault_unless_it_is_ignored() {
    let jar = sample::reference(POINTS);
    let bare = |cloud: &Cloud| Cloud { colors: None, ..cloud.clone() };
    let (reference, decode) = (prepared(&jar), noise(&jar, 0.002));
    let [intact, noisy] = [&jar, &decode].map(|cloud| report(&reference, bare(cloud)));
    assert!(intact.score <= 2.5 && noisy.score < intact.score, "{} {}", intact.score, noisy.score);
    assert_eq!(codes(&intact), ["color_lost"]);

    let geometry = report(&prepared(&bare(&jar)), bare(&decode)).score;
    let recolored = color_noise(&decode, 50.0);
    for cloud in [bare(&decode), recolored.clone()] {
        let ignored = report_with(&reference, cloud, ignoring(Ignore::Color));
        assert_eq!((ignored.score, codes(&ignored)), (geometry, vec![]));
    }
    assert_eq!(
        report_with(&reference, recolored.clone(), ignoring(Ignore::Color)).metrics,
        report(&reference, recolored).metrics
    );
    assert_eq!(report_with(&reference, color_cast(&jar, 50.0), ignoring(Ignore::Color)).score, 5.0);
}

#[test]
fn mixed_up_colors_are_named_and_score_low_under_codec_damage_too() {
    type Change = fn([f32; 3]) -> [f32; 3];
    fn luma([r, g, b]: [f32; 3]) -> f32 {
        0.299 * r + 0.587 * g + 0.114 * b
    }
    let changes: [(&str, Change, f64); 5] = [
        ("channels_swapped", |[r, g, b]| [g, b, r], 3.0),
        ("channels_swapped", |[r, g, b]| [b, g, r], 3.0),
        ("grayscale", |rgb| [luma(rgb); 3], 3.5),
        ("ycbcr", |rgb| [luma(rgb), 128.0 + 0.564 * (rgb[2] - luma(rgb)), 128.0 + 0.713 * (rgb[0] - luma(rgb))], 2.5),
        ("color_lost", |_| [255.0; 3], 2.5),
    ];
    let jar = sample::reference(POINTS);
    let reference = prepared(&jar);
    for (code, change, most) in changes {
        for decode in [jar.clone(), color_noise(&noise(&jar, 0.001), 3.0)] {
            let found =
                report(&reference, painted(&decode, |_, rgb| change(rgb.map(f32::from)).map(|level| level as u8)));
            assert!(codes(&found) == [code] && found.score <= most, "{code}: {} {:?}", found.score, found.faults);
        }
    }
}

#[test]
fn a_color_halfway_to_a_swap_is_not_called_one() {
    let cloud = painted(&sample::reference(POINTS), |_, [red, green, blue]| [150 + red / 3, green / 2, blue / 4]);
    let between = |own: u8, other: u8| (0.3 * f32::from(own) + 0.7 * f32::from(other)) as u8;
    let turned =
        painted(&cloud, |_, [red, green, blue]| [between(red, green), between(green, blue), between(blue, red)]);
    assert_eq!(codes(&report(&prepared(&cloud), turned)), ["wrong_color"]);
}

#[test]
fn a_ruined_region_costs_more_than_a_faint_cast() {
    let jar = sample::reference(POINTS);
    let (reference, inside) = (prepared(&jar), ball(&jar, 0.08));
    let ruined = report(&reference, painted(&jar, |row, color| if inside[row] { [128; 3] } else { color })).score;
    let cast = report(&reference, color_cast(&jar, 3.0)).score;
    assert!(ruined < 3.2 && cast > 4.3, "{ruined} {cast}");
}

#[test]
fn density_does_not_excuse_white_copies() {
    let jar = sample::reference(10_000);
    let mut copies = noise(&rows(&jar, (0..80_000).map(|row| row % 10_000)), 0.002);
    copies.positions[..10_000].copy_from_slice(&jar.positions);
    let found = report(&prepared(&jar), painted(&copies, |row, color| if row < 10_000 { color } else { [255; 3] }));
    assert!(found.score <= 2.2 && !found.notes.concat().contains("not held against"), "{found:?}");
}

#[test]
fn reflectance_is_what_a_viewer_sees_without_color() {
    let jar = sample::reference(POINTS);
    let intact: Vec<f32> = jar.colors.iter().flatten().map(|color| f32::from(color[1]) * 200.0).collect();
    let scan = |cloud: &Cloud, values: Option<&Vec<f32>>| Cloud {
        colors: None,
        reflectance: values.cloned(),
        ..cloud.clone()
    };
    let reference = prepared(&scan(&jar, Some(&intact)));
    let mut shuffled = intact.clone();
    Rng::with_seed(1).shuffle(&mut shuffled);
    let in_another_unit = intact.iter().map(|value| value / 65_535.0).collect();
    for decode in [jar.clone(), noise(&jar, 0.001)] {
        let geometry = report(&prepared(&scan(&jar, None)), scan(&decode, None)).score;
        for values in [&intact, &in_another_unit] {
            let found = report(&reference, scan(&decode, Some(values)));
            assert!(
                (geometry - 0.3..=geometry).contains(&found.score) && found.faults.is_empty(),
                "{geometry} {found:?}"
            );
        }
        for values in [None, Some(&shuffled), Some(&vec![0.0; POINTS])] {
            let found = report(&reference, scan(&decode, values));
            assert!(found.score <= 3.0 && codes(&found) == ["reflectance_lost"], "{found:?}");
            assert_eq!(report_with(&reference, scan(&decode, values), ignoring(Ignore::Reflectance)).score, geometry);
        }
    }
}

#[test]
fn splats_that_differ_unseen_get_no_score() {
    let splats = |opacity: f32| {
        let names =
            ["x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2", "opacity"].map(|name| format!("property float {name}\n"));
        let header = format!("ply\nformat ascii 1.0\nelement vertex 500\n{}end_header\n", names.concat());
        let rows = sphere(500).positions.into_iter().map(|[x, y, z]| format!("{x} {y} {z} {x} {y} {z} {opacity}\n"));
        pointgrade::read("splats.ply", (header + &rows.collect::<String>()).as_bytes()).unwrap()
    };
    let reference = prepared(&splats(3.0));
    assert_eq!(report(&reference, splats(3.0)).score, 5.0);
    let refusal = reference.compare(splats(-20.0), &Options::default()).err().unwrap();
    assert!(
        refusal.kind() == pointgrade::parts::ErrorKind::Splats && refusal.to_string().contains("opacity"),
        "{refusal}"
    );
    assert_eq!(report_with(&reference, splats(-20.0), ignoring(Ignore::Splats)).score, 5.0);
}

/// Each motion is named by its size, and aligning undoes it.
fn check_motions(cloud: &Cloud) {
    let reference = prepared(cloud);
    let motions = [
        (shift(cloud, 0.012), "shifted by"),
        (grow(cloud, 0.02), "scaled by 1.020"),
        (turn(cloud, 2.0), "turned by 2.0°"),
    ];
    for (decode, words) in motions {
        let found = report(&reference, decode.clone());
        assert!(codes(&found) == ["misaligned"] && found.notes[0].contains(words), "{words}: {:?}", found.faults);
        let aligned = report_with(&reference, decode.clone(), Options { align: true, ..Options::default() });
        assert!(aligned.score > 4.9 && aligned.faults.is_empty(), "{words}: {aligned:?}");
        let in_file = |cloud: &Cloud| [0, 1, 2].map(|axis| cloud.origin[axis] + f64::from(cloud.positions[7][axis]));
        let [x, y, z] = in_file(&decode);
        for (row, expected) in aligned.alignment.unwrap().into_iter().zip(in_file(cloud)) {
            assert!((row[0] * x + row[1] * y + row[2] * z + row[3] - expected).abs() < 0.01 * aligned.radius);
        }
    }
}

#[test]
fn a_small_motion_is_named_and_can_be_removed() {
    let jar = sample::reference(POINTS);
    check_motions(&jar);
    check_motions(&Cloud { origin: [636_000.0, 849_000.0, 400.0], ..jar });
}

#[test]
fn damage_is_not_taken_for_a_motion() {
    let jar = sample::reference(POINTS);
    let reference = prepared(&jar);
    let half = without_least(&jar, 0.5, |position| position[0]);
    for decode in [noise(&jar, 0.003), noise(&jar, 0.02), voxels(&jar, 0.03), thin(&jar, 0.95), strays(&jar, 0.3), half]
    {
        assert!(!codes(&report(&reference, decode)).contains(&"misaligned"));
    }
    let identity = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]];
    let aligned = report_with(&reference, noise(&jar, 0.003), Options { align: true, ..Options::default() });
    assert_eq!(aligned.alignment, Some(identity));
}

#[test]
#[ignore = "needs the outside data"]
fn motions_of_real_scans_are_named_and_real_decodes_have_none() {
    let scan = |name: &str| read(&common::data().join(format!("clouds/{name}.ply")));
    ["statue", "aerial", "phil"].map(scan).iter().for_each(check_motions);
    let reference = prepared(&scan("phil"));
    for rate in ["G_01", "G_02", "G_03", "G_11", "G_13", "V_21", "V_25", "V_29"] {
        assert!(!codes(&report(&reference, scan(&format!("phil_{rate}")))).contains(&"misaligned"), "{rate}");
    }
}
