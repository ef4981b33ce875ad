//! Finds a stipulation in running text. The words become signs, which the one parser then reads.

use super::plain::{after_phrase, is_among};
use crate::chess::Stipulation;

/// What may come before the kind of play.
const LEAD_INS: [&str; 21] = [
    "white to play and",
    "white to move and",
    "white plays and",
    "white moves and",
    "white to",
    "white",
    "black plays and helps white to",
    "weiß zieht und setzt",
    "weiß zieht und",
    "weiß setzt",
    "weiß am zug",
    "weiß",
    "weiss zieht und",
    "les blancs jouent et font",
    "les blancs jouent et",
    "las blancas juegan y dan",
    "las blancas juegan y",
    "blancas juegan y",
    "il bianco muove e dà",
    "il bianco muove e",
    "белые начинают и",
];

const KINDS: [(&str, &[&str]); 13] = [
    ("#", &["mate", "mates", "checkmate", "directmate", "matt", "mat", "matto", "мат", "дают мат"]),
    (
        "h#",
        &[
            "helpmate",
            "help-mate",
            "help mate",
            "hilfsmatt",
            "mat aidé",
            "aidé",
            "aide",
            "mate ayudado",
            "ayudado",
            "mate de ayuda",
            "aiutomatto",
            "helpmat",
            "кооперативный мат",
            "коопмат",
        ],
    ),
    (
        "s#",
        &[
            "selfmate",
            "self-mate",
            "self mate",
            "selbstmatt",
            "mat inverse",
            "inverse",
            "mate inverso",
            "inverso",
            "automatto",
            "zelfmat",
            "обратный мат",
        ],
    ),
    ("r#", &["reflexmate", "reflex mate", "reflexmatt", "mat réflexe", "réflexe"]),
    ("hs#", &["helpselfmate", "help-selfmate", "hilfsselbstmatt", "aidé-inverse"]),
    ("=", &["stalemate", "patt", "pat", "пат"]),
    ("h=", &["helpstalemate", "help-stalemate", "hilfspatt", "pat aidé"]),
    ("s=", &["selfstalemate", "selbstpatt", "pat inverse"]),
    ("ser-#", &["seriesmate", "series mate", "serienzugmatt", "mat de série"]),
    (
        "ser-h#",
        &[
            "serieshelpmate",
            "series helpmate",
            "series-helpmate",
            "serienzughilfsmatt",
            "serienhilfsmatt",
            "aidé de série",
        ],
    ),
    ("ser-s#", &["seriesselfmate", "series selfmate", "serienzugselbstmatt"]),
    ("ser-h=", &["serieshelpstalemate", "series helpstalemate", "serienzughilfspatt"]),
    ("dia", &["proof game", "proofgame", "shortest proof game", "beweispartie", "partie justificative"]),
];
const STUDIES: [(&str, &[&str]); 2] = [
    ("+", &["win", "wins", "gewinnt", "gewinn", "gagnent", "ganan", "vince", "winst", "выигрывают"]),
    (
        "=",
        &[
            "draw",
            "draws",
            "hält remis",
            "macht remis",
            "nulle",
            "tablas",
            "hacen tablas",
            "patta",
            "remise",
            "делают ничью",
        ],
    ),
];
/// From one up.
const NUMBERS: [&str; 10] = [
    "one einem eins un uno una один",
    "two zwei deux dos due dois twee два",
    "three drei trois tres tre três drie три",
    "four vier quatre cuatro quattro четыре",
    "five fünf cinq cinco cinque vijf пять",
    "six sechs seis sei zes шесть",
    "seven sieben sept siete sette",
    "eight acht huit ocho otto",
    "nine neun neuf nueve nove",
    "ten zehn dix diez dieci",
];
const MOVES: [&str; 16] = [
    "moves",
    "move",
    "zügen",
    "zug",
    "zuegen",
    "coups",
    "coup",
    "jugadas",
    "mosse",
    "lances",
    "zetten",
    "хода",
    "ходов",
    "ход",
    "posunięciach",
    "tahem",
];
/// `two-mover` and its like, with the number taken off.
const MOVERS: [&str; 6] = ["-mover", "mover", " mover", "züger", "-züger", "-coups"];

/// A stipulation has at most this many words of signs, with its number of solutions.
const MOST_WORDS: usize = 5;

/// The stipulation that `text` starts with in its usual spelling, and what follows. One that could be
/// something else, such as `+` or `win`, counts only where `stands_alone` accepts what follows.
pub(super) fn leading(text: &str, stands_alone: impl Fn(&str) -> bool) -> Option<(String, &str)> {
    let text = text.trim_start_matches(['(', '"', '“', '„', '«']);
    in_words(text, &stands_alone).or_else(|| in_signs(text, &stands_alone))
}

fn kind<'a>(text: &'a str, table: &[(&'static str, &[&str])]) -> Option<(&'static str, &'a str)> {
    let found = table.iter().filter_map(|(sign, phrases)| Some((*sign, after_phrase(text, phrases)?)));
    found.min_by_key(|(_, rest)| rest.len())
}

fn in_words<'a>(text: &'a str, stands_alone: &impl Fn(&str) -> bool) -> Option<(String, &'a str)> {
    let led = after_phrase(text, &LEAD_INS).map(|rest| rest.trim_start_matches([' ', ',']));
    let text = led.unwrap_or(text);
    if let Some((sign, rest)) = kind(text, &STUDIES) {
        let is_whole = led.is_some() && !rest.trim_start().starts_with(char::is_lowercase);
        return (is_whole || stands_alone(rest)).then(|| (sign.to_owned(), rest));
    }
    let (signs, rest) = match kind(text, &KINDS) {
        Some((sign, rest)) => {
            let rest = rest.trim_start();
            let (length, rest) =
                length(after_phrase(rest, &["in", "en", "em", "в", "за", "w"]).unwrap_or(rest))?;
            (format!("{sign}{length}"), after_phrase(rest.trim_start(), &MOVES).unwrap_or(rest))
        }
        None => mover(text)?,
    };
    let stars = rest.len() - rest.trim_start_matches('*').len();
    let stipulation: Stipulation = (signs + &rest[..stars]).parse().ok()?;
    Some((stipulation.to_string(), &rest[stars..]))
}

/// `2`, `2.5`, `2½` or `two`.
fn length(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    let (word, rest) =
        text.split_at(text.find(|c: char| !c.is_alphabetic() && !c.is_ascii_digit()).unwrap_or(text.len()));
    let number =
        word.parse().ok().or_else(|| Some(NUMBERS.iter().position(|words| is_among(word, words))? + 1))?;
    let part =
        [".5", ",5", "½", ".0", ",0"].into_iter().find(|part| rest.starts_with(part)).unwrap_or_default();
    // In `mate 2.Qh5`, the number is a move's.
    let is_move =
        part.is_empty() && rest.strip_prefix('.').is_some_and(|after| after.starts_with(|c| c != ' '));
    (!is_move).then(|| (format!("{number}{part}"), &rest[part.len()..]))
}

fn mover(text: &str) -> Option<(String, &str)> {
    (2..=5).find_map(|moves: usize| {
        let digit = moves.to_string();
        let russian =
            ["двухходовка", "трёхходовка"].get(moves - 2).and_then(|word| after_phrase(text, &[word]));
        let rest = russian.or_else(|| {
            NUMBERS[moves - 1].split(' ').chain([digit.as_str()]).find_map(|number| {
                let (start, rest) = text.split_at_checked(number.len())?;
                is_among(start, number).then(|| after_phrase(rest, &MOVERS))?
            })
        })?;
        Some((format!("#{moves}"), rest))
    })
}

fn in_signs<'a>(text: &'a str, stands_alone: &impl Fn(&str) -> bool) -> Option<(String, &'a str)> {
    let text_ends = text.char_indices().take(200).filter(|(_, c)| *c == ' ').map(|(at, _)| at);
    let ends: Vec<_> = text_ends.chain((text.len() <= 200).then_some(text.len())).take(MOST_WORDS).collect();
    ends.into_iter().rev().find_map(|end| {
        let own = text[..end].trim_end_matches(['.', ',', ';', ':', '!', ' ', '"', '”', '“', '»']);
        let own = if own.contains('(') { own } else { own.trim_end_matches(')') };
        let stipulation: Stipulation = own.parse().ok()?;
        let has_length = stipulation.form().is_some_and(|form| form.length.is_some());
        let is_plain = has_length
            && (own.contains(['#', '‡', '≠', '♯', '=']) && !own.starts_with("= ") || own.starts_with("ser"));
        let is_whole = has_length || stipulation.form().is_none();
        (is_plain || is_whole && stands_alone(&text[end..])).then(|| (stipulation.to_string(), &text[end..]))
    })
}
