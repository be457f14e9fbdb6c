//! Files that the reader must refuse, and what it says of them.

use pointgrade::internal::formats::{self, Cause};

const XYZ: &str = "property float x\nproperty float y\nproperty float z\n";
const RGB: &str = "property uchar red\nproperty uchar green\nproperty uchar blue\n";
const FACES: &str = "element face 2\nproperty list uchar int vertex_indices\n";

fn file(format: &str, rows: u64, more: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let header = format!("ply\nformat {format} 1.0\nelement vertex {rows}\n{XYZ}{more}end_header\n");
    [header.as_bytes(), body.as_ref()].concat()
}

fn text(rows: u64, more: &str, body: &str) -> Vec<u8> {
    file("ascii", rows, more, body)
}

fn binary(rows: u64, more: &str, body: &[u8]) -> Vec<u8> {
    file("binary_little_endian", rows, more, body)
}

#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, expected: &str) {
    let message = formats::read("a.ply", bytes.as_ref()).expect_err(expected).to_string();
    assert!(message.starts_with("a.ply: ") && message.contains(expected), "{message}");
}

#[test]
fn other_formats_are_named_with_what_to_do() {
    refused("", "the file is empty");
    refused(b"PK\x03\x04\x14\0", "a ZIP archive, which pointgrade does not read. Unpack");
    refused(b"\x1f\x8b\x08\0", "a gzip archive, which pointgrade does not read. Unpack");
    refused("# Blender\no Cube\nv 1 1 1\n", "OBJ file, which pointgrade does not read. Convert");
    refused("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n", "git lfs pull");
    refused("\n<!DOCTYPE html>\n<html>", "a web page");
    refused("1.5 2 3\n4 5 -6e2\n", "a table of numbers");
    refused(b"\xff\xfep\0l\0y\0", "UTF-16");
    refused("plywood", "not a PLY file");
}

#[test]
fn a_bad_header_is_named_by_its_line() {
    refused(text(1, "property quad w\n", ""), "line 7 of the header is not valid PLY: \"property quad w\"");
    refused("ply\r\nformat ascii 1.0\r\nelement vertex -1\r\n", "line 3 of the header");
    refused("ply\nformat binary 1.0\n", "line 2 of the header");
    refused("ply\nproperty float x\n", "line 2 of the header");
    refused("ply\nend_header\n", "no format line");
    refused("ply\nformat ascii 1.0\nelement vertex 1\nproperty float y\nend_header\n1", "no x, z coordinate");
    refused(text(1, "property float X\n", "1 2 3 4"), "the property x twice");
    refused(text(1, "element vertex 1\n", "1 2 3"), "the vertex element twice");
    refused(text(0, "", ""), "no points");
}

#[test]
fn a_bad_row_is_named() {
    refused(text(3, "", "1 2 3\n4 5\n6 7 8\n"), "vertex row 2 has more or fewer values");
    refused(text(2, "", "1 2 3 4 5 6\n1 2 3 4 5 6\n"), "vertex row 1 has more or fewer values");
    refused(text(2, "", "1 2 3\n4 5x 6\n"), "vertex row 2 has \"5x\", which is not a number");
    refused(text(1, "", "1,5 2,5 3,5\n"), "decimal points");
    refused(text(1, RGB, "1 2 3 0.5 0.5 1\n"), "vertex row 1 has the color 0.5 0.5 1.0");
    refused(text(1, RGB, "1 2 3 0 0 256\n"), "from 0 to 255");
    refused(text(1, FACES, "1 2 3\n1 0\n-1\n"), "face row 2 has a list of -1.0 entries");
    refused(text(1, "", "nan 2 3\n"), "no points with finite coordinates");
}

#[test]
fn a_body_longer_than_its_header_says_is_refused() {
    refused(text(1, "", "1 2 3\n4 5 6\n"), "more data follows vertex row 1");
    refused(binary(1, "", [1.0, 2.0, 3.0].map(f64::to_le_bytes).as_flattened()), "more data follows vertex row 1");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let whole = binary(2, FACES, &[[1; 24].as_slice(), &[1, 0, 0, 0, 0, 1, 1, 0, 0, 0]].concat());
    for whole in [whole, text(2, FACES, "1 2 3\n4 5 6\n1 0\n1 1")] {
        assert_eq!(formats::read("a.ply", &whole).unwrap().positions.len(), 2);
        (3..whole.len()).for_each(|n| refused(&whole[..n], "truncated"));
    }
    refused(binary(9, "", &[1; 30]), "ends in vertex row 3 of 9");
    refused(text(9_000_000, "", "1 2 3\n4 5 6\n7"), "ends in vertex row 3 of 9000000");
    refused(text(1, FACES, "1 2 3\n3 0 0 0\n3 0"), "ends in face row 2 of 2");
}

#[test]
fn limits_need_only_the_start_and_the_length() {
    let check = |start: &[u8], length| {
        formats::check("a.ply", start, length).map(|found| found.points).map_err(|error| error.cause)
    };
    let (most, start) = (formats::MAX_POINTS, binary(formats::MAX_POINTS, "", &[]));
    let length = start.len() as u64 + 12 * most;
    assert_eq!(check(&start, length), Ok(Some(most as usize)));
    assert_eq!(check(&start, length - 1), Err(Cause::TooShort { element: "vertex".into(), row: most, rows: most }));
    assert_eq!(check(&start, u64::MAX), Err(Cause::TooManyBytes(u64::MAX)));
    assert_eq!(check(&binary(most + 1, "", &[]), 2 * length), Err(Cause::TooManyPoints(most + 1)));
    assert!(matches!(check(&text(most, "", ""), 5 * most), Err(Cause::TooShort { .. })));
    refused(text(1, &"comment x\n".repeat(formats::MAX_HEADER_BYTES / 10), "1 2 3"), "limit of 1 MiB");
    refused(text(1, FACES, "1 2 3\n250000001 0"), "not 0 to 250 million");
    refused(binary(1, &format!("element edge {}\nproperty int a\n", u64::MAX), &[0; 16]), "ends in edge row 2");
}

#[test]
fn quoted_text_cannot_steer_a_terminal() {
    refused(text(1, "property \x1b[2J\u{202e} a\n", ""), r#""property \u{1b}[2J\u{202e} a""#);
    refused(text(1, "element \x1b]0;x\x07 1\nproperty int a\n", "1 2 3\n"), r"\u{1b}]0;x\u{7} row 1");
}
