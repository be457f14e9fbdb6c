//! Tables of points as text.

use pointgrade::internal::formats;

use crate::formats::refused;

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let utf16 = "\u{feff}x\ty\tz\r\n1.5\t2\t3\r\n4\t5\t-6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        "1.5 2 3\n4 5 -6",
        "\u{feff}  1.5 \t 2  3 \r\n\r\n+4 5e0 -6\r\n",
        "1.5, 2, 3,\r4, 5, -6,\r,,,\r",
        "1,5;2;3\n4;5;-6\n",
        "1,5 2,0 3,0\n4 5 -6\n",
        "Scan of the yard\n\n# x y z in meters\n1.5 2 3\n# second half\n4 5 -6\n",
        "1\n1.5 2 3\n1\n4 5 -6\n",
        "//X Y Z\n2\n1.5 2 3\n4 5 -6\n",
        "# x y z\n1.5,2,3\n4,5,-6\n",
        "sep=;\nZ (m);Y (m);X (m);Point name\n3;2;1,5;a b\n-6;5;4;\n",
        ",\"x\",\"y\",\"z\",label\n0,\"1,5\",2,3,\"a, b\"\n1,4,5,-6,c\n",
        "x,y,z\n1.5,2,3\nx,y,z\n4,5,-6\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([utf16]) {
        for name in ["a.xyz", "a.csv"] {
            let text = String::from_utf8_lossy(&bytes);
            let cloud = formats::read(name, &bytes).unwrap_or_else(|error| panic!("{error} in {text:?}"));
            assert_eq!(cloud.positions, [[1.5, 2.0, 3.0], [4.0, 5.0, -6.0]], "{text:?}");
        }
    }
}

#[test]
fn columns_without_names_are_told_by_what_they_hold() {
    for (name, rest, expected) in [
        ("a.xyz", ["0.5", "9"], "intensity"),
        ("a.xyz", ["10 20 30", "0 0 255"], "red green blue"),
        ("a.xyz", ["0.1 0.2 0.3", "1 1 0"], "red green blue"),
        ("a.xyz", ["0.6 0 0.8", "0 -1 0"], "nx ny nz"),
        ("a.xyzrgb", ["1 0 0", "0 1 0"], "red green blue"),
        ("a.xyzn", ["1 0 0", "0 1 0"], "nx ny nz"),
        ("a.xyz", ["-900 10 20 30", "40 0 0 255"], "intensity red green blue"),
        ("a.xyz", ["10 20 30 0.5", "0 0 255 0.25"], "red green blue intensity"),
        ("a.xyz", ["10 20 30 255", "0 0 9 255"], "red green blue alpha"),
        ("a.pts", ["5 10 20 30", "40 0 0 255"], "intensity red green blue"),
        ("a.xyz", ["10 20 30 0 0 1", "0 0 255 0 -1 0"], "red green blue nx ny nz"),
    ] {
        let cloud = formats::read(name, format!("0 0 0 {}\n1 1 1 {}\n", rest[0], rest[1]).as_bytes()).unwrap();
        assert!(cloud.notes[0].ends_with(&format!("x y z {expected}.")), "{:?}", cloud.notes);
        let found = [cloud.colors.is_some(), cloud.normals.is_some(), cloud.reflectance.is_some()];
        assert_eq!(found, ["red", "nx", "intensity"].map(|name| expected.contains(name)));
    }
    for rest in [["1 0 0", "0 1 0"], ["5 10 20 30", "40 9 9 200"], ["1 2", "3 4"], ["-5 2 -3", "4 -9 1"]] {
        refused("a.xyz", format!("0 0 0 {}\n1 1 1 {}\n", rest[0], rest[1]), "Name them in a first line");
    }
}

#[test]
fn a_bad_line_is_named() {
    refused("a.xyz", "1 2 3\n4 5\n", "line 2 has 2 of the table's 3 columns");
    refused("a.xyz", "1 2 3\n4", "line 2 has 1 of");
    refused("a.xyz", "1 2 3\n\n4 5 6 7\n", "line 3 has 4 of");
    refused("a.xyz", "1 2 3x\n4 5 6\n", "line 1 has \"3x\", which is not a number");
    refused("a.csv", "x,y,z\n1,2,?\n4,5,6\n", "line 2 has \"?\"");
    refused("a.csv", "x,y,z\n1,2,3\n#N/A,5,6\n", "line 3 has \"#N/A\"");
    refused("a.csv", "x;y;z\n1,234;2.5;3\n", "one decimal mark");
    refused("a.xyz", "id,east,north,height\n1,2,3,4\n", "has no x, y and z");
    refused("a.xyz", "id east north height\n1 2 3 4\n", "has no x, y and z");
    refused("a.pts", "3\n1 2 3\n4 5 6\n", "truncated");
    refused("a.pts", "1\n1 2 3\n4 5 6\n", "more data follows");
    refused("a.csv", "x,y,z\n", "no points");
}
