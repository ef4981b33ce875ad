//! Content that is ambiguous, where the validator allows less than the model's shape suggests.

use fastrand::Rng;
use xsdkit_evolve::{Sampler, Verdict};
use xsdkit_schema::{Allow, CheckedSchema};

use crate::{compare, is_valid, loader};

const LENS: &str = "<element name='a' type='int' minOccurs='0'/>";
const ANY: &str = "<any processContents='skip' minOccurs='0' maxOccurs='unbounded'/>";

fn schema(particles: &str) -> CheckedSchema {
    let root =
        format!("<element name='r'><complexType><sequence>{particles}</sequence></complexType></element>");
    loader("a.xsd", &root).allow(Allow::AmbiguousContent).load().unwrap()
}

#[test]
fn an_element_that_wins_over_a_wildcard_can_break_documents() {
    let (open, before, after) = (ANY.to_owned(), format!("{LENS}{ANY}"), format!("{ANY}{LENS}"));
    let cases = [
        (&open, &before, Verdict::Breaks),
        (&open, &after, Verdict::Breaks),
        (&before, &after, Verdict::Breaks),
        (&before, &open, Verdict::Safe),
        (&before, &before, Verdict::Safe),
        (&after, &after, Verdict::Safe),
    ];
    for (old, new, verdict) in cases {
        assert_eq!(compare(&schema(old), &schema(new)).0, verdict, "{old} to {new}");
    }
}

#[test]
fn a_sample_is_valid() {
    for particles in [format!("{LENS}{ANY}"), format!("{ANY}{LENS}")] {
        let schema = schema(&particles);
        let (sampler, validator) = (Sampler::new(&schema), schema.clone().into_validator());
        assert!((0..20).all(|seed| is_valid(&validator, &sampler.sample(seed).unwrap())));
    }
}

fn random_particle(rng: &mut Rng, depth: u8) -> String {
    let occurs =
        rng.choice(["", "minOccurs='0'", "maxOccurs='2'", "minOccurs='0' maxOccurs='unbounded'"]).unwrap();
    match rng.u8(..4 + depth) {
        0 => format!("<any processContents='skip' {occurs}/>"),
        1 | 2 => format!("<element name='a' type='int' {occurs}/>"),
        3 => format!("<element name='b' type='int' {occurs}/>"),
        _ => {
            let kind = rng.choice(["sequence", "choice"]).unwrap();
            format!("<{kind} {occurs}>{}{}</{kind}>", random_particle(rng, 0), random_particle(rng, 0))
        }
    }
}

#[test]
fn a_safe_verdict_holds_for_every_short_document() {
    let (mut words, mut rng, mut safe) = (vec![String::new()], Rng::with_seed(1), 0);
    for index in 0..85 {
        words.extend(["<a>1</a>", "<a>x</a>", "<b>1</b>", "<c/>"].map(|child| words[index].clone() + child));
    }
    for _ in 0..150 {
        let mut particles: Vec<_> = (0..2).map(|_| random_particle(&mut rng, 2)).collect();
        let before = particles.concat();
        particles.insert(rng.usize(..3), random_particle(&mut rng, 1));
        let after = particles.concat();
        let (old, new) = (schema(&before), schema(&after));
        assert_eq!(compare(&old, &old).0, Verdict::Safe, "{before}");
        if compare(&old, &new).0 == Verdict::Safe {
            safe += usize::from(!new.ambiguous_models().is_empty());
            let (old, new) = (old.into_validator(), new.into_validator());
            for xml in words.iter().map(|word| format!("<r xmlns='urn:t'>{word}</r>")) {
                assert!(!is_valid(&old, &xml) || is_valid(&new, &xml), "{xml}: {before} to {after}");
            }
        }
    }
    assert!(safe >= 10, "{safe}");
}
