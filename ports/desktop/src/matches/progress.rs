//! The progress bar of a long run.

use super::entrant::Entrant;
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// Makes a progress bar on standard error. It is hidden if that is not a terminal, or if a person
/// plays.
pub fn progress_bar(length: usize, entrants: &[Entrant]) -> Result<ProgressBar> {
    if entrants.iter().any(Entrant::is_human) {
        return Ok(ProgressBar::hidden());
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}  {eta} left  {msg}")?;
    Ok(ProgressBar::new(length as u64).with_style(style))
}
