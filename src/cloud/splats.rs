//! A digest of what a cloud leaves out of Gaussian splats, so that a pair that differs there is not called equal.

use serde::{Deserialize, Serialize};

const ATTRIBUTES: [&str; 4] = ["opacity", "scale", "rotation", "higher harmonics"];

/// Sums of each splat's hashes, which do not depend on the order of the rows. JavaScript's numbers hold 32 bits exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Splats {
    each_attribute: [u32; 4],
    all_attributes: u32,
    centers: u32,
    centers_and_attributes: u32,
}

/// A property of a splat that is left out.
#[derive(Clone, Copy)]
pub(crate) struct Ignored {
    attribute: usize,
    /// The hash of its name, so that the order of the columns does not matter either.
    name: u32,
}

impl Splats {
    pub(crate) fn ignored(name: &str) -> Option<Ignored> {
        let attribute = ["opacity", "scale_", "rot_", "f_rest_"].iter().position(|start| name.starts_with(start))?;
        Some(Ignored { attribute, name: name.bytes().fold(1, |hash, byte| mix(hash, byte.into())) })
    }

    pub(crate) fn add(&mut self, center: [f64; 3], values: impl Iterator<Item = (Ignored, f64)>) {
        // Adding zero turns -0 into 0.
        let bits = |value: f64| (value as f32 + 0.0).to_bits();
        let mut hashes = [0_u32; 4];
        for (Ignored { attribute, name }, value) in values {
            hashes[attribute] = hashes[attribute].wrapping_add(mix(name, bits(value)));
        }
        let all = hashes.into_iter().fold(1, mix);
        let center = center.map(bits).into_iter().fold(1, mix);
        for (sum, hash) in self.each_attribute.iter_mut().zip(hashes) {
            *sum = sum.wrapping_add(mix(0, hash));
        }
        self.all_attributes = self.all_attributes.wrapping_add(all);
        self.centers = self.centers.wrapping_add(center);
        self.centers_and_attributes = self.centers_and_attributes.wrapping_add(mix(center, all));
    }
}

/// MurmurHash3's finalizer.
fn mix(hash: u32, value: u32) -> u32 {
    let mut hash = hash.rotate_left(5) ^ value;
    hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}

/// Completes "the splats differ in ...". A cloud that holds no splats lacks every attribute.
pub(super) fn difference(first: Option<&Splats>, second: Option<&Splats>) -> Option<String> {
    let [first, second] = [first, second].map(|splats| splats.copied().unwrap_or_default());
    let differs = |&index: &usize| first.each_attribute[index] != second.each_attribute[index];
    let names: Vec<_> = (0..ATTRIBUTES.len()).filter(differs).map(|index| ATTRIBUTES[index]).collect();
    let exchanged = first.all_attributes != second.all_attributes
        || (first.centers == second.centers && first.centers_and_attributes != second.centers_and_attributes);
    match &names[..] {
        [] => exchanged.then(|| "which splat has which opacity, scale, rotation or higher harmonics".into()),
        [only] => Some((*only).into()),
        [others @ .., last] => Some(format!("{} and {last}", others.join(", "))),
    }
}
