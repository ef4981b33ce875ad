//! What `solve` and `test` share: the problems go to the solver one by one on all cores, and come back in order.

use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use xsdkit_cli::inputs::{Event, Source};
use xsdkit_cli::interrupt::{Postponement, postpone};
use xsdkit_cli::pool::Pool;

use super::arguments::{Settings, SolverOptions};
use super::inputs::Opener;
use super::pipeline::Pipeline;
use crate::formats::Entry;
use crate::solve::{Options, Popeye};

/// How many problems may wait for one that takes long, so that the other cores stay busy.
const MOST_WAITING: usize = 512;

pub(super) struct Batch<'a> {
    sources: &'a [Source],
    settings: &'a Settings,
    options: Options,
    cancel: Arc<AtomicBool>,
    pub progress: ProgressBar,
    /// Dropping it ends the process, if Ctrl-C has been pressed.
    postponement: Option<Postponement>,
}

pub(super) fn options(arguments: &SolverOptions, settings: &Settings) -> io::Result<Options> {
    let find = |path: &std::path::PathBuf| {
        Popeye::at(path).map_err(|error| io::Error::other(format!("cannot use {}: {error}", path.display())))
    };
    Ok(Options {
        solver: arguments.solver.into(),
        popeye: arguments.popeye.as_ref().map(find).transpose()?,
        timeout: Some(arguments.timeout).filter(|timeout| !timeout.is_zero()),
        memory: arguments.memory,
        limits: settings.limits().playing,
        ..Options::default()
    })
}

impl<'a> Batch<'a> {
    pub fn new(sources: &'a [Source], settings: &'a Settings, mut options: Options) -> Self {
        let cancel = Arc::clone(options.cancel.get_or_insert_default());
        Self { sources, settings, options, cancel, progress: progress_bar(), postponement: None }
    }

    pub fn is_interrupted(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// After Ctrl-C the remaining problems still come, unsolved, if `reads_all`.
    pub fn run<T: Send + 'static>(
        &mut self,
        opener: &Opener<'_>,
        reads_all: bool,
        work: &(dyn Fn(Entry, &Options) -> T + Sync),
        deliver: &mut dyn FnMut(Event<T>) -> io::Result<()>,
    ) -> io::Result<()> {
        let Self { sources, settings, options, cancel, progress, postponement } = self;
        let (threads, hidden) = (settings.threads(), ProgressBar::hidden());
        let reader = Pipeline { sources, opener, settings, progress: &hidden, work: &|entry| entry };
        if !progress.is_hidden() {
            progress.set_length(count_problems(&reader));
        }
        std::thread::scope(|scope| {
            let mut pool = Pool::new(scope, threads, settings.stack_size());
            let mut deliver_oldest =
                |pool: &mut Pool<'_, '_, Event<T>>| pool.take()?.map_or(Ok(()), &mut *deliver);
            let (mut held, mut problems, mut waiting) = (VecDeque::new(), 0, 0);
            // With fewer problems than cores, each gets several. So the first ones wait until that is known.
            let mut submit = |event: Option<Event<Entry>>| {
                let is_last = event.is_none();
                if matches!(&event, Some(Event::Entry(entry)) if entry.problem.is_some()) {
                    postponement.get_or_insert_with(|| postpone(Arc::clone(cancel)));
                    problems += 1;
                }
                held.extend(event);
                let at_once = problems.clamp(1, threads);
                while (is_last || at_once == threads)
                    && let Some(event) = held.pop_front()
                {
                    let (threads, memory) = (threads.div_ceil(at_once), options.memory / at_once);
                    let (options, progress) =
                        (Options { threads, memory, ..options.clone() }, progress.clone());
                    pool.submit(move || {
                        event.map(|entry| {
                            let counts = u64::from(entry.problem.is_some());
                            let done = work(entry, &options);
                            progress.inc(counts);
                            done
                        })
                    })?;
                    waiting += 1;
                }
                let most = if is_last || threads == 1 { 0 } else { MOST_WAITING };
                while waiting > most {
                    waiting -= 1;
                    deliver_oldest(&mut pool)?;
                }
                Ok(())
            };
            let stop = io::ErrorKind::Interrupted;
            let read = reader.read(&mut |event| match !reads_all && cancel.load(Ordering::Relaxed) {
                true => Err(stop.into()),
                false => submit(Some(event)),
            });
            let outcome = read.or_else(|error| if error.kind() == stop { Ok(()) } else { Err(error) });
            // Nobody waits for the searches that are under way.
            outcome.and_then(|()| submit(None)).inspect_err(|_| cancel.store(true, Ordering::Relaxed))
        })
    }
}

/// How many problems the inputs have, or 0 if one cannot be read twice.
fn count_problems(reader: &Pipeline<'_, Entry>) -> u64 {
    let mut count = 0;
    if reader.sources.iter().all(|source| source.size.is_some()) {
        let _ = reader.read(&mut |event| {
            count += u64::from(matches!(event, Event::Entry(Entry { problem: Some(_), .. })));
            Ok(())
        });
    }
    count
}

/// A bar on standard error, if that is a terminal.
fn progress_bar() -> ProgressBar {
    if !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let done = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match state.len() {
            Some(total @ 1..) => write!(out, "{} of {total}", state.pos()),
            _ => write!(out, "{}", state.pos()),
        };
    };
    let style = ProgressStyle::with_template("{wide_bar} {done} done, {elapsed}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("done", done);
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
