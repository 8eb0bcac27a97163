//! Reads maps and states as the contest writes them.

use super::{
    BadState, Fleet, Planet, Refusal, State,
    limits::{Entry, refuse_if},
};
use crate::game::Side;

impl State<'_> {
    /// Replaces the state by a map, or by a turn's `P` and `F` lines with or without their `go`.
    ///
    /// # Errors
    /// The first line that is malformed or past a limit. The state is then as it was.
    pub fn read(&mut self, text: impl AsRef<[u8]>) -> Result<(), BadState> {
        let text = text.as_ref();
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let lines = text
            .split(|&byte| byte == b'\n')
            .flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
        let mut has_ended = false;
        self.replace((1..=u32::MAX).zip(lines).filter_map(move |(number, line)| {
            match line.split(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii() {
                b"" => None,
                _ if has_ended => Some((number, Err(Refusal::AfterGo))),
                line => {
                    has_ended = line.eq_ignore_ascii_case(b"go");
                    (!has_ended).then(|| (number, entry(line)))
                }
            }
        }))
    }
}

/// The planet or the fleet of a line that has no comment.
pub(crate) fn entry(line: &[u8]) -> Result<Entry, Refusal> {
    let mut words =
        str::from_utf8(line).map_err(|_| Refusal::UnknownLine)?.split_ascii_whitespace();
    match core::array::from_fn(|_| words.next().unwrap_or_default()) {
        ["P" | "p", x, y, owner, ships, growth, "", _] => {
            let read = || {
                let owner = count(owner).filter(|&owner| owner <= 2).map(side)?;
                let (ships, growth) = (count(ships)?, small(growth)?);
                Some(Planet { x: coordinate(x)?, y: coordinate(y)?, owner, ships, growth })
            };
            read().map(Entry::Planet).ok_or(Refusal::BadPlanet)
        }
        ["F" | "f", owner, ships, source, destination, turns, left, ""] => {
            let read = || {
                let (owner, ships) = (side(count(owner)?)?, count(ships)?);
                let (destination, turns_left) = (small(destination)?, small(left)?);
                let fleet = Fleet { owner, ships, destination, turns_left };
                Some((fleet, small(source)?, small(turns)?))
            };
            let (fleet, source, turns) = read().ok_or(Refusal::BadFleet)?;
            refuse_if(fleet.turns_left > turns, Refusal::BadArrival)?;
            Ok(Entry::Fleet(fleet, source))
        }
        ["P" | "p", ..] => Err(Refusal::BadPlanet),
        ["F" | "f", ..] => Err(Refusal::BadFleet),
        _ => Err(Refusal::UnknownLine),
    }
}

fn side(number: u32) -> Option<Side> {
    Side::BOTH.get(number.checked_sub(1)? as usize).copied()
}

/// Parses a whole number. An overflow saturates, so that the error names the limit that it breaks.
pub(super) fn count(text: &str) -> Option<u32> {
    let add = |sum: u32, byte: u8| {
        byte.is_ascii_digit().then(|| sum.saturating_mul(10).saturating_add((byte - b'0').into()))
    };
    text.bytes().try_fold(0, add).filter(|_| !text.is_empty())
}

fn small(text: &str) -> Option<u8> {
    count(text).map(|number| number.min(255) as u8)
}

/// Whether there is a minus, and what follows any sign.
fn signed(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

/// A number such as `-3.25` or `1.2e-05`, to the nearest millionth.
fn coordinate(text: &str) -> Option<i32> {
    let (is_negative, text) = signed(text);
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (is_small, exponent) = signed(exponent);
    let shift = count(exponent)?.min(400) as usize;
    // One digit more than is kept, to round by.
    let kept =
        if is_small { (whole.len() + 7).saturating_sub(shift) } else { whole.len() + 7 + shift };
    let digits = whole.bytes().chain(fraction.bytes());
    digits.clone().next().filter(|_| digits.clone().all(|byte| byte.is_ascii_digit()))?;
    let padded = digits.chain(core::iter::repeat(b'0')).take(kept);
    let tenths = padded.fold(0u64, |sum, byte| (10 * sum + u64::from(byte - b'0')).min(1 << 34));
    let size = ((tenths + 5) / 10) as i32;
    Some(if is_negative { -size } else { size })
}
