//! The `pointgrade` command.

fn main() -> std::process::ExitCode {
    // On Windows the shell leaves wildcards to the program.
    pointgrade::cli::run(wild::args_os()).into()
}
