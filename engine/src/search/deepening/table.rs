//! The transposition table. A bucket has two entries, and the older or shallower one is replaced.

use crate::game::Move;
use bytemuck::{Pod, Zeroable};

pub const AT_LEAST: u8 = 1;
pub const AT_MOST: u8 = 2;
const BOUNDS: u8 = AT_LEAST | AT_MOST;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    /// The half of the key that does not pick the pair.
    check: u32,
    pub score: i32,
    pub mv: Move,
    pub depth: u8,
    /// The kind of bound in the low two bits, and the age above them. An empty entry has no bound.
    pub flags: u8,
}

pub struct Table<'a> {
    pub pairs: &'a mut [[Entry; 2]],
    /// A counter that goes up with each search, and wraps.
    pub age: u8,
}

impl Table<'_> {
    fn pair(&mut self, key: u64) -> Option<&mut [Entry; 2]> {
        let count = self.pairs.len() as u32;
        // A small table is indexed with 16 bits, which avoids a long multiplication on small cores.
        let index = match count {
            ..0x1_0000 => ((key as u32 >> 16) * count) >> 16,
            _ => ((u64::from(key as u32) * u64::from(count)) >> 32) as u32,
        };
        self.pairs.get_mut(index as usize)
    }

    pub fn find(&mut self, key: u64) -> Option<Entry> {
        let is_it = |entry: &Entry| entry.check == (key >> 32) as u32 && entry.flags & BOUNDS != 0;
        self.pair(key)?.iter().copied().find(is_it)
    }

    pub fn store(&mut self, key: u64, score: i32, mv: Move, depth: u8, bounds: u8) {
        let (check, age) = ((key >> 32) as u32, self.age << 2);
        let Some(pair) = self.pair(key) else { return };
        let keep_order =
            |entry: &Entry| (entry.check != check, entry.flags & !BOUNDS == age, entry.depth);
        let place = usize::from(keep_order(&pair[1]) < keep_order(&pair[0]));
        pair[place] = Entry { check, score, mv, depth, flags: age | bounds };
    }
}
