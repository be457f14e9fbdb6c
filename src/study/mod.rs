//! Studies of many pairs: their codecs and sizes, and rate-quality curves.

pub mod bd_rate;
pub mod codecs;
mod pchip;
pub mod results;
pub mod sizes;
pub mod summary;

use std::collections::BTreeMap;

/// The items that share each key, with keys in order of first appearance.
pub fn grouped<T, K: Ord + Clone>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut places) = (Vec::new(), BTreeMap::new());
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
