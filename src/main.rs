//! The `pointgrade` command.

use pointgrade::memory;

#[global_allocator]
static ALLOCATOR: memory::Allocator = memory::Allocator;

fn main() -> std::process::ExitCode {
    memory::keep_one_heap();
    pointgrade::cli::run(std::env::args_os()).into()
}
