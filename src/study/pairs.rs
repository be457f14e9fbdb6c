//! A study as it is shown and scored: its references, its pairs, and what is in doubt.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::listing::Listed;
use super::model::{Basis, GivenFile, Member, Role, Study};
use super::names::{Name, is_filler, says_decode, split_number};
use super::pairing::{names, places};
use super::sizes::Sizes;
use super::{contents, grouped, namesakes};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Original {
    pub key: u32,
    /// The id of its present file.
    pub file: u32,
    pub path: String,
    pub content: String,
    pub frame: Option<f64>,
    pub basis: Basis,
}

/// A decode, with all that is known of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pair {
    pub key: u32,
    pub file: u32,
    pub path: String,
    /// The key of its reference, if it has one.
    pub reference: Option<u32>,
    pub content: String,
    pub frame: Option<f64>,
    pub codec: String,
    pub codec_basis: Basis,
    pub rate: String,
    /// In bytes.
    pub sizes: Sizes,
    /// Where the total comes from: `typed`, or a file's path.
    pub size_source: Option<String>,
}

/// What the user should be asked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Question {
    /// Whether the cloud with this key, and those that came after it, belong to this study.
    Newcomers { key: u32 },
    /// Whether this cloud is the reference.
    Reference { key: u32 },
}

impl Study {
    pub fn references(&self) -> Vec<Original> {
        let references = self.with_role(Role::Reference);
        let contents = contents::group(&names(&references));
        let original = |content: &contents::Content, i: usize, frame| {
            let Member { key, file, basis, .. } = references[i];
            Original {
                key: *key,
                file: file.id,
                path: file.path.clone(),
                content: content.name.clone(),
                frame,
                basis: *basis,
            }
        };
        contents
            .iter()
            .flat_map(|content| content.references.iter().map(|&(i, frame)| original(content, i, frame)))
            .collect()
    }

    /// The decodes, in the order in which they came.
    pub fn pairs(&self) -> Vec<Pair> {
        let (references, decodes) = (self.with_role(Role::Reference), self.with_role(Role::Distorted));
        let contents = contents::group(&names(&references));
        let places = places(&references, &contents);
        let (said, bitstreams) = (self.rows_of(&decodes), self.bitstreams_of(&decodes));

        let pair = |(i, decode): (usize, &&Member)| {
            let place = decode.reference.map(|(key, _)| places[&key]);
            let listed = |field: fn(&Listed) -> &Option<String>| said[i].iter().find_map(|(_, row)| field(row).clone());
            let label = decode.label.clone().unwrap_or_default();
            let typed_codec = decode.typed_codec.clone().map(|codec| (codec, Basis::User));
            let listed_codec = listed(|row| &row.codec).map(|codec| (codec, Basis::Table));
            let (codec, codec_basis) = typed_codec.or(listed_codec).unwrap_or((label.codec, Basis::Guess));
            let (sizes, size_source) = self.size(decode, &said[i], bitstreams[i]);
            Pair {
                key: decode.key,
                file: decode.file.id,
                path: decode.file.path.clone(),
                reference: decode.reference.map(|(key, _)| key),
                content: listed(|row| &row.content).or(place.map(|(_, content, _)| content.into())).unwrap_or_default(),
                frame: place.and_then(|(_, _, frame)| frame),
                codec,
                codec_basis,
                rate: listed(|row| &row.rate).unwrap_or(label.rate),
                sizes,
                size_source,
            }
        };
        let mut pairs: Vec<Pair> = decodes.iter().enumerate().map(pair).collect();
        self.share_bitstreams(&mut pairs, &decodes);
        pairs
    }

    pub fn question(&self) -> Option<Question> {
        let newcomers = self.members.iter().filter(|member| self.newcomers.is_some_and(|first| member.key >= first));
        let newcomer = newcomers.min_by_key(|member| member.role != Role::Reference);
        let weak = self.members.iter().find(|member| member.basis == Basis::Weak);
        newcomer
            .map(|member| Question::Newcomers { key: member.key })
            .or(weak.map(|member| Question::Reference { key: member.key }))
    }

    /// Whether the user has typed a codec or a size, which would be lost with the study.
    pub fn has_typed_values(&self) -> bool {
        self.members.iter().any(|member| member.typed_codec.is_some() || member.typed_bytes.is_some())
    }

    /// Sentences that name each file without a partner. `pairs` are the study's own.
    pub fn loose_ends(&self, pairs: &[Pair]) -> Vec<String> {
        let references = self.references();
        if references.is_empty() || pairs.is_empty() {
            return Vec::new();
        }
        let mut notes = Vec::new();
        let mut note = |start: String, paths: Vec<&str>| {
            notes.extend((!paths.is_empty()).then(|| format!("{start} {}.", list(&paths))))
        };
        let orphans = pairs.iter().filter(|pair| pair.reference.is_none());
        note("No reference has the name or the number of".into(), orphans.map(|pair| &pair.path[..]).collect());

        note("Nothing in the name ties the reference to".into(), self.strangers());

        let used: HashSet<u32> = pairs.iter().filter_map(|pair| pair.reference).collect();
        let (paired, alone): (Vec<&Original>, Vec<&Original>) = references.iter().partition(|r| used.contains(&r.key));
        note("There is no decode of".into(), alone.iter().map(|reference| &reference.path[..]).collect());
        let frames = pairs.iter().filter(|pair| pair.frame.is_some());
        for ((content, codec, rate), run) in grouped(frames, |pair| (&pair.content, &pair.codec, &pair.rate)) {
            let has: HashSet<u32> = run.iter().filter_map(|pair| pair.reference).collect();
            let lacks = paired.iter().filter(|frame| frame.content == *content && !has.contains(&frame.key));
            note(
                format!("{} has no decode of", format!("{codec} {rate}").trim()),
                lacks.map(|frame| &frame.path[..]).collect(),
            );
        }

        let (decodes, sources) =
            (self.with_role(Role::Distorted), pairs.iter().filter_map(|pair| pair.size_source.as_ref()));
        let linked = self.bitstreams_of(&decodes).into_iter().flatten().map(|file| &file.path);
        let used: HashSet<&String> = sources.chain(linked).collect();
        let spare = self.bitstreams.iter().map(|(file, _)| &file.path).filter(|path| !used.contains(path));
        note("No decode takes its size from".into(), spare.map(String::as_str).collect());
        for listing in &self.listings {
            let rows: Vec<&Name> = listing.rows.iter().map(|row| &row.name).collect();
            let linked: HashSet<usize> = namesakes::link(&names(&decodes), &rows).into_iter().flatten().collect();
            let spare = (0..rows.len()).filter(|row| !linked.contains(row)).map(|row| &rows[row].stem[..]);
            note(format!("In {}, no single decode fits the row of", listing.path), spare.collect());
        }
        notes
    }

    /// The decodes that merely lie beside a reference, where the others are named after it.
    fn strangers(&self) -> Vec<&str> {
        let [reference] = self.with_role(Role::Reference)[..] else { return Vec::new() };
        let (named, others): (Vec<&Member>, Vec<&Member>) =
            self.with_role(Role::Distorted).into_iter().partition(|decode| decode.name.contains(&reference.name));
        let is_stranger = |decode: &&Member| {
            decode.basis == Basis::Guess
                && decode.name.folders == reference.name.folders
                && !decode.name.words.iter().any(|word| says_decode(word))
        };

        others
            .into_iter()
            .filter(|decode| !named.is_empty() && is_stranger(decode))
            .map(|decode| &decode.file.path[..])
            .collect()
    }

    /// For each decode, its rows with their tables' paths. The latest table comes first.
    fn rows_of(&self, decodes: &[&Member]) -> Vec<Vec<(&str, &Listed)>> {
        let mut said = vec![Vec::new(); decodes.len()];
        for listing in self.listings.iter().rev() {
            let links = namesakes::link(&names(decodes), &listing.rows.iter().map(|row| &row.name).collect::<Vec<_>>());
            for (said, row) in said.iter_mut().zip(links) {
                said.extend(row.map(|row| (listing.path.as_str(), &listing.rows[row])));
            }
        }
        said
    }

    fn bitstreams_of(&self, decodes: &[&Member]) -> Vec<Option<&GivenFile>> {
        let links = namesakes::link(&names(decodes), &self.bitstreams.iter().map(|(_, name)| name).collect::<Vec<_>>());
        links.into_iter().map(|link| Some(&self.bitstreams[link?].0)).collect()
    }

    fn size(&self, decode: &Member, said: &[(&str, &Listed)], namesake: Option<&GivenFile>) -> (Sizes, Option<String>) {
        if let Some(total) = decode.typed_bytes {
            return (Sizes { total, ..Sizes::default() }, total.map(|_| "typed".into()));
        }
        let parts = said.iter().map(|(_, row)| row.sizes).find(|sizes| sizes.geometry.is_some()).unwrap_or_default();
        let listed = said.iter().find_map(|(table, row)| Some((row.sizes.total?, *table)));
        let named = said.iter().find_map(|(_, row)| row.bitstream.as_ref());
        // A Draco file is its own bitstream.
        let own = Some(&decode.file).filter(|_| decode.name.extension == "drc");
        let file = named.map_or(own.or(namesake), |name| self.bitstream_named(name));
        let found = listed.or(file.filter(|file| file.bytes > 0).map(|file| (file.bytes as f64, &file.path[..])));
        (Sizes { total: found.map(|(bytes, _)| bytes), ..parts }, found.map(|(_, source)| source.into()))
    }

    fn bitstream_named(&self, name: &Name) -> Option<&GivenFile> {
        let alike: Vec<_> = self.bitstreams.iter().filter(|(_, other)| other.stem == name.stem).collect();
        let links = namesakes::link(&alike.iter().map(|(_, name)| name).collect::<Vec<_>>(), &[name]);
        links.iter().position(Option::is_some).map(|at| &alike[at].0)
    }

    /// A video codec writes one bitstream for a run of frames. It has the frames' path, but for their numbers.
    fn share_bitstreams(&self, pairs: &mut [Pair], decodes: &[&Member]) {
        let telling =
            |name: &Name| name.all_words().into_iter().filter(|word| !is_filler(word)).collect::<HashSet<_>>();
        let taken: HashSet<String> = pairs.iter().filter_map(|pair| pair.size_source.clone()).collect();
        let free: Vec<_> = self
            .bitstreams
            .iter()
            .filter(|(file, _)| !taken.contains(&file.path))
            .map(|(file, name)| (file, telling(name)))
            .collect();
        let frames = (0..pairs.len()).filter(|&i| pairs[i].frame.is_some());
        let runs = grouped(frames, |&i| (pairs[i].content.clone(), pairs[i].codec.clone(), pairs[i].rate.clone()));
        let mut claims: HashMap<usize, Vec<&[usize]>> = HashMap::new();
        for (_, run) in &runs {
            let [first, last] = [run[0], run[run.len() - 1]].map(|i| telling(&decodes[i].name));
            let is_shared = |word: &String| {
                first.contains(word) && last.contains(word) || first.iter().any(|own| split_number(own).0 == word)
            };
            let rank = |i: usize| free[i].1.iter().all(is_shared).then_some(free[i].1.len());
            if let Some(best) = namesakes::only_best(&Vec::from_iter(0..free.len()), rank) {
                claims.entry(best).or_default().push(run);
            }
        }
        for (bitstream, runs) in claims {
            let [run] = runs[..] else { continue };
            let file = free[bitstream].0;
            for &i in run.iter().filter(|&&i| decodes[i].typed_bytes.is_none()) {
                if pairs[i].sizes.total.is_none() {
                    pairs[i].sizes.total = Some(file.bytes as f64 / run.len() as f64);
                    pairs[i].size_source = Some(file.path.clone());
                }
            }
        }
    }
}

/// The first few of `paths`, and how many more there are.
fn list(paths: &[&str]) -> String {
    const SHOWN: usize = 12;
    let more = paths.len().saturating_sub(SHOWN);
    paths[..paths.len() - more].join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}
