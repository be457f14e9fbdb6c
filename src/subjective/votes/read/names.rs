//! What the name of a column or a row suggests. Where it could be a person's, the numbers decide.

use std::collections::BTreeSet;

use super::statistics::STATISTICS;

/// How a stimulus was made or shown.
const CONDITION: &str = "codec encoder condition distortion compression rate bitrate bit bits bytes bpp qp level \
    point points size pointsize px geometry color texture sequence frame camera up";
/// When, where and in what order a vote was cast.
const BOOKKEEPING: &str = "schema id no nr index order position trial training repetition repeat rep session round \
    block run day date time timestamp seconds elapsed rt duration response reference side camera path display name \
    comment comments note notes";
/// These go with a statistic's own word, as in "Mean opinion score".
const FILLERS: &str = "score scores opinion vote votes rating ratings value standard confidence of the per all \
    subject subjects stimulus";
/// Beside the subjects' columns, these are unlikely to be anyone's name or initials.
const NOT_A_PERSON: &str = "mean average mos dmos score median std stdev stddev deviation variance minimum maximum \
    total count votes index order trial repetition session";
const SUBJECT_CODES: &str = "s subj subjid subject p participant obs observer user viewer rater worker";

fn words(name: &str) -> Vec<String> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The name in lower case, with underscores for spaces.
pub fn plain(name: &str) -> String {
    name.trim().to_lowercase().replace(' ', "_")
}

pub fn is_among(name: &str, names: &[String]) -> bool {
    names.iter().any(|other| plain(other) == plain(name))
}

pub fn is_condition(name: &str) -> bool {
    let words = words(name);
    !words.is_empty() && words.iter().all(|word| is_in(CONDITION, word))
}

pub fn is_bookkeeping(name: &str) -> bool {
    words(name).iter().all(|word| is_in(BOOKKEEPING, word))
}

fn is_statistic_word(word: &str) -> bool {
    is_in(FILLERS, word) || word == "dmos" || STATISTICS.iter().any(|statistic| is_in(statistic.words, word))
}

/// Whether the name is that of the statistic with these words, and nothing more: "Max score", but not "Max Planck".
pub fn is_statistic(name: &str, its_words: &str) -> bool {
    let words = words(name);
    words.iter().all(|word| is_statistic_word(word)) && words.iter().any(|word| is_in(its_words, word))
}

/// Whether any word in the name suggests something other than votes.
pub fn hints_at_no_votes(name: &str) -> bool {
    let words = words(name);
    !is_file(name)
        && words.iter().any(|word| is_statistic_word(word) || is_in(BOOKKEEPING, word) || is_in(CONDITION, word))
}

/// Whether the name says outright that it holds no votes.
pub fn denies_votes(name: &str) -> bool {
    let words = words(name);
    words.iter().all(|word| is_statistic_word(word) || is_in(BOOKKEEPING, word))
        && words.iter().any(|word| is_in(NOT_A_PERSON, word))
}

/// Such as "What is your name?".
pub fn asks_for_a_name(header: &str) -> bool {
    words(header).iter().any(|word| word == "name")
}

/// What "Score 1" and "Score 2" share. `None` for a name that ends in no number.
pub fn series(name: &str) -> Option<String> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem.len() < name.len()).then(|| stem.to_lowercase())
}

/// Such as `s01` or `Observer 3`.
pub fn is_subject_code(name: &str) -> bool {
    series(name).is_some_and(|stem| is_in(SUBJECT_CODES, &words(&stem).concat()))
}

pub fn is_file(name: &str) -> bool {
    let extension = name.trim_end_matches(']').rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
    extension.is_some_and(|extension| is_in("ply pcd las laz drc e57 xyz pts npy bin mp4 png", &extension))
}

/// The names for a message, each once, and not all of a long list.
pub fn list(names: &[String]) -> String {
    const SHOWN: usize = 40;
    let mut seen = BTreeSet::new();
    let names: Vec<&str> = names.iter().map(String::as_str).filter(|name| seen.insert(*name)).collect();
    match names.split_at_checked(SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
