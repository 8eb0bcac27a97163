//! Writes a game to a file, as SGF, as PGN or in the engine's own format.

use crate::system::{console::say, files};
use anyhow::{Context, Result, bail, ensure};
use plyweight::{GameSession, Outcome, Phase, Player, Side, atomic, go, pgn, sgf};
use std::path::{Path, PathBuf};

/// The file's extension chooses the format.
pub fn save(player: &Player<'_>, session: &GameSession, name: &str) -> Result<()> {
    ensure!(!name.is_empty(), "name the file, as in: save game.sav");
    let you = session.you();
    let bytes = if name.to_lowercase().ends_with(".sgf") {
        let Some(view) = go::view(player) else { bail!("only Go is saved as SGF") };
        let result = match session.phase() {
            Phase::Resigned(side) => Some(["W+R", "B+R"][side.index()].to_owned()),
            Phase::Over(_) => view.score().map(|score| score.result().to_string()),
            _ => None,
        };
        let mut info = vec![(["PW", "PB"][you.index()], "Plyweight")];
        info.extend(result.as_deref().map(|result| ("RE", result)));
        format!("{}\n", sgf::Record::new(view.rules(), player.record(), &info)).into()
    } else if name.to_lowercase().ends_with(".pgn") {
        let start = atomic::start_position(player).context("only chess is saved as PGN")?;
        let ending = match session.phase() {
            Phase::Resigned(side) => {
                Some((Outcome::Win(!side), ["black resigned", "white resigned"][side.index()]))
            }
            Phase::Over(outcome) => Some((outcome, "ended by the rules")),
            _ => None,
        };
        let names = Side::BOTH.map(|side| if side == you { "?" } else { "Plyweight" });
        pgn::Record::new(start, player.record(), names, ending).to_string().into()
    } else {
        let mut bytes = vec![0; player.save_len()];
        player.save(session.tag(player), &mut bytes).map(|_| bytes)?
    };
    files::replace(Path::new(name), bytes).with_context(|| format!("cannot write {name}"))?;
    let program = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    let program = program.file_stem().unwrap_or_default().display();
    say!("Saved. To go on from it: {program} play --side {you} --load \"{name}\"");
    Ok(())
}
