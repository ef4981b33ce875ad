//! Limits by name, as flags and settings spell them.

use xsdkit_runtime::Limits;
use xsdkit_runtime::diagnostics::quoted;

/// Generated types recurse once for each level, and this is as much stack as we will ask for.
pub const DEEPEST: usize = 20_000;
/// An expression that nests this deep still fits a thread's standard stack.
const DEEPEST_XPATH: usize = 200;

const UNITS: [(char, u32); 3] = [('G', 30), ('M', 20), ('K', 10)];

/// Each limit, with its name.
pub fn named_limits(limits: &mut Limits) -> Vec<(&'static str, &mut usize)> {
    vec![
        ("depth", &mut limits.depth),
        ("entity-expansion", &mut limits.entity_expansion),
        ("value-size", &mut limits.value_size),
        ("record-size", &mut limits.record_size),
        ("findings", &mut limits.findings),
        ("schema-size", &mut limits.schema_size),
        ("include-depth", &mut limits.include_depth),
        ("pattern-size", &mut limits.pattern_size),
        ("xpath-steps", &mut limits.xpath_steps),
        ("xpath-memory", &mut limits.xpath_memory),
        ("xpath-depth", &mut limits.xpath_depth),
    ]
}

/// `value` with the largest of the units K, M and G that divides it.
pub fn spell_limit(value: usize) -> String {
    let unit = UNITS.into_iter().find(|(_, shift)| value.trailing_zeros() >= *shift);
    unit.map_or(value.to_string(), |(letter, shift)| format!("{}{letter}", value >> shift))
}

/// Reads a value, such as `64M`, for the limit `name`.
pub fn parse_limit(name: &str, value: &str) -> Result<usize, String> {
    let upper = value.to_ascii_uppercase();
    let (digits, shift) = UNITS
        .into_iter()
        .find_map(|(letter, shift)| Some((upper.strip_suffix(letter)?, shift)))
        .unwrap_or((&upper, 0));
    match digits.parse::<usize>().ok().and_then(|number| number.checked_mul(1 << shift)) {
        Some(value) if name == "depth" && value > DEEPEST => {
            Err(format!("the depth can be at most {DEEPEST}"))
        }
        Some(value) if name == "xpath-depth" && value > DEEPEST_XPATH => {
            Err(format!("the depth of an expression can be at most {DEEPEST_XPATH}"))
        }
        Some(value) if value > 0 => Ok(value),
        _ => Err(format!("{} is not a positive number, with K, M or G if you like", quoted(value))),
    }
}
