//! A body's numbers, one after another, from text or from bytes.

use super::error::excerpt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::I8,
            "uchar" | "uint8" | "bool" => Self::U8,
            "short" | "int16" => Self::I16,
            "ushort" | "uint16" => Self::U16,
            "int" | "int32" => Self::I32,
            "uint" | "uint32" => Self::U32,
            "int64" => Self::I64,
            "uint64" => Self::U64,
            "float" | "float32" => Self::F32,
            "double" | "float64" => Self::F64,
            _ => return None,
        })
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The number that `bytes` starts with.
    #[inline(always)]
    pub fn decode(self, bytes: &[u8], big_endian: bool) -> f64 {
        macro_rules! decode {
            ($type:ty) => {{
                let bytes = *bytes.first_chunk().expect("callers check the length");
                (if big_endian { <$type>::from_be_bytes(bytes) } else { <$type>::from_le_bytes(bytes) }) as f64
            }};
        }
        match self {
            Self::I8 => decode!(i8),
            Self::U8 => decode!(u8),
            Self::I16 => decode!(i16),
            Self::U16 => decode!(u16),
            Self::I32 => decode!(i32),
            Self::U32 => decode!(u32),
            Self::I64 => decode!(i64),
            Self::U64 => decode!(u64),
            Self::F32 => decode!(f32),
            Self::F64 => decode!(f64),
        }
    }
}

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
    let word = excerpt(word);
    // How Microsoft's C library prints what is not finite: -nan(ind), 1.#QNAN, -1.#INF.
    if word.contains("nan(") || word.contains("1.#") {
        return Ok(f64::NAN);
    }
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
