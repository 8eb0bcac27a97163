//! Runs a shell command so that it can be killed together with everything that it starts.

#[cfg(unix)]
pub use unix::ProcessTree;
#[cfg(windows)]
pub use windows::ProcessTree;

use std::{
    io,
    process::{Child, Command, Stdio},
};

fn spawn_piped(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

#[cfg(unix)]
mod unix {
    use anyhow::Result;
    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use std::{
        os::unix::process::CommandExt,
        process::{Child, Command},
    };

    /// An environment variable with a different value for each command. Its children inherit it.
    const MARK: &str = "PLYWEIGHT_SEAT";

    /// A command's process group. Dropping it kills the processes.
    pub struct ProcessTree {
        group: Pid,
        mark: String,
    }

    impl ProcessTree {
        pub fn spawn(command_line: &str) -> Result<(Child, ProcessTree)> {
            let mark = format!("{}-{}", std::process::id(), crate::system::seeds::random_seed());
            let mut command = Command::new("sh");
            command.args(["-c", command_line]).env(MARK, &mark).process_group(0);
            let child = super::spawn_piped(&mut command)?;
            let group = Pid::from_child(&child);
            Ok((child, ProcessTree { group, mark }))
        }
    }

    impl Drop for ProcessTree {
        fn drop(&mut self) {
            kill_process_group(self.group, Signal::KILL).ok();
            // Wrappers such as `timeout` leave the group. On Linux, /proc shows who has the mark.
            let wanted = format!("{MARK}={}", self.mark);
            for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
                if let Some(id) =
                    entry.file_name().to_str().and_then(|name| Pid::from_raw(name.parse().ok()?))
                    && let Ok(variables) = std::fs::read(entry.path().join("environ"))
                    && variables.split(|&byte| byte == 0).any(|pair| pair == wanted.as_bytes())
                {
                    kill_process(id, Signal::KILL).ok();
                }
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use anyhow::Result;
    use std::{
        os::windows::{io::AsRawHandle, process::CommandExt},
        process::{Child, Command},
    };
    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps the command off our console. Otherwise Ctrl-C could end it before we stop, and its
    /// game would be stored as a forfeit.
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;

    /// A command's job object. Windows kills the processes when it is dropped, or when we exit.
    pub struct ProcessTree {
        _job: Job,
    }

    impl ProcessTree {
        pub fn spawn(command_line: &str) -> Result<(Child, ProcessTree)> {
            let mut limits = ExtendedLimitInfo::new();
            limits.limit_kill_on_job_close();
            let job = Job::create_with_limit_info(&limits)?;
            // `arg` would escape quotes with backslashes, which cmd does not understand. With /S,
            // cmd removes the outer quotes and runs the rest as it was typed.
            let mut command = Command::new("cmd");
            command.raw_arg(format!("/D /S /C \"{command_line}\""));
            let mut child = super::spawn_piped(command.creation_flags(CREATE_NO_WINDOW))?;
            job.assign_process(child.as_raw_handle() as isize).inspect_err(|_| _ = child.kill())?;
            Ok((child, ProcessTree { _job: job }))
        }
    }
}
