//! Times and clocks, as the command line writes them.

use anyhow::{Context, Result};
use plyweight::clock::{Overtime, TimeControl, milliseconds};

pub fn parse_time(text: &str) -> Result<u32> {
    milliseconds(text.trim())
        .filter(|&time| time > 0)
        .context("expected a time such as 500ms, 64s or 10m")
}

/// Reads `64s`, `60s+1s` (increment), `10m+5x30s` (Japanese) or `10m+25/5m` (Canadian).
pub fn parse_clock(text: &str) -> Result<TimeControl> {
    let read = || {
        let Some((main, extra)) = text.split_once('+') else {
            return Some(TimeControl { main: parse_time(text).ok()?, overtime: Overtime::None });
        };
        let counted = |(count, period): (&str, &str)| {
            Some((
                count.trim().parse().ok().filter(|&count: &u16| count > 0)?,
                parse_time(period).ok()?,
            ))
        };
        let main = if main.trim() == "0" { 0 } else { milliseconds(main.trim())? };
        let overtime = if let Some(parts) = extra.split_once('x') {
            counted(parts).map(|(periods, period)| Overtime::Japanese { period, periods })?
        } else if let Some(parts) = extra.split_once('/') {
            counted(parts).map(|(stones, period)| Overtime::Canadian { period, stones })?
        } else {
            Overtime::Increment(milliseconds(extra.trim()).filter(|_| main > 0)?)
        };
        Some(TimeControl { main, overtime })
    };
    read().with_context(|| {
        format!("expected a clock such as 64s, 60s+1s, 10m+5x30s or 10m+25/5m, and not {text:?}")
    })
}

pub fn describe_time(milliseconds: u32) -> String {
    format!("{}s", f64::from(milliseconds) / 1000.0)
}
