//! Runs a program with no shell, in an empty folder, under our own clock and with its output capped.

use std::io::{self, Read, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// How often the clock and the flag are looked at.
const POLLING: Duration = Duration::from_millis(10);

pub(super) struct Bounds<'a> {
    pub deadline: Option<Instant>,
    pub cancel: Option<&'a AtomicBool>,
    /// The most bytes of both streams together.
    pub most_output: usize,
    /// Whether the standard output so far is all that is wanted.
    pub is_enough: fn(&[u8]) -> bool,
}

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    Cancelled,
    /// It printed too much, or enough.
    Cut,
}

pub(super) struct Run {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub end: End,
}

/// A process that ends when this is dropped.
struct Running {
    child: Child,
    /// It leads a group of processes, so that a script ends with the solver that it has started.
    leads_group: bool,
}

impl Drop for Running {
    fn drop(&mut self) {
        #[cfg(unix)]
        if self.leads_group {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        // Both fail only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Gives the program `input`, and `megabytes` for its table.
pub(super) fn run(program: &Path, megabytes: usize, input: String, bounds: &Bounds<'_>) -> io::Result<Run> {
    let folder = tempfile::Builder::new().prefix("problemkit-").tempdir()?;
    let mut command = Command::new(program);
    command.args(["-maxmem", &format!("{megabytes}M")]).current_dir(folder.path());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // A group of its own does not get the terminal's Ctrl-C, so only a caller that passes it on has one.
    let leads_group = cfg!(unix) && (bounds.cancel.is_some() || input.is_empty());
    #[cfg(unix)]
    if leads_group {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    let mut running = Running { child: command.spawn()?, leads_group };

    // These threads end with their pipes. Nothing waits for them, as another process may hold one open.
    let (sender, chunks) = sync_channel(16);
    forward(running.child.stdout.take(), 0, sender.clone())?;
    forward(running.child.stderr.take(), 1, sender)?;
    let stdin = running.child.stdin.take();
    thread::Builder::new().spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())))?;

    let mut printed = [Vec::new(), Vec::new()];
    let end = loop {
        if bounds.cancel.is_some_and(|cancel| cancel.load(Ordering::Relaxed)) {
            break End::Cancelled;
        } else if bounds.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            break End::TimedOut;
        } else if printed[0].len() + printed[1].len() > bounds.most_output || (bounds.is_enough)(&printed[0])
        {
            break End::Cut;
        }
        match chunks.recv_timeout(POLLING) {
            Ok((stream, bytes)) => printed[stream].extend(bytes),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => match running.child.try_wait()? {
                Some(status) => {
                    // Its number is free again, and may be another process's.
                    running.leads_group = false;
                    break End::Exited(status);
                }
                None => thread::sleep(POLLING / 10),
            },
        }
    };
    let [stdout, stderr] = printed;
    Ok(Run { stdout, stderr, end })
}

fn forward(
    pipe: Option<impl Read + Send + 'static>,
    stream: usize,
    sender: SyncSender<(usize, Vec<u8>)>,
) -> io::Result<()> {
    let Some(mut pipe) = pipe else { return Ok(()) };
    let copy = move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(length @ 1..) if sender.send((stream, buffer[..length].to_vec())).is_ok() => {}
                _ => break,
            }
        }
    };
    thread::Builder::new().spawn(copy).map(drop)
}
