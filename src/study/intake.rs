//! Takes new files into a study: each replaces the file of its name, or gets a role.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::kinds::{self, Kind};
use super::listing::Listing;
use super::model::{Basis, Edit, GivenFile, Member, Role, Study};
use super::names::Name;
use super::roles::{self, Claim};

/// Where the user put the files.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Place {
    Anywhere,
    /// The box of a role. A single cloud replaces the one that the box shows.
    Box {
        role: Role,
        shown: Option<u32>,
    },
}

impl Study {
    /// Adds files and tables. Returns how many of the files were of use.
    pub fn add(&mut self, files: Vec<GivenFile>, listings: Vec<Listing>, place: Place) -> usize {
        let first_id = files.iter().map(|file| file.id).chain(listings.iter().map(|listing| listing.id)).min();
        let present: Vec<&Name> = self.members.iter().map(|member| &member.name).collect();
        let mut kinds = kinds::sort(&files, &present);
        if place != Place::Anywhere && files.len() == 1 {
            kinds = vec![Kind::Cloud];
        }
        let of_kind = |kind| files.iter().zip(&kinds).filter(move |(_, k)| **k == kind).map(|(file, _)| file.clone());
        let (clouds, bitstreams): (Vec<GivenFile>, Vec<GivenFile>) =
            (of_kind(Kind::Cloud).collect(), of_kind(Kind::Bitstream).collect());
        let used = clouds.len() + bitstreams.len();

        self.listings.retain(|old| listings.iter().all(|new| new.path != old.path));
        self.listings.extend(listings);
        self.add_bitstreams(bitstreams);
        let had_pairs = self.members.iter().any(|member| member.reference.is_some());
        let fresh = self.add_clouds(clouds, place);
        self.follow_tables();
        if place == Place::Anywhere {
            self.guess_roles(fresh, had_pairs, first_id);
        }
        self.pair(first_id);
        used
    }

    fn add_bitstreams(&mut self, files: Vec<GivenFile>) {
        let old: Vec<&GivenFile> = self.bitstreams.iter().map(|(file, _)| file).collect();
        let replaced = predecessors(&files, &old);
        for (file, predecessor) in files.into_iter().zip(replaced) {
            match predecessor {
                Some(at) => {
                    let file = succeed(&self.bitstreams[at].0, file);
                    self.bitstreams[at] = (file.clone(), Name::new(&file.path));
                }
                None => self.bitstreams.push((file.clone(), Name::new(&file.path))),
            }
        }
    }

    /// Returns where the new members start.
    fn add_clouds(&mut self, mut files: Vec<GivenFile>, place: Place) -> usize {
        let role = match place {
            Place::Box { role, shown } => {
                if let (Some(key), [file]) = (shown, &files[..])
                    && self.fill_box(role, key, file)
                {
                    files.clear();
                }
                Some(role)
            }
            Place::Anywhere => None,
        };
        // A decode may have its reference's name. Until there is a pair, a loose file of that name is the decode.
        let awaits_decode = self.members.len() == 1 && files.len() == 1 && !files[0].path.contains('/');
        let may_go = |member: &Member| role.map_or(!awaits_decode, |role| member.role == role);
        let open: Vec<usize> = (0..self.members.len()).filter(|&i| may_go(&self.members[i])).collect();
        let replaced = predecessors(&files, &open.iter().map(|&i| &self.members[i].file).collect::<Vec<_>>());
        let fresh = self.members.len();
        for (file, predecessor) in files.into_iter().zip(replaced) {
            if let Some(at) = predecessor {
                let member = &mut self.members[open[at]];
                member.take_file(succeed(&member.file, file));
            } else {
                let mut member = Member::new(file);
                if let Some(role) = role {
                    member.take_role(role, Basis::User);
                }
                self.members.push(member);
            }
        }
        fresh
    }

    /// Puts a file in the box that shows the cloud `key`. Returns false if it must become a member of its own.
    fn fill_box(&mut self, role: Role, key: u32, file: &GivenFile) -> bool {
        let Some(shown) = self.member(key) else { return false };
        // A reference that was only a guess is not thrown away: it is the decode.
        if role == Role::Reference && shown.basis < Basis::User {
            let is_given_again = |member: &&Member| {
                member.reference.is_some_and(|(reference, _)| reference == key)
                    && (&member.file.path, member.file.bytes) == (&file.path, file.bytes)
            };
            if let Some(decode) = self.members.iter().find(is_given_again).filter(|_| shown.file.path != file.path) {
                self.edit(Edit::Swap { key: decode.key });
                return true;
            }
            if self.members.len() == 1 && shown.file.path != file.path {
                self.change(key, |member| member.take_role(Role::Distorted, Basis::Guess));
                return false;
            }
        }
        self.change(key, |member| {
            let is_namesake = base_name(&member.file) == base_name(file);
            member.take_file(if is_namesake { succeed(&member.file, file.clone()) } else { file.clone() });
            member.take_role(role, Basis::User);
        });
        true
    }

    /// Gives the members from `fresh` on their roles. Earlier guesses are revised only while little rests on them.
    fn guess_roles(&mut self, fresh: usize, had_pairs: bool, first_id: Option<u32>) {
        let is_guess = |member: &Member| member.basis <= Basis::Guess;
        let guessed: Vec<usize> = (0..self.members.len()).filter(|&i| is_guess(&self.members[i])).collect();
        let is_settled = self.with_role(Role::Reference).iter().any(|reference| !is_guess(reference));
        if !is_settled && (!had_pairs || self.reference_is_refuted(fresh)) {
            let (chosen, is_tie) = roles::references(&self.names(&guessed), &self.claims(&guessed));
            for (at, &i) in guessed.iter().enumerate() {
                match chosen.binary_search(&at) {
                    Ok(_) => {
                        self.members[i].take_role(Role::Reference, if is_tie { Basis::Weak } else { Basis::Guess })
                    }
                    Err(_) => self.members[i].take_role(Role::Distorted, Basis::Guess),
                }
            }
            return;
        }

        // Clouds that are still in question are looked at again: `banana.ply` is a reference once its decode comes.
        let since = self.newcomers.unwrap_or(u32::MAX);
        let (new, old): (Vec<usize>, Vec<usize>) =
            (0..self.members.len()).partition(|&i| i >= fresh || self.members[i].key >= since);
        let new: Vec<usize> = new.into_iter().filter(|&i| is_guess(&self.members[i])).collect();
        let (references, decodes): (Vec<usize>, Vec<usize>) =
            old.iter().partition(|&&i| self.members[i].role == Role::Reference);
        let (names, references, decodes) = (self.names(&new), self.names(&references), self.names(&decodes));
        let claims = self.claims(&new);
        let verdicts = judge(&names, &claims, &references, &decodes);
        for (&i, verdict) in new.iter().zip(&verdicts) {
            let is_reference = matches!(verdict, Verdict::Frame | Verdict::Content);
            self.members[i].take_role(if is_reference { Role::Reference } else { Role::Distorted }, Basis::Guess);
        }
        if had_pairs && verdicts.iter().any(|verdict| matches!(verdict, Verdict::Content | Verdict::Stranger)) {
            self.newcomers = self.newcomers.or(first_id);
        }
    }

    /// Whether the guessed reference now looks like a decode of what has just come.
    fn reference_is_refuted(&self, fresh: usize) -> bool {
        let all: Vec<usize> = (0..self.members.len()).collect();
        let (claims, new) = (self.claims(&all), &self.members[fresh..]);
        let best_new = claims[fresh..].iter().max().copied().unwrap_or(Claim::Coded);
        let is_refuted = |(old, &claim): (&Member, &Claim)| {
            let is_named_after_new = matches!(new, [only] if old.name.contains(&only.name));
            let is_weak =
                old.basis == Basis::Weak && (claim < Claim::Nothing || new.len() == 1 && best_new == Claim::Named);
            claim == Claim::Coded || (best_new > claim && (is_named_after_new || is_weak))
        };
        // Frames that came first were taken for a reference and its decodes.
        let were_frames = self.with_role(Role::Reference).len() == 1 && fresh > 1 && new.len() > 1 && {
            let is_weak = self.members.iter().any(|member| member.basis == Basis::Weak);
            is_weak && claims[..fresh].iter().all(|claim| [Claim::Numbered, Claim::Namesake].contains(claim))
        };
        let mut references =
            self.members[..fresh].iter().zip(&claims).filter(|(member, _)| member.role == Role::Reference);
        were_frames || references.any(is_refuted)
    }

    fn names(&self, members: &[usize]) -> Vec<&Name> {
        members.iter().map(|&i| &self.members[i].name).collect()
    }

    fn claims(&self, members: &[usize]) -> Vec<Claim> {
        // A Draco file may lie beside the original that it was made from.
        let bitstreams = self.bitstreams.iter().map(|(_, name)| name).filter(|name| name.extension != "drc");
        roles::claims(&self.names(members), &bitstreams.collect::<Vec<_>>())
    }
}

/// What a cloud is to a study that already has its references.
#[derive(PartialEq)]
enum Verdict {
    Decode,
    /// A decode whose name has nothing to do with the study's.
    Stranger,
    /// One more reference of a sequence.
    Frame,
    /// The reference of another content.
    Content,
}

fn judge(new: &[&Name], claims: &[Claim], references: &[&Name], decodes: &[&Name]) -> Vec<Verdict> {
    let series = |name: &Name| (name.folders.clone(), name.numbers().1);
    let sequences = super::grouped(references, |name| series(name)).into_iter().filter(|(_, frames)| frames.len() > 1);
    let sequences: HashSet<_> = sequences.map(|(series, _)| series).collect();
    let subjects: HashSet<&String> = references.iter().flat_map(|name| name.telling_words()).collect();
    let familiar: HashSet<&String> = decodes.iter().flat_map(|name| name.telling_words()).collect();
    let names_subject = |name: &&Name| name.telling_words().any(|word| subjects.contains(word));
    let decodes_name_subjects = decodes.iter().all(names_subject);
    let top = claims.iter().max().copied();

    let verdict = |(name, &claim): (&&Name, &Claim)| {
        let is_familiar = name.telling_words().all(|word| familiar.contains(word));
        let may_be_original = claim >= Claim::Nothing && name.folders.is_empty();
        match claim {
            _ if sequences.contains(&series(name)) => Verdict::Frame,
            Claim::Named if !references.iter().any(|old| name.contains(old) && name.words != old.words) => {
                Verdict::Content
            }
            _ if names_subject(name) => Verdict::Decode,
            Claim::Namesake | Claim::Above if Some(claim) == top => Verdict::Content,
            _ if !is_familiar && (may_be_original || decodes_name_subjects) => Verdict::Stranger,
            _ => Verdict::Decode,
        }
    };
    new.iter().zip(claims).map(verdict).collect()
}

/// For each new file, the old one that it replaces: the only one whose path is its own, or ends as its own does.
fn predecessors(new: &[GivenFile], old: &[&GivenFile]) -> Vec<Option<usize>> {
    let by_base: HashMap<&str, Vec<usize>> = super::grouped(0..old.len(), |&i| base_name(old[i])).into_iter().collect();
    let ends_with = |long: &str, short: &str| long.strip_suffix(short).is_some_and(|start| start.ends_with('/'));
    let predecessor = |file: &GivenFile| {
        let rank = |i: usize| {
            let path = &old[i].path;
            // `gpcc/loot.ply` is not the loose `loot.ply` again, but `study/gpcc/r1.ply` is `gpcc/r1.ply`.
            let is_longer = ends_with(&file.path, path) && path.contains('/');
            (*path == file.path || ends_with(path, &file.path) || is_longer).then_some(*path == file.path)
        };
        super::namesakes::only_best(by_base.get(base_name(file))?, rank)
    };
    let found: Vec<Option<usize>> = new.iter().map(predecessor).collect();
    // Several files of one name in one drop are different files.
    let mut claimed = vec![0; old.len()];
    found.iter().flatten().for_each(|&i| claimed[i] += 1);
    found.into_iter().map(|found| found.filter(|&i| claimed[i] == 1)).collect()
}

/// The new file under the longer of the two paths, which says more.
fn succeed(old: &GivenFile, new: GivenFile) -> GivenFile {
    if old.path.len() > new.path.len() { GivenFile { path: old.path.clone(), ..new } } else { new }
}

fn base_name(file: &GivenFile) -> &str {
    file.path.rsplit('/').next().unwrap_or_default()
}
