//! The `pointgrade` command.

use pointgrade::memory;

// The Python module declares the same allocator.
#[cfg(not(feature = "python"))]
#[global_allocator]
static ALLOCATOR: memory::Allocator = memory::Allocator;

fn main() -> std::process::ExitCode {
    memory::keep_one_heap();
    pointgrade::cli::run(std::env::args_os()).into()
}
