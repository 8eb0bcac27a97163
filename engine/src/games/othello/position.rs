use super::{discs, encode, placement};
use crate::{
    base::Rng,
    game::{Game, Illegal, Move, Outcome, Playout, Side, Square},
    games::{
        BadPosition,
        bits::{self, Bits},
        position_text,
    },
};
use bytemuck::{Pod, Zeroable};
use core::str::FromStr;

/// An Othello position. It parses from 64 characters, `X`, `O` or `-` for the squares a1 to h8, and
/// then the side to move. Text after a semicolon is ignored, as in an `.obf` file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Position {
    pub(super) mine: u64,
    pub(super) theirs: u64,
    /// The mover's legal squares. The set is empty only when the game is over.
    pub(super) moves: u64,
    white: u16,
    skipped: u16,
    pub(super) empties: u32,
}

impl Position {
    /// The starting position.
    pub const START: Position = Position {
        mine: 0x0000_0008_1000_0000,
        theirs: 0x0000_0010_0800_0000,
        moves: 0x0000_1020_0408_0000,
        white: 0,
        skipped: 0,
        empties: 60,
    };

    /// Whose disc is on a square.
    pub fn disc(&self, Square { column, row }: Square) -> Option<Side> {
        let has =
            |&side: &Side| self.discs(side).to_le_bytes()[usize::from(row)] >> column & 1 != 0;
        Side::BOTH.into_iter().filter(|_| column < 8 && row < 8).find(has)
    }

    /// How many discs a side has on the board.
    pub fn count(&self, side: Side) -> u8 {
        self.discs(side).count_ones() as u8
    }

    /// Whether the opponent had no legal move and was just skipped.
    pub fn follows_a_pass(&self) -> bool {
        self.skipped != 0
    }

    /// This position mirrored or rotated, by a `symmetry` from 0 to 7.
    #[must_use]
    pub fn turned(&self, symmetry: u8) -> Position {
        let [mine, theirs, moves] =
            [self.mine, self.theirs, self.moves].map(|set| bits::turn(set, symmetry));
        Position { mine, theirs, moves, ..*self }
    }

    /// Counts the move sequences of `depth` plies, to test move generation. A pass is a ply, and a
    /// game that ends sooner counts once.
    pub fn perft(&self, depth: u8) -> u64 {
        let depth = usize::from(depth).saturating_sub(self.skipped.into());
        let (mut stack, mut height, mut total) = ([(0, 0, Bits(0), 0); 64], 0, 0);
        let mut next = Some((self.mine, self.theirs, depth));
        loop {
            while let Some((mine, theirs, depth)) = next.take() {
                let moves = discs::moves(mine, theirs);
                match depth {
                    0 | 1 => total += if depth == 0 { 1 } else { moves.count_ones().max(1).into() },
                    _ if moves == 0 && discs::moves(theirs, mine) == 0 => total += 1,
                    _ if moves == 0 => next = Some((theirs, mine, depth - 1)),
                    2 => total += two_plies(mine, theirs, moves),
                    _ => (stack[height], height) = ((mine, theirs, Bits(moves), depth), height + 1),
                }
            }
            let Some((mine, theirs, moves, depth)) = stack[..height].last_mut() else {
                return total;
            };
            match moves.next() {
                Some(square) => {
                    let flips = discs::flips(*mine, *theirs, square);
                    next = Some((*theirs ^ flips, *mine ^ flips ^ 1 << square, *depth - 1));
                }
                None => height -= 1,
            }
        }
    }

    fn discs(&self, side: Side) -> u64 {
        if side == self.side_to_move() { self.mine } else { self.theirs }
    }

    /// Computes the mover's legal moves, and passes if there are none.
    fn settle(&mut self) {
        (self.moves, self.skipped) = (discs::moves(self.mine, self.theirs), 0);
        if self.moves == 0 && self.empties > 0 {
            self.skip();
        }
    }

    #[cold]
    fn skip(&mut self) {
        let moves = discs::moves(self.theirs, self.mine);
        if moves != 0 {
            *self = Position {
                mine: self.theirs,
                theirs: self.mine,
                moves,
                white: self.white ^ 1,
                skipped: 1,
                ..*self
            };
        }
    }
}

/// `perft` for two plies. It lists the children first, so that the counting can be vectorised.
fn two_plies(mine: u64, theirs: u64, moves: u64) -> u64 {
    let (mut flipped, mut placed, mut count) = ([0; 64], [0; 64], 0);
    for square in Bits(moves) {
        (flipped[count % 64], placed[count % 64]) =
            (discs::flips(mine, theirs, square), 1 << square);
        count += 1;
    }
    let replies = |(&flips, &disc): (&u64, &u64)| {
        let moves = discs::moves(theirs ^ flips, mine ^ flips ^ disc);
        u64::from((moves | u64::from(moves == 0)).count_ones())
    };
    flipped.iter().zip(&placed).take(count).map(replies).sum()
}

impl FromStr for Position {
    type Err = BadPosition;

    fn from_str(text: &str) -> Result<Position, BadPosition> {
        let mut sets = [0u64; 2];
        let white =
            position_text::read(text, 64, |square, white| sets[usize::from(white)] |= 1 << square)?;
        let (mine, theirs) = (sets[usize::from(white)], sets[usize::from(!white)]);
        let mut position = Position {
            mine,
            theirs,
            white: white.into(),
            empties: (mine | theirs).count_zeros(),
            ..Position::START
        };
        position.settle();
        Ok(position)
    }
}

impl Game for Position {
    type Setup = ();

    fn start(&mut self, (): &()) {
        *self = Position::START;
    }

    #[inline]
    fn side_to_move(&self) -> Side {
        Side::BOTH[usize::from(self.white & 1)]
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| {
            Outcome::from_margin(
                self.side_to_move().signed(discs::final_lead(self.mine, self.theirs)),
            )
        })
    }

    #[inline]
    fn is_over(&self) -> bool {
        self.moves == 0
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        Bits(self.moves).for_each(|square| visit(encode(self.side_to_move(), square)));
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let square = u32::from(mv.0 & 63);
        let flips = discs::flips(self.mine, self.theirs, square);
        (self.mine, self.theirs) = (self.theirs ^ flips, self.mine ^ flips ^ 1 << square);
        (self.white, self.empties) = (self.white ^ 1, self.empties - 1);
        self.settle();
    }

    fn check(&self, mv: Move) -> Result<(), Illegal> {
        match placement(mv).filter(|_| !self.is_over()) {
            None => Err(Illegal::NoSuchMove),
            Some((side, _)) if side != self.side_to_move() => Err(Illegal::OutOfTurn),
            Some((_, square)) if self.disc(square).is_some() => Err(Illegal::Occupied),
            _ if self.moves >> (mv.0 & 63) & 1 == 0 => Err(Illegal::FlipsNothing),
            _ => Ok(()),
        }
    }

    fn may_repeat(&self, _: u32, _: u32) -> bool {
        false
    }
}

impl Playout for Position {
    const SLOTS: usize = 64;

    fn slot(&self, mv: Move) -> Option<u16> {
        Some(mv.0 & 63)
    }

    fn length_cap((): &()) -> u16 {
        64
    }

    fn candidate_at(&self, slot: u16) -> Option<Move> {
        (self.moves >> (slot & 63) & 1 != 0).then(|| encode(self.side_to_move(), slot.into()))
    }

    fn play_random(&mut self, rng: &mut Rng) -> Option<u16> {
        let skipped = rng.below(self.moves.count_ones() as u16);
        let square =
            (0..skipped).fold(self.moves, |moves, _| moves & (moves - 1)).trailing_zeros() as u16;
        self.play(Move(square));
        Some(square)
    }

    /// The last 12 squares need no time, because the search solves them quickly.
    fn moves_left(&self) -> u16 {
        (self.empties as u16).saturating_sub(12) / 2 + 1
    }
}
