//! Writes a game to a file, as SGF, as PGN or in the engine's own format.

use crate::{
    games::{ending::Ending, pgn},
    system::{console::say, files},
};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{Phase, Player, Side, Sitting, sgf};
use std::path::Path;

/// The file's extension chooses the format.
pub fn save(player: &Player<'_>, sitting: &Sitting, name: &str) -> Result<()> {
    ensure!(!name.is_empty(), "name the file, as in: save game.sav");
    let you = sitting.you();
    let bytes = if name.to_lowercase().ends_with(".sgf") {
        let Some(view) = player.go_view() else { bail!("only Go is saved as SGF") };
        let result = match sitting.phase() {
            Phase::Resigned(side) => Some(["W+R", "B+R"][side.index()].to_owned()),
            Phase::Over(_) => view.score().map(|score| score.result().to_string()),
            _ => None,
        };
        let mut info = vec![(["PW", "PB"][you.index()], "Plyweight")];
        info.extend(result.as_deref().map(|result| ("RE", result)));
        format!("{}\n", sgf::Record::new(view.rules(), player.record(), &info)).into()
    } else if name.to_lowercase().ends_with(".pgn") {
        let start = player.atomic_start().context("only chess is saved as PGN")?;
        let ending = match sitting.phase() {
            Phase::Resigned(side) => Some(Ending::loss(side, 'R', format!("{side} resigned"))),
            Phase::Over(outcome) => {
                Some(Ending { outcome, result: String::new(), reason: "ended by the rules".into() })
            }
            _ => None,
        };
        let names = Side::BOTH.map(|side| if side == you { "?" } else { "Plyweight" });
        pgn::write(start, player.record(), names, ending.as_ref()).into()
    } else {
        let mut bytes = vec![0; player.save_len()];
        player.save(sitting.tag(player), &mut bytes).map(|_| bytes)?
    };
    files::replace(Path::new(name), bytes).with_context(|| format!("cannot write {name}"))?;
    say!("Saved. To go on from it: plyweight play --side {you} --load \"{name}\"");
    Ok(())
}
