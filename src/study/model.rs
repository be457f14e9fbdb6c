//! A study: the files that were given, and what is known of each. What the user said beats a table, which beats a guess.

use serde::{Deserialize, Serialize};

use super::labels::Label;
use super::listing::Listing;
use super::names::Name;

/// A file as it was given. The study never reads it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GivenFile {
    /// The caller's number for it. Later files have higher ones.
    pub id: u32,
    /// With `/` between its parts.
    pub path: String,
    pub bytes: u64,
    /// Whether it is a cloud although its extension does not show it: see [`super::kinds::holds_points`].
    pub holds_points: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Reference,
    Distorted,
}

/// Where a fact comes from, from the weakest source to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// A guess for which another would have done as well.
    Weak,
    Guess,
    Table,
    User,
}

/// A cloud's place in the study, which outlasts the file that fills it.
#[derive(Clone, Debug)]
pub(super) struct Member {
    /// The id of its first file.
    pub key: u32,
    pub file: GivenFile,
    pub name: Name,
    pub role: Role,
    pub basis: Basis,
    /// For a decode, its reference's key, and who says so.
    pub reference: Option<(u32, Basis)>,
    pub label: Option<Label>,
    /// What the user typed. An emptied cell is a value too.
    pub typed_codec: Option<String>,
    pub typed_bytes: Option<Option<f64>>,
}

/// A list of pairs, each with its own reference. It is cheap to clone, which is how a change is undone.
#[derive(Clone, Debug, Default)]
pub struct Study {
    pub(super) members: Vec<Member>,
    pub(super) bitstreams: Vec<(GivenFile, Name)>,
    pub(super) listings: Vec<Listing>,
    /// Set while the files from this id on may be meant as a study of their own.
    pub(super) newcomers: Option<u32>,
}

/// Something that the user says about the study. Clouds are named by their keys.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Edit {
    /// Exchanges a decode and its reference, or changes the role of a cloud that has no partner.
    Swap {
        key: u32,
    },
    Role {
        key: u32,
        role: Role,
    },
    Reference {
        key: u32,
        reference: u32,
    },
    Codec {
        keys: Vec<u32>,
        codec: String,
    },
    Bytes {
        key: u32,
        bytes: Option<f64>,
    },
    Remove {
        key: u32,
    },
    /// Answers the open question with yes.
    Confirm,
    /// Keeps only the newcomers.
    StartAnew,
}

impl Study {
    pub fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Swap { key } => self.swap(key),
            Edit::Role { key, role } => self.set_role(key, role),
            Edit::Reference { key, reference } => self.change(key, |m| m.reference = Some((reference, Basis::User))),
            Edit::Codec { keys, codec } => {
                keys.into_iter().for_each(|key| self.change(key, |m| m.typed_codec = Some(codec.trim().into())));
            }
            Edit::Bytes { key, bytes } => self.change(key, |m| m.typed_bytes = Some(bytes.filter(|&b| b > 0.0))),
            Edit::Remove { key } => self.members.retain(|member| member.key != key),
            Edit::Confirm => self.confirm(),
            Edit::StartAnew => self.start_anew(),
        }
        self.pair(None);
    }

    pub(super) fn member(&self, key: u32) -> Option<&Member> {
        self.members.iter().find(|member| member.key == key)
    }

    pub(super) fn with_role(&self, role: Role) -> Vec<&Member> {
        self.members.iter().filter(|member| member.role == role).collect()
    }

    pub(super) fn change(&mut self, key: u32, change: impl FnOnce(&mut Member)) {
        self.members.iter_mut().find(|member| member.key == key).map(change);
    }

    fn set_role(&mut self, key: u32, role: Role) {
        self.change(key, |member| member.take_role(role, Basis::User));
    }

    /// In a sequence, every frame of the decode's run changes places with its reference.
    fn swap(&mut self, key: u32) {
        let pairs = self.pairs();
        let Some(chosen) = pairs.iter().find(|pair| pair.key == key) else {
            return self.set_role(key, Role::Distorted);
        };
        let is_same_run = |pair: &&super::Pair| {
            chosen.frame.is_some()
                && (&pair.content, &pair.codec, &pair.rate) == (&chosen.content, &chosen.codec, &chosen.rate)
        };
        for pair in pairs.iter().filter(|pair| pair.key == key || is_same_run(pair)) {
            self.set_role(pair.key, Role::Reference);
            if let Some(reference) = pair.reference {
                self.set_role(reference, Role::Distorted);
                self.change(reference, |member| member.reference = Some((pair.key, Basis::Guess)));
                self.move_decodes(reference, pair.key);
            }
        }
    }

    pub(super) fn move_decodes(&mut self, from: u32, to: u32) {
        let references = self.members.iter_mut().filter_map(|member| member.reference.as_mut());
        references.filter(|(key, _)| *key == from).for_each(|(key, _)| *key = to);
    }

    fn confirm(&mut self) {
        if self.newcomers.take().is_none() {
            let weak = self.members.iter_mut().filter(|member| member.basis == Basis::Weak);
            weak.for_each(|member| member.basis = Basis::User);
        }
    }

    fn start_anew(&mut self) {
        let Some(first) = self.newcomers else { return };
        let clouds = self.members.iter().map(|member| &member.file);
        let files = clouds.chain(self.bitstreams.iter().map(|(file, _)| file)).filter(|file| file.id >= first);
        let mut anew = Self::default();
        let listings = self.listings.iter().filter(|listing| listing.id >= first);
        anew.add(files.cloned().collect(), listings.cloned().collect(), super::Place::Anywhere);
        for member in &mut anew.members {
            if let Some(before) = self.members.iter().find(|before| before.file.id == member.file.id) {
                (member.typed_codec, member.typed_bytes) = (before.typed_codec.clone(), before.typed_bytes);
            }
        }
        *self = anew;
    }
}

impl Member {
    pub fn new(file: GivenFile) -> Self {
        Self {
            key: file.id,
            name: Name::new(&file.path),
            file,
            role: Role::Distorted,
            basis: Basis::Guess,
            reference: None,
            label: None,
            typed_codec: None,
            typed_bytes: None,
        }
    }

    pub fn take_role(&mut self, role: Role, basis: Basis) {
        if role != self.role {
            (self.reference, self.label) = (None, None);
        }
        (self.role, self.basis) = (role, basis);
    }

    pub fn take_file(&mut self, file: GivenFile) {
        (self.name, self.file) = (Name::new(&file.path), file);
    }
}
