//! Turns the TeX in an argument into the text that it prints.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::syntax::{groups, name_at};
use crate::latex::words::SIGNS;
use crate::popeye::Fault;

/// Commands that print a text, besides [`SIGNS`].
const TEXTS: [(&str, &str); 45] = [
    ("x", "×"),
    ("times", "×"),
    ("any", "~"),
    ("sim", "~"),
    ("set", "*"),
    ("OO", "0-0"),
    ("OOO", "0-0-0"),
    ("dots", "..."),
    ("ldots", "..."),
    ("rla", "↔"),
    ("rightarrow", "→"),
    ("to", "→"),
    ("leftrightarrow", "↔"),
    ("Rightarrow", "⇒"),
    ("newline", "\n"),
    ("\\", "\n"),
    ("par", "\n"),
    ("linebreak", "\n"),
    ("slash", "/"),
    (" ", " "),
    ("\n", " "),
    (",", " "),
    ("quad", " "),
    ("qquad", " "),
    ("-", ""),
    ("/", ""),
    ("ss", "ß"),
    ("o", "ø"),
    ("O", "Ø"),
    ("l", "ł"),
    ("L", "Ł"),
    ("aa", "å"),
    ("AA", "Å"),
    ("ae", "æ"),
    ("AE", "Æ"),
    ("oe", "œ"),
    ("OE", "Œ"),
    ("i", "i"),
    ("dag", "†"),
    ("ddag", "‡"),
    ("Dr", "Dr. "),
    ("Prof", "Prof. "),
    ("ProfDr", "Prof. Dr. "),
    ("glqq", "„"),
    ("grqq", "“"),
];
/// These only change the look of the text after them.
const STYLES: [&str; 19] = [
    "textbf",
    "textit",
    "textsl",
    "textsc",
    "textrm",
    "emph",
    "underline",
    "mbox",
    "hbox",
    "bf",
    "it",
    "sl",
    "em",
    "bfseries",
    "itshape",
    "small",
    "footnotesize",
    "noindent",
    "hfill",
];
/// Each accent's command, the letters that take it, and what they become.
const ACCENTS: [(&str, &str, &str); 13] = [
    ("\"", "aeiouyAEIOU", "äëïöüÿÄËÏÖÜ"),
    ("'", "aceilnorsuyzACEILNORSUYZ", "áćéíĺńóŕśúýźÁĆÉÍĹŃÓŔŚÚÝŹ"),
    ("`", "aeiouAEIOU", "àèìòùÀÈÌÒÙ"),
    ("^", "aeiouAEIOU", "âêîôûÂÊÎÔÛ"),
    ("~", "anoANO", "ãñõÃÑÕ"),
    ("=", "aeiouAEIOU", "āēīōūĀĒĪŌŪ"),
    (".", "ezEIZ", "ėżĖİŻ"),
    ("v", "cdelnrstzCDELNRSTZ", "čďěľňřšťžČĎĚĽŇŘŠŤŽ"),
    ("H", "ouOU", "őűŐŰ"),
    ("c", "cstCST", "çşţÇŞŢ"),
    ("u", "agAG", "ăğĂĞ"),
    ("r", "auAU", "åůÅŮ"),
    ("k", "aeAE", "ąęĄĘ"),
];
/// A longer run of unknown commands tells nothing new.
const MOST_WARNINGS: usize = 20;

/// Text that remembers where in the record each of its bytes came from.
#[derive(Clone, Default)]
pub(super) struct Plain {
    pub text: String,
    pub places: Vec<usize>,
}

impl Plain {
    pub fn push(&mut self, text: &str, place: usize) {
        self.text.push_str(text);
        self.places.resize(self.text.len(), place);
    }

    /// Its lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    pub fn one_line(&self) -> String {
        self.lines().collect::<Vec<_>>().join(" ")
    }

    fn space(&mut self, place: usize) {
        if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
            self.push(" ", place);
        }
    }
}

/// Reads the bytes `within` a record. `figure` gives the text for a command such as `\wK`.
pub(super) fn read(
    record: &str,
    within: Range<usize>,
    figure: &dyn Fn(&str) -> Option<String>,
    warnings: &mut Vec<Fault>,
) -> Plain {
    let (text, mut at) = (&record[..within.end], within.start);
    let mut plain = Plain::default();
    while let Some(first) = text[at..].chars().next() {
        let (start, rest) = (at, &text[at..]);
        at += first.len_utf8();
        match first {
            '\\' => at = command(text, start, &mut plain, figure, warnings),
            '%' => {
                at = text.len()
                    - rest.split_once('\n').map_or(0, |(_, next)| next.trim_start_matches([' ', '\t']).len())
            }
            '{' | '}' | '$' => {}
            '\n' if text[at..].trim_start_matches([' ', '\t']).starts_with('\n') => plain.push("\n", start),
            '-' if rest.starts_with("--") && !rest.starts_with("-->") => {
                let (dash, length) = if rest.starts_with("---") { ("—", 3) } else { ("–", 2) };
                plain.push(dash, start);
                at = start + length;
            }
            // German documents write `J"org`.
            '"' if let Some(place) = rest[1..].chars().next().and_then(|letter| "aouAOUs".find(letter))
                && plain.text.ends_with(char::is_alphabetic) =>
            {
                plain.push(&"äöüÄÖÜß"[2 * place..2 * place + 2], start);
                at += 1;
            }
            _ if first == '~' || first.is_whitespace() || first.is_control() => plain.space(start),
            _ => plain.push(&rest[..first.len_utf8()], start),
        }
    }
    plain
}

/// Reads the command at `start`, and returns where the text goes on.
fn command(
    text: &str,
    start: usize,
    plain: &mut Plain,
    figure: &dyn Fn(&str) -> Option<String>,
    warnings: &mut Vec<Fault>,
) -> usize {
    let name = name_at(text, start);
    let end = start + 1 + name.len();
    let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
    let next = if is_word { text.len() - text[end..].trim_start_matches([' ', '\t']).len() } else { end };
    if let Some((letter, after)) = accented(name, &text[next..]) {
        plain.push(&letter.to_string(), start);
        return text.len() - after.len();
    }
    let arguments = |count| {
        groups(text, next + usize::from(text[next..].starts_with('*'))..text.len())
            .take(count)
            .collect::<Vec<_>>()
    };
    match name {
        "pktext" if let [_, shown, instead] = &arguments(3)[..] => {
            plain.push(&text[shown.clone()], start);
            return instead.end + 1;
        }
        "pknote" | "pklabel" if let [note] = &arguments(1)[..] => {
            let inside = read(text, note.clone(), figure, warnings).one_line();
            plain.push(&format!("{{{}}}", inside.replace('{', "(").replace('}', ")")), start);
            return note.end + 1;
        }
        "symbol"
            if let [code] = &arguments(1)[..]
                && let Ok(byte @ 32..127) = text[code.clone()].parse::<u8>() =>
        {
            plain.push(&char::from(byte).to_string(), start);
            return code.end + 1;
        }
        "hspace" | "vspace" | "label" | "index" if let [unprinted] = &arguments(1)[..] => {
            plain.space(start);
            return unprinted.end + 1;
        }
        "#" | "$" | "%" | "&" | "_" | "{" | "}" => plain.push(name, start),
        _ if STYLES.contains(&name) => {}
        _ => {
            let sign = SIGNS.iter().find(|(_, own)| *own == name).map(|(sign, _)| sign.to_string());
            let known = TEXTS.iter().find(|(own, _)| *own == name).map(|(_, text)| (*text).to_owned());
            let Some(printed) = sign.or(known).or_else(|| figure(name)) else {
                let message =
                    format!("the command {} is not known, and is kept as text", quoted(&text[start..end]));
                warnings.extend(
                    (warnings.len() < MOST_WARNINGS)
                        .then(|| Fault::warning("unknown-word", message, start..end)),
                );
                plain.push(&crate::formats::common::tidy(&text[start..end]), start);
                return end;
            };
            plain.push(&printed, start);
        }
    }
    next
}

/// The letter that the accent `name` makes of what `rest` starts with, and what follows it.
fn accented<'a>(name: &str, rest: &'a str) -> Option<(char, &'a str)> {
    let (_, letters, results) = ACCENTS.iter().find(|(own, ..)| *own == name)?;
    let rest = rest.strip_prefix('{').unwrap_or(rest);
    let mut chars =
        rest.strip_prefix('\\').filter(|dotless| dotless.starts_with('i')).unwrap_or(rest).chars();
    let place = letters.find(chars.next()?)?;
    Some((results.chars().nth(place)?, chars.as_str()))
}
