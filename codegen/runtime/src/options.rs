use std::fs::File;
use std::io;
use std::path::Path;

use crate::{Encoding, Finding};

/// Bounds on what an input may cost. Past one, reading ends with a `limit` finding.
///
/// ```
/// let mut limits = xsdkit_runtime::Limits::default();
/// limits.record_size = 1 << 30;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// How deep elements may nest. Generated types recurse this deep, so a much higher
    /// limit needs a larger stack.
    pub depth: usize,
    /// How many bytes entities and attribute defaults may add to a document.
    pub entity_expansion: usize,
    /// The bytes of one tag, comment or text value.
    pub value_size: usize,
    /// The bytes of input for one value held in memory: a record, or a document read whole.
    pub record_size: usize,
    /// How many findings one input may have.
    pub findings: usize,
    /// The bytes of all the files of a schema.
    pub schema_size: usize,
    /// How deep a schema's includes and imports may nest.
    pub include_depth: usize,
    /// The bytes of one compiled `xs:pattern`.
    pub pattern_size: usize,
    /// The work of evaluating one XPath expression once: about one step for each item that it handles.
    pub xpath_steps: usize,
    /// The bytes of an element that is held for its assertions, and those of the values of one evaluation.
    pub xpath_memory: usize,
    /// How deep an XPath expression may nest. Parsing and evaluating recurse this deep, so a much
    /// higher limit needs a larger stack.
    pub xpath_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: 256,
            entity_expansion: 8 << 20,
            value_size: 16 << 20,
            record_size: 256 << 20,
            findings: 1000,
            schema_size: 64 << 20,
            include_depth: 64,
            pattern_size: 32 << 20,
            xpath_steps: 64 << 20,
            xpath_memory: 256 << 20,
            xpath_depth: 100,
        }
    }
}

/// The finding for `what` having passed the limit whose field is called `name`.
pub fn limit_reached(what: &str, name: &str, limit: usize) -> Finding {
    Finding::error("limit", format!("{what} is past the limit of {limit}"))
        .with_help(format!("if the input is trusted, raise the limit `{}`", name.replace('_', "-")))
}

/// The finding for a schema that has expressions, in a build that cannot evaluate them.
#[cfg(not(feature = "xpath"))]
pub(crate) fn xpath_left_out() -> Finding {
    Finding::error("unsupported-xsd", "the schema needs XPath, which this build of xsdkit leaves out")
        .with_help("in Cargo.toml, turn on the feature \"xpath\" of xsdkit-runtime")
}

/// How to read an input.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The name that findings give the input.
    pub file: Option<String>,
    /// Bounds on what the input may cost.
    pub limits: Limits,
    /// Read an attribute whose name is right but for its case, with a warning.
    pub fold_attribute_case: bool,
    /// Warn at the first comment or processing instruction, since no value keeps them.
    pub warn_of_comments: bool,
    /// The encoding of an input that names none, by a byte-order mark or an XML declaration.
    pub encoding: Option<Encoding>,
    /// Build a value even from an invalid document, and return it with every finding.
    ///
    /// Children that are out of order are taken. What is unknown or invalid is left out, and so is
    /// an element that then lacks something required: each with a `left-out` warning. Reading still
    /// fails if the root cannot be built, or the XML is not well-formed. Validating alone ignores this.
    pub tolerant: bool,
}

impl Options {
    /// The default options, for an input that findings call `file`.
    pub fn named(file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..Self::default() }
    }
}

/// Opens a file, with its path in any error and in the options.
pub fn open_file(path: &Path) -> io::Result<(File, Options)> {
    let name = path.display().to_string();
    match File::open(path) {
        Ok(file) => Ok((file, Options::named(name))),
        Err(error) => Err(io::Error::new(error.kind(), format!("cannot open {name}: {error}"))),
    }
}
