//! Reads FEN4 text. White space may stand between any two parts.

use std::ops::Range;
use std::str::FromStr;

use xsdkit_runtime::diagnostics::quoted;

use super::options::is_apostrophe;
use super::{Board, Extra, Number, ParseError, Piece, SIZE, TurnColor, Value};

const DEEPEST_TUPLE: usize = 32;

type Row = [Piece; SIZE];

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut scanner = Scanner { text, at: 0 };
        scanner.eat('\u{FEFF}');
        let flags = |text: &str| list(text, flag);
        Ok(Self {
            turn: scanner.field("turn", "R, B, Y or G", turn)?,
            dead: scanner.field("dead", FLAGS, flags)?,
            castling_king: scanner.field("kingside", FLAGS, flags)?,
            castling_queen: scanner.field("queenside", FLAGS, flags)?,
            points: scanner.field("points", "four numbers from 0 to 65535", |text| list(text, count))?,
            draw_ply: scanner.field("clock", "a number of plies", count)?,
            extra_options: scanner.options_field().map_err(|error| error.in_field("options"))?,
            board: scanner.rows().map_err(|error| error.in_field("rows"))?,
        })
    }
}

/// From the options in their braces.
impl FromStr for Extra {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::whole(text, Scanner::options)
    }
}

impl FromStr for Value {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Scanner::whole(text, |scanner| scanner.value(0))
    }
}

const FLAGS: &str = "four values, each 0 or 1";

fn turn(text: &str) -> Option<TurnColor> {
    TurnColor::from_letter(text.parse::<char>().ok()?.to_ascii_lowercase())
}

fn flag(text: &str) -> Option<bool> {
    ["0", "1"].contains(&text).then(|| text == "1")
}

fn count<T: FromStr>(text: &str) -> Option<T> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

fn list<T>(text: &str, read: impl Fn(&str) -> Option<T>) -> Option<[T; 4]> {
    let values: Option<Vec<T>> = text.split(',').take(5).map(|item| read(item.trim())).collect();
    values?.try_into().ok()
}

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn whole<T>(text: &'a str, read: fn(&mut Self) -> Result<T, ParseError>) -> Result<T, ParseError> {
        let mut scanner = Self { text, at: 0 };
        let value = read(&mut scanner)?;
        if scanner.rest().is_empty() { Ok(value) } else { Err(scanner.expected("the end")) }
    }

    /// Skips white space, and shows what follows it.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn eat(&mut self, wanted: char) -> bool {
        let found = self.rest().starts_with(wanted);
        self.at += if found { wanted.len_utf8() } else { 0 };
        found
    }

    fn require(&mut self, wanted: char, what: &str) -> Result<(), ParseError> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(what)) }
    }

    fn expected(&mut self, what: &str) -> ParseError {
        let (found, size) = match self.rest().chars().next() {
            Some(c) => (quoted(&c.to_string()), c.len_utf8()),
            None => ("the end of the text".to_owned(), 0),
        };
        ParseError::new(format!("expected {what}, but found {found}"), self.at..self.at + size)
    }

    /// The trimmed text before the next of `stops`.
    fn until(&mut self, stops: &[char]) -> (&'a str, Range<usize>) {
        let rest = self.rest();
        let word = rest[..rest.find(stops).unwrap_or(rest.len())].trim_end();
        self.at += word.len();
        (word, self.at - word.len()..self.at)
    }

    fn field<T>(
        &mut self,
        name: &'static str,
        wanted: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, ParseError> {
        let (text, span) = self.until(&['-']);
        match read(text) {
            Some(value) => self.require('-', "a dash and the next field").map(|()| value),
            None => Err(ParseError::new(format!("expected {wanted}, but found {}", quoted(text)), span)),
        }
        .map_err(|error| error.in_field(name))
    }

    fn options_field(&mut self) -> Result<Extra, ParseError> {
        if !self.rest().starts_with('{') {
            return Ok(Extra::default());
        }
        let options = self.options()?;
        self.require('-', "a dash before the rows")?;
        Ok(Extra { keeps_braces: options.is_empty(), ..options })
    }

    fn options(&mut self) -> Result<Extra, ParseError> {
        self.require('{', "an opening brace")?;
        let entries = self.separated('}', |scanner| {
            let key = scanner.string()?;
            scanner.require(':', "a colon after the key")?;
            Ok((key, scanner.value(0)?))
        })?;
        Ok(Extra::new(entries))
    }

    fn separated<T>(
        &mut self,
        close: char,
        read: impl Fn(&mut Self) -> Result<T, ParseError>,
    ) -> Result<Vec<T>, ParseError> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(read(self)?);
            if !self.eat(',') && !self.rest().starts_with(close) {
                return Err(self.expected(&format!("a comma or \"{close}\"")));
            }
        }
        Ok(items)
    }

    fn value(&mut self, depth: usize) -> Result<Value, ParseError> {
        if self.eat('(') {
            if depth == DEEPEST_TUPLE {
                let message = format!("tuples are nested more than {DEEPEST_TUPLE} deep");
                return Err(ParseError::new(message, self.at - 1..self.at));
            }
            return self.separated(')', |scanner| scanner.value(depth + 1)).map(Value::Tuple);
        }
        if self.rest().starts_with(['\'', '"']) {
            return self.string().map(Value::String);
        }
        match self.until(&[',', ')', '}']) {
            ("null", _) => Ok(Value::Null),
            ("true", _) => Ok(Value::Bool(true)),
            ("false", _) => Ok(Value::Bool(false)),
            (word, _) if word.ends_with(|c: char| c.is_ascii_digit()) && word.parse::<f64>().is_ok() => {
                Ok(Value::Number(Number(word.to_owned())))
            }
            (word, span) => {
                let expected = "a quoted string, a number, true, false, null or a tuple";
                Err(ParseError::new(format!("{} is not {expected}", quoted(word)), span))
            }
        }
    }

    fn string(&mut self) -> Result<String, ParseError> {
        let mut rest = self.rest().chars();
        let Some(quote @ ('\'' | '"')) = rest.next() else {
            return Err(self.expected("a key in single quotes"));
        };
        let mut text = String::new();
        while let Some(c) = rest.next() {
            match c {
                c if c == quote && !is_apostrophe(rest.as_str()) => {
                    self.at = self.text.len() - rest.as_str().len();
                    return Ok(text);
                }
                '\\' => {
                    let (meant, size) = unescape(rest.as_str()).unwrap_or(('\\', 0));
                    text.push(meant);
                    rest = rest.as_str()[size..].chars();
                }
                c => text.push(c),
            }
        }
        Err(ParseError::new("this string has no closing quote", self.at..self.at + 1))
    }

    fn rows(&mut self) -> Result<[Row; SIZE], ParseError> {
        let mut rows = [[Piece::Empty; SIZE]; SIZE];
        for (index, row) in rows.iter_mut().rev().enumerate() {
            if self.rest().is_empty() {
                return Err(ParseError::new(
                    format!("only {index} of the {SIZE} rows are there"),
                    self.at..self.at,
                ));
            }
            *row = self.row().map_err(|error| error.in_row(index + 1))?;
            self.eat('/');
        }
        match self.rest() {
            "" => Ok(rows),
            _ => Err(ParseError::new(format!("there are more than {SIZE} rows"), self.at..self.text.len())),
        }
    }

    fn row(&mut self) -> Result<Row, ParseError> {
        let (mut row, mut filled, start) = ([Piece::Empty; SIZE], 0_usize, self.at);
        for cell in 1.. {
            let (text, span) = self.until(&[',', '/']);
            let (piece, width) = match count(text) {
                Some(width @ 1_usize..) => (Piece::Empty, width),
                _ => (text.parse().map_err(|error: ParseError| error.in_cell(cell, span.clone()))?, 1),
            };
            if width > SIZE - filled {
                let message = format!("{} makes the row longer than {SIZE} squares", quoted(text));
                return Err(ParseError::new(message, 0..0).in_cell(cell, span));
            }
            row[filled] = piece;
            filled += width;
            if !self.eat(',') || self.rest().chars().next().is_none_or(|next| next == '/') {
                break;
            }
        }
        match filled {
            SIZE => Ok(row),
            _ => Err(ParseError::new(format!("it has {filled} squares, and needs {SIZE}"), start..self.at)),
        }
    }
}

/// What the text after a backslash stands for, as in JSON, and how many bytes that takes.
fn unescape(text: &str) -> Option<(char, usize)> {
    match text.chars().next()? {
        c @ ('\'' | '"' | '\\') => Some((c, 1)),
        'n' => Some(('\n', 1)),
        'r' => Some(('\r', 1)),
        't' => Some(('\t', 1)),
        'u' => Some((char::from_u32(u32::from_str_radix(text.get(1..5)?, 16).ok()?)?, 5)),
        _ => None,
    }
}
