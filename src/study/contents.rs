//! Groups references into contents, which are stills or sequences of frames, and finds each decode's by its name.

use std::collections::{HashMap, HashSet};

use super::grouped;
use super::names::{Name, is_filler, is_grid, is_one_of, split_number, words};
use super::namesakes::only_best;

pub struct Content {
    pub name: String,
    /// Each reference's place in the list that was given, and its frame number if there are several.
    pub references: Vec<(usize, Option<f64>)>,
    /// The words of its path that not every content has.
    words: HashSet<String>,
}

/// What a decode's name says of its reference.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Partner {
    Reference(usize),
    /// It is a frame that has no reference.
    Missing,
    Unknown,
}

/// References in one folder that differ only by one number are the frames of a sequence.
pub fn group(references: &[&Name]) -> Vec<Content> {
    let numbers: Vec<_> = references.iter().map(|name| name.numbers()).collect();
    let mut contents = Vec::new();
    for (_, alike) in grouped(0..references.len(), |&i| (&references[i].folders, &numbers[i].1)) {
        let first = &numbers[alike[0]].0;
        let place = (0..first.len()).rfind(|&place| alike.iter().any(|&i| numbers[i].0[place] != first[place]));
        let other_numbers = |&i: &usize| -> Vec<u64> {
            let others = numbers[i].0.iter().enumerate().filter(|(at, _)| Some(*at) != place);
            // Without a number to tell them apart, each file stands alone.
            others.map(|(_, number)| number.to_bits()).chain(place.is_none().then_some(i as u64)).collect()
        };
        for (_, frames) in grouped(alike, other_numbers) {
            let place = place.filter(|_| frames.len() > 1);
            let mut frames: Vec<_> = frames.into_iter().map(|i| (i, place.map(|place| numbers[i].0[place]))).collect();
            frames.sort_unstable_by(|a, b| a.1.unwrap_or(0.0).total_cmp(&b.1.unwrap_or(0.0)));
            let [first, last] = [frames[0].0, frames[frames.len() - 1].0].map(|i| references[i]);
            let last_words = last.all_words();
            let is_own = |word: &String| last_words.contains(word) && !is_filler(word) && !is_grid(word);
            let words = first.all_words().into_iter().filter(is_own).collect();
            contents.push(Content { name: short_name(first, last), references: frames, words });
        }
    }
    tell_apart(&mut contents, references);
    contents
}

/// Each decode's reference.
pub fn partners(contents: &[Content], references: &[&Name], decodes: &[&Name]) -> Vec<Partner> {
    let mut by_word: HashMap<&str, Vec<usize>> = HashMap::new();
    for (i, content) in contents.iter().enumerate() {
        content.words.iter().for_each(|word| by_word.entry(word).or_default().push(i));
    }
    // All of such a content's words are in the others' names too, as with `loot` beside `loot_small`.
    let plainest = contents.iter().position(|content| content.words.is_empty());
    let content_of = |&decode: &usize| {
        let words: HashSet<String> = decodes[decode].all_words().into_iter().collect();
        let found: HashSet<usize> =
            words.iter().filter_map(|word| by_word.get(word.as_str())).flatten().copied().collect();
        let rank = |i: usize| {
            let shared = contents[i].words.intersection(&words).count();
            Some((shared, std::cmp::Reverse(contents[i].words.len() - shared)))
        };
        let is_named_after = |&i: &usize| decodes[decode].contains(references[contents[i].references[0].0]);
        match contents.len() {
            1 => Some(0),
            _ if found.is_empty() => plainest.filter(is_named_after),
            _ => only_best(&Vec::from_iter(found), rank),
        }
    };

    let mut partners = vec![Partner::Unknown; decodes.len()];
    for (content, own) in grouped(0..decodes.len(), content_of) {
        let Some(content) = content else { continue };
        let names: Vec<&Name> = own.iter().map(|&i| decodes[i]).collect();
        let found = match contents[content].references[..] {
            [(still, None)] => of_still(still, references[still], &names),
            ref frames => of_sequence(frames, &names),
        };
        own.into_iter().zip(found).for_each(|(decode, partner)| partners[decode] = partner);
    }
    partners
}

/// Every decode belongs to a still, unless the still is one frame and the decodes are named after several.
fn of_still(still: usize, reference: &Name, decodes: &[&Name]) -> Vec<Partner> {
    let (numbers, pattern) = reference.numbers();
    let is_frame = !numbers.is_empty() && decodes.iter().any(|decode| decode.contains(reference));
    let is_other_frame =
        |decode: &Name| is_frame && !decode.contains(reference) && decode.numbers().1.contains(&pattern);
    decodes
        .iter()
        .map(|decode| if is_other_frame(decode) { Partner::Missing } else { Partner::Reference(still) })
        .collect()
}

/// Of the numbers in a series of names, the frame's is the one that meets the most frames, and then the last.
fn of_sequence(frames: &[(usize, Option<f64>)], decodes: &[&Name]) -> Vec<Partner> {
    let frames: HashMap<u64, usize> = frames.iter().filter_map(|&(i, frame)| Some((frame?.to_bits(), i))).collect();
    let numbers: Vec<_> = decodes.iter().map(|name| name.numbers()).collect();
    let mut partners = vec![Partner::Missing; decodes.len()];
    for (_, series) in grouped(0..decodes.len(), |&i| (&decodes[i].folders, &numbers[i].1)) {
        let frame = |i: usize, place: usize| frames.get(&numbers[i].0[place].to_bits()).copied();
        let met = |&place: &usize| series.iter().filter_map(|&i| frame(i, place)).collect::<HashSet<_>>().len();
        let Some(place) = (0..numbers[series[0]].0.len()).max_by_key(met) else { continue };
        for &i in &series {
            partners[i] = frame(i, place).map_or(Partner::Missing, Partner::Reference);
        }
    }
    partners
}

/// The stem without its frame number and words such as `ref`. If nothing is left, the nearest folder that says more.
fn short_name(first: &Name, last: &Name) -> String {
    let mut name = String::new();
    for (separator, word) in words(&first.stem) {
        let word = if last.words.contains(&word.to_lowercase()) { word } else { split_number(word).0 };
        if !word.is_empty() && !is_filler(word) && !is_one_of("frame f", word) {
            name.extend((!name.is_empty()).then_some(separator));
            name += word;
        }
    }
    let folder = first.folders.iter().rfind(|folder| !is_filler(folder));
    let last_resort = if first.words == last.words { &first.stem } else { "frames" };
    if name.is_empty() { folder.map_or(last_resort, String::as_str).to_owned() } else { name }
}

/// Drops the words that all contents have, and gives those of one name their paths.
fn tell_apart(contents: &mut [Content], references: &[&Name]) {
    let mut shared = contents.first().map(|first| first.words.clone()).unwrap_or_default();
    contents.iter().for_each(|content| shared.retain(|word| content.words.contains(word)));
    for (_, namesakes) in grouped(contents, |content| content.name.clone()) {
        let is_ambiguous = namesakes.len() > 1;
        for content in namesakes {
            content.words.retain(|word| !shared.contains(word));
            if is_ambiguous {
                let first = references[content.references[0].0];
                content.name =
                    [&first.folders[..], &[format!("{}.{}", first.stem, first.extension)]].concat().join("/");
            }
        }
    }
}
