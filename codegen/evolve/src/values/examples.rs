//! Texts worth trying: typical ones, those at the edges of facets, and random ones.
//!
//! These are guesses. The validator's checker decides which are values.

use std::cmp::Ordering;

use fastrand::Rng;

use super::language::{self, Approximation};
use super::simple::{Shape, Simple, Value, is_qualified_name, primitive};
use super::{Domain, MODEST_SEARCH, Text, near_constants, numbers};
use crate::name::XML_NAMESPACE;
use crate::regular::{Re, Regular, UNBOUNDED};
use crate::tables::{Builtin, Literal};
use crate::view::View;

const LONGEST_GUESS: u64 = 1 << 21;
const WORDS: [&str; 12] =
    ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "iris", "jade", "kelp", "lark"];

pub(super) fn typical(builtin: Builtin) -> &'static [&'static str] {
    match primitive(builtin) {
        Builtin::Boolean => &["true", "false", "1", "0"],
        Builtin::Decimal => &["1", "0", "-1", "2", "1.5"],
        Builtin::Float | Builtin::Double => {
            &["1", "0", "-1", "1.5", "1e0", "1e30", "-1e30", "INF", "-INF", "NaN"]
        }
        Builtin::Duration => &["P1D", "PT1S", "PT0S", "-P1D", "P1M", "P9999Y", "-P9999Y"],
        Builtin::DateTime => {
            &["2000-01-01T00:00:00", "2000-01-01T00:00:00Z", "0001-01-02T00:00:00", "9999-12-30T00:00:00"]
        }
        Builtin::Date => &["2000-01-01", "2000-01-01Z", "0001-01-02", "9999-12-30"],
        Builtin::Time => &["12:00:00", "12:00:00Z", "00:00:00", "23:59:59"],
        Builtin::GYearMonth => &["2000-01", "2000-01Z", "0001-02", "9999-11"],
        Builtin::GYear => &["2000", "2000Z", "0002", "9998"],
        Builtin::GMonthDay => &["--01-01", "--12-31", "--06-15Z"],
        Builtin::GDay => &["---01", "---31", "---15Z"],
        Builtin::GMonth => &["--01", "--12", "--06Z"],
        Builtin::HexBinary => &["00", "FF"],
        Builtin::Base64Binary => &["AAAA", "AA=="],
        Builtin::QName | Builtin::Notation => &["a", "b", "q:a"],
        _ => &["a", "b", "1"],
    }
}

/// `text` as a value of `simple`, with every prefix in it bound.
pub(super) fn text_of(simple: &Simple, text: &str) -> Text {
    let builtins = simple.builtins();
    let has_names = builtins.iter().copied().any(is_qualified_name);
    let prefixes = text.split_ascii_whitespace().filter_map(|word| Some(word.split_once(':')?.0));
    let prefixes = prefixes.filter(|prefix| has_names && !prefix.starts_with("xml"));
    let bindings = prefixes.filter(|prefix| xsdkit_runtime::__private::chars::is_ncname(prefix));
    let bindings = bindings.map(|prefix| (prefix.to_owned(), "urn:other".to_owned())).collect();
    let literal = Literal { text: text.to_owned(), bindings };
    Text { literal, has_names, has_entities: builtins.contains(&Builtin::Entity) }
}

fn spell(value: &Value, bindings: &mut Vec<(String, String)>) -> String {
    match value {
        Value::List(items) => items.iter().map(|item| spell(item, bindings)).collect::<Vec<_>>().join(" "),
        Value::Atom { text, namespace, .. } if namespace.is_empty() => text.clone(),
        Value::Atom { text, namespace, .. } if namespace == XML_NAMESPACE => format!("xml:{text}"),
        Value::Atom { text, namespace, .. } => {
            // A prefix made from the namespace cannot clash with that of another value of the element.
            let digest =
                namespace.bytes().fold(0_u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
            bindings.push((format!("q{digest}"), namespace.clone()));
            format!("q{digest}:{text}")
        }
    }
}

fn text_of_value(simple: &Simple, value: &Value) -> Text {
    let mut bindings = Vec::new();
    let text = spell(value, &mut bindings);
    Text { literal: Literal { text, bindings }, ..text_of(simple, "") }
}

/// Other spellings of the same value, in some type or other.
pub(crate) fn respellings(text: &Text) -> Vec<Text> {
    let own = text.as_str();
    let words =
        [("true", "1"), ("1", "true"), ("false", "0"), ("0", "false"), ("Z", "+00:00"), ("P1D", "PT24H")];
    let swapped =
        words.iter().filter_map(|(word, other)| Some(format!("{}{other}", own.strip_suffix(word)?)));
    let changed = [
        format!("0{own}"),
        format!("+{own}"),
        format!("{own}.0"),
        format!("{own}.00000000000000000001"),
        format!("{own}e0"),
        own.to_ascii_lowercase(),
        format!(" {own}"),
        own.replace(' ', "\t"),
    ];
    let with =
        |other: String| Text { literal: Literal { text: other, ..text.literal.clone() }, ..text.clone() };
    swapped.chain(changed).filter(|other| other != own).map(with).collect()
}

/// `text` with one of its numbers a little higher or lower, the last first, and with other endings.
pub(super) fn neighbours(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut end = text.len();
    while let Some(last) = text[..end].rfind(|c: char| c.is_ascii_digit()) {
        let start = text[..last].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let (before, digits, after) = (&text[..start], &text[start..=last], &text[last + 1..]);
        let number = digits.parse::<u128>().unwrap_or_default();
        let others = [number.checked_add(1), number.checked_sub(1)].into_iter().flatten();
        let width =
            if before.ends_with(['-', ':', '.', 'T']) || digits.starts_with('0') { digits.len() } else { 0 };
        found.extend(others.map(|other| format!("{before}{other:0width$}{after}")));
        end = start;
    }
    let (bare, unit) = text.split_at(text.strip_suffix(['Z', 'S']).map_or(text.len(), str::len));
    found.extend([".5", ".001", "1"].map(|fraction| format!("{bare}{fraction}{unit}")));
    found.extend(["T1S", "1S"].map(|more| format!("{text}{more}")));
    found
}

fn in_zones(text: &str) -> [String; 6] {
    ["", "Z", "+01:00", "-01:00", "+14:00", "-14:00"]
        .map(|zone| format!("{}{zone}", text.trim_end_matches('Z')))
}

/// The texts of `simple` that lie at or near the facets of `marks`.
fn near_facets(simple: &Simple, marks: &Simple, out: &mut Vec<Text>) {
    let facets = &marks.facets;
    let values = facets.enumerations.iter().flatten();
    out.extend(values.clone().map(|value| text_of_value(simple, value)));
    let lengths = [facets.min_length, facets.max_length].into_iter().filter(|&n| n > 0 && n < LONGEST_GUESS);
    let lengths = lengths.flat_map(|n| [n, n + 1, n - 1]).map(|n| n as usize);
    let mut texts: Vec<_> =
        facets.assertions.iter().flat_map(|assertion| near_constants(assertion)).collect();
    match &marks.shape {
        &Shape::Atom(builtin) => {
            texts.extend(typical(builtin).iter().map(|&text| text.to_owned()));
            texts.extend(lengths.map(|length| match builtin {
                Builtin::HexBinary => "00".repeat(length),
                Builtin::Base64Binary => "AAAA".repeat(length / 3) + ["", "AA==", "AAA="][length % 3],
                _ => "a".repeat(length),
            }));
            let enumerated =
                values.take(8).filter(|_| builtin.is_ordered()).map(|v| spell(v, &mut Vec::new()));
            let edges: Vec<_> =
                facets.min.iter().chain(&facets.max).map(|b| b.value.clone()).chain(enumerated).collect();
            let near: Vec<_> =
                edges.iter().cloned().chain(edges.iter().flat_map(|edge| neighbours(edge))).collect();
            texts.extend_from_slice(&near);
            match primitive(builtin) {
                Builtin::Decimal | Builtin::Duration => {}
                real @ (Builtin::Float | Builtin::Double) => {
                    for (edge, side) in
                        edges.iter().flat_map(|e| [(e, Ordering::Less), (e, Ordering::Greater)])
                    {
                        texts
                            .push(format!("{:e}", numbers::next_real(real, numbers::real(real, edge), side)));
                    }
                }
                _ => texts.extend(near.iter().flat_map(|text| in_zones(text))),
            }
        }
        Shape::List(item) => {
            let mut items = Vec::new();
            near_facets(simple, item, &mut items);
            let lengths: Vec<_> = [1, 2].into_iter().chain(lengths).collect();
            for (&length, item) in
                lengths.iter().flat_map(|length| items.iter().map(move |item| (length, item)))
            {
                if (length * item.as_str().len()) as u64 <= LONGEST_GUESS / items.len() as u64 {
                    let text = vec![item.as_str(); length].join(" ");
                    out.push(Text { literal: Literal { text, ..item.literal.clone() }, ..item.clone() });
                }
            }
        }
        Shape::Union(members) => members.iter().for_each(|member| near_facets(simple, member, out)),
    }
    out.extend(texts.iter().map(|text| text_of(simple, text)));
}

/// Texts that may tell `old` from `new`.
pub(super) fn telling(old: &Simple, new: &Simple) -> Vec<Text> {
    let mut texts = Vec::new();
    near_facets(old, old, &mut texts);
    near_facets(old, new, &mut texts);
    // No language says what an assertion refuses, so chance must help.
    if !new.assertions().is_empty() {
        let (atoms, rng) = (old.builtins(), &mut Rng::with_seed(0));
        let guesses = atoms.iter().cycle().take(200).map(|&builtin| text_of(old, &random_atom(builtin, rng)));
        let respelt: Vec<_> = texts.iter().take(20).flat_map(respellings).collect();
        texts.extend(guesses.chain(respelt));
    }
    // The languages are exact for other types, and find a better text than a respelling.
    let is_inexact = |builtin: Builtin| builtin.is_ordered() && !builtin.has_digits();
    if old.builtins().into_iter().chain(new.builtins()).any(is_inexact) {
        let others =
            texts.iter().take(50).flat_map(respellings).filter(|text| !text.as_str().starts_with(' '));
        texts.extend(others.collect::<Vec<_>>());
        // Validators differ on the order of values with and without a zone, so those come last.
        texts.sort_by_key(|text| {
            text.as_str().ends_with('Z')
                || text
                    .as_str()
                    .rsplit(['+', '-'])
                    .next()
                    .is_some_and(|end| end.len() == 5 && end.contains(':'))
        });
    }
    texts
}

fn random_atom(builtin: Builtin, rng: &mut Rng) -> String {
    use Builtin::*;
    let word = WORDS[rng.usize(..WORDS.len())];
    let (year, month, day) = (rng.u32(1950..2050), rng.u8(1..=12), rng.u8(1..=28));
    let time = format!("{:02}:{:02}:{:02}", rng.u8(..24), rng.u8(..60), rng.u8(..60));
    let zone = ["", "", "Z", "+02:00"][rng.usize(..4)];
    let most = 10_u32.pow(rng.u32(1..5));
    let (number, sign) = (rng.u32(..most), if rng.u8(..4) == 0 { "-" } else { "" });
    match (builtin, primitive(builtin)) {
        (Language, _) => ["en", "de", "fr", "pt-BR", "ja", "nl"][rng.usize(..6)].to_owned(),
        (AnySimpleType | String | NormalizedString | Token, _) => match rng.u8(..8) {
            0 => format!("{word} & <\u{E9}{number}>"),
            1 | 2 => format!("{word} {number}"),
            _ => word.to_owned(),
        },
        (Decimal | Float | Double, _) if rng.bool() => format!("{sign}{number}.{}", rng.u8(1..100)),
        (_, Decimal | Float | Double) => format!("{sign}{}", number.max(sign.len() as u32)),
        (_, Boolean) => rng.bool().to_string(),
        (YearMonthDuration, _) => format!("{sign}P{number}Y{month}M"),
        (_, Duration) => format!("{sign}P{number}DT{month}H"),
        (_, DateTime) => format!("{year}-{month:02}-{day:02}T{time}{zone}"),
        (_, Date) => format!("{year}-{month:02}-{day:02}{zone}"),
        (_, Time) => format!("{time}{zone}"),
        (_, GYearMonth) => format!("{year}-{month:02}"),
        (_, GYear) => year.to_string(),
        (_, GMonthDay) => format!("--{month:02}-{day:02}"),
        (_, GDay) => format!("---{day:02}"),
        (_, GMonth) => format!("--{month:02}"),
        (_, HexBinary) => format!("{:08X}", rng.u32(..)),
        (_, Base64Binary) => std::iter::repeat_with(|| rng.alphanumeric()).take(8).collect(),
        (_, AnyUri) => format!("https://example.org/{word}/{number}"),
        _ => format!("{word}{number}"),
    }
}

/// The texts of `simple` as people write them, on which all validators agree.
fn usual_spellings(regular: &mut Regular, simple: &Simple) -> Re {
    let usual = match simple.shape {
        Shape::Atom(builtin) if builtin.has_digits() => {
            r"0|-?[1-9][0-9]{0,11}|-?(0|[1-9][0-9]{0,7})\.[0-9]{0,5}[1-9]"
        }
        Shape::Atom(Builtin::AnyUri) => r"[a-zA-Z0-9:/._\-]+",
        _ => "[!-~]+( [!-~]+)*",
    };
    let rules = [language::of(regular, simple, Approximation::Over), regular.known(usual)];
    regular.and(&rules)
}

impl View<'_> {
    /// `text` with what a value of `domain` needs declared.
    pub fn text_in(&self, domain: Domain, text: &str) -> Text {
        text_of(&self.simple(domain.ty), text)
    }

    /// The value of `domain` where it is absent or empty.
    pub fn default_of(&self, domain: Domain) -> Option<Text> {
        let literal = &domain.preset?.value;
        Some(text_of_value(&self.simple(domain.ty), &self.value(domain.ty, &literal.text, literal)?))
    }

    /// Up to `count` simple values of `domain`, and always the same ones.
    pub fn simple_values(&self, domain: Domain, count: usize) -> Vec<Text> {
        let (simple, mut texts) = (self.simple_of(domain), Vec::new());
        texts.extend(self.default_of(domain).filter(|_| domain.fixed().is_some()));
        near_facets(&simple, &simple, &mut texts);
        let mut values: Vec<_> =
            texts.into_iter().filter(|text| self.accepts(domain, text)).take(count).collect();
        if values.is_empty() {
            let regular = &mut *self.regular.borrow_mut();
            let languages =
                [usual_spellings(regular, &simple), language::of(regular, &simple, Approximation::Over)];
            let texts = languages.into_iter().filter_map(|re| regular.shortest(re, MODEST_SEARCH).found());
            values.extend(texts.map(|text| text_of(&simple, &text)).find(|text| self.accepts(domain, text)));
        }
        if values.is_empty() {
            values.extend(self.random_value(domain, &mut Rng::with_seed(0), 200));
        }
        values
    }

    pub fn simplest_value(&self, domain: Domain) -> Option<Text> {
        let find = || self.simple_values(domain, 1).pop();
        if domain.preset.is_some() {
            return find();
        }
        self.simplest_values.borrow_mut().entry(domain.ty).or_insert_with(find).clone()
    }

    /// A value of `domain`, if one of `tries` guesses is.
    pub fn random_value(&self, domain: Domain, rng: &mut Rng, tries: usize) -> Option<Text> {
        let simple = self.simple_of(domain);
        let guesses = (0..tries).filter_map(|attempt| self.guess(&simple, rng, attempt));
        guesses.into_iter().find(|text| self.accepts(domain, text))
    }

    fn guess(&self, simple: &Simple, rng: &mut Rng, attempt: usize) -> Option<Text> {
        let facets = &simple.facets;
        if let Some(values) = facets.enumerations.last() {
            return Some(text_of_value(simple, rng.choice(values)?));
        }
        let is_free = facets.patterns.is_empty() || attempt % 4 == 3;
        match &simple.shape {
            _ if !facets.assertions.is_empty() && attempt % 3 == 2 => {
                let mut texts = Vec::new();
                near_facets(simple, simple, &mut texts);
                rng.choice(texts)
            }
            Shape::Union(members) if members.is_empty() => None,
            Shape::Union(members) => {
                self.guess(&members[rng.usize(..members.len())].within(simple), rng, attempt)
            }
            Shape::List(item) if is_free => {
                let length =
                    (facets.min_length.max(1) + rng.u64(..3)).min(facets.max_length).min(LONGEST_GUESS);
                let items: Vec<_> =
                    (0..length).map(|_| self.guess(item, rng, attempt)).collect::<Option<_>>()?;
                let mut list = text_of(simple, "");
                list.literal.text =
                    items.iter().map(|item| item.as_str().replace(' ', "")).collect::<Vec<_>>().join(" ");
                list.literal.bindings = items.into_iter().flat_map(|item| item.literal.bindings).collect();
                Some(list)
            }
            &Shape::Atom(builtin) if is_free && attempt % 4 != 2 => {
                Some(text_of(simple, &random_atom(builtin, rng)))
            }
            &Shape::Atom(builtin)
                if builtin.is_ordered() && !builtin.has_digits() && (is_free || attempt % 2 == 1) =>
            {
                let mut texts = Vec::new();
                near_facets(simple, simple, &mut texts);
                rng.choice(texts)
            }
            _ => {
                let regular = &mut *self.regular.borrow_mut();
                let language = match attempt < 8 {
                    true => usual_spellings(regular, simple),
                    false => language::of(regular, simple, Approximation::Over),
                };
                let longest =
                    if facets.max_length == UNBOUNDED { 8 } else { facets.max_length.clamp(1, 12) as usize };
                let length = rng.usize(1..=longest);
                Some(text_of(simple, &regular.random(language, length, rng, MODEST_SEARCH)?))
            }
        }
    }
}
