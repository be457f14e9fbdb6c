//! Tables, curves and BD-rates for the page.

use serde::Deserialize;
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::study::bd_rate::{self, Point};
use crate::study::results;
use crate::study::sizes;
use crate::table::{self, Table};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export interface RatePoint { codec: string; rate: number; quality: number | null }
export interface BdRate { codec: string; percent?: number; overlap?: number; reason?: string }
export interface Size { file: string; codec?: string; bytes?: number }
export interface ResultRow { reference: string; distorted: string; codec?: string; bytes?: number; report?: object; error?: string }
"#;

#[derive(Deserialize)]
struct ResultRow {
    reference: String,
    distorted: String,
    codec: Option<String>,
    bytes: Option<f64>,
    report: Option<crate::report::Report>,
    error: Option<String>,
}

/// Each decode's codec and size, from a table.
#[wasm_bindgen(unchecked_return_type = "Size[]")]
pub fn read_sizes(name: &str, bytes: &[u8]) -> Result<JsValue, JsError> {
    Ok(to_value(&sizes::read(name, bytes)?)?)
}

/// Each other codec against `anchor`.
#[wasm_bindgen(unchecked_return_type = "BdRate[]")]
pub fn bd_rates(
    #[wasm_bindgen(unchecked_param_type = "RatePoint[]")] points: JsValue,
    anchor: &str,
) -> Result<JsValue, JsError> {
    Ok(to_value(&bd_rate::against(anchor, &from_value::<Vec<Point>>(points)?))?)
}

/// One codec's curve to draw.
#[wasm_bindgen(unchecked_return_type = "[rate: number, quality: number][]")]
pub fn rate_curve(#[wasm_bindgen(unchecked_param_type = "RatePoint[]")] points: JsValue) -> Result<JsValue, JsError> {
    Ok(to_value(&bd_rate::curve(&from_value::<Vec<Point>>(points)?))?)
}

/// The table that `pointgrade batch` would write for these rows.
#[wasm_bindgen]
pub fn results_csv(#[wasm_bindgen(unchecked_param_type = "ResultRow[]")] rows: JsValue) -> Result<String, JsError> {
    let (mut cells, mut outcomes) = (Vec::new(), Vec::new());
    for row in from_value::<Vec<ResultRow>>(rows)? {
        let bytes = row.bytes.map(|bytes| bytes.to_string());
        cells.push(vec![row.reference, row.distorted, row.codec.unwrap_or_default(), bytes.unwrap_or_default()]);
        outcomes.push(row.report.ok_or_else(|| row.error.unwrap_or_else(|| "not scored".into())));
    }
    let mut pairs = Table::new(["reference", "distorted", "codec", "bytes"], cells);
    pairs.drop_empty_columns(|name| ["codec", "bytes"].contains(&name));
    Ok(results::table(&pairs, &outcomes).to_csv())
}

/// CSV text in which a spreadsheet finds no formula.
#[wasm_bindgen]
pub fn write_table(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> Result<String, JsError> {
    Ok(table::write(from_value::<Vec<Vec<String>>>(rows)?))
}
