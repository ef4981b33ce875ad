//! Holds the languages, and the proofs made with them, to the validator's checker.

use xsdkit_schema::{CheckedSchema, Loader};

use super::language::{self, Approximation};
use super::*;
use crate::tables::{Tables, XsdVersion};

/// Each is a base and its facets, or a list or a union of earlier ones, as `t0`, `t1` and so on.
const TYPES: &str = r"
int minInclusive=0 maxInclusive=100
decimal minExclusive=-1.05 maxExclusive=10.5
decimal totalDigits=3 fractionDigits=1
decimal enumeration=0 enumeration=1.50 enumeration=-7
integer maxExclusive=0
integer pattern=[0-9]{2}
decimal totalDigits=2
float minInclusive=0 maxInclusive=100
double minExclusive=0 maxExclusive=1
double minInclusive=0 maxInclusive=100
float enumeration=1.5 enumeration=INF
string minLength=1 maxLength=3
token length=3
normalizedString enumeration=a enumeration=1
token enumeration=a enumeration=1 enumeration=true
string pattern=\s?[a-z]+
date minInclusive=2000-01-01 maxExclusive=2000-03-01
date enumeration=2000-02-29
date pattern=[^Z]*
duration maxInclusive=P1M
duration maxInclusive=P32D
hexBinary maxLength=1
hexBinary enumeration=0a
base64Binary minLength=2 maxLength=4
base64Binary enumeration=AA==
anyURI maxLength=4
boolean pattern=true|false
QName enumeration=a
list t0
t28 minLength=1 maxLength=2
t28 enumeration=1_2
list t16
union t0 t14
union t13 t0
t32 enumeration=1 enumeration=a
t33 enumeration=1 enumeration=2
t32 pattern=\d
union t16 t28 t7
list t32";

const NEWER_TYPES: &str = "
date explicitTimezone=required
time explicitTimezone=prohibited
gYear enumeration=0000
dayTimeDuration maxInclusive=P1D
double enumeration=+INF
int assertion=$value>1
t32 assertion=string($value)!=&quot;a&quot;";

const TEXTS: &str = "| |a|b| a|a |\ta|a b|a  b|abc|abcd|a:b|xml:a|:|_|a-b|en-GB|é|true|false|0|-0|+0|00|1|01|+1| 1|1.|1.0|1.5|1.50|.5|.|-|\
-1|-1.05|-1.049|-1.06|-7|-7.0|2|10|10.5|10.49|99|99.9|99.99|0.01|0.001|100|100.000001|101|127|128|-129|255|256|32768|4294967296|\
18446744073709551616|1e0|1e3|1E-50|1e|INF|+INF|-INF|NaN|1 2|01  2|1 2 3|1 a|0a|0A|0a0b|AA==|A A= =|AB==|AAA=|AAAA|AAAAAA==|AAAAAAA=|\
2000|0000|-0000|0000-02-29|0000-01-01T00:00:00Z|02000|-0004-02-29|2000-01|2000-01-01|2000-01-01Z|2000-02-29|2000-02-29+14:00|2000-02-29+14:01|1900-02-29|2000-04-31|\
2000-03-01|2000-01-01T24:00:00|2000-01-01T24:00:01|12:00:00.5Z|12:00:60|--02-29|--02-30|---31|--12|P|PT|P1D|P30D|P1M|-P1Y|P1DT|\
PT1.5S|PT.5S|PT1S1.5S|%|%4a|#a#|a#b|//|///|1:a|a:|a:[|a:/[|/?[|//[::1]|//[a]|?a:b";

fn schema(version: XsdVersion) -> CheckedSchema {
    let define = |(index, line): (usize, &str)| {
        let (base, rest) = line.split_once(' ').unwrap();
        let facet = |facet: &str| {
            facet.split_once('=').map(|(name, value)| {
                let attribute = if name == "assertion" { "test" } else { "value" };
                format!("<xs:{name} {attribute}='{}'/>", value.replace('_', " "))
            })
        };
        let facets: String = rest.split(' ').filter_map(facet).collect();
        let prefix = if base[1..].parse::<u8>().is_ok() { "" } else { "xs:" };
        let body = match base {
            "list" => format!("<xs:list itemType='{rest}'/>"),
            "union" => format!("<xs:union memberTypes='{rest}'/>"),
            _ => format!("<xs:restriction base='{prefix}{base}'>{facets}</xs:restriction>"),
        };
        format!("<xs:simpleType name='t{index}'>{body}</xs:simpleType>")
    };
    let newer = NEWER_TYPES.trim().lines().filter(|_| version.has_1_1());
    let types: String = TYPES.trim().lines().chain(newer).enumerate().map(define).collect();
    let source = format!("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>{types}</xs:schema>");
    Loader::new().xsd(version).schema("a.xsd").in_memory("a.xsd", source).load().unwrap()
}

fn types(tables: &Tables) -> impl Iterator<Item = (TypeId, &str)> {
    (0..)
        .map(TypeId)
        .zip(&tables.types)
        .skip(1)
        .filter_map(|(id, ty)| Some((id, ty.name.as_ref()?.local.as_str())))
}

#[test]
fn the_two_languages_of_a_type_enclose_what_its_checker_accepts() {
    XsdVersion::ALL.iter().for_each(|&version| check_languages(version));
}

fn check_languages(version: XsdVersion) {
    let schema = schema(version);
    let view = View::new(&schema);
    let (mut exact, mut all) = (0, 0);
    for (ty, name) in types(schema.tables()) {
        let (simple, regular) = (view.simple(ty), &mut *view.regular.borrow_mut());
        let [over, under] =
            [Approximation::Over, Approximation::Under].map(|way| language::of(regular, &simple, way));
        for text in TEXTS.split('|') {
            let [bare, declared] = [Text::plain(text), view.text_in(Domain::of(ty), text)]
                .map(|text| view.accepts(Domain::of(ty), &text));
            let (is_over, is_under) = (regular.matches(over, text), regular.matches(under, text));
            assert!(is_over >= declared && is_under <= bare, "{text:?} as {name}");
            (exact, all) = (exact + usize::from(is_over == is_under), all + 1);
        }
    }
    assert!(exact * 100 > all * 97, "{exact} of {all}");
}

#[test]
fn nearly_every_pair_of_types_is_decided_and_no_proof_has_a_counterexample() {
    let schema = schema(XsdVersion::V1_0);
    let view = View::new(&schema);
    let (mut proofs, mut undecided) = (0, Vec::new());
    for (old, old_name) in types(schema.tables()) {
        let texts = TEXTS.split('|').map(|text| view.text_in(Domain::of(old), text));
        let values: Vec<_> = texts.filter(|text| view.accepts(Domain::of(old), text)).collect();
        assert!(!values.is_empty(), "{old_name}");
        for (new, new_name) in types(schema.tables()) {
            match compare_domains((&view, Domain::of(old)), (&view, Domain::of(new)), 20_000) {
                Inclusion::Proved => {
                    proofs += 1;
                    let refused = values.iter().find(|text| !view.accepts(Domain::of(new), text));
                    assert_eq!(refused, None, "{old_name} to {new_name}");
                }
                Inclusion::Refuted(_) => {}
                Inclusion::Undecided => undecided.push(format!("{old_name} to {new_name}")),
            }
        }
    }
    assert!(proofs > 600 && undecided.len() <= 3, "{proofs} proofs, and undecided: {undecided:?}");
}

#[test]
fn no_proof_between_the_versions_of_a_type_has_a_counterexample() {
    let schemas = [XsdVersion::V1_0, XsdVersion::V1_1].map(schema);
    let (views, mut verdicts) = (schemas.each_ref().map(View::new), [0; 3]);
    for (ty, name) in types(schemas[0].tables()) {
        let namesake = types(schemas[1].tables()).find(|other| other.1 == name).unwrap().0;
        let (older, newer) = ((&views[0], Domain::of(ty)), (&views[1], Domain::of(namesake)));
        for (old, new) in [(older, newer), (newer, older)] {
            let mut texts = TEXTS.split('|').map(|text| old.0.text_in(old.1, text));
            let refused = texts.find(|text| old.0.accepts(old.1, text) && !new.0.accepts(new.1, text));
            match compare_domains(old, new, 20_000) {
                Inclusion::Proved => {
                    assert_eq!(refused, None, "{name}");
                    verdicts[0] += 1;
                }
                Inclusion::Refuted(_) => verdicts[1] += 1,
                Inclusion::Undecided => verdicts[2] += 1,
            }
        }
    }
    assert!(matches!(verdicts, [(150..), (8..), 0]), "{verdicts:?}");
}
