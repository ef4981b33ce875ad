//! One record to one problem.

use std::ops::Range;

use xsdkit_runtime::diagnostics::SourceText;

use super::diagram::Diagram;
use super::pieces::Letters;
use super::plain::Plain;
use super::syntax::{self, Environment};
use super::twins::{self, Change, Twin};
use super::{credits, solution};
use crate::chess::catalogue::Language;
use crate::formats::codec::Entry;
use crate::formats::common::typed::{add_moves, build_fitting, keep_text, tolerated};
use crate::latex::{AS_TYPED, TWIN};
use crate::model::Field;
use crate::play::Limits;
use crate::popeye::{Built, Fault, Setup};
use crate::{Address, Finding, SourceMap};

/// Spans in the text of a solution start here, so that they are told from those in the record.
const SOLUTION: usize = usize::MAX / 2;
/// Each diagram of a record is compared with the first.
const MOST_DIAGRAMS: usize = 1024;

/// `letters` are those in force, which a diagram may change for itself and all later ones.
pub(super) fn entry(source: SourceText, letters: &mut Letters, limits: &Limits) -> Entry {
    let mut places = Vec::new();
    let read = import(source.text(), letters, limits, &mut places);
    let place = move |finding: Finding, mut span: Range<usize>| {
        if let Some(start) = span.start.checked_sub(SOLUTION) {
            let of = |at: usize| places.get(at).or(places.last()).copied().unwrap_or(0);
            span = of(start)..of(span.end.max(span.start + 1) - SOLUTION - 1) + 1;
        }
        let text = source.text();
        source.place(
            finding,
            text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end.max(span.start)),
        )
    };
    match read {
        Err(Fault { finding, span }) => Entry::refused(vec![place(finding, span)]),
        Ok(Built { problem, spans, warnings }) => {
            let warnings = warnings.into_iter().map(|it| place(it.finding, it.span)).collect();
            let map = SourceMap::new(move |finding| {
                let span = spans.find(finding.address());
                place(finding, span.unwrap_or(0..0))
            });
            Entry::new(Some(problem), warnings, map)
        }
    }
}

fn import(
    text: &str,
    letters: &mut Letters,
    limits: &Limits,
    places: &mut Vec<usize>,
) -> Result<Built, Fault> {
    let environments = syntax::environments(text)?;
    let (first, others) =
        environments.split_first().ok_or_else(|| Fault::syntax("there is no diagram here", 0..0))?;
    if others.len() > MOST_DIAGRAMS {
        return Err(Fault::error(
            "limit",
            format!("this problem has more than {MOST_DIAGRAMS} diagrams"),
            first.span(),
        ));
    }
    let mut warnings = Vec::new();
    let mut diagram = Diagram::read(first, letters, &mut warnings)?;
    let mut setup = diagram.setup(limits);
    for other in others {
        let own = Diagram::read(other, letters, &mut warnings)?.setup(limits);
        match (other.comment(TWIN).unwrap_or_default(), own, &mut setup) {
            ("Starting position", Some(start), Some(setup)) => setup.first_diagram = start.pieces,
            (label, Some(own), Some(_)) if let Some((label, _)) = twins::labelled(label) => {
                diagram.twins.push(Twin {
                    label,
                    change: Change::Diagram(Box::new(own)),
                    span: other.span(),
                });
            }
            _ => warnings.push(Fault::warning(
                "dropped",
                "this diagram cannot be made a twin, and is left out",
                other.span(),
            )),
        }
    }
    let (mut built, unread) = match &mut setup {
        Some(setup) => {
            let mut named = Vec::new();
            let unread = twins::add(&diagram.twins, setup, &mut named).err();
            let (built, unfit) = build_fitting(setup, &named)?;
            (built, unfit.or(unread))
        }
        None => {
            let has_play = !diagram.twins.is_empty() || first.command(&["solution", "sol"]).is_some();
            let unread =
                has_play.then(|| Fault::syntax("play is read only on a board of 8 by 8", first.span()));
            (diagram.on_its_own_board(first.span(), limits)?, unread)
        }
    };
    built.spans.insert(Address::root(), first.span());
    if let Some(span) = first.argument(&["solution", "sol"]) {
        let printed = diagram.legend.text(text, span.clone(), diagram.language, &mut warnings);
        if let Some(setup) = setup.as_ref().filter(|_| unread.is_none() && !printed.text.trim().is_empty()) {
            let language =
                if first.comment(AS_TYPED).is_some() { Language::English } else { diagram.language };
            *places = add_solution(&mut built, setup, &printed, language)?;
        }
        let lines: Vec<_> = printed.lines().collect();
        if !lines.is_empty() {
            keep_text(&mut built, &lines.join("\n"), span);
        }
    }
    if let Some(fault) = unread {
        let outcome = "the twins from here on are kept as remarks, and the solution as text";
        warnings.push(tolerated(fault, "unread-twin", outcome));
        let told = diagram.twins.iter().filter_map(|twin| match &twin.change {
            Change::Words(text, _)
                if built.problem.releases[0].twins.iter().all(|made| made.id != twin.label) =>
            {
                Some(format!("{}) {text}", twin.label))
            }
            _ => None,
        });
        diagram.remarks.extend(told);
    }
    keep_the_rest(&mut built, diagram, first, &mut warnings);
    built.warnings.splice(..0, warnings);
    Ok(built)
}

/// Returns the place in the record of each byte that the spans of the moves index.
fn add_solution(
    built: &mut Built,
    setup: &Setup,
    printed: &Plain,
    language: Language,
) -> Result<Vec<usize>, Fault> {
    let mut english = solution::in_english(printed, language);
    let play = crate::play::Play::with_limits(&built.problem, &setup.limits).ok();
    if !play.is_some_and(|play| play.twins().all(|twin| twin.starts_orthodox())) {
        english = solution::as_popeyes(&english);
    }
    add_moves(built, setup, &english.text, SOLUTION)?;
    Ok(english.places)
}

fn keep_the_rest(
    built: &mut Built,
    diagram: Diagram,
    environment: &Environment<'_>,
    warnings: &mut Vec<Fault>,
) {
    let Diagram { legend, remarks, solutions, state: told, .. } = diagram;
    let position = built.problem.releases[0].twins.first_mut().and_then(|twin| twin.position.as_mut());
    if let Some(position) = position.filter(|_| told != Default::default()) {
        let mut state = position.retro.as_mut().and_then(|retro| retro.state.take()).unwrap_or_default();
        (state.tomove, state.enpassant) = (state.tomove.or(told.tomove), state.enpassant.or(told.enpassant));
        crate::play::build::with_state(position, state);
    }
    // They stand under the board, unlike those of `\comment`.
    if let Some(twin) = built.problem.releases[0].twins.first_mut().filter(|_| !remarks.is_empty()) {
        twin.text = Some(remarks.join("; "));
    }
    let mut olive =
        Field::group("olive", solutions.map(|count| ("intended-solutions".to_owned(), Some(count))));
    olive
        .fields
        .extend(Some(Field::group("glyphs", legend.glyphs())).filter(|glyphs| !glyphs.fields.is_empty()));
    built.problem.fields.extend(Some(olive).filter(|olive| !olive.fields.is_empty()));
    credits::read(environment, built, &mut |span| {
        legend.text(environment.text, span, Language::English, warnings).lines().map(str::to_owned).collect()
    });
}
