//! Steps through a document, checking that it is well-formed.

mod between_tags;
mod token;

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::decode::Decoder;
use super::dtd::AttributeLists;
use super::entities::{Entities, MOST_REMARKS};
use super::namespaces::Namespaces;
use super::tag::Tag;
use super::{Fault, Span, Stop, Window, scan, syntax};
use crate::finding::quoted;
use crate::options::limit_reached;
use crate::tables::NamespaceId;
use crate::{Finding, Limits, Options};

/// What [`Reader::advance`] came to. The reader's methods describe it until the next call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Start,
    End,
    /// A run of text. References and CDATA sections come as runs of their own.
    Text,
    /// A comment or processing instruction.
    Comment,
    /// The reader needs [`Reader::refill`].
    Starved,
    Finished,
}

struct Open {
    /// Where its name starts in `open_names`.
    name: usize,
    namespace_mark: usize,
}

/// An entity whose text is being read in place of the document's.
struct Expansion {
    text: Arc<str>,
    resume_at: usize,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pending {
    Nothing,
    /// The end of an empty-element tag is still to be reported.
    End,
    /// Prefixes stay in force while the caller looks at an end tag.
    Unwind,
}

pub(crate) struct Reader {
    pub window: Window,
    /// Findings that do not stop the reading. The caller takes them after each token.
    pub remarks: Vec<Fault>,
    decoder: Decoder,
    limits: Limits,
    /// The next offset in the current text: the innermost expansion's, or else the window's.
    at: usize,
    token_start: usize,
    expansions: Vec<Expansion>,
    /// The outermost reference being expanded, which is the place of all that it holds.
    reference: Span,
    tag: Tag,
    run: Range<usize>,
    /// The text of a character reference, which stands in for `run`.
    character: String,
    open: Vec<Open>,
    open_names: String,
    namespace_mark: usize,
    pending: Pending,
    namespaces: Namespaces,
    entities: Entities,
    attribute_lists: Option<AttributeLists>,
    standalone: bool,
    seen_root: bool,
}

#[inline(always)]
fn current<'a>(window: &'a Window, expansions: &'a [Expansion]) -> &'a str {
    expansions.last().map_or(&window.text, |expansion| &expansion.text)
}

impl Reader {
    pub fn new(options: &Options, known: Arc<HashMap<String, NamespaceId>>) -> Self {
        Self {
            window: Window::new(options.file.clone()),
            decoder: Decoder::new(options.encoding),
            remarks: Vec::new(),
            limits: options.limits.clone(),
            at: 0,
            token_start: 0,
            expansions: Vec::new(),
            reference: Span::default(),
            tag: Tag::default(),
            run: 0..0,
            character: String::new(),
            open: Vec::new(),
            open_names: String::new(),
            namespace_mark: 0,
            pending: Pending::Nothing,
            namespaces: Namespaces::new(known),
            entities: Entities::new(options.limits.entity_expansion),
            attribute_lists: None,
            standalone: false,
            seen_root: false,
        }
    }

    /// Reads on. An unfinished token doubles first, so that scanning it again stays linear.
    pub fn refill(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let goal = self.window.text.len() + (self.window.text.len() - self.at).max(1);
        while self.window.text.len() < goal && !self.decoder.ended {
            self.decoder.read(input, &mut self.window.text)?;
        }
        self.entities.xml_1_1 = self.decoder.xml_1_1;
        self.remarks
            .extend(self.decoder.warning.take().map(|finding| Fault { span: Span::default(), finding }));
        Ok(())
    }

    /// Frees the text before `offset`, keeping the places of `wanted`. Call it only when starved.
    pub fn discard(&mut self, offset: u64, wanted: Vec<u64>) {
        self.at -= self.window.discard(offset, wanted);
    }

    /// Moves to the next token. White space between tags is passed over unless `keep_blanks`.
    #[inline(always)]
    pub fn advance(&mut self, keep_blanks: bool) -> Result<Token, Fault> {
        match self.pending {
            Pending::Nothing => {}
            Pending::End => {
                self.pending = Pending::Unwind;
                return Ok(Token::End);
            }
            Pending::Unwind => {
                self.namespaces.unwind(self.namespace_mark);
                self.pending = Pending::Nothing;
            }
        }
        loop {
            let bytes = self.current().as_bytes();
            let next = if keep_blanks { self.at } else { scan::skip_space(bytes, self.at) };
            let opening = bytes.get(next..next + 2).map(|pair| [pair[0], pair[1]]);
            self.token_start = next;
            let outcome = match opening {
                Some([b'<', b'/']) => self.end_tag().map(|()| Some(Token::End)),
                Some([b'<', second]) if second != b'!' && second != b'?' => {
                    self.start_tag().map(|()| Some(Token::Start))
                }
                _ => self.between_tags(),
            };
            match outcome {
                Ok(_) if self.at.saturating_sub(self.token_start) > self.limits.value_size => {
                    return Err(self.too_large());
                }
                Ok(Some(token)) => return Ok(token),
                Ok(None) => {}
                Err(stop) => return self.stopped(stop),
            }
        }
    }

    #[inline(always)]
    fn current(&self) -> &str {
        current(&self.window, &self.expansions)
    }

    #[cold]
    fn malformed(&self, finding: Finding) -> Stop {
        Stop::Malformed(self.token_start, finding)
    }

    #[inline(always)]
    fn start_tag(&mut self) -> Result<(), Stop> {
        let text = current(&self.window, &self.expansions);
        self.tag.scan(text, self.token_start)?;
        if self.open.is_empty() && std::mem::replace(&mut self.seen_root, true) {
            return Err(self.malformed(syntax("a document has only one root element")));
        }
        if self.open.len() >= self.limits.depth {
            return Err(self.malformed(limit_reached("the nesting of elements", "depth", self.limits.depth)));
        }
        self.namespace_mark = self.namespaces.mark();
        let name = self.tag.name.start..self.tag.name.end;
        let list = self.attribute_lists.as_ref().and_then(|lists| lists.get(&text[name.clone()]));
        if !self.tag.is_simple || list.is_some() {
            self.tag.is_simple = false;
            self.tag.normalize(text, list, &mut self.entities)?;
            self.tag.bind(text, &mut self.namespaces, self.decoder.xml_1_1)?;
        }
        self.tag.finish(text, &self.namespaces)?;
        if self.tag.is_empty {
            self.pending = Pending::End;
        } else {
            self.open.push(Open { name: self.open_names.len(), namespace_mark: self.namespace_mark });
            self.open_names.push_str(&text[name]);
        }
        self.at = self.tag.end;
        if !self.entities.remarks.is_empty() {
            self.place_remarks();
        }
        Ok(())
    }

    /// Gives the remarks about entities the place of the markup that was just read.
    #[cold]
    fn place_remarks(&mut self) {
        let (span, room) = (self.span(), MOST_REMARKS.saturating_sub(self.remarks.len()));
        self.remarks
            .extend(self.entities.remarks.drain(..).take(room).map(|finding| Fault { span, finding }));
    }

    #[inline(always)]
    fn end_tag(&mut self) -> Result<(), Stop> {
        let bytes = self.current().as_bytes();
        let floor = self.expansions.last().map_or(0, |expansion| expansion.depth);
        if let Some(&Open { name, namespace_mark }) = self.open[floor..].last() {
            let (start, expected) = (self.token_start + 2, &self.open_names.as_bytes()[name..]);
            if bytes[start..].starts_with(expected) {
                let close = scan::skip_space(bytes, start + expected.len());
                if bytes.get(close) == Some(&b'>') {
                    self.open.pop();
                    self.open_names.truncate(name);
                    (self.at, self.namespace_mark, self.pending) =
                        (close + 1, namespace_mark, Pending::Unwind);
                    return Ok(());
                }
            }
        }
        Err(self.wrong_end_tag(floor))
    }

    #[cold]
    fn wrong_end_tag(&self, floor: usize) -> Stop {
        let text = self.current();
        let name = match scan::name(text, self.token_start + 2, "an element's name") {
            Ok(name) => name,
            Err(stop) => return stop,
        };
        let found = &text[name.start..name.end];
        match self.open[floor..].last().map(|open| &self.open_names[open.name..]) {
            Some(open) if open == found => {
                scan::expected(text, scan::skip_space(text.as_bytes(), name.end), "\">\"")
            }
            Some(open) => self.malformed(
                syntax(format!(
                    "the end tag of {} comes while {} is still open",
                    quoted(found),
                    quoted(open)
                ))
                .with_help("close that element first, or end its start tag with \"/>\""),
            ),
            None => self.malformed(syntax(format!("the end tag of {} has no start tag", quoted(found)))),
        }
    }

    #[cold]
    fn too_large(&self) -> Fault {
        let finding = limit_reached("the size of this tag or text", "value_size", self.limits.value_size);
        Fault { span: self.span_of(self.token_start..self.token_start + 1), finding }
    }

    #[cold]
    fn stopped(&mut self, stop: Stop) -> Result<Token, Fault> {
        let end = self.current().len();
        let (at, finding) = match stop {
            Stop::Malformed(at, finding) => (at, finding),
            Stop::Incomplete if !self.expansions.is_empty() => {
                (0, syntax("this entity ends inside a tag or an element"))
            }
            Stop::Incomplete if end - self.token_start > self.limits.value_size => {
                return Err(self.too_large());
            }
            Stop::Incomplete if !self.decoder.ended => {
                self.at = self.token_start;
                return Ok(Token::Starved);
            }
            Stop::Incomplete => match self.decoder.fault.take() {
                Some(finding) => (end, finding),
                None => self.cut_off(),
            },
        };
        Err(Fault { span: self.span_of(at..at + 1), finding })
    }

    fn cut_off(&self) -> (usize, Finding) {
        let text = self.current();
        let last = text.trim_end().len();
        if text[self.token_start..].starts_with(['<', '&']) {
            return (self.token_start, syntax("the file ends before this is closed"));
        }
        match self.open.last() {
            Some(open) => {
                let finding = syntax(format!(
                    "the file ends while {} is still open",
                    quoted(&self.open_names[open.name..])
                ));
                (last, finding.with_help("the file may have been cut off"))
            }
            None => (last, syntax("the file has no element")),
        }
    }

    #[inline(always)]
    fn span_of(&self, range: Range<usize>) -> Span {
        match self.expansions.is_empty() {
            true => Span {
                start: self.window.base + range.start as u64,
                end: self.window.base + range.end as u64,
            },
            false => self.reference,
        }
    }
}
