//! The wasm that scores, in workers.

mod drawing;
mod held;
mod maps;
mod page;
mod scoring;
