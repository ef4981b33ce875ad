use super::*;
use crate::Limits;
use crate::tables::{
    Bound, Derivation, Facets, SimpleType, Tables, Type, TypeId, TypeKind, Variety, Whitespace,
};

struct Schema(Tables);

impl Schema {
    fn new() -> Self {
        Self(Tables::with_builtins())
    }

    fn add(&mut self, variety: Variety, facets: Facets) -> TypeId {
        let (base, whitespace) = match variety {
            Variety::Atomic(builtin) => (builtin.type_id(), builtin.whitespace()),
            _ => (TypeId::ANY_SIMPLE, Whitespace::Collapse),
        };
        let kind = TypeKind::Simple(Box::new(SimpleType { variety, whitespace, facets }));
        self.0.types.push(Type { name: None, base, derivation: Derivation::Restriction, kind });
        TypeId(self.0.types.len() as u32 - 1)
    }

    fn checker(&mut self, variety: Variety, facets: Facets) -> Checker {
        let ty = self.add(variety, facets);
        Checker::new(&self.0, ty, &Limits::default())
    }
}

fn restricted(builtin: Builtin, facets: Facets) -> Checker {
    Schema::new().checker(Variety::Atomic(builtin), facets)
}

fn enumeration(words: &[&str]) -> Facets {
    let literal = |word: &&str| Literal { text: word.to_string(), ..context() };
    Facets { enumeration: words.iter().map(literal).collect(), ..Facets::default() }
}

fn between(min: &str, max: &str, inclusive: bool) -> Facets {
    let bound = |value: &str| Some(Bound { value: value.into(), inclusive });
    Facets { min: bound(min), max: bound(max), ..Facets::default() }
}

fn context() -> Literal {
    let bindings = [("a", "urn:1"), ("b", "urn:1"), ("c", "urn:2")];
    Literal {
        text: String::new(),
        bindings: bindings.map(|(prefix, name)| (prefix.into(), name.into())).into(),
    }
}

/// The message and help for `raw`, or nothing if it is valid.
fn verdict(checker: &Checker, raw: &str) -> String {
    let result = checker.check(checker.normalize(raw, &mut String::new()), &context());
    result.err().map(|finding| finding.to_string().replace("error[invalid-value]: ", "")).unwrap_or_default()
}

fn key(checker: &Checker, raw: &str) -> Vec<u8> {
    let mut key = Vec::new();
    checker.key(checker.normalize(raw, &mut String::new()), &context(), &mut key);
    key
}

#[test]
fn builtins_accept_their_lexical_space_and_no_more() {
    use Builtin::*;
    let cases = [
        (Language, "en|de-CH-1901|x-a", "|1a|en-|abcdefghi|en_GB"),
        (Name, "a:b|_é", "|1a|a b"),
        (NcName, "a.b", "a:b"),
        (NmToken, "1a|-", "|a b"),
        (Boolean, "true| 0 ", "True|yes|"),
        (Decimal, "1.|.5|+0|-00.10", "|.|1e3|1,5|+-1|1 0|٣"),
        (Integer, "-0|+7|99999999999999999999999999999999999999999999", "1.|1.0|-"),
        (Byte, "-128|0127", "128|-129"),
        (UnsignedByte, "-0|+255", "-1|256"),
        (UnsignedLong, "18446744073709551615", "18446744073709551616"),
        (NegativeInteger, "-1|-99999999999999999999999999999999999999999999", "-0|1"),
        (Double, "1e3|-.5E-2|INF|-INF|NaN|1.e1", "+INF|inf|nan|1e|e1|1e1.5|0x1"),
        (
            Duration,
            "P1Y|-PT0.5S|P1M1D|PT1M|P0Y0M0DT0H0M0S",
            "P|PT|P1YT|P-1Y|P1S|P1D1M|PT1.S|PT1S1.5S|P1.5Y|1Y|PY",
        ),
        (DateTime, "2000-02-29T24:00:00Z|-12345-01-01T00:00:00.0-14:00", "2000-01-01|2000-01-01T24:00:01"),
        (
            Date,
            "2400-02-29|0001-01-01+00:00",
            "2100-02-29|0000-01-01|02000-01-01|99-01-01|2000-1-01|2000-04-31",
        ),
        (Time, "23:59:59.999", "23:59:60|12:00|12:00:00.|12:00:00+14:01|12:00:00z"),
        (GYearMonth, "2000-12-05:00", "2000-13"),
        (GYear, "2000-05:00|-0001", "200|+2000"),
        (GMonthDay, "--02-29", "--02-30|-02-01"),
        (GDay, "---31Z", "---32|--01"),
        (GMonth, "--12|--01-05:00", "--13|--01--"),
        (HexBinary, "|0aF1", "0|0g|0a 0b"),
        (Base64Binary, "|QQ==|Q Q = =|QUI=|QUJD", "Q|QQ|QQ=|QR==|QUJ=|QQ==QQ==|===="),
        (AnyUri, "|a b|../é?q#f|urn:x|http://[::1]:80/%20", "%|%zz|a#b#c|:a|1:a|a:|http://[x]/"),
        (QName, "n|a:n|xml:lang", "z:n|a:|:n|a:b:c"),
    ];
    for (builtin, valid, invalid) in cases {
        let checker = restricted(builtin, Facets::default());
        valid.split('|').for_each(|text| assert_eq!(verdict(&checker, text), "", "{builtin:?}"));
        invalid.split('|').for_each(|text| assert_ne!(verdict(&checker, text), "", "{builtin:?} {text}"));
    }
}

#[test]
fn builtins_are_where_their_ids_say() {
    let tables = Tables::for_version(crate::XsdVersion::V1_1);
    assert_eq!(tables[TypeId::ERROR].name.as_ref().unwrap().local, "error");
    assert_eq!(tables.types.len(), Tables::BUILTIN_TYPES);
    for builtin in Builtin::ALL {
        assert_eq!(tables[builtin.type_id()].name.as_ref().unwrap().local, builtin.name());
    }
    assert_eq!((Builtin::Byte.primitive(), Builtin::Id.primitive()), (Builtin::Decimal, Builtin::String));
}

#[test]
fn white_space_is_treated_as_the_rule_says() {
    for (raw, replaced, collapsed) in [
        (" a\t\nb ", " a  b ", "a b"),
        ("a b", "a b", "a b"),
        ("\r", " ", ""),
        ("a  \u{A0}", "a  \u{A0}", "a \u{A0}"),
    ] {
        assert_eq!(normalize(Whitespace::Preserve, raw, &mut String::new()), raw);
        assert_eq!(normalize(Whitespace::Replace, raw, &mut "old".into()), replaced);
        assert_eq!(normalize(Whitespace::Collapse, raw, &mut "old".into()), collapsed);
    }
}

#[test]
fn facets_apply_to_values_and_messages_say_what_is_allowed() {
    use Builtin::*;
    let none = Facets::default;
    let digits = || Facets { total_digits: Some(3), fraction_digits: Some(2), ..none() };
    let steps = vec![vec!["a.*".into(), "b.*".into()], vec![".*z".into()]];
    let cases = [
        (
            Token,
            enumeration(&["king", "queen"]),
            " king",
            "qeen",
            r#"is not one of king or queen (did you mean "queen"?)"#,
        ),
        (Decimal, enumeration(&["1.5", "20"]), "+1.50", "7", "is not one of 1.5 or 20"),
        (QName, enumeration(&["a:name"]), "b:name", "c:other", "is not the one value allowed, a:name"),
        (Int, between("1", "8", true), "+08", "9", "is not an integer from 1 to 8"),
        (Int, between("1", "8", false), "7", "8", "is not an integer above 1 and below 8"),
        (UnsignedByte, none(), "255", "x", "is not an integer from 0 to 255"),
        (Double, between("0", "INF", true), "-0", "NaN", "is not a floating-point number from 0 to INF"),
        (Decimal, none(), "1.5", "1,5", r#"is not a decimal number (did you mean "1.5"?)"#),
        (Decimal, digits(), "01.2300", "12.34", "has more than 3 digits"),
        (Decimal, digits(), "100.0", "0.001", "has more than 2 digits after the point"),
        (
            String,
            Facets { max_length: Some(1), ..none() },
            "𝄞",
            "ab",
            "has 2 characters, but must have at most 1 character",
        ),
        (
            HexBinary,
            Facets { length: Some(2), ..none() },
            "0a0b",
            "0a",
            "has 1 byte, but must have exactly 2 bytes",
        ),
        (String, Facets { patterns: steps, ..none() }, "bz", "ay", r#"does not match the pattern ".*z""#),
    ];
    for (builtin, facets, valid, invalid, cause) in cases {
        let checker = restricted(builtin, facets);
        assert_eq!(verdict(&checker, valid), "");
        assert_eq!(verdict(&checker, invalid), format!("\"{invalid}\" {cause}"));
    }
}

#[test]
fn keys_are_equal_exactly_for_equal_values() {
    use Builtin::*;
    let cases = [
        (Int, "+01", Decimal, "1.0", true),
        (Int, "1", String, "1", false),
        (Float, "1", Double, "1", false),
        (Token, " a ", String, "a", true),
        (AnyUri, "a", String, "a", false),
        (Boolean, "1", Boolean, "true", true),
        (Decimal, "1.2", Decimal, "12", false),
        (QName, "a:n", QName, "b:n", true),
        (QName, "a:n", QName, "c:n", false),
        (Time, "12:00:00Z", Time, "13:00:00+01:00", true),
        (Time, "12:00:00Z", Time, "12:00:00", false),
        (HexBinary, "0a", HexBinary, "0A", true),
    ];
    for (left_type, left, right_type, right, equal) in cases {
        let [left_type, right_type] = [left_type, right_type].map(|ty| restricted(ty, Facets::default()));
        assert_eq!(key(&left_type, left) == key(&right_type, right), equal, "{left} {right}");
    }
}

#[test]
fn lists_and_unions_check_each_part() {
    let mut schema = Schema::new();
    let any = schema.add(Variety::Atomic(Builtin::Token), enumeration(&["arbitrary"]));
    let members = Variety::Union(vec![Builtin::PositiveInteger.type_id(), any]);
    let plane = schema.add(members.clone(), Facets::default());
    let list = schema.checker(Variety::List(plane), Facets { max_length: Some(2), ..Facets::default() });
    assert_eq!(verdict(&list, " 1\narbitrary"), "");
    assert_eq!(verdict(&list, "1 2 3"), r#""1 2 3" has 3 items, but must have at most 2 items"#);
    assert!(verdict(&list, "1 arbitary").ends_with(r#"(did you mean "arbitrary"?)"#));
    assert_eq!(key(&list, "01  2"), key(&list, "1 +2"));
    assert_ne!(key(&list, "1 2"), key(&list, "12"));

    let union = schema.checker(members, enumeration(&["1", "arbitrary"]));
    assert_eq!([" 01", "2"].map(|text| verdict(&union, text).is_empty()), [true, false]);
    assert_eq!(["1", "arbitrary", "x"].map(|text| union.member(text, &context())), [Some(0), Some(1), None]);

    let loose = Variety::Union(vec![Builtin::Int.type_id(), Builtin::String.type_id()]);
    let loose = schema.checker(loose, Facets::default());
    assert_eq!(key(&loose, " 1 "), key(&loose, "1"));
    assert_ne!(key(&loose, " a "), key(&loose, "a"));
}

#[test]
fn ids_are_found_inside_lists_and_unions() {
    let mut schema = Schema::new();
    let item =
        schema.add(Variety::Union(vec![Builtin::Int.type_id(), Builtin::IdRef.type_id()]), Facets::default());
    let list = schema.checker(Variety::List(item), Facets::default());
    let mut found = Vec::new();
    list.ids("a 1 b", &context(), &mut |role, name| found.push((role, name.to_owned())));
    assert!(list.has_ids());
    assert_eq!(found, [(IdRole::Reference, "a".into()), (IdRole::Reference, "b".into())]);
}

#[test]
fn unions_that_double_or_nest_without_end_reach_a_limit() {
    for width in [1, 2] {
        let mut schema = Schema::new();
        let mut ty = Builtin::Int.type_id();
        for _ in 0..5000 {
            ty = schema.add(Variety::Union(vec![ty; width]), Facets::default());
        }
        let checker = Checker::new(&schema.0, ty, &Limits::default());
        assert_eq!(checker.check("x", &context()).unwrap_err().code(), "limit");
    }
}
