//! Starting threads. When the system has none left, the result is an error and not a panic.

use anyhow::{Context, Result};

/// Starts a thread that nobody waits for.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    std::thread::Builder::new().spawn(work).map(drop).context("cannot start a thread")
}

/// Starts the threads that play games in parallel. The default is one for each core.
pub fn start_pool(threads: Option<u16>) -> Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    pool.build_global().map_err(|error| {
        let wanted = threads.map_or("each core".into(), |count| format!("--threads {count}"));
        anyhow::anyhow!("cannot start a thread for {wanted}: {error}")
    })
}
