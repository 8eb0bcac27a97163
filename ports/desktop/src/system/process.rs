//! Runs an outside program. It cannot block the referee, fill its memory or outlive it.

use super::{console::printable, process_tree::ProcessTree, threads};
use anyhow::{Context, Result};
use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Read, Write},
    process::Child,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

/// The most bytes in a line of output. A longer line is delivered in pieces.
const LINE_LIMIT: u64 = 16 << 10;
/// The number of bytes kept from the end of standard error, to explain a crash.
const LOG_LIMIT: usize = 400;

/// The programs that are running, by process ID.
static RUNNING: Mutex<BTreeMap<u32, ProcessTree>> = Mutex::new(BTreeMap::new());

fn running() -> MutexGuard<'static, BTreeMap<u32, ProcessTree>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every program, and blocks any thread that tries to start another. Call it before exiting.
pub fn kill_all() {
    let mut running = running();
    running.clear();
    std::mem::forget(running);
}

pub struct Process {
    child: Child,
    input: Sender<String>,
    lines: Receiver<String>,
    log: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    /// Runs a command in the system's shell.
    pub fn start(command_line: &str) -> Result<Process> {
        let mut running = running();
        let (mut child, tree) = ProcessTree::spawn(command_line)?;
        running.insert(child.id(), tree);
        drop(running);

        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, commands), (sender, lines)) = (channel::<String>(), sync_channel(64));
        // From here on, an error drops `process`, which kills the program.
        let process = Process { child, input, lines, log: Arc::default() };
        let ((mut stdin, stdout), mut stderr) = pipes.context("it has no pipes")?;
        threads::spawn(move || {
            commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes())).ok();
        })?;
        threads::spawn(move || {
            let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
            while let Ok(1..) = (&mut stdout).take(LINE_LIMIT).read_until(b'\n', &mut line)
                && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        })?;
        let log = Arc::clone(&process.log);
        threads::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = stderr.read(&mut buffer)
                && let Ok(mut log) = log.lock()
            {
                log.extend(&buffer[..count]);
                let excess = log.len().saturating_sub(LOG_LIMIT);
                log.drain(..excess);
            }
        })?;
        Ok(process)
    }

    pub fn send(&self, line: &str) {
        // If the program has exited, the next read reports it.
        self.input.send(format!("{line}\n")).ok();
    }

    pub fn read_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let left =
            deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.lines.recv_timeout(left)
    }

    /// Describes the program's exit, with its last error message. `awaited` is the unanswered
    /// command.
    pub fn exit_reason(&self, awaited: &str) -> String {
        let words = printable(&self.last_error_line(), 200);
        format!(
            "it exited before answering {awaited:?}{}{words}",
            if words.is_empty() { "" } else { ": " }
        )
    }

    /// Waits up to `timeout` for the program to close its output.
    pub fn wait_for_exit(&self, timeout: Duration) {
        let deadline = Instant::now() + timeout;
        while self.read_line(deadline).is_ok() {}
    }

    /// The last line that the program wrote to standard error.
    fn last_error_line(&self) -> String {
        thread::sleep(Duration::from_millis(50));
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&log).trim().lines().last().unwrap_or_default().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The tree is killed with the lock held, so that `kill_all` cannot return before it is.
        drop(running().remove(&self.child.id()));
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
