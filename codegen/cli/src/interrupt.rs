//! Cleans up after Ctrl-C, or another request to end, and then ends the process by that signal.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use signal_hook::consts::signal;

#[cfg(unix)]
const SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [signal::SIGINT, signal::SIGTERM];
/// A signal handler may do no more than set a flag, so a thread looks at that this often.
const POLLING: Duration = Duration::from_millis(20);

/// The signal that has come, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static CLEANUPS: Mutex<BTreeMap<usize, Box<dyn FnOnce() + Send>>> = Mutex::new(BTreeMap::new());
/// Held during work that must not be cut short.
static BUSY: Mutex<()> = Mutex::new(());

static POSTPONED: Mutex<Option<Postponed>> = Mutex::new(None);
/// A signal may come twice at once, to a process and to its group. Only a later one is a second request.
const ECHO: Duration = Duration::from_secs(1);

struct Postponed {
    flag: Arc<AtomicBool>,
    /// The first signal, and when it came.
    first: Option<(usize, Instant)>,
}

/// Ends the process when it is dropped, if a signal has come meanwhile.
#[must_use = "dropping it ends the postponement"]
pub struct Postponement(());

/// Makes the first signal only set `flag`, so that the command can save its work. A second ends it at once.
pub fn postpone(flag: Arc<AtomicBool>) -> Postponement {
    *lock(&POSTPONED) = Some(Postponed { flag, first: None });
    listen();
    Postponement(())
}

impl Drop for Postponement {
    fn drop(&mut self) {
        if let Some((signal, _)) = lock(&POSTPONED).take().and_then(|postponed| postponed.first) {
            RECEIVED.store(signal, Ordering::SeqCst);
        }
        uninterrupted(|| ());
    }
}

/// The signal that must now end the process, or 0.
fn due_signal() -> usize {
    let mut postponed = lock(&POSTPONED);
    let signal = RECEIVED.load(Ordering::SeqCst);
    let Some(Postponed { flag, first }) = postponed.as_mut().filter(|_| signal != 0) else { return signal };
    if first.get_or_insert((signal, Instant::now())).1.elapsed() > ECHO {
        return signal;
    }
    flag.store(true, Ordering::SeqCst);
    RECEIVED.store(0, Ordering::SeqCst);
    0
}

/// A cleanup, which is forgotten when this is dropped.
#[must_use = "dropping the hook cancels its cleanup"]
pub struct Hook(usize);

impl Drop for Hook {
    fn drop(&mut self) {
        lock(&CLEANUPS).remove(&self.0);
    }
}

/// Has `cleanup` run, perhaps on another thread, if the process is interrupted.
pub fn on_interrupt(cleanup: impl FnOnce() + Send + 'static) -> Hook {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    listen();
    let key = NEXT.fetch_add(1, Ordering::Relaxed);
    lock(&CLEANUPS).insert(key, Box::new(cleanup));
    Hook(key)
}

/// Runs `work` whole, or not at all if a signal has already come. Calls must not nest.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    listen();
    let _busy = lock(&BUSY);
    let signal = due_signal() as c_int;
    if signal != 0 {
        let cleanups = std::mem::take(&mut *lock(&CLEANUPS));
        cleanups.into_values().rev().for_each(|cleanup| cleanup());
        // A shell stops its loop only if the command was ended by the signal itself.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal);
    }
    work()
}

fn listen() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let watch = || loop {
            std::thread::sleep(POLLING);
            uninterrupted(|| ());
        };
        // Without the thread or a handler, a signal ends the process as it always does.
        if std::thread::Builder::new().spawn(watch).is_ok() {
            let ignored = ignored_signals();
            for signal in SIGNALS.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
                let _ = signal_hook::flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize);
            }
        }
    });
}

/// A bit for each signal that the caller has set to be ignored, as `nohup` does. Only Linux tells
/// safe code, so elsewhere the first signal, which is the hang-up, is left alone.
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(1)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
