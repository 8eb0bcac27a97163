//! How one square looks, a pixel at a time. Offsets are from its middle pixel.

use crate::{
    canvas::is_inked,
    figures::figure,
    pieces::{self, disc},
    theme::{Ink, OPAQUE, Theme},
};
use plyweight::{Cell, GameName, Side, Square};

// What can mark a square.
pub const LAST: u8 = 1;
pub const HINT: u8 = 2;
pub const CURSOR: u8 = 4;
/// A move can go there.
pub const OPEN: u8 = 8;
/// Its piece is about to move.
pub const CHOSEN: u8 = 16;

#[derive(Clone, Copy)]
pub struct SquareImage {
    pub game: GameName,
    pub moves_pieces: bool,
    pub size: i32,
    pub pitch: i32,
    pub square: Square,
    pub cell: Cell,
    pub marks: u8,
    pub is_star: bool,
}

/// Whether pieces stand on the intersections, as in Go. It is a constant in a build with only Go.
#[inline(always)]
pub fn is_on_lines(game: GameName) -> bool {
    let is_only_go = matches!(GameName::BUILT, [GameName::Go]) && !GameName::Custom.is_built();
    is_only_go || game.is(GameName::Go)
}

pub fn is_star(Square { column, row }: Square, size: i32) -> bool {
    let (column, row, last) = (i32::from(column), i32::from(row), size - 1);
    let corner = |line: i32| size > 6 && line.min(last - line) == 2 + i32::from(size > 11);
    let middle = |line: i32| 2 * line == last && size > 7;
    (corner(column) || middle(column))
        && (corner(row) || middle(row))
        && (size > 13 || corner(column) == corner(row))
}

impl SquareImage {
    /// A number that is not 0, and changes whenever the look of this square does.
    pub fn code(&self) -> u16 {
        let code = |side: Option<Side>| side.map_or(0, |side| side as u16 + 1);
        let kind = self.cell.kind.map_or(0, |kind| kind as u16);
        0x8000
            | kind << 9
            | u16::from(self.marks) << 4
            | code(self.cell.owner) << 2
            | code(self.cell.piece)
    }

    pub fn pixel<C: Theme>(&self, x: i32, y: i32) -> C {
        let has = |mark| self.marks & mark != 0;
        let (ground, diameter): (C, _) = match self.game {
            game if is_on_lines(game) => (self.crossing(x, y), self.pitch - 1),
            _ if self.moves_pieces => (self.chequer(x, y), self.pitch * 13 / 16 - 1),
            _ => (self.felt(x, y), self.pitch * 13 / 16 - 1),
        };
        let mut colour = self.contents(ground, diameter | 1, x, y);
        let ring = |diameter| disc(diameter | 1, x, y) - disc((diameter | 1) - 2 * C::SCALE, x, y);
        if let Some(side) = self.cell.piece.filter(|_| has(LAST) && !self.moves_pieces) {
            colour = colour.mix(pieces::ink(!side), ring(diameter / 2));
        }
        // In four colours, a mark must differ from what it is drawn on.
        let is_on_black = !C::SHADED && self.cell.piece == Some(Side::Black);
        let mark = C::ink(if is_on_black { Ink::White } else { Ink::Mark });
        if has(HINT) {
            colour = colour.mix(mark, ring(self.pitch * 2 / 3));
        }
        if has(OPEN) && !is_on_lines(self.game) {
            let dot = if self.cell.piece.is_none() && !self.moves_pieces {
                C::ink(Ink::Seam)
            } else {
                mark
            };
            colour = colour.mix(dot, disc((self.pitch / 4) | 1, x, y));
        }
        let (near, far, edge) = (x.abs().min(y.abs()), x.abs().max(y.abs()), (self.pitch - 1) / 2);
        let on_bracket = far <= edge && far > edge - C::SCALE && 2 * near > edge;
        match has(CURSOR) && on_bracket {
            true if is_on_lines(self.game) => mark,
            true => C::ink(Ink::Mark),
            false => colour,
        }
    }

    fn crossing<C: Theme>(&self, x: i32, y: i32) -> C {
        let within = |line: u8, offset| {
            (line > 0 || offset >= 0) && (i32::from(line) < self.size - 1 || offset <= 0)
        };
        let on_line =
            (x == 0 || y == 0) && within(self.square.column, x) && within(self.square.row, y);
        let star = if self.is_star { disc((self.pitch / 5) | 1, x, y) } else { 0 };
        C::ink(Ink::Wood).mix(C::ink(Ink::Line), if on_line { OPAQUE } else { star })
    }

    fn felt<C: Theme>(&self, x: i32, y: i32) -> C {
        C::ink(if x.min(y) == -self.pitch / 2 { Ink::Seam } else { Ink::Felt })
    }

    /// The last move's squares and the chosen piece's are tinted, or in four colours framed.
    fn chequer<C: Theme>(&self, x: i32, y: i32) -> C {
        let (is_dark, letter) = ((self.square.column + self.square.row) % 2 == 1, C::LETTER);
        let ground = C::ink(if is_dark { Ink::Dark } else { Ink::Light });
        let digit = self.cell.bonus > 0
            && is_inked::<C>(
                b'0' + self.cell.bonus,
                x + letter.width as i32 / 2,
                y + letter.height as i32 / 2,
            );
        let on_rim = x.min(y) == -self.pitch / 2 || x.max(y) == (self.pitch - 1) / 2;
        match self.marks & (LAST | CHOSEN) {
            _ if digit => C::ink(Ink::Line),
            0 => ground,
            LAST if C::SHADED => ground.mix(C::ink(Ink::Accent), OPAQUE * 5 / 8),
            _ if C::SHADED => ground.mix(C::ink(Ink::Felt), OPAQUE * 5 / 8),
            LAST if !on_rim => ground,
            _ => C::ink(Ink::White),
        }
    }

    fn contents<C: Theme>(&self, under: C, diameter: i32, x: i32, y: i32) -> C {
        if (GameName::Atomic.is_built() || GameName::Custom.is_built())
            && let Some((side, kind)) = self.cell.piece.zip(self.cell.kind)
        {
            return figure(under, side, kind, x, y);
        }
        let stone =
            self.cell.piece.map_or(under, |side| pieces::stone(under, side, diameter, x, y));
        match self.cell.owner {
            None => stone,
            Some(owner) if x.abs().max(y.abs()) <= self.pitch / 6 => pieces::ink(owner),
            // A dead stone is drawn half transparent.
            Some(_) if C::SHADED => under.mix(stone, OPAQUE / 2),
            Some(_) => under.mix(stone, OPAQUE * ((x + y) & 1)),
        }
    }
}
