use core::ops::{Deref, DerefMut};

/// The memory that a player works in. The caller lends it, or with the `alloc` feature it is
/// allocated once from the heap.
///
/// ```
/// let mut words = [0u64; 6 * 1024 / 8];
/// assert_eq!(plyweight::Memory::from(&mut words[..]).bytes(), 6144);
/// ```
pub struct Memory<'a>(Source<'a>);

enum Source<'a> {
    Lent(&'a mut [u64]),
    #[cfg(feature = "alloc")]
    Owned(alloc::vec::Vec<u64>),
}

impl Memory<'_> {
    /// Allocates `bytes`, rounded down to a multiple of 8. Returns `None` if the allocation fails.
    #[cfg(feature = "alloc")]
    pub fn allocate(bytes: usize) -> Option<Memory<'static>> {
        let words = bytemuck::allocation::try_zeroed_vec(bytes / 8).ok()?;
        Some(Memory(Source::Owned(words)))
    }

    /// The size in bytes.
    pub fn bytes(&self) -> usize {
        8 * self.0.len()
    }

    /// The same memory, lent for a shorter time.
    pub fn reborrow(&mut self) -> Memory<'_> {
        self.words_mut().into()
    }

    /// Writes to every page of the first `bytes`, and leaves the contents as they are.
    ///
    /// An operating system maps a page on its first write, which is too slow to happen while a
    /// game clock runs. Firmware has no need of this.
    pub fn touch(&mut self, bytes: usize) {
        for word in self.words_mut().iter_mut().take(bytes / 8).step_by(4096 / 8) {
            *word = core::hint::black_box(*word);
        }
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }
}

impl<'a> From<&'a mut [u64]> for Memory<'a> {
    /// Lends these words. They need not be zeroed.
    fn from(words: &'a mut [u64]) -> Memory<'a> {
        Memory(Source::Lent(words))
    }
}

impl Deref for Source<'_> {
    type Target = [u64];

    fn deref(&self) -> &[u64] {
        match self {
            Source::Lent(words) => words,
            #[cfg(feature = "alloc")]
            Source::Owned(words) => words,
        }
    }
}

impl DerefMut for Source<'_> {
    fn deref_mut(&mut self) -> &mut [u64] {
        match self {
            Source::Lent(words) => words,
            #[cfg(feature = "alloc")]
            Source::Owned(words) => words,
        }
    }
}
