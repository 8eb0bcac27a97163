use core::{fmt, str::FromStr};

/// Column letters. Go skips the I.
const LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection of the board's lines, where a stone can be played. Columns and rows count from
/// the lower left corner. A point is not tied to a board, so it may lie outside a small one.
///
/// ```
/// use plyweight::go::Point;
/// let point: Point = "j3".parse()?;
/// assert_eq!((point.column(), point.row()), (8, 2));
/// assert_eq!(point.to_string(), "J3");
/// # Ok::<(), plyweight::go::NotAPoint>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Point {
    pub(super) row: u8,
    pub(super) column: u8,
}

impl Point {
    /// The point at a column and row, both from 0. Returns `None` if either is above 24.
    pub const fn new(column: u8, row: u8) -> Option<Point> {
        if column < 25 && row < 25 { Some(Point { row, column }) } else { None }
    }

    /// Every point of a board, row by row from the top left, as it is drawn.
    pub fn all(size: u8) -> impl Iterator<Item = Point> {
        let size = size.min(25);
        (0..size).rev().flat_map(move |row| (0..size).map(move |column| Point { row, column }))
    }

    /// The column, counted from 0 at the left edge.
    pub const fn column(self) -> u8 {
        self.column
    }

    /// The row, counted from 0 at the bottom edge.
    pub const fn row(self) -> u8 {
        self.row
    }

    /// The letter of its column.
    pub const fn letter(self) -> char {
        LETTERS[self.column as usize] as char
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letter(), u32::from(self.row) + 1)
    }
}

impl FromStr for Point {
    type Err = NotAPoint;

    fn from_str(text: &str) -> Result<Point, NotAPoint> {
        let (letter, tens, ones) = match *text.as_bytes() {
            [letter, ones @ b'1'..=b'9'] => (letter, b'0', ones),
            [letter, tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => (letter, tens, ones),
            _ => return Err(NotAPoint),
        };
        let column = LETTERS.iter().position(|&l| l == letter.to_ascii_uppercase());
        let row = (tens - b'0') * 10 + (ones - b'0') - 1;
        column.and_then(|column| Point::new(column as u8, row)).ok_or(NotAPoint)
    }
}

/// The text is not a letter and a row number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotAPoint;

impl fmt::Display for NotAPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("invalid vertex: expected a letter other than I and a row, such as D4")
    }
}

impl core::error::Error for NotAPoint {}
