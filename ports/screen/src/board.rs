//! The board: where its squares are, and how they look.

use crate::{
    canvas::{Area, Canvas},
    pieces::{self, disc},
    theme::{Ink, OPAQUE, Theme},
};
use embedded_graphics::prelude::*;
use plyweight::{Cell, GameName, Player, Side, Square};

pub const AREA: Area = Area(0, 14, 130, 130);

/// What is drawn on the board beside the pieces.
#[derive(Clone, Copy)]
pub struct Marks {
    pub game: GameName,
    /// Whether to dot the squares where a move can go.
    pub openings: bool,
    pub cursor: Option<Square>,
    pub hint: Option<Square>,
    /// Whether the game has been counted.
    pub owners: bool,
}

/// What each square of the display shows, so that only changes are drawn.
pub struct Shown([u16; 19 * 19]);

impl Shown {
    pub const NOTHING: Shown = Shown([0; _]);
}

/// Whether any game in this build is played in the squares, and not on the lines.
const HAS_SQUARES: bool = GameName::BUILT.len() > GameName::Go.is_built() as usize;
/// The most squares that one call draws, which keeps a frame short.
const SQUARES_A_CALL: usize = 27;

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
        let is_go = marks.game.is(GameName::Go) || !HAS_SQUARES;
        if shown[0] == 0 {
            canvas.fill(AREA, if is_go { Ink::Wood } else { Ink::Seam })?;
        }
        let mut allowance = SQUARES_A_CALL;
        let last = player.last_gesture().and_then(|gesture| gesture.to);
        for (square, shown) in Square::all(self.size as u8).zip(shown) {
            let mut cell = player.cell(square);
            cell.owner = cell.owner.filter(|&owner| marks.owners && cell.piece != Some(owner));
            let [is_last, is_hint, is_cursor] =
                [last, marks.hint, marks.cursor].map(|at| at == Some(square));
            let code = |side: Option<Side>| side.map_or(0, |side| side as u8 + 1);
            let is_last = is_last && !marks.owners;
            let is_open = !is_go
                && marks.openings
                && player.move_to(Some(square)).is_some_and(|mv| player.check(mv).is_ok());
            let flags = u8::from(is_last)
                | u8::from(is_hint) << 1
                | u8::from(is_cursor) << 2
                | u8::from(is_open) << 3;
            let look = 0x8000 | u16::from(flags << 4 | code(cell.owner) << 2 | code(cell.piece));
            if *shown == look {
                continue;
            } else if allowance == 0 {
                return Ok(false);
            }
            (*shown, allowance) = (look, allowance - 1);
            let is_star = self.is_star(square);
            let corner =
                self.corner + Point::new(square.column.into(), square.row.into()) * self.pitch;
            canvas.paint(corner, self.pitch, &|x, y| {
                let (ground, diameter): (C, _) = match is_go {
                    true => (self.crossing(square, is_star, x, y), self.pitch - 1),
                    false => (self.felt(is_open, x, y), self.pitch * 13 / 16 - 1),
                };
                let mut colour = self.contents(ground, cell, diameter | 1, x, y);
                let ring = |diameter| disc(diameter, x, y) - disc(diameter - 2 * C::SCALE, x, y);
                if let Some(side) = cell.piece.filter(|_| is_last) {
                    colour = colour.mix(pieces::ink(!side), ring(diameter / 2 | 1));
                }
                if is_hint {
                    colour = colour.mix(C::ink(Ink::Mark), ring(self.pitch * 2 / 3 | 1));
                }
                let (near, far, edge) =
                    (x.abs().min(y.abs()), x.abs().max(y.abs()), (self.pitch - 1) / 2);
                let on_bracket = far <= edge && far > edge - C::SCALE && 2 * near > edge;
                let is_dark = !C::SHADED && cell.piece == Some(Side::Black);
                if is_cursor && on_bracket {
                    C::ink(if is_dark { Ink::White } else { Ink::Mark })
                } else {
                    colour
                }
            })?;
        }
        Ok(true)
    }

    fn is_star(&self, Square { column, row }: Square) -> bool {
        let (column, row, last) = (i32::from(column), i32::from(row), self.size - 1);
        let corner =
            |line: i32| self.size > 6 && line.min(last - line) == 2 + i32::from(self.size > 11);
        let middle = |line: i32| 2 * line == last && self.size > 7;
        (corner(column) || middle(column))
            && (corner(row) || middle(row))
            && (self.size > 13 || corner(column) == corner(row))
    }

    /// A point of a Go board.
    fn crossing<C: Theme>(&self, square: Square, is_star: bool, x: i32, y: i32) -> C {
        let within = |line: u8, offset| {
            (line > 0 || offset >= 0) && (i32::from(line) < self.size - 1 || offset <= 0)
        };
        let on_line = (x == 0 || y == 0) && within(square.column, x) && within(square.row, y);
        let star = if is_star { disc(self.pitch / 5 | 1, x, y) } else { 0 };
        C::ink(Ink::Wood).mix(C::ink(Ink::Line), if on_line { OPAQUE } else { star })
    }

    /// A square of an Othello board.
    fn felt<C: Theme>(&self, is_open: bool, x: i32, y: i32) -> C {
        let dot = if is_open { disc(self.pitch / 4 | 1, x, y) } else { 0 };
        C::ink(Ink::Felt)
            .mix(C::ink(Ink::Seam), if x.min(y) == -self.pitch / 2 { OPAQUE } else { dot })
    }

    fn contents<C: Theme>(&self, under: C, cell: Cell, diameter: i32, x: i32, y: i32) -> C {
        let stone = cell.piece.map_or(under, |side| pieces::stone(under, side, diameter, x, y));
        match cell.owner {
            None => stone,
            Some(owner) if x.abs().max(y.abs()) <= self.pitch / 6 => pieces::ink(owner),
            // A dead stone is half there.
            Some(_) if C::SHADED => under.mix(stone, OPAQUE / 2),
            Some(_) => under.mix(stone, OPAQUE * ((x + y) & 1)),
        }
    }
}
