//! The default score as data: `models/default.json` names its members, their weights and its limits.

use std::sync::LazyLock;

use serde::Deserialize;

use super::limits::Limits;
use crate::features::{self, Features, Lookup, Whole};

pub static BLEND: LazyLock<Blend> =
    LazyLock::new(|| super::json::read(include_bytes!("../../models/default.json")).expect("tests read this file"));

#[derive(Deserialize)]
pub struct Blend {
    #[cfg(test)]
    pub definition: u32,
    pub with_color: Vec<Member>,
    pub without_color: Vec<Member>,
    /// The member that also judges color on its own.
    pub color_judge: String,
    pub limits: Limits,
}

#[derive(Deserialize)]
pub struct Member {
    pub model: String,
    pub weight: f64,
    /// The studies that are left out of its training.
    #[cfg(feature = "train")]
    pub never_learns_from: Vec<String>,
}

impl Blend {
    /// The members that speak for a pair.
    /// A reference's one flat color counts as none, or it would pass for a texture that was kept perfectly.
    pub fn members(&self, features: &Features) -> &[Member] {
        if features::has_color(features) && !features.is(Whole::Flat) { &self.with_color } else { &self.without_color }
    }
}
