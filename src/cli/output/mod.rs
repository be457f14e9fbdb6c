//! Output files: written whole or not at all, never over an input, and over another file only if it is of their kind.

mod draft;
mod kind;

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail, ensure};
use same_file::{Handle, is_same_file};

use super::terminal;
use draft::Draft;
pub use kind::Kind;

static FORCE: AtomicBool = AtomicBool::new(false);

/// Lets outputs replace files of other kinds, as `--force` asks. Inputs stay safe.
pub fn set_force(force: bool) {
    FORCE.store(force, Ordering::Relaxed);
}

/// A place that is safe to write to. Make it before the work, so that a bad path costs no time.
pub struct Output {
    path: PathBuf,
    target: Target,
}

enum Target {
    /// With links followed, so that the file is replaced and not the link.
    File(PathBuf),
    /// A pipe or a device, which cannot be replaced.
    Stream,
    Stdout,
}

impl Output {
    /// Refuses a `path` that is one of `inputs` under any name, a file of another kind, or one that cannot be written.
    /// `-` is standard output.
    pub fn new(path: &Path, kind: Kind, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let target = target(path, kind, inputs).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path: path.to_owned(), target })
    }

    /// The file that will be written, unless the output is a stream.
    pub fn file(&self) -> Option<&Path> {
        if let Target::File(file) = &self.target { Some(file) } else { None }
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.target, Target::Stdout)
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        if self.is_stdout() && io::stdout().is_terminal() {
            return terminal::print(String::from_utf8_lossy(bytes.as_ref()));
        }
        self.write_with(|out| out.write_all(bytes.as_ref()))
    }

    pub fn write_with(&self, fill: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<()>) -> Result<()> {
        let pour = |out: &mut (dyn Write + Send)| {
            let mut out = BufWriter::with_capacity(1 << 16, out);
            fill(&mut out)?;
            out.flush()
        };
        let write = || match &self.target {
            Target::Stdout => terminal::unless_closed(pour(&mut io::stdout())),
            Target::Stream => terminal::unless_closed(pour(&mut OpenOptions::new().write(true).open(&self.path)?)),
            Target::File(file) => {
                let mut draft = Draft::beside(file)?;
                pour(&mut draft)?;
                draft.replace(file)
            }
        };
        write().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn target(path: &Path, kind: Kind, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Target> {
    if path == Path::new("-") {
        return Ok(Target::Stdout);
    }
    let file = match fs::metadata(path) {
        Ok(old) if old.is_dir() => bail!("it is a folder"),
        Ok(old) if !old.is_file() => return Ok(Target::Stream),
        Ok(old) => {
            for input in inputs {
                let input = input.as_ref();
                ensure!(!(input.is_file() && is_same_file(input, path)?), "it is the input {}", input.display());
            }
            if Handle::stdout().ok() == Some(Handle::from_path(path)?) {
                return Ok(Target::Stdout);
            }
            // With its value forgotten, as in `-o *.csv`, an option takes the first input for it.
            ensure!(
                FORCE.load(Ordering::Relaxed) || kind.may_replace(path)?,
                "it exists, and is not an earlier {}; choose another name, or replace it with --force",
                kind.name()
            );
            ensure!(!old.permissions().readonly(), "it is read-only");
            fs::canonicalize(path)?
        }
        Err(_) => {
            ensure!(!path.is_symlink(), "it is a link to nothing");
            let path = std::path::absolute(path)?;
            let (folder, name) = path.parent().zip(path.file_name()).context("it names no file")?;
            fs::canonicalize(folder).with_context(|| format!("its folder {}", folder.display()))?.join(name)
        }
    };
    Draft::beside(&file)?;
    Ok(Target::File(file))
}
