//! Studies of many pairs: their tables, votes to scores, and rate-quality curves.

mod number;
pub mod table;
