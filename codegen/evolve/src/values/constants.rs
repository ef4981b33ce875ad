//! Texts that may make an expression true or false: its constants, and what lies near them.

use super::MODEST_SEARCH;
use super::examples::neighbours;
use crate::expression::Expression;
use crate::regular::Regular;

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
            Ok(_) => texts.push(format!("-{constant}")),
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
    texts
}
