//! Bytes to text: UTF-8, or UTF-16 with a byte-order mark.
//!
//! A call of encoding_rs's decoder brings its tables of all other encodings, a fifth of a PLY pair's download.
//! So there the wasm asks the browser, whose decoder follows the same standard.

use std::borrow::Cow;

/// Bytes that are not text become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_if(bytes, false).unwrap_or_default()
}

/// `None` if any bytes are not text.
pub fn decode_strictly(bytes: &[u8]) -> Option<Cow<'_, str>> {
    decode_if(bytes, true)
}

#[cfg(any(not(target_arch = "wasm32"), feature = "formats"))]
fn decode_if(bytes: &[u8], strict: bool) -> Option<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (!(strict && malformed)).then_some(text)
}

#[cfg(all(target_arch = "wasm32", not(feature = "formats")))]
fn decode_if(bytes: &[u8], strict: bool) -> Option<Cow<'_, str>> {
    let encoding = encoding_rs::Encoding::for_bom(bytes).map_or(encoding_rs::UTF_8, |(encoding, _)| encoding);
    let options = web_sys::TextDecoderOptions::new();
    options.set_fatal(strict);
    let decoder = web_sys::TextDecoder::new_with_label_and_options(encoding.name(), &options).ok()?;
    decoder.decode_with_u8_array(bytes).ok().map(Cow::Owned)
}
