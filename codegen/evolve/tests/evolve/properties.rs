//! A verdict of "safe" is put to the test with documents that the comparison had no part in.

use fastrand::Rng;
use xsdkit_evolve::{Sampler, Verdict};
use xsdkit_schema::XsdVersion::{self, V1_0, V1_1};

use crate::random_schema::{NAMES, Recipe, VALUES};
use crate::{compare, is_valid, try_load_as};

/// `XSDKIT_ROUNDS=50` makes these tests fifty times as long.
fn rounds() -> u64 {
    std::env::var("XSDKIT_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(1)
}

/// Changes one value, attribute or line of a document, without regard to any schema.
fn mutate(document: &str, rng: &mut Rng) -> String {
    let value = VALUES[rng.usize(..VALUES.len())];
    let mut at = |mark: &str| rng.choice(document.match_indices(mark).collect::<Vec<_>>()).map(|(at, _)| at);
    let (quote, end, empty, line) = (at("=\""), at("</"), at("/>"), at("\n"));
    let splice =
        |from: usize, to: usize, text: &str| format!("{}{text}{}", &document[..from], &document[to..]);
    let changed = match rng.u8(..7) {
        0 => quote.map(|at| splice(at + 2, at + 2 + document[at + 2..].find('"').unwrap(), value)),
        1 => quote.map(|at| {
            splice(document[..at].rfind(' ').unwrap(), at + 3 + document[at + 2..].find('"').unwrap(), "")
        }),
        2 => end.map(|at| splice(document[..at].rfind('>').unwrap() + 1, at, value)),
        3 => end.map(|at| {
            splice(at, at, &format!("<{0} xmlns='urn:t'>{value}</{0}>", NAMES[rng.usize(..NAMES.len())]))
        }),
        4 => empty.or(end.and_then(|at| document[..at].rfind('>'))).map(|at| {
            splice(
                at,
                at,
                &format!(" {}=\"{value}\"", ["x", "y", "z", "xmlns:q='urn:t' q:q"][rng.usize(..4)]),
            )
        }),
        copies => line.map(|at| {
            let start = document[..at].rfind('\n').unwrap_or(0);
            splice(start, at, &document[start..at].repeat(if copies == 5 { 0 } else { 2 }))
        }),
    };
    changed.unwrap_or_else(|| document.to_owned())
}

#[test]
fn after_a_safe_edit_every_document_is_still_valid() {
    try_edits(150, false, |_| (V1_0, V1_0));
}

#[test]
fn after_a_safe_edit_in_xsd_1_1_every_document_is_still_valid() {
    try_edits(24, true, |_| (V1_1, V1_1));
}

#[test]
fn after_a_safe_change_of_version_every_document_is_still_valid() {
    try_edits(16, false, |seed| if seed % 2 == 0 { (V1_0, V1_1) } else { (V1_1, V1_0) });
}

fn try_edits(seeds: u64, has_1_1: bool, versions: fn(u64) -> (XsdVersion, XsdVersion)) {
    let (mut verdicts, mut documents) = ([0; 3], 0);
    for seed in 0..seeds * rounds() {
        let (recipe, mut rng) = (Recipe::new(seed, has_1_1), Rng::with_seed(seed));
        let source = recipe.schema();
        let Ok(old) = try_load_as(versions(seed).0, "old.xsd", &source) else { continue };
        let (sampler, validator) = (Sampler::new(&old), old.clone().into_validator());
        let of_root = Sampler::new(&old).root("r").unwrap();
        // Random keys and IDREFs often contradict each other, and leave no document to compare.
        let Ok(smallest) = of_root.smallest() else { continue };
        let mut valid: Vec<_> =
            (0..12).map(|seed| [&sampler, &of_root][usize::from(seed > 2)].sample(seed).unwrap()).collect();
        valid.push(smallest);
        assert!(valid.iter().all(|document| is_valid(&validator, document)), "{source}");
        for _ in 0..300 {
            let mutant = rng.choice(&valid).map(|document| mutate(document, &mut rng));
            valid.extend(mutant.filter(|mutant| is_valid(&validator, mutant)));
        }
        assert_eq!(compare(&old, &old), (Verdict::Safe, Vec::new()), "{source}");
        for edited in (0..12).map(|_| recipe.edited(&mut rng).schema()).filter(|edited| *edited != source) {
            let Ok(new) = try_load_as(versions(seed).1, "new.xsd", &edited) else { continue };
            let verdict = compare(&old, &new).0;
            verdicts[verdict as usize] += 1;
            if verdict == Verdict::Safe {
                let new = new.into_validator();
                let refused = valid
                    .iter()
                    .filter(|document| !is_valid(&new, document))
                    .min_by_key(|document| document.len());
                assert!(refused.is_none(), "{source}\nto\n{edited}\nrefuses\n{}", refused.unwrap());
                documents += valid.len();
            }
        }
    }
    let [safe, undecided, breaks] = verdicts;
    println!("{safe} safe, tried with {documents} documents; {breaks} breaks; {undecided} undecided");
    assert!(
        safe.min(breaks) > seeds / 3 && undecided * if has_1_1 { 4 } else { 8 } < safe + breaks,
        "{verdicts:?}"
    );
}

fn random_wildcard(rng: &mut Rng, occurs: &str) -> String {
    let excluded = rng.choice(["", "", "t:a", "t:a t:b", "##definedSibling"]).unwrap();
    format!("<any processContents='skip' notQName='{excluded}' {occurs}/>")
}

/// A model of XSD 1.1: maybe open content, and an `xs:all` or a particle, in which some elements are wildcards.
fn random_open_model(rng: &mut Rng) -> String {
    let mode = rng.choice(["interleave", "suffix", ""]).unwrap();
    let open = format!("<openContent mode='{mode}'>{}</openContent>", random_wildcard(rng, ""));
    let mut model = match rng.u8(..3) {
        0 => format!("<all>{}{}</all>", random_particle(rng, 0), random_particle(rng, 0)),
        _ => random_particle(rng, 2),
    };
    if rng.bool() {
        model = model.replacen(
            "<element name='c' type='string'",
            random_wildcard(rng, "").trim_end_matches("/>"),
            1,
        );
    }
    if mode.is_empty() { model } else { open + &model }
}

fn random_particle(rng: &mut Rng, depth: u8) -> String {
    let min = rng.choice([0, 0, 1, 1, 1, 2]).unwrap();
    let max = rng.choice([min.max(1).to_string(), (min + 2).to_string(), "unbounded".to_owned()]).unwrap();
    let occurs = format!("minOccurs='{min}' maxOccurs='{max}'");
    if depth == 0 || depth == 1 && rng.u8(..3) > 0 {
        return format!("<element name='{}' type='string' {occurs}/>", rng.char('a'..='c'));
    }
    let compositor = if rng.bool() { "sequence" } else { "choice" };
    let children: String = (0..rng.u8(1..4)).map(|_| random_particle(rng, depth - 1)).collect();
    format!("<{compositor} {occurs}>{children}</{compositor}>")
}

#[test]
fn content_models_compare_as_all_their_short_documents_do() {
    let all = |a, b, own| {
        format!(
            "<all minOccurs='{own}'><element name='a' minOccurs='{a}'/><element name='b' minOccurs='{b}'/></all>"
        )
    };
    for seed in 0..rounds() {
        let mut rng = Rng::with_seed(seed);
        let alls =
            (0..8).map(|n| all(n & 1, n >> 1 & 1, n >> 2).replace("<element", "<element type='string'"));
        compare_all_pairs(V1_0, alls.chain(std::iter::repeat_with(|| random_particle(&mut rng, 2))), 45);
    }
}

#[test]
fn open_content_and_wildcards_compare_as_all_their_short_documents_do() {
    for seed in 0..rounds() {
        let mut rng = Rng::with_seed(seed);
        compare_all_pairs(V1_1, std::iter::repeat_with(|| random_open_model(&mut rng)), 24);
    }
}

fn compare_all_pairs(version: XsdVersion, models: impl Iterator<Item = String>, count: usize) {
    let mut words = vec![String::new()];
    for index in 0..(3_usize.pow(5) - 1) / 2 {
        words.extend(["<a/>", "<b/>", "<c/>"].map(|child| words[index].clone() + child));
    }
    let sources =
        models.map(|model| format!("<element name='r'><complexType>{model}</complexType></element>"));
    let accepted = |source: String| {
        let schema = try_load_as(version, "a.xsd", &source).ok()?;
        let validator = schema.clone().into_validator();
        let flags: Vec<_> =
            words.iter().map(|word| is_valid(&validator, &format!("<r xmlns='urn:t'>{word}</r>"))).collect();
        Some((schema, flags, source))
    };
    let schemas: Vec<_> = sources.filter_map(accepted).take(count).collect();
    for ((old, of_old, from), (new, of_new, to)) in
        schemas.iter().flat_map(|old| schemas.iter().map(move |new| (old, new)))
    {
        let is_refuted = of_old.iter().zip(of_new).any(|(old, new)| old > new);
        let verdict = compare(old, new).0;
        assert!(
            verdict == Verdict::Breaks || verdict == Verdict::Safe && !is_refuted,
            "{verdict:?}\n{from}\n{to}"
        );
    }
}
