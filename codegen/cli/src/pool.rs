//! Runs jobs on several threads, and hands their results back in the order given.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{Receiver, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread::{Builder, Scope};

/// Runs `job` on a stack of `size` bytes, which the main thread may not have.
pub fn with_stack<T: Send>(size: usize, job: impl FnOnce() -> T + Send) -> io::Result<T> {
    std::thread::scope(|scope| {
        let thread = Builder::new().stack_size(size).spawn_scoped(scope, job)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

type Job<'scope> = Box<dyn FnOnce() + Send + 'scope>;

/// Threads start only as jobs pile up. With one thread, each job runs as it is given.
pub struct Pool<'scope, 'env, T> {
    scope: &'scope Scope<'scope, 'env>,
    threads: usize,
    stack_size: usize,
    started: usize,
    jobs: Sender<Job<'scope>>,
    queue: Arc<Mutex<Receiver<Job<'scope>>>>,
    pending: VecDeque<Receiver<T>>,
}

impl<'scope, 'env, T: Send + 'scope> Pool<'scope, 'env, T> {
    pub fn new(scope: &'scope Scope<'scope, 'env>, threads: usize, stack_size: usize) -> Self {
        let (jobs, queue) = channel();
        Self {
            scope,
            threads,
            stack_size,
            started: 0,
            jobs,
            queue: Arc::new(Mutex::new(queue)),
            pending: VecDeque::new(),
        }
    }

    pub fn is_parallel(&self) -> bool {
        self.threads > 1
    }

    pub fn submit(&mut self, job: impl FnOnce() -> T + Send + 'scope) -> io::Result<()> {
        let (done, result) = sync_channel(1);
        self.pending.push_back(result);
        // Nobody waits for the result after an early exit.
        let job = move || drop(done.send(job()));
        if !self.is_parallel() {
            job();
            return Ok(());
        }
        if self.started < self.threads.min(self.pending.len()) {
            let queue = Arc::clone(&self.queue);
            let next = move || queue.lock().ok()?.recv().ok();
            let work = move || std::iter::from_fn(next).for_each(|job: Job| job());
            Builder::new().stack_size(self.stack_size).spawn_scoped(self.scope, work)?;
            self.started += 1;
        }
        self.jobs.send(Box::new(job)).map_err(|_| lost_thread())
    }

    /// Whether enough is under way that the oldest result should be taken first.
    pub fn is_full(&self) -> bool {
        self.pending.len() >= if self.is_parallel() { 3 * self.threads } else { 1 }
    }

    /// Waits for the oldest result.
    pub fn take(&mut self) -> io::Result<Option<T>> {
        self.pending.pop_front().map(|result| result.recv().map_err(|_| lost_thread())).transpose()
    }
}

fn lost_thread() -> io::Error {
    io::Error::other("a worker thread failed")
}
