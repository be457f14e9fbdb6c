//! What JavaScript calls.

mod scoring;
