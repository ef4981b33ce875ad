//! Reads well-formed XML as a stream of tokens.
//!
//! Checking a tag means looking at each of its bytes, so tags and text are scanned here, once.
//! quick-xml delimits all other markup.

pub mod chars;
mod decode;
mod dtd;
mod entities;
mod markup;
mod namespaces;
#[cfg(test)]
mod oracle;
mod prolog;
mod reader;
mod scan;
mod tag;
#[cfg(test)]
mod tests;
mod window;

#[cfg(feature = "xpath")]
pub(crate) use namespaces::Binding;
pub(crate) use prolog::{ExternalId, Prolog};
pub(crate) use reader::{Reader, Token};
pub(crate) use tag::Attribute;
pub(crate) use window::{Span, Window};

use crate::Finding;

/// A finding that is not yet placed.
#[derive(Debug)]
pub(crate) struct Fault {
    pub span: Span,
    pub finding: Finding,
}

fn syntax(message: impl Into<String>) -> Finding {
    Finding::error("xml-syntax", message)
}

/// Why a piece of markup could not be scanned.
#[derive(Debug)]
enum Stop {
    /// The text ends inside it.
    Incomplete,
    /// It is wrong at this offset of the text.
    Malformed(usize, Finding),
}
