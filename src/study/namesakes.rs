//! Finds the bitstream, or the row of a table, that has a cloud's name.

use std::collections::{HashMap, HashSet};

use super::names::{Name, is_filler, lower_words, shared_depth};

/// For each cloud, the candidate of its name, where each is the other's best match.
///
/// A tie gives none, and so does a candidate from another codec's folder: a wrong size is worse than no size.
pub fn link(clouds: &[&Name], candidates: &[&Name]) -> Vec<Option<usize>> {
    let [mut cloud_words, mut candidate_words] =
        [clouds, candidates].map(|names| names.iter().map(|name| folder_words(&name.folders)).collect::<Vec<_>>());
    // The folder that was dropped tells nothing apart, and a table may know it under another name.
    let has_root = shared_depth(clouds) > 0 && clouds.iter().any(|cloud| cloud.folders.len() > 1);
    let root = if has_root { folder_words(&clouds[0].folders[..1]) } else { HashSet::new() };
    cloud_words.iter_mut().chain(&mut candidate_words).for_each(|words| words.retain(|word| !root.contains(word)));

    let places: HashSet<&Vec<String>> = clouds.iter().map(|cloud| &cloud.folders).collect();
    let known: HashSet<&String> = places.iter().copied().flatten().filter(|folder| !is_filler(folder)).collect();
    let closeness = |cloud: usize, candidate: usize| {
        let (own, other) = (&cloud_words[cloud], &candidate_words[candidate]);
        let (place, other_place) = (&clouds[cloud].folders, &candidates[candidate].folders);
        let is_anothers = other_place.iter().any(|folder| known.contains(folder) && !place.contains(folder));
        let agrees = own.is_subset(other) || other.is_subset(own);
        (agrees && !is_anothers).then(|| (own.intersection(other).count(), place == other_place))
    };

    let (clouds_by_name, candidates_by_name) = (by_coded_name(clouds), by_coded_name(candidates));
    let link = |cloud: usize| {
        let name = clouds[cloud].coded();
        let candidate = only_best(candidates_by_name.get(name)?, |candidate| closeness(cloud, candidate))?;
        let best_cloud = only_best(&clouds_by_name[name], |cloud| closeness(cloud, candidate))?;
        (best_cloud == cloud).then_some(candidate)
    };
    (0..clouds.len()).map(link).collect()
}

/// The one item with the highest rank. An item with no rank is out.
pub fn only_best<R: Ord>(items: &[usize], rank: impl Fn(usize) -> Option<R>) -> Option<usize> {
    let ranked: Vec<(R, usize)> = items.iter().filter_map(|&item| Some((rank(item)?, item))).collect();
    let (top, best) = ranked.iter().max()?;
    (ranked.iter().filter(|(rank, _)| rank == top).count() == 1).then_some(*best)
}

fn folder_words(folders: &[String]) -> HashSet<String> {
    folders.iter().flat_map(|folder| lower_words(folder)).filter(|word| !is_filler(word)).collect()
}

fn by_coded_name<'a>(names: &[&'a Name]) -> HashMap<&'a [String], Vec<usize>> {
    super::grouped(0..names.len(), |&i| names[i].coded()).into_iter().collect()
}
