//! The rules of Go: which actions are legal, and what they do.

use super::{
    Action, KoRule, Point, Rules,
    action::{PLAY, encode},
    storage::{BLACK, Capacity, EMPTY, NOWHERE, STONE, State, colour_of, side_of},
};
use crate::{Game, Illegal, Move, Outcome, Side};
use bytemuck::{Pod, Zeroable};

/// A Go position of any size from 5 up to its capacity. Name it as [`Board9`](super::Board9) or
/// one of its larger siblings.
///
/// ```
/// use plyweight::{Game, Illegal, Side, go::{Action, Board9, Rules}};
/// let mut board = Board9::new(Rules::default()).unwrap();
/// let mv = Action::Play(Side::Black, "E5".parse()?).into();
/// board.check(mv)?;
/// board.play(mv);
/// assert_eq!(board.check(mv), Err(Illegal::Occupied));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A board alone knows simple ko. A [`Player`](crate::Player) keeps the record that superko needs.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Board<C>(pub(super) C);

impl<C: Capacity> Board<C> {
    /// An empty board, or `None` if the size is past this capacity.
    pub fn new(rules: Rules) -> Option<Self> {
        (usize::from(rules.size()) <= C::SIDE).then(|| {
            let mut board = Self::zeroed();
            board.start(&rules);
            board
        })
    }

    /// The size, komi and ko rule.
    pub fn rules(&self) -> Rules {
        self.state().rules
    }

    /// The stone on a point, if there is one.
    pub fn stone(&self, point: Point) -> Option<Side> {
        let colour = self.colour(self.locate(point).ok()?);
        (colour & STONE != 0).then(|| side_of(colour))
    }

    #[inline(always)]
    pub(super) fn state(&self) -> &State {
        self.0.state()
    }

    #[inline(always)]
    pub(super) fn colour(&self, cell: usize) -> u8 {
        self.0.grid().as_ref()[cell]
    }

    #[inline(always)]
    pub(super) fn cell_of(point: Point) -> usize {
        C::FIRST + usize::from(point.row) * C::STRIDE + usize::from(point.column)
    }

    #[inline(always)]
    pub(super) fn point_of(cell: usize) -> Point {
        // Division by a constant, spelled out because a Cortex-M0 would call a routine.
        let row = ((cell - C::FIRST) * 65536usize.div_ceil(C::STRIDE)) >> 16;
        Point { row: row as u8, column: (cell - C::FIRST - row * C::STRIDE) as u8 }
    }

    /// The cells that may be points.
    pub(super) fn span() -> core::ops::Range<usize> {
        C::FIRST..C::FIRST + C::SPAN
    }

    /// The mover's stone on `cell`.
    pub(super) fn move_at(&self, cell: usize) -> Move {
        encode(PLAY, self.side_to_move(), Self::point_of(cell))
    }

    #[inline(never)]
    fn locate(&self, point: Point) -> Result<usize, Illegal> {
        let inside = point.row.max(point.column) < self.rules().size();
        if inside { Ok(Self::cell_of(point)) } else { Err(Illegal::OffBoard) }
    }

    /// Whether `colour` may play on `cell`.
    pub(super) fn check_stone(&self, cell: usize, colour: u8) -> Result<(), Illegal> {
        if self.colour(cell) != EMPTY {
            Err(Illegal::Occupied)
        } else if self.around(cell) & EMPTY == 0 && !self.survives(cell, colour) {
            Err(Illegal::Suicide)
        } else if cell == usize::from(self.state().ko) && colour == self.state().mover {
            Err(Illegal::Ko)
        } else if self.repeats(cell, colour) {
            Err(Illegal::Repetition)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn pass(&mut self) {
        let State { mover, passes, .. } = *self.state();
        self.hand_over(mover ^ STONE, (passes + 1).min(2));
    }

    /// Ends an action that was not a stone played.
    pub(super) fn hand_over(&mut self, mover: u8, passes: u8) {
        let state = self.0.state_mut();
        let (nowhere, ply) = (NOWHERE as u16, state.ply.wrapping_add(1));
        *state = State { mover, passes, ko: nowhere, last: nowhere, taken: 0, ply, ..*state };
    }

    // A ban is stamped with the ply, so the next action lifts it at no cost to playouts.
    fn repeats(&self, cell: usize, colour: u8) -> bool {
        let ban = self.0.cells()[cell].totals;
        ban & u32::from(colour) != 0 && ban >> 2 == u32::from(self.state().ply)
    }

    fn ban(&mut self, cell: usize, colour: u8) {
        let both = if self.repeats(cell, colour ^ STONE) { STONE } else { colour };
        self.0.cells_mut()[cell].totals = u32::from(self.state().ply) << 2 | u32::from(both);
    }

    /// The cell and colour of the one stone whose play would give `other`'s arrangement.
    fn step_to(&self, other: &Self) -> Option<(usize, u8)> {
        // Every difference must point to the same stone.
        let (mut found, mut removed) = (None, 0);
        for cell in Self::span() {
            let stone = match (self.colour(cell), other.colour(cell)) {
                (now, then) if now == then => continue,
                (EMPTY, then) => (cell, then),
                (now, EMPTY) => {
                    removed += 1;
                    (self.last_liberty(self.head(cell))?, now ^ STONE)
                }
                _ => return None,
            };
            if *found.get_or_insert(stone) != stone {
                return None;
            }
        }
        found.filter(|&(cell, colour)| {
            other.colour(cell) == colour && self.would_capture(cell, colour) == removed
        })
    }
}

impl<C: Capacity> Game for Board<C> {
    type Setup = Rules;

    /// A size past the capacity is cut down to it.
    fn start(&mut self, rules: &Rules) {
        bytemuck::write_zeroes(self);
        let size = rules.size().clamp(Rules::MIN_SIZE, C::SIDE as u8);
        let state = self.0.state_mut();
        state.rules = rules.with_size(size).unwrap_or_default();
        state.mover = BLACK;
        for row in 0..size {
            for column in 0..size {
                self.vacate(Self::cell_of(Point { row, column }));
            }
        }
    }

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        side_of(self.state().mover)
    }

    /// After two passes, the area count with every stone alive.
    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| self.area_score().outcome())
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.state().passes >= 2
    }

    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        for cell in Self::span() {
            if self.check_stone(cell, self.state().mover).is_ok() {
                visit(self.move_at(cell));
            }
        }
        visit(Action::Pass(self.side_to_move()).into());
    }

    fn play(&mut self, mv: Move) {
        let State { mover, passes, .. } = *self.state();
        match Action::try_from(mv) {
            Ok(Action::Play(side, point)) => {
                self.0.state_mut().mover = colour_of(side);
                self.play_stone(Self::cell_of(point));
            }
            // One side passing twice does not end the game.
            Ok(Action::Pass(side)) if colour_of(side) != mover => {
                self.hand_over(mover, passes.max(1));
            }
            Ok(Action::Pass(_)) => self.pass(),
            Ok(Action::Place(side, point)) => {
                self.0.state_mut().mover = colour_of(side);
                self.play_stone(Self::cell_of(point));
                self.hand_over(mover, 0);
            }
            Ok(Action::Clear(point)) => {
                self.lift(Self::cell_of(point));
                self.hand_over(mover, 0);
            }
            Ok(Action::Turn(side)) => self.hand_over(colour_of(side), passes.min(1)),
            Err(_) => {}
        }
    }

    /// Accepts a move by either side, and after two passes, when a dispute is played out.
    fn check(&self, mv: Move) -> Result<(), Illegal> {
        match Action::try_from(mv)? {
            Action::Play(side, point) => self.check_stone(self.locate(point)?, colour_of(side)),
            Action::Place(side, point) => {
                let (cell, colour) = (self.locate(point)?, colour_of(side));
                match self.check_stone(cell, colour) {
                    Err(Illegal::Occupied) => Err(Illegal::Occupied),
                    Err(Illegal::Suicide) => Err(Illegal::Smothers),
                    _ if self.would_capture(cell, colour) > 0 => Err(Illegal::Smothers),
                    _ => Ok(()),
                }
            }
            Action::Clear(point) => self.locate(point).map(drop),
            Action::Pass(_) | Action::Turn(_) => Ok(()),
        }
    }

    fn recall(&mut self, earlier: &Self, then: Move) {
        // A position in the middle of a set-up never stood in the game.
        let Some(moved) = Action::try_from(then).ok().and_then(Action::side) else { return };
        let rule = self.rules().ko();
        if rule != KoRule::Simple
            && let Some((cell, colour)) = self.step_to(earlier)
            && (rule == KoRule::Positional || colour != colour_of(moved))
        {
            self.ban(cell, colour);
        }
    }
}
