//! Random content models, judged against an automaton with every count unrolled.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;

use super::*;

#[derive(Clone)]
struct Particle {
    min: usize,
    max: Option<usize>,
    term: Term,
}

#[derive(Clone)]
enum Term {
    Element(char),
    Sequence(Vec<Particle>),
    Choice(Vec<Particle>),
}

fn random_bounds(random: &mut Rng) -> (usize, Option<usize>) {
    let finite = [(1, 1), (1, 1), (1, 1), (0, 1), (1, 2), (2, 2), (2, 2), (2, 3), (3, 3), (3, 4)];
    finite
        .get(random.usize(..finite.len() + 1))
        .map_or((random.usize(..3), None), |&(min, max)| (min, Some(max)))
}

impl Particle {
    fn random(random: &mut Rng, depth: usize) -> Self {
        let (min, max) = random_bounds(random);
        if depth == 0 {
            return Self { min, max, term: Term::Element(random.char('a'..='c')) };
        }
        let depths: Vec<_> = (0..random.usize(1..=3)).map(|_| random.usize(..depth)).collect();
        let members = depths.into_iter().map(|depth| Self::random(random, depth)).collect();
        Self { min, max, term: if random.bool() { Term::Sequence(members) } else { Term::Choice(members) } }
    }

    /// Changes some bounds, and drops some members.
    fn mutate(&mut self, random: &mut Rng) {
        if random.u8(..4) == 0 {
            (self.min, self.max) = random_bounds(random);
        }
        if let Term::Sequence(members) | Term::Choice(members) = &mut self.term {
            if members.len() > 1 && random.u8(..3) == 0 {
                members.remove(random.usize(..members.len()));
            }
            members.iter_mut().for_each(|member| member.mutate(random));
        }
    }

    fn to_xsd(&self) -> String {
        let max = self.max.map_or("unbounded".to_owned(), |max| max.to_string());
        let bounds = format!("minOccurs='{}' maxOccurs='{max}'", self.min);
        let (tag, members) = match &self.term {
            Term::Element(name) => return format!("<element name='{name}' {bounds}/>"),
            Term::Sequence(members) => ("sequence", members),
            Term::Choice(members) => ("choice", members),
        };
        format!("<{tag} {bounds}>{}</{tag}>", members.iter().map(Self::to_xsd).collect::<String>())
    }
}

type States = BTreeSet<usize>;

/// A name, and the address of the particle that it comes from.
type Label = (char, *const Particle);

#[derive(Default)]
struct Automaton {
    edges: Vec<Vec<(Option<Label>, usize)>>,
    end: usize,
}

impl Automaton {
    fn new(particle: &Particle) -> Self {
        let mut automaton = Self { edges: vec![Vec::new()], end: 0 };
        automaton.end = automaton.particle(0, particle);
        automaton
    }

    fn step(&mut self, from: &[usize], label: Option<Label>) -> usize {
        let to = self.edges.len();
        self.edges.push(Vec::new());
        from.iter().for_each(|&state| self.edges[state].push((label, to)));
        to
    }

    fn particle(&mut self, start: usize, particle: &Particle) -> usize {
        let mut exits = vec![(0..particle.min).fold(start, |state, _| self.term(state, particle))];
        match particle.max {
            Some(max) => {
                (particle.min..max).for_each(|n| exits.push(self.term(exits[n - particle.min], particle)))
            }
            None => {
                exits[0] = self.step(&exits, None);
                let round = self.term(exits[0], particle);
                self.edges[round].push((None, exits[0]));
            }
        }
        self.step(&exits, None)
    }

    fn term(&mut self, start: usize, particle: &Particle) -> usize {
        match &particle.term {
            Term::Element(name) => self.step(&[start], Some((*name, particle))),
            Term::Sequence(members) => {
                members.iter().fold(start, |state, member| self.particle(state, member))
            }
            Term::Choice(members) => {
                let exits: Vec<_> = members.iter().map(|member| self.particle(start, member)).collect();
                self.step(&exits, None)
            }
        }
    }

    fn closure(&self, mut pending: Vec<usize>) -> States {
        let mut states = States::new();
        while let Some(state) = pending.pop() {
            if states.insert(state) {
                pending.extend(self.edges[state].iter().filter(|edge| edge.0.is_none()).map(|edge| edge.1));
            }
        }
        states
    }

    fn moves(&self, from: &States) -> BTreeMap<Label, States> {
        let mut targets = BTreeMap::<_, Vec<_>>::new();
        for &(label, to) in from.iter().flat_map(|&state| &self.edges[state]) {
            label.into_iter().for_each(|label| targets.entry(label).or_default().push(to));
        }
        targets.into_iter().map(|(label, to)| (label, self.closure(to))).collect()
    }

    /// `None` if there are too many states to tell quickly.
    fn is_ambiguous(&self) -> Option<bool> {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![self.closure(vec![0])]);
        while let Some(states) = pending.pop() {
            let moves = self.moves(&states);
            if moves.keys().map(|label| label.0).collect::<BTreeSet<_>>().len() < moves.len() {
                return Some(true);
            }
            pending.extend(moves.into_values().filter(|next| seen.insert(next.clone())));
            (seen.len() < 150).then_some(())?;
        }
        Some(false)
    }

    fn matches(&self, word: &str) -> bool {
        let read = |states: States, name| {
            self.moves(&states).into_iter().filter(|m| m.0.0 == name).flat_map(|m| m.1).collect()
        };
        word.chars().fold(self.closure(vec![0]), read).contains(&self.end)
    }

    /// Whether it matches nothing that `base` does not.
    fn is_within(&self, base: &Self) -> bool {
        let read = |of: &Self, states: &States, name| -> States {
            of.moves(states).into_iter().filter(|m| m.0.0 == name).flat_map(|m| m.1).collect()
        };
        let (mut seen, mut pending) = (BTreeSet::new(), vec![(self.closure(vec![0]), base.closure(vec![0]))]);
        while let Some((own, of_base)) = pending.pop() {
            if own.contains(&self.end) && !of_base.contains(&base.end) {
                return false;
            }
            let next = ('a'..='c').map(|name| (read(self, &own, name), read(base, &of_base, name)));
            pending.extend(next.filter(|pair| !pair.0.is_empty() && seen.insert(pair.clone())));
        }
        true
    }

    fn random_word(&self, random: &mut Rng) -> String {
        let (mut word, mut state) = (String::new(), 0);
        while let Some(&(label, next)) = random.choice(&self.edges[state]) {
            word.extend(label.map(|label| label.0));
            state = next;
        }
        word
    }
}

#[test]
fn ambiguity_and_validity_agree_with_the_unrolled_automaton() {
    let (mut random, mut verdicts) = (Rng::with_seed(2), [0, 0]);
    for _ in 0..1500 {
        let particle = Particle::random(&mut random, 3);
        let (automaton, xsd) = (Automaton::new(&particle), particle.to_xsd());
        let Some(is_ambiguous) = automaton.is_ambiguous() else { continue };
        let schema = single(&format!("<element name='e'><complexType>{xsd}</complexType></element>")).load();
        assert_eq!(schema.is_err(), is_ambiguous, "{xsd}");
        verdicts[usize::from(is_ambiguous)] += 1;
        let Ok(validator) = schema.map(CheckedSchema::into_validator) else { continue };
        let word = automaton.random_word(&mut random);
        for word in [&word, word.get(1..).unwrap_or("a"), &word.repeat(2)] {
            let children: String = word.chars().map(|name| format!("<{name}/>")).collect();
            let is_valid = accepts(&validator, &format!("<e xmlns='urn:t'>{children}</e>"));
            assert_eq!(is_valid, automaton.matches(word), "{word} in {xsd}");
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn an_accepted_restriction_matches_nothing_new() {
    let (mut random, mut accepted) = (Rng::with_seed(3), 0);
    for _ in 0..1500 {
        let base = Particle::random(&mut random, 2);
        let mut own = base.clone();
        own.mutate(&mut random);
        let body = format!(
            "<complexType name='b'>{}</complexType><complexType name='c'><complexContent>
             <restriction base='t:b'>{}</restriction></complexContent></complexType>",
            base.to_xsd(),
            own.to_xsd()
        );
        if single(&body).load().is_ok() {
            accepted += 1;
            let (base, own) = (Automaton::new(&base), Automaton::new(&own));
            for word in (0..4).map(|_| own.random_word(&mut random)) {
                assert!(base.matches(&word), "{word} in {body}");
            }
        }
    }
    assert!(accepted > 200, "{accepted}");
}

#[test]
fn in_xsd_1_1_a_restriction_is_accepted_exactly_if_it_matches_nothing_new() {
    let (mut random, mut verdicts) = (Rng::with_seed(4), [0, 0]);
    for _ in 0..700 {
        let base = Particle::random(&mut random, 2);
        let mut own = if random.u8(..4) == 0 { Particle::random(&mut random, 1) } else { base.clone() };
        own.mutate(&mut random);
        let automata = [&own, &base].map(Automaton::new);
        if automata.iter().any(|automaton| automaton.is_ambiguous() != Some(false)) {
            continue;
        }
        let body = format!(
            "<complexType name='b'>{}</complexType><complexType name='c'><complexContent>
             <restriction base='t:b'>{}</restriction></complexContent></complexType>",
            base.to_xsd(),
            own.to_xsd()
        );
        let is_within = automata[0].is_within(&automata[1]);
        assert_eq!(single(&body).xsd(XsdVersion::V1_1).load().is_ok(), is_within, "{body}");
        verdicts[usize::from(is_within)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 60), "{verdicts:?}");
}
