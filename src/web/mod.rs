//! What JavaScript calls.

mod scoring;
mod study;
mod view;
