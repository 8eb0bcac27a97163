//! The limits on an outside program's replies, and the faults for breaking them.

use crate::{
    games::agent::{Fault, Turn, forfeit},
    system::{console::printable, time::describe_time},
};
use plyweight::{Move, clock::TimeControl};

/// The most bytes that a program may write before its reply is complete.
pub const REPLY_LIMIT: usize = 1 << 20;
/// The default timeout is the main time, clamped to this range of milliseconds.
const TIMEOUTS: [u32; 2] = [10_000, 60_000];

/// The milliseconds that a program may take over a reply while no clock runs.
pub fn reply_timeout(timeout: Option<u32>, control: Option<TimeControl>) -> u32 {
    let [least, most] = TIMEOUTS;
    timeout.unwrap_or(control.map_or(most, |control| control.main.clamp(least, most)))
}

pub fn silent(command: &str, timeout: u32) -> Fault {
    forfeit(format!("no reply to {command:?} in {}", describe_time(timeout)))
}

pub fn flooded(command: &str) -> Fault {
    forfeit(format!("it flooded its output: over 1 MiB in answer to {command:?}"))
}

/// Reads the move in a reply. The referee checks later whether it is legal.
pub fn parse_move(turn: &Turn<'_>, text: &str) -> Result<Move, Fault> {
    let fault = || forfeit(format!("illegal move: {:?} is not a move", printable(text, 40)));
    turn.referee.board().parse_move(text).ok_or_else(fault)
}
