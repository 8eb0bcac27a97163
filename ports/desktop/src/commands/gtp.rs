//! `plyweight gtp`.

use crate::{
    console, files,
    settings::{CONDUCT, Flags, MEMORY_LIMIT, allocate},
    table::Title,
};
use anyhow::Result;
use plyweight::{
    Player, Setup,
    gtp::{Files, Gtp, Host, State},
};
use std::{
    collections::VecDeque,
    fmt::Display,
    io::{self, ErrorKind, Read},
    path::Path,
    sync::mpsc::{Receiver, TryRecvError, sync_channel},
    time::Instant,
};

/// The longest command, in bytes.
const LINE: usize = 4096;

#[derive(clap::Args)]
pub struct Args {
    /// The game
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    game: Title,
    #[command(flatten)]
    flags: Flags,
}

pub fn run(args: &Args) -> Result<()> {
    let (game, settings) = (args.game.game()?, args.flags.settings()?);
    // The system backs only the pages that are touched, so `plyweight-set memory` has room for free.
    let mut player = Player::start(
        allocate(MEMORY_LIMIT)?,
        Setup::new(game),
        settings.level,
        settings.seed_or_random(),
    )?;
    settings.apply(&mut player)?;
    let mut gtp = Gtp::<LINE>::new(player);
    for (name, value) in args.flags.given() {
        if CONDUCT.contains(&name) {
            gtp.set(name, value).map_err(|error| anyhow::anyhow!("{error}"))?;
        }
    }

    let mut host = Desktop { start: Instant::now(), output: String::new(), file: Vec::new() };
    let (input, mut bytes) = (read_input(), VecDeque::new());
    loop {
        let state = gtp.poll(&mut host);
        if !host.output.is_empty() {
            console::write(format_args!("{}", std::mem::take(&mut host.output)));
        }
        let arrived = match state {
            State::Quit => return Ok(()),
            State::Working => continue,
            _ if !bytes.is_empty() => Ok(Vec::new()),
            State::Idle => input.recv().map_err(|_| TryRecvError::Disconnected),
            State::Listening => input.try_recv(),
        };
        match arrived {
            Ok(chunk) => bytes.extend(chunk),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => gtp.end_input(),
        }
        while bytes.pop_front_if(|&mut byte| gtp.push(byte)).is_some() {}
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

struct Desktop {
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
