//! Makes a problem of each part of a page.

use std::ops::Range;
use std::sync::Arc;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use super::alphabet::{ALPHABETS, Alphabet, ENGLISH};
use super::item::{Item, Key, Kind, Part};
use super::page::Page;
use super::{credits, pieces, play, terms};
use crate::chess::Stipulation;
use crate::formats::codec::{Entry, ReadOptions};
use crate::formats::common::forsyth::{self as diagram, Diagram};
use crate::formats::common::record::usual_starter;
use crate::formats::common::typed::{build_fitting, tolerated};
use crate::model::{PieceColor, Side, State};
use crate::play::Limits;
use crate::popeye::forsyth::{Cell, Dialect};
use crate::popeye::{Built, Fault, Language, Placed, Setup, Square};
use crate::{Address, SourceMap};

/// How many findings one problem may get.
const MOST_FINDINGS: usize = 200;

/// What holds for all the problems of a letter.
struct Letter {
    sender: Option<(String, Range<usize>)>,
    /// The alphabet that was last stated.
    alphabet: Option<&'static Alphabet>,
}

pub(super) fn entries(page: Page, options: ReadOptions) -> impl Iterator<Item = Entry> {
    let mut letter = Letter { sender: credits::sender(&page.text, &page.items), alphabet: None };
    let (parts, Page { first_line, text, items, .. }) = (page.parts(), page);
    let source = Arc::new(options.source(text, first_line, 1));
    let is_sentence = |item: &&Item| {
        matches!(item.kind, Kind::Prose)
            && source.text()[item.span.clone()].ends_with(['.', ',', ':', '!', '?'])
    };
    if let Some(sentence) = items.iter().find(is_sentence) {
        options.note_comment(|warning| source.place(warning, sentence.span.clone()));
    }
    parts.into_iter().map(move |indices| {
        let part =
            Part { text: source.text(), items: indices.into_iter().map(|index| &items[index]).collect() };
        let mut findings = Vec::new();
        let built = import(&part, &mut letter, &options.play, &mut findings);
        findings.sort_by_key(|fault| (!fault.finding.is_error(), fault.span.start));
        findings.truncate(MOST_FINDINGS);
        let place = |fault: Fault| source.place(fault.finding, fault.span);
        match built {
            Err(fault) => Entry::refused([fault].into_iter().chain(findings).map(place).collect()),
            Ok(Built { problem, spans, .. }) => {
                let (findings, source) = (findings.into_iter().map(place).collect(), Arc::clone(&source));
                let map = SourceMap::new(move |finding| {
                    let span = spans.find(finding.address()).unwrap_or_default();
                    source.place(finding, span)
                });
                Entry::new(Some(problem), findings, map)
            }
        }
    })
}

fn import(
    part: &Part<'_>,
    letter: &mut Letter,
    limits: &Limits,
    findings: &mut Vec<Fault>,
) -> Result<Built, Fault> {
    read_headers(part, letter, findings)?;
    let mut setup = Setup { limits: limits.clone(), ..Setup::default() };
    let (Diagram { cells, state }, alphabet) = position(part, letter.alphabet, findings)?;
    diagram::place(&cells, &mut setup);
    let mut asked = Vec::new();
    terms::read(part, &mut setup, &mut asked)?;
    let (had_stipulation, mut named) = (setup.stipulation.is_some(), Vec::new());
    let unread = play::read_twins(part, alphabet, &mut setup, &mut named, findings).err();
    // `a) #2` answers the question for the stipulation.
    asked.drain(..usize::from(!had_stipulation && setup.stipulation.is_some()));
    findings.extend(asked.into_iter().chain(setup.unknown_in_twins()));
    let state = settle_turn(part, state, &mut setup, findings);

    let (mut built, unfit) = build_fitting(&mut setup, &named)?;
    let unread = unfit.or(unread);
    state.clone().into_iter().for_each(|state| diagram::set_state(&mut built.problem, state));
    findings.append(&mut built.warnings);
    // Without all its twins, a solution could be played on the wrong position.
    play::add_solution(part, alphabet, unread.is_none().then_some(&setup), &mut built)?;
    findings.append(&mut built.warnings);
    credits::read(part, letter.sender.as_ref(), &mut built.problem, findings);
    if let Some(fault) = unread {
        let later = part.iter().filter_map(|item| match &item.kind {
            Kind::Twin { changes, .. } if changes.end >= fault.span.start && !changes.is_empty() => {
                Some(part.text[item.span.start..changes.end].to_owned())
            }
            _ => None,
        });
        built.problem.remarks.extend(later);
        findings.push(tolerated(
            fault,
            "unread-twin",
            "this twin, those after it and the solution are kept as text",
        ));
    }
    built.problem.fields.extend(diagram::glyphs(&cells));
    built.spans.insert(Address::root(), part.items[part.position()].span.clone());
    Ok(built)
}

fn read_headers(part: &Part<'_>, letter: &mut Letter, findings: &mut Vec<Fault>) -> Result<(), Fault> {
    for item in part.iter() {
        let text = part.text_of(item);
        if item.has_key(Key::Letters) {
            let unknown = || {
                let known = one_of(ALPHABETS.iter().map(|alphabet| alphabet.name));
                Fault::syntax(format!("{} is not one of {known}", quoted(text)), item.span.clone())
            };
            letter.alphabet = Some(Alphabet::named(text).ok_or_else(unknown)?);
        } else if item.has_key(Key::Encoding) && !text.ends_with("bit") {
            let message = format!("this mail is encoded as {}, and is read as it stands", quoted(text));
            findings.push(
                Fault::warning("encoding", message, item.span.clone()).with_help("save it as plain text"),
            );
        }
    }
    Ok(())
}

/// The position from the lists, from the Forsyth string, or from both if they agree.
fn position(
    part: &Part<'_>,
    stated: Option<&'static Alphabet>,
    findings: &mut Vec<Fault>,
) -> Result<(Diagram, &'static Alphabet), Fault> {
    check_ends_of_lists(part)?;
    let (listed, mut alphabet) = pieces::read(part, stated, findings)?;
    let mut read = Diagram {
        cells: listed.iter().map(|piece| Cell { piece: piece.clone(), figure: None }).collect(),
        state: None,
    };
    if let Some(item) = part.iter().find(|item| matches!(item.kind, Kind::Forsyth)) {
        let language = stated.and_then(Alphabet::language).filter(|language| *language != Language::English);
        read = diagram::read(part.text, item.span.clone(), language.map(Dialect::Popeye), findings)?;
        if listed.is_empty() {
            let placement = part.text_of(item).split(' ').next().unwrap_or_default();
            alphabet = stated.unwrap_or(match Dialect::of(placement).0 {
                Dialect::Popeye(language) => &ALPHABETS[language as usize],
                _ => ENGLISH,
            });
        }
    }
    let explained = apply_legends(part, &mut read.cells)?;
    let unexplained =
        diagram::pictured(&read.cells).filter(|(cell, _)| !explained.contains(&cell.piece.square));
    findings.extend(unexplained.map(|(cell, _)| {
        diagram::figure_guess(cell)
            .with_help(format!("say what it is with a line such as `{} = Leo`", cell.piece.square))
    }));
    let drawn: Vec<_> = read.cells.iter().map(|cell| cell.piece.clone()).collect();
    let lacks = |pieces: &[Placed], piece: &Placed| {
        let is_same = |other: &Placed| {
            other.square == piece.square && (other.spec == piece.spec || explained.contains(&piece.square))
        };
        !pieces.iter().any(is_same)
    };
    let mut squares = foldhash::HashSet::default();
    if let Some(piece) = drawn.iter().find(|piece| !squares.insert(piece.square)) {
        return Err(Fault::error(
            "collision",
            format!("two pieces stand on {}", piece.square),
            piece.span.clone(),
        ));
    }
    let odd =
        listed.iter().find(|it| lacks(&drawn, it)).or_else(|| drawn.iter().find(|it| lacks(&listed, it)));
    if let Some(piece) = odd.filter(|_| !listed.is_empty()) {
        let message = format!("the lists and the Forsyth string differ on {}", piece.square);
        return Err(Fault::error("board-mismatch", message, piece.span.clone()));
    }
    if drawn.is_empty() {
        return Err(Fault::syntax("no piece is given here", part.items[part.position()].span.clone()));
    }
    let sizes = [PieceColor::White, PieceColor::Black, PieceColor::Neutral]
        .map(|color| drawn.iter().filter(|piece| piece.color() == Some(color)).count());
    for item in part.iter() {
        if let Kind::Count(stated) = &item.kind {
            let kinds = if sizes[2] > 0 { 3 } else { stated.len() };
            findings.extend(pieces::miscount(stated, &sizes[..kinds], item.span.clone()));
        }
    }
    let lists: Vec<_> = part.iter().filter(|item| item.list().is_some()).collect();
    if let ([only], true) = (&lists[..], sizes[..2].contains(&0)) {
        let message = "has the other side no pieces? No list of them was found";
        findings.push(Fault::warning("ambiguous", message, only.span.clone()));
    }
    Ok((read, alphabet))
}

/// Fails if a list ended at a slip, since the pieces after that would be lost.
fn check_ends_of_lists(part: &Part<'_>) -> Result<(), Fault> {
    let is_prose = |item: &Item| matches!(item.kind, Kind::Prose);
    for pair in part.items.windows(2).filter(|pair| pair[0].list().is_some() && is_prose(pair[1])) {
        let (gap, text) = (&part.text[pair[0].span.end..pair[1].span.start], part.text_of(pair[1]));
        let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
        let is_slip = match gap.contains('\n') {
            true => gap.matches('\n').count() == 1 && words.all(terms::is_mistyped_piece),
            false => !gap.contains('.') && words.take(3).any(terms::is_mistyped_piece),
        };
        if is_slip {
            let word = text.split([' ', ',']).next().unwrap_or(text);
            let span = pair[1].span.start..pair[1].span.start + word.len();
            return Err(Fault::syntax(format!("{} is not a piece and its square", quoted(word)), span));
        }
    }
    Ok(())
}

/// Obeys lines such as `c3 = Grasshopper`, and returns their squares.
fn apply_legends(part: &Part<'_>, cells: &mut [Cell]) -> Result<foldhash::HashSet<Square>, Fault> {
    let mut explained = foldhash::HashSet::default();
    for item in part.iter() {
        let Kind::SquareLegend(squares, walk) = &item.kind else { continue };
        for square in squares {
            let empty = || Fault::syntax(format!("no piece stands on {square}"), item.span.clone());
            cells.iter_mut().find(|cell| cell.piece.square == *square).ok_or_else(empty)?.piece.spec.walk =
                *walk;
            explained.insert(*square);
        }
    }
    Ok(explained)
}

/// What is known of the diagram's state. A stipulation with a length says for itself who starts.
fn settle_turn(
    part: &Part<'_>,
    state: Option<State>,
    setup: &mut Setup,
    findings: &mut Vec<Fault>,
) -> Option<State> {
    let said = part.iter().find(|item| matches!(item.kind, Kind::BlackToMove));
    let mut state = state.or_else(|| said.map(|_| State::default()))?;
    state.tomove = said.map(|_| Side::Black).or(state.tomove);
    let Some(stipulation) = setup.stipulation.as_mut() else { return Some(state) };
    let Some(mut form) = stipulation.value.parse::<Stipulation>().ok().and_then(|it| it.form().cloned())
    else {
        return Some(state);
    };
    let starter = usual_starter(&stipulation.value);
    match state.tomove.take().filter(|side| *side != starter) {
        None => {}
        Some(_) if said.is_some() && !form.play.is_help() => {
            form.by_black = true;
            stipulation.value = Stipulation::Form(form).to_string();
        }
        Some(side) => {
            let message = format!(
                "the move is given to {side}, but {starter} starts {}, and so has it",
                stipulation.value
            );
            findings.push(Fault::warning("guess", message, stipulation.span.clone()));
        }
    }
    Some(state).filter(|state| *state != State::default())
}
