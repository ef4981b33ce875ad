//! Spells text and tokens for TeX, so that no character is a command, stops the run or vanishes.

use super::board::{self, Figures};
use crate::chess::catalogue::Language;
use crate::latex::words::{self, SIGNS};
use crate::render::phrase::{Phrase, Role};
use crate::render::prose::{one_line, put};

/// Starts a run of characters that no font of pdfLaTeX has. See `macros.tex`.
const FONTLESS: &str = "\\pktext{none}{";
/// Latin letters that LaTeX's oldest font encoding lacks, and those that all lack.
const ONLY_IN_T1: &str = "«»‹›„‚ÐðÞþĄąĘęĮįŲųĐđŊŋ";
const NOT_IN_LATEX: &str = "\u{AD}ĦħĸĿŀŉŦŧſ";
const PUNCTUATION: &str = "ȘșȚț–—‘’“”†‡•…‰€№™";
const CYRILLIC: &str = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџѕ";
const CYRILLIC_IN_LATIN: &str = "a b v g d e e zh z i i k l m n o p r s t u f kh ts ch sh shch ' y ' e yu ya ye i yi g u dj j lj nj c dz dz";
const GREEK: &str = "αβγδεζηθικλμνξοπρςστυφχψωάέήίόύώϊϋ";
const GREEK_IN_LATIN: &str = "a v g d e z i th i k l m n x o p r s s t y f ch ps o a e i i o y o i y";

/// What pdfLaTeX needs to print a character.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Font {
    Any,
    /// The font encoding of this name.
    Encoding(&'static str),
    None,
}

fn font(c: char) -> Font {
    match c {
        _ if c.is_ascii() || SIGNS.iter().any(|(sign, _)| *sign == c) => Font::Any,
        _ if ONLY_IN_T1.contains(c) => Font::Encoding("T1"),
        '\u{A1}'..='\u{17F}' if !NOT_IN_LATEX.contains(c) => Font::Any,
        _ if PUNCTUATION.contains(c) => Font::Any,
        'Ѐ'..='ӿ' if latin(c).is_some() => Font::Encoding("T2A"),
        'Ά'..='ώ' if latin(c).is_some() => Font::Encoding("LGR"),
        _ => Font::None,
    }
}

/// A Cyrillic or Greek letter in Latin ones.
fn latin(c: char) -> Option<String> {
    let small = c.to_lowercase().next()?;
    let (_, spelt) = (CYRILLIC.chars().zip(CYRILLIC_IN_LATIN.split(' ')))
        .chain(GREEK.chars().zip(GREEK_IN_LATIN.split(' ')))
        .find(|(letter, _)| *letter == small)?;
    Some(if small == c { spelt.to_owned() } else { crate::render::prose::capitalized(spelt) })
}

/// A user's text on one line. Commas, semicolons and slashes stay, for the caller whose list they would split.
pub(super) fn escape(text: &str) -> String {
    verbatim(&one_line(text))
}

fn verbatim(text: &str) -> String {
    let mut out = String::new();
    let chars: Vec<_> = text.chars().map(|c| (c, font(c))).collect();
    for run in chars.chunk_by(|one, other| one.1 == other.1) {
        let letters = run.iter().map(|(c, _)| *c);
        match run[0].1 {
            Font::Any => {
                let mut previous = ' ';
                for c in letters {
                    if is_ligature(std::mem::replace(&mut previous, c), c) {
                        out.push_str("\\mbox{}");
                    }
                    push(&mut out, c);
                }
            }
            Font::Encoding(name) => {
                let instead: String = letters.clone().map(|c| latin(c).unwrap_or_else(|| code(c))).collect();
                put!(&mut out, "\\pktext{{{name}}}{{{}}}{{{instead}}}", letters.collect::<String>());
            }
            Font::None => letters.for_each(|c| put!(&mut out, "{FONTLESS}{c}}}{{{}}}", code(c))),
        }
    }
    out
}

fn code(c: char) -> String {
    format!("[U+{:04X}]", u32::from(c))
}

/// Whether fonts join the two into another sign. In LuaTeX only a box keeps them apart.
fn is_ligature(first: char, second: char) -> bool {
    first == second && "-',<>`‘’".contains(first)
        || matches!((first, second), ('!' | '?', '`' | '‘') | ('–', '-'))
}

fn push(out: &mut String, c: char) {
    match (c, SIGNS.iter().find(|(sign, _)| *sign == c)) {
        ('#' | '$' | '%' | '&' | '_' | '{' | '}', _) => put!(out, "\\{c}"),
        (_, Some((_, name))) => put!(out, "\\{name}{{}}"),
        _ => out.push(c),
    }
}

/// The characters in `source` that pdfLaTeX cannot print.
pub(super) fn fontless(source: &str) -> impl Iterator<Item = char> {
    source.split(FONTLESS).skip(1).filter_map(|rest| rest.chars().next())
}

/// Spells tokens in one language, with the figures of one diagram.
pub(super) struct Speller<'a> {
    pub language: Language,
    pub figures: &'a Figures,
}

impl Speller<'_> {
    pub fn phrase(&self, phrase: &Phrase) -> String {
        let spelt = phrase.tokens().map(|(role, text)| match role {
            Role::Piece(sprite) if self.figures.is_clear(sprite.shape) => {
                format!("\\{}{{}}", board::name(sprite))
            }
            Role::Text | Role::Piece(_) => verbatim(text),
            Role::Kind => verbatim(&board::kind(text, self.language)),
            Role::Term => verbatim(words::translated(text, self.language)),
            Role::Capture => "\\x{}".to_owned(),
            Role::AnyMove => "\\any{}".to_owned(),
        });
        spelt.collect()
    }

    pub fn stipulation(&self, english: &str) -> String {
        let start = english.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default().trim_end();
        escape(&[words::translated(start, self.language), &english[start.len()..]].concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_character_keeps_a_meaning() {
        let cases = [
            ("a_b #1 & 5% {$}", r"a\_b \#1 \& 5\% \{\$\}"),
            (r"\input ^^M~", r"\textbackslash{}input \textasciicircum{}\textasciicircum{}M\textasciitilde{}"),
            ("a--b ''c,, d!`", r"a-\mbox{}-b '\mbox{}'c,\mbox{}, d!\mbox{}\textasciigrave{}"),
            ("Lőrinc\n\nWałęsa", r"Lőrinc Wał\pktext{T1}{ę}{[U+0119]}sa"),
            ("Щи Ωα", r"\pktext{T2A}{Щи}{Shchi} \pktext{LGR}{Ωα}{Oa}"),
            ("詰", r"\pktext{none}{詰}{[U+8A70]}"),
        ];
        for (text, expected) in cases {
            assert_eq!(escape(text), expected);
        }
    }

    #[test]
    fn each_letter_has_its_latin_spelling() {
        assert_eq!(CYRILLIC.chars().count(), CYRILLIC_IN_LATIN.split(' ').count());
        assert_eq!(GREEK.chars().count(), GREEK_IN_LATIN.split(' ').count());
    }
}
