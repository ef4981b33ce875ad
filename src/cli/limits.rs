//! `--limit NAME=VALUE`.

use std::str::FromStr;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::{Limits, play};

#[derive(Clone, Default)]
pub(super) struct AllLimits {
    pub reading: Limits,
    pub playing: play::Limits,
}

type Field = fn(&mut AllLimits) -> &mut usize;

const FIELDS: [(&str, Field); 10] = [
    ("depth", |limits| &mut limits.reading.depth),
    ("entity-expansion", |limits| &mut limits.reading.entity_expansion),
    ("value-size", |limits| &mut limits.reading.value_size),
    ("record-size", |limits| &mut limits.reading.record_size),
    ("findings", |limits| &mut limits.reading.findings),
    ("schema-size", |limits| &mut limits.reading.schema_size),
    ("include-depth", |limits| &mut limits.reading.include_depth),
    ("pattern-size", |limits| &mut limits.reading.pattern_size),
    ("board-size", |limits| &mut limits.playing.board_size),
    ("replay-steps", |limits| &mut limits.playing.replay_steps),
];

/// Generated types recurse once for each level, and this is as much stack as we will ask for.
const DEEPEST: usize = 20_000;

impl AllLimits {
    pub fn with(changes: &[Limit]) -> Self {
        let mut limits = Self::default();
        for change in changes {
            *(change.field)(&mut limits) = change.value;
        }
        limits.playing.findings = limits.reading.findings;
        limits
    }

    /// Enough for values nested as deep as the limits allow.
    pub fn stack_size(&self) -> usize {
        const PER_LEVEL: usize = 32 << 10;
        (8 << 20) + PER_LEVEL * (self.reading.depth + self.reading.include_depth.min(DEEPEST))
    }
}

#[derive(Clone)]
pub(super) struct Limit {
    field: Field,
    value: usize,
}

impl Limit {
    pub fn help() -> String {
        let defaults =
            FIELDS.map(|(name, field)| format!("  {name}={}", spell(*field(&mut AllLimits::default()))));
        format!("Change a limit (may be repeated). The defaults are:\n{}", defaults.join("\n"))
    }
}

const UNITS: [(char, u32); 3] = [('G', 30), ('M', 20), ('K', 10)];

fn spell(value: usize) -> String {
    let unit = UNITS.into_iter().find(|(_, shift)| value.trailing_zeros() >= *shift);
    unit.map_or(value.to_string(), |(letter, shift)| format!("{}{letter}", value >> shift))
}

impl FromStr for Limit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE, as in record-size=1G")?;
        let known = FIELDS.into_iter().find(|(known, _)| *known == name);
        let (_, field) = known.ok_or_else(|| {
            format!("{} is not one of {}", quoted(name), one_of(FIELDS.map(|(name, _)| name)))
        })?;
        let upper = value.to_ascii_uppercase();
        let (digits, shift) = UNITS
            .into_iter()
            .find_map(|(letter, shift)| Some((upper.strip_suffix(letter)?, shift)))
            .unwrap_or((&upper, 0));
        match digits.parse::<usize>().ok().and_then(|number| number.checked_mul(1 << shift)) {
            Some(value) if name == "depth" && value > DEEPEST => {
                Err(format!("the depth can be at most {DEEPEST}"))
            }
            Some(value) if value > 0 => Ok(Self { field, value }),
            _ => Err(format!("{} is not a positive number, with K, M or G if you like", quoted(value))),
        }
    }
}
