//! The chess pieces.

use crate::{
    pieces,
    theme::{Ink, OPAQUE, Theme},
};
use plyweight::{Piece, Side};

/// Pawn, knight, bishop, rook, queen and king, side by side.
const DRAWING: [&str; 13] = [
    "............. .....#.#..... ......#...... ............. ......#...... ......#......",
    "............. ....#####.... .....###..... ..##.###.##.. ..#..###..#.. .....###.....",
    ".....###..... ...#######... ....###.#.... ..##.###.##.. ..##..#..##.. ......#......",
    "....#####.... ..##.######.. ...###.###... ..#########.. #.##.###.##.# ..###.#.###..",
    "....#####.... .##########.. ...##.####... ...#######... #.##.###.##.# .###########.",
    ".....###..... ############. ...#######... ....#####.... ##.#######.## .##..###..##.",
    "....#####.... ####..######. ....#####.... ....#####.... .###########. .##..###..##.",
    ".....###..... .##..#######. .....###..... ....#####.... .###########. ..#########..",
    ".....###..... ....#######.. ....#####.... ....#####.... ..#########.. ...#######...",
    "....#####.... ...########.. .....###..... ...#######... ...#######... ...#######...",
    "...#######... ...########.. ...#######... ..#########.. ...#######... ...#######...",
    "..#########.. ..##########. ..#########.. .###########. ..#########.. ..#########..",
    "..#########.. ..##########. .###########. .###########. ..#########.. ..#########..",
];

/// For each piece, a row of 13 bits for each line of the drawing.
static MASKS: [[u16; 13]; 6] = {
    let (mut masks, mut at) = ([[0; 13]; 6], 0);
    while at < 6 * 13 * 13 {
        let (piece, row, column) = (at / 169, at / 13 % 13, at % 13);
        masks[piece][row] |=
            ((DRAWING[row].as_bytes()[14 * piece + column] == b'#') as u16) << column;
        at += 1;
    }
    masks
};

/// A piece with an outline, at offsets from the middle pixel of its square.
pub fn figure<C: Theme>(under: C, side: Side, piece: Piece, x: i32, y: i32) -> C {
    let bit = |x: i32, y: i32| match MASKS[piece as usize].get((y + 6) as usize) {
        Some(row) if (-6..7).contains(&x) => i32::from(row >> (x + 6) & 1),
        _ => 0,
    };
    let (body, black) = (pieces::ink(side), C::ink(Ink::Black));
    if !C::SHADED {
        let is_edge = bit(x - 1, y) | bit(x + 1, y) | bit(x, y - 1) | bit(x, y + 1) != 0;
        let edge = if side == Side::White { black } else { C::ink(Ink::Light) };
        return if bit(x, y) != 0 {
            body
        } else if is_edge {
            edge
        } else {
            under
        };
    }
    // At twice the size, the drawing is blended with its neighbours, which rounds its corners.
    let (column, row, across, down) = (x >> 1, y >> 1, 2 * (x & 1) - 1, 2 * (y & 1) - 1);
    let cover = 9 * bit(column, row)
        + 3 * (bit(column + across, row) + bit(column, row + down))
        + bit(column + across, row + down);
    let light = if side == Side::White { body } else { black.mix(C::ink(Ink::White), 2) };
    under.mix(black, (4 * cover).min(OPAQUE)).mix(light, 3 * (cover - 6))
}
