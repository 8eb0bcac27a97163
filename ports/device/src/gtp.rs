//! The firmware's main loop: GTP on a serial line.

use crate::{semihosting, stack::Stack};
use core::ops::Range;
use embedded_alloc::LlffHeap;
use plyweight::{
    Level, Memory, Player,
    go::Rules,
    gtp::{Gtp, Host, State},
};

/// The longest command, in bytes.
const LINE: usize = 256;
/// Ctrl-D, which stands for the end of the input.
const END_OF_INPUT: u8 = 4;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// What a port supplies.
pub trait Board {
    /// The rate of [`ticks`](Board::ticks).
    const TICKS_A_MICROSECOND: u32;

    /// A counter that goes up and wraps.
    fn ticks(&mut self) -> u32;

    fn send(&mut self, byte: u8);

    /// A byte, if one has arrived.
    fn receive(&mut self) -> Option<u8>;

    /// Sleeps until a byte may have arrived.
    fn wait(&mut self);
}

struct Link<B> {
    board: B,
    milliseconds: u32,
    /// The tick at which the count of milliseconds last went up.
    counted: u32,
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

/// Takes the whole heap for a player, and serves GTP until `quit`.
///
/// # Safety
/// Call it once. `heap` must be memory that nothing else uses.
#[inline(always)]
pub unsafe fn serve<B: Board>(board: B, heap: Range<usize>, stack: Stack, level: Level) -> ! {
    let start = heap.start.next_multiple_of(8);
    // SAFETY: the caller vouches for the memory, and nothing has been allocated.
    unsafe { HEAP.init(start, heap.end - start) };
    let mut gtp = defmt::unwrap!(engine(level));
    let mut link = Link { board, milliseconds: 0, counted: 0 };
    let mut busy_since = None;
    loop {
        let now = link.board.ticks();
        match gtp.poll(&mut link) {
            State::Working => busy_since = busy_since.or(Some(now)),
            State::Quit => break,
            state => {
                if let Some(since) = busy_since.take() {
                    let spent = link.board.ticks().wrapping_sub(since) / B::TICKS_A_MICROSECOND;
                    defmt::info!("answered in {=u32} us", spent);
                }
                match link.board.receive() {
                    Some(END_OF_INPUT) => gtp.end_input(),
                    Some(byte) => _ = gtp.push(byte),
                    None if state == State::Idle => link.board.wait(),
                    None => {}
                }
            }
        }
    }
    defmt::info!("peak stack {=u32} bytes", stack.peak());
    semihosting::exit(0)
}

/// Not inlined, so that its temporaries do not stay on the stack.
#[inline(never)]
fn engine(level: Level) -> Option<Gtp<'static, LINE>> {
    let memory = Memory::allocate(HEAP.free())?;
    defmt::info!("{=usize} bytes for the player", memory.bytes());
    Player::go(memory, Rules::default(), level, 0).ok().map(Gtp::new)
}
