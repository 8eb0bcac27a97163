//! The board: where its squares are, and which of them need drawing.

use crate::{
    canvas::{Area, Canvas},
    square::{self, CHOSEN, CURSOR, HINT, LAST, OPEN, SquareImage},
    theme::{Ink, Theme},
};
use embedded_graphics::prelude::*;
use plyweight::{GameName, MoveInfo, Player, Square};

pub const AREA: Area = Area(0, 14, 130, 130);

/// What is drawn on the board beside the pieces.
#[derive(Clone, Copy)]
pub struct Marks {
    pub game: GameName,
    pub moves_pieces: bool,
    /// Whether to dot the squares where a move can go.
    pub openings: bool,
    /// Whether the board is rotated by 180 degrees.
    pub flipped: bool,
    pub cursor: Option<Square>,
    pub hint: Option<MoveInfo>,
    pub chosen: Option<Square>,
    /// Whether to show who owns each point, once the game is scored.
    pub owners: bool,
}

/// What each square of the display shows, so that only changes are drawn.
pub struct Shown([u16; 19 * 19]);

impl Shown {
    pub const NOTHING: Shown = Shown([0; _]);
}

/// The most squares that one call draws, which keeps a frame short.
const SQUARES_A_CALL: usize = 12;

/// Where a board is on the display, in display pixels.
#[derive(Clone, Copy)]
pub struct Geometry {
    /// Columns and rows.
    size: (u8, u8),
    pitch: i32,
    corner: Point,
}

impl Geometry {
    /// Centres a board of this many columns and rows.
    pub fn new<C: Theme>(size: (u8, u8)) -> Geometry {
        let span = AREA.2 * C::SCALE;
        let pitch = span / i32::from(size.0.max(size.1).max(1));
        let margins = Point::new(span, span) - Point::new(size.0.into(), size.1.into()) * pitch;
        Geometry { size, pitch, corner: Point::new(AREA.0, AREA.1) * C::SCALE + margins / 2 }
    }

    pub fn square_at(&self, x: i32, y: i32) -> Option<Square> {
        let line = |at: i32, from: i32, lines: u8| {
            (from..from + self.pitch * i32::from(lines))
                .contains(&at)
                .then(|| ((at - from) / self.pitch) as u8)
        };
        let (column, row) =
            (line(x, self.corner.x, self.size.0)?, line(y, self.corner.y, self.size.1)?);
        Some(Square { column, row })
    }

    /// Whether the squares are so small that a touch needs a second one to confirm it.
    pub fn is_fine<C: Theme>(&self) -> bool {
        self.pitch < 12 * C::SCALE
    }

    /// Draws some of the squares that have changed. Returns whether the board is now up to date.
    pub fn draw<C: Theme, D: DrawTarget<Color = C>>(
        &self,
        canvas: &mut Canvas<'_, D>,
        player: &Player<'_>,
        marks: Marks,
        Shown(shown): &mut Shown,
    ) -> Result<bool, D::Error> {
        let (game, size, pitch) = (marks.game, i32::from(self.size.0), self.pitch);
        let moves_pieces = marks.moves_pieces && !square::is_on_lines(game);
        if shown[0] == 0 {
            let rim = if moves_pieces { Ink::Line } else { Ink::Seam };
            canvas.fill(AREA, if square::is_on_lines(game) { Ink::Wood } else { rim })?;
        }
        let (last, mut allowance, mut open) =
            (player.board().last_move_info(), SQUARES_A_CALL, [0u32; 19]);
        // A bit for each column of each row.
        let bit = |at: Square| (usize::from(at.row) % 19, 1 << (at.column % 32));
        if !square::is_on_lines(game) && marks.openings {
            player.legal_moves(|mv| {
                let info = player.board().move_info(mv).filter(|info| info.from == marks.chosen);
                if let Some((row, column)) = info.and_then(|info| info.to).map(bit) {
                    open[row] |= column;
                }
            });
        }
        for (place, shown) in Square::grid(self.size).zip(shown) {
            let square = turned(place, marks.flipped);
            let mut cell = player.board().cell(square);
            cell.owner = cell.owner.filter(|&owner| marks.owners && cell.piece != Some(owner));
            let touches = |info: Option<MoveInfo>| {
                info.is_some_and(|mv| {
                    mv.to == Some(square) || moves_pieces && mv.from == Some(square)
                })
            };
            let marks = LAST * u8::from(touches(last) && cell.owner.is_none())
                + HINT * u8::from(touches(marks.hint))
                + CURSOR * u8::from(marks.cursor == Some(place))
                + OPEN * u8::from(open[bit(square).0] & bit(square).1 != 0)
                + CHOSEN * u8::from(marks.chosen == Some(square));
            let image = SquareImage {
                game,
                moves_pieces,
                size,
                pitch,
                square,
                cell,
                marks,
                is_star: square::is_star(square, size),
            };
            if *shown == image.code() {
                continue;
            } else if allowance == 0 {
                return Ok(false);
            }
            (*shown, allowance) = (image.code(), allowance - 1);
            let corner = self.corner + Point::new(place.column.into(), place.row.into()) * pitch;
            canvas.paint(corner, pitch, &|x, y| image.pixel(x, y))?;
        }
        Ok(true)
    }
}

/// Converts between a place on the display and its square. Only a chess board is ever flipped.
pub fn turned(place: Square, flipped: bool) -> Square {
    if flipped { Square { column: 7 - place.column, row: 7 - place.row } } else { place }
}
