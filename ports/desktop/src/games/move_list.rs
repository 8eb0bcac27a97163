//! Reads moves written as plain words, as in a list of openings or a match's `.txt` record.

use crate::system::console::printable;
use anyhow::{Context, Result};
use plyweight::Player;

/// The most letters in a move.
const LONGEST: usize = 5;

/// Plays the moves on one line. `#` starts a comment, and move numbers such as `1.` are skipped.
pub fn play_line(player: &mut Player<'_>, line: &str) -> Result<()> {
    let line = line.split('#').next().unwrap_or_default();
    line.split(|letter: char| letter.is_whitespace() || letter == ',').try_for_each(|word| {
        let (number, rest) = word.split_at(word.rfind('.').map_or(0, |dot| dot + 1));
        play_word(
            player,
            if number.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.')) { rest } else { word },
        )
    })
}

/// Plays one move, or several that are run together, as in `f5d6c4`.
fn play_word(player: &mut Player<'_>, mut word: &str) -> Result<()> {
    while !word.is_empty() {
        let start = |length| Some((player.board().parse_move(word.get(..length)?)?, length));
        let (mv, length) = (1..=LONGEST)
            .rev()
            .find_map(start)
            .with_context(|| format!("{:?} is not a move", printable(word, 10)))?;
        player.play(mv).with_context(|| word[..length].to_owned())?;
        word = &word[length..];
    }
    Ok(())
}
