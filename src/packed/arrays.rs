//! Copies between wasm's memory and JavaScript's arrays.
//!
//! Fresh memory costs more than the copy does. So a worker keeps the large arrays that it was sent, and sends its own
//! next cloud in them.

use std::cell::RefCell;
use std::ops::Range;

use bytemuck::Pod;
use js_sys::{ArrayBuffer, Uint8Array};

/// The sizes that are worth keeping, and how many: the arrays of one cloud.
const KEPT_BYTES: Range<usize> = 1 << 20..32 << 20;
const MOST_KEPT: usize = 4;

thread_local! {
    static KEPT: RefCell<Vec<ArrayBuffer>> = const { RefCell::new(Vec::new()) };
}

pub fn copy_out(bytes: &[u8]) -> Uint8Array {
    if !KEPT_BYTES.contains(&bytes.len()) {
        return bytes.into();
    }
    let length = bytes.len() as u32;
    let fits = |buffer: &ArrayBuffer| (length..2 * length).contains(&buffer.byte_length());
    let kept = KEPT.with_borrow_mut(|kept| kept.iter().position(fits).map(|index| kept.remove(index)));
    // The cloud that comes back in it is often a little larger.
    let buffer = kept.unwrap_or_else(|| ArrayBuffer::new(length + length / 8));
    let array = Uint8Array::new_with_byte_offset_and_length(&buffer, 0, length);
    array.copy_from(bytes);
    array
}

/// Copies straight from the array. A second copy would stay in wasm's memory, which never shrinks.
pub fn copy_in<T: Pod>(array: Uint8Array) -> Vec<T> {
    let mut values = bytemuck::zeroed_vec(array.length() as usize / size_of::<T>());
    array.copy_to(bytemuck::cast_slice_mut(&mut values));
    if KEPT_BYTES.contains(&(array.length() as usize)) {
        KEPT.with_borrow_mut(|kept| {
            kept.insert(0, array.buffer());
            kept.truncate(MOST_KEPT);
        });
    }
    values
}
