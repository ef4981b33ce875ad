//! What we know of fairy pieces, conditions and solver options.
//!
//! The facts are in the text files of this folder, a row for each word. The words are Popeye's, in its
//! three languages, since the model and every format name fairy elements by the English ones. No fairy
//! rule is played: a tag only says what a reader or a writer must know.

mod conditions;
mod options;
mod pieces;
mod table;

pub(crate) use conditions::{CONDITIONS, Trait, Traits, VARIANTS, game_set, has_condition, name_of, variant};
pub(crate) use options::{OPTIONS, OptionArgument, is_option, olive_word, option_arguments};
pub(crate) use pieces::{FEN4_PREFIX, Properties, Walk, figure, shown_code};
pub use table::Language;
pub(crate) use table::{Row, Table, starts_with};
