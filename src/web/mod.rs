//! What JavaScript calls.

mod page;
mod scoring;
mod study;
mod view;
