//! Says why a text is not a value, and what would be one.

use super::checker::{Checker, Fault, Form};
use super::whitespace::items;
use super::{Builtin, Context, compare, is_value_in};
use crate::Finding;
use crate::finding::{nearest, one_of, quoted};
use crate::tables::{Bound, Timezone};

impl Checker {
    #[cold]
    pub(super) fn explain(&self, fault: &Fault<'_>, text: &str, context: &dyn Context) -> Finding {
        let cause = match *fault {
            Fault::Limit(ref finding) => return finding.clone(),
            #[cfg(feature = "xpath")]
            Fault::Assertion(assertions, index) => return assertions.failure(index, self, text, context),
            Fault::Item(item, index) => {
                let word = items(text).nth(index).unwrap_or_default();
                match item.check(word, context) {
                    Err(finding) if word == text => return finding,
                    Err(finding) => return finding.with_label(format!("item {} of the list", index + 1)),
                    Ok(()) => format!("is not {}", self.expectation()),
                }
            }
            Fault::Spelling if matches!(&self.form, Form::Union(members) if members.is_empty()) => {
                "is not allowed: the type is xs:error, which has no values".to_owned()
            }
            Fault::Timezone if self.facets.timezone == Timezone::Required => {
                "needs a time zone, such as Z or +01:00".to_owned()
            }
            Fault::Timezone => "cannot have a time zone".to_owned(),
            Fault::Spelling | Fault::NotEnumerated | Fault::Range => format!("is not {}", self.expectation()),
            Fault::BareNotation => "is not allowed: the type is xs:NOTATION, and enumerates none".to_owned(),
            Fault::UnboundPrefix => "has a prefix that no xmlns attribute declares".to_owned(),
            Fault::Length(found) => {
                format!("has {}, but must have {}", self.count(found as u64), self.lengths())
            }
            Fault::TotalDigits(most) => format!("has more than {}", counted(most, "digit")),
            Fault::FractionDigits(most) => {
                format!("has more than {} after the point", counted(most, "digit"))
            }
            Fault::Pattern(sources) => format!("does not match the pattern {}", patterns(sources)),
        };
        let finding = Finding::error("invalid-value", format!("{} {cause}", quoted(text)));
        match self.suggestion(text, context) {
            Some(meant) => finding.with_help(format!("did you mean {}?", quoted(&meant))),
            None => finding,
        }
    }

    /// A valid value that `text` may be a slip for.
    fn suggestion(&self, text: &str, context: &dyn Context) -> Option<String> {
        let mut words = Vec::new();
        self.collect_words(&mut words);
        let near = nearest(text, words).map(str::to_owned);
        let mended = [text.trim().to_owned(), text.replace(',', "."), text.replacen(' ', "T", 1)];
        near.into_iter()
            .chain(mended)
            .find(|guess| guess != text && self.accepts(self.normalize(guess, &mut String::new()), context))
    }

    fn collect_words<'a>(&'a self, words: &mut Vec<&'a str>) {
        match &self.form {
            _ if !self.facets.enumeration.is_empty() => {
                words.extend(self.facets.enumeration.iter().take(1000).map(|literal| literal.text.as_str()));
            }
            Form::Atomic { builtin: Builtin::Boolean, .. } => words.extend(["true", "false"]),
            Form::Union(members) => members.iter().for_each(|member| member.collect_words(words)),
            _ => {}
        }
    }

    /// What a value must be, to follow "is not".
    fn expectation(&self) -> String {
        let spell = |text: &str| match text.is_empty() || text.len() > 40 || text.contains([' ', ',', '\n']) {
            true => quoted(text),
            false => text.to_owned(),
        };
        match (&self.form, self.facets.enumeration.as_slice()) {
            (_, [only]) => format!("the one value allowed, {}", spell(&only.text)),
            (_, all @ [_, ..]) => {
                format!("one of {}", one_of(all.iter().map(|literal| spell(&literal.text))))
            }
            (Form::Atomic { builtin, .. }, _) => format!("{}{}", builtin.noun(), self.range(*builtin)),
            (Form::List(item), _) => format!("a list whose items are each {}", item.expectation()),
            (Form::Union(members), _) => one_of(members.iter().map(Self::full_expectation)),
            (Form::PastLimit(_), _) => "a value of its type".to_owned(),
        }
    }

    /// Adds the facets that otherwise get a message of their own.
    fn full_expectation(&self) -> String {
        let mut text = self.expectation();
        if self.facets.enumeration.is_empty() {
            if self.facets.length.or(self.facets.min_length).or(self.facets.max_length).is_some() {
                text += &format!(" with {}", self.lengths());
            }
            if let Some(sources) = self.facets.patterns.last() {
                text += &format!(" matching {}", patterns(sources));
            }
        }
        #[cfg(feature = "xpath")]
        if let Some(assertions) = &self.assertions {
            text += &format!(" for which {} holds", assertions.describe());
        }
        text
    }

    fn range(&self, builtin: Builtin) -> String {
        let end = |own: &Option<Bound>, implied: Option<i128>| {
            let own = own
                .clone()
                .filter(|bound| is_value_in(self.version, builtin.primitive(), bound.value.trim()));
            own.or(implied.map(|value| Bound { value: value.to_string(), inclusive: true }))
        };
        let (least, greatest) = builtin.integer_range();
        let above =
            |min: &Bound| format!("{} {}", if min.inclusive { "of at least" } else { "above" }, min.value);
        let below =
            |max: &Bound| format!("{} {}", if max.inclusive { "of at most" } else { "below" }, max.value);
        match (end(&self.facets.min, least), end(&self.facets.max, greatest)) {
            (Some(min), Some(max)) if min.inclusive && max.inclusive => {
                match compare(builtin, &min.value, &max.value).is_some_and(|order| order.is_eq()) {
                    true => format!(" equal to {}", min.value),
                    false => format!(" from {} to {}", min.value, max.value),
                }
            }
            (Some(min), Some(max)) => format!(" {} and {}", above(&min), below(&max)),
            (Some(min), None) => format!(" {}", above(&min)),
            (None, Some(max)) => format!(" {}", below(&max)),
            (None, None) => String::new(),
        }
    }

    fn lengths(&self) -> String {
        match (self.facets.length, self.facets.min_length.unwrap_or(0), self.facets.max_length) {
            (Some(exact), ..) => format!("exactly {}", self.count(exact)),
            (None, 0, Some(max)) => format!("at most {}", self.count(max)),
            (None, min, Some(max)) => format!("{min} to {}", self.count(max)),
            (None, min, None) => format!("at least {}", self.count(min)),
        }
    }

    fn count(&self, number: u64) -> String {
        let unit = match self.form {
            Form::List(_) => "item",
            Form::Atomic { primitive: Builtin::HexBinary | Builtin::Base64Binary, .. } => "byte",
            _ => "character",
        };
        counted(number, unit)
    }
}

fn counted(number: u64, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}

fn patterns(sources: &[String]) -> String {
    one_of(sources.iter().map(|source| quoted(source)))
}
