//! Keeps the current position in step with the game record.
//!
//! The plain way is to replay the record twice: once to make the position, and once to show it
//! every earlier position, for the rules against repetition. That needs no memory, but it makes
//! loading a game quadratic. The `fast-record` feature adds a cache, which lies in memory that is
//! idle between searches:
//!
//! - A repetition key for each earlier position. If no key matches, `play` makes only its move.
//! - Checkpoints, which are copies of evenly spaced positions. `undo` replays from the last one.

use super::Layout;
use crate::{
    base::{
        arena::{copy, take, take_one},
        features::HAS_FAST_RECORD,
    },
    game::{Move, Outcome, Playout, Side},
};

/// The fewest moves from one checkpoint to the next.
const LEAST_SPACING: usize = 16;

/// The facts about the current position that the player needs without knowing the game's type.
#[derive(Clone, Copy)]
pub(crate) struct Status {
    pub side: Side,
    pub outcome: Option<Outcome>,
    pub moves_left: u16,
}

/// How much of the cache is valid. The default is an empty cache, and a search that keeps nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cache {
    /// How many of the game's first positions have their key stored.
    keys: u16,
    checkpoints: u16,
    /// The length of the record that the current position stands for, or 0 if the position has
    /// been changed by `recall` and so cannot be played on from.
    made: u16,
    /// Whether the search keeps a tree or a table for the next move, which leaves less room.
    is_search_kept: bool,
}

impl Cache {
    /// Call this when a search starts, because it overwrites the cache.
    pub fn give_way_to_search(&mut self) {
        if HAS_FAST_RECORD {
            *self = Cache { is_search_kept: true, ..Cache::default() };
        }
    }

    /// Call this when the record is cut to `moves`, and the search is dropped.
    pub fn truncate(&mut self, moves: u16) {
        if HAS_FAST_RECORD {
            *self = Cache { keys: self.keys.min(moves), made: 0, is_search_kept: false, ..*self };
        }
    }

    /// Call this when the set-up or the layout changes, and the search is dropped.
    pub fn clear(&mut self) {
        if HAS_FAST_RECORD {
            *self = Cache::default();
        }
    }

    /// Cuts the idle memory into the keys and the checkpoints.
    fn split<'a, G: Playout>(
        &self,
        mut idle: &'a mut [u64],
        layout: &Layout,
    ) -> (&'a mut [u32], &'a mut [G]) {
        let (record, room) = (usize::from(layout.record), 2 * idle.len());
        let keys = take(&mut idle, record.min(room));
        let room = if self.is_search_kept { 0 } else { size_of_val(idle) / size_of::<G>() };
        (keys, take(&mut idle, room.min(record / LEAST_SPACING)))
    }
}

/// Makes the position from the set-up and the first `moves` of the record.
#[inline(always)]
pub(super) fn replay<G: Playout>(
    mut memory: &mut [u64],
    layout: &Layout,
    moves: u16,
    cache: &mut Cache,
) -> Status {
    if HAS_FAST_RECORD {
        let search = if cache.is_search_kept { 0 } else { layout.search };
        memory = &mut memory[..layout.search_at() + search];
    }
    let (setup, root) = (take_one::<G::Setup>(&mut memory), take_one::<G>(&mut memory));
    let record = &take::<Move>(&mut memory, layout.record.into())[..moves.into()];
    let earlier = take_one::<G>(&mut memory);

    // The earlier positions from this one on are shown to the current position.
    let mut first_recalled = 0;
    if HAS_FAST_RECORD {
        let (keys, checkpoints) = cache.split(memory, layout);
        let spacing = usize::from(layout.record) / (checkpoints.len() + 1) + 1;
        advance((setup, root, record), keys, (checkpoints, spacing), cache);
        if let Some(keys) = keys.get(..record.len()) {
            let key = root.repetition_key();
            let found = keys.iter().position(|&earlier| root.may_repeat(key, earlier));
            first_recalled = found.unwrap_or(record.len());
        }
        cache.made = if first_recalled == record.len() { moves } else { 0 };
    } else {
        root.start(setup);
        record.iter().for_each(|&mv| root.play(mv));
    }
    if first_recalled < record.len() {
        earlier.start(setup);
        for (index, &mv) in record.iter().enumerate() {
            if index >= first_recalled {
                root.recall(earlier, mv);
            }
            earlier.play(mv);
        }
    }
    Status { side: root.side_to_move(), outcome: root.outcome(), moves_left: root.moves_left() }
}

/// Brings `root` to the end of the record from the latest position that the cache has, and fills
/// the cache on the way. Checkpoint `n` is the position after `(n + 1) * spacing` moves.
fn advance<G: Playout>(
    (setup, root, record): (&G::Setup, &mut G, &[Move]),
    keys: &mut [u32],
    (checkpoints, spacing): (&mut [G], usize),
    cache: &mut Cache,
) {
    let mut saved = usize::from(cache.checkpoints);
    while saved * spacing > record.len() {
        saved -= 1;
    }
    let mut made = usize::from(cache.made);
    if made == 0 {
        made = saved * spacing;
        match saved.checked_sub(1) {
            Some(last) => copy(root, &checkpoints[last]),
            None => root.start(setup),
        }
    }
    for &mv in &record[made..] {
        if let Some(key) = keys.get_mut(made).filter(|_| made == cache.keys.into()) {
            (*key, cache.keys) = (root.repetition_key(), cache.keys + 1);
        }
        root.play(mv);
        made += 1;
        if let Some(place) = checkpoints.get_mut(saved).filter(|_| made == (saved + 1) * spacing) {
            copy(place, root);
            saved += 1;
        }
    }
    cache.checkpoints = saved as u16;
}
