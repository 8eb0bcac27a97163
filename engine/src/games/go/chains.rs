//! Keeps chains and their liberties up to date as stones come and go.
//!
//! A chain counts pseudo-liberties, as in Łukasz Lew's libego: an empty point counts once for each
//! stone that it touches. That needs no search, and is zero exactly when the chain is captured.
//! One word holds three totals, so that one addition updates or merges them all.

use super::{
    Board,
    storage::{BLACK, Capacity, Cell, EMPTY, NOWHERE, STONE},
};

/// Whether a branch that goes the unexpected way costs more than a few instructions. If so, the
/// hottest code does a little more work in order to branch less. The results are the same.
const PIPELINED: bool = cfg!(target_pointer_width = "64");

/// Bits 0 to 9 count pseudo-liberties.
const LIBERTY_MASK: u32 = (1 << 10) - 1;
/// Bits 10 to 20 count stones.
const ONE_STONE: u32 = 1 << 10;
/// Bits 21 to 31 sum the cells of the pseudo-liberties. They wrap, but not with four or fewer.
const SUM_SHIFT: u32 = 21;

#[inline(always)]
const fn liberty(cell: usize) -> u32 {
    (cell as u32) << SUM_SHIFT | 1
}

/// Runs the body once for each neighbour. Unlike a loop it is unrolled at every optimisation
/// level, which turns the neighbours into constant offsets. A WASM-4 cart has no room for that.
macro_rules! each_neighbour {
    ($cell:expr, |$neighbour:ident| $body:block) => {
        each_neighbour!(@ $neighbour $body, $cell - C::STRIDE, $cell - 1, $cell + 1, $cell + C::STRIDE)
    };
    (@ $neighbour:ident $body:block, $($at:expr),*) => {
        if cfg!(target_arch = "wasm32") {
            for $neighbour in [$($at),*] $body
        } else {
            $({
                let $neighbour = $at;
                $body
            })*
        }
    };
}

impl<C: Capacity> Board<C> {
    /// One range check that stands in for those of all eight neighbours.
    #[inline(always)]
    pub(super) fn inner(cell: usize) -> usize {
        assert!(cell.wrapping_sub(C::FIRST) < C::SPAN);
        cell
    }

    #[inline(always)]
    pub(super) fn neighbours(cell: usize) -> [usize; 4] {
        [cell - C::STRIDE, cell - 1, cell + 1, cell + C::STRIDE]
    }

    /// The contents of the four neighbours, ORed.
    #[inline(always)]
    pub(super) fn around(&self, cell: usize) -> u8 {
        let window = self.window(cell);
        window[1] | window[C::STRIDE] | window[C::STRIDE + 2] | window[2 * C::STRIDE + 1]
    }

    /// The grid from a cell's lower left diagonal on. Thumb can only add offsets to a pointer.
    #[inline(always)]
    pub(super) fn window(&self, cell: usize) -> &[u8] {
        &self.0.grid().as_ref()[Self::inner(cell) - C::FIRST..][..2 * C::FIRST + 1]
    }

    #[inline(always)]
    pub(super) fn head(&self, cell: usize) -> usize {
        self.0.cells()[cell].head.into()
    }

    #[inline(always)]
    pub(super) fn pseudo_liberties(&self, head: usize) -> usize {
        (self.0.cells()[head].totals & LIBERTY_MASK) as usize
    }

    #[inline(always)]
    pub(super) fn chain_size(&self, head: usize) -> usize {
        ((self.0.cells()[head].totals & ((1 << SUM_SHIFT) - 1)) / ONE_STONE) as usize
    }

    /// The stones of a chain, starting from any of them.
    pub(super) fn chain(&self, first: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(first), move |&stone| {
            Some(usize::from(self.0.cells()[stone].next)).filter(|&next| next != first)
        })
    }

    /// The liberty of a chain in atari.
    #[inline(always)]
    pub(super) fn last_liberty(&self, head: usize) -> Option<usize> {
        if self.pseudo_liberties(head) > 4 { None } else { self.mean_liberty(head) }
    }

    /// If all the pseudo-liberties are one point, that point is their mean.
    #[inline(never)]
    fn mean_liberty(&self, head: usize) -> Option<usize> {
        const RECIPROCALS: [u32; 5] = [0, 1 << 16, 1 << 15, 21846, 1 << 14];
        let sum = self.0.cells()[head].totals >> SUM_SHIFT;
        let cell = ((sum * RECIPROCALS.get(self.pseudo_liberties(head))?) >> 16) as usize;
        if self.colour(cell) != EMPTY {
            return None;
        }
        let contacts = Self::neighbours(cell).into_iter().filter(|&at| self.head(at) == head);
        (contacts.count() == self.pseudo_liberties(head)).then_some(cell)
    }

    /// Whether a stone with no empty neighbour would capture, or join a chain that can breathe.
    #[cfg_attr(target_pointer_width = "32", inline(never))]
    #[cfg_attr(not(target_pointer_width = "32"), inline(always))]
    pub(super) fn survives(&self, cell: usize, colour: u8) -> bool {
        let (cell, cells) = (Self::inner(cell), self.0.cells());
        let [a, b, c, d] = Self::neighbours(cell);
        let heads = [cells[a].head, cells[b].head, cells[c].head, cells[d].head];
        if PIPELINED {
            let saves = |head: u16| {
                let contacts: u32 = heads.iter().map(|&other| u32::from(other == head)).sum();
                let last = cells[usize::from(head)].totals & LIBERTY_MASK == contacts;
                (head != NOWHERE as u16) & (last != (self.colour(head.into()) == colour))
            };
            return saves(heads[0]) | saves(heads[1]) | saves(heads[2]) | saves(heads[3]);
        }
        // With no stone the head is a border cell. An eye's four stones are often one chain.
        let mut judged = NOWHERE as u16;
        for &head in &heads {
            if head == judged || head == NOWHERE as u16 {
                continue;
            }
            judged = head;
            let mut rest = cells[usize::from(head)].totals & LIBERTY_MASK;
            let friend = self.colour(head.into()) == colour;
            if rest <= 4 {
                let touches = |at: usize| u32::from(heads[at] == head);
                rest -= touches(0) + touches(1) + touches(2) + touches(3);
                if friend != (rest == 0) {
                    return true;
                }
            } else if friend {
                return true;
            }
        }
        false
    }

    /// Plays the mover's stone on a legal cell, and gives the turn away.
    #[inline(never)]
    pub(super) fn play_stone(&mut self, cell: usize) {
        // Searching here spares playouts the upkeep of an index.
        if let Some(place) = self.0.empties().iter().position(|&empty| usize::from(empty) == cell) {
            self.unlist(place);
        }
        self.put(cell);
        let state = self.0.state_mut();
        let captures = &mut state.captures[usize::from(state.mover & BLACK)];
        *captures = captures.wrapping_add(state.taken);
    }

    /// The same, for a cell that has been taken off the list of empty ones.
    #[cfg_attr(target_pointer_width = "32", inline(never))]
    #[cfg_attr(not(target_pointer_width = "32"), inline(always))]
    pub(super) fn put(&mut self, cell: usize) {
        let cell = Self::inner(cell);
        let colour = self.state().mover;
        self.0.grid_mut().as_mut()[cell] = colour;
        self.isolate(cell);
        let empty_before = self.state().empty_count;

        let (mut head, mut gained) = (cell, 0u32);
        each_neighbour!(cell, |neighbour| {
            let found = self.colour(neighbour);
            if found == EMPTY {
                gained = gained.wrapping_add(liberty(neighbour));
            }
            if PIPELINED || found != EMPTY && found & STONE != 0 {
                // With no stone this goes to a border cell, where nobody reads it.
                let other = self.head(neighbour);
                let totals = self.add(other, liberty(cell).wrapping_neg());
                if found == colour {
                    head = self.connect(cell, head, other);
                } else if totals & LIBERTY_MASK == 0 && (!PIPELINED || found & STONE != 0) {
                    self.capture(other);
                }
            }
        });
        let totals = self.add(head, gained);

        let taken = self.state().empty_count - empty_before;
        let state = self.0.state_mut();
        state.ko = NOWHERE as u16;
        if taken == 1 && totals << (32 - SUM_SHIFT) == (ONE_STONE + 1) << (32 - SUM_SHIFT) {
            state.ko = (totals >> SUM_SHIFT) as u16;
        }
        state.taken = taken;
        state.last = cell as u16;
        state.mover = colour ^ STONE;
        state.passes = 0;
        state.ply = state.ply.wrapping_add(1);
    }

    /// Connects the new stone at `cell`, whose chain has `head` so far, to the chain at `other`.
    /// Returns the head of the whole.
    #[inline(always)]
    fn connect(&mut self, cell: usize, head: usize, other: usize) -> usize {
        if head == cell {
            self.join(cell, other);
            other
        } else if head == other {
            head
        } else {
            self.merge(head, other)
        }
    }

    /// Takes any stone off `cell`. Its chain may fall apart, so all chains are built again.
    #[cold]
    pub(super) fn lift(&mut self, cell: usize) {
        if self.colour(cell) == EMPTY {
            return;
        }
        self.make_empty(cell);
        for stone in Self::span() {
            let colour = self.colour(stone);
            if colour & STONE == 0 {
                continue;
            }
            self.isolate(stone);
            for neighbour in Self::neighbours(stone) {
                let head = self.head(stone);
                if self.colour(neighbour) == EMPTY {
                    self.add(head, liberty(neighbour));
                } else if neighbour < stone
                    && self.colour(neighbour) == colour
                    && self.head(neighbour) != head
                {
                    self.merge(head, self.head(neighbour));
                }
            }
        }
    }

    /// [`vacate`](Self::vacate) out of line, to save flash where speed does not matter.
    #[inline(never)]
    pub(super) fn make_empty(&mut self, cell: usize) {
        self.vacate(cell);
    }

    /// Makes `cell` empty, at the end of the list of empty cells.
    #[inline(always)]
    fn vacate(&mut self, cell: usize) {
        let place = self.state().empty_count;
        self.0.state_mut().empty_count = place + 1;
        self.0.empties_mut()[usize::from(place)] = cell as u16;
        self.0.grid_mut().as_mut()[cell] = EMPTY;
        self.0.cells_mut()[cell] = Cell { totals: 0, head: NOWHERE as u16, next: NOWHERE as u16 };
    }

    /// Takes the cell at `place` off the list of empty ones.
    #[inline(always)]
    pub(super) fn unlist(&mut self, place: usize) {
        let last = self.state().empty_count - 1;
        self.0.state_mut().empty_count = last;
        self.0.empties_mut()[place] = self.0.empties()[usize::from(last)];
    }

    #[inline(always)]
    fn isolate(&mut self, cell: usize) {
        // Field by field: a whole `Cell` would be built with a 64-bit multiplication.
        let links = &mut self.0.cells_mut()[cell];
        (links.totals, links.head, links.next) = (ONE_STONE, cell as u16, cell as u16);
    }

    #[inline(always)]
    fn add(&mut self, head: usize, amount: u32) -> u32 {
        let totals = &mut self.0.cells_mut()[head].totals;
        *totals = totals.wrapping_add(amount);
        *totals
    }

    /// Splices the ring and totals of the chain at `from` into the one at `into`, and relabels
    /// its head. That is all of it when it is one stone.
    #[inline(always)]
    fn join(&mut self, from: usize, into: usize) {
        let cells = self.0.cells_mut();
        let (old, new) = (cells[from], cells[into]);
        cells[from].head = into as u16;
        cells[from].next = new.next;
        cells[into].next = old.next;
        cells[into].totals = new.totals.wrapping_add(old.totals);
    }

    /// Makes two chains one by relabelling the smaller, and returns its head.
    #[inline(never)]
    fn merge(&mut self, a: usize, b: usize) -> usize {
        let (from, into) = if self.chain_size(a) < self.chain_size(b) { (a, b) } else { (b, a) };
        let cells = self.0.cells_mut();
        let mut stone = usize::from(cells[from].next);
        while stone != from {
            cells[stone].head = into as u16;
            stone = cells[stone].next.into();
        }
        self.join(from, into);
        into
    }

    #[inline(never)]
    pub(super) fn capture(&mut self, head: usize) {
        let captor = self.state().mover;
        let mut stone = head;
        loop {
            let cell = Self::inner(stone);
            stone = self.0.cells()[cell].next.into();
            self.vacate(cell);
            each_neighbour!(cell, |neighbour| {
                if PIPELINED || self.colour(neighbour) == captor {
                    self.add(self.head(neighbour), liberty(cell));
                }
            });
            if stone == head {
                break;
            }
        }
        if PIPELINED {
            // The captured stones gave liberties to one another too.
            self.0.cells_mut()[head].totals = 0;
        }
    }
}
