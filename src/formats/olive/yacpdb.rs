//! YACPDB's JSON, whose entries have Olive's keys: alone, in a list, in a reply, or one on each line.

use std::io::{self, BufReader, Cursor};

use xsdkit_runtime::diagnostics::{LineCounter, SourceText, quoted};

use super::entry_of;
use super::export::Exporter;
use super::yaml::json;
use crate::formats::codec::{Codec, Entries, Entry, Input, ReadOptions};
use crate::formats::common::record::{interrupted, is_padding};
use crate::formats::encoding::{decode_head, look_ahead};
use crate::formats::json_scanner::Scanner;
use crate::formats::lines::Lines;
use crate::{Error, Finding};

pub(in crate::formats) const CODEC: Codec =
    Codec { sniff, read, export: || Box::new(Exporter::new(json::write)) };

/// The keys of the objects around the entries of a reply.
const REPLY_KEYS: [&str; 5] = ["\"success\"", "\"result\"", "\"entries\"", "\"count\"", "\"error\""];
/// A reply has three levels.
const MOST_LEVELS: usize = 8;

/// Problem JSON has none of these keys.
fn sniff(head: &str) -> bool {
    let has = |key: &str| {
        head.match_indices(key).any(|(at, _)| head[at + key.len()..].trim_start().starts_with(':'))
    };
    let start: String = head.chars().filter(|c| !c.is_whitespace()).take(3).collect();
    start.trim_start_matches('[').starts_with("{\"")
        && (has("\"algebraic\"") || has("\"success\"") && (has("\"entries\"") || has("\"error\"")))
}

/// Whether each line holds a whole value, so that a bad one need not end the reading.
fn has_lines(head: &str) -> bool {
    let mut lines = head.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
    let opens_reply = |line: &str| line.contains("\"success\"") || line.contains("\"entries\"");
    let is_value = |line: &str| line.starts_with("{\"") && (line.ends_with('}') || !opens_reply(line));
    lines.next().is_some_and(is_value) && lines.next().is_some_and(|second| second.starts_with('{'))
}

fn read(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let mut input = BufReader::new(input);
    let head = match look_ahead(&mut input) {
        Ok(head) => decode_head(&head, options.base.encoding),
        Err(error) => return Box::new(std::iter::once(Err(error))),
    };
    if !has_lines(&head) {
        let mut scanner = Scanner::new(Box::new(input), options);
        return match scanner.skip_byte_order_mark() {
            Ok(()) => Box::new(Values::new(scanner, false)),
            Err(error) => Box::new(std::iter::once(interrupted(scanner.report_damage(error.into())))),
        };
    }
    Box::new(Lines::new(Box::new(input), options.clone()).flat_map(move |line| -> Entries<'static> {
        match line {
            Err(error) => Box::new(std::iter::once(interrupted(error))),
            Ok(mut line) => {
                line.text.truncate(line.text.trim_end_matches(is_padding).len());
                let mut scanner = Scanner::new(Box::new(Cursor::new(line.text)), options.clone());
                scanner.place = LineCounter::at(line.number, 1);
                Box::new(Values::new(scanner, true))
            }
        }
    }))
}

/// The entries of a run of JSON values.
struct Values<'a> {
    scanner: Scanner<'a>,
    /// The closing bracket of each list or object of a reply that has begun.
    open: Vec<u8>,
    /// Whether the innermost of them has had a member.
    needs_comma: bool,
    is_one_line: bool,
    has_ended: bool,
}

impl<'a> Values<'a> {
    fn new(scanner: Scanner<'a>, is_one_line: bool) -> Self {
        Self { scanner, open: Vec::new(), needs_comma: false, is_one_line, has_ended: false }
    }

    fn next_text(&mut self) -> Result<Option<SourceText>, Error> {
        loop {
            let closing = self.open.last().copied();
            match closing {
                None if self.scanner.peek()?.is_none() => return Ok(None),
                Some(closing) if self.scanner.eat(closing)? => {
                    self.open.pop();
                    self.needs_comma = true;
                    continue;
                }
                Some(_) if self.needs_comma => self.scanner.expect(b',')?,
                _ => {}
            }
            let found = match closing {
                Some(b'}') => self.scanner.value().and_then(|key| self.member(key.text()))?,
                _ => self.item()?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
    }

    /// Takes an entry, or enters a list or a reply.
    fn item(&mut self) -> Result<Option<SourceText>, Error> {
        self.needs_comma = true;
        let (first, start) = (self.scanner.peek()?, self.scanner.place);
        if self.open.len() < MOST_LEVELS && self.scanner.eat(b'[')? {
            self.open.push(b']');
            self.needs_comma = false;
            return Ok(None);
        }
        if self.open.len() >= MOST_LEVELS || first != Some(b'{') {
            return self.scanner.value().map(Some);
        }
        self.scanner.expect(b'{')?;
        let key_place = self.scanner.peek().map(|_| self.scanner.place)?;
        if self.scanner.peek()? != Some(b'"') {
            return self.scanner.complete_object(start, key_place, "").map(Some);
        }
        let key = self.scanner.value()?;
        if !REPLY_KEYS.contains(&key.text()) {
            return self.scanner.complete_object(start, key_place, key.text()).map(Some);
        }
        self.open.push(b'}');
        self.member(key.text())
    }

    /// Takes what follows a key of a reply.
    fn member(&mut self, key: &str) -> Result<Option<SourceText>, Error> {
        self.scanner.expect(b':')?;
        if matches!(key, "\"result\"" | "\"entries\"") && self.scanner.peek()? != Some(b'n') {
            return self.item();
        }
        let value = self.scanner.value()?;
        self.needs_comma = true;
        if key != "\"error\"" || matches!(value.text(), "null" | "false" | "\"\"") {
            return Ok(None);
        }
        let message = format!("this reply of YACPDB is an error: {}", quoted(value.text().trim_matches('"')));
        Err(value.place(Finding::error("syntax", message), 0..value.text().len()).into())
    }
}

impl Iterator for Values<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let text = self.next_text().map_err(|error| self.scanner.report_damage(error)).transpose();
        self.has_ended = !matches!(text, Some(Ok(_)));
        let options = &self.scanner.options;
        Some(match text? {
            Ok(text) => Ok(match json::read(text.text(), options.base.limits.depth) {
                Ok(root) => entry_of(root, text, Vec::new(), options),
                Err(fault) => Entry::refused(vec![text.place(fault.finding, fault.span)]),
            }),
            Err(error) => {
                if !self.is_one_line {
                    options.note_stop();
                }
                interrupted(error)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::CODEC;
    use crate::formats::common::testing::*;
    use crate::formats::{Format, olive};

    const ENTRY: &str = r##"{"authors":["Quillon, Ada"],"algebraic":{"white":["Kb3","Qh2"],"black":["Ka1"]},"stipulation":"#1","solution":"1.Qh2-h1 #","id":1}"##;

    #[test]
    fn every_wrapping_gives_what_olive_gives() {
        let expected = read(&olive::CODEC, ENTRY);
        let pretty = ENTRY.replace(",\"", ",\n  \"").replace('{', "{\n  ");
        let reply = r#"{"success":true,"result":{"entries":[@,@],"count":2}}"#;
        let cases = [
            ("@".to_owned(), 1),
            (pretty, 1),
            ("[\n@,\n@\n]".to_owned(), 2),
            ("@\r\n\r\n@\r\n@".to_owned(), 3),
            (reply.to_owned(), 2),
            (format!("{reply}\n{reply}\n"), 4),
            ("{\"result\":{\"count\":1,\"entries\":[\n@]},\"success\":true}".to_owned(), 1),
        ];
        for (text, count) in cases {
            let text = text.replace('@', ENTRY);
            assert_eq!(Format::detect(&text), Some(Format::Yacpdb), "{text}");
            let problems: Vec<_> = entries(&CODEC, &text).into_iter().map(|entry| entry.problem).collect();
            assert_eq!(problems, vec![Some(expected.clone()); count], "{text}");
            assert_survives_cutting(&CODEC, &text);
        }
        assert_eq!(write(&CODEC, &expected), Ok((format!("{ENTRY}\n"), String::new())));
    }

    #[test]
    fn findings_have_their_lines_and_a_bad_line_spoils_no_other() {
        let text =
            [&ENTRY[..40], &ENTRY.replace("Kb3", "Kb9"), &ENTRY.replace("1.Qh2-h1 #", "\\n1.Qa7-a8"), ENTRY];
        assert_eq!(checked(&CODEC, &text.join("\n")), "syntax:1:1 syntax:2:52 unread-solution:3:116");
        assert!(entries(&CODEC, &text.join("\n"))[3].problem.is_some());
        assert_eq!(checked(&CODEC, "{\"success\":false,\n\"error\":\"bad query\"}"), "syntax:2:9");
        assert_eq!(checked(&CODEC, "{\"algebraic\":{},\n\"algebraic\":{}}"), "syntax:2:13");
        let deep = format!("{{\"algebraic\":{}{}}}", "[".repeat(300), "]".repeat(300));
        assert!(checked(&CODEC, &deep).starts_with("limit:1:"));
    }

    #[test]
    fn problem_json_is_not_taken_for_it() {
        let (json, _) =
            write(Format::Json.codec(), &read(&CODEC, &ENTRY.replace("\"id\"", "\"glyphs\""))).unwrap();
        assert_eq!(Format::detect(&json), Some(Format::Json));
        assert_eq!(Format::detect(r#"{"id":"algebraic","release":[]}"#), Some(Format::Json));
    }

    #[test]
    fn damage_never_causes_a_panic() {
        assert_survives_damage(
            &CODEC,
            &format!("{{\"success\":true,\"result\":{{\"entries\":[{ENTRY}]}}}}\n{ENTRY}"),
            300,
        );
    }
}
