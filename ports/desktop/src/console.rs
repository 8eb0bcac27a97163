//! The terminal: what is shown, and what is typed.

use std::{
    fmt::Arguments,
    io::{self, BufRead, IsTerminal, Read, Write},
    sync::{
        LazyLock, Mutex,
        mpsc::{Receiver, RecvTimeoutError, sync_channel},
    },
    time::Duration,
};

/// The most bytes of a typed line that are kept.
const LINE_LIMIT: u64 = 4096;

/// Like `println!`, but a reader that has gone, as `head` does, ends the program quietly.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::console::write(format_args!("{}\n", format_args!($($text)*)))
    };
}

pub(crate) use say;

pub fn write(text: Arguments<'_>) {
    let mut out = io::stdout().lock();
    match out.write_fmt(text).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        Err(error) => {
            eprintln!("error: cannot write the output: {error}");
            std::process::exit(1)
        }
    }
}

/// Whether a stream should get colours.
pub fn has_colour(stream: &impl IsTerminal) -> bool {
    let unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    stream.is_terminal() && unset("NO_COLOR") && std::env::var("TERM").as_deref() != Ok("dumb")
}

/// Other people's text, made safe to show on one line.
pub fn plain(text: &str, limit: usize) -> String {
    let kept = text.trim().chars().take(limit).map(|c| if c.is_control() { ' ' } else { c });
    kept.chain((text.trim().chars().nth(limit).is_some()).then_some('…')).collect()
}

/// The next line typed, trimmed, unless the input ends or `patience` runs out first.
pub fn read_line(patience: Duration) -> Result<String, RecvTimeoutError> {
    static LINES: LazyLock<Mutex<Receiver<String>>> = LazyLock::new(|| {
        let (sender, receiver) = sync_channel(0);
        std::thread::spawn(move || {
            let (mut input, mut line) = (io::stdin().lock(), Vec::new());
            while let Ok(1..) = (&mut input).take(LINE_LIMIT).read_until(b'\n', &mut line) {
                if !line.ends_with(b"\n") {
                    input.skip_until(b'\n').ok();
                }
                if sender.send(String::from_utf8_lossy(&line).trim().to_owned()).is_err() {
                    return;
                }
                line.clear();
            }
        });
        Mutex::new(receiver)
    });
    LINES.lock().map_err(|_| RecvTimeoutError::Disconnected)?.recv_timeout(patience)
}
