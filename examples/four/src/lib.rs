//! Connect Four. Two sides take turns to drop a disc into one of seven columns, and the first with
//! four in a line wins.

#![no_std]

use bytemuck::{Pod, Zeroable};
use plyweight::{
    Cell, Evaluate, Game, GameDef, Games, Grid, Move, MoveInfo, MoveText, Notation, Outcome,
    Playout, Side, Square,
};

/// All that Plyweight needs to know about the game.
pub static FOUR: GameDef =
    GameDef::of::<Four>(128, "four", &()).alpha_beta().notation().grid().symmetries(2).done();

/// The list that is handed to each port.
pub static GAMES: Games = Games::with(&[&FOUR]);

/// A position: Black's discs and White's.
///
/// A square is bit `8 * column + height`. The two spare bits of each column stop a line from
/// running on into the next column.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Four([u64; 2]);

const BOTTOM: u64 = 0x01_0101_0101_0101;
const BOARD: u64 = BOTTOM * 0b11_1111;

/// A move holds its side as well as its square, because [`Grid::move_info`] must tell both later.
fn encode(side: Side, square: u32) -> Move {
    Move((side as u16) << 6 | square as u16)
}

/// The squares that would give these discs four in a line.
fn completions(discs: u64) -> u64 {
    let along = |step: u32| {
        let (before, after) =
            (discs << step & discs << (2 * step), discs >> step & discs >> (2 * step));
        before & (discs << (3 * step) | discs >> step)
            | after & (discs >> (3 * step) | discs << step)
    };
    (along(1) | along(7) | along(8) | along(9)) & BOARD
}

impl Four {
    fn filled(&self) -> u64 {
        self.0[0] | self.0[1]
    }

    /// The lowest empty square of each column.
    fn playable(&self) -> u64 {
        (self.filled() + BOTTOM) & BOARD
    }

    /// The empty squares that would win for a side.
    fn threats(&self, side: Side) -> u64 {
        completions(self.0[side.index()]) & !self.filled()
    }

    /// The move that drops a disc into a column, unless that column is full.
    fn drop_into(&self, column: u8) -> Option<Move> {
        let height = self.filled().to_le_bytes()[..7].get(usize::from(column))?.trailing_ones();
        (height < 6).then(|| encode(self.side_to_move(), 8 * u32::from(column) + height))
    }
}

impl Game for Four {
    type Setup = ();

    fn start(&mut self, (): &()) {
        self.0 = [0; 2];
    }

    fn side_to_move(&self) -> Side {
        Side::BOTH[self.filled().count_ones() as usize % 2]
    }

    fn outcome(&self) -> Option<Outcome> {
        let last = !self.side_to_move();
        let pairs = |discs: u64, step: u32| discs & discs >> step;
        let fours = |step| pairs(pairs(self.0[last.index()], step), 2 * step);
        let has_won = fours(1) | fours(7) | fours(8) | fours(9) != 0;
        has_won.then_some(Outcome::Win(last)).or((self.filled() == BOARD).then_some(Outcome::Draw))
    }

    /// The middle columns come first, as they are usually best and alpha-beta tries them in order.
    fn legal_moves(&self, visit: impl FnMut(Move)) {
        [3, 2, 4, 1, 5, 0, 6]
            .into_iter()
            .filter_map(|column| self.drop_into(column))
            .for_each(visit);
    }

    fn play(&mut self, Move(bits): Move) {
        self.0[usize::from(bits >> 6)] |= 1 << (bits & 63);
    }

    fn may_repeat(&self, _: u32, _: u32) -> bool {
        false
    }
}

impl Playout for Four {
    const SLOTS: usize = 56;

    /// Playout statistics are kept for the square where a disc lands.
    fn slot(&self, Move(bits): Move) -> Option<u16> {
        Some(bits & 63)
    }

    fn length_cap((): &()) -> u16 {
        42
    }
}

impl Evaluate for Four {
    const NODE_COST: u32 = 4;
    const NODES: [u32; 2] = [25_000, 250_000];
    const MOST_MOVES: usize = 7;

    /// Counts each side's threats. When the board fills up, Black gets the odd rows and White the
    /// even ones, so a threat on those is worth more.
    fn evaluate(&self) -> i32 {
        let mover = self.side_to_move();
        let [own, other] = [mover, !mover].map(|side| self.threats(side));
        let forced = other & self.playable();
        if own & self.playable() != 0 {
            return 10_000;
        } else if forced & forced.wrapping_sub(1) != 0 || forced << 1 & other != 0 {
            return -10_000;
        }
        let score = |side: Side, threats: u64| {
            let (discs, own_rows) = (self.0[side.index()], (BOTTOM * 0b01_0101) << side.index());
            let middle = (discs & 0x3f << 24).count_ones() + (discs & 0x1e_1e1e << 16).count_ones();
            (50 * threats.count_ones() + 250 * (threats & own_rows).count_ones() + 50 * middle)
                as i32
        };
        // A threat just above one of the other side's is never reached.
        score(mover, own & !(other << 1)) - score(!mover, other & !(own << 1))
    }

    fn key(&self) -> u64 {
        plyweight::hash(self.0)
    }

    fn plies_left(&self) -> u8 {
        42 - self.filled().count_ones() as u8
    }
}

/// A move is written as its column, from `a` to `g`.
impl Notation for Four {
    fn move_text(Move(bits): Move) -> Option<MoveText> {
        let column = usize::from(bits >> 3 & 7);
        MoveText::new("abcdefg".get(column..=column)?)
    }

    fn parse_move(&self, text: &str) -> Option<Move> {
        let &[letter] = text.as_bytes() else { return None };
        self.drop_into(letter.to_ascii_lowercase().wrapping_sub(b'a'))
    }
}

impl Grid for Four {
    fn size(&self) -> (u8, u8) {
        (7, 6)
    }

    fn cell(&self, Square { column, row }: Square) -> Cell {
        let has_disc = |side: &Side| self.0[side.index()] >> (8 * column + 5 - row) & 1 != 0;
        Cell::new(Side::BOTH.into_iter().filter(|_| column < 7 && row < 6).find(has_disc))
    }

    fn move_info(&self, Move(bits): Move) -> Option<MoveInfo> {
        let (column, row) = (bits as u8 >> 3 & 7, 5u8.checked_sub(bits as u8 & 7)?);
        let side = *Side::BOTH.get(usize::from(bits >> 6)).filter(|_| column < 7)?;
        Some(MoveInfo::new(side, None, Some(Square { column, row })))
    }

    /// A touch anywhere in a column drops a disc into it.
    fn move_between(&self, _: Option<Square>, to: Option<Square>) -> Option<Move> {
        self.drop_into(to?.column)
    }
}
