//! Runs an image in QEMU.

use crate::{
    build::{
        firmware::Image,
        process::{attend, die_with_parent},
    },
    emulate::qemu,
    target_folder,
};
use anyhow::{Context, Result, ensure};
use defmt_decoder::{DecodeError, Table};
use std::{
    io::{self, IsTerminal, Read, Write},
    net::TcpListener,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
};

/// The firmware takes this byte for the end of its input.
const END_OF_INPUT: u8 = 4;

/// What the emulated timers measure.
#[derive(Clone, Copy, PartialEq)]
pub enum Time {
    Real,
    /// A nanosecond is one instruction.
    Instructions,
}

/// A running emulator. Dropping it stops it.
pub struct Emulator {
    child: Child,
    /// What the firmware wrote to the console: a decoded log line at a time, or for an image with
    /// no log, all its bytes at the end.
    pub console: Receiver<Vec<u8>>,
}

/// Runs an image in a window, or failing that behind a VNC server on this machine.
pub fn show(image: &Image) -> Result<()> {
    let (mut qemu, elf, displays) =
        (qemu::command(image)?, image.build()?, qemu::ask(&["-display", "help"])?);
    let has_desktop = !cfg!(target_os = "linux")
        || ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    match ["gtk", "sdl", "cocoa"]
        .into_iter()
        .find(|name| has_desktop && displays.lines().any(|line| line == *name))
    {
        Some(window) => qemu.args(["-display", &format!("{window},show-cursor=on")]),
        None => {
            eprintln!(
                "QEMU has no window here (on Debian, install qemu-system-gui). Point a VNC viewer at 127.0.0.1:5900."
            );
            qemu.args(["-display", "vnc=127.0.0.1:0"])
        }
    };
    eprintln!("This terminal works as a pad too: arrows, Enter, Tab, and q to quit.");
    qemu.args([
        "-chardev",
        "null,id=log",
        "-semihosting-config",
        "enable=on,chardev=log",
        "-kernel",
    ]);
    attend(qemu.arg(elf).current_dir(target_folder()))
}

impl Emulator {
    /// Builds and starts an image. Also returns the two ends of its serial line.
    pub fn start(image: &Image, time: Time) -> Result<(Emulator, ChildStdin, ChildStdout)> {
        Emulator::start_with(image, |qemu| {
            if time == Time::Instructions {
                qemu.args(["-icount", "shift=0"]);
            }
        })
    }

    /// The same, with changes to QEMU's command.
    pub fn start_with(
        image: &Image,
        adjust: impl FnOnce(&mut Command),
    ) -> Result<(Emulator, ChildStdin, ChildStdout)> {
        let (mut qemu, elf) = (qemu::command(image)?, image.build()?);
        let table = Table::parse(&std::fs::read(&elf)?)?.filter(|_| !image.is_bare());
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let console =
            format!("socket,id=console,host=127.0.0.1,port={}", listener.local_addr()?.port());
        adjust(qemu.args(["-display", "none", "-chardev", &console]));
        if image.is_for_a_board() {
            // As on the board: the file that is flashed, and no debugger.
            let file = image.package()?.display().to_string().replace(',', ",,");
            qemu.arg("-device").arg(format!("loader,file={file}"));
        } else {
            qemu.args(["-semihosting-config", "enable=on,chardev=console", "-kernel"]).arg(elf);
        }

        die_with_parent(&mut qemu);
        let mut child = qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let ends = child.stdin.take().zip(child.stdout.take());

        let (sender, console) = channel();
        thread::spawn(move || relay(listener.accept()?.0, table, |bytes| _ = sender.send(bytes)));
        let emulator = Emulator { child, console };
        let (input, mut output) = ends.context("QEMU has no pipes")?;
        if !image.is_bare() {
            output.read_exact(&mut [0]).context("the firmware did not start")?;
        }
        Ok((emulator, input, output))
    }

    /// Once it has exited: for each prefix, the number after it in each log line that has it.
    pub fn figures<const N: usize>(&self, prefixes: [&str; N]) -> Result<[Vec<u64>; N]> {
        let log = Vec::from_iter(self.console.iter().flat_map(String::from_utf8));
        let figures = prefixes.map(|prefix| {
            let number =
                |line: &String| line.split_once(prefix)?.1.split_whitespace().next()?.parse().ok();
            Vec::from_iter(log.iter().filter_map(number))
        });
        ensure!(
            !figures.iter().any(Vec::is_empty),
            "the log lacks one of {prefixes:?}; is DEFMT_LOG set?"
        );
        Ok(figures)
    }

    /// Waits for the firmware to exit, and fails unless it did so normally.
    pub fn wait(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        ensure!(status.success(), "the firmware failed: {status}");
        Ok(())
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn relay(mut stream: impl Read, table: Option<Table>, send: impl Fn(Vec<u8>)) -> io::Result<()> {
    let Some(table) = table else {
        let mut bytes = Vec::new();
        return stream.read_to_end(&mut bytes).map(|_| send(bytes));
    };
    let (mut decoder, mut buffer) = (table.new_stream_decoder(), [0; 1024]);
    while let count @ 1.. = stream.read(&mut buffer)? {
        decoder.received(&buffer[..count]);
        loop {
            match decoder.decode() {
                Ok(frame) => send(frame.display(false).to_string().into_bytes()),
                Err(DecodeError::Malformed) => send(b"(a damaged log frame)".into()),
                Err(DecodeError::UnexpectedEof) => break,
            }
        }
    }
    Ok(())
}

/// Joins an image's serial line to standard input and output. Unless a person is there, its log
/// goes to standard error.
pub fn connect(image: &Image) -> Result<()> {
    if io::stdin().is_terminal() {
        eprintln!("Press Enter for a board. Type quit to leave.");
        let mut qemu = qemu::command(image)?;
        qemu.args([
            "-display",
            "none",
            "-chardev",
            "null,id=log",
            "-semihosting-config",
            "enable=on,chardev=log",
        ]);
        return attend(qemu.arg("-kernel").arg(image.build()?));
    }
    let (mut emulator, mut input, mut output) = Emulator::start(image, Time::Real)?;
    let console = std::mem::replace(&mut emulator.console, channel().1);
    let log = thread::spawn(move || {
        console
            .iter()
            .try_for_each(|line| writeln!(io::stderr(), "{}", String::from_utf8_lossy(&line)))
    });
    thread::spawn(move || {
        let mut buffer = [0; 1024];
        while let Ok(count @ 1..) = io::stdin().read(&mut buffer) {
            let text: Vec<u8> =
                buffer[..count].iter().copied().filter(|&b| b != END_OF_INPUT).collect();
            input.write_all(&text)?;
        }
        input.write_all(&[END_OF_INPUT])
    });
    io::copy(&mut output, &mut io::stdout())?;
    let result = emulator.wait();
    log.join().ok();
    result
}
