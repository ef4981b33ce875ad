//! Texts that may make an expression true or false: its constants, and what lies near them.

use super::examples::{neighbours, typical};
use super::{Domain, MODEST_SEARCH, Text};
use crate::expression::Expression;
use crate::name::Name;
use crate::regular::Regular;
use crate::tables::{Builtin, TypeId};
use crate::view::View;

const MOST_EXPRESSIONS: usize = 16;
const MOST_CONSTANTS: usize = 64;
/// Up to this, a number may be a length.
const LONGEST: usize = 300;

/// The constants themselves come first.
pub(crate) fn near_constants(expression: &Expression) -> Vec<String> {
    let constants = || expression.constants().take(MOST_CONSTANTS);
    let mut texts: Vec<_> = constants().map(str::to_owned).collect();
    for constant in constants().filter(|constant| constant.len() <= LONGEST) {
        texts.extend(neighbours(constant).into_iter().take(8));
        match constant.parse::<f64>() {
            // With 0 or 1 beside it, a constant is also a sum or a product.
            Ok(_) => texts.extend([format!("-{constant}"), "0".to_owned(), "1".to_owned()]),
            Err(_) => texts.extend([format!("amber{constant}"), format!("{constant}amber")]),
        }
        let is_counting = ["string-length", "count"].iter().any(|name| expression.mentions(name));
        if let Some(count) = constant.parse::<usize>().ok().filter(|&count| is_counting && count <= LONGEST) {
            for count in count.saturating_sub(1)..=count + 1 {
                let list = (1..=count).map(|item| item.to_string()).collect::<Vec<_>>().join(" ");
                texts.extend(["a".repeat(count), "1".repeat(count), list]);
            }
        }
        if expression.mentions("matches") {
            let mut regular = Regular::new();
            let pattern = regular.pattern(constant.trim_start_matches('^').trim_end_matches('$'));
            texts.extend(pattern.and_then(|pattern| regular.shortest(pattern, MODEST_SEARCH / 20).found()));
        }
    }
    let cast_to = Builtin::ALL.iter().filter(|builtin| expression.mentions(builtin.name()));
    texts.extend(cast_to.flat_map(|&builtin| typical(builtin)).map(|&text| text.to_owned()));
    texts
}

impl View<'_> {
    /// Values of `domain` that the assertions of `owner`, or expressions that have `name`, may demand.
    pub fn suggested_values(&self, domain: Domain, owner: TypeId, name: &Name) -> impl Iterator<Item = Text> {
        let expressions = self.assertions(owner).chain(self.expressions_about(name)).take(MOST_EXPRESSIONS);
        let texts = expressions.flat_map(|expression| near_constants(expression));
        texts.map(move |text| self.text_in(domain, &text)).filter(move |text| self.accepts(domain, text))
    }
}
