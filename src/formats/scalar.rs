//! The types of number that files hold.

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(feature = "formats"), allow(dead_code))]
pub(super) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

impl Scalar {
    /// The signed (`I`), unsigned (`U`) or floating (`F`) type of so many bytes.
    #[cfg(feature = "formats")]
    pub fn of(kind: char, size: u64) -> Option<Self> {
        let types: &[Self] = match kind {
            'I' => &[Self::I8, Self::I16, Self::I32, Self::I64],
            'U' => &[Self::U8, Self::U16, Self::U32, Self::U64],
            'F' => &[Self::F16, Self::F32, Self::F64],
            _ => &[],
        };
        types.iter().copied().find(|scalar| scalar.size() as u64 == size)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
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
            Self::F16 => half(decode!(u16) as u16),
            Self::F32 => decode!(f32),
            Self::F64 => decode!(f64),
        }
    }
}

/// The value of a 16-bit float.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023) / 1024.0);
    let size = match exponent {
        0 => fraction * 2_f64.powi(-14),
        31 => f64::NAN,
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    };
    if bits >> 15 == 1 { -size } else { size }
}

/// Whether a word is how Microsoft's C library prints what is not finite: -nan(ind), 1.#QNAN, -1.#INF.
#[cold]
pub(super) fn is_microsoft_nan(word: &[u8]) -> bool {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    unsigned.starts_with(b"nan(") || unsigned.starts_with(b"1.#")
}
