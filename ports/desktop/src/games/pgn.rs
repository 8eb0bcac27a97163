//! Portable Game Notation, for atomic chess.

use super::ending::Ending;
use crate::system::console::printable;
use anyhow::{Context, Result, bail, ensure};
use plyweight::{
    Game, Move, Outcome, Player, Side,
    atomic::{self, Position},
};

/// Writes a game as PGN. In the pair of names, Black's is first.
pub fn write(
    start: &Position,
    moves: &[Move],
    [black, white]: [&str; 2],
    ending: Option<&Ending>,
) -> String {
    let result = ending.map_or("*", |ending| match ending.outcome {
        Outcome::Win(side) => ["0-1", "1-0"][side.index()],
        Outcome::Draw => "1/2-1/2",
    });
    let fen = start.to_string();
    let mut tags = vec![("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?")];
    tags.extend([("White", white), ("Black", black), ("Result", result), ("Variant", "Atomic")]);
    tags.extend(ending.map(|ending| ("Termination", &ending.reason[..])));
    if fen != Position::START.to_string() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    let tag = |(name, value)| {
        format!(
            "[{name} \"{}\"]\n",
            printable(value, 200).replace('\\', "\\\\").replace('"', "\\\"")
        )
    };
    let (mut position, mut lines) = (*start, vec![String::new()]);
    let mut number: u32 =
        fen.rsplit(' ').next().and_then(|number| number.parse().ok()).unwrap_or(1);
    let words = moves.iter().enumerate().map(|(ply, &mv)| {
        let word = match position.side_to_move() {
            Side::White => format!("{number}. {}", position.san(mv)),
            Side::Black if ply == 0 => format!("{number}... {}", position.san(mv)),
            Side::Black => position.san(mv).to_string(),
        };
        number += u32::from(position.side_to_move() == Side::Black);
        position.play(mv);
        word
    });
    for word in words.chain([result.into()]) {
        match lines.last_mut() {
            Some(line) if !line.is_empty() && line.len() + word.len() < 79 => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word),
        }
    }
    tags.into_iter().map(tag).collect::<String>() + &lines.join("\n") + "\n\n"
}

/// Loads the main line of the text's first game into a player.
pub fn load(player: &mut Player<'_>, text: &str) -> Result<()> {
    let (mut rest, mut start, mut words, mut depth) = (text, Position::START, Vec::new(), 0usize);
    while let Some(first) = {
        rest = rest.trim_start();
        rest.chars().next()
    } {
        let line = || 1 + text[..text.len() - rest.len()].matches('\n').count();
        let past = |end: char| rest.find(end).map(|at| at + 1);
        let length = match first {
            '[' if !words.is_empty() => break,
            '[' => {
                let (name, value, length) =
                    tag(rest).with_context(|| format!("line {}: a tag has no value", line()))?;
                match &name.trim().to_lowercase()[..] {
                    "fen" => start = value.parse().with_context(|| format!("line {}", line()))?,
                    "variant" => ensure!(
                        value.to_lowercase().contains("atomic"),
                        "the variant is {:?}",
                        printable(value, 30)
                    ),
                    _ => {}
                }
                length
            }
            '{' => past('}').with_context(|| format!("line {}: a comment has no end", line()))?,
            ';' | '%' => past('\n').unwrap_or(rest.len()),
            '(' | ')' => {
                depth = depth.saturating_add_signed(if first == '(' { 1 } else { -1 });
                1
            }
            _ => {
                let length = rest
                    .find(|letter: char| letter.is_whitespace() || "{();".contains(letter))
                    .unwrap_or(rest.len());
                let word = rest[..length].rsplit('.').next().unwrap_or_default();
                match word {
                    _ if depth > 0 || word.is_empty() || word.starts_with('$') => {}
                    "1-0" | "0-1" | "1/2-1/2" | "*" => break,
                    _ if words.len() >= Player::MAX_RECORD.into() => {
                        bail!("it has more than {} moves", words.len())
                    }
                    _ => words.push(word),
                }
                length
            }
        };
        rest = &rest[length..];
    }
    // The game may have continued past a draw that neither player claimed.
    replay(player, &start, &words).or_else(|_| replay(player, &start.playing_on(), &words))
}

/// Returns the name, value and length of the tag at the start of `text`. Tags may share a line.
fn tag(text: &str) -> Option<(&str, &str, usize)> {
    let open = text.find(['"', '\n']).filter(|&at| text.as_bytes()[at] == b'"')?;
    let (value, mut is_escaped) = (&text[open + 1..], false);
    // Some programs do not escape quotes in a value, so only a quote before `]` ends it.
    let (end, last) = value.char_indices().find(|&(at, letter)| {
        let is_quote = letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        letter == '\n' || is_quote && value[at + 1..].trim_start_matches(' ').starts_with(']')
    })?;
    let length = if last == '"' { end + value[end..].find(']')? + 1 } else { end };
    Some((&text[1..open], value[..end].trim(), open + 1 + length))
}

fn replay(player: &mut Player<'_>, start: &Position, words: &[&str]) -> Result<()> {
    atomic::new_game(player, start)?;
    for (ply, word) in (1..).zip(words) {
        let failure = || format!("ply {ply}, {:?}", printable(word, 12));
        player
            .play(player.board().parse_move(word).context("no such move").with_context(failure)?)
            .with_context(failure)?;
    }
    Ok(())
}
