use super::*;

#[test]
fn the_shortest_text_of_a_difference_is_found_or_proved_absent() {
    let found = |text: &str| Search::Found(text.to_owned());
    let cases = [
        ("[a-c]{2}", "(a|b|c)[abc]", Search::Empty),
        ("(ab)*a", "a(ba)*", Search::Empty),
        ("[a-z-[aeiou]]", "[b-y]", found("z")),
        (r"\d", "[0-9]", found("\u{660}")),
        ("x{1,400}", "x{1,399}", found(&"x".repeat(400))),
        (r"[\s\S]", ".", found("\n")),
        // XML cannot hold the other control characters.
        (r"\p{IsBasicLatin}", r"[ -~\s\p{IsLatin-1Supplement}]|[^\p{Cc}]", found("\u{7F}")),
        ("[ab]*a[ab]{20}", "[ab]*a[ab]{19}[ab]|c", Search::PastLimit),
    ];
    for (old, new, expected) in cases {
        let mut regular = Regular::new();
        let (from, to) = (regular.known(old), regular.known(new));
        let difference = regular.minus(from, to);
        assert_eq!(regular.shortest(difference, 1000), expected, "{old} less {new}");
    }
}

#[test]
fn white_space_is_normalised_before_matching() {
    let mut regular = Regular::new();
    let words = regular.literal("a b");
    let rules = [Whitespace::Preserve, Whitespace::Replace, Whitespace::Collapse];
    let languages = rules.map(|rule| regular.before_normalizing(words, rule));
    let cases = [
        ("a b", [true; 3]),
        ("a\tb", [false, true, true]),
        (" a \n b ", [false, false, true]),
        ("ab", [false; 3]),
    ];
    for (text, expected) in cases {
        assert_eq!(languages.map(|language| regular.matches(language, text)), expected, "{text:?}");
    }
}

#[test]
fn random_texts_match_and_vary() {
    let (mut regular, mut rng) = (Regular::new(), fastrand::Rng::with_seed(1));
    let rules = [regular.known("[A-Z]{2}[0-9]*-?[a-z]+"), regular.known(".{6}z")];
    let both = regular.and(&rules);
    let texts: foldhash::HashSet<_> =
        (0..30).map(|n| regular.random(both, n, &mut rng, 1000).unwrap()).collect();
    assert!(texts.len() > 25 && texts.iter().all(|text| regular.matches(both, text)), "{texts:?}");
}
