//! Compiles and runs the Rust in the README and the manual.

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/planet-wars.md")]
#[doc = include_str!("../../docs/saves.md")]
struct Manual;

/// The Rust in docs/adding-a-game.md is not compiled here. It must be quoted from `examples/four`.
///
/// ```
/// let source = concat!(
///     include_str!("../four/c/src/lib.rs"),
///     include_str!("../four/firmware/src/main.rs"),
///     include_str!("../four/src/lib.rs"),
///     include_str!("../four/src/main.rs"),
///     include_str!("../four/tests/rules.rs"),
///     include_str!("../four/tests/screen.rs"),
/// );
/// let blocks: Vec<_> = include_str!("../../docs/adding-a-game.md").split("rust,ignore\n").collect();
/// assert!(blocks.len() > 1);
/// for block in &blocks[1..] {
///     for part in block[..block.find('`').unwrap()].split("// ...\n") {
///         assert!(source.contains(part.trim()), "examples/four does not have:\n{part}");
///     }
/// }
/// ```
#[cfg(doctest)]
struct Quotations;
