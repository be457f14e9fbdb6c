//! Gives each decode its reference and its guessed codec, after every change to a study.

use std::collections::{HashMap, HashSet};

use super::contents::{self, Content, Partner};
use super::labels::{self, Decode};
use super::model::{Basis, Member, Role, Study};
use super::names::Name;
use super::{grouped, namesakes};

pub(super) fn names<'a>(members: &[&'a Member]) -> Vec<&'a Name> {
    members.iter().map(|member| &member.name).collect()
}

impl Study {
    /// Takes roles and pairs from each table that has a column of references.
    pub(super) fn follow_tables(&mut self) {
        let clouds: Vec<&Name> = self.members.iter().map(|member| &member.name).collect();
        let mut pairs = Vec::new();
        for listing in &self.listings {
            let rows: Vec<(&Name, &Name)> =
                listing.rows.iter().filter_map(|row| Some((&row.name, row.reference.as_ref()?))).collect();
            for ((_, _, extension), rows) in grouped(rows, |(_, name)| (&name.folders, &name.stem, &name.extension)) {
                let is_like = |i: &usize| clouds[*i].words == rows[0].1.words && clouds[*i].extension == *extension;
                let alike: Vec<usize> = (0..clouds.len()).filter(is_like).collect();
                let links = namesakes::link(&alike.iter().map(|&i| clouds[i]).collect::<Vec<_>>(), &[rows[0].1]);
                // The table may come from another machine. A lone namesake is the reference, unless it may be a decode.
                let is_lone = alike.len() == 1 && listing.rows.iter().all(|row| row.name.words != rows[0].1.words);
                let reference = links.iter().position(|link| link.is_some() || is_lone).map(|at| alike[at]);
                pairs.extend(rows.iter().map(|(decode, _)| (*decode, reference)));
            }
        }
        let references: HashSet<usize> = pairs.iter().filter_map(|(_, reference)| *reference).collect();
        let others: Vec<usize> = (0..clouds.len()).filter(|i| !references.contains(i)).collect();
        // A later table overrules an earlier one.
        let pairs: Vec<_> = grouped(pairs, |(name, _)| (&name.folders, &name.stem))
            .into_iter()
            .filter_map(|(_, mut said)| said.pop())
            .collect();
        let listed: Vec<&Name> = pairs.iter().map(|(decode, _)| *decode).collect();
        let links = namesakes::link(&others.iter().map(|&i| clouds[i]).collect::<Vec<_>>(), &listed);
        let key = |row: usize| pairs[row].1.map(|reference| self.members[reference].key);
        let decodes: Vec<(usize, Option<u32>)> =
            others.into_iter().zip(links).filter_map(|(decode, row)| Some((decode, key(row?)))).collect();

        let roles = references.into_iter().map(|i| (i, Role::Reference, None));
        for (i, role, reference) in roles.chain(decodes.into_iter().map(|(i, key)| (i, Role::Distorted, key))) {
            let member = &mut self.members[i];
            if member.basis < Basis::User {
                member.take_role(role, Basis::Table);
            }
            if reference.is_some()
                && member.role == role
                && member.reference.is_none_or(|(_, basis)| basis < Basis::User)
            {
                member.reference = reference.map(|key| (key, Basis::Table));
            }
        }
    }

    /// `first_new` is the id of the first file that has just come, if any has.
    pub(super) fn pair(&mut self, first_new: Option<u32>) {
        let (references, decodes) = (self.with_role(Role::Reference), self.with_role(Role::Distorted));
        let contents = contents::group(&names(&references));
        let partners = contents::partners(&contents, &names(&references), &names(&decodes));
        let by_key = places(&references, &contents);
        let taken: HashSet<u32> = decodes.iter().filter_map(|decode| Some(decode.reference?.0)).collect();
        // A decode whose name says nothing belongs to the one reference that was waiting for decodes when it came.
        let is_waiting = |key: &u32| self.newcomers.is_some_and(|first| *key >= first) || !taken.contains(key);
        let waiting: Vec<u32> = by_key.keys().copied().filter(is_waiting).collect();

        let choose = |(decode, partner): (&&Member, Partner)| {
            let earlier = decode.reference.filter(|(key, _)| by_key.contains_key(key));
            match (earlier, partner, &waiting[..]) {
                (Some((_, Basis::Table | Basis::User)), ..) => earlier,
                (_, Partner::Reference(i), _) => Some((references[i].key, Basis::Guess)),
                (_, Partner::Missing, _) => None,
                (Some(_), ..) => earlier,
                (None, _, &[only]) if first_new.is_some_and(|first| only < first && first <= decode.key) => {
                    Some((only, Basis::Guess))
                }
                _ => None,
            }
        };
        let chosen: Vec<Option<(u32, Basis)>> = decodes.iter().zip(partners).map(choose).collect();
        let paired = decodes.iter().zip(&chosen).filter_map(|(decode, reference)| {
            let (reference, _, frame) = by_key[&reference.as_ref()?.0];
            Some(Decode { name: &decode.name, reference: &reference.name, frame, label: decode.label.as_ref() })
        });
        let mut labels = labels::guess(&paired.collect::<Vec<_>>()).into_iter();

        let decodes = self.members.iter_mut().filter(|member| member.role == Role::Distorted);
        for (decode, reference) in decodes.zip(chosen) {
            decode.reference = reference;
            decode.label = reference.and_then(|_| labels.next());
        }
        self.newcomers = self.newcomers.filter(|&first| {
            self.members.iter().any(|member| member.key >= first)
                && self.members.iter().any(|member| member.key < first)
        });
    }
}

/// Each reference by its key, with its content's name and its frame number.
pub(super) fn places<'a>(
    references: &[&'a Member],
    contents: &'a [Content],
) -> HashMap<u32, (&'a Member, &'a str, Option<f64>)> {
    let mut places = HashMap::new();
    for content in contents {
        for &(i, frame) in &content.references {
            places.insert(references[i].key, (references[i], content.name.as_str(), frame));
        }
    }
    places
}
