//! A scratch folder to run the binary in.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use pointgrade::Cloud;
use pointgrade::internal::cloud::sample::{self, Distortion};
use pointgrade::internal::formats::ply;
use pointgrade::internal::table::Table;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_pointgrade");
pub static REFERENCE: LazyLock<Cloud> = LazyLock::new(|| sample::reference(3000));

pub struct Lab(tempfile::TempDir);

pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Lab {
    /// Holds `ref.ply`, `good.ply` and `bad.ply`.
    pub fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        lab.cloud("ref.ply", &REFERENCE);
        lab.cloud("good.ply", &sample::distort(&REFERENCE, Distortion::ColorNoise, 0.02));
        lab.cloud("bad.ply", &sample::distort(&REFERENCE, Distortion::Noise, 1.5));
        lab
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn cloud(&self, name: &str, cloud: &Cloud) {
        let mut bytes = Vec::new();
        ply::write(&mut bytes, cloud, &[]).unwrap();
        self.write(name, bytes);
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn table(&self, name: &str) -> Table {
        Table::read(name, &self.read(name), &[]).unwrap()
    }

    /// The binary with these words, which spaces part.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.0.path()).args(words.split(' '));
        command
    }

    pub fn run(&self, words: &str) -> Run {
        Run::of(&mut self.command(words))
    }

    /// Runs a shell script, in which `$0` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Run {
        Run::of(Command::new("bash").current_dir(self.0.path()).args(["-c", script, BINARY]))
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in: {}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn table(&self) -> Table {
        Table::read("output", self.out.as_bytes(), &[]).unwrap()
    }
}

pub fn texts<'a>(table: &'a Table, column: &str) -> Vec<&'a str> {
    assert!(table.column(column).is_some(), "no column {column} in {:?}", table.columns);
    table.rows.iter().map(|row| table.text(row, column)).collect()
}

pub fn numbers(table: &Table, column: &str) -> Vec<f64> {
    texts(table, column).into_iter().map(|cell| cell.parse().unwrap()).collect()
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near, "{found:?} is not {expected:?}");
}
