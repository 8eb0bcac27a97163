//! An outside program that cannot hold up the run, fill its memory or outlive it.

use anyhow::Result;
use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
    sync::{
        Arc, Mutex, PoisonError,
        mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel},
    },
    thread,
    time::{Duration, Instant},
};

/// A longer line comes in pieces.
const LINE_LIMIT: u64 = 16 << 10;
/// The bytes of standard error that are kept, to explain a crash.
const LOG_LIMIT: usize = 400;

/// A variable that each program gets, and passes on to all that it starts.
const MARK: &str = "PLYWEIGHT_SEAT";

/// The programs now running, each with its mark. Each leads a process group.
static RUNNING: Mutex<BTreeMap<u32, String>> = Mutex::new(BTreeMap::new());

pub fn stop_all_on_signal() -> Result<()> {
    Ok(ctrlc::set_handler(|| stop_run())?)
}

/// Ends every program, and then this one.
pub fn stop_run() -> ! {
    // The lock is held to the end, so no game sees its opponent die and stores a forfeit.
    let running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
    running.iter().for_each(|(&id, mark)| kill_family(id, mark));
    eprintln!("\nStopped. The finished games are kept.");
    std::process::exit(130)
}

#[cfg(unix)]
fn kill_family(id: u32, mark: &str) {
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    Pid::from_raw(id as i32).map(|group| kill_process_group(group, Signal::KILL));
    // Wrappers such as `timeout` leave the group. Where there is a /proc, the mark finds them.
    let wanted = format!("{MARK}={mark}");
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        if let Some(id) =
            entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
            && let Ok(variables) = std::fs::read(entry.path().join("environ"))
            && variables.split(|&byte| byte == 0).any(|variable| variable == wanted.as_bytes())
        {
            kill_process(id, Signal::KILL).ok();
        }
    }
}

#[cfg(not(unix))]
fn kill_family(id: u32, _mark: &str) {
    Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output().ok();
}

pub struct Process {
    child: Child,
    input: Sender<String>,
    lines: Receiver<String>,
    log: Arc<Mutex<Vec<u8>>>,
}

impl Process {
    /// Runs a command in the system's shell.
    pub fn start(command_line: &str) -> io::Result<Process> {
        let [shell, flag] = if cfg!(unix) { ["sh", "-c"] } else { ["cmd", "/C"] };
        let mut command = Command::new(shell);
        command
            .args([flag, command_line])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        let mark = format!("{}-{}", std::process::id(), crate::settings::random_seed());
        let mut child = command.env(MARK, &mark).spawn()?;
        running.insert(child.id(), mark);
        drop(running);

        let ((input, commands), (sender, lines)) = (channel::<String>(), sync_channel(64));
        let log = Arc::new(Mutex::new(Vec::new()));
        if let (Some(mut stdin), Some(stdout), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        {
            thread::spawn(move || {
                commands.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
            });
            thread::spawn(move || {
                let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
                while let Ok(1..) = (&mut stdout).take(LINE_LIMIT).read_until(b'\n', &mut line)
                    && sender.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
                {
                    line.clear();
                }
            });
            let log = Arc::clone(&log);
            thread::spawn(move || {
                let mut buffer = [0; 8192];
                while let Ok(count @ 1..) = stderr.read(&mut buffer)
                    && let Ok(mut log) = log.lock()
                {
                    log.extend(&buffer[..count]);
                    let excess = log.len().saturating_sub(LOG_LIMIT);
                    log.drain(..excess);
                }
            });
        }
        Ok(Process { child, input, lines, log })
    }

    pub fn send(&self, line: &str) {
        // A program that has gone is noticed when its reply is read.
        self.input.send(format!("{line}\n")).ok();
    }

    pub fn read_line(&self, deadline: Instant) -> Result<String, RecvTimeoutError> {
        let left =
            deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        self.lines.recv_timeout(left)
    }

    /// Why it has closed its output, as far as can be told.
    pub fn departure(&self, awaited: &str) -> String {
        let words = crate::console::plain(&self.last_words(), 200);
        format!(
            "it exited before answering {awaited:?}{}{words}",
            if words.is_empty() { "" } else { ": " }
        )
    }

    /// Waits a little for the program to close its output.
    pub fn linger(&self, patience: Duration) {
        let deadline = Instant::now() + patience;
        while self.read_line(deadline).is_ok() {}
    }

    /// The last line that it wrote on standard error.
    fn last_words(&self) -> String {
        thread::sleep(Duration::from_millis(50));
        let log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&log).trim().lines().last().unwrap_or_default().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut running = RUNNING.lock().unwrap_or_else(PoisonError::into_inner);
        running.remove(&self.child.id()).inspect(|mark| kill_family(self.child.id(), mark));
        drop(running);
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
