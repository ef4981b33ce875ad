//! Functions on URIs. None opens one.

use std::fmt::Write;

use super::{Call, Function, function};
use crate::finding::quoted;
use crate::value::{Builtin, is_value};
use crate::xpath::atomic::Atomic;
use crate::xpath::error::{Result, fail};
use crate::xpath::item::{Sequence, many, one};

pub(super) const ALL: &[Function] = &[
    function("encode-for-uri", 1, 1, |call| {
        escape(call, |byte| byte.is_ascii_alphanumeric() || b"-_.~".contains(&byte))
    }),
    function("iri-to-uri", 1, 1, |call| {
        escape(call, |byte| byte.is_ascii_graphic() && !b"<>\"{}|\\^`".contains(&byte))
    }),
    function("escape-html-uri", 1, 1, |call| escape(call, |byte| matches!(byte, b' '..=b'~'))),
    function("static-base-uri", 0, 0, |call| many(static_base(call).map(uri))),
    function("resolve-uri", 1, 2, resolve_uri),
    function("doc", 1, 1, open),
    function("doc-available", 1, 1, |call| call.optional_text(0).and_then(|_| one(false))),
    // XSD 1.1 makes the default collection empty.
    function("collection", 0, 1, |call| if call.has(0) { open(call) } else { Ok(Vec::new()) }),
];

pub(super) fn uri(text: &str) -> Atomic {
    Atomic::text(Builtin::AnyUri, text)
}

fn static_base<'a>(call: &Call<'_, 'a>) -> Option<&'a str> {
    call.evaluator.source.file.as_deref()
}

fn open(call: &mut Call) -> Result<Sequence> {
    match call.optional_text(0)? {
        Some(name) => {
            fail("FODC0002", format!("{} is not opened: an expression sees no other document", quoted(&name)))
        }
        None => Ok(Vec::new()),
    }
}

fn escape(call: &mut Call, is_kept: fn(u8) -> bool) -> Result<Sequence> {
    let mut escaped = String::new();
    for byte in call.text(0)?.bytes() {
        match is_kept(byte) {
            true => escaped.push(byte.into()),
            false => _ = write!(escaped, "%{byte:02X}"),
        }
    }
    one(escaped)
}

fn resolve_uri(call: &mut Call) -> Result<Sequence> {
    let Some(relative) = call.optional_text(0)? else { return Ok(Vec::new()) };
    let base =
        if call.has(1) { call.required_text(1)? } else { static_base(call).unwrap_or_default().into() };
    let is_reference = |text: &str| is_value(Builtin::AnyUri, text);
    let parts = Parts::new(&base);
    match is_reference(&relative) {
        true if !Parts::new(&relative).scheme.is_empty() => one(uri(&relative)),
        true if is_reference(&base) && parts.can_be_base() => one(uri(&resolve(&relative, &base))),
        true => fail("FORG0002", format!("{} is not an absolute URI that can be a base", quoted(&base))),
        false => fail("FORG0002", format!("{} is not a URI", quoted(&relative))),
    }
}

/// The parts of a URI reference, each with its delimiter, so that an absent one is empty.
struct Parts<'a> {
    scheme: &'a str,
    authority: &'a str,
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Parts<'a> {
    fn new(text: &'a str) -> Self {
        let cut = |text: &'a str, mark: char| text.split_at(text.find(mark).unwrap_or(text.len()));
        let (rest, fragment) = cut(text, '#');
        let (rest, query) = cut(rest, '?');
        let (scheme, rest) = rest.split_at(cut(rest, '/').0.find(':').map_or(0, |colon| colon + 1));
        let (authority, path) =
            rest.split_at(rest.strip_prefix("//").map_or(0, |host| 2 + cut(host, '/').0.len()));
        Self { scheme, authority, path, query, fragment }
    }

    fn can_be_base(&self) -> bool {
        let is_hierarchical = !self.authority.is_empty() || self.path.starts_with('/');
        !self.scheme.is_empty() && is_hierarchical && self.fragment.is_empty()
    }
}

/// Resolves a reference as RFC 3986 says.
pub(super) fn resolve(reference: &str, base: &str) -> String {
    let (own, base) = (Parts::new(reference), Parts::new(base));
    let (authority, path, query) = match own.path {
        _ if !own.scheme.is_empty() => return reference.to_owned(),
        _ if !own.authority.is_empty() => (own.authority, without_dots(own.path), own.query),
        "" => {
            (base.authority, base.path.to_owned(), if own.query.is_empty() { base.query } else { own.query })
        }
        path if path.starts_with('/') => (base.authority, without_dots(path), own.query),
        path => {
            let root = if base.authority.is_empty() { "" } else { "/" };
            let folder = base.path.rfind('/').map_or(root, |slash| &base.path[..=slash]);
            (base.authority, without_dots(&format!("{folder}{path}")), own.query)
        }
    };
    [base.scheme, authority, &path, query, own.fragment].concat()
}

fn without_dots(path: &str) -> String {
    let (mut kept, floor) = (Vec::new(), usize::from(path.starts_with('/')));
    for segment in path.split('/') {
        match segment {
            "." => {}
            ".." => kept.truncate(kept.len().saturating_sub(1).max(floor)),
            _ => kept.push(segment),
        }
    }
    if matches!(path.rsplit('/').next(), Some("." | "..")) {
        kept.push("");
    }
    kept.join("/")
}
