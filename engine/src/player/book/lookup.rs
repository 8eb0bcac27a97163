//! Finding the position in a book. Keys are made from what a person sees, so any game can have one.

use super::Player;
use crate::{game::{Cell, Error, Move, Square}, player::book::{Book, Entry}, registry::Builtin, games::with_game};

pub(super) const HAS_BOOKS: bool = cfg!(feature = "books");

/// One of the eight symmetries, and then the square's number.
fn turn(Square { column, row }: Square, size: u8, symmetry: usize) -> u16 {
    let flip =
        |line: u8, bit: usize| u16::from(if symmetry & bit == 0 { line } else { size - 1 - line });
    let (x, y) = (flip(column, 1), flip(row, 2));
    if symmetry & 4 == 0 { y * u16::from(size) + x } else { x * u16::from(size) + y }
}

fn mix(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
    bits ^ bits >> 16
}

impl<'a> Player<'a> {
    /// Gives it a book, in place of any that is built in. It plays from it in that book's game, at
    /// a level that has [`book`](crate::Level::book) set.
    ///
    /// # Errors
    /// [`Error::Unsupported`] without the `books` feature.
    pub fn set_book(&mut self, book: Option<Book<'a>>) -> Result<(), Error> {
        HAS_BOOKS.then(|| self.book = book).ok_or(Error::Unsupported)
    }

    /// What a book would hold to make a move in this position.
    pub fn book_entry(&self, mv: Move) -> Option<Entry> {
        self.check(mv).ok()?;
        let (size, keys) = self.book_keys()?;
        let symmetry = (0..8).min_by_key(|&symmetry| keys[symmetry])?;
        Some(Entry { key: keys[symmetry], signature: self.signature(mv, size, symmetry)? })
    }

    /// The book's move, if it has a legal one.
    #[inline(never)]
    pub(super) fn book_move(&mut self) -> Option<Move> {
        let own = self.book.filter(|book| book.game() == self.game);
        let book = own.or_else(|| with_game!(self.game, G => G::book(self).map(Book::trusted)))?;
        (self.level.book && self.moves < book.plies()).then_some(())?;
        let (size, keys) = self.book_keys()?;
        // Where the position is symmetrical, the seed picks among the move's images.
        let first = usize::from(self.seed.branch(self.moves.into()).below(8));
        let symmetry = (first..first + 8)
            .map(|symmetry| symmetry % 8)
            .min_by_key(|&symmetry| keys[symmetry])?;
        let (wanted, mut found) = (book.find(keys[symmetry])?, None);
        self.legal_moves(|mv| {
            found = found.or((self.signature(mv, size, symmetry) == Some(wanted)).then_some(mv))
        });
        found
    }

    /// The board's size, and the position's key in each orientation.
    fn book_keys(&self) -> Option<(u8, [u32; 8])> {
        let (size, rest) =
            (self.setup()?.size, with_game!(self.game, G => G::circumstances(self))?);
        let mut keys = [mix(mix(rest) ^ (u32::from(size) << 1 | self.side_to_move() as u32)); 8];
        for square in Square::all(size) {
            if let Cell { piece: Some(side), kind, .. } = self.cell(square) {
                let piece = kind.map_or(0, |kind| kind as u32) << 1 | side as u32;
                for (symmetry, key) in keys.iter_mut().enumerate() {
                    *key ^= mix(0x8000_0000 | u32::from(turn(square, size, symmetry)) << 8 | piece);
                }
            }
        }
        if !self.game?.facts().is_symmetric {
            keys[1..].fill(u32::MAX);
        }
        Some((size, keys))
    }

    fn signature(&self, mv: Move, size: u8, symmetry: usize) -> Option<u16> {
        let move_info = self.move_info(mv)?;
        let number = |square| turn(square, size, symmetry);
        let promotion = move_info.promotion.map_or(0, |piece| (piece as u16) << 12);
        Some(
            move_info.to.map_or(u16::MAX, |to| {
                promotion | move_info.from.map_or(0, number) << 6 | number(to)
            }),
        )
    }
}
