//! Reads what an output prints under a diagram: the stipulation, properties and conditions.

use super::diagram::Diagram;
use super::output::message;
use crate::chess::catalogue::OPTIONS;
use crate::model::PieceColor;
use crate::popeye::{
    Fault, Language, MOST_MESSAGES, Properties, Setup, Spanned, Square, in_english, is_move_line,
    printed_condition, starts_printed_condition, unknown_words,
};

/// The width of the diagram, under which the lines are centred.
const WIDTH: usize = 37;

/// Reads `  #2/1     6 + 10 + 1n + 2 TI`, and checks the diagram against the count.
pub(super) fn read_first_line(
    setup: &mut Setup,
    diagram: &Diagram,
    (at, line): (usize, &str),
    language: Language,
) -> Result<(), Fault> {
    let mut text = line;
    if let Some((before, count)) =
        text.strip_suffix(" TI").or(text.strip_suffix(" TU")).and_then(|text| text.rsplit_once(" + "))
    {
        setup.invisibles = count
            .parse()
            .map_err(|_| Fault::syntax("cannot read the number of invisible pieces", at..at + line.len()))?;
        text = before;
    }
    let count = |color| diagram.pieces.iter().filter(|piece| piece.spec.color == Some(color)).count();
    let mut counted = format!("{} + {}", count(PieceColor::White), count(PieceColor::Black));
    // The invisible pieces take the place of the neutral ones.
    if let (neutrals @ 1.., 0) = (count(PieceColor::Neutral), setup.invisibles) {
        counted = format!("{counted} + {neutrals}n");
    }
    // Only a stipulation that fills the line touches the count.
    let touches = |before: &&str| {
        before.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with("  ") && !before.ends_with(' ')
    };
    let before = text.strip_suffix(&counted).filter(|before| !touches(before)).ok_or_else(|| {
        Fault::error(
            "board-mismatch",
            format!("expected the stipulation, and the diagram's count of {counted} pieces"),
            at..at + line.len(),
        )
    })?;

    let (text, options) = split_limits(before.trim());
    let start = at + before.len() - before.trim_start().len();
    setup.stipulation = (!text.is_empty())
        .then(|| Spanned { value: in_english(text, language), span: start..start + text.len() });
    setup.options.extend(options);
    Ok(())
}

/// Parts the stipulation from the options that limit its search: `#7/3/1;0,1`.
fn split_limits(text: &str) -> (&str, Vec<String>) {
    let (text, non_trivial) =
        text.split_once(';').map_or((text, None), |(text, limits)| (text, Some(limits.replace(',', " "))));
    let tail = text.len() - text.trim_end_matches(|c: char| c.is_ascii_digit() || c == '/').len();
    let end = text[text.len() - tail..].find('/').map_or(text.len(), |slash| text.len() - tail + slash);
    let limits = ["Threat", "MaxFlightsquares"]
        .into_iter()
        .zip(text[end..].split('/').skip(1))
        .filter(|(_, limit)| !limit.is_empty());
    let options = limits
        .map(|(name, limit)| format!("{name} {limit}"))
        .chain(non_trivial.map(|limits| format!("NonTrivial {limits}")));
    (&text[..end], options.collect())
}

/// Reads the lines below the first, and returns how many belong to the caption.
pub(super) fn read_other_lines(
    setup: &mut Setup,
    lines: &[(usize, &str)],
    language: Language,
    warnings: &mut Vec<Fault>,
) -> usize {
    for (index, (at, line)) in lines.iter().enumerate() {
        let mut words = line.split_whitespace();
        let Some(first) = words.next().filter(|first| !is_move_line(line) && !first.ends_with(')')) else {
            return index;
        };
        let squares = words.map(Square::list).collect::<Option<Vec<_>>>().map(|lists| lists.concat());
        let span = at + line.len() - line.trim_start().len()..at + line.len();
        let is_condition = starts_printed_condition(first, language);
        let property = Properties::named(first, language)
            .zip(squares.clone())
            .filter(|(_, squares)| !is_condition || !squares.is_empty());
        if let Some((property, squares)) = property {
            setup.other_properties = setup.other_properties.with(property);
            for piece in setup.pieces.iter_mut().filter(|piece| squares.contains(&piece.square)) {
                piece.spec.properties = piece.spec.properties.with(property);
            }
        } else if let Some((option, squares)) = OPTIONS.exact(first, language).zip(squares) {
            let pairs = squares
                .chunks(2)
                .map(|pair| format!("{} {}", option.english(), Square::join(pair.iter().copied())));
            setup.options.extend(pairs.chain(squares.is_empty().then(|| option.english().to_owned())));
        } else if first == "+" || first.ends_with(':') && !is_condition {
            return index;
        } else if is_condition || is_centred(line) {
            let condition = printed_condition(line, language);
            warnings.extend(unknown_words(&condition, &span).filter(|_| index < MOST_MESSAGES));
            setup.conditions.push(condition);
        } else if index < MOST_MESSAGES && !language.phrases().complains(line) {
            warnings.push(message(span));
        }
    }
    lines.len()
}

/// Popeye's messages start at the margin.
fn is_centred(line: &str) -> bool {
    let text = line.trim_start();
    let margin = line.len() - text.len();
    margin > 0 && (2 * margin + text.len()).abs_diff(WIDTH) <= 2
}
