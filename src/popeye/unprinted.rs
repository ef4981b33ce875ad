//! What an output does not print, and a problem that was read from one may therefore lack.

use super::{Command, Setup};
use crate::chess::catalogue::{CONDITIONS, Language, Trait, Traits, name_of, variant};

/// The unprinted things that `setup` could have had. The options, which any problem may have, are not listed.
pub(crate) fn unprinted(setup: &Setup) -> Vec<&'static str> {
    let conditions = || setup.condition_lists().flatten();
    let has_trait = |wanted| setup.condition_lists().any(|conditions| Traits::of(conditions).has(wanted));
    let has_word = |wanted: &str| conditions().any(|text| text.split(' ').any(|word| word == wanted));
    // With Equipollents, LastMove is printed as Parrain.
    let may_be_late = |text: &String| {
        let row = CONDITIONS.exact(name_of(text), Language::English);
        row.is_some_and(|row| variant(row, "LastMove", Language::English).is_some())
            && !["Parrain", "Equipollents", "WaitCapture"].iter().any(|word| text.contains(word))
    };
    let later = setup.commands().filter_map(|command| match command {
        Command::Stipulation(text) => Some(text),
        _ => None,
    });
    let has_intro =
        setup.stipulation.iter().map(|text| &text.value).chain(later).any(|text| text.contains("->"));
    let has_twins = !setup.twins.is_empty();
    let parts = [
        (has_word("LastCapture"), "the piece and square of LastCapture"),
        (has_word("Immobilio"), "the pieces of Immobilio"),
        (conditions().any(may_be_late), "the variant LastMove"),
        (has_word("April") || has_word("AprilChess"), "whether it is AprilChess or Circe Super April"),
        (has_word("GridChess"), "the variant of GridChess, of which it may draw the lines"),
        (has_trait(Trait::Underworld), "pieces that start under others"),
        (has_intro, "exact- with an introduction"),
        (has_twins && setup.invisibles > 0, "a twin's number of invisible pieces"),
        (setup.condition_lists().count() > 1, "the holes of a twin that has its own conditions"),
    ];
    parts.into_iter().filter_map(|(applies, part)| applies.then_some(part)).collect()
}
