//! Writes one move of a solution, in the part of Popeye's notation that Olive reads.

use std::fmt::Write;

use crate::chess::catalogue::Walk;
use crate::model::MoveType;
use crate::play::{Piece, Play, ResolvedTwin, Step, build};
use crate::rules::Notation;

/// As in `wKc6`.
pub(super) fn full_name(piece: &Piece<'_>) -> String {
    let letter = piece.kind().map(|kind| build::letter(kind).to_string());
    let code = letter.as_deref().or(piece.fairy()).unwrap_or_default();
    format!("{}{code}{}", build::color_prefix(piece.color()), piece.square())
}

/// `[wKc6->c6]`, if the mover is reborn on the square where it has just arrived.
fn rebirth_in_place(step: &Step<'_, '_>) -> Option<String> {
    let piece = step.mover()?.after?;
    let rebirth = build::change(piece.id(), piece.square());
    let mut own = step.model().changes.iter().filter(|change| change.piece == rebirth.piece);
    (own.next()?.planes == rebirth.planes && *own.next()? == rebirth)
        .then(|| format!("[{}->{}]", full_name(&piece), piece.square()))
}

/// Olive reads no other marks, so the rest go in the comment.
fn is_mark(word: &str) -> bool {
    matches!(word, "+" | "#" | "=" | "==")
        || word.len() <= 3 && word.bytes().all(|byte| b"!?".contains(&byte))
}

fn symbols<'a>(step: &Step<'_, 'a>) -> impl Iterator<Item = &'a str> {
    step.model().symbol.as_deref().unwrap_or_default().split_whitespace().filter(|word| *word != "~").take(8)
}

/// Olive reads no bracket before a move, and in a removal only the square.
fn with_olives_brackets(step: &Step<'_, '_>) -> String {
    let written = Notation::long().capture_sign('*').write(step);
    let written = with_change_after_move(&written, step).unwrap_or(written);
    let (mut movement, mut before, mut after) = (String::new(), String::new(), String::new());
    for part in written.split_inclusive(']') {
        let (outside, bracket) = part.split_at(part.find('[').unwrap_or(part.len()));
        movement.push_str(outside);
        let effects = if movement.is_empty() { &mut before } else { &mut after };
        let square = bracket.strip_prefix("[-").and_then(|rest| rest.get(rest.len().checked_sub(3)?..));
        match square.filter(|square| square.starts_with(|file| ('a'..='h').contains(&file))) {
            Some(square) => effects.extend(["[-", square]),
            None => effects.push_str(bracket),
        }
    }
    // `ep.` must come before a promotion.
    if let Some((capture, promotion)) = movement.strip_suffix(" ep.").and_then(|rest| rest.split_once('=')) {
        movement = format!("{capture} ep.={promotion}");
    }
    movement + &before + &after
}

/// In SingleBox a piece changes its kind before it moves or is taken: `[d8=R]Rd8-d4` becomes `Qd8-d4=R`.
fn with_change_after_move(written: &str, step: &Step<'_, '_>) -> Option<String> {
    let (change, rest) = written.strip_prefix('[')?.split_once(']')?;
    let (square, kind) = change.split_once('=')?;
    let old = step.before().pieces().find(|piece| piece.square().to_string() == square)?;
    match rest.strip_prefix(kind).filter(|way| way.starts_with(square)) {
        Some(way) if !way.contains('=') => {
            let (way, effects) = way.split_at(way.find('[').unwrap_or(way.len()));
            let name = old.kind().map(build::letter).filter(|letter| *letter != 'P');
            Some(format!("{}{way}={kind}{effects}", String::from_iter(name)))
        }
        _ => rest.contains(&format!("*{square}")).then(|| rest.to_owned()),
    }
}

/// Popeye names the board of Alice chess by a letter after the move, and lists where the imitators stand.
fn in_popeyes_spelling(mut written: String, step: &Step<'_, '_>) -> String {
    if let Some(rebirth) = rebirth_in_place(step).filter(|_| !step.is_orthodox()) {
        written.insert_str(written.find('[').unwrap_or(written.len()), &rebirth);
    }
    if step.after().board().sizes().len() == 3 {
        let arrival = step.mover().and_then(|mover| mover.after?.square().coordinate(3));
        written = written.replace(":1", "").replace(":2", "");
        let end = written.find(['[', ' ']).unwrap_or(written.len());
        written.insert_str(end, arrival.map_or("", |board| if board == 1 { "A" } else { "B" }));
    }
    let is_imitator = |piece: &Piece<'_>| piece.fairy() == Some(Walk::IMITATOR.code());
    if step.effects().any(|effect| effect.before.is_some_and(|piece| is_imitator(&piece))) {
        written = written.split_inclusive(']').map(|part| part.split("[I").next().unwrap_or(part)).collect();
        let squares: Vec<_> =
            step.after().pieces().filter(is_imitator).map(|piece| piece.square().to_string()).collect();
        let _ = write!(written, "[I{}]", squares.join(","));
    }
    written
}

pub(super) fn write_move(step: &Step<'_, '_>, out: &mut String) {
    write_with_marks(&in_popeyes_spelling(with_olives_brackets(step), step), " ", step, out);
}

/// In short notation, as people write it.
pub(super) fn write_short_move(step: &Step<'_, '_>, out: &mut String) {
    let written = Notation::short().write(step);
    write_with_marks(if written == "--" { "~" } else { &written }, "", step, out);
}

/// `gap` stands before each mark.
fn write_with_marks(written: &str, gap: &str, step: &Step<'_, '_>, out: &mut String) {
    let bare = written.trim_end_matches(['+', '#']);
    out.push_str(if bare == "--" { " ..." } else { bare });
    // Olive takes one sign for check or mate, after that for stalemate and before any judgement.
    let given = || symbols(step).filter(|word| is_mark(word));
    let sign = Some(&written[bare.len()..]).filter(|sign| !sign.is_empty());
    let sign = sign.or_else(|| given().filter(|word| matches!(*word, "+" | "#")).min());
    let is_unmarked_try =
        step.model().r#type == MoveType::Try && !symbols(step).any(|word| word.contains('?'));
    let judgements =
        given().filter(|word| word.starts_with(['!', '?'])).chain(is_unmarked_try.then_some("?"));
    for mark in given().filter(|word| word.starts_with('=')).chain(sign).chain(judgements) {
        let _ = write!(out, "{gap}{mark}");
    }
}

pub(super) fn write_comment(step: &Step<'_, '_>, out: &mut String) {
    let mut words: Vec<_> = symbols(step).filter(|word| !is_mark(word)).collect();
    words.extend(step.model().text.as_deref().unwrap_or_default().split_whitespace());
    // YACPDB obeys a hint only in braces of its own.
    for hint in words.extract_if(.., |word| crate::rules::DisplayHint::parse(word).is_some()) {
        let _ = write!(out, " {{{hint}}}");
    }
    match words[..] {
        [] => {}
        ["zugzwang"] if step.opens_number() => out.push_str(" zugzwang."),
        _ => {
            let _ = write!(out, " {{{}}}", words.join(" ").replace('{', "(").replace('}', ")"));
        }
    }
}

/// Olive moves one piece after the other, and removes whatever stands on its new square.
fn has_exchange(twin: ResolvedTwin<'_>) -> Option<bool> {
    let mut walk = twin.walk().ok()?;
    while let Some(step) = walk.next_step() {
        let step = step.ok().filter(|step| !step.is_orthodox())?;
        let moved: Vec<_> =
            step.effects().filter_map(|effect| effect.before.zip(effect.after)).take(16).collect();
        let is_blocked = |(place, (_, piece)): (usize, &(Piece<'_>, Piece<'_>))| {
            moved[place + 1..].iter().any(|(other, _)| {
                other.square() == piece.square() && other.fairy() != Some(Walk::IMITATOR.code())
            })
        };
        if rebirth_in_place(&step).is_some() || moved.iter().enumerate().any(is_blocked) {
            return Some(true);
        }
    }
    Some(false)
}

/// What in a written solution Olive's board cannot follow, if anything.
pub(in crate::formats) fn unplayable(problem: &Play<'_>, solution: &str) -> Option<&'static str> {
    let play: String =
        solution.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after)).collect();
    let has_board_letter =
        play.as_bytes().windows(3).any(|it| matches!(it, [b'a'..=b'h', b'1'..=b'8', b'A' | b'B']));
    let changes_colour_in_brackets = play.split('[').skip(1).any(|rest| {
        let effect = rest.split(']').next().unwrap_or_default();
        let becomes = effect.split_once('=').map_or("", |(_, becomes)| becomes);
        becomes.starts_with(['w', 'b']) && (becomes.len() > 1 || effect.contains("->"))
            || becomes == "n" && effect.contains("->")
    });
    let is_late_threat = |line: &str| {
        line.strip_suffix(" threat:").is_some_and(|before| before.is_empty() || before.contains("..."))
    };
    // Olive knows a pass only as `1... ...`, with no mark.
    let has_other_pass = play.match_indices(" ...").any(|(at, pass)| {
        !play[..at].ends_with("...") || play[at + pass.len()..].trim_start().starts_with(['!', '?', '+', '#'])
    });
    let forms = [
        (problem.twins().any(|twin| matches!(twin.target(), Ok(Some(_)))), "a game that ends in the diagram"),
        (play.contains("TI"), "invisible pieces"),
        (play.contains('~'), "random moves"),
        (play.contains('/'), "hunters"),
        (has_board_letter, "the boards of Alice chess"),
        (changes_colour_in_brackets, "a change of colour together with another effect"),
        (has_other_pass, "a pass"),
        (
            problem.twins().any(|twin| has_exchange(twin) == Some(true)),
            "a piece that goes where another still stands",
        ),
        (play.contains(".["), "a move that has only effects"),
        (play.lines().any(is_late_threat), "a threat that follows no numbered move"),
    ];
    forms.into_iter().find_map(|(is_there, form)| is_there.then_some(form))
}
