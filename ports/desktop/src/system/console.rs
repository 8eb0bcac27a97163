//! Writing to standard output.

use std::{
    fmt::Arguments,
    io::{self, Write},
};

/// Like `println!`, but exits quietly if the reader has closed the pipe, as `head` does.
macro_rules! say {
    ($($text:tt)*) => {
        $crate::system::console::write(format_args!("{}\n", format_args!($($text)*)))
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

/// Makes untrusted text safe to print on one line. Control characters become spaces, and the text
/// is cut after `limit` characters.
pub fn printable(text: &str, limit: usize) -> String {
    let kept = text.trim().chars().take(limit).map(|c| if c.is_control() { ' ' } else { c });
    kept.chain((text.trim().chars().nth(limit).is_some()).then_some('…')).collect()
}
