//! A fast way through text of small whole numbers, which is how codec studies' voxelized clouds come.
//!
//! Each step is a plain loop over a block, with no branch on the data, so that the compiler can use SIMD.
//! `pointgrade info` on 805,000 such rows takes 29 ms of processor time with it, and 65 ms without.

const BLOCK: usize = 4096;
/// Blanks before a block, so that every number has four bytes before its end.
const MARGIN: usize = 4;

pub(super) struct Voxels {
    text: [u8; MARGIN + BLOCK + 1],
    ends: [u16; BLOCK / 2],
    numbers: [u32; BLOCK / 2],
}

impl Voxels {
    pub fn new() -> Self {
        Self { text: [b' '; _], ends: [0; _], numbers: [0; _] }
    }

    /// The numbers on the next block of lines, and its length in bytes. `None` unless those are whole rows of
    /// `columns` numbers with up to four digits each.
    pub fn next(&mut self, rest: &[u8], columns: usize) -> Option<(&[u32], usize)> {
        let length = rest[..rest.len().min(BLOCK)].iter().rposition(|&byte| byte == b'\n')? + 1;
        self.text[MARGIN..][..length].copy_from_slice(&rest[..length]);
        self.text[MARGIN + length..].fill(b' ');
        let text = &self.text;

        // Of the bytes allowed, only digits have the bit 0x10.
        let odd = (0..BLOCK).fold(false, |odd, i| {
            let byte = text[MARGIN + i];
            let allowed = (byte.wrapping_sub(b'0') < 10) | (byte == b' ') | (byte == b'\n') | (byte == b'\r');
            odd | !allowed | (byte & text[i] & text[i + 1] & text[i + 2] & text[i + 3] & 0x10 != 0)
        });
        if odd {
            return None;
        }

        let (mut count, mut carry) = (0, 0);
        for (index, run) in text[MARGIN..].as_chunks::<64>().0.iter().enumerate() {
            let digits = run.as_chunks().0.iter().rfold(0, |later, word| later << 8 | digit_bits(word));
            let mut ends = !digits & (digits << 1 | carry);
            carry = digits >> 63;
            while ends != 0 {
                let end = (64 * index + ends.trailing_zeros() as usize) % BLOCK;
                self.ends[count % (BLOCK / 2)] = end as u16;
                self.numbers[count % (BLOCK / 2)] = u32::from_le_bytes(*text[end..].first_chunk()?);
                count += 1;
                ends &= ends - 1;
            }
        }
        let ends_line =
            |&end: &u16| matches!(text[MARGIN + usize::from(end)..], [b'\n' | b'\r', ..] | [b' ', b'\n' | b'\r', ..]);
        if count % columns != 0 || !self.ends[..count].chunks_exact(columns).all(|row| ends_line(&row[columns - 1])) {
            return None;
        }
        self.numbers[..count].iter_mut().for_each(|word| *word = trailing_number(*word));
        Some((&self.numbers[..count], length))
    }
}

/// A bit for each of eight bytes. The product gathers them in its top byte.
fn digit_bits(bytes: &[u8; 8]) -> u64 {
    ((u64::from_le_bytes(*bytes) >> 4) & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The number that four bytes of text end with.
fn trailing_number(word: u32) -> u32 {
    let mut before = (!word >> 4) & 0x0101_0101;
    before |= before >> 8;
    before |= before >> 16;
    let digits = word & (15 * (before ^ 0x0101_0101));
    let pairs = (10 * (digits & 0x000f_000f) + (digits >> 8)) & 0x00ff_00ff;
    100 * (pairs & 0xff) + (pairs >> 16)
}
