//! The regular expressions of XML Schema, run by the `regex` crate.

mod alphabet;
mod classes;
#[cfg(feature = "xpath")]
mod search;
mod syntax;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use regex::{Regex, RegexBuilder};

use self::alphabet::Alphabet;
pub use self::syntax::{Piece, Translation};
#[cfg(feature = "xpath")]
pub(crate) use self::{search::Search, syntax::Flags};
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::{Finding, Limits, XsdVersion};

/// Says what is wrong with the syntax of a `pattern` facet, or gives a warning. It compiles nothing.
pub fn check_pattern(source: &str, version: XsdVersion, limits: &Limits) -> Result<Option<Finding>, Finding> {
    let mut translation = Translation::default();
    let outcome = translation.add(source, limits);
    translation.fault_in_1_0.filter(|_| !version.has_1_1()).map_or(outcome, Err)?;
    Ok(translation.unknown_block.map(|block| {
        Finding::warning(
            "no-effect",
            format!("the block {} is not known, so it matches any character", quoted(&block)),
        )
    }))
}

pub(crate) fn too_costly(source: &str, limits: &Limits) -> Finding {
    limit_reached(&format!("the size of the pattern {}", quoted(source)), "pattern_size", limits.pattern_size)
}

/// The patterns of one derivation step, of which a value must match one. Compiled on first use.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    sources: Vec<String>,
    limits: Limits,
    compiled: OnceLock<Result<(Alphabet, Regex), Finding>>,
}

impl Pattern {
    pub(super) fn new(sources: &[String], limits: &Limits) -> Self {
        Self { sources: sources.to_vec(), limits: limits.clone(), compiled: OnceLock::new() }
    }

    pub(super) fn matches(&self, text: &str) -> Result<bool, &Finding> {
        let (alphabet, regex) = self.compiled.get_or_init(|| self.compile()).as_ref()?;
        Ok(regex.is_match(&alphabet.encode(text)))
    }

    fn compile(&self) -> Result<(Alphabet, Regex), Finding> {
        let mut translation = Translation::default();
        for source in &self.sources {
            translation.add(source, &self.limits)?;
        }
        let too_costly = || too_costly(&self.sources.join("|"), &self.limits);
        let (alphabet, sets) =
            Alphabet::new(&translation.sets, self.limits.pattern_size).ok_or_else(too_costly)?;
        let regex = build(&translation.pieces, &sets, [r"\A(?:", "(?:", r")\z"], &self.limits);
        Ok((alphabet, regex.ok_or_else(too_costly)?))
    }
}

/// Compiles pieces over the spelt `sets`, unless that costs too much. The three texts stand before
/// the whole, open each group, and stand after the whole.
fn build(
    pieces: &[Piece],
    sets: &[String],
    [before, open, after]: [&str; 3],
    limits: &Limits,
) -> Option<Regex> {
    let mut expression = String::from(before);
    for piece in pieces {
        match *piece {
            Piece::Open => expression += open,
            Piece::Close => expression += ")",
            Piece::Or => expression += "|",
            Piece::Repeat(0, Some(1)) => expression += "?",
            Piece::Repeat(min, Some(max)) => expression += &format!("{{{min},{max}}}"),
            Piece::Repeat(min, None) => expression += &format!("{{{min},}}"),
            Piece::Set(index) => expression += &sets[index],
        }
        if expression.len() > limits.pattern_size {
            return None;
        }
    }
    expression += after;
    let mut builder = RegexBuilder::new(&expression);
    builder.size_limit(limits.pattern_size).dfa_size_limit(limits.pattern_size).nest_limit(u32::MAX);
    builder.build().ok()
}
