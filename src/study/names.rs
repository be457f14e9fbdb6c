//! A file's path taken apart, and the words in it that people use for originals, decodes and rates.

use std::cmp::Ordering;

const REFERENCE_WORDS: &str = "ref refs reference references orig original originals source src pristine uncompressed gt groundtruth truth velodyne";
const DECODE_WORDS: &str = "dist distorted dec decode decoded decodes decompressed rec recon reconstructed \
    reconstruction reconstructions compressed degraded lossy";
const DAMAGE_WORDS: &str = "noise noisy";
const CODEC_WORDS: &str = "gpcc vpcc tmc2 tmc3 tmc13 draco octree trisoup raht";
/// Folders that are named for what they hold, and not for who made it.
const STORAGE_WORDS: &str = "out output outputs results ply plys clouds frames data bin bins bits bitstream \
    bitstreams enc encoded logs tables";
const RATE_PREFIXES: &str = "r q qp rate lambda bpp";
const RATE_UNITS: &str = "bpp kbps mbps bit bits";
/// What tools add to the name of the file that they were given.
const CODING_SUFFIXES: &str = "ply bin drc enc dec decoded rec recon";

pub fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A path with `/` between its parts.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Name {
    pub folders: Vec<String>,
    /// The last part, without its extension.
    pub stem: String,
    /// In lower case, without the dot.
    pub extension: String,
    /// The stem's words, in lower case.
    pub words: Vec<String>,
}

impl Name {
    pub fn new(path: &str) -> Self {
        let parts = path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let mut folders: Vec<String> = parts.map(String::from).collect();
        let last = folders.pop().unwrap_or_default();
        // The end of `a_0.5` is no extension.
        let split = last.rsplit_once('.').filter(|(_, end)| end.starts_with(char::is_alphabetic));
        let (stem, extension) = split.unwrap_or((&last, ""));
        Self { folders, stem: stem.into(), extension: extension.to_lowercase(), words: lower_words(stem) }
    }

    /// The name that a bitstream shares with its decode: `a` for `a.bin`, `a.ply.bin`, `a.bin.ply` and `a_dec.ply`.
    pub fn coded(&self) -> &[String] {
        let last = self.words.iter().rposition(|word| !is_one_of(CODING_SUFFIXES, word));
        &self.words[..last.map_or(0, |last| last + 1)]
    }

    /// Whether the stem holds all of `original`'s, as `loot_r1` and `gpcc_loot` hold `loot`.
    pub fn contains(&self, original: &Name) -> bool {
        !original.words.is_empty() && self.words.windows(original.words.len()).any(|run| run == original.words)
    }

    /// The words of the folders and of the stem, in lower case.
    pub fn all_words(&self) -> Vec<String> {
        self.folders.iter().flat_map(|folder| lower_words(folder)).chain(self.words.clone()).collect()
    }

    /// The stem's words that could be the name of a subject or of a codec.
    pub fn telling_words(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| !is_rate(word) && !is_filler(word) && !is_grid(word) && !says_decode(word))
    }

    /// The stem's numbers that could count frames, and the stem with `#` in place of each.
    pub fn numbers(&self) -> (Vec<f64>, String) {
        let (mut numbers, mut pattern) = (Vec::new(), Vec::new());
        for word in &self.words {
            let (letters, digits) = split_number(word);
            let is_other_number = is_grid(word) || is_one_of(RATE_PREFIXES, letters) || is_codec(word);
            match digits.parse().ok().filter(|_| !is_other_number) {
                Some(number) => {
                    numbers.push(number);
                    pattern.push(format!("{letters}#"));
                }
                None => pattern.push(word.clone()),
            }
        }
        (numbers, pattern.join("_"))
    }
}

/// Each run of letters and digits, after the character that parts it from the last. `0.125` is one word.
pub fn words(text: &str) -> Vec<(char, &str)> {
    let bytes = text.as_bytes();
    let is_decimal_point = |at: usize| {
        bytes[at] == b'.'
            && at > 0
            && bytes[at - 1].is_ascii_digit()
            && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
    };
    let (mut words, mut start, mut separator) = (Vec::new(), 0, ' ');
    let breaks = text.char_indices().filter(|&(at, c)| !c.is_alphanumeric() && !is_decimal_point(at));
    for (at, c) in breaks.chain([(text.len(), ' ')]) {
        if start < at {
            words.push((separator, &text[start..at]));
        }
        (start, separator) = (at + c.len_utf8(), c);
    }
    words
}

pub fn lower_words(text: &str) -> Vec<String> {
    words(text).into_iter().map(|(_, word)| word.to_lowercase()).collect()
}

/// A word's start, and the number at its end.
pub fn split_number(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len())
}

pub fn says_reference(word: &str) -> bool {
    is_one_of(REFERENCE_WORDS, split_number(word).0)
}

pub fn says_decode(word: &str) -> bool {
    let (letters, digits) = split_number(word);
    let is_rate_point = !digits.is_empty() && is_one_of(RATE_PREFIXES, letters);
    let is_listed = |word| [DECODE_WORDS, DAMAGE_WORDS, CODEC_WORDS].iter().any(|list| is_one_of(list, word));
    is_rate_point || is_listed(word) || is_listed(letters)
}

pub fn is_codec(word: &str) -> bool {
    is_one_of(CODEC_WORDS, word)
}

/// Whether a word names neither a subject, a codec nor a rate.
pub fn is_filler(word: &str) -> bool {
    [REFERENCE_WORDS, DECODE_WORDS, STORAGE_WORDS].iter().any(|list| is_one_of(list, word))
}

/// Whether a word gives a voxel grid's bits, as `vox10` does.
pub fn is_grid(word: &str) -> bool {
    split_number(word).0.eq_ignore_ascii_case("vox")
}

/// Whether a word could be a rate point: `3`, `r01`, `qp22`, `0p125` or `0.5bpp`.
pub fn is_rate(word: &str) -> bool {
    let Some(start) = word.find(|c: char| c.is_ascii_digit()) else { return is_one_of("qp rate lambda bpp", word) };
    let end = word.trim_end_matches(char::is_alphabetic).len();
    let (prefix, number, unit) = (&word[..start], &word[start..end], &word[end..]);
    (prefix.is_empty() || is_one_of(RATE_PREFIXES, prefix))
        && (unit.is_empty() || is_one_of(RATE_UNITS, unit))
        && number.replace('p', ".").parse::<f64>().is_ok()
}

/// The order in which a person would list paths: `r2` before `r10`.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a, b)
}

/// How many folders, from the top, all the paths have in common.
pub fn shared_depth(names: &[&Name]) -> usize {
    let Some(first) = names.first() else { return 0 };
    let shared = |name: &&Name| name.folders.iter().zip(&first.folders).take_while(|(a, b)| a == b).count();
    names.iter().map(shared).min().unwrap_or(0)
}
