//! Compiles and runs the Rust in the README and the manual.

#[cfg(doctest)]
#[doc = concat!(include_str!("../../README.md"), include_str!("../../docs/library.md"), include_str!("../../docs/planet-wars.md"))]
struct Manual;
