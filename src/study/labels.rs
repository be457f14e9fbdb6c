//! Guesses each decode's codec and rate point from its path.

use std::collections::HashSet;

use super::grouped;
use super::names::{Name, is_codec, is_filler, is_grid, is_rate, shared_depth, split_number, words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    pub codec: String,
    /// What tells one run of the codec from another, such as `r01`.
    pub rate: String,
}

pub struct Decode<'a> {
    pub name: &'a Name,
    pub reference: &'a Name,
    pub frame: Option<f64>,
    /// An earlier guess, which stays: more files must not rename a codec.
    pub label: Option<&'a Label>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Word {
    separator: char,
    text: String,
}

/// What is left of a path without the words of its reference, its frame number and words such as `decoded`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Run {
    /// The words of the first folder that has any.
    folder: Vec<Word>,
    /// The words after those.
    variant: Vec<Word>,
    rate: Vec<Word>,
}

/// Each decode's label. Those that have none are judged beside each other and their folders' earlier files.
pub fn guess(decodes: &[Decode]) -> Vec<Label> {
    let folders: HashSet<_> =
        decodes.iter().filter(|decode| decode.label.is_none()).map(|decode| &decode.name.folders).collect();
    let is_near = |decode: &Decode| folders.contains(&decode.name.folders);
    let mut guesses = guess_together(&decodes.iter().filter(|decode| is_near(decode)).collect::<Vec<_>>()).into_iter();
    let label = |decode: &Decode| {
        let guess = if is_near(decode) { guesses.next() } else { None };
        decode.label.cloned().or(guess).unwrap_or_default()
    };
    decodes.iter().map(label).collect()
}

/// A folder holds one codec, unless it has several variants that each come at several rates.
fn guess_together(decodes: &[&Decode]) -> Vec<Label> {
    // Of the folders that hold every decode, only the innermost can be a codec's.
    let names: Vec<&Name> = decodes.iter().map(|decode| decode.name).collect();
    let shared = shared_depth(&names);
    let deep: Vec<Run> = decodes.iter().map(|decode| run(decode, shared)).collect();
    let innermost =
        |name: &Name| name.folders[..shared].iter().rposition(|folder| !is_filler(folder) && !is_rate(folder));
    let runs: Vec<Run> = match names.first().and_then(|name| innermost(name)) {
        Some(depth) if deep.iter().any(|run| run.folder.is_empty()) => decodes.iter().map(|d| run(d, depth)).collect(),
        _ => deep,
    };

    let mut labels = vec![Label::default(); decodes.len()];
    for (folder, members) in grouped(0..runs.len(), |&i| &runs[i].folder) {
        let variants = grouped(members, |&i| &runs[i].variant);
        let rates = |members: &[usize]| members.iter().map(|&i| &runs[i].rate).collect::<HashSet<_>>().len();
        let are_codecs = folder.is_empty() || variants.iter().filter(|(_, members)| rates(members) > 1).count() > 1;
        let is_shared = |word: &Word| variants.iter().all(|(other, _)| other.iter().any(|w| w.text == word.text));
        let folder_codec = variants.iter().flat_map(|(_, members)| members).find_map(|&i| decodes[i].label);
        for (variant, members) in &variants {
            let own: Vec<Word> = variant.iter().filter(|word| !is_shared(word)).cloned().collect();
            let codec = match (are_codecs, folder.is_empty() && own.is_empty()) {
                (true, true) => join(variant),
                (true, false) => join(&[&folder[..], &own].concat()),
                (false, _) => join(folder),
            };
            let earlier = if are_codecs { members.iter().find_map(|&i| decodes[i].label) } else { folder_codec };
            let codec =
                earlier.map_or(if codec.is_empty() { "codec".into() } else { codec }, |label| label.codec.clone());
            for &i in members {
                let rate = if are_codecs { join(&runs[i].rate) } else { join(&[&own[..], &runs[i].rate].concat()) };
                labels[i] = Label { codec: codec.clone(), rate };
            }
        }
    }
    labels
}

/// Reads a decode's path from the folder at `depth` down.
fn run(Decode { name, reference, frame, .. }: &Decode, depth: usize) -> Run {
    let depth = depth.max(shared_depth(&[name, reference]));
    let (mut run, known) = (Run::default(), reference.all_words());
    let mut codec_folder = None;
    for folder in &name.folders[depth..] {
        let (is_first, earlier_rates) = (run.folder.is_empty(), run.rate.len());
        // A number in a folder's name is a rate, even if it is the frame's too.
        for word in own_words(folder).filter(|word| is_rate(&word.text) || !known.contains(&word.text.to_lowercase())) {
            match is_rate(&word.text) {
                true => run.rate.push(word),
                false if is_first => run.folder.push(word),
                false => run.variant.push(word),
            }
        }
        let names_content =
            own_words(folder).any(|word| !is_rate(&word.text) && known.contains(&word.text.to_lowercase()));
        if is_first && !run.folder.is_empty() && !names_content {
            codec_folder = Some((folder, earlier_rates..run.rate.len()));
        }
    }

    let mut stem: Vec<Word> = own_words(&name.stem).collect();
    let mut remove_last = |is_it: &dyn Fn(&str) -> bool| {
        stem.iter().rposition(|word| is_it(&word.text)).map(|at| stem.remove(at));
    };
    let is_frame = |word: &str| frame.is_some() && split_number(word).1.parse().ok() == *frame;
    remove_last(&|word| is_frame(word) && (split_number(word).0.is_empty() || !is_rate(word)));
    for known in reference.words.iter().filter(|word| !is_frame(word)) {
        remove_last(&|word| word.to_lowercase() == *known);
    }
    let (rate, mut variant): (Vec<Word>, Vec<Word>) = stem.into_iter().partition(|word| is_rate(&word.text));
    run.rate.extend(rate);
    // With no other sign of a rate, a number at the end of a word is one: `S23C2AIR01`.
    let numbered = variant.iter_mut().rfind(|word| !split_number(&word.text).1.is_empty() && !is_codec(&word.text));
    if let Some(word) = numbered.filter(|_| run.rate.is_empty()) {
        let number = word.text.split_off(split_number(&word.text).0.len());
        run.rate.push(Word { separator: ' ', text: number });
    }
    run.variant.extend(variant);
    // A codec has its folder's whole name, unless that name holds the only rate, as `gpcc_r1` does.
    if let Some((folder, own)) = codec_folder {
        let is_new = |word: &Word| run.rate[own.clone()].iter().all(|other| other.text != word.text);
        if own.is_empty() || run.rate[own.end..].iter().any(is_new) {
            run.folder = vec![Word { separator: ' ', text: folder.clone() }];
            run.rate.drain(own);
        }
    }
    run
}

fn own_words(text: &str) -> impl Iterator<Item = Word> {
    let own = words(text).into_iter().filter(|(_, word)| !is_filler(word) && !is_grid(word));
    own.map(|(separator, word)| Word { separator, text: word.into() })
}

fn join(words: &[Word]) -> String {
    let mut text = String::new();
    for word in words {
        text.extend((!text.is_empty()).then_some(word.separator));
        text += &word.text;
    }
    text
}
