//! A queue of bytes that stores a move in two or three bytes, so that a whole game fits in it.
//!
//! Any bytes come out exactly as they went in. The queue's cells hold one of three things:
//!
//! - An ASCII byte, as it is.
//! - `ESCAPE`, and then a byte that is not ASCII.
//! - Text that matches one of `PATTERNS`. The first cell has its top bit set, the pattern's index in
//!   the next three bits, and four bits of the wildcards' values. Up to two more cells hold the rest.

use heapless::Deque;

const ESCAPE: u8 = 0xff;
/// Packing takes time, so it starts only when this many cells are waiting.
const BACKLOG: usize = 32;

/// Each pattern, with the cells that it takes. Capital letters are wildcards. Every pattern ends with
/// a digit and a space or a line end. The last pattern's first four bits are a digit, so its first
/// cell is never `ESCAPE`.
const PATTERNS: [(&[u8], usize); 8] = [
    (b"FRFR ", 2),
    (b"play S CDE", 2),
    (b"play S FRFRE", 3),
    (b"play S FRXFRE", 3),
    (b"play black CDE", 2),
    (b"play white CDE", 2),
    (b"DD ", 2),
    (b"DDD ", 2),
];

/// The bytes that a wildcard stands for.
struct Wildcard {
    bytes: &'static [u8],
    /// The bits that it takes to name one of them.
    bits: u32,
    /// For each ASCII byte, its place among them counted from 1, or else 0.
    places: [u8; 128],
}

impl Wildcard {
    const fn new(bytes: &'static [u8]) -> Wildcard {
        let (mut places, mut place) = ([0; 128], 0);
        while place < bytes.len() {
            places[bytes[place] as usize] = place as u8 + 1;
            place += 1;
        }
        Wildcard { bytes, bits: bytes.len().next_power_of_two().ilog2(), places }
    }

    #[inline(always)]
    fn named(symbol: u8) -> Option<&'static Wildcard> {
        Some(match symbol {
            b'a'.. | b' ' => return None,
            b'C' => &const { Wildcard::new(b"ABCDEFGHJabcdefghj") },
            b'D' => &const { Wildcard::new(b"0123456789") },
            b'E' => &const { Wildcard::new(b"\n\r") },
            b'F' => &const { Wildcard::new(b"abcdefgh") },
            b'R' => &const { Wildcard::new(b"12345678") },
            b'S' => &const { Wildcard::new(b"bwBW") },
            _ => &const { Wildcard::new(b"-x") },
        })
    }
}

// The small fields come first, as in `Inbox`.
#[repr(C)]
pub struct Packed<const CELLS: usize> {
    /// How many ASCII bytes have been pushed since the last escape or pattern, up to 255.
    plain: u8,
    /// The rest of the pattern that is being read, and the values of its wildcards.
    reading: (&'static [u8], u32),
    cells: Deque<u8, CELLS>,
}

impl<const CELLS: usize> Packed<CELLS> {
    pub const fn new() -> Self {
        Packed { cells: Deque::new(), plain: 0, reading: (&[], 0) }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.reading.0.is_empty()
    }

    /// The free cells.
    pub fn room(&self) -> usize {
        CELLS - self.cells.len()
    }

    /// The caller makes sure of the room: one cell for an ASCII byte, and two for any other.
    pub fn push(&mut self, byte: u8) {
        if byte.is_ascii() {
            self.plain = self.plain.saturating_add(1);
        } else {
            self.plain = 0;
            self.cells.push_back(ESCAPE).ok();
        }
        let may_match = byte <= b' '
            && self.cells.len() > BACKLOG
            && self.cells.back().is_some_and(u8::is_ascii_digit);
        self.cells.push_back(byte).ok();
        if may_match {
            self.pack();
        }
    }

    /// The values of a pattern's wildcards, from the low bits up, if the newest bytes match it.
    #[inline(always)]
    fn matched(&self, pattern: &[u8]) -> Option<u32> {
        let start = self.cells.len().checked_sub(pattern.len())?;
        (pattern.len() <= self.plain.into()).then_some(())?;
        let (mut values, mut bits) = (0, 0);
        for (at, &symbol) in (start..).zip(pattern) {
            let byte = *self.cells.get(at)?;
            if let Some(wildcard) = Wildcard::named(symbol) {
                let place = wildcard.places[usize::from(byte & 0x7f)].checked_sub(1)?;
                (values, bits) = (values | u32::from(place) << bits, bits + wildcard.bits);
            } else if byte != symbol {
                return None;
            }
        }
        Some(values)
    }

    /// Replaces the newest bytes, if they match a pattern.
    #[inline(never)]
    fn pack(&mut self) {
        // From the last, so that an id of three digits is not taken for one of two.
        for (index, &(pattern, size)) in PATTERNS.iter().enumerate().rev() {
            if let Some(values) = self.matched(pattern) {
                pattern.iter().for_each(|_| _ = self.cells.pop_back());
                let cells = [0x80 | (index as u32) << 4 | values & 15, values >> 4, values >> 12];
                cells.iter().take(size).for_each(|&cell| _ = self.cells.push_back(cell as u8));
                self.plain = 0;
                return;
            }
        }
    }

    pub fn pop(&mut self) -> Option<u8> {
        if self.reading.0.is_empty() {
            let first = match self.cells.pop_front()? {
                ESCAPE => return self.cells.pop_front(),
                byte @ ..0x80 => return Some(byte),
                first => first,
            };
            let (pattern, size) = PATTERNS[usize::from(first >> 4 & 7)];
            let mut values = u32::from(first & 15);
            for cell in 1..size {
                values |= u32::from(self.cells.pop_front()?) << (8 * cell - 4);
            }
            self.reading = (pattern, values);
        }
        let ((&symbol, rest), values) = (self.reading.0.split_first()?, self.reading.1);
        self.reading.0 = rest;
        let Some(wildcard) = Wildcard::named(symbol) else { return Some(symbol) };
        self.reading.1 >>= wildcard.bits;
        wildcard.bytes.get(values as usize & ((1 << wildcard.bits) - 1)).copied()
    }
}
