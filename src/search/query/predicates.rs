//! The predicates. Each reads its arguments, and gives a function that counts its instances in a problem.

use std::ops::Range;

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::{nearest, quoted};

use super::arguments::{Arguments, NamePattern, PiecePattern, allows};
use super::matrix::{Material, Matrix};
use super::parse::bad_query;
use super::subject::Subject;
use crate::Finding;
use crate::model::{PieceColor, Problem, Publication, TwinType};
use crate::play::stipulation;
use crate::search::heading;
use crate::search::symmetry::{Point, Symmetry};
use crate::search::themes::{self, Route};
use crate::source_map::Fault;

pub(super) type Counter = Box<dyn Fn(&Subject) -> Result<usize, Finding> + Send + Sync>;
type Built = Result<Counter, Fault>;
type Build = fn(&mut Arguments) -> Built;

/// Each with its usage, which starts with its name.
const ON_DIAGRAMS: &[(&str, Build)] = &[
    ("Author(\"Loyd, Samuel\")", |given| by_name(given.name(), authors)),
    ("Source(\"Die Schwalbe\")", |given| by_name(given.name(), sources)),
    ("Keyword(\"Miniature\")", |given| by_name(given.name(), keywords)),
    ("Entity(reprint, \"FIDE Album*\")", entity),
    ("SourceId(\"1234\")", |given| by_publication(given.name(), |published| &published.problemid)),
    ("IssueId(\"12\")", |given| by_publication(given.name(), |published| &published.issue)),
    ("Id(1234)", |given| by_name(given.name(), |name, problem| name.count(heading::ids(problem)))),
    ("Option(\"Circe\")", |given| by_name(given.name(), options)),
    ("Text(\"dedicated*mother\")", text),
    ("PublishedAfter(1950-06)", published_after),
    ("Stip(\"^h#[23]$\")", stip),
    ("Twins > 1", |_| counter(|subject| Ok(twins(subject.problem)))),
    ("Fairy", fairy),
    ("PCount(w) < 5", piece_count),
    ("With(\"wR wR bQ\")", with),
    ("Matrix(\"wKa1 bPb2\")", |given| matrix(Matrix::read(given.required()?)?)),
    ("MatrixExtended(\"wKa1 bPb2\", true, false, Mirror)", matrix_extended),
];
const ON_MOVES: &[(&str, Build)] = &[
    ("Phases > 2", |_| counter(|subject| Ok(themes::phases(subject.play()?)))),
    ("Star(bK)", |given| fan(given.piece()?, themes::STAR)),
    ("BigStar(bB)", |given| fan(given.piece()?, themes::BIG_STAR)),
    ("Cross(bK)", |given| fan(given.piece()?, themes::CROSS)),
    ("BigCross(wR)", |given| fan(given.piece()?, themes::BIG_CROSS)),
    ("Wheel(wS)", |given| fan(given.piece()?, themes::WHEEL)),
    ("Albino(wP)", |given| fan(given.piece_or(PiecePattern::pawn(PieceColor::White))?, themes::ALBINO)),
    ("Pickaninny(bP)", |given| {
        fan(given.piece_or(PiecePattern::pawn(PieceColor::Black))?, themes::PICKANINNY)
    }),
    ("Excelsior(wQ, 5)", excelsior),
    ("Allumwandlung(w)", allumwandlung),
    ("AUW(w)", allumwandlung),
    ("Switchback(wB, 1, false)", |given| round_trip(given, Some(Route::Retraced))),
    ("TraceBack(wB, 1, false)", |given| round_trip(given, Some(Route::Retraced))),
    ("ClosedWalk(wB, 4, false)", |given| round_trip(given, None)),
    ("LinearCycle(wR, 3, false)", |given| round_trip(given, Some(Route::Linear))),
    ("ArealCycle(wR, 4, false)", |given| round_trip(given, Some(Route::Areal))),
    ("CornerToCorner(wQ)", corner_to_corner),
    ("FourCorners(wQ)", four_corners),
    ("Zilahi(2)", zilahi),
    ("ZilahiPiece(wR, true)", zilahi_piece),
];

pub(super) struct Predicate {
    pub usage: &'static str,
    pub reads_moves: bool,
    build: Build,
}

impl Predicate {
    fn name(&self) -> &'static str {
        self.usage.split(['(', ' ']).next().unwrap_or_default()
    }

    pub fn counter(&self, mut arguments: Arguments) -> Built {
        let counter = (self.build)(&mut arguments)?;
        arguments.finish().map(|()| counter)
    }
}

pub(super) fn all() -> impl Iterator<Item = Predicate> {
    let tables = [(ON_DIAGRAMS, false), (ON_MOVES, true)].into_iter();
    tables.flat_map(|(rows, reads_moves)| {
        rows.iter().map(move |&(usage, build)| Predicate { usage, reads_moves, build })
    })
}

pub(super) fn named(name: &str, span: Range<usize>) -> Result<Predicate, Fault> {
    all().find(|predicate| predicate.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<_> = all().map(|predicate| predicate.name()).collect();
        let help = match nearest(name, names.iter().copied()) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("the predicates are {}", names.join(", ")),
        };
        bad_query(span, format!("{} is not a predicate that we have", quoted(name))).with_help(help)
    })
}

fn counter(count: impl Fn(&Subject) -> Result<usize, Finding> + Send + Sync + 'static) -> Built {
    Ok(Box::new(count))
}

type CountNames = fn(&NamePattern, &Problem) -> usize;

fn by_name(name: NamePattern, count: CountNames) -> Built {
    counter(move |subject| Ok(count(&name, subject.problem)))
}

fn authors(name: &NamePattern, problem: &Problem) -> usize {
    heading::authors(problem)
        .filter(|author| heading::names(author).any(|spelt| name.matches(&spelt)))
        .count()
}

fn sources(name: &NamePattern, problem: &Problem) -> usize {
    name.count(heading::sources(problem).map(heading::source_name))
}

fn keywords(name: &NamePattern, problem: &Problem) -> usize {
    name.count(&problem.keywords)
}

fn options(name: &NamePattern, problem: &Problem) -> usize {
    let twins = problem.releases.iter().flat_map(|release| &release.twins);
    let conditions = twins.flat_map(|twin| &twin.conditions).flat_map(|all| &all.conditions);
    // `Anticirce` also finds `Anticirce Cheylan`.
    let is_named = |option: &&String| {
        name.matches(option) || option.split(' ').next().is_some_and(|word| name.matches(word))
    };
    conditions.chain(&problem.options).filter(is_named).collect::<HashSet<_>>().len()
}

fn entity(given: &mut Arguments) -> Built {
    let roles: [(&str, CountNames); 5] = [
        ("author", authors),
        ("source", sources),
        ("reprint", |name, problem| name.count(heading::reprints(problem).map(heading::source_name))),
        ("tourney", |name, problem| name.count(heading::tourneys(problem))),
        ("keyword", keywords),
    ];
    let counts =
        given.choice(&roles)?.map_or_else(|| roles.map(|(_, count)| count).to_vec(), |count| vec![count]);
    let name = given.name();
    counter(move |subject| Ok(counts.iter().map(|count| count(&name, subject.problem)).sum()))
}

fn publications(problem: &Problem) -> impl Iterator<Item = &Publication> {
    heading::sources(problem).filter_map(heading::publication)
}

fn by_publication(name: NamePattern, part: fn(&Publication) -> &Option<String>) -> Built {
    counter(move |subject| Ok(name.count(publications(subject.problem).flat_map(part))))
}

fn text(given: &mut Arguments) -> Built {
    let pattern = NamePattern::new(&format!("*{}*", given.required()?.text));
    by_name(pattern, |pattern, problem| pattern.count([heading::text(problem)]))
}

fn published_after(given: &mut Arguments) -> Built {
    let after = given.date()?;
    counter(move |subject| {
        let is_later = |published: &&Publication| {
            let date = &published.date;
            let (month, day) = (
                date.month.as_ref().map(|month| month.get().into()),
                date.day.as_ref().map(|day| day.get().into()),
            );
            [date.year, month, day]
                .into_iter()
                .take(after.len())
                .map_while(|part| part)
                .gt(after.iter().copied())
        };
        Ok(publications(subject.problem).filter(is_later).count())
    })
}

fn stip(given: &mut Arguments) -> Built {
    let argument = given.required()?;
    let pattern = if argument.text == "*" { "" } else { argument.text };
    let regex = regex_lite::RegexBuilder::new(pattern).case_insensitive(true).build();
    let regex = regex.map_err(|error| argument.is_not(&format!("a regular expression: {error}")))?;
    counter(move |subject| {
        let twins = subject.problem.releases.iter().flat_map(|release| &release.twins);
        let spellings = twins
            .flat_map(|twin| &twin.stipulation)
            .map(|it| [stipulation::spell_plain(it), stipulation::spell(it)]);
        Ok(spellings.filter(|spellings| spellings.iter().any(|spelt| regex.is_match(spelt))).count())
    })
}

fn twins(problem: &Problem) -> usize {
    let twins = problem.releases.iter().take(1).flat_map(|release| &release.twins);
    twins
        .filter(|twin| {
            twin.r#type.is_none_or(|kind| !matches!(kind, TwinType::Zeroposition | TwinType::Duplex))
        })
        .count()
}

fn fairy(_: &mut Arguments) -> Built {
    counter(|subject| {
        let twin = subject.first_twin()?;
        Ok(twin.unorthodoxy(&twin.position()?).iter().count())
    })
}

fn piece_count(given: &mut Arguments) -> Built {
    let color = given.color()?;
    counter(move |subject| Ok(subject.diagram()?.pieces().filter(|unit| color.matches(&unit.kind)).count()))
}

fn with(given: &mut Arguments) -> Built {
    let material = Material::read(given.required()?)?;
    counter(move |subject| Ok(material.is_in(subject.diagram()?).into()))
}

fn matrix(matrix: Matrix) -> Built {
    counter(move |subject| Ok(matrix.is_in(subject.diagram()?).into()))
}

fn matrix_extended(given: &mut Arguments) -> Built {
    let mut pattern = Matrix::read(given.required()?)?;
    pattern.shifts_files = given.boolean()?.unwrap_or(true);
    pattern.shifts_ranks = given.boolean()?.unwrap_or(true);
    let choices = [("All", Symmetry::ALL), ("Mirror", Symmetry::MIRRORS), ("None", &[Symmetry::Identity])];
    pattern.symmetries = given.choice(&choices)?.unwrap_or(Symmetry::ALL);
    matrix(pattern)
}

fn fan(piece: PiecePattern, steps: &'static [Point]) -> Built {
    counter(move |subject| {
        Ok(themes::fans(subject.visits()?, steps).filter(|kind| piece.matches(kind)).count())
    })
}

fn excelsior(given: &mut Arguments) -> Built {
    let (piece, length) = (given.piece()?, given.number()?);
    counter(move |subject| {
        let found = themes::excelsiors(subject.visits()?, subject.last_square()?.1);
        Ok(found.filter(|(kind, moves)| piece.matches(kind) && allows(length, *moves)).count())
    })
}

fn allumwandlung(given: &mut Arguments) -> Built {
    let color = given.color()?;
    counter(
        move |subject| Ok(themes::has_allumwandlung(subject.visits()?, |kind| color.matches(kind)).into()),
    )
}

fn round_trip(given: &mut Arguments, route: Option<Route>) -> Built {
    let (piece, length, captures) = (given.piece()?, given.number()?, given.boolean()?);
    // A retraced route is counted one way.
    let moves =
        length.map(|length| if route == Some(Route::Retraced) { length.saturating_mul(2) } else { length });
    counter(move |subject| {
        let trips = themes::round_trips(subject.visits()?).into_iter().filter(|trip| {
            piece.matches(trip.kind)
                && allows(route, trip.route)
                && allows(moves, trip.moves)
                && allows(captures, trip.captures)
        });
        Ok(trips.count())
    })
}

fn corner_to_corner(given: &mut Arguments) -> Built {
    let piece = given.piece()?;
    counter(move |subject| {
        Ok(themes::corner_to_corner(subject.visits()?, subject.last_square()?)
            .filter(|kind| piece.matches(kind))
            .count())
    })
}

fn four_corners(given: &mut Arguments) -> Built {
    let piece = given.piece()?;
    counter(move |subject| {
        Ok(themes::four_corners(subject.visits()?, subject.last_square()?)
            .filter(|kind| piece.matches(kind))
            .count())
    })
}

fn zilahi(given: &mut Arguments) -> Built {
    let folds = given.number()?;
    counter(move |subject| {
        Ok(themes::zilahi_cycles(subject.visits()?)?
            .into_iter()
            .filter(|&length| allows(folds, length))
            .count())
    })
}

fn zilahi_piece(given: &mut Arguments) -> Built {
    let (piece, is_unmoved) = (given.piece()?, given.boolean()?);
    counter(move |subject| {
        let captures = themes::zilahi_captures(subject.visits()?).map(|(_, capture)| capture);
        let wanted =
            captures.filter(|capture| piece.matches(&capture.kind) && allows(is_unmoved, capture.is_unmoved));
        Ok(wanted.map(|capture| capture.piece).collect::<HashSet<_>>().len())
    })
}
