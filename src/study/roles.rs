//! Guesses which clouds are the references, from their names and their places.

use std::collections::{HashMap, HashSet};

use super::names::{Name, lower_words, says_decode, says_reference, shared_depth};
use super::namesakes;

/// What speaks for a cloud being a reference, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It has a bitstream.
    Coded,
    /// It or its folder is named as a decode.
    Decode,
    /// Others in its folder differ from it only by a number.
    Numbered,
    Nothing,
    /// Others are named after it, as `loot_r01.ply` is after `loot.ply`.
    Namesake,
    /// Others lie in folders under its own.
    Above,
    /// It or its folder is named as a reference.
    Named,
}

/// Each cloud's claim, beside the others and the `bitstreams`.
pub fn claims(clouds: &[&Name], bitstreams: &[&Name]) -> Vec<Claim> {
    let stems: HashSet<&[String]> = clouds.iter().map(|cloud| &cloud.words[..]).collect();
    let is_derived = |cloud: &Name| parts(&cloud.words).any(|part| stems.contains(part));
    let quoted: HashSet<&[String]> = clouds.iter().flat_map(|cloud| parts(&cloud.words)).collect();
    let is_namesake = |cloud: &Name| quoted.contains(&cloud.words[..]) && !is_derived(cloud);

    let folders: HashSet<&[String]> = clouds.iter().map(|cloud| &cloud.folders[..]).collect();
    let parents: HashSet<&[String]> = folders.iter().flat_map(|folder| ancestors(folder)).collect();
    let is_above = |cloud: &Name| {
        parents.contains(&cloud.folders[..]) && !ancestors(&cloud.folders).any(|parent| folders.contains(parent))
    };
    // A folder that holds all the clouds says nothing of any, unless none of them stands out.
    let mut shared = shared_depth(clouds);
    let stands_out = |cloud: &&Name| is_derived(cloud) || word_claim(&cloud.words) == Some(Claim::Named);
    if folders.len() == 1 && !clouds.iter().any(stands_out) {
        shared = shared.saturating_sub(1);
    }
    let folder_claim =
        |cloud: &Name| cloud.folders[shared..].iter().rev().find_map(|folder| word_claim(&lower_words(folder)));

    let patterns: Vec<_> = clouds.iter().map(|cloud| (&cloud.folders, cloud.numbers().1)).collect();
    let mut series = HashMap::new();
    patterns.iter().for_each(|pattern| *series.entry(pattern).or_insert(0) += 1);

    let claim = |(cloud, pattern): (&&Name, _)| match (word_claim(&cloud.words), folder_claim(cloud)) {
        (Some(Claim::Decode), Some(Claim::Named)) if folders.len() == 1 || !is_in_plain_reference_folder(cloud) => {
            Claim::Decode
        }
        (_, Some(Claim::Named)) => Claim::Named,
        (Some(Claim::Named), _) if is_derived(cloud) && quotes_a_reference(cloud, &stems) => Claim::Decode,
        (Some(Claim::Named), Some(Claim::Decode)) => Claim::Decode,
        (Some(claim), _) | (None, Some(claim)) => claim,
        _ if cloud.extension == "drc" => Claim::Decode,
        _ if is_above(cloud) && !(is_derived(cloud) && has_namesake_beside(cloud, clouds)) => Claim::Above,
        _ if is_namesake(cloud) => Claim::Namesake,
        _ if series[pattern] > 1 => Claim::Numbered,
        _ => Claim::Nothing,
    };
    let mut claims: Vec<Claim> = clouds.iter().zip(&patterns).map(claim).collect();
    mark_coded(&mut claims, clouds, bitstreams);
    claims
}

/// The clouds that the claims make references, and whether others would have done as well.
pub fn references(clouds: &[&Name], claims: &[Claim]) -> (Vec<usize>, bool) {
    let Some(&top) = claims.iter().max() else { return (Vec::new(), false) };
    let best: Vec<usize> = (0..clouds.len()).filter(|&i| claims[i] == top).collect();
    if top > Claim::Nothing {
        // One of two files of the same name, such as `scan.laz` and `scan.ply`, was made from the other.
        let namesakes = super::grouped(&best, |&&i| (&clouds[i].folders, &clouds[i].words));
        return (namesakes.iter().map(|(_, same)| *same[0]).collect(), namesakes.len() < best.len());
    }
    if top < Claim::Numbered {
        // Two files are a pair, whatever their names. More are decodes whose reference is still to come.
        let is_pair = clouds.len() == 2 && top != Claim::Coded;
        return (if is_pair { vec![best[0]] } else { Vec::new() }, best.len() > 1);
    }
    let first = clouds[best[0]];
    let (beside, elsewhere): (Vec<&Name>, Vec<&Name>) = clouds.iter().partition(|cloud| cloud.folders == first.folders);
    let stems_elsewhere: HashSet<_> = elsewhere.iter().map(|cloud| cloud.coded()).collect();
    let pattern = first.numbers().1;
    let frames = beside.iter().filter(|cloud| cloud.numbers().1 == pattern).count();
    let joins_first = |cloud: &Name| {
        let is_frame = clouds.len() > frames + 1 && cloud.numbers().1 == pattern;
        cloud.folders == first.folders && (is_frame || stems_elsewhere.contains(cloud.coded()))
    };
    let chosen: Vec<usize> = best.iter().copied().filter(|&i| i == best[0] || joins_first(clouds[i])).collect();
    let is_tie = chosen.len() < best.len();
    (chosen, is_tie)
}

/// A word for a decode outweighs one for a reference, since `reference_noise` is a decode.
fn word_claim(words: &[String]) -> Option<Claim> {
    let decode = words.iter().any(|word| says_decode(word)).then_some(Claim::Decode);
    decode.or(words.iter().any(|word| says_reference(word)).then_some(Claim::Named))
}

/// Whether the stem holds that of a cloud which is named as a reference, as `reference_ascii` does.
fn quotes_a_reference(cloud: &Name, stems: &HashSet<&[String]>) -> bool {
    parts(&cloud.words).any(|part| stems.contains(part) && word_claim(part) == Some(Claim::Named))
}

/// `reference/` holds references whatever their names, but `reference_software/` may hold a codec's decodes.
fn is_in_plain_reference_folder(cloud: &Name) -> bool {
    cloud.folders.iter().any(|folder| says_reference(folder))
}

fn has_namesake_beside(cloud: &Name, clouds: &[&Name]) -> bool {
    clouds.iter().any(|other| other.folders == cloud.folders && other.words != cloud.words && cloud.contains(other))
}

/// Clouds that are named as decodes choose first, since a bitstream may also be named after its original.
fn mark_coded(claims: &mut [Claim], clouds: &[&Name], bitstreams: &[&Name]) {
    let mut free = bitstreams.to_vec();
    for turn in [Claim::Decode..=Claim::Decode, Claim::Numbered..=Claim::Above] {
        let chosen: Vec<usize> = (0..clouds.len()).filter(|&i| turn.contains(&claims[i])).collect();
        let links = namesakes::link(&chosen.iter().map(|&i| clouds[i]).collect::<Vec<_>>(), &free);
        for (&cloud, link) in chosen.iter().zip(&links) {
            // An original's name recurs in the folders of its decodes.
            let is_own = |at: usize| claims[cloud] < Claim::Namesake || free[at].folders == clouds[cloud].folders;
            if link.is_some_and(is_own) {
                claims[cloud] = Claim::Coded;
            }
        }
        let taken: HashSet<usize> = links.into_iter().flatten().collect();
        free = (0..free.len()).filter(|i| !taken.contains(i)).map(|i| free[i]).collect();
    }
}

/// Every run of the words but the whole.
fn parts(words: &[String]) -> impl Iterator<Item = &[String]> {
    (1..words.len()).flat_map(|length| words.windows(length))
}

fn ancestors(folder: &[String]) -> impl Iterator<Item = &[String]> {
    (0..folder.len()).map(|depth| &folder[..depth])
}
