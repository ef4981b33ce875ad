//! Twins as magazines write them: `wKb2→a2`, `-bPa7`, `+wSa3`, `Ra1↔Kh1`, `shift a1=b1`.

#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::model::{PieceColor, PieceKind};
use crate::play::{self, Position};
use crate::popeye::{
    Command, Fault, Language, Mirror, PieceSpec, Placed, Properties, Spanned, Square, Twinning, Walk,
    is_stipulation, is_structured, starts_printed_condition,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Move,
    Exchange,
    Add,
    Remove,
    Replace,
    Shift,
}

const VERBS: [(&str, Verb); 14] = [
    ("move", Verb::Move),
    ("exchange", Verb::Exchange),
    ("swap", Verb::Exchange),
    ("add", Verb::Add),
    ("+", Verb::Add),
    ("remove", Verb::Remove),
    ("without", Verb::Remove),
    ("ohne", Verb::Remove),
    ("sans", Verb::Remove),
    ("-", Verb::Remove),
    ("–", Verb::Remove),
    ("−", Verb::Remove),
    ("replace", Verb::Replace),
    ("shift", Verb::Shift),
];

/// What stands between two squares or pieces. Longer spellings come first.
const LINKS: [(&str, Verb); 26] = [
    ("<-->", Verb::Exchange),
    ("<->", Verb::Exchange),
    ("<=>", Verb::Exchange),
    ("<>", Verb::Exchange),
    ("↔", Verb::Exchange),
    ("⇔", Verb::Exchange),
    ("tauschen mit", Verb::Exchange),
    ("==>", Verb::Shift),
    ("=>", Verb::Shift),
    ("⇒", Verb::Shift),
    ("=", Verb::Replace),
    ("with", Verb::Replace),
    ("by", Verb::Replace),
    ("-->", Verb::Move),
    ("->", Verb::Move),
    ("–>", Verb::Move),
    ("—>", Verb::Move),
    ("--", Verb::Move),
    ("-", Verb::Move),
    ("–", Verb::Move),
    ("—", Verb::Move),
    ("→", Verb::Move),
    (">", Verb::Move),
    ("to", Verb::Move),
    ("nach", Verb::Move),
    ("en", Verb::Move),
];

const SEPARATORS: [&str; 6] = [",", ";", "&", "and", "und", "et"];

/// A piece that a twin names by its square, and which must therefore stand there.
#[derive(Clone, Debug)]
pub(crate) struct NamedPiece {
    color: Option<PieceColor>,
    code: String,
    language: Language,
    square: Square,
    span: Range<usize>,
}

impl NamedPiece {
    /// `base` is the position that the twin is made from.
    pub fn check(&self, base: &Position<'_>) -> Result<(), Fault> {
        let square = play::Square::at(self.square.file, self.square.rank);
        let Some(piece) = base.piece_at(&square) else { return Ok(()) };
        let is_named = |language| {
            Walk::parse(&self.code, language).is_some_and(|walk| match walk.kind() {
                Some(kind) => piece.kind() == Some(kind),
                None => piece.fairy() == Some(walk.code()),
            })
        };
        // The square tells which piece is meant, so a letter that English lacks may be in any language.
        let is_foreign = matches!(self.code.as_str(), "D" | "T" | "L" | "F" | "C");
        let kind_fits = self.code.is_empty()
            || is_named(self.language)
            || is_foreign && [Language::German, Language::French].into_iter().any(is_named)
            || self.code == "N" && piece.kind() == Some(PieceKind::Knight);
        match kind_fits && self.color.is_none_or(|color| piece.color() == Some(color)) {
            true => Ok(()),
            false => Err(Fault::syntax(format!("this names another piece than {piece}"), self.span.clone())),
        }
    }
}

/// Reads the changes that make a twin, in Popeye's English commands or as magazines write them, from
/// text that begins at `at`. `language` is that of the letters of added pieces, and `previous` is the
/// letter of the twin before.
pub(crate) fn read(
    text: &str,
    at: usize,
    language: Language,
    previous: &str,
) -> Result<(Twinning, Vec<NamedPiece>), Fault> {
    let fault = match Twinning::parse(text, at) {
        Ok(twinning) => return Ok((twinning, Vec::new())),
        Err(fault) => fault,
    };
    let is_german = text.split(' ').any(|word| matches!(word, "nach" | "tauschen" | "ohne" | "und"));
    let (end, language) = (at + text.len(), if is_german { Language::German } else { language });
    let mut reader = Reader { rest: text, end, language, twinning: Twinning::default(), named: Vec::new() };
    match reader.changes(previous) {
        Some(()) => Ok((reader.twinning, reader.named)),
        None => Err(fault.with_help("write Popeye's commands, or changes such as wKb2->a2, -bPa7, +wSa3")),
    }
}

/// `wKb2`, in which any part may be left out.
struct Mention<'a> {
    color: Option<PieceColor>,
    /// The colour is `s` for schwarz.
    is_german: bool,
    properties: Properties,
    code: &'a str,
    square: Option<Square>,
    span: Range<usize>,
}

impl Mention<'_> {
    fn is_bare_square(&self) -> bool {
        self.color.is_none() && self.code.is_empty()
    }
}

struct Reader<'a> {
    rest: &'a str,
    /// Where the text ends in its record.
    end: usize,
    language: Language,
    twinning: Twinning,
    named: Vec<NamedPiece>,
}

impl<'a> Reader<'a> {
    fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    /// Takes `word` in any case, unless it only starts a longer word.
    fn eat(&mut self, word: &str) -> bool {
        let Some((start, rest)) = self.rest.trim_start().split_at_checked(word.len()) else { return false };
        let runs_on = word.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric);
        let found = start.eq_ignore_ascii_case(word) && !runs_on;
        self.rest = if found { rest } else { self.rest };
        found
    }

    fn eat_any(&mut self, words: &[&str]) -> bool {
        words.iter().any(|word| self.eat(word))
    }

    fn verb(&mut self, table: &[(&str, Verb)]) -> Option<Verb> {
        table.iter().find(|(word, _)| self.eat(word)).map(|(_, verb)| *verb)
    }

    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (rest, named) = (self.rest, self.named.len());
        read(self).or_else(|| {
            self.rest = rest;
            self.named.truncate(named);
            None
        })
    }

    fn changes(&mut self, previous: &str) -> Option<()> {
        self.twinning.continued = self.eat_any(&["continued", "continue", "cont.", "cont", "further"])
            || self
                .attempt(|it| {
                    (it.eat_any(&["as", "wie", "in"]) && it.eat(previous) && it.eat(")")).then_some(())
                })
                .is_some();
        self.eat(":");
        let mut verb = None;
        loop {
            while self.eat_any(&SEPARATORS) {}
            self.rest = self.rest.trim_start();
            if matches!(self.rest.trim_end(), "" | ".") {
                return (!self.twinning.commands.is_empty()).then_some(());
            }
            let start = self.at();
            let change = self.attempt(Self::whole_board).or_else(|| self.attempt(|it| it.change(&mut verb)));
            match change {
                Some(value) => self.twinning.commands.push(Spanned { value, span: start..self.at() }),
                None => self.popeyes_commands()?,
            }
        }
    }

    /// Takes what comes before the next comma: commands, or a stipulation or condition alone.
    fn popeyes_commands(&mut self) -> Option<()> {
        let start = self.at();
        let (part, rest) = self.rest.split_at(self.rest.find([',', ';']).unwrap_or(self.rest.len()));
        self.rest = rest;
        let (part, span) = (part.trim_end(), start..self.at());
        let first_word = part.split(' ').next()?;
        let keyword = match () {
            () if is_structured(part) => "SStipulation ",
            () if is_stipulation(part) => "Stipulation ",
            () if starts_printed_condition(first_word, Language::English) => "Condition ",
            () => "",
        };
        let parsed = Twinning::parse(&format!("{keyword}{part}"), start).ok()?;
        self.twinning.continued |= parsed.continued;
        let commands = parsed.commands.into_iter().map(|command| Spanned { span: span.clone(), ..command });
        for command in commands {
            // In `Circe, Madrasi` both hold, but a second command would replace the first.
            match (self.twinning.commands.last_mut(), command) {
                (
                    Some(Spanned { value: Command::Conditions(earlier), span }),
                    Spanned { value: Command::Conditions(more), span: own },
                ) => {
                    earlier.extend(more);
                    span.end = own.end;
                }
                (_, command) => self.twinning.commands.push(command),
            }
        }
        Some(())
    }

    fn whole_board(&mut self) -> Option<Command> {
        let command = if self.eat("mirror") {
            let (one, _, other) = (self.mention()?.square?, self.verb(&LINKS)?, self.mention()?.square?);
            let names = [format!("{one}<-->{other}"), format!("{other}<-->{one}")];
            Command::Mirror(Mirror::ALL.into_iter().find(|it| names.iter().any(|name| name == it.name))?)
        } else if self.eat_any(&["rotate", "turn"]) {
            self.eat("board");
            let angles = [("90", "270"), ("180", "180"), ("270", "90")];
            let (angle, opposite) = angles.into_iter().find(|(angle, _)| self.eat(angle))?;
            self.eat_any(&["°", "º", "degrees"]);
            // Popeye turns the board anticlockwise.
            self.eat_any(&["anticlockwise", "anti-clockwise", "counterclockwise", "counter-clockwise"]);
            Command::Rotate(if self.eat("clockwise") { opposite } else { angle }.parse().ok()?)
        } else {
            self.eat_any(&["polish type", "polish twin", "polish"]).then_some(Command::SwapColors)?
        };
        Some(command)
    }

    /// `last_verb` is the word before the change before, which may serve several: `remove wPa2, bPb7`.
    fn change(&mut self, last_verb: &mut Option<Verb>) -> Option<Command> {
        let is_word = self.rest.starts_with(char::is_alphabetic);
        let stated = self.verb(&VERBS);
        let first = self.mention()?;
        let square = first.square?;
        if !matches!(stated, Some(Verb::Add | Verb::Remove))
            && let Some(command) = self.attempt(|it| it.linked(stated, &first))
        {
            *last_verb = None;
            return Some(command);
        }
        let verb = stated.or(*last_verb);
        *last_verb = match verb {
            // After `-wPa2`, a plain `bPb7` may be removed or put in another's place.
            Some(Verb::Remove) if stated.is_some() && !is_word => Some(Verb::Replace),
            _ => verb,
        };
        match verb {
            Some(Verb::Remove) => {
                self.note(&first);
                Some(Command::Remove(vec![square]))
            }
            None | Some(Verb::Add) => self.added(&first, None, square),
            Some(_) => None,
        }
    }

    /// The rest of a change that has two squares or pieces.
    fn linked(&mut self, verb: Option<Verb>, first: &Mention<'_>) -> Option<Command> {
        let link =
            self.verb(&LINKS).or_else(|| verb.filter(|_| self.eat("and") || self.rest.starts_with(' ')));
        let (link, second, from) = (link?, self.mention()?, first.square?);
        let has_only_squares = first.is_bare_square() && second.is_bare_square();
        let is_same_piece =
            second.is_bare_square() || (second.color, second.code) == (first.color, first.code);
        self.note(first);
        match (verb.unwrap_or(link), second.square.filter(|to| *to != from)) {
            (Verb::Exchange, Some(to)) => {
                self.note(&second);
                Some(Command::Exchange(from, to))
            }
            (Verb::Shift | Verb::Replace, Some(to)) if has_only_squares => Some(Command::Shift(from, to)),
            (Verb::Move, Some(to)) if is_same_piece => Some(Command::Move(from, to)),
            (Verb::Shift, Some(to)) if is_same_piece && verb != Some(Verb::Shift) || link == Verb::Move => {
                is_same_piece.then_some(Command::Move(from, to))
            }
            (Verb::Move | Verb::Replace | Verb::Shift, None) => self.added(&second, first.color, from),
            _ => None,
        }
    }

    fn language_of(&self, piece: &Mention<'_>) -> Language {
        if piece.is_german { Language::German } else { self.language }
    }

    fn added(&self, piece: &Mention<'_>, color: Option<PieceColor>, square: Square) -> Option<Command> {
        let spec =
            PieceSpec::plain(Some(piece.color.or(color)?), Walk::known(piece.code, self.language_of(piece))?);
        let spec = PieceSpec { properties: piece.properties, ..spec };
        Some(Command::Add(vec![Placed { spec, square, span: piece.span.clone() }]))
    }

    /// Keeps a piece to be checked, unless an earlier change may have put it on its square.
    fn note(&mut self, piece: &Mention<'_>) {
        let Some(square) = piece.square.filter(|_| !piece.is_bare_square()) else { return };
        let touches = |command: &Spanned<Command>| match &command.value {
            Command::Move(one, other) | Command::Exchange(one, other) => [*one, *other].contains(&square),
            Command::Add(pieces) => pieces.iter().any(|piece| piece.square == square),
            Command::Remove(_) | Command::Stipulation(_) | Command::Conditions(_) => false,
            _ => true,
        };
        // A twin with more changes than the board has squares is not worth a quadratic search.
        if self.twinning.commands.len() <= 64 && !self.twinning.commands.iter().any(touches) {
            let (color, code, span) = (piece.color, piece.code.to_owned(), piece.span.clone());
            self.named.push(NamedPiece { color, code, language: self.language_of(piece), square, span });
        }
    }

    /// Takes a whole word such as `royal`.
    fn property(&mut self) -> Option<Properties> {
        let (word, rest) = self.rest.trim_start().split_once(' ')?;
        let property = Properties::abbreviated(word, Language::English)?;
        property.names().any(|name| name.eq_ignore_ascii_case(word)).then(|| self.rest = rest)?;
        Some(property)
    }

    fn mention(&mut self) -> Option<Mention<'a>> {
        self.rest = self.rest.trim_start();
        let start = self.at();
        let properties = std::iter::from_fn(|| self.property()).fold(Properties::NONE, Properties::with);
        let spelt =
            [("white", PieceColor::White), ("black", PieceColor::Black), ("neutral", PieceColor::Neutral)];
        let spelt = spelt.into_iter().find(|(word, _)| self.eat(word)).map(|(_, color)| color);
        let text = self.rest.trim_start();
        let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
        self.rest = rest;
        let square = word.len().checked_sub(2).and_then(|at| Square::parse(&word[at..]));
        let head = &word[..word.len() - square.map_or(0, |_| 2)];
        // A capital is a colour only before an orthodox piece, as many fairy codes start with W or B.
        let is_orthodox = |code: &str| code.len() == 1 && "KQRBSNPDTL".contains(code);
        let (color, code) = match head.split_at_checked(1) {
            Some((letter @ ("w" | "b" | "s" | "n"), code)) if spelt.is_none() => (letter, code),
            Some((letter @ ("W" | "B"), code)) if spelt.is_none() && is_orthodox(code) => (letter, code),
            _ => ("", head),
        };
        let is_code = code.len() <= 2 && !code.contains(char::is_lowercase);
        (is_code && !word.is_empty()).then(|| Mention {
            color: spelt.or(match color {
                "" => None,
                "w" | "W" => Some(PieceColor::White),
                "n" => Some(PieceColor::Neutral),
                _ => Some(PieceColor::Black),
            }),
            is_german: color == "s",
            properties,
            code,
            square,
            span: start..self.at(),
        })
    }
}
