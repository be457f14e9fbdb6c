//! The command line: one file per command, and the input and output that they share.

mod batch;
mod bd_rate;
mod evaluate;
mod findings;
mod folder;
mod info;
pub(crate) mod input;
mod journal;
mod output;
mod pc_error;
mod ratings;
mod score;
mod scoring;
mod settings;
mod shrink;
mod summary;
mod terminal;
mod train;
mod votes;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  pointgrade score original.ply decoded.ply
  pointgrade batch pairs.csv -o results.csv
  pointgrade bd-rate results.csv --anchor gpcc

Exit status: 0 done, 1 a score is below --fail-below, 2 an error.";

/// Predicts how people would rate a point cloud against its original, from 1 (bad) to 5 (excellent).
#[derive(Parser)]
#[command(name = "pointgrade", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; the results are the same for any number [default: one per core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Let an output replace a file that is not an earlier output of its kind
    #[arg(long, global = true, display_order = 101)]
    force: bool,
}

#[derive(Subcommand)]
enum Command {
    Info(info::Args),
    Score(score::Args),
    Batch(batch::Args),
    Summary(summary::Args),
    BdRate(bd_rate::Args),
    PcError(pc_error::Args),
    Shrink(shrink::Args),
    Votes(votes::Args),
    Train(train::Args),
    Evaluate(evaluate::Args),
}

/// How a command ended, from best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    Below = 1,
    Failed = 2,
}

/// Runs a command line, which starts with the program's name. Returns the exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let status = dispatch(parse(words)).unwrap_or_else(|error| {
        terminal::error(format_args!("{error:#}"));
        Status::Failed
    });
    status as u8
}

fn parse(words: impl IntoIterator<Item = OsString>) -> Cli {
    Cli::try_parse_from(pc_error::by_program_name(words)).unwrap_or_else(|error| {
        if !error.use_stderr() {
            error.exit();
        }
        // The message quotes the arguments, and a file's name can pass for an option.
        error.to_string().lines().for_each(terminal::say);
        std::process::exit(Status::Failed as i32)
    })
}

fn dispatch(cli: Cli) -> Result<Status> {
    output::set_force(cli.force);
    let threads = match &cli.command {
        Command::PcError(args) => args.nb_threads.or(cli.threads),
        _ => cli.threads,
    };
    if let Some(threads) = threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match cli.command {
        Command::Info(args) => info::run(args).map(|()| Status::Done),
        Command::Score(args) => score::run(args),
        Command::Batch(args) => batch::run(args),
        Command::Summary(args) => summary::run(args).map(|()| Status::Done),
        Command::BdRate(args) => bd_rate::run(args).map(|()| Status::Done),
        Command::PcError(args) => pc_error::run(args).map(|()| Status::Done),
        Command::Shrink(args) => shrink::run(args).map(|()| Status::Done),
        Command::Votes(args) => votes::run(args).map(|()| Status::Done),
        Command::Train(args) => train::run(args).map(|()| Status::Done),
        Command::Evaluate(args) => evaluate::run(args).map(|()| Status::Done),
    }
}
