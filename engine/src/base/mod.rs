//! Building blocks that know nothing about games: memory, random numbers, maths and text.

pub mod arena;
mod budget;
pub mod checksum;
pub mod features;
pub mod fixed;
pub mod log;
mod memory;
mod rng;
pub mod text;

pub(crate) use budget::Budget;
pub use memory::Memory;
pub use rng::Rng;
