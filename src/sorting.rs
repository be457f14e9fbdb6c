//! Each kind of sort that is compiled adds 2 to 4 kB to the download. These do without one.

use std::collections::{BTreeMap, BinaryHeap};

/// Like `collect`, which would sort the entries first.
pub fn map_of<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

/// In rising order. For where speed does not matter.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    BinaryHeap::from_iter(items).into_sorted_vec()
}
