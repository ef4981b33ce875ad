//! Text, references, and all markup other than tags.

use super::{Expansion, Reader, Token, current};
use crate::xml::entities::Replacement;
use crate::xml::markup::{self, Markup};
use crate::xml::{Stop, dtd, scan, syntax};

impl Reader {
    pub(super) fn between_tags(&mut self) -> Result<Option<Token>, Stop> {
        let bytes = self.current().as_bytes();
        match bytes[self.token_start..] {
            [] => self.text_ended(),
            [b'<'] => Err(Stop::Incomplete),
            [b'<' | b'&', ..] => self.markup(),
            _ => self.text_run(),
        }
    }

    fn text_ended(&mut self) -> Result<Option<Token>, Stop> {
        self.at = self.token_start;
        match self.expansions.last() {
            Some(expansion) if expansion.depth == self.open.len() => {
                (self.at, self.token_start) = (expansion.resume_at, expansion.resume_at);
                self.expansions.pop();
                Ok(None)
            }
            None if self.decoder.ended
                && self.decoder.fault.is_none()
                && self.seen_root
                && self.open.is_empty() =>
            {
                Ok(Some(Token::Finished))
            }
            _ => Err(Stop::Incomplete),
        }
    }

    fn text_run(&mut self) -> Result<Option<Token>, Stop> {
        let (text, start) = (self.current(), self.token_start);
        if self.open.is_empty() {
            let next = scan::skip_space(text.as_bytes(), start);
            if next == start {
                return Err(self.outside_root());
            }
            self.at = next;
            return Ok(None);
        }
        let end = match memchr::memchr2(b'<', b'&', &text.as_bytes()[start..]) {
            Some(length) => start + length,
            None if self.expansions.is_empty() => return Err(Stop::Incomplete),
            None => text.len(),
        };
        let run = &text.as_bytes()[start..end];
        if let Some(at) = memchr::memchr_iter(b'>', run).find(|&at| run[..at].ends_with(b"]]")) {
            return Err(Stop::Malformed(
                start + at - 2,
                syntax("text cannot hold \"]]>\"").with_help("write ]]&gt;"),
            ));
        }
        self.character.clear();
        (self.run, self.at) = (start..end, end);
        Ok(Some(Token::Text))
    }

    #[cold]
    fn outside_root(&self) -> Stop {
        let side = if self.seen_root { "after" } else { "before" };
        self.malformed(syntax(format!("there is text {side} the root element")))
    }

    fn markup(&mut self) -> Result<Option<Token>, Stop> {
        let (text, start) = (current(&self.window, &self.expansions), self.token_start);
        let (markup, end) = markup::scan(text, start)?;
        self.at = end;
        self.character.clear();
        match markup {
            Markup::Ignored => return Ok(Some(Token::Comment)),
            Markup::Declaration if self.span_of(start..end).start == 0 => {
                self.standalone =
                    text[start..end].split_once("standalone").is_some_and(|(_, value)| value.contains("yes"));
            }
            Markup::Declaration => {
                let finding = syntax("the XML declaration is not at the very start of the file");
                return Err(self.malformed(finding.with_help("remove what comes before it")));
            }
            Markup::DocumentType if self.seen_root || self.attribute_lists.is_some() => {
                return Err(self.malformed(syntax("a document type comes once, before the root element")));
            }
            Markup::DocumentType => {
                self.attribute_lists =
                    Some(dtd::read(&text[start..end], &mut self.entities, self.standalone).map_err(
                        |stop| match stop {
                            Stop::Malformed(at, finding) => Stop::Malformed(start + at, finding),
                            Stop::Incomplete => stop,
                        },
                    )?);
                self.place_remarks();
            }
            Markup::CData(_) | Markup::Reference(_) if self.open.is_empty() => {
                return Err(self.outside_root());
            }
            Markup::CData(run) => {
                self.run = run;
                return Ok((!self.run.is_empty()).then_some(Token::Text));
            }
            Markup::Reference(name) => match self.entities.resolve(&text[name], self.expansions.len()) {
                Err(finding) => return Err(self.malformed(finding)),
                Ok(Replacement::Character(c)) => {
                    self.character.push(c);
                    return Ok(Some(Token::Text));
                }
                Ok(Replacement::Text(text)) => {
                    self.place_remarks();
                    self.reference = self.span_of(start..end);
                    self.expansions.push(Expansion { text, resume_at: end, depth: self.open.len() });
                    self.at = 0;
                }
            },
        }
        Ok(None)
    }
}
