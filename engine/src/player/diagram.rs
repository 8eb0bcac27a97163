//! Any built-in game's board as plain text.

use super::Player;
use crate::game::{Cell, Square};
use core::fmt::{self, Write};

impl Player<'_> {
    /// The board in ASCII, with `X` for Black and `O` for White, or FEN's letters, and brackets
    /// round the last move.
    /// After a count, `b` and `w` are territory, and `x` and `o` are dead stones.
    pub fn diagram(&self) -> impl fmt::Display + '_ {
        fmt::from_fn(|f| {
            let size = self.setup().map_or(0, |setup| setup.size);
            let name = |column, row| self.square_text(Square { column, row }).unwrap_or_default();
            let last = self.last_move_info().and_then(|move_info| move_info.to);
            f.write_str("  ")?;
            for column in 0..size {
                write!(f, " {}", name(column, 0).get(..1).unwrap_or_default())?;
            }
            for square @ Square { column, row } in Square::all(size) {
                if column == 0 {
                    let name = name(0, row);
                    f.write_str(if name.len() < 3 { "\n " } else { "\n" })?;
                    f.write_str(name.get(1..).unwrap_or_default())?;
                }
                let marked = last.filter(|last| last.row == row).map(|last| last.column);
                f.write_char(match marked {
                    Some(marked) if marked == column => '(',
                    Some(marked) if marked + 1 == column => ')',
                    _ => ' ',
                })?;
                f.write_char(symbol(self.cell(square)))?;
                if marked == Some(column) && column + 1 == size {
                    f.write_char(')')?;
                }
            }
            Ok(())
        })
    }
}

fn symbol(cell: Cell) -> char {
    match (cell.piece, cell.owner) {
        (Some(side), Some(owner)) if side != owner => ['x', 'o'][side.index()],
        (Some(side), _) if let Some(kind) = cell.kind => kind.symbol(side),
        (Some(side), _) => ['X', 'O'][side.index()],
        (None, Some(owner)) => ['b', 'w'][owner.index()],
        (None, None) if cell.bonus > 0 => char::from(b'0' + cell.bonus),
        (None, None) => '.',
    }
}
