//! Random seeds, and hashes that stay the same from one release to the next.

use std::hash::{BuildHasher, RandomState};

/// Returns a random seed of 40 bits, which is short enough to type and exact as a JSON number.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) >> 24
}

/// Derives the seed for one part of a run, with Steele, Lea and Flood's SplitMix64.
pub fn derive_seed(seed: u64, label: u64) -> u64 {
    let mix = |bits: u64| {
        let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    };
    mix(mix(seed).wrapping_add(label.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
}

/// Hashes some values, to tell whether a stored run used the same ones.
pub fn fingerprint(values: impl Iterator<Item = u64>) -> String {
    format!("{:016x}", values.fold(0, derive_seed))
}
