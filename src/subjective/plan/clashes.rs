//! Names in a plan that differ by a slip of the hand. Each would split one stimulus's votes in two.

use std::collections::BTreeMap;

use super::{Plan, Step};

/// Finds the places where one key comes with two values.
#[derive(Default)]
struct Spellings<'a> {
    /// For each key, its values so far, each with the field that first had it.
    seen: BTreeMap<String, Vec<(&'a str, String)>>,
}

impl<'a> Spellings<'a> {
    /// Gives the key's first value and its field, if `value` is a new one beside it.
    fn add(&mut self, key: String, value: &'a str, field: &str) -> Option<&(&'a str, String)> {
        let values = self.seen.entry(key).or_default();
        if values.iter().any(|(known, _)| *known == value) {
            return None;
        }
        values.push((value, field.to_owned()));
        values.first().filter(|_| values.len() > 1)
    }
}

impl Plan {
    /// A sentence for each clash. `resolve` gives the full address of a file in the plan.
    pub fn clashes(&self, resolve: impl Fn(&str) -> String) -> Vec<String> {
        let steps = self.listed();
        let [mut contents, mut files, mut content_of, mut reference_of]: [Spellings; 4] = Default::default();
        let mut found = Vec::new();
        let file_key = |address: &str| resolve(address).to_lowercase();
        let content_key = |content: &str| content.to_lowercase().replace([' ', '_', '-'], "");
        for Step { field, trial, .. } in &steps {
            let (content, place) = (&trial.content, format!("{field}.content"));
            let respelled = contents.add(content_key(content), content, &place);
            if let Some((other, at)) = respelled {
                found.push(format!("{place}: \"{content}\" is spelled \"{other}\" in {at}"));
            }
            for (role, address) in [("reference", &trial.reference), ("distorted", &trial.distorted)] {
                let place = format!("{field}.{role}");
                if let Some((other, at)) = files.add(file_key(address), address, &place) {
                    found.push(format!("{place}: \"{address}\" is spelled \"{other}\" in {at}"));
                }
            }
            let (reference, distorted) = (&trial.reference, &trial.distorted);
            if let Some((other, at)) = content_of.add(file_key(distorted), content, field)
                && content_key(other) != content_key(content)
            {
                found.push(format!("{field}: \"{distorted}\" has the content \"{content}\", but \"{other}\" in {at}"));
            }
            if let Some((other, at)) = reference_of.add(file_key(distorted), reference, field)
                && file_key(other) != file_key(reference)
            {
                found.push(format!(
                    "{field}: \"{distorted}\" has the reference \"{reference}\", but \"{other}\" in {at}"
                ));
            }
        }
        found
    }
}
