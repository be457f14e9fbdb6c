//! The pairs that a batch has scored so far, kept beside its output so that it can resume.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::report::Report;
use anyhow::{Context, Result, bail, ensure};

const FIRST_LINE: &str = "{\"pointgrade\":\"partial results\",\"schema\":1}\n";

/// A line of JSON per scored pair, under a key that stands for all that its figures depend on.
pub struct Journal {
    path: PathBuf,
    file: File,
    earlier: HashMap<u64, Report>,
}

impl Journal {
    /// Opens the journal of `output`, and holds it against other batches.
    pub fn open(output: &Path) -> Result<Self> {
        let mut path = output.to_owned();
        path.as_mut_os_string().push(".partial");
        Self::open_at(&path).with_context(|| format!("cannot write {}", path.display()))
    }

    fn open_at(path: &Path) -> Result<Self> {
        let mut file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            bail!("another batch is writing it; give each its own output");
        }
        let mut text = Vec::new();
        (&file).take(FIRST_LINE.len() as u64).read_to_end(&mut text)?;
        ensure!(FIRST_LINE.as_bytes().starts_with(&text), "it holds something other than partial results");
        file.read_to_end(&mut text)?;
        // A kill can leave half a line.
        let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        file.set_len(whole as u64)?;
        file.seek(SeekFrom::End(0))?;
        if whole == 0 {
            file.write_all(FIRST_LINE.as_bytes())?;
        }
        let earlier =
            text[..whole].split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Self { path: path.to_owned(), file, earlier })
    }

    pub fn get(&self, key: u64) -> Option<&Report> {
        self.earlier.get(&key)
    }

    pub fn add(&mut self, key: u64, report: &Report) -> Result<()> {
        let line = serde_json::to_string(&(key, report))? + "\n";
        self.file.write_all(line.as_bytes()).with_context(|| format!("cannot write {}", self.path.display()))
    }

    pub fn is_empty(&self) -> bool {
        self.file.metadata().is_ok_and(|file| file.len() == FIRST_LINE.len() as u64)
    }

    pub fn remove(self) -> Result<()> {
        fs::remove_file(&self.path).with_context(|| format!("cannot remove {}", self.path.display()))
    }
}

/// A number that changes when the file is written or replaced. Only a regular file has one.
pub fn stamp(path: &Path) -> Option<u64> {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    // A copy can keep the size and the time of the last write, but not the time of the last change.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = metadata.created().ok();
    Some(key((fs::canonicalize(path).ok()?, metadata.len(), metadata.modified().ok()?, changed)))
}

pub fn key(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}
