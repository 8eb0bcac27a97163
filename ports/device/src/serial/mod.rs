//! The firmware's main loop: on one serial line, GTP for a program and a prompt for a person.

mod console;
mod link;
mod terminal;

pub use link::{Board, END_OF_INPUT};

use crate::{semihosting, stack::Stack};
use core::ops::Range;
use embedded_alloc::LlffHeap;
use link::Link;
use plyweight::{
    GameName, Level, Memory, Player, Setup,
    gtp::{Gtp, State},
};

/// The longest command, in bytes.
const LINE: usize = 256;
/// Milliseconds of silence after Enter that tell a person from a program.
const PAUSE: u32 = 300;

#[global_allocator]
static HEAP: LlffHeap = LlffHeap::empty();

/// A player that has the whole heap.
///
/// # Safety
/// Call it once. `heap` must be memory that nothing else uses.
#[inline(never)]
pub unsafe fn player(heap: Range<usize>, level: Level) -> Player<'static> {
    let start = heap.start.next_multiple_of(8);
    // SAFETY: the caller vouches for the memory, and nothing has been allocated.
    unsafe { HEAP.init(start, heap.end - start) };
    let memory = defmt::unwrap!(Memory::allocate(HEAP.free()));
    defmt::info!("{=usize} bytes for the player", memory.bytes());
    defmt::unwrap!(Player::start(memory, Setup::new(GameName::BUILT[0]), level, 0))
}

/// Serves one connection after another. An emulator exits after the first.
///
/// # Safety
/// As for [`player`].
#[inline(always)]
pub unsafe fn serve<B: Board>(board: B, heap: Range<usize>, stack: Stack, level: Level) -> ! {
    // SAFETY: the caller's.
    let (gtp, link) = (&mut unsafe { engine(heap, level) }, &mut Link::new(board));
    loop {
        while speak_gtp(gtp, link) == Caller::Person {
            gtp.hang_up();
            let Some(command) = console::converse(gtp.player_mut(), link) else { break };
            command.bytes().chain([b'\n']).for_each(|byte| _ = gtp.push(byte));
        }
        defmt::info!("peak stack {=u32} bytes", stack.peak());
        if cfg!(feature = "emulator") {
            semihosting::exit(0)
        }
        gtp.hang_up();
    }
}

/// Not inlined, so that its temporaries do not stay on the stack.
#[inline(never)]
unsafe fn engine(heap: Range<usize>, level: Level) -> Gtp<'static, LINE> {
    // SAFETY: the caller's.
    Gtp::new(unsafe { player(heap, level) })
}

#[derive(PartialEq)]
enum Caller {
    Gone,
    Person,
}

/// A terminal's Enter is a carriage return alone, or else an empty line before any command.
fn speak_gtp<B: Board>(gtp: &mut Gtp<'_, LINE>, link: &mut Link<B>) -> Caller {
    let (mut busy_since, mut last, mut has_spoken) = (None, 0, false);
    loop {
        let now = link.board.ticks();
        match gtp.poll(link) {
            State::Working => busy_since = busy_since.or(Some(now)),
            State::Quit => return Caller::Gone,
            state => {
                if let Some(since) = busy_since.take() {
                    let spent = link.board.ticks().wrapping_sub(since) / B::TICKS_A_MICROSECOND;
                    defmt::info!("answered in {=u32} us", spent);
                }
                let byte = match state {
                    _ if last == b'\r' || last == b'\n' && !has_spoken => {
                        let Some(byte) = link.receive_within(PAUSE) else { return Caller::Person };
                        byte
                    }
                    State::Idle => link.receive(),
                    _ => {
                        let Some(byte) = link.board.receive() else { continue };
                        byte
                    }
                };
                (last, has_spoken) = (byte, has_spoken || byte > b' ');
                if byte == END_OF_INPUT { gtp.end_input() } else { _ = gtp.push(byte) }
            }
        }
    }
}
