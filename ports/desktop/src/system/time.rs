//! Times and clocks, as they are written on the command line.

use anyhow::{Context, Result, bail, ensure};
use plyweight::clock::{Overtime, TimeControl, milliseconds};

const CLOCK_FORMS: &str = "expected a clock such as 64s, 60s+1s, 10m+5x30s or 10m+25/5m";

/// Reads a time into milliseconds. Returns `None` if the text is not a number with a unit.
fn read_time(text: &str, least: u32) -> Result<Option<u32>> {
    let text = text.trim();
    if let Some(time) = milliseconds(text) {
        ensure!(time >= least, "the time must be at least {least}ms");
        return Ok(Some(time));
    }
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(0));
    if let (Ok(number), Some(unit)) =
        (number.trim().parse::<f64>(), milliseconds(&format!("1{unit}")))
        && number * f64::from(unit) > u32::MAX.into()
    {
        bail!("the time must be at most {}s, which is about 49 days", u32::MAX / 1000);
    }
    Ok(None)
}

/// Reads a time such as `500ms` into milliseconds.
pub fn parse_time(text: &str) -> Result<u32> {
    read_time(text, 1)?.context("expected a time such as 500ms, 64s or 10m")
}

/// Reads `64s`, `60s+1s` (increment), `10m+5x30s` (Japanese) or `10m+25/5m` (Canadian).
pub fn parse_clock(text: &str) -> Result<TimeControl> {
    let time = |text: &str, least| read_time(text, least)?.context(CLOCK_FORMS);
    let count = |text: &str, what: &str| {
        let count = text.trim().parse().ok().filter(|&count: &u16| count > 0);
        count.with_context(|| format!("the number of {what} must be from 1 to {}", u16::MAX))
    };
    let read = || {
        let Some((main, extra)) = text.split_once('+') else {
            return Ok(TimeControl { main: time(text, 1)?, overtime: Overtime::None });
        };
        let main = if main.trim() == "0" { 0 } else { time(main, 0)? };
        let overtime = if let Some((periods, period)) = extra.split_once('x') {
            Overtime::Japanese { periods: count(periods, "periods")?, period: time(period, 1)? }
        } else if let Some((stones, period)) = extra.split_once('/') {
            Overtime::Canadian { stones: count(stones, "moves")?, period: time(period, 1)? }
        } else {
            ensure!(main > 0, "an increment needs a main time of at least 1ms");
            Overtime::Increment(time(extra, 0)?)
        };
        Ok(TimeControl { main, overtime })
    };
    read().with_context(|| format!("cannot set --clock to {text:?}"))
}

pub fn describe_time(milliseconds: u32) -> String {
    format!("{}s", f64::from(milliseconds) / 1000.0)
}
