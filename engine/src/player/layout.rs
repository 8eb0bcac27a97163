//! Where everything lies in a player's memory.
//!
//! In order: the set-up, the position, the record, spare boards, the expert's notes, the oracle's
//! table, and the search's tables. The first three stay where they are when the level changes.

use super::{Error, Level, Player, Policy, Search, method::Method};
use crate::{
    Move, Oracle,
    arena::words,
    search::{Lookahead, Tree},
};

const MAX_RECORD: usize = Player::MAX_RECORD as usize;
/// The record holds one move for this many bytes of memory, where they can be spared.
const BYTES_A_MOVE: usize = 24;
const DEFAULT_DEPTH: u8 = 4;

/// What a game takes, with one set-up and one oracle.
pub(super) struct Needs {
    /// Words of the set-up and the position.
    pub front: usize,
    /// Bytes of a position.
    pub board: usize,
    pub slots: usize,
    pub length_cap: u16,
    /// Words of notes, or `None` if it lacks the oracle.
    pub notes: Option<usize>,
    pub has_heavy: bool,
}

/// The size and place of each part, which are the same on every machine.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Layout {
    /// The word where the record starts.
    pub front: usize,
    /// The word where the notes start.
    pub notes_at: usize,
    pub notes: usize,
    /// Entries in the oracle's table.
    pub worth: usize,
    pub search: usize,
    pub slots: usize,
    /// The moves that the record holds.
    pub record: u16,
    pub length_cap: u16,
    pub boards: u8,
    pub depth: u8,
}

impl Layout {
    /// Shares out a level's memory, keeping room for a record of `moves`.
    pub fn new(needs: &Needs, level: &Level, moves: u16) -> Result<Layout, Error> {
        let (depth, limit, least_search) = match level.search {
            Search::Amaf | Search::Lookahead => {
                let plies = level.depth.unwrap_or(DEFAULT_DEPTH);
                let depth = if level.search == Search::Amaf { 1 } else { plies };
                (depth, Lookahead::MAX_DEPTH, Lookahead::words(needs.slots, depth))
            }
            Search::Tree => {
                let words = Tree::words(needs.slots, level.oracle == Oracle::Network);
                (level.depth.unwrap_or(Tree::MAX_DEPTH), Tree::MAX_DEPTH, words)
            }
        };
        if !(1..=limit).contains(&depth) {
            return Err(Error::TooDeep { limit });
        }
        let notes = needs.notes.filter(|_| needs.has_heavy || level.policy == Policy::Light);
        let notes = notes.filter(|_| Method::is_built(level)).ok_or(Error::Unsupported)?;
        let worth = if level.oracle == Oracle::None { 0 } else { needs.slots };
        let least_record = usize::from(needs.length_cap.max(moves)).min(MAX_RECORD);
        let board = words::<u8>(needs.board);

        let tables = notes + words::<i16>(worth);
        let least = needs.front + words::<Move>(least_record) + board + tables + least_search;
        let total = level.memory as usize / 8;
        let too_little = Error::TooLittleMemory { needed: 8 * least as u32, given: level.memory };
        let spare = total.checked_sub(least).ok_or(too_little)?;

        let wanted = (total * 8 / BYTES_A_MOVE).clamp(least_record, MAX_RECORD);
        let record = words::<Move>(wanted).min(words::<Move>(least_record) + spare / 2);
        let spare = spare + words::<Move>(least_record) - record;
        let most_boards = if level.search == Search::Tree { 1 } else { depth.into() };
        let boards = (1 + spare / board).min(most_boards);
        let notes_at = needs.front + record + words::<u8>(needs.board * boards);
        Ok(Layout {
            front: needs.front,
            record: 4 * record as u16,
            boards: boards as u8,
            notes_at,
            notes,
            worth,
            search: total - notes_at - tables,
            slots: needs.slots,
            depth,
            length_cap: needs.length_cap,
        })
    }

    /// The word where the search's tables start.
    pub fn search_at(&self) -> usize {
        self.notes_at + self.notes + words::<i16>(self.worth)
    }
}
