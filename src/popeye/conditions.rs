//! Conditions and options. Both are kept as text, spelt as an English input spells them.

use std::ops::Range;

use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use super::{COLORS, Fault, Language, Properties, Square, Walk, Words};
use crate::chess::catalogue::{
    CONDITIONS, OPTIONS, OptionArgument, Row, Table, Trait, Traits, VARIANTS, name_of, option_arguments,
    variant,
};

/// A condition takes no more words once it has this many bytes.
const LONGEST: usize = 2000;
const UNKNOWN_OPTION: &str = "option that we know, and is kept as it is";
const UNKNOWN_CONDITION: &str = "condition that we know; it is kept, so the orthodox rules are not applied";

/// The squares that follow `name`, in all the texts that start with it, each once.
pub(super) fn squares_of(texts: &[String], name: &str) -> Vec<Square> {
    let arguments = texts.iter().filter(|text| name_of(text).eq_ignore_ascii_case(name));
    let mut seen = foldhash::HashSet::default();
    let squares = arguments.flat_map(|text| text.split(' ').skip(1).filter_map(Square::list).flatten());
    squares.filter(|square| seen.insert(*square)).collect()
}

/// Reads what follows the command `condition`. A word that is not in the catalogue is kept, with a warning.
pub(crate) fn read_conditions(
    words: &mut Words<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<String>, Fault> {
    let mut conditions: Vec<Condition> = Vec::new();
    while let Some(word) = words.peek() {
        let mut current = conditions.last_mut().filter(|current| current.text.len() < LONGEST);
        let is_argument = !is_mirror_twinning(words)
            && current.as_mut().is_some_and(|current| current.take(word, words.language));
        let row = CONDITIONS.abbreviated(word, words.language);
        if !is_argument && row.is_none() && words.is_command(word) {
            break;
        }
        words.next();
        match (row, current) {
            _ if is_argument => {}
            (Some(row), _) => conditions.push(Condition::new(row.english(), Some(row))),
            (None, current) => {
                warnings.push(unknown_word(Kind::Condition, word, words)?);
                // It may be a new variant as well as a new condition. Popeye reads the line either way.
                match current {
                    Some(current) => current.take_unknown(word),
                    None => conditions.push(Condition::new(word, None)),
                }
            }
        }
    }
    match conditions.is_empty() {
        true => Err(words.expected("a condition")),
        false => Ok(conditions.into_iter().map(|condition| in_input_order(&condition.text)).collect()),
    }
}

fn is_mirror_twinning(words: &Words<'_>) -> bool {
    words.clone().nth(1).is_some_and(|axis| axis.contains("<-"))
}

/// A condition while its words are being read.
struct Condition {
    text: String,
    row: Option<&'static Row>,
    traits: Traits,
    has_unknown_word: bool,
}

impl Condition {
    fn new(name: &str, row: Option<&'static Row>) -> Self {
        let mut traits = Traits::default();
        traits.add(row);
        Self { text: name.to_owned(), row, traits, has_unknown_word: row.is_none() }
    }

    /// Adds `word` in English, if it qualifies this condition.
    fn take(&mut self, word: &str, language: Language) -> bool {
        let walk = self.traits.has(Trait::Pieces).then(|| Walk::known(word, language)).flatten();
        let is_number = word == "-" || word.contains(|c: char| c.is_ascii_digit());
        let is_value = is_number && (self.traits.has(Trait::Numbers) || self.has_unknown_word)
            || self.traits.has(Trait::Squares) && Square::list(word).is_some()
            || self.text.ends_with(" Orthogonal");
        let english = if name_of(&self.text) == "LastCapture" {
            self.part_of_captured_piece(word, language)
        } else if let Some(walk) = walk {
            Some(walk.to_string())
        } else if let Some(row) = self.row.and_then(|row| variant(row, word, language)) {
            self.traits.add([row]);
            Some(row.english().to_owned())
        } else {
            is_value.then(|| word.to_ascii_lowercase())
        };
        english.map(|english| self.text.extend([" ", &english])).is_some()
    }

    fn take_unknown(&mut self, word: &str) {
        self.text.extend([" ", word]);
        self.has_unknown_word = true;
    }

    /// `LastCapture` takes a colour, properties, and a piece with its square.
    fn part_of_captured_piece(&self, word: &str, language: Language) -> Option<String> {
        let (_, last) = match self.text.rsplit_once(' ') {
            None => return COLORS.abbreviated(word, language).map(|row| row.english().to_owned()),
            Some(parts) => parts,
        };
        let square =
            |text: &str| Square::parse(&text.get(text.len().checked_sub(2)?..)?.to_ascii_lowercase());
        if square(last).is_some() && Walk::known(last, Language::English).is_none() {
            return None;
        }
        let piece = || {
            let (square, code) = (square(word)?, &word[..word.len() - 2]);
            let code = if code.is_empty() { String::new() } else { Walk::known(code, language)?.to_string() };
            Some(format!("{code}{square}"))
        };
        piece()
            .or_else(|| Walk::known(word, language).map(|walk| walk.to_string()))
            .or_else(|| Properties::abbreviated(word, language)?.names().next().map(str::to_owned))
    }
}

/// An input needs the squares as one word, right after the name, and refuses the `Mirror` that is
/// printed after `ContraParrain`.
fn in_input_order(text: &str) -> String {
    let mut words: Vec<_> = text.split(' ').collect();
    if words[1..].contains(&"ContraParrain") {
        words.retain(|word| *word != "Mirror");
    }
    let mut traits = Traits::default();
    traits.add(CONDITIONS.exact(name_of(text), Language::English));
    let squares: String =
        words.extract_if(1.., |word| traits.has(Trait::Squares) && Square::list(word).is_some()).collect();
    words.splice(1..1, Some(squares.as_str()).filter(|squares| !squares.is_empty()));
    words.join(" ")
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Condition,
    Option,
}

/// A warning about the word just taken, or an error if it is the start of several.
fn unknown_word(kind: Kind, word: &str, words: &Words<'_>) -> Result<Fault, Fault> {
    let language = words.language;
    let (table, other): (&Table, &Table) =
        if kind == Kind::Option { (&OPTIONS, &CONDITIONS) } else { (&CONDITIONS, &OPTIONS) };
    let completions = table.completions(word, language);
    if !completions.is_empty() {
        let message = format!("{} could be {}", quoted(word), one_of(completions));
        return Err(Fault::syntax(message, words.span()).with_help("write more of the word"));
    }
    let (what, misplaced) = match kind {
        Kind::Option => (UNKNOWN_OPTION, "it is a condition"),
        Kind::Condition => (UNKNOWN_CONDITION, "it is an option"),
    };
    let warning = Fault::warning("unknown-word", format!("{} is no {what}", quoted(word)), words.span());
    let variants = VARIANTS.words(language).filter(|_| kind == Kind::Condition);
    let help = if other.exact(word, language).is_some() {
        Some(misplaced.to_owned())
    } else if kind == Kind::Condition && VARIANTS.abbreviated(word, language).is_some() {
        Some("it is a variant, which must follow a condition that takes it".to_owned())
    } else {
        nearest(word, table.words(language).chain(variants)).map(|meant| format!("did you mean {meant}?"))
    };
    Ok(help.into_iter().fold(warning, Fault::with_help))
}

/// A warning at `span`, if an English condition has a word that is not in the catalogue.
pub(crate) fn unknown_words(condition: &str, span: &Range<usize>) -> Option<Fault> {
    let (mut words, mut warnings) = (Words::new(condition, 0, Language::English), Vec::new());
    let read = read_conditions(&mut words, &mut warnings);
    if let Some(first) = warnings.into_iter().next() {
        return Some(Fault { span: span.clone(), ..first });
    }
    if read.is_ok() && words.peek().is_none() {
        return None;
    }
    let warning = Fault::warning(
        "unknown-word",
        format!("{} is no {UNKNOWN_CONDITION}", quoted(condition)),
        span.clone(),
    );
    let completions = CONDITIONS.completions(name_of(condition), Language::English);
    Some(match completions.len() {
        0 | 1 => warning,
        _ => warning.with_help(format!("did you mean {}?", one_of(completions))),
    })
}

/// A warning at `span`, if an English option is not in the catalogue, or has the wrong arguments.
pub(crate) fn unknown_option(option: &str, span: &Range<usize>) -> Option<Fault> {
    let (mut words, mut unknown) = (Words::new(option, 0, Language::English), Vec::new());
    let is_read = read_options(&mut words, &mut unknown).is_ok() && words.peek().is_none();
    let fault = unknown.into_iter().next().map(|fault| Fault { span: span.clone(), ..fault });
    fault.or_else(|| {
        let is_known = || OPTIONS.abbreviated(name_of(option), Language::English).is_some();
        let message = || match is_known() {
            true => format!("the option {} has the wrong arguments, and has no effect", quoted(option)),
            false => format!("{} is no {UNKNOWN_OPTION}", quoted(option)),
        };
        (!is_read).then(|| Fault::warning("unknown-word", message(), span.clone()))
    })
}

/// Reads what follows the command `option`.
pub(crate) fn read_options(words: &mut Words<'_>, warnings: &mut Vec<Fault>) -> Result<Vec<String>, Fault> {
    let is_number =
        |word: &&str| word.trim_start_matches('-').split(':').all(|part| part.parse::<u64>().is_ok());
    let number = |word| Some(word).filter(is_number).map(str::to_owned);
    let mut options = Vec::new();
    while let Some(word) = words.peek() {
        let row = OPTIONS.abbreviated(word, words.language);
        if row.is_none() && words.is_command(word) {
            break;
        }
        words.next();
        let mut parts = vec![row.map_or(word, |row| row.english()).to_owned()];
        if row.is_none() {
            warnings.push(unknown_word(Kind::Option, word, words)?);
            parts.extend(words.take_if(number));
        }
        for argument in row.into_iter().flat_map(option_arguments) {
            match argument {
                OptionArgument::Number => parts.push(words.expect("a number", number)?),
                OptionArgument::OptionalNumber => parts.extend(words.take_if(number)),
                OptionArgument::Squares => {
                    let mut squares = words.expect("squares such as a1h1", Square::list)?;
                    squares.extend(std::iter::from_fn(|| words.take_if(Square::list)).flatten());
                    parts.push(Square::join(squares));
                }
            }
        }
        options.push(parts.join(" "));
    }
    match options.is_empty() {
        true => Err(words.expected("an option")),
        false => Ok(options),
    }
}

/// Whether `word` is how the printed line of a known condition starts.
pub(crate) fn starts_printed_condition(word: &str, language: Language) -> bool {
    let is_whole = |row: &Row| row.word(language).len() <= word.len();
    CONDITIONS.abbreviated(word, language).is_some_and(is_whole) || printed_condition(word, language) != word
}

/// A condition as an output prints it, respelt so that it could be an input.
pub(crate) fn printed_condition(line: &str, language: Language) -> String {
    // A hunter is printed as `R/ B`, and kings that transmute as `VaultingKings G-K`.
    let line = line.trim_end().replace("/ ", "/");
    let transmuted = ["-K", "-R"].into_iter().find_map(|king| line.strip_suffix(king));
    let transmuted = transmuted.filter(|_| line.contains("Vaulting"));
    let mut printed = transmuted.unwrap_or(&line).split_whitespace();
    let first = printed.next().unwrap_or_default();
    let english = |word| CONDITIONS.exact(word, language).map(|row| row.english());
    let with_neighbour = || {
        let (code, name) = first.split_once('-')?;
        Some(format!("{} Neighbour {}", english(name)?, Walk::known(code, language)?))
    };
    let mut text = match first {
        "ParaSentinelles" => "Sentinelles ParaSentinelles".to_owned(),
        _ => english(first).map(str::to_owned).or_else(with_neighbour).unwrap_or_else(|| first.to_owned()),
    };
    text.extend(transmuted.map(|_| " Transmuting"));
    let name = name_of(&text).to_owned();
    printed.for_each(|word| text.extend([" ", &printed_argument(&name, word, language)]));
    // Both inputs are printed alike, and the name of its own is the usual one.
    match text.strip_prefix("Circe Super April ") {
        Some(walks) if walks.split(' ').all(|code| Walk::known(code, Language::English).is_some()) => {
            format!("AprilChess {walks}")
        }
        _ => in_input_order(&text),
    }
}

fn printed_argument(name: &str, word: &str, language: Language) -> String {
    const ROMAN: [&str; 9] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII"];
    let walk = |code: &str| match code.contains(|c: char| c.is_lowercase()) {
        true => code.to_owned(),
        false => Walk::known(code, language).map_or(code.to_owned(), |walk| walk.to_string()),
    };
    let arabic =
        |word: &str| ROMAN.iter().position(|roman| *roman == word).map_or(word.to_owned(), |n| n.to_string());
    if let Some(row) = VARIANTS.exact(word, language) {
        return row.english().to_owned();
    }
    match (name, word.split_once('/')) {
        ("Sentinelles", Some(("", total))) => format!("MaximumTotal {}", total.trim_start_matches('/')),
        ("Sentinelles", Some((white, black))) => format!("MaximumWhite {white} MaximumBlack {black}"),
        ("BGL", Some((white, black))) => format!("{white} {black}"),
        ("SAT" | "StrictSAT", Some((white, black))) => format!("{} {}", arabic(white), arabic(black)),
        ("SAT" | "StrictSAT", None) => arabic(word),
        _ => word.split("->").map(walk).collect::<Vec<_>>().join(" "),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Language::{English, French, German};

    #[test]
    fn conditions_end_where_a_command_starts() {
        let cases = [
            ("circe rexi mirror madr stip #2", English, "Circe RexInclusive Mirror|Madrasi"),
            ("circe mirror a1<-->h1", English, "Circe"),
            (
                "uwnur d T loch A1b2 schwarzerl ultra ford",
                German,
                "PromOnly Q R|Hole a1b2|BlackMaximummer ultra",
            ),
            ("circe wait capturesq immobilio r b", English, "Circe WaitCapture CaptureSquare|Immobilio R B"),
            ("circe bicaptures", German, "Circe|Bicaptures"),
            ("koeko voisin c", French, "KoeKo Neighbour S"),
            ("bgl - 4.5 Brandnew", English, "BGL - 4.5 Brandnew"),
            ("letzterschlag weiss Ld4", German, "LastCapture White Bd4"),
            ("dernierep neutre kamik c d4 circe", French, "LastCapture Neutral Kamikaze S d4|Circe"),
            ("multicaptures schwarz aliceschach", German, "MultiCaptures Black|AliceChess"),
            ("gridchess orthogonal bdf madrasi", English, "GridChess Orthogonal bdf|Madrasi"),
            ("gridchess irregular a1a2 b1b2", English, "GridChess Irregular a1a2 b1b2"),
            ("pwc einstein", English, "PWC|EinsteinChess"),
        ];
        for (text, language, meant) in cases {
            let mut words = Words::new(text, 0, language);
            words.in_twin = true;
            assert_eq!(read_conditions(&mut words, &mut Vec::new()).unwrap().join("|"), meant);
        }
        let fault = read_conditions(&mut Words::new("Tibet Anti", 0, English), &mut Vec::new()).unwrap_err();
        assert_eq!(fault.span, 6..10);
    }

    #[test]
    fn options_take_their_arguments() {
        let mut words = Words::new("satz wider 2 intel nichttr 0 1 enp e2 e3 e4 start 3:1 ford", 0, German);
        let options = read_options(&mut words, &mut Vec::new()).unwrap().join("|");
        assert_eq!(
            options,
            "SetPlay|Defence 2|Intelligent|NonTrivial 0 1|EnPassant e2e3e4|StartMoveNumber 3:1"
        );
        assert_eq!(words.peek(), Some("ford"));
    }

    #[test]
    fn printed_conditions_become_input() {
        let cases = [
            ("Wurmloecher a1 g7", German, "Wormholes a1g7"),
            ("Circe Chamaeleon D->T->L->D", German, "Circe Chameleon Q R B Q"),
            (
                "Sentinelles  PionAdvers 3/2 //5",
                English,
                "Sentinelles PionAdvers MaximumWhite 3 MaximumBlack 2 MaximumTotal 5",
            ),
            ("S-KoeKo", English, "KoeKo Neighbour S"),
            ("SAT IV", English, "SAT 4"),
            ("SAT II/III", English, "SAT 2 3"),
            ("StrictSAT /I", English, "StrictSAT 0 1"),
            ("VaultingKings-K", English, "VaultingKings Transmuting"),
            ("BlancVaultingKing S C-R", French, "WhiteVaultingKing Transmuting G S"),
            ("UWnur D  T/ L", German, "PromOnly Q R/B"),
            ("Circe Schlagfeld NaechsterSchlag", German, "Circe CaptureSquare WaitCapture"),
            ("BGL -/4.45", English, "BGL - 4.45"),
            ("VaultingKings G-K", English, "VaultingKings Transmuting G"),
            ("WhiteMaxDister a1 h8", English, "WhiteMaxDister a1h8"),
            ("MagicSquares Type2 f6 g7", English, "MagicSquares f6g7 Type2"),
            ("Circe ContraParrain Mirror", English, "Circe ContraParrain"),
            ("Circe Super April S R", English, "AprilChess S R"),
            ("MultiCaptures White", French, "MultiCaptures White"),
            ("Brandnew Variant", French, "Brandnew Variant"),
        ];
        for (line, language, meant) in cases {
            assert_eq!(printed_condition(line, language), meant);
        }
        // The German property is only the start of the condition's name.
        let words = ["Patrouille", "PatrouilleSchach", "Bicaptures", "S-KoeKo"];
        assert_eq!(words.map(|word| starts_printed_condition(word, German)), [false, true, true, true]);
    }
}
