use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn read(text: &str) -> Result<Table, String> {
    Table::read("t.csv", text.as_bytes(), &["name", "mos"]).map_err(|error| error.to_string())
}

#[test]
fn every_way_of_saving_a_table_reads_the_same() {
    let forms = [
        "name,mos,bytes\na b,3.5,1204000\nc,4.125,980\n",
        "\u{feff}name,mos,bytes\r\na b,3.5,1204000\r\nc,4.125,980",
        "name,mos,bytes\ra b,3.5,1204000\rc,4.125,980\r",
        "Name;MOS;Bytes\na b;3,5;1.204.000\nc;4,125;980\n",
        "sep=;\nname;mos;bytes\na b;3.5;1204000\nc;4.125;980\n",
        "name\tmos\tbytes\na b\t3,5\t1\u{a0}204\u{a0}000\nc\t4,125\t980\n",
        "Results, May; lab 2,,,\n,,,\n,name , mos,bytes,\n\n, a b ,3.5 ,\"1,204,000\",\n,,,\n,c,4.125,980\n",
        "name,mos,bytes\na b,\"3,5\",1.204E+06\n\u{feff}name,mos,bytes\nc,4.125,980\n",
    ];
    for form in forms {
        let table = read(form).unwrap();
        let values = |row| (table.text(row, "name"), ["mos", "bytes"].map(|c| table.number(row, c).unwrap().unwrap()));
        let rows: Vec<_> = table.rows.iter().map(values).collect();
        assert_eq!(rows, [("a b", [3.5, 1_204_000.0]), ("c", [4.125, 980.0])], "{form:?}");
        assert_eq!(table.columns.len(), 3);
    }
}

#[test]
fn a_faulty_table_gets_its_line_and_its_cause() {
    let cases = [
        ("", "t.csv: it is empty"),
        ("name;score\na;3", "t.csv: it has no column \"mos\"; line 1 has: name, score"),
        ("name,mos,MOS\n", "line 1: two columns are named \"MOS\""),
        ("name,mos\r\n\r\na,3,5\r\n", "line 3: 3 cells under 2 columns"),
        ("name,mos\n\"a,3\nb,4\n", "line 2: a quotation mark is never closed"),
        ("n\0a\0m\0e\0", "not UTF-8"),
        ("name,mos\ra,3\rb,good", "line 3: mos \"good\" is not a number"),
        ("name,mos\na,\"3,125\"", "decimal comma or a thousands separator"),
        ("name,mos\na,inf", "not a finite number"),
    ];
    for (text, message) in cases {
        let numbers = |table: Table| table.rows.iter().try_for_each(|row| table.number(row, "mos").map(drop));
        let error = read(text).and_then(|table| numbers(table).map_err(|error| error.to_string())).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn utf_16_reads_as_utf_8_does() {
    let text = "\u{feff}name\tmos\r\nGröße 𝄞\t3,5\r\n";
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(Table::read("t.csv", &bytes, &["name"]).unwrap().to_csv(), "name,mos\nGröße 𝄞,3.5\n");
    }
    assert!(Table::read("t.csv", b"name\nGr\xf6\xdfe", &[]).unwrap_err().to_string().contains("CSV UTF-8"));
}

#[test]
fn padding_counts_toward_no_limit() {
    let padding = ",".repeat(20_000);
    let padded = read(&format!("name,mos{padding}\na,3{padding}\n")).unwrap();
    assert_eq!(padded.to_csv(), "name,mos\na,3\n");
    let ragged = read(&format!("name,mos{padding}\n{}", "a\n".repeat(20_000))).unwrap();
    assert_eq!((ragged.columns.len(), ragged.rows.len(), ragged.rows[0].cells.capacity()), (2, 20_000, 2));
    assert_eq!(read("name,mos,,,\na,3,,x,\n").unwrap().to_csv(), "name,mos,\na,3,x\n");
}

#[test]
fn a_table_that_would_fill_the_memory_is_refused() {
    let header = |columns: usize| (2..columns).fold("name,mos".to_owned(), |header, i| format!("{header},c{i}"));
    assert_eq!(read(&header(4096)).unwrap().columns.len(), 4096);
    for columns in [4097, 20_000] {
        assert!(read(&header(columns)).unwrap_err().contains("limit of 4096 columns"));
    }
    let ragged = format!("{}\n{}", header(4000), "a\n".repeat(20_000));
    assert!(read(&ragged).unwrap_err().contains("20000 rows are far shorter than its 4000 columns"));
}

#[test]
fn formulas_are_guarded_and_numbers_are_not() {
    let written = write([["=1+1", "@a", "-a.ply", "+cmd", "\t=a", "-1.5", "-2e-7", "inf", "it's"]]);
    assert_eq!(written, "'=1+1,'@a,'-a.ply,'+cmd,'\t=a,-1.5,-2e-7,inf,it's\n");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn written_tables_read_back_unchanged(rows in prop::collection::vec(prop::collection::vec("[-=+@'\",;. \t\n1aé]{0,5}[1a'\"=]", 2), 0..5)) {
        let table = read(&Table::new(["name", "mos"], rows.clone()).to_csv()).unwrap();
        prop_assert_eq!(table.rows.into_iter().map(|row| row.cells).collect::<Vec<_>>(), rows);
    }

    #[test]
    fn any_text_gives_whole_rows_or_an_error(body in "[\",;\t\r\n 1.é\u{feff}]{0,40}") {
        match read(&format!("name;mos\n{body}")) {
            Ok(table) => prop_assert!(table.rows.iter().all(|row| row.cells.len() == 2)),
            Err(error) => prop_assert!(error.starts_with("t.csv, line ")),
        }
    }
}
