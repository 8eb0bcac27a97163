//! Area scoring.

use super::{
    Board, Score,
    storage::{BLACK, BORDER, Capacity, EMPTY, STONE, WHITE},
};

impl<C: Capacity> Board<C> {
    /// Black's lead by area, after komi, with every stone taken to be alive.
    #[inline(never)]
    pub fn area_score(&self) -> Score {
        let mut owners = *self.0.grid();
        self.claim_regions(&mut owners);
        // Four cells to a word: the multiplication adds up its bytes.
        let (words, _) = owners.as_ref().as_chunks::<4>();
        let lead = words.iter().fold(0, |lead, &bytes| {
            let count = |bits: u32| ((bits & 0x0101_0101).wrapping_mul(0x0101_0101) >> 24) as i16;
            let word = u32::from_ne_bytes(bytes);
            lead + count(word) - count(word >> 1)
        });
        Score::from_halves(2 * lead - self.rules().komi().halves())
    }

    /// ORs into each of this board's empty cells the colours of the stones that it can reach.
    #[inline(never)]
    pub(super) fn claim_regions(&self, grid: &mut C::Grid) {
        let empties = &self.0.empties()[..usize::from(self.state().empty_count)];
        Self::spread(grid, empties.iter().map(|&cell| cell.into()));
    }

    /// ORs into each of `cells`, which are empty in `grid`, the colours that reach it.
    #[inline(always)]
    pub(super) fn spread(grid: &mut C::Grid, cells: impl Iterator<Item = usize> + Clone) {
        let grid = grid.as_mut();
        loop {
            let mut again = false;
            for cell in cells.clone() {
                let [a, b, c, d] = Self::neighbours(Self::inner(cell));
                let around = grid[a] | grid[b] | grid[c] | grid[d];
                // Only a change beside another empty cell can go any further.
                again |= around & EMPTY != 0 && around & !grid[cell] != 0;
                grid[cell] |= around;
            }
            if !again {
                return;
            }
        }
    }
}

/// Who owns a cell after [`Board::spread`]: [`BLACK`], [`WHITE`], or [`BORDER`] for nobody.
pub(super) fn owner(reached: u8) -> u8 {
    match reached & STONE {
        colour @ (BLACK | WHITE) => colour,
        _ => BORDER,
    }
}
