//! What JavaScript calls.
//!
//! The crate is built four times, with one feature each, so that a pair of PLY files needs only a small download.
//!
//! | Feature | Runs in | Holds | Loads |
//! |---|---|---|---|
//! | `web-engine` | Workers | Reading PLY, scoring and maps | Always |
//! | `web-view` | The main thread | Drawing, and telling which file is what | With the page or an element |
//! | `web-results` | The main thread | Plots, tables, and viewing tests' plans | When one is needed |
//! | `formats` | Workers | The other formats | When a file needs it |

#[cfg(any(feature = "web-engine", feature = "web-view"))]
mod drawing;
#[cfg(feature = "web-engine")]
mod engine;
mod error;
#[cfg(any(feature = "web-engine", feature = "formats"))]
mod files;
#[cfg(feature = "formats")]
mod readers;
#[cfg(feature = "web-results")]
mod results;
#[cfg(feature = "web-view")]
mod view;
