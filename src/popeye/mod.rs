//! Popeye's notation, shared by the formats that speak it.
//!
//! A [`Setup`] is what Popeye is told, and a [`Solution`] what it answers. [`build`] plays the one
//! on the other to make a problem, and [`Setup::from_play`] leads back.

mod builder;
mod conditions;
mod export;
pub(crate) mod forsyth;
mod language;
mod move_syntax;
mod pieces;
mod setup;
mod solution;
mod spec;
mod square;
mod stipulation;
mod twinning;
mod unprinted;
#[cfg(feature = "cli")]
mod vocabulary;
mod words;

use std::ops::Range;

pub(crate) use builder::{build, moved_by};
pub(crate) use conditions::{
    printed_condition, read_conditions, read_options, starts_printed_condition, unknown_option, unknown_words,
};
pub(crate) use export::with_annotations;
pub(crate) use language::{COLORS, COMMANDS};
pub(crate) use move_syntax::NO_ARRIVAL;
pub(crate) use pieces::{Placed, game_array, read_forsyth, read_pieces};
pub(crate) use setup::Setup;
pub(crate) use solution::{MOST_MESSAGES, Solution, is_move_line};
pub(crate) use spec::PieceSpec;
pub(crate) use square::{Square, Squares};
pub(crate) use stipulation::{
    Target, in_english, is_stipulation, is_structured, read_stipulation, read_structured_stipulation,
    shortened, target_of, usual_starter,
};
pub(crate) use twinning::{Command, Mirror, Twinning, twin_label};
pub(crate) use unprinted::unprinted;
#[cfg(feature = "cli")]
pub(crate) use vocabulary::unknown_terms;
pub(crate) use words::{Words, lines_at};

pub(crate) use crate::chess::catalogue::{Language, Properties, Walk};
pub(crate) use crate::source_map::{Built, Fault};

/// The group of `x:field` that holds the pieces of the underworld.
pub(crate) const FIELD_GROUP: &str = "popeye";

/// A value, and the bytes of the record that it was read from.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spanned<T> {
    pub value: T,
    pub span: Range<usize>,
}
