//! Lets serde carry a flat array as one run of bytes, which reaches another worker as a typed array.

#[cfg(target_arch = "wasm32")]
mod arrays;

use bytemuck::Pod;
use serde::{Deserializer, Serializer};

#[cfg(not(target_arch = "wasm32"))]
pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytemuck::cast_slice(values))
}

#[cfg(not(target_arch = "wasm32"))]
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    let bytes: serde_bytes::ByteBuf = serde::Deserialize::deserialize(deserializer)?;
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}

#[cfg(target_arch = "wasm32")]
pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serde_wasm_bindgen::preserve::serialize(&arrays::copy_out(bytemuck::cast_slice(values)), serializer)
}

#[cfg(target_arch = "wasm32")]
pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    serde_wasm_bindgen::preserve::deserialize(deserializer).map(arrays::copy_in)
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
