//! Runs an image in QEMU.

use crate::{
    firmware::{Image, Target},
    output,
};
use anyhow::{Context, Result, ensure};
use defmt_decoder::{DecodeError, Table};
use std::{
    io::{self, Read, Write},
    net::TcpListener,
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread,
};

const QEMU: &str = "qemu-system-arm";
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

impl Emulator {
    /// Builds and starts an image. Also returns the two ends of its serial line.
    pub fn start(image: &Image, time: Time) -> Result<(Emulator, ChildStdin, ChildStdout)> {
        let machines = output(Command::new(QEMU).args(["-machine", "help"]))
            .context("QEMU is needed: on Debian, install qemu-system-arm")?;
        let elf = image.build()?;
        let table = Table::parse(&std::fs::read(&elf)?)?.filter(|_| image.speaks_gtp());
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let console =
            format!("socket,id=console,host=127.0.0.1,port={}", listener.local_addr()?.port());

        let mut qemu = Command::new(QEMU);
        qemu.args(match image.target {
            Target::Microbit => &["-machine", "microbit"][..],
            Target::Palm if machines.contains("\ncheetah ") => {
                &["-machine", "cheetah", "-audiodev", "none,id=silence"]
            }
            // The same chip, in a telephone.
            Target::Palm => &["-machine", "sx1"],
        });
        if image.is_roomy() {
            qemu.args(["-global", "nrf51-soc.sram-size=65536"]);
        }
        if time == Time::Instructions {
            qemu.args(["-icount", "shift=0"]);
        }
        qemu.args([
            "-display", "none", "-monitor", "none", "-serial", "stdio", "-chardev", &console,
        ]);
        qemu.args(["-semihosting-config", "enable=on,chardev=console", "-kernel"]).arg(elf);

        die_with_parent(&mut qemu);
        let mut child = qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let ends = child.stdin.take().zip(child.stdout.take());

        let (sender, console) = channel();
        thread::spawn(move || relay(listener.accept()?.0, table, |bytes| _ = sender.send(bytes)));
        let emulator = Emulator { child, console };
        let (input, mut output) = ends.context("QEMU has no pipes")?;
        if image.speaks_gtp() {
            output.read_exact(&mut [0]).context("the firmware did not start")?;
        }
        Ok((emulator, input, output))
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

/// A Go program may be killed outright by its GUI, and QEMU must not run on after that.
fn die_with_parent(_command: &mut Command) {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let request = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: the closure makes one system call, and neither allocates nor locks.
        unsafe { std::os::unix::process::CommandExt::pre_exec(_command, request) };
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

/// Joins an image's serial line to standard input and output, and its log to standard error.
pub fn connect(image: &Image) -> Result<()> {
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
