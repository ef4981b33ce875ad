//! Reads the object around the problems, whose two keys may come in either order.

use std::{panic, thread};

use serde::Deserialize;
use serde_json::error::Category;
use xsdkit_runtime::diagnostics::SourceText;

use super::VERSION;
use super::places::Places;
use crate::formats::codec::{Entries, Entry, Input, ReadOptions};
use crate::formats::json_scanner::Scanner;
use crate::model::Problem;
use crate::{Error, Finding, SourceMap};

pub(super) fn read(input: Input<'_>, options: ReadOptions) -> Entries<'_> {
    let depth = options.base.limits.depth;
    let mut document = Document {
        scanner: Scanner::new(input, options),
        stage: Stage::Start,
        has_version: false,
        has_problems: false,
    };
    Box::new(std::iter::from_fn(move || {
        match document.next_problem().map_err(|error| document.scanner.report_damage(error)) {
            Ok(text) => text.map(|text| Ok(entry(text, depth))),
            Err(Error::Io(error)) => Some(Err(error)),
            Err(error) => {
                document.scanner.options.note_stop();
                Some(Ok(Entry::outside_records(error.findings().to_vec())))
            }
        }
    }))
}

#[derive(Clone, Copy)]
enum Stage {
    Start,
    AfterMember,
    BeforeProblem,
    AfterProblem,
    AfterDocument,
    Ended,
}

struct Document<'a> {
    scanner: Scanner<'a>,
    stage: Stage,
    has_version: bool,
    has_problems: bool,
}

impl Document<'_> {
    /// Ends after the first error.
    fn next_problem(&mut self) -> Result<Option<SourceText>, Error> {
        loop {
            self.stage = match std::mem::replace(&mut self.stage, Stage::Ended) {
                Stage::Start => {
                    self.scanner.skip_byte_order_mark()?;
                    self.scanner.peek()?;
                    let start = self.scanner.place;
                    self.scanner.expect(b'{')?;
                    self.scanner.peek()?;
                    let (key_place, key) = (self.scanner.place, self.scanner.value()?);
                    if !is_key_of_a_problem(key.text()) {
                        self.member(&key)?
                    } else {
                        // A problem alone, as serde writes one.
                        let text = self.scanner.complete_object(start, key_place, key.text())?;
                        self.stage = Stage::AfterDocument;
                        return Ok(Some(text));
                    }
                }
                Stage::AfterMember if self.scanner.eat(b',')? => {
                    let key = self.scanner.value()?;
                    self.member(&key)?
                }
                Stage::AfterMember if !self.has_version => {
                    return Err(self.scanner.expected("the key \"version\""));
                }
                Stage::AfterMember if !self.has_problems => {
                    return Err(self.scanner.expected("the key \"problems\""));
                }
                Stage::AfterMember => self.scanner.expect(b'}').map(|()| Stage::AfterDocument)?,
                Stage::BeforeProblem => {
                    let text = self.scanner.value()?;
                    self.stage = Stage::AfterProblem;
                    return Ok(Some(text));
                }
                Stage::AfterProblem if self.scanner.eat(b',')? => Stage::BeforeProblem,
                Stage::AfterProblem if self.scanner.eat(b']')? => Stage::AfterMember,
                Stage::AfterProblem => return Err(self.scanner.expected("\",\" or \"]\"")),
                Stage::AfterDocument if self.scanner.peek()?.is_some() => {
                    return Err(self.scanner.expected("nothing more"));
                }
                Stage::AfterDocument | Stage::Ended => return Ok(None),
            };
        }
    }

    fn member(&mut self, key: &SourceText) -> Result<Stage, Error> {
        let whole = |text: &SourceText, finding| Error::from(text.place(finding, 0..text.text().len()));
        self.scanner.expect(b':')?;
        match key.text() {
            "\"version\"" if !std::mem::replace(&mut self.has_version, true) => {
                let version = self.scanner.value()?;
                let finding = match version.text().parse() {
                    Ok(1..=VERSION) => return Ok(Stage::AfterMember),
                    Ok(0) | Err(_) => {
                        Finding::error("invalid-value", "the version must be a whole number from 1")
                    }
                    Ok(newer) => {
                        let message =
                            format!("the format version is {newer}, and this release reads up to {VERSION}");
                        Finding::error("unsupported", message).with_help("upgrade problemkit")
                    }
                };
                Err(whole(&version, finding))
            }
            "\"problems\"" if !std::mem::replace(&mut self.has_problems, true) => {
                self.scanner.expect(b'[')?;
                Ok(if self.scanner.eat(b']')? { Stage::AfterMember } else { Stage::BeforeProblem })
            }
            _ => Err(whole(
                key,
                Finding::error("syntax", "expected the keys \"version\" and \"problems\", once each"),
            )),
        }
    }
}

/// Asks the generated type, which refuses a key that it does not know before it looks for a value.
fn is_key_of_a_problem(key: &str) -> bool {
    serde_json::from_str::<Problem>(&format!("{{{key}:")).is_err_and(|error| error.is_eof())
}

/// Nesting past serde's own limit is rare, and is read on a stack made for `depth` levels of
/// elements. The scanner has applied that limit, which XML shares.
fn deserialize(text: &str, depth: usize) -> serde_json::Result<Problem> {
    const STACK_PER_LEVEL: usize = 32 << 10;
    let error = match serde_json::from_str(text) {
        Err(error) if error.to_string().starts_with("recursion limit") => error,
        outcome => return outcome,
    };
    let unlimited = || {
        let mut json = serde_json::Deserializer::from_str(text);
        json.disable_recursion_limit();
        Problem::deserialize(&mut json)
    };
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_PER_LEVEL.saturating_mul(depth));
        let reading = builder.spawn_scoped(scope, unlimited).map_err(|_| error)?;
        reading.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn entry(text: SourceText, depth: usize) -> Entry {
    if !text.text().starts_with('{') {
        return Entry::refused(vec![
            text.place(Finding::error("invalid-value", "a problem must be an object"), 0..1),
        ]);
    }
    match deserialize(text.text(), depth) {
        Ok(problem) => {
            let places = Places::new(text);
            Entry::new(Some(problem), Vec::new(), SourceMap::new(move |finding| places.place(finding)))
        }
        Err(error) => {
            let line_start: usize =
                text.text().split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let end = line_start + error.column();
            let message = error.to_string();
            let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
            let code = if error.classify() == Category::Data { "invalid-value" } else { "syntax" };
            let start = token_start(&text.text().as_bytes()[..end.min(text.text().len())]);
            Entry::refused(vec![
                text.place(Finding::error(code, message.chars().take(500).collect::<String>()), start..end),
            ])
        }
    }
}

/// serde reports a bad key or value at its last character. This finds its first.
fn token_start(before: &[u8]) -> usize {
    match before {
        [inside @ .., b'"'] => inside.iter().rposition(|&byte| byte == b'"').unwrap_or(inside.len()),
        _ => before.len().saturating_sub(1),
    }
}
