//! A board's serial line and timer.

use plyweight::host::Host;

/// Ctrl-D, which stands for the end of the input.
pub const END_OF_INPUT: u8 = 4;

/// What a port supplies.
pub trait Board {
    /// The rate of [`ticks`](Board::ticks).
    const TICKS_A_MICROSECOND: u32;

    /// A counter that goes up and wraps. It is read between slices of thought, so a port that
    /// must be polled can do that here.
    fn ticks(&mut self) -> u32;

    fn send(&mut self, byte: u8);

    /// A byte, if one has arrived. It is not called while the engine thinks.
    fn receive(&mut self) -> Option<u8>;

    /// Sleeps until a byte may have arrived.
    fn wait(&mut self);
}

pub struct Link<B> {
    pub board: B,
    milliseconds: u32,
    /// The tick at which the count of milliseconds last went up.
    counted: u32,
}

impl<B: Board> Link<B> {
    pub fn new(board: B) -> Link<B> {
        Link { board, milliseconds: 0, counted: 0 }
    }

    /// The next byte, unless the line is silent for that many milliseconds.
    pub fn receive_within(&mut self, patience: u32) -> Option<u8> {
        let start = self.milliseconds();
        loop {
            let (late, byte) =
                (self.milliseconds().wrapping_sub(start) > patience, self.board.receive());
            if late || byte.is_some() {
                return byte;
            }
        }
    }

    pub fn receive(&mut self) -> u8 {
        loop {
            match self.board.receive() {
                Some(byte) => return byte,
                None => self.board.wait(),
            }
        }
    }
}

impl<B: Board> Host for Link<B> {
    fn write(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.board.send(byte));
    }

    // A wrap that is slept through loses time, but only differences within a command matter.
    fn milliseconds(&mut self) -> u32 {
        let ticks = 1000 * B::TICKS_A_MICROSECOND;
        let passed = self.board.ticks().wrapping_sub(self.counted) / ticks;
        self.counted = self.counted.wrapping_add(passed * ticks);
        self.milliseconds = self.milliseconds.wrapping_add(passed);
        self.milliseconds
    }
}
