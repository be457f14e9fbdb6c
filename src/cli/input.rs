//! Reading the files that a command is given.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::cloud::Cloud;
use crate::formats;
use crate::model::Scorer;
use crate::table::{self, Table};
use anyhow::{Context, Result, ensure};

/// A whole file or pipe. One of over `limit` bytes is refused.
pub fn bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let metadata = file.metadata()?;
        ensure!(!metadata.is_dir(), "it is a folder");
        let too_large = || format!("it is over the limit of {} MiB", limit >> 20);
        ensure!(metadata.len() <= limit, too_large());
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(metadata.len() as usize)?;
        file.take(limit.saturating_add(1)).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= limit, too_large());
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A table with the columns in `needs`, as [`Table::read`] takes them.
pub fn table(path: &Path, needs: &[&str]) -> Result<Table> {
    Ok(Table::read(&path.to_string_lossy(), &bytes(path, table::MAX_BYTES as u64)?, needs)?)
}

/// A cloud's file. One that its header and length already condemn is not read.
pub fn cloud_bytes(path: &Path) -> Result<Vec<u8>> {
    if let Ok(metadata) = path.metadata()
        && metadata.is_file()
    {
        formats::check(&path.to_string_lossy(), &start(path)?, metadata.len())?;
    }
    bytes(path, formats::MAX_FILE_BYTES)
}

/// A cloud in any format.
pub fn cloud(path: &Path) -> Result<Cloud> {
    Ok(formats::read(&path.to_string_lossy(), &cloud_bytes(path)?)?)
}

/// As much of a file as a header may fill.
pub fn start(path: &Path) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(formats::MAX_HEADER_BYTES as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(start)
}

/// A built-in model by its name, or else a model file.
pub fn scorer(model: &str) -> Result<Scorer> {
    if let Some(scorer) = Scorer::named(model) {
        return Ok(scorer);
    }
    ensure!(Path::new(model).exists(), "the model {model} is neither a file nor one of: {}", Scorer::NAMES.join(", "));
    Ok(Scorer::from_json(model, &bytes(Path::new(model), crate::model::MAX_BYTES as u64)?)?)
}

/// The folder that the paths in a table start from.
pub fn folder(table: &Path) -> &Path {
    // A table that is piped in has no folder of its own.
    table.parent().filter(|_| table.is_file() && table != Path::new("/dev/stdin")).unwrap_or(Path::new(""))
}

/// The file that a table's cell names: a path with either slash, or an address from a test's plan.
pub fn locate(folder: &Path, cell: &str) -> PathBuf {
    let on_a_drive = cell.get(1..3).is_some_and(|start| [":\\", ":/"].contains(&start));
    if on_a_drive {
        return cell.into();
    }
    let (as_written, as_path) = (folder.join(cell), folder.join(cell.replace('\\', "/")));
    if as_written.exists() {
        return as_written;
    }
    if as_path.exists() { as_path } else { at_address(folder, cell).filter(|file| file.exists()).unwrap_or(as_path) }
}

/// Where a server of `folder` has the file at an address.
fn at_address(folder: &Path, address: &str) -> Option<PathBuf> {
    let address = address.split(['?', '#']).next()?;
    let path = address.split_once("://").map_or(Some(address), |(_, rest)| Some(&rest[rest.find('/')?..]))?;
    let path = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    if !path.starts_with('/') || Path::new(&*path).exists() {
        return Some(folder.join(&*path));
    }
    // The site's root may lie above the folder. Or only the folder was copied, and the address's start is not here.
    let parts: Vec<&str> = path[1..].split('/').collect();
    let own = std::path::absolute(folder.join(".")).ok()?;
    let above = own.ancestors().map(|root| root.join(&path[1..])).find(|file| file.exists());
    above.or_else(|| {
        (0..parts.len()).find(|&at| own.join(parts[at]).exists()).map(|at| folder.join(parts[at..].join("/")))
    })
}
