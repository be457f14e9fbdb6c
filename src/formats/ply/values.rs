//! A body's numbers, one after another, from text or from bytes.

use crate::excerpt::excerpt;
use crate::formats::scalar::{Scalar, is_microsoft_nan};

/// What stopped a row from being read.
pub(super) enum Fault {
    End,
    /// Completes the sentence "vertex row 7 ...".
    Problem(String),
}

pub(super) trait Values {
    fn next(&mut self, scalar: Scalar) -> Result<f64, Fault>;
    fn skip(&mut self, scalar: Scalar, count: usize) -> Result<(), Fault>;
    /// Moves on to the next row. False if the line goes on.
    fn end_row(&mut self) -> bool;
    fn rest(&self) -> &[u8];
}

pub(super) struct Binary<'a> {
    pub rest: &'a [u8],
    pub big_endian: bool,
}

impl Values for Binary<'_> {
    fn next(&mut self, scalar: Scalar) -> Result<f64, Fault> {
        Ok(scalar.decode(self.rest.split_off(..scalar.size()).ok_or(Fault::End)?, self.big_endian))
    }

    fn skip(&mut self, scalar: Scalar, count: usize) -> Result<(), Fault> {
        self.rest.split_off(..scalar.size() * count).map(drop).ok_or(Fault::End)
    }

    fn end_row(&mut self) -> bool {
        true
    }

    fn rest(&self) -> &[u8] {
        self.rest
    }
}

/// Numbers keep every digit that was written, whatever their declared type: survey coordinates are often called `float`.
pub(super) struct Text<'a> {
    pub bytes: &'a [u8],
    /// Just past the last value and the blank that ended it.
    pub at: usize,
}

impl<'a> Text<'a> {
    #[inline(always)]
    fn word(&mut self) -> Result<&'a [u8], Fault> {
        let rest = self.bytes.get(self.at..).unwrap_or_default().trim_ascii_start();
        let length = rest.iter().position(|&byte| byte <= b' ').unwrap_or(rest.len());
        self.at = self.bytes.len() - rest.len() + length + 1;
        if length == 0 { Err(Fault::End) } else { Ok(&rest[..length]) }
    }
}

#[cold]
fn odd_number(word: &[u8]) -> Result<f64, Fault> {
    if is_microsoft_nan(word) {
        return Ok(f64::NAN);
    }
    let word = excerpt(word);
    let hint = if word.contains(',') { ". PLY needs decimal points, and spaces between values" } else { "" };
    Err(Fault::Problem(format!("has \"{word}\", which is not a number{hint}")))
}

impl Values for Text<'_> {
    #[inline(always)]
    fn next(&mut self, _: Scalar) -> Result<f64, Fault> {
        let rest = self.rest().trim_ascii_start();
        if let Ok((number, length)) = fast_float2::parse_partial(rest)
            && rest.get(length).is_none_or(|&byte| byte <= b' ')
        {
            self.at = self.bytes.len() - rest.len() + length + 1;
            return Ok(number);
        }
        odd_number(self.word()?)
    }

    #[inline(always)]
    fn skip(&mut self, _: Scalar, count: usize) -> Result<(), Fault> {
        for _ in 0..count {
            self.word()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn end_row(&mut self) -> bool {
        while let Some(b' ' | b'\t') = self.bytes.get(self.at - 1) {
            self.at += 1;
        }
        let ended = self.bytes.get(self.at - 1).is_none_or(|&byte| byte < b' ');
        if self.bytes.get(self.at) == Some(&b'\n') {
            self.at += 1;
        }
        ended
    }

    #[inline(always)]
    fn rest(&self) -> &[u8] {
        self.bytes.get(self.at..).unwrap_or_default()
    }
}
