//! Builds the tree of one document from the parser's events.

use foldhash::{HashMap, HashSet};
use saphyr_parser::{Event, Marker, Parser, ScalarStyle, Tag};
use xsdkit_runtime::Limits;
use xsdkit_runtime::datatypes::Base64Binary;
use xsdkit_runtime::diagnostics::{limit_reached, quoted};

use super::comments::Comments;
use super::{Map, Node, Value, is_literal};
use crate::popeye::Fault;

/// Enough for the keys and values of most problems, and for the pieces of most sides.
const USUAL_CHILDREN: usize = 16;

/// A node with what it costs to copy.
#[derive(Clone)]
struct Measured {
    node: Node,
    bytes: usize,
    height: usize,
}

/// A list or map that has begun. A map's keys and values take turns in `children`.
struct Open {
    is_map: bool,
    anchor: usize,
    start: usize,
    children: Vec<Node>,
    bytes: usize,
    height: usize,
}

/// Reads the documents of one file, whose aliases share one budget.
pub(in crate::formats::olive) struct Reader {
    limits: Limits,
    /// The memory that anchors and aliases may still take.
    room: usize,
}

/// What each byte of the file gives back to the budget, so that a long file may use aliases
/// modestly throughout. A tree takes about this much for each byte of its text.
const ROOM_PER_BYTE: usize = 16;

impl Reader {
    pub fn new(limits: Limits) -> Self {
        Self { room: limits.entity_expansion, limits }
    }

    /// The document's root, if it has one, and its comments.
    pub fn read(&mut self, text: &str) -> Result<(Option<Node>, Comments), Fault> {
        self.room = self
            .room
            .saturating_add(text.len().saturating_mul(ROOM_PER_BYTE))
            .min(self.limits.entity_expansion);
        read(text, &self.limits, &mut self.room)
    }
}

fn read(text: &str, limits: &Limits, room: &mut usize) -> Result<(Option<Node>, Comments), Fault> {
    let offsets = ByteOffsets::new(text);
    let (mut open, mut anchors) = (Vec::<Open>::new(), HashMap::<usize, Measured>::default());
    let (mut root, mut comments) = (None, Comments::default());
    let too_deep =
        |span| Fault { finding: limit_reached("the nesting of this YAML", "depth", limits.depth), span };
    for event in Parser::new_from_str(text) {
        let (event, span) =
            event.map_err(|error| not_yaml(error.info(), text, offsets.of(error.marker())))?;
        let span = offsets.of(&span.start)..offsets.of(&span.end);
        let mut charge = |bytes: usize| {
            let limit = limits.entity_expansion;
            let finding = || {
                limit_reached("the size of this file's YAML anchors and aliases", "entity_expansion", limit)
            };
            *room =
                room.checked_sub(bytes).ok_or_else(|| Fault { finding: finding(), span: span.clone() })?;
            Ok::<(), Fault>(())
        };
        let (done, anchor) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                if open.len() >= limits.depth {
                    return Err(too_deep(span));
                }
                let is_map = matches!(event, Event::MappingStart(..));
                open.push(Open {
                    is_map,
                    anchor,
                    start: span.start,
                    children: Vec::with_capacity(USUAL_CHILDREN),
                    bytes: 0,
                    height: 0,
                });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { is_map, anchor, start, children, bytes, height }) = open.pop() else {
                    continue;
                };
                let span = start..children.last().map_or(span.end, |last| last.span.end).max(start);
                let value = if is_map { Value::Map(pair_up(children)?) } else { Value::List(children) };
                (
                    Measured {
                        node: Node { value, span, in_quotes: false },
                        bytes: bytes + size_of::<Node>(),
                        height: height + 1,
                    },
                    anchor,
                )
            }
            Event::Scalar(content, style, anchor, tag) => {
                if style == ScalarStyle::Plain && has_false_space(&content) && starts_line(text, span.start) {
                    let fault = Fault::syntax(
                        "YAML needs a plain space here, not a no-break space",
                        span.start..span.start,
                    );
                    return Err(
                        fault.with_help("text copied from a web page often has them: replace every U+00A0")
                    );
                }
                let bytes = content.len() + size_of::<Node>();
                let in_quotes = matches!(style, ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted);
                let raw = after_prefix(text.get(span.clone()).unwrap_or_default(), style);
                let start = span.end - raw.len();
                let span = start..if in_quotes { start + quoted_size(raw) } else { span.end };
                match style == ScalarStyle::Plain {
                    true if content.is_empty() => comments.empty_value(),
                    is_plain => comments.scalar(text, span.clone(), is_plain),
                }
                let node =
                    Node { value: scalar(content.into_owned(), style, tag.as_deref()), span, in_quotes };
                (Measured { node, bytes, height: 0 }, anchor)
            }
            Event::Alias(anchor) => {
                let inside_itself = || Fault::syntax("this alias stands inside its own anchor", span.clone());
                let target = anchors.get(&anchor).ok_or_else(inside_itself)?;
                charge(target.bytes)?;
                if open.len() + target.height > limits.depth {
                    return Err(too_deep(span));
                }
                (target.clone(), 0)
            }
            _ => continue,
        };
        if anchor != 0 {
            charge(done.bytes)?;
            anchors.insert(anchor, done.clone());
        }
        match open.last_mut() {
            Some(parent) => {
                parent.bytes += done.bytes;
                parent.height = parent.height.max(done.height);
                parent.children.push(done.node);
            }
            None if root.is_none() => root = Some(done.node),
            None => {
                return Err(
                    Fault::syntax("a second document starts here", done.node.span).with_help(SEPARATE)
                );
            }
        }
    }
    comments.search(text, text.len());
    Ok((root.filter(|root| !root.is_null() && root.as_map().is_none_or(|map| !map.0.is_empty())), comments))
}

const SEPARATE: &str = "a line with only --- must stand between two problems";

fn not_yaml(cause: &str, text: &str, at: usize) -> Fault {
    if cause.contains("recursion limit") {
        return Fault::error("limit", "brackets nest past the limit of 255", at..at);
    }
    let line = text[..at].rsplit('\n').next().unwrap_or_default();
    let help = if line.trim_start_matches(' ').starts_with('\t') || text[at..].starts_with('\t') {
        Some("indent with spaces, not tabs")
    } else if cause.contains("quoted scalar") {
        Some("close the quotes, and indent every line between them")
    } else if cause.contains("mapping values") {
        Some("put a text that holds \": \" in quotes, or write it as an indented block after |")
    } else {
        None
    };
    help.into_iter().fold(Fault::syntax(format!("this is not YAML: {cause}"), at..at), Fault::with_help)
}

/// Whether a scalar is what an indentation, a `- ` or a `key: ` became with a no-break space in it.
fn has_false_space(text: &str) -> bool {
    text.split_once('\u{A0}').is_some_and(|(before, _)| {
        matches!(before, "" | "-") || before.ends_with(':') && !before.contains(' ')
    })
}

/// Elsewhere a scalar follows a true `- ` or `key: `, and a no-break space in it is only text.
fn starts_line(text: &str, at: usize) -> bool {
    text[..at].trim_end_matches(' ').bytes().next_back().is_none_or(|byte| byte == b'\n')
}

/// A scalar's source without its tag, its anchor and the header of a block.
fn after_prefix(mut raw: &str, style: ScalarStyle) -> &str {
    let after = |raw: &'_ str, end: fn(char) -> bool| raw.find(end).unwrap_or(raw.len());
    while raw.starts_with(['!', '&', '#']) {
        let end =
            if raw.starts_with('#') { after(raw, |c| c == '\n') } else { after(raw, char::is_whitespace) };
        raw = raw[end..].trim_start();
    }
    match style {
        ScalarStyle::Literal | ScalarStyle::Folded => raw[after(raw, |c| c == '\n')..].trim_start(),
        _ => raw,
    }
}

/// The size of a quoted scalar up to its closing quote. The parser's span takes in a comment after it.
fn quoted_size(raw: &str) -> usize {
    let (bytes, mut at) = (raw.as_bytes(), 1);
    while at < bytes.len() {
        at += match (bytes[0], &bytes[at..]) {
            (b'"', [b'\\', ..]) | (b'\'', [b'\'', b'\'', ..]) => 2,
            (quote @ (b'"' | b'\''), [byte, ..]) if *byte == quote => return at + 1,
            _ => 1,
        };
    }
    raw.len()
}

/// Python 2 tags its strings `!!python/unicode` or `!!python/str`. No tag runs anything.
fn scalar(text: String, style: ScalarStyle, tag: Option<&Tag>) -> Value {
    if let Some(decoded) = tag.filter(|tag| tag.suffix == "binary").and_then(|_| from_binary(&text)) {
        return Value::Text(decoded);
    }
    let is_literal = is_literal(&text)
        && match tag {
            Some(tag) => ["int", "float", "bool", "null", "timestamp", "long"]
                .iter()
                .any(|name| tag.suffix.ends_with(name)),
            None => style == ScalarStyle::Plain,
        };
    if is_literal { Value::Literal(text) } else { Value::Text(text) }
}

/// Python writes a string of bytes in Base64. What is not UTF-8 is taken for Latin-1.
fn from_binary(text: &str) -> Option<String> {
    let bytes = text.split_whitespace().collect::<String>().parse::<Base64Binary>().ok()?.to_bytes();
    Some(
        String::from_utf8(bytes)
            .unwrap_or_else(|error| error.as_bytes().iter().map(|byte| char::from(*byte)).collect()),
    )
}

/// Up to this many keys, comparing them all is quicker than hashing.
const FEW_KEYS: usize = 16;

fn pair_up(children: Vec<Node>) -> Result<Map, Fault> {
    let is_long = children.len() > 2 * FEW_KEYS;
    let mut map = Map(Vec::with_capacity(children.len() / 2));
    let (mut seen, mut children) = (HashSet::default(), children.into_iter());
    while let (Some(key), Some(value)) = (children.next(), children.next()) {
        let (Value::Text(name) | Value::Literal(name)) = key.value else {
            return Err(Fault::syntax("a key must be a plain name", key.span));
        };
        let is_repeated = if is_long { !seen.insert(name.clone()) } else { map.get(&name).is_some() };
        if is_repeated {
            return Err(
                Fault::syntax(format!("the key {} comes twice", quoted(&name)), key.span).with_help(SEPARATE)
            );
        }
        map.0.push((name, value));
    }
    Ok(map)
}

/// Turns the parser's counts of characters into bytes.
struct ByteOffsets<'a> {
    text: &'a str,
    /// For each character of several bytes: the characters and the bytes up to its end.
    wide: Vec<(usize, usize)>,
}

impl<'a> ByteOffsets<'a> {
    fn new(text: &'a str) -> Self {
        if text.is_ascii() {
            return Self { text, wide: Vec::new() };
        }
        let wide = text.char_indices().enumerate().filter(|(_, (_, c))| !c.is_ascii());
        Self { text, wide: wide.map(|(index, (byte, c))| (index + 1, byte + c.len_utf8())).collect() }
    }

    fn of(&self, marker: &Marker) -> usize {
        let passed = &self.wide[..self.wide.partition_point(|(chars, _)| *chars <= marker.index())];
        let (chars, bytes) = passed.last().copied().unwrap_or_default();
        self.text.floor_char_boundary(bytes + marker.index() - chars)
    }
}
