//! Serves a protocol on standard input and output.

use crate::{console, files};
use anyhow::Result;
use plyweight::host::{Files, Host, Next};
use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, ErrorKind, Read},
    path::Path,
    sync::mpsc::{Receiver, TryRecvError, sync_channel},
    time::Instant,
};

/// The calls that the engine's protocols have in common.
pub trait Protocol {
    fn push(&mut self, byte: u8) -> bool;

    fn end_input(&mut self);

    fn poll(&mut self, host: &mut Desktop) -> Result<Next>;
}

pub fn serve(protocol: &mut impl Protocol) -> Result<()> {
    let mut host = Desktop { start: Instant::now(), output: String::new(), file: Vec::new() };
    let (input, mut bytes) = (read_input(), VecDeque::new());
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

/// Standard input, from a thread, so that an analysis can ask whether any has come.
fn read_input() -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(4);
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer)
            && sender.send(buffer[..count].to_vec()).is_ok()
        {}
    });
    receiver
}

pub struct Desktop {
    start: Instant,
    output: String,
    file: Vec<u8>,
}

impl Host for Desktop {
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

impl Files for Desktop {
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

fn explain(error: io::Error) -> &'static str {
    match error.kind() {
        ErrorKind::NotFound => "no such file or folder",
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "permission denied",
        ErrorKind::IsADirectory => "it is a folder",
        ErrorKind::FileTooLarge => "it is larger than 16 MiB",
        ErrorKind::StorageFull => "the disk is full",
        _ => "the system refused",
    }
}
