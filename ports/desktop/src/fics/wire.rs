//! The connection, as lines of printable text.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind, Read, Write},
    net::{TcpStream, ToSocketAddrs},
    time::{Duration, Instant},
};

/// The rest of a longer line is dropped, so that it cannot pass for a line of its own.
const LINE_LIMIT: usize = 4096;
const PATIENCE: Duration = Duration::from_secs(30);
const PROMPT: &str = "fics% ";
/// Telnet's escape, and the first of its commands that take an option.
const ESCAPE: u8 = 0xff;
const WILL: u8 = 0xfb;

/// Gathers lines from bytes that come in any pieces.
#[derive(Default)]
pub struct Splitter {
    pub lines: VecDeque<String>,
    /// What has come since the last line, which may be a question.
    pub partial: String,
    /// The bytes of a telnet command that are still to come.
    skipped: u8,
}

impl Splitter {
    pub fn push(&mut self, byte: u8) {
        match (self.skipped, byte) {
            (2, WILL..ESCAPE) => self.skipped = 1,
            (1.., _) => self.skipped = 0,
            (_, ESCAPE) => self.skipped = 2,
            (_, b'\n') => self.lines.push_back(std::mem::take(&mut self.partial)),
            (_, b' '..=b'~' | 0x80..) if self.partial.len() < LINE_LIMIT => {
                self.partial.push(if byte.is_ascii() { byte.into() } else { '?' });
                if self.partial == PROMPT {
                    self.partial.clear();
                }
            }
            _ => {}
        }
    }
}

pub struct Wire {
    stream: TcpStream,
    pub text: Splitter,
}

impl Wire {
    pub fn connect(host: &str, port: u16) -> io::Result<Wire> {
        let mut tried = Err(ErrorKind::NotFound.into());
        for address in (host, port).to_socket_addrs()? {
            tried = tried.or_else(|_: io::Error| TcpStream::connect_timeout(&address, PATIENCE));
        }
        let stream = tried?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(PATIENCE))?;
        Ok(Wire { stream, text: Splitter::default() })
    }

    pub fn send(&mut self, line: &str) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes())
    }

    /// Waits for more bytes, and returns whether any came before the deadline.
    pub fn receive(&mut self, deadline: Instant) -> io::Result<bool> {
        let (left, mut buffer) = (deadline.saturating_duration_since(Instant::now()), [0; 4096]);
        if left.is_zero() {
            return Ok(false);
        }
        self.stream.set_read_timeout(Some(left))?;
        match self.stream.read(&mut buffer) {
            Ok(0) => return Err(io::Error::other("the server closed it")),
            Ok(count) => buffer[..count].iter().for_each(|&byte| self.text.push(byte)),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                return Ok(false);
            }
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            Err(_) => {}
        }
        Ok(true)
    }
}
