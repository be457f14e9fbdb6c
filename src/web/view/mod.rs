//! The wasm that draws, and takes in the page's files.

mod element;
mod study;
