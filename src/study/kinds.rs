//! What each given file is: a cloud, a bitstream, or something that only lies beside them.

use std::collections::HashSet;

use super::model::GivenFile;
use super::names::{Name, is_one_of};
use crate::formats::Format;

const BITSTREAMS: &str = "bin bit bits str gpcc vpcc v3c";
const AMBIGUOUS: &str = "bin csv tsv txt asc";
pub const START_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Cloud,
    Bitstream,
    Other,
}

/// Whether only its first bytes can tell if a file is a cloud: text may be a table or a log, and `.bin` a bitstream.
pub fn needs_a_look(path: &str) -> bool {
    is_one_of(AMBIGUOUS, &Name::new(path).extension)
}

/// Whether a file that [`needs_a_look`] is a cloud, by its first [`START_BYTES`].
pub fn holds_points(path: &str, start: &[u8]) -> bool {
    Format::of(path, start).is_some()
}

fn is_cloud(file: &GivenFile, name: &Name) -> bool {
    file.holds_points || (Format::EXTENSIONS.contains(&&name.extension[..]) && !is_one_of(AMBIGUOUS, &name.extension))
}

/// The kind of each of `files`, given beside the clouds that are `present`.
pub fn sort(files: &[GivenFile], present: &[&Name]) -> Vec<Kind> {
    let names: Vec<Name> = files.iter().map(|file| Name::new(&file.path)).collect();
    let given = files
        .iter()
        .zip(&names)
        .filter(|(file, name)| is_cloud(file, name) && name.extension != "drc")
        .map(|(_, name)| name);
    let clouds: Vec<&Name> = present.iter().copied().chain(given).collect();
    let coded: HashSet<_> = clouds.iter().map(|cloud| cloud.coded()).collect();
    let places: HashSet<_> = clouds.iter().map(|cloud| (&cloud.folders, cloud.coded())).collect();
    let dracos = names.iter().filter(|name| name.extension == "drc");
    let draco_places: HashSet<_> = dracos.map(|name| (&name.folders, name.coded())).collect();
    // If every cloud has a Draco file of its name, the clouds are the originals and those files their decodes.
    let has_original = !places.is_subset(&draco_places);
    // With fewer than two clouds there is no decode that a bitstream could belong to.
    let has_decodes = clouds.len() > 1;

    let kind = |(file, name): (&GivenFile, &Name)| match name.extension.as_str() {
        "drc" if has_original && places.contains(&(&name.folders, name.coded())) => Kind::Bitstream,
        _ if is_cloud(file, name) => Kind::Cloud,
        extension if is_one_of(BITSTREAMS, extension) => Kind::Bitstream,
        // Logs, scripts and videos share a decode's name too, and their sizes must not pass for its rate.
        _ if has_decodes && coded.contains(name.coded()) => Kind::Other,
        // A loose file goes to the reader whatever its name, so that the user learns what it is.
        _ if name.folders.is_empty() => Kind::Cloud,
        _ => Kind::Other,
    };
    files.iter().zip(&names).map(kind).collect()
}

/// The files of a folder that could be clouds or bitstreams.
pub fn without_strays(mut files: Vec<GivenFile>) -> Vec<GivenFile> {
    files.retain(|file| {
        let name = Name::new(&file.path);
        is_cloud(file, &name) || is_one_of(BITSTREAMS, &name.extension)
    });
    files
}
