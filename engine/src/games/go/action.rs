use super::Point;
use crate::game::{Illegal, Move, Side};

/// What a [`Move`] means in Go. Either side may move at any time, as in a game record.
///
/// ```
/// use plyweight::{Move, Side, go::Action};
/// let mv = Move::from(Action::Play(Side::Black, "E5".parse()?));
/// assert_eq!(Action::try_from(mv)?.side(), Some(Side::Black));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Action {
    /// Plays a stone as a normal move.
    Play(Side, Point),
    /// Passes.
    Pass(Side),
    /// Sets up a stone on an empty point, as for a handicap. It is not a move, and may not capture.
    Place(Side, Point),
    /// Removes the stone from a point, as set-up.
    Clear(Point),
    /// Gives a side the turn. If two passes ended the game, this resumes it.
    Turn(Side),
}

impl Action {
    /// The side that makes this move. The set-up actions `Place`, `Clear` and `Turn` give `None`.
    pub const fn side(self) -> Option<Side> {
        match self {
            Action::Play(side, _) | Action::Pass(side) => Some(side),
            _ => None,
        }
    }
}

/// The kind of [`Action::Play`].
pub(super) const PLAY: u16 = 0;
/// The kind of [`Action::Pass`]. The kinds above it are set-up.
const PASS: u16 = 1;

/// From the lowest bit: column (5), row (5), side (1), kind (3).
#[inline(always)]
pub(super) fn encode(kind: u16, side: Side, point: Point) -> Move {
    Move(kind << 11 | (side as u16) << 10 | u16::from(point.row) << 5 | u16::from(point.column))
}

/// The same as [`Action::side`] for a legal move, without decoding the whole move.
pub(super) fn mover_of(Move(bits): Move) -> Option<Side> {
    (bits >> 11 <= PASS).then(|| Side::BOTH[usize::from(bits >> 10 & 1)])
}

impl From<Action> for Move {
    #[inline(always)]
    fn from(action: Action) -> Move {
        let corner = Point { row: 0, column: 0 };
        let (kind, side, point) = match action {
            Action::Play(side, point) => (PLAY, side, point),
            Action::Pass(side) => (PASS, side, corner),
            Action::Place(side, point) => (2, side, point),
            Action::Clear(point) => (3, Side::Black, point),
            Action::Turn(side) => (4, side, corner),
        };
        encode(kind, side, point)
    }
}

impl TryFrom<Move> for Action {
    type Error = Illegal;

    fn try_from(Move(bits): Move) -> Result<Action, Illegal> {
        let side = Side::BOTH[usize::from(bits >> 10 & 1)];
        let point = Point::new(bits as u8 & 31, (bits >> 5) as u8 & 31).ok_or(Illegal::OffBoard)?;
        match (bits >> 11, bits & 1023) {
            (PLAY, _) => Ok(Action::Play(side, point)),
            (PASS, 0) => Ok(Action::Pass(side)),
            (2, _) => Ok(Action::Place(side, point)),
            (3, _) if side == Side::Black => Ok(Action::Clear(point)),
            (4, 0) => Ok(Action::Turn(side)),
            _ => Err(Illegal::NoSuchMove),
        }
    }
}
