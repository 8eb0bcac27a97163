//! Holds the input of a serial line that has no flow control, until the engine can read it.
//!
//! When the queue is full, bytes are lost. The reader still gets one line for each command that was
//! sent. A line that lost bytes holds [`DAMAGED`], so the protocols refuse it with one error.

mod packed;

use packed::Packed;

/// Ctrl-D, which stands for the end of the input.
pub const END_OF_INPUT: u8 = 4;
/// Marks a line that lost bytes. No UTF-8 text holds it.
pub const DAMAGED: u8 = 0xff;

/// The cells that a line needs to go on: two for its next byte, and three to mark it and end it.
const TO_CONTINUE: usize = 5;
/// The cells that a line needs to start. With these, a GTP id is never cut short.
const TO_START: usize = TO_CONTINUE + "4294967295 ".len();

/// What the line that is arriving has held so far.
#[derive(Clone, Copy, PartialEq)]
enum Line {
    Blank,
    Digits(u32),
    /// A command, with its GTP id.
    Command(Option<u32>),
    /// Only a comment, which gets no reply.
    Comment,
}

impl Line {
    #[inline(always)]
    fn after(self, byte: u8) -> Line {
        match (self, byte) {
            (Line::Command(_) | Line::Comment, _) | (Line::Blank, ..=b' ') => self,
            (Line::Blank, b'#') => Line::Comment,
            (Line::Blank, b'0'..=b'9') => Line::Digits((byte - b'0').into()),
            (Line::Digits(id @ ..=0x1999_9999), b'0'..=b'9') => (10 * id)
                .checked_add((byte - b'0').into())
                .map_or(Line::Command(None), Line::Digits),
            (Line::Digits(id), b' ' | b'\t' | b'#') => Line::Command(Some(id)),
            _ => Line::Command(None),
        }
    }
}

/// What becomes of the line that is arriving.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Queued,
    /// Its start is queued, marked and ended. The rest is dropped.
    Cut,
    /// All of it is dropped, and it is counted in `Lost`.
    Dropped,
}

/// The commands that were dropped whole. They came after all that is in the queue.
struct Lost {
    count: u32,
    /// How many of them, from the first, had ids that count up by one from `id`.
    numbered: u32,
    id: u32,
    /// The first letters of the last four, the latest in the low byte. By these a protocol knows a
    /// dropped `go` or `isready`, which the other end is waiting to have answered.
    initials: u32,
    /// Whether the end of the input was dropped.
    has_end: bool,
}

impl Lost {
    fn add(&mut self, id: Option<u32>, initial: u8) {
        self.initials = self.initials << 8 | u32::from(initial);
        if self.count == 0 {
            self.id = id.unwrap_or(0);
        }
        if self.numbered == self.count && id == Some(self.id.wrapping_add(self.count)) {
            self.numbered += 1;
        }
        self.count = self.count.saturating_add(1);
    }

    fn is_empty(&self) -> bool {
        self.count == 0 && !self.has_end
    }
}

/// A receive interrupt pushes, and the main loop pops. `CELLS` is the queue's size in bytes.
// The small fields come first, where a Cortex-M0 reaches them in one instruction.
#[repr(C)]
pub struct Inbox<const CELLS: usize> {
    line: Line,
    fate: Fate,
    /// The first byte of that line.
    initial: u8,
    /// Whether the last byte was a carriage return that was queued. GTP needs its line feed too.
    awaits_line_feed: bool,
    lost: Lost,
    queue: Packed<CELLS>,
}

impl<const CELLS: usize> Inbox<CELLS> {
    pub const EMPTY: Self = Inbox {
        queue: Packed::new(),
        line: Line::Blank,
        fate: Fate::Queued,
        initial: 0,
        awaits_line_feed: false,
        lost: Lost { count: 0, numbered: 0, id: 0, initials: 0, has_end: false },
    };

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty() && self.lost.is_empty()
    }

    /// Whether any next byte would be kept.
    pub fn has_room(&self) -> bool {
        self.queue.room() >= TO_START && self.lost.is_empty()
    }

    pub fn push(&mut self, byte: u8) {
        if core::mem::take(&mut self.awaits_line_feed) && byte == b'\n' {
            return self.queue.push(byte);
        }
        if self.queue.room() < TO_CONTINUE || self.line == Line::Blank && !self.has_room() {
            self.damage();
        }
        if self.fate == Fate::Queued {
            self.queue.push(byte);
        }
        if !matches!(byte, b'\n' | b'\r' | END_OF_INPUT) {
            if self.line == Line::Blank {
                self.initial = byte;
            }
            self.line = self.line.after(byte);
            return;
        }
        if let (Fate::Dropped, Line::Command(id)) = (self.fate, self.line.after(b' ')) {
            self.lost.add(id, self.initial);
        }
        self.lost.has_end |= byte == END_OF_INPUT && self.fate != Fate::Queued;
        self.awaits_line_feed = byte == b'\r' && self.fate == Fate::Queued;
        (self.line, self.fate) = (Line::Blank, Fate::Queued);
    }

    /// Has the line that is arriving refused. Call it when the UART reports an overrun.
    #[inline(never)]
    pub fn damage(&mut self) {
        if self.fate != Fate::Queued {
            return;
        }
        if self.line == Line::Blank {
            self.fate = Fate::Dropped;
            return;
        }
        if self.line != Line::Comment {
            self.queue.push(DAMAGED);
        }
        self.queue.push(b'\n');
        self.fate = Fate::Cut;
    }

    pub fn pop(&mut self) -> Option<u8> {
        self.queue.pop().or_else(|| self.replace_lost())
    }

    /// Queues a damaged line in place of the oldest command that was dropped, and starts to read it.
    #[inline(never)]
    fn replace_lost(&mut self) -> Option<u8> {
        let lost = &mut self.lost;
        if lost.count == 0 {
            return core::mem::take(&mut lost.has_end).then_some(END_OF_INPUT);
        }
        if lost.numbered > 0 {
            for place in (0..=lost.id.checked_ilog10().unwrap_or(0)).rev() {
                self.queue.push(b'0' + (lost.id / 10u32.pow(place) % 10) as u8);
            }
            self.queue.push(b' ');
            (lost.id, lost.numbered) = (lost.id.wrapping_add(1), lost.numbered - 1);
        }
        lost.count -= 1;
        let initial = lost.initials.unbounded_shr(lost.count.min(4) * 8) as u8;
        if matches!(initial, b'g' | b'i') {
            self.queue.push(initial);
        }
        self.queue.push(DAMAGED);
        self.queue.push(b'\n');
        self.queue.pop()
    }
}
