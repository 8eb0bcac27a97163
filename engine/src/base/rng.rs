/// The engine's random number generator. It gives the same numbers on every machine, and is not
/// cryptographically secure.
///
/// ```
/// let mut rng = plyweight::Rng::new(7);
/// assert!(rng.below(6) < 6);
/// ```
///
/// It is a 32-bit linear congruential generator of which only the top half is used, so a draw is
/// two multiplications and no division.
#[derive(Clone, Copy, Debug)]
pub struct Rng(u32);

impl Rng {
    /// Starts a sequence. Nearby seeds give unrelated ones.
    pub fn new(seed: u64) -> Rng {
        Rng(scramble(scramble(seed as u32) ^ (seed >> 32) as u32))
    }

    /// Derives an independent generator for each `label`, without advancing this one.
    pub(crate) fn branch(self, label: u32) -> Rng {
        Rng(scramble(self.0 ^ scramble(label)))
    }

    /// A number from 0 to `bound - 1`, or 0 when `bound` is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: u16) -> u16 {
        self.0 = self.0.wrapping_mul(0x915f_77f5).wrapping_add(1);
        (((self.0 >> 16) * u32::from(bound)) >> 16) as u16
    }
}

/// A one-to-one mix in which every input bit reaches every output bit.
#[inline(never)]
fn scramble(mut bits: u32) -> u32 {
    for _ in 0..3 {
        bits = (bits ^ (bits >> 15)).wrapping_mul(0x9e37_79b1).wrapping_add(0x7f4a_7c15);
    }
    bits ^ (bits >> 16)
}
