//! Finds the conditions and options of a problem that are not in the catalogue.

use super::conditions::unknown_option;
use super::unknown_words;
use crate::model::Problem;
use crate::{Address, Finding};

/// A warning for each, for a problem whose reader takes any text for them.
pub(crate) fn unknown_terms(problem: &Problem) -> impl Iterator<Item = Finding> {
    let options = problem.options.iter().enumerate().filter_map(|(index, text)| {
        Some(unknown_option(text, &(0..0))?.finding.at(Address::root().child("option", index)))
    });
    let twins = problem.releases.iter().enumerate().flat_map(|(release, model)| {
        model.twins.iter().enumerate().map(move |(twin, model)| (release, twin, model))
    });
    let conditions = twins.flat_map(|(release, twin, model)| {
        let texts = model.conditions.iter().flat_map(|all| &all.conditions).enumerate();
        // Popeye's option NullMoves changes the rules, so the model has it as a condition.
        texts.filter_map(move |(index, text)| {
            let finding = unknown_words(text, &(0..0)).filter(|_| text != "NullMoves")?.finding;
            let twin = Address::root().child("release", release).child("twin", twin);
            Some(finding.at(twin.child("conditions", 0).child("condition", index)))
        })
    });
    options.chain(conditions)
}
