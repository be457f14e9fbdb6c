//! The model files and the scorer, on made-up features.
