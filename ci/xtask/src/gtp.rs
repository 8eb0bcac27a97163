//! Asks a GTP engine questions.

use crate::{
    emulator::{Emulator, Time},
    firmware::Image,
};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// An engine that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Client {
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Client {
    pub fn new(input: ChildStdin, output: ChildStdout) -> Client {
        let (sender, lines) = channel();
        let mut output = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Client { input, lines }
    }

    /// Starts a program, which ends when its input does.
    pub fn spawn(command: &mut Command) -> Result<(Client, Child)> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).context("it has no pipes")?;
        Ok((Client::new(input, output), child))
    }

    pub fn emulated(image: &Image, time: Time) -> Result<(Client, Emulator)> {
        let (emulator, input, output) = Emulator::start(image, time)?;
        Ok((Client::new(input, output), emulator))
    }

    /// The text of the reply. A failure's text is the error.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        writeln!(self.input, "{command}")?;
        let mut reply = String::new();
        loop {
            let line = self
                .lines
                .recv_timeout(PATIENCE)
                .with_context(|| format!("no reply to {command}"))?;
            if line.is_empty() {
                let text = reply
                    .get(1..)
                    .context("an empty line came before the reply")?
                    .trim()
                    .to_owned();
                return if reply.starts_with('=') { Ok(text) } else { Err(anyhow!(text)) };
            }
            reply += &(line + "\n");
        }
    }

    /// Applies settings in the form `name=value,name=value`.
    pub fn set(&mut self, settings: &str) -> Result<()> {
        settings.split(',').try_for_each(|pair| {
            self.ask(&format!("plyweight-set {}", pair.replace('=', " "))).map(drop)
        })
    }

    /// Plays both sides of a new game, to two passes, and returns its moves.
    pub fn self_play(&mut self, seed: u64) -> Result<Vec<String>> {
        self.ask("clear_board")?;
        self.set(&format!("seed={seed},resign=off"))?;
        let mut moves: Vec<String> = Vec::new();
        while !moves.ends_with(&["pass".into(), "pass".into()]) {
            ensure!(moves.len() < 1000, "the game does not end");
            moves.push(self.ask(["genmove b", "genmove w"][moves.len() % 2])?);
        }
        Ok(moves)
    }

    /// Ends an emulator, and returns the number after `prefix` in each log line that has it.
    pub fn finish(mut self, mut emulator: Emulator, prefix: &str) -> Result<Vec<u64>> {
        self.ask("quit")?;
        emulator.wait()?;
        let number = |line: Vec<u8>| {
            String::from_utf8(line)
                .ok()?
                .split_once(prefix)?
                .1
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        };
        match emulator.console.iter().filter_map(number).collect::<Vec<_>>() {
            numbers if numbers.is_empty() => {
                bail!("the log never says {prefix:?}; is DEFMT_LOG set?")
            }
            numbers => Ok(numbers),
        }
    }
}
