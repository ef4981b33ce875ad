//! Conditions and options. Both are kept as text, spelt as an English input spells them.

use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use super::language::{CONDITIONS, Language, OPTIONS, Row, Table, VARIANTS, abbreviated};
use super::{Fault, Square, Walk, Words};

/// Parts of the names of conditions, or of their variants, that piece codes may follow.
const TAKING_WALKS: [&str; 7] =
    ["PromOnly", "Immobilio", "Football", "April", "Chameleon", "Vaulting", "Neighbour"];
const LONGEST: usize = 2000;

/// A condition's or an option's first word.
pub(super) fn name_of(text: &str) -> &str {
    text.split(' ').next().unwrap_or(text)
}

/// The squares that follow `name`, in all the texts that start with it, each once.
pub(super) fn squares_of(texts: &[String], name: &str) -> Vec<Square> {
    let arguments = texts.iter().filter(|text| name_of(text).eq_ignore_ascii_case(name));
    let mut seen = foldhash::HashSet::default();
    let squares = arguments.flat_map(|text| text.split(' ').skip(1).filter_map(Square::list).flatten());
    squares.filter(|square| seen.insert(*square)).collect()
}

/// Reads what follows the command `condition`. A word that is not in our tables is kept, with a warning.
pub(crate) fn read_conditions(
    words: &mut Words<'_>,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<String>, Fault> {
    let mut conditions: Vec<String> = Vec::new();
    while let Some(word) = words.peek() {
        if let Some(current) = conditions.last_mut().filter(|current| current.len() < LONGEST)
            && let Some(argument) = argument(current, word, words.language)
            && !(argument == "Mirror" && is_mirror_twinning(words))
        {
            *current = format!("{current} {argument}");
        } else if let Some(row) = CONDITIONS.abbreviated(word, words.language) {
            conditions.push(row.english().to_owned());
        } else if words.is_command(word) {
            break;
        } else {
            words.next();
            warnings.push(unknown_word(&CONDITIONS, "condition", word, words)?);
            // It may be a new variant as well as a new condition. Popeye reads the line either way.
            match conditions.last_mut().filter(|current| current.len() < LONGEST) {
                Some(current) => *current = format!("{current} {word}"),
                None => conditions.push(word.to_owned()),
            }
            continue;
        }
        words.next();
    }
    match conditions.is_empty() {
        true => Err(words.expected("a condition")),
        false => Ok(conditions),
    }
}

fn is_mirror_twinning(words: &Words<'_>) -> bool {
    words.clone().nth(1).is_some_and(|axis| axis.contains("<-"))
}

/// `word` in English, if it qualifies `condition`.
fn argument(condition: &str, word: &str, language: Language) -> Option<String> {
    let name = name_of(condition);
    let takes = |owners: &str| owners == "*" || owners.split(' ').any(|owner| name.contains(owner));
    let walk =
        || Walk::known(word, language).filter(|_| TAKING_WALKS.iter().any(|part| condition.contains(part)));
    if let Some(walk) = walk() {
        return Some(walk.to_string());
    }
    if let Some(row) = abbreviated(VARIANTS.rows().iter().filter(|row| takes(row.note)), word, language) {
        return Some(row.english().to_owned());
    }
    if name == "LastCapture"
        && let Some((code, square)) = word.split_at_checked(word.len().saturating_sub(2))
        && let Some(walk) = Walk::known(code, language)
    {
        return Some(format!("{walk}{}", Square::join(Square::list(square)?)));
    }
    (word == "-" || word.contains(|c: char| c.is_ascii_digit())).then(|| word.to_ascii_lowercase())
}

/// A warning about the word just taken, or an error if it is the start of several.
fn unknown_word(table: &Table, what: &str, word: &str, words: &Words<'_>) -> Result<Fault, Fault> {
    let completions = table.completions(word, words.language);
    if !completions.is_empty() {
        let message = format!("{} could be {}", quoted(word), one_of(completions));
        return Err(Fault::syntax(message, words.span()).with_help("write more of the word"));
    }
    let message = format!("{} is no {what} that we know, and is kept as it is", quoted(word));
    let warning = Fault::warning("unknown-word", message, words.span());
    Ok(match nearest(word, table.words(words.language)) {
        Some(meant) => warning.with_help(format!("did you mean {meant}?")),
        None => warning,
    })
}

/// Reads what follows the command `option`.
pub(crate) fn read_options(words: &mut Words<'_>, warnings: &mut Vec<Fault>) -> Result<Vec<String>, Fault> {
    let is_number =
        |word: &&str| word.trim_start_matches('-').split(':').all(|part| part.parse::<u64>().is_ok());
    let mut options = Vec::new();
    while let Some(word) = words.peek() {
        let row = OPTIONS.abbreviated(word, words.language);
        if row.is_none() && words.is_command(word) {
            break;
        }
        words.next();
        if row.is_none() {
            warnings.push(unknown_word(&OPTIONS, "option", word, words)?);
        }
        let mut parts = vec![row.map_or(word, |row| row.english()).to_owned()];
        for form in row.map_or("n?", |row| row.note).split_whitespace() {
            let number = |word| Some(word).filter(is_number).map(str::to_owned);
            match form {
                "n" => parts.push(words.expect("a number", number)?),
                "n?" => parts.extend(words.take_if(number)),
                _ => {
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
    let mut after_square = false;
    let name = name_of(&text).to_owned();
    for word in printed {
        let is_square = Square::parse(word).is_some();
        if !(is_square && after_square) || name.contains("Dister") {
            text.push(' ');
        }
        after_square = is_square;
        text.push_str(&printed_argument(&name, word, language));
    }
    text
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
            ("WhiteMaxDister a1 h8", English, "WhiteMaxDister a1 h8"),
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
