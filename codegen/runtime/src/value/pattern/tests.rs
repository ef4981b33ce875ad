use super::*;

fn pattern(source: &str) -> Pattern {
    Pattern::new(&[source.to_owned()], &Limits::default())
}

#[test]
fn patterns_match_whole_values() {
    let cases: &[(&str, &[&str], &[&str])] = &[
        ("", &[""], &["a"]),
        ("a|bc|", &["a", "bc", ""], &["abc"]),
        ("^a$", &["^a$"], &["a"]),
        ("(ab){2,3}c{0}", &["abab", "ababab"], &["ab", "ababc"]),
        (".", &["é", "𝄞", "\u{85}"], &["\n", "\r", ""]),
        (r"\s\S", &["\ta"], &["\u{A0}a"]),
        (r"\d\w\W", &["٣é-", "1+_"], &["1_-", "aa-"]),
        (r"\i\c*", &[":a-1", "é·"], &["-a", "a b"]),
        (r"[\i-[:]][\c-[:]]*", &["ab"], &["a:b"]),
        ("[a-z-[aeiou-[e]]]+", &["be"], &["a"]),
        ("[^a-c-[x]]", &["d", "é"], &["b", "x"]),
        ("[-a][a-][+--[+]]", &["---", "aa-"], &["aa+"]),
        ("[a&&b~^#]+ ", &["a&b~^# "], &["a"]),
        ("[a-[a]]?", &[""], &["a"]),
        (r"\p{Lu}\P{L}\p{Zl}", &["É1\u{2028}"], &["é1\u{2028}"]),
        (r"\p{IsGreek}\P{IsBasicLatin}", &["λé"], &["λa", "éé"]),
        (r"\p{IsHighSurrogates}|\P{IsLowSurrogates}a", &["𝄞a"], &["𝄞"]),
        ("é[è-ê]ü", &["ééü", "éêü"], &["èéü", "éüü", "\u{80}\u{81}\u{82}"]),
    ];
    for (source, matching, others) in cases {
        let pattern = pattern(source);
        matching.iter().for_each(|text| assert_eq!(pattern.matches(text), Ok(true), "{source} {text}"));
        others.iter().for_each(|text| assert_eq!(pattern.matches(text), Ok(false), "{source} {text}"));
    }
}

#[test]
fn other_dialects_and_slips_are_refused() {
    let sources = r"( ) [ ] } [] [^] * a** a*? a{ a{,2} a{3,2} (?:a) \ \b \1 \$ \x41 \pL \p{Lx} \p{Cs} \p{IsNowhere}
        \p{Greek} [b-a] [a-\d] [\d-a] [a-c-e] [[a]] [a-[b]c] [-[a]]";
    for source in sources.split_whitespace() {
        assert_eq!(
            check_pattern(source, XsdVersion::V1_0, &Limits::default()).map(drop).map_err(|e| e.code()),
            Err("invalid-pattern"),
            "{source}"
        );
    }
}

#[test]
fn large_counts_work_or_reach_a_limit() {
    let words = pattern(r"\w{1,4000}");
    assert_eq!([4000, 4001].map(|count| words.matches(&"é".repeat(count))), [Ok(true), Ok(false)]);
    assert_eq!(pattern("a{1,99999999999999999999}").matches("aaa"), Ok(true));

    let limits = Limits { pattern_size: 1 << 16, ..Limits::default() };
    for source in
        ["((a{999}){999}){999}", "a{99999999999}", &"(".repeat(9999), &"[a-".repeat(9999), &r"\w".repeat(99)]
    {
        assert_eq!(
            Pattern::new(&[source.to_owned()], &limits).matches("a").map_err(Finding::code),
            Err("limit")
        );
    }
    assert_eq!(pattern(&format!("{}a{}", "(b|c".repeat(100), ")?".repeat(100))).matches("cb"), Ok(true));
}
