//! Lines, cells and numbers of text.

use crate::excerpt::excerpt;

/// The lines of text, whichever way they end.
pub(in crate::formats) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
        let is_done = text.is_empty();
        text = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        (!is_done).then_some(line)
    })
}

#[inline]
pub(in crate::formats) fn number(word: &[u8]) -> Option<f64> {
    fast_float2::parse(word).ok().or_else(|| crate::formats::scalar::is_microsoft_nan(word).then_some(f64::NAN))
}

/// Completes the sentence "line 7 ...".
pub(in crate::formats) fn not_a_number(word: &[u8]) -> String {
    format!("has \"{}\", which is not a number", excerpt(word))
}

/// What parts a line's cells. A space stands for any run of blanks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Separator(u8);

impl Separator {
    /// The commas and spaces that come last may also stand within a cell.
    pub const ALL: [Self; 4] = [Self(b';'), Self(b'\t'), Self(b','), Self::BLANKS];
    pub const BLANKS: Self = Self(b' ');

    /// The cells of a line, without their quotes and the blanks around them.
    #[inline]
    pub fn cells(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut in_quotes = false;
        let parts = line.split(move |&byte| {
            in_quotes ^= byte == b'"';
            !in_quotes && (byte == self.0 || (self.0 == b' ' && byte == b'\t'))
        });
        parts.filter(move |part| self.0 != b' ' || !part.is_empty()).map(|part| match part.trim_ascii() {
            [b'"', inside @ .., b'"'] => inside.trim_ascii(),
            plain => plain,
        })
    }
}

/// A number that has a comma for its decimal point.
pub(super) fn number_with_comma(cell: &[u8]) -> Option<f64> {
    let swapped: Vec<u8> = cell.iter().map(|&byte| if byte == b',' { b'.' } else { byte }).collect();
    number(&swapped).filter(|_| !cell.contains(&b'.'))
}
