//! The `pointgrade` command.

fn main() -> std::process::ExitCode {
    pointgrade::cli::run(std::env::args_os()).into()
}
