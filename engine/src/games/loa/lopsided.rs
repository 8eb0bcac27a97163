//! The baseline evaluation: that of lopsided, an entry in the LOAPS contest, from its author's
//! write-up. Scores are in 256ths of a point, for the side to move at the root.
//!
//! It has three formulas: far behind, level and far ahead. The write-up leaves two things open.
//! Here "far" means a lead greater than the bonus for connecting. And the outer formulas are
//! shifted so that they meet the level one at that threshold, measured on the root position.

use super::{Position, evaluation::rim, lines::groups, position::CONNECTION_BONUS};
use crate::{
    game::{BaselineContext, Game, Side},
    games::bits::spread,
};

const POINT: i32 = 256;
const DECISIVE: i32 = CONNECTION_BONUS as i32 + 1;

fn count(squares: u64) -> i32 {
    squares.count_ones() as i32
}

/// The number of pieces plus the number of groups, for both sides together.
fn clutter(position: &Position) -> i32 {
    count(position.mine | position.theirs)
        + (groups(position.mine) + groups(position.theirs)) as i32
}

fn behind(position: &Position, lead: i32) -> i32 {
    4 * POINT * lead + clutter(position)
}

fn ahead(position: &Position, lead: i32) -> i32 {
    lead - 4 * POINT * clutter(position)
}

fn level(position: &Position, side: Side, lead: i32) -> i32 {
    let board = position.rules().board();
    // The centre with the squares beside it, and those at its corners. 8x8 has four centre squares.
    let [inner, outer] = if position.rules().has_points() {
        [0x0000_0008_1c08_0000, 0x0000_0014_0014_0000]
    } else {
        [0x0000_0018_1800_0000, 0x0000_3c24_243c_0000]
    };
    let value_of = |own: u64, other: u64| {
        let few = [0, 0, POINT / 3, POINT / 6].get(count(own) as usize).copied().unwrap_or(0);
        let central = count(own & inner) * POINT / 4 + count(own & outer) * POINT / 8;
        let blocked = count(own & rim(board) & spread(other)) * (POINT + 1);
        10 * POINT / groups(own).max(1) as i32 + few - count(spread(own) & board) * POINT / 10
            + central
            - blocked
    };
    let (own, other) = (position.pieces(side), position.pieces(!side));
    POINT * lead + value_of(own, other) - value_of(other, own)
}

pub fn baseline_context(root: &Position) -> BaselineContext {
    let side = root.side_to_move();
    [
        side as i32,
        level(root, side, -DECISIVE) - behind(root, -DECISIVE),
        level(root, side, DECISIVE) - ahead(root, DECISIVE),
    ]
}

pub fn evaluate(position: &Position, &[side, if_behind, if_ahead]: &BaselineContext) -> i32 {
    let side = Side::BOTH[side as usize % 2];
    let score = match position.points_ahead(side) {
        lead if lead <= -DECISIVE => behind(position, lead) + if_behind,
        lead if lead >= DECISIVE => ahead(position, lead) + if_ahead,
        lead => level(position, side, lead),
    };
    if side == position.side_to_move() { score } else { -score }
}

#[test]
fn the_terms_add_up_and_the_cases_meet() {
    let text = "x....../......./..x..../...x.../......./o....../.o....o x";
    let position = Position::parse(super::Rules::LOAPS, text).unwrap();
    let black = 2560 / 2 + 256 / 6 - 17 * 256 / 10 + 64 + 32;
    let white = 2560 / 2 + 256 / 6 - 12 * 256 / 10;
    let baseline_context @ [_, if_behind, if_ahead] = baseline_context(&position);
    assert_eq!(evaluate(&position, &baseline_context), black - white);
    assert_eq!(behind(&position, -14) + if_behind, black - white - 13 * 256 - 1024);
    assert_eq!(ahead(&position, 14) + if_ahead, black - white + 13 * 256 + 1);
}
