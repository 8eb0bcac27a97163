//! The board: where its squares are, and which of them need drawing.

use crate::{
    canvas::{Area, Canvas},
    square::{self, CHOSEN, CURSOR, HINT, LAST, Look, OPEN},
    theme::{Ink, Theme},
};
use embedded_graphics::prelude::*;
use plyweight::{GameName, Gesture, Player, Square};

pub const AREA: Area = Area(0, 14, 130, 130);

/// What is drawn on the board beside the pieces.
#[derive(Clone, Copy)]
pub struct Marks {
    pub game: GameName,
    /// Whether to dot the squares where a move can go.
    pub openings: bool,
    /// Whether the board is turned round.
    pub flipped: bool,
    pub cursor: Option<Square>,
    pub hint: Option<Gesture>,
    pub chosen: Option<Square>,
    /// Whether the game has been counted.
    pub owners: bool,
}

/// What each square of the display shows, so that only changes are drawn.
pub struct Shown([u16; 19 * 19]);

impl Shown {
    pub const NOTHING: Shown = Shown([0; _]);
}

/// The most squares that one call draws, which keeps a frame short.
const SQUARES_A_CALL: usize = 12;

/// A board's place on the display, in its own pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    size: i32,
    pitch: i32,
    corner: Point,
}

impl Grid {
    pub fn new<C: Theme>(size: u8) -> Grid {
        let (size, span) = (i32::from(size.max(1)), AREA.2 * C::SCALE);
        let margin = span % size / 2;
        let corner = Point::new(AREA.0, AREA.1) * C::SCALE + Point::new(margin, margin);
        Grid { size, pitch: span / size, corner }
    }

    pub fn square_at(&self, x: i32, y: i32) -> Option<Square> {
        let line = |at: i32, from: i32| {
            (from..from + self.pitch * self.size)
                .contains(&at)
                .then(|| ((at - from) / self.pitch) as u8)
        };
        Some(Square { column: line(x, self.corner.x)?, row: line(y, self.corner.y)? })
    }

    /// Whether the squares are too small to trust one touch.
    pub fn is_fine<C: Theme>(&self) -> bool {
        self.pitch < 12 * C::SCALE
    }

    /// Returns whether the board is up to date.
    pub fn draw<C: Theme, D: DrawTarget<Color = C>>(
        &self,
        canvas: &mut Canvas<'_, D>,
        player: &Player<'_>,
        marks: Marks,
        Shown(shown): &mut Shown,
    ) -> Result<bool, D::Error> {
        let (game, size, pitch) = (marks.game, self.size, self.pitch);
        if shown[0] == 0 {
            let rim = if game.moves_pieces() { Ink::Line } else { Ink::Seam };
            canvas.fill(AREA, if square::is_on_lines(game) { Ink::Wood } else { rim })?;
        }
        let (last, mut allowance, mut open) = (player.last_gesture(), SQUARES_A_CALL, 0u64);
        let bit = |Square { column, row }| 1 << ((8 * row + column) % 64);
        if !square::is_on_lines(game) && marks.openings {
            player.legal_moves(|mv| {
                let gesture = player.gesture(mv).filter(|gesture| gesture.from == marks.chosen);
                open |= gesture.and_then(|gesture| gesture.to).map_or(0, bit);
            });
        }
        for (place, shown) in Square::all(size as u8).zip(shown) {
            let square = turned(place, marks.flipped);
            let mut cell = player.cell(square);
            cell.owner = cell.owner.filter(|&owner| marks.owners && cell.piece != Some(owner));
            let touches = |gesture: Option<Gesture>| {
                gesture.is_some_and(|mv| {
                    mv.to == Some(square) || game.moves_pieces() && mv.from == Some(square)
                })
            };
            let marks = LAST * u8::from(touches(last) && cell.owner.is_none())
                + HINT * u8::from(touches(marks.hint))
                + CURSOR * u8::from(marks.cursor == Some(place))
                + OPEN * u8::from(open != 0 && open & bit(square) != 0)
                + CHOSEN * u8::from(marks.chosen == Some(square));
            let look = Look {
                game,
                size,
                pitch,
                square,
                cell,
                marks,
                is_star: square::is_star(square, size),
            };
            if *shown == look.code() {
                continue;
            } else if allowance == 0 {
                return Ok(false);
            }
            (*shown, allowance) = (look.code(), allowance - 1);
            let corner = self.corner + Point::new(place.column.into(), place.row.into()) * pitch;
            canvas.paint(corner, pitch, &|x, y| look.pixel(x, y))?;
        }
        Ok(true)
    }
}

/// The square that is shown at a place, and the other way round. Only a chess board is ever flipped.
pub fn turned(place: Square, flipped: bool) -> Square {
    if flipped { Square { column: 7 - place.column, row: 7 - place.row } } else { place }
}
