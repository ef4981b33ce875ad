//! Reads one problem of an output, as far as its solution.

use std::ops::Range;

use super::caption;
use super::diagram::{Diagram, HEIGHT, is_border};
use super::heading::Heading;
use super::records::is_banner;
use crate::chess::catalogue::{Trait, Traits, has_condition};
use crate::popeye::{
    Fault, Language, MOST_MESSAGES, Properties, Setup, Square, Target, is_move_line, lines_at, target_of,
    usual_starter,
};

pub(super) struct Printout {
    pub language: Language,
    pub heading: Heading,
    /// Without twins, which are in the solution. None under the option NoBoard.
    pub setup: Option<Setup>,
    /// Where the solution lies.
    pub solution: Range<usize>,
    pub warnings: Vec<Fault>,
}

type Line<'a> = (usize, &'a str);

/// The language of the line that closes a problem.
pub(super) fn closing_language(line: &str) -> Option<Language> {
    Language::ALL.into_iter().find(|language| language.phrases().closes(line))
}

/// Whether there is anything of a problem in `text`.
pub(super) fn has_substance(text: &str) -> bool {
    text.lines().any(|line| is_border(line) || closing_language(line).is_some() || is_move_line(line))
}

/// The warning for text that is neither caption nor play.
pub(super) fn message(span: Range<usize>) -> Fault {
    let message = "this is a message of Popeye's, or a remark of its input, and is left out";
    Fault::warning("solver-message", message, span)
}

impl Printout {
    /// `text` begins at `at`. `expected` is the language of its input.
    pub fn parse(text: &str, at: usize, expected: Option<Language>) -> Result<Self, Fault> {
        let mut lines: Vec<_> = lines_at(text.trim_end(), at).collect();
        let (last_at, last) = lines.last().copied().unwrap_or_default();
        let closing = closing_language(last);
        let language = closing.or(expected).unwrap_or_else(|| guess_language(&lines));
        let cut_short = match closing {
            None => Some(format!(
                "the output has no closing line: it may be cut off, and is read as {language:?}"
            )),
            Some(_) if language.phrases().closes_early(last) => {
                Some("Popeye did not finish its search, so solutions may be missing".into())
            }
            Some(_) => None,
        };
        let warnings =
            cut_short.map(|message| Fault::warning("incomplete", message, last_at..last_at + last.len()));
        lines.truncate(lines.len() - usize::from(closing.is_some()));
        let end = lines.last().map_or(at, |(start, line)| start + line.len());

        let complaints = lines.iter().filter(|(_, line)| language.phrases().complains(line));
        let complaints = complaints.take(MOST_MESSAGES).map(|&(at, line)| {
            let message = "Popeye found fault with its input, so this may not be the play that was meant";
            Fault::warning("solver-message", message, at..at + line.len())
        });
        let mut printout = Self {
            language,
            heading: Heading::default(),
            setup: None,
            solution: at..end,
            warnings: complaints.chain(warnings).collect(),
        };
        if let Some(top) = lines.iter().position(|(_, line)| is_border(line)) {
            printout.read_heading(&lines[..top]);
            let (setup, below) = read_diagrams(&lines[top..], language, &mut printout.warnings)?;
            printout.setup = Some(setup);
            printout.solution.start = below.first().map_or(end, |(start, _)| *start);
        }
        Ok(printout)
    }

    /// Author, source, award and title are printed alike, in the last paragraph. Before it come remarks.
    fn read_heading(&mut self, lines: &[Line<'_>]) {
        let lines = lines
            .strip_suffix(&lines[lines.len().saturating_sub(1)..])
            .filter(|_| lines.last().is_some_and(|(_, line)| line.is_empty()))
            .unwrap_or(lines);
        let title = lines.iter().rposition(|(_, line)| line.is_empty()).map_or(0, |blank| blank + 1);
        for (index, &(_, line)) in lines.iter().enumerate() {
            if !self.language.phrases().complains(line) && !is_banner(line) {
                self.heading.add(if index < title { "Remark" } else { "Title" }, line);
            }
        }
    }
}

/// Reads one diagram, or the two of `a=>b`, with the caption. Returns the lines that are left.
fn read_diagrams<'l, 't>(
    lines: &'l [Line<'t>],
    language: Language,
    warnings: &mut Vec<Fault>,
) -> Result<(Setup, &'l [Line<'t>]), Fault> {
    let mut setup = Setup::default();
    let (mut diagram, mut rest) = read_diagram(&mut setup, lines, language)?;
    let mut start_imitators = Vec::new();
    if setup.stipulation.is_none()
        && let Some(top) = rest.iter().position(|(_, line)| is_border(line))
    {
        // `=> (White ->)` names the side that starts.
        let words = rest[..top].iter().flat_map(|(_, line)| line.split(['(', ' ']));
        let starter = words.filter(|word| word.len() > 3).find_map(|word| language.color(word)?.side());
        (setup.first_diagram, start_imitators) = (diagram.pieces, diagram.imitators);
        (diagram, rest) = read_diagram(&mut setup, &rest[top..], language)?;
        let usual = setup.stipulation.as_ref().map(|text| usual_starter(&text.value));
        if starter.zip(usual).is_some_and(|(starter, usual)| starter != usual) {
            setup.options.push("WhiteToPlay".to_owned());
        }
    }
    setup.pieces = diagram.pieces;
    rest = &rest[caption::read_other_lines(&mut setup, rest, language, warnings)..];
    let has_two_diagrams =
        setup.stipulation.as_ref().and_then(|text| target_of(&text.value)) == Some(Target::FromFirstDiagram);
    if has_two_diagrams && setup.first_diagram.is_empty() {
        return Err(Fault::syntax("a=>b needs two diagrams", setup.stipulation.unwrap_or_default().span));
    }
    share_properties(&mut setup);
    if !start_imitators.is_empty() {
        setup.conditions.retain(|condition| !condition.starts_with("Imitator"));
        setup.target_imitators = std::mem::replace(&mut diagram.imitators, start_imitators);
    }
    let has_grid = Traits::of(&setup.conditions).has(Trait::Grid);
    for condition in setup.conditions.iter_mut().filter(|condition| *condition == "GridChess") {
        condition.extend(diagram.grid.variant().iter().flat_map(|variant| [" ", variant]));
    }
    if !has_condition(&setup.conditions, "Imitator") && !diagram.imitators.is_empty() {
        setup.conditions.push(format!("Imitator {}", Square::join(diagram.imitators)));
    }
    if !diagram.holes.is_empty() {
        setup.conditions.push(format!("Hole {}", Square::join(diagram.holes)));
    }
    // Grid chess may number its cells on a second board.
    let mut borders = rest.iter().enumerate().filter(|(_, (_, line))| is_border(line));
    if has_grid && let Some((bottom, _)) = borders.nth(1) {
        rest = &rest[bottom + 1..];
    }
    match rest.iter().find(|(_, line)| is_border(line)) {
        Some((at, line)) => Err(Fault::syntax(
            "a diagram follows one whose problem has no closing line",
            *at..at + line.len(),
        )),
        None => Ok((setup, rest)),
    }
}

fn read_diagram<'l, 't>(
    setup: &mut Setup,
    lines: &'l [Line<'t>],
    language: Language,
) -> Result<(Diagram, &'l [Line<'t>]), Fault> {
    let diagram = Diagram::parse(lines, language)?;
    let below = lines.get(HEIGHT).or(lines.last()).copied().unwrap_or_default();
    caption::read_first_line(setup, &diagram, below, language)?;
    Ok((diagram, lines.get(HEIGHT + 1..).unwrap_or_default()))
}

/// The caption of `a=>b` describes only the target. A piece that stands in both diagrams has the same properties.
fn share_properties(setup: &mut Setup) {
    for piece in &mut setup.first_diagram {
        let mut same = setup.pieces.iter().filter(|other| {
            (other.square, other.spec.walk, other.spec.color)
                == (piece.square, piece.spec.walk, piece.spec.color)
        });
        piece.spec.properties = same.next().map_or(Properties::NONE, |other| other.spec.properties);
    }
}

/// Without a closing line, Popeye's words tell, or else the letters in the diagram.
fn guess_language(lines: &[Line<'_>]) -> Language {
    let speaks = |language: &Language| {
        let phrases = language.phrases();
        lines.iter().any(|(_, line)| {
            line.trim() == phrases.but || line.ends_with(phrases.threat) || line.ends_with(phrases.zugzwang)
        })
    };
    let ranks = lines.iter().skip_while(|(_, line)| !is_border(line)).take(HEIGHT);
    let codes: Vec<_> = ranks.flat_map(|(_, line)| line.split([' ', '-', '=', '|'])).collect();
    let shows = |letters: &[&str]| letters.iter().any(|letter| codes.contains(letter));
    Language::ALL.into_iter().find(speaks).unwrap_or(match () {
        () if shows(&["R"]) && !shows(&["K", "Q", "B"]) && shows(&["D", "T", "F", "C"]) => Language::French,
        () if shows(&["D", "T", "L"]) && !shows(&["Q", "R", "P"]) => Language::German,
        () => Language::English,
    })
}
