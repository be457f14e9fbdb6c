use std::process::Command;

use crate::lab::Lab;

#[test]
#[ignore = "needs CloudCompare"]
fn cloudcompare_opens_a_heat_map_with_every_field() {
    let lab = Lab::new();
    lab.run("score ref.ply bad.ply --heatmap heat.ply").exits(0);
    let export = "-SILENT -AUTO_SAVE OFF -C_EXPORT_FMT ASC -ADD_HEADER -O heat.ply -SAVE_CLOUDS FILE heat.asc";
    let mut command = Command::new("CloudCompare");
    command.current_dir(lab.path("")).env("QT_QPA_PLATFORM", "offscreen").args(export.split(' '));
    assert!(command.output().expect("CloudCompare is not on the path").status.success());
    let exported = String::from_utf8(lab.read("heat.asc")).unwrap();
    let mut lines = exported.lines();
    let columns: Vec<&str> = lines.next().unwrap().trim_start_matches('/').split(' ').collect();

    let file = lab.read("heat.ply");
    let start = file.windows(11).position(|window| window == b"end_header\n").unwrap() + 11;
    let header = str::from_utf8(&file[..start]).unwrap();
    let properties: Vec<_> =
        header.lines().filter_map(|line| line.strip_prefix("property ")?.split_once(' ')).collect();
    assert!(properties.contains(&("float", "scalar_quality")));

    let mut body = &file[start..];
    for line in lines {
        let theirs: Vec<f32> = line.split(' ').map(|cell| cell.parse().unwrap()).collect();
        for &(kind, name) in &properties {
            let ours = match kind {
                "uchar" => f32::from(*body.split_off_first().unwrap()),
                _ => f32::from_le_bytes(body.split_off(..4).unwrap().try_into().unwrap()),
            };
            // It calls red R, and scalar_quality quality.
            let name = if kind == "uchar" { &name[..1] } else { name.trim_start_matches("scalar_") };
            let column = columns.iter().position(|column| column.eq_ignore_ascii_case(name));
            let found = theirs[column.unwrap_or_else(|| panic!("no {name} in {columns:?}"))];
            assert!((found - ours).abs() < 1e-4, "{name}: {found} is not {ours}");
        }
    }
    assert!(body.is_empty(), "some points are missing");
}
