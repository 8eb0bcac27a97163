//! Serves a protocol on standard input and output.

use super::{console, files, threads};
use anyhow::Result;
use plyweight::{
    Player,
    host::{Files, Host, Next},
};
use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, ErrorKind, Read},
    path::Path,
    sync::{
        Mutex, PoisonError,
        mpsc::{Receiver, TryRecvError, sync_channel},
    },
    time::Instant,
};

/// The calls that the engine's protocols have in common.
pub trait Protocol {
    fn push(&mut self, byte: u8) -> bool;

    fn end_input(&mut self);

    fn poll(&mut self, host: &mut DesktopHost) -> Result<Next>;
}

pub fn serve(protocol: &mut impl Protocol) -> Result<()> {
    let mut host =
        DesktopHost { start: Instant::now(), output: String::new(), file: Vec::new(), touched: 0 };
    let (input, mut bytes) = (read_input()?, VecDeque::new());
    loop {
        let state = protocol.poll(&mut host)?;
        if !host.output.is_empty() {
            console::write(format_args!("{}", std::mem::take(&mut host.output)));
        }
        let arrived = match state {
            Next::Quit => return Ok(()),
            Next::Working => continue,
            _ if !bytes.is_empty() => Ok(Vec::new()),
            Next::Idle => input.recv().map_err(|_| TryRecvError::Disconnected),
            _ => input.try_recv(),
        };
        match arrived {
            Ok(chunk) => bytes.extend(chunk),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => protocol.end_input(),
        }
        while bytes.pop_front_if(|&mut byte| protocol.push(byte)).is_some() {}
    }
}

/// Reads standard input on a thread, so that a running search can check for input without blocking.
fn read_input() -> Result<Receiver<Vec<u8>>> {
    let (sender, receiver) = sync_channel(4);
    threads::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer)
            && sender.send(buffer[..count].to_vec()).is_ok()
        {}
    })?;
    Ok(receiver)
}

pub struct DesktopHost {
    start: Instant,
    output: String,
    file: Vec<u8>,
    /// The bytes of the player's memory that the system has mapped.
    touched: u32,
}

impl DesktopHost {
    /// Has the system map any memory that a new setting has added to the level. Call it after each
    /// poll, so that the work is done before the reply is sent and not on the next move's clock.
    pub fn touch_new_memory(&mut self, player: &mut Player<'_>) {
        if player.level().memory > self.touched {
            self.touched = player.level().memory;
            player.touch_memory();
        }
    }
}

impl Host for DesktopHost {
    fn write(&mut self, text: &str) {
        self.output.push_str(text);
    }

    fn milliseconds(&mut self) -> u32 {
        self.start.elapsed().as_millis() as u32
    }

    fn files(&mut self) -> Option<&mut dyn Files> {
        Some(self)
    }
}

impl Files for DesktopHost {
    fn read(&mut self, name: &str) -> Result<&[u8], &'static str> {
        self.file = files::read(Path::new(name)).map_err(explain)?;
        Ok(&self.file)
    }

    fn write(&mut self, name: &str, contents: &dyn Display) -> Result<(), &'static str> {
        files::replace(Path::new(name), contents.to_string()).map_err(explain)
    }

    fn notice(&mut self, text: &dyn Display) {
        eprintln!("notice: {text}");
    }
}

/// The engine takes an error as a `&'static str`, so each different message is kept for good.
fn explain(error: io::Error) -> &'static str {
    static MESSAGES: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder",
        ErrorKind::PermissionDenied => "permission denied",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::StorageFull => "the disk is full",
        _ => {
            let text = console::printable(&error.to_string(), 200);
            let mut messages = MESSAGES.lock().unwrap_or_else(PoisonError::into_inner);
            messages.iter().copied().find(|&known| known == text).unwrap_or_else(|| {
                let message: &str = text.leak();
                messages.push(message);
                message
            })
        }
    }
}
