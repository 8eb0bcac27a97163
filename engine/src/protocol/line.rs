//! Gathers a line, without its comment, padding and control characters.

use heapless::Vec;

/// The byte that a port pushes to mark lost input. It never occurs in UTF-8.
pub(super) const LOST: u8 = 0xff;

/// The text of a line, and whether all of it fitted.
#[derive(Clone, Copy)]
pub(super) struct Text<'a> {
    pub bytes: &'a [u8],
    /// The limit, if the line is past it.
    pub overlong: Option<usize>,
}

#[derive(Default)]
pub(super) struct Line<const LIMIT: usize> {
    bytes: Vec<u8, LIMIT>,
    in_comment: bool,
    overlong: bool,
    complete: bool,
    ended: bool,
}

impl<const LIMIT: usize> Line<LIMIT> {
    pub fn push(&mut self, byte: u8) -> bool {
        if self.is_waiting() {
            return false;
        }
        match byte {
            b'\n' => self.complete = true,
            b'#' => self.in_comment = true,
            _ if self.in_comment => {}
            // Leading or trailing white space does not make a line too long.
            b'\t' | b' ' if self.bytes.is_empty() || self.bytes.is_full() => {}
            b'\t' => self.overlong |= self.bytes.push(b' ').is_err(),
            _ if byte.is_ascii_control() => {}
            _ => self.overlong |= self.bytes.push(byte).is_err(),
        }
        true
    }

    pub fn end(&mut self) {
        self.ended = true;
    }

    pub fn has_ended(&self) -> bool {
        self.ended
    }

    /// Whether a whole line is ready. The end of the input counts as a line, which also ends an
    /// analysis.
    pub fn is_waiting(&self) -> bool {
        self.complete || self.ended
    }

    pub fn text(&self) -> Text<'_> {
        let bytes = self.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.bytes);
        Text { bytes, overlong: self.overlong.then_some(LIMIT) }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        (self.in_comment, self.overlong, self.complete) = (false, false, false);
    }
}
