//! Color spaces. A packed color holds red, green and blue from its lowest byte up.

/// The weights of red, green and blue in Y, Cb and Cr, in ten-thousandths.
pub const BT709: [[i32; 3]; 3] = [[2126, 7152, 722], [-1146, -3854, 5000], [5000, -4542, -458]];

pub fn unpack(color: u32) -> [u8; 3] {
    let [red, green, blue, _] = color.to_le_bytes();
    [red, green, blue]
}

/// Full-range BT.709, rounded, with chroma centered on 128.
pub fn ycbcr(color: u32) -> [u32; 3] {
    let [red, green, blue] = unpack(color).map(i32::from);
    let channel = |[r, g, b]: [i32; 3], center: i32| (r * red + g * green + b * blue + center * 10_000 + 5000) as u32;
    [channel(BT709[0], 0), channel(BT709[1], 128), channel(BT709[2], 128)].map(|value| value / 10_000)
}
