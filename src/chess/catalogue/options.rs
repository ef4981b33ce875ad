//! The options of a solver.

use super::table::{Row, Table, first_word};

pub(crate) static OPTIONS: Table = Table::new(include_str!("options.txt"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptionArgument {
    Number,
    OptionalNumber,
    Squares,
}

/// What follows an option's name.
pub(crate) fn option_arguments(option: &Row) -> impl Iterator<Item = OptionArgument> {
    option.tags().skip(1).map(|tag| match tag {
        "n" => OptionArgument::Number,
        "n?" => OptionArgument::OptionalNumber,
        _ => OptionArgument::Squares,
    })
}

/// The only spelling by which Olive knows an option. It takes any other word for a condition.
pub(crate) fn olive_word(option: &Row) -> Option<&'static str> {
    Some(first_word(option.note).0).filter(|word| *word != "-")
}

/// Whether `text` starts with the English name of an option, however it is cut short.
pub(crate) fn is_option(text: &str) -> bool {
    OPTIONS.abbreviated(super::name_of(text.trim()), super::Language::English).is_some()
}
