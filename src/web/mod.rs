//! What JavaScript calls.

mod page;
mod plan;
mod scoring;
mod study;
mod view;
