//! Reads a game from a file: a saved game, SGF, PGN or a list of moves.

use crate::{
    games::{go, move_list::play_line, pgn},
    system::files,
};
use anyhow::{Context, Result, ensure};
use plyweight::{BadSave, Error, GameName, GameSession, Player, Save};
use std::path::Path;

/// Loads the file into the player. A saved game also has the user's side and seed, which are
/// returned.
pub fn load(player: &mut Player<'_>, path: &Path) -> Result<Option<GameSession>> {
    let failure = || format!("cannot load {}", path.display());
    let bytes = files::read(path).with_context(failure)?;
    match Save::open(&bytes) {
        Err(Error::BadSave(BadSave::NotASave)) => {
            let text = files::read_text(path)?;
            // Only Go and chess have record formats, SGF and PGN. Other games use a list of moves.
            let has_records = matches!(
                player.setup().map(|setup| setup.game),
                Some(GameName::Go | GameName::Atomic)
            );
            if has_records && text.trim_start().starts_with(['[', '1', '{', ';', '%']) {
                return pgn::load(player, &text).map(|()| None).with_context(failure);
            }
            if !has_records
                || !text
                    .lines()
                    .any(|line| line.split('#').next().is_some_and(|line| line.contains('(')))
            {
                let hint =
                    "it is not a saved game, nor a record or a list of moves for this --game";
                let play = |(number, line)| {
                    play_line(player, line).with_context(|| format!("line {number}"))
                };
                (1..).zip(text.lines()).try_for_each(play).context(hint).with_context(failure)?;
                ensure!(!player.record().is_empty(), "{}: it is empty", failure());
                return Ok(None);
            }
            go::load(player, path, None).map(|()| None)
        }
        save => {
            save.and_then(|save| GameSession::resume(player, save)).map(Some).with_context(failure)
        }
    }
}
