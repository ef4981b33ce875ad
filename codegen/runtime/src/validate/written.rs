//! Validates the XML of a value in memory, whose lines would mean nothing to the caller.

use foldhash::HashMap;

use super::recorder::Target;
use super::session::Session;
use crate::schema::Schema;
use crate::xml::{Reader, Span, Token};
use crate::{Address, Finding, Limits, Options};

/// Validates `xml`, whose root may be any global element. Findings have addresses, and no lines.
pub fn validate_written(schema: &Schema, xml: &str, limits: &Limits) -> Vec<Finding> {
    let options = Options { limits: limits.clone(), ..Options::default() };
    let findings = Session::new(schema, &[], Target::Nothing, &options).findings(&mut xml.as_bytes());
    address_findings(xml, findings.expect("reading from memory cannot fail"), limits)
}

/// Gives the findings about `xml` addresses in place of their lines.
pub(crate) fn address_findings(xml: &str, findings: Vec<Finding>, limits: &Limits) -> Vec<Finding> {
    let options = Options { limits: limits.clone(), ..Options::default() };
    if findings.is_empty() {
        return findings;
    }
    let mut by_place: Vec<_> = (0..findings.len()).collect();
    by_place.sort_by_key(|&index| std::cmp::Reverse(place(&findings[index])));
    let mut addresses = vec![Address::root(); findings.len()];
    // Each finding belongs to the last tag or attribute that starts at or before it.
    for_each_node(xml, &options, |next, address| {
        while let Some(index) =
            by_place.pop_if(|index| next.is_none_or(|next| place(&findings[*index]) < next))
        {
            addresses[index] = address();
        }
    });
    findings
        .into_iter()
        .zip(addresses)
        .map(|(finding, address)| finding.without_place().at(address))
        .collect()
}

type Place = (Option<u64>, Option<u64>);

fn place(finding: &Finding) -> Place {
    (finding.line(), finding.column())
}

/// Calls `visit` with the place of each node, and the address of the one before it.
fn for_each_node(xml: &str, options: &Options, mut visit: impl FnMut(Option<Place>, &dyn Fn() -> Address)) {
    let (mut reader, mut input) = (Reader::new(options, Default::default()), xml.as_bytes());
    let mut steps: Vec<(String, usize)> = Vec::new();
    let mut siblings = vec![HashMap::<String, usize>::default()];
    let mut attribute: Option<String> = None;
    let address = |steps: &[(String, usize)], attribute: &Option<String>| {
        let element = steps
            .iter()
            .skip(1)
            .fold(Address::root(), |address, (name, nth)| address.child(name.clone(), *nth));
        attribute.clone().map_or(element.clone(), |name| element.attribute(name))
    };
    let locate = |reader: &mut Reader, span: Span| {
        let cursor = reader.window.cursor(span.start);
        Some((Some(cursor.line), Some(cursor.column)))
    };
    loop {
        match reader.advance(false) {
            Ok(Token::Starved) if reader.refill(&mut input).is_ok() => {}
            Ok(Token::Text | Token::Comment) => {}
            Ok(Token::End) => {
                siblings.pop();
            }
            Ok(Token::Start) => {
                let span = reader.span();
                visit(locate(&mut reader, span), &|| address(&steps, &attribute));
                steps.truncate(siblings.len() - 1);
                let count = siblings[steps.len()].entry(reader.local().to_owned()).or_default();
                steps.push((reader.local().to_owned(), std::mem::replace(count, *count + 1)));
                siblings.push(HashMap::default());
                attribute = None;
                for index in 0..reader.attributes().count() {
                    let span = reader.attribute_span(index);
                    visit(locate(&mut reader, span), &|| address(&steps, &attribute));
                    attribute = Some(reader.attribute(index).local.to_owned());
                }
            }
            _ => return visit(None, &|| address(&steps, &attribute)),
        }
    }
}
