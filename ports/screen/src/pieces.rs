//! The pieces, a pixel at a time. Offsets are from a piece's middle pixel.

use crate::theme::{Ink, OPAQUE, Theme};
use plyweight::Side;

pub fn ink<C: Theme>(side: Side) -> C {
    C::ink([Ink::Black, Ink::White][side.index()])
}

/// How much of a pixel a disc covers.
pub fn disc(diameter: i32, x: i32, y: i32) -> i32 {
    let inside = diameter * diameter - 4 * (x * x + y * y);
    match inside {
        _ if inside >= 2 * diameter => OPAQUE,
        _ if inside <= -2 * diameter => 0,
        _ => OPAQUE / 4 * inside / diameter + OPAQUE / 2,
    }
}

/// A stone, lit from the top left.
pub fn stone<C: Theme>(under: C, side: Side, diameter: i32, x: i32, y: i32) -> C {
    let (black, white, cover) = (C::ink(Ink::Black), C::ink(Ink::White), disc(diameter, x, y));
    let (glint_x, glint_y) = (x + diameter / 5, y + diameter / 5);
    let from_glint = glint_x * glint_x + glint_y * glint_y;
    if !C::SHADED {
        let body = match side {
            Side::Black if 80 * from_glint < diameter * diameter => C::ink(Ink::Line),
            Side::Black => black,
            Side::White => C::ink(Ink::Line).mix(white, disc(diameter - 2, x, y)),
        };
        return under.mix(body, cover);
    }
    let under = under.mix(black, disc(diameter, x - 1, y - 1) / 3);
    if cover == 0 {
        return under;
    }
    let dimness = 32 * from_glint / (diameter * diameter);
    let body = match side {
        Side::Black => black.mix(white, 12 / (2 + dimness)),
        Side::White => white.mix(black, dimness / 4),
    };
    under.mix(body, cover)
}
