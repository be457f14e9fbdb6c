//! What JavaScript calls.

mod scoring;
mod view;
