//! Lets serde carry a flat array as one run of bytes, which reaches another worker as a typed array.

use bytemuck::Pod;
use serde::{Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes: serde_bytes::ByteBuf = serde::Deserialize::deserialize(deserializer)?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}

/// Copies straight from JavaScript's array. A second copy would stay in wasm's memory, which never shrinks.
#[cfg(target_arch = "wasm32")]
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes: js_sys::Uint8Array = serde_wasm_bindgen::preserve::deserialize(deserializer)?;
    let mut values = bytemuck::zeroed_vec(bytes.length() as usize / size_of::<T>());
    bytes.copy_to(bytemuck::cast_slice_mut(&mut values));
    Ok(values)
}

/// The same for an array that may be absent.
pub mod optional {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use serde_bytes::Bytes;

    #[derive(Deserialize)]
    #[serde(transparent, bound = "")]
    struct Packed<T: Pod>(#[serde(with = "super")] Vec<T>);

    pub fn serialize<T: Pod, S: Serializer>(values: &Option<Vec<T>>, serializer: S) -> Result<S::Ok, S::Error> {
        values.as_ref().map(|values| Bytes::new(bytemuck::cast_slice(values))).serialize(serializer)
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Vec<T>>, D::Error> {
        Ok(Option::<Packed<T>>::deserialize(deserializer)?.map(|packed| packed.0))
    }
}
