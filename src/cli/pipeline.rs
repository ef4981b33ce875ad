//! Reads every input, does a command's work on each entry in parallel, and delivers in file order.

use std::collections::VecDeque;
use std::io;

use indicatif::ProgressBar;
use xsdkit_cli::inputs::{Event, SMALL_FILE, Source};
use xsdkit_cli::pool::Pool;

use super::arguments::Settings;
use super::inputs::{Opened, Opener};
use crate::formats::reader::Peeked;
use crate::formats::{Entry, Format, Part, Reader, Splitter};

/// Files and entries go to a thread this many at a time.
const BATCH: usize = 16;
/// The [weight](weight_of) from which a problem is worked on with no other in memory.
const HEAVY: usize = 200;

enum Outcome<T> {
    Events(Vec<Event<T>>),
    /// The part must be read again, along with what follows it.
    BadCut,
}

/// An input, or a Popeye input with its output.
struct Unit<'a> {
    source: &'a Source,
    opened: io::Result<Opened>,
    /// Popeye's input, when `opened` is its output.
    input: Option<Peeked<'static>>,
}

pub(super) struct Pipeline<'a, T> {
    pub sources: &'a [Source],
    pub opener: &'a Opener<'a>,
    pub settings: &'a Settings,
    pub progress: &'a ProgressBar,
    pub work: &'a (dyn Fn(Entry) -> T + Sync),
}

type Deliver<'d, T> = &'d mut dyn FnMut(Event<T>) -> io::Result<()>;

impl<'a, T: Send> Pipeline<'a, T> {
    pub fn run(&self, deliver: Deliver<T>) -> io::Result<()> {
        let is_tiny = matches!(self.sources, [only] if only.is_small());
        let threads = if is_tiny { 1 } else { self.settings.threads() };
        std::thread::scope(|scope| {
            let mut pool = Pool::new(scope, threads, self.settings.stack_size());
            let mut small = Vec::new();
            let mut small_size = 0;
            for unit in self.units() {
                let size = unit.source.size.filter(|_| unit.source.is_small() && pool.is_parallel());
                if size.is_none() || small.len() == BATCH || small_size > SMALL_FILE {
                    self.submit_small(&mut pool, std::mem::take(&mut small), deliver)?;
                    small_size = 0;
                }
                match size {
                    Some(size) => {
                        small_size += size;
                        small.push(unit);
                    }
                    None => self.stream(&mut pool, unit, deliver)?,
                }
            }
            self.submit_small(&mut pool, small, deliver)?;
            drain(&mut pool, deliver)
        })
    }

    /// As [`run`](Self::run), on this thread alone.
    pub fn read(&self, deliver: Deliver<T>) -> io::Result<()> {
        self.units()
            .flat_map(|unit| unit.events(self.opener))
            .try_for_each(|event| deliver(event.map(self.work)))
    }

    fn units(&self) -> impl Iterator<Item = Unit<'a>> {
        let (opener, progress) = (self.opener, self.progress);
        let unit = move |source| Unit { source, opened: opener.open(source, progress), input: None };
        let mut units = self.sources.iter().map(unit).peekable();
        std::iter::from_fn(move || {
            let mut unit = units.next()?;
            if let Ok(Opened::Known(Format::Popeye, input)) = unit.opened {
                let is_output = |next: &Unit| matches!(&next.opened, Ok(Opened::Known(_, output)) if input.pairs_with(output));
                if let Some(output) = units.next_if(is_output) {
                    return Some(Unit { input: Some(input), ..output });
                }
                unit.opened = Ok(Opened::Known(Format::Popeye, input));
            }
            Some(unit)
        })
    }

    fn submit_small<'scope>(
        &'scope self,
        pool: &mut Pool<'scope, '_, Outcome<T>>,
        units: Vec<Unit<'a>>,
        deliver: Deliver<T>,
    ) -> io::Result<()> {
        if units.is_empty() {
            return Ok(());
        }
        make_room(pool, deliver)?;
        pool.submit(move || {
            Outcome::Events(
                units
                    .into_iter()
                    .flat_map(|unit| unit.events(self.opener))
                    .map(|event| event.map(self.work))
                    .collect(),
            )
        })
    }

    /// A large input: its parts if it can be split, or else batches of its entries.
    fn stream<'scope>(
        &'scope self,
        pool: &mut Pool<'scope, '_, Outcome<T>>,
        mut unit: Unit<'a>,
        deliver: Deliver<T>,
    ) -> io::Result<()> {
        if !pool.is_parallel() {
            return unit.events(self.opener).try_for_each(|event| deliver(event.map(self.work)));
        }
        if let Ok(Opened::Known(Format::Xml, peeked)) = unit.opened {
            unit.opened = match Splitter::new(peeked, self.opener.limits.playing.clone()) {
                Ok(Ok(splitter)) => return self.stream_parts(pool, unit.source, splitter, deliver),
                Ok(Err(peeked)) => Ok(Opened::Known(Format::Xml, *peeked)),
                Err(error) => Err(error),
            };
        }
        self.stream_batches(pool, unit.events(self.opener), deliver)
    }

    fn stream_batches<'scope>(
        &'scope self,
        pool: &mut Pool<'scope, '_, Outcome<T>>,
        events: impl Iterator<Item = Event<Entry>>,
        deliver: Deliver<T>,
    ) -> io::Result<()> {
        let mut events = events.peekable();
        while events.peek().is_some() {
            // Large problems go alone, so that few are in memory at once.
            let mut weight = 0;
            let batch: Vec<_> = std::iter::from_fn(|| {
                (weight < BATCH).then(|| events.next())?.inspect(|event| weight += weight_of(event))
            })
            .collect();
            if weight >= HEAVY {
                drain(pool, deliver)?;
                batch.into_iter().try_for_each(|event| deliver(event.map(self.work)))?;
                continue;
            }
            make_room(pool, deliver)?;
            pool.submit(move || {
                Outcome::Events(batch.into_iter().map(|event| event.map(self.work)).collect())
            })?;
        }
        Ok(())
    }

    fn stream_parts<'scope>(
        &'scope self,
        pool: &mut Pool<'scope, '_, Outcome<T>>,
        source: &Source,
        mut splitter: Splitter<'static>,
        deliver: Deliver<T>,
    ) -> io::Result<()> {
        drain(pool, deliver)?;
        deliver(Event::Opened)?;
        let mut unread: VecDeque<Part> = VecDeque::new();
        let (mut has_more, mut failure) = (true, None);
        loop {
            while has_more && !pool.is_full() {
                match splitter.next_part() {
                    Ok(Some(part)) => {
                        unread.push_back(part.clone());
                        pool.submit(move || {
                            part.map(|entry| Event::Entry((self.work)(entry)))
                                .map_or(Outcome::BadCut, Outcome::Events)
                        })?;
                    }
                    end => (has_more, failure) = (false, end.err()),
                }
            }
            let Some(Outcome::Events(events)) = pool.take()? else { break };
            unread.pop_front();
            events.into_iter().try_for_each(&mut *deliver)?;
        }
        while pool.take()?.is_some() {}
        match failure {
            Some(error) => deliver(Event::Failed(source.failure(&error))),
            None => self.stream_batches(
                pool,
                entry_events(source, splitter.resume(unread.make_contiguous())),
                deliver,
            ),
        }
    }
}

impl<'a> Unit<'a> {
    fn events(self, opener: &Opener) -> Box<dyn Iterator<Item = Event<Entry>> + 'a> {
        let reader = match (self.opened, self.input) {
            (Ok(Opened::Known(format, peeked)), None) => opener.reader(format, peeked),
            (Ok(Opened::Known(_, output)), Some(input)) => {
                Reader::merging_popeye(input.input, input.options, output.input, output.options)
                    .with_play_limits(opener.limits.playing.clone())
            }
            (Ok(Opened::Unknown(finding)), _) => {
                return Box::new([Event::Opened, Event::Entry(Entry::refused(vec![finding]))].into_iter());
            }
            (Ok(Opened::Foreign), _) => return Box::new(std::iter::once(Event::Skipped)),
            (Err(error), _) => return Box::new(std::iter::once(Event::Failed(self.source.failure(&error)))),
        };
        Box::new(std::iter::once(Event::Opened).chain(entry_events(self.source, reader)))
    }
}

fn entry_events(
    source: &Source,
    entries: impl Iterator<Item = io::Result<Entry>>,
) -> impl Iterator<Item = Event<Entry>> {
    entries.map(|entry| entry.map_or_else(|error| Event::Failed(source.failure(&error)), Event::Entry))
}

/// One, and one more for every hundred moves.
fn weight_of(event: &Event<Entry>) -> usize {
    let Event::Entry(entry) = event else { return 1 };
    1 + entry.moves() / 100
}

/// Delivers the oldest result, and says whether there was one.
fn deliver_oldest<'scope, T: Send + 'scope>(
    pool: &mut Pool<'scope, '_, Outcome<T>>,
    deliver: Deliver<T>,
) -> io::Result<bool> {
    match pool.take()? {
        Some(Outcome::Events(events)) => events.into_iter().try_for_each(deliver).map(|()| true),
        outcome => Ok(outcome.is_some()),
    }
}

fn make_room<'scope, T: Send + 'scope>(
    pool: &mut Pool<'scope, '_, Outcome<T>>,
    deliver: Deliver<T>,
) -> io::Result<()> {
    while pool.is_full() && deliver_oldest(pool, deliver)? {}
    Ok(())
}

fn drain<'scope, T: Send + 'scope>(
    pool: &mut Pool<'scope, '_, Outcome<T>>,
    deliver: Deliver<T>,
) -> io::Result<()> {
    while deliver_oldest(pool, deliver)? {}
    Ok(())
}
