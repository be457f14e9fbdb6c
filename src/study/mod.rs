//! Studies of many pairs: which file is what, codecs and sizes, sequences, and rate-quality curves.
//!
//! [`Study`] turns the paths of files into pairs, for the page and the command line alike.

pub mod bd_rate;
mod contents;
pub mod curves;
mod intake;
pub mod kinds;
mod labels;
mod listing;
pub mod measurements;
mod model;
pub mod names;
mod namesakes;
mod pairing;
mod pairs;
mod pchip;
pub mod plot;
pub mod results;
mod roles;
pub mod sizes;
pub mod summary;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::hash::Hash;

pub use intake::Place;
pub use listing::Listing;
pub use model::{Basis, Edit, GivenFile, Role, Study};
pub use pairs::{Original, Pair, Question};

/// The items that share each key, with keys in order of first appearance.
pub fn grouped<T, K: Hash + Eq + Clone>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// The mean of one or more values.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
