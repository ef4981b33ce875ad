//! `--limit NAME=VALUE` and `--jobs N`.

use std::num::NonZeroUsize;

use clap::Args;
use xsdkit_build::__private::{DEEPEST, named_limits, parse_limit, spell_limit};
use xsdkit_runtime::Limits;
use xsdkit_runtime::diagnostics::{one_of, quoted};

const MOST_THREADS: usize = 256;

/// The limits that a command has: those of reading XML, and any of its own.
pub trait LimitSet: Clone + Default + Send + Sync + 'static {
    /// The limits of reading XML.
    fn reading(&self) -> &Limits;

    /// Each limit, with the name that `--limit` knows it by.
    fn named(&mut self) -> Vec<(&'static str, &mut usize)>;

    /// Sets the limits that follow from others.
    fn complete(&mut self) {}
}

impl LimitSet for Limits {
    fn reading(&self) -> &Limits {
        self
    }

    fn named(&mut self) -> Vec<(&'static str, &mut usize)> {
        named_limits(self)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Resources")]
pub struct Resources<L: LimitSet> {
    /// Change a limit, as in record-size=1G
    #[arg(long = "limit", value_name = "NAME=VALUE", global = true)]
    #[arg(value_parser = parse_change::<L>, long_help = help::<L>())]
    limits: Vec<(&'static str, usize)>,
    /// How many threads to use [default: one for each core]
    #[arg(short, long, value_name = "N", global = true)]
    jobs: Option<NonZeroUsize>,
    #[arg(skip)]
    defaults: L,
}

impl<L: LimitSet> Resources<L> {
    pub fn limits(&self) -> L {
        let mut limits = self.defaults.clone();
        self.apply_to(&mut limits);
        limits
    }

    /// Changes those of `limits` that the command line names.
    pub fn apply_to(&self, limits: &mut impl LimitSet) {
        for (name, field) in limits.named() {
            *field = self.limits.iter().rfind(|change| change.0 == name).map_or(*field, |change| change.1);
        }
        limits.complete();
    }

    pub fn threads(&self) -> usize {
        self.jobs
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |jobs| jobs.get().min(MOST_THREADS))
    }

    /// Enough for values nested as deep as the limits allow.
    pub fn stack_size(&self) -> usize {
        const PER_LEVEL: usize = 32 << 10;
        let limits = self.limits();
        (8 << 20) + PER_LEVEL * (limits.reading().depth + limits.reading().include_depth.min(DEEPEST))
    }
}

/// A number of bytes, with K, M or G if wanted.
pub fn parse_size(text: &str) -> Result<usize, String> {
    parse_limit("size", text)
}

fn help<L: LimitSet>() -> String {
    let line = |(name, value): (&str, &mut usize)| format!("  {name}={}", spell_limit(*value));
    let defaults: Vec<_> = L::default().named().into_iter().map(line).collect();
    format!("Change a limit (may be repeated). The defaults are:\n{}", defaults.join("\n"))
}

fn parse_change<L: LimitSet>(text: &str) -> Result<(&'static str, usize), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in record-size=1G")?;
    let names: Vec<_> = L::default().named().into_iter().map(|(name, _)| name).collect();
    match names.iter().find(|known| **known == name) {
        Some(name) => Ok((name, parse_limit(name, value)?)),
        None => Err(format!("{} is not one of {}", quoted(name), one_of(names))),
    }
}
