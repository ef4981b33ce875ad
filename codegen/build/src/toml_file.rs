//! Reads the settings and the lock, with a finding at its line for whatever is wrong.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::{SourceText, nearest, one_of, quoted};

use crate::Error;

pub type Value<'t> = Spanned<DeValue<'t>>;

/// A key of a table, with its value.
#[derive(Clone, Copy)]
pub struct Pair<'t> {
    pub key: &'t str,
    pub value: &'t Value<'t>,
    start: usize,
    end: usize,
}

impl Pair<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// A stretch of a TOML file, kept for a fault that only shows later.
#[derive(Clone, Debug)]
pub struct Place(Arc<SourceText>, Range<usize>);

impl Place {
    pub fn put(&self, finding: Finding) -> Finding {
        self.0.place(finding, self.1.clone())
    }
}

/// Takes values of the expected types, and collects a finding for each that is not.
pub struct TomlFile {
    source: Arc<SourceText>,
    code: &'static str,
    findings: Vec<Finding>,
}

impl TomlFile {
    /// Gives `read` the top table of `text`. Findings get the code `code`, and any is an error.
    pub fn read<T>(
        path: &Path,
        text: &str,
        code: &'static str,
        read: impl for<'t> FnOnce(&mut Self, Vec<Pair<'t>>) -> T,
    ) -> Result<T, Error> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let source = Arc::new(SourceText::new(Some(&path.to_string_lossy()), text.to_owned(), 1, 1));
        let top = DeTable::parse(text).map_err(|error| {
            let finding = Finding::error(code, format!("this is not valid TOML: {}", error.message()));
            Error::Invalid(vec![source.place(finding, error.span().unwrap_or_default())])
        })?;
        let mut file = Self { source, code, findings: Vec::new() };
        let outcome = read(&mut file, pairs(top.get_ref()));
        file.findings.sort_by_key(|finding| (finding.line(), finding.column()));
        if file.findings.is_empty() { Ok(outcome) } else { Err(Error::Invalid(file.findings)) }
    }

    pub fn place(&self, span: Range<usize>) -> Place {
        Place(Arc::clone(&self.source), span)
    }

    pub fn error(&mut self, span: Range<usize>, message: impl Into<String>, help: Option<String>) {
        let finding = help.into_iter().fold(Finding::error(self.code, message), Finding::with_help);
        self.findings.push(self.source.place(finding, span));
    }

    /// Reports a key that is none of `known`.
    pub fn unknown(&mut self, pair: Pair<'_>, known: &[&str]) {
        let help = match nearest(pair.key, known.iter().copied()) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("expected {}", one_of(known)),
        };
        self.error(pair.span(), format!("{} is not a key that can stand here", quoted(pair.key)), Some(help));
    }

    fn expect<T>(&mut self, found: Option<T>, value: &Value<'_>, expected: &str) -> Option<T> {
        if found.is_none() {
            let message = format!("expected {expected} in place of this {}", value.get_ref().type_str());
            self.error(value.span(), message, None);
        }
        found
    }

    pub fn string<'t>(&mut self, value: &'t Value<'t>) -> Option<&'t str> {
        self.expect(value.get_ref().as_str(), value, "a string")
    }

    pub fn boolean(&mut self, value: &Value<'_>) -> bool {
        self.expect(value.get_ref().as_bool(), value, "true or false").unwrap_or_default()
    }

    pub fn strings<'t>(&mut self, value: &'t Value<'t>) -> Vec<&'t str> {
        let array = self.expect(value.get_ref().as_array(), value, "an array of strings");
        array.into_iter().flatten().filter_map(|item| self.string(item)).collect()
    }

    pub fn table<'t>(&mut self, value: &'t Value<'t>) -> Vec<Pair<'t>> {
        self.expect(value.get_ref().as_table(), value, "a table").map(pairs).unwrap_or_default()
    }

    /// The decimal digits of an integer, or the text of a string.
    pub fn number(&mut self, value: &Value<'_>) -> Option<String> {
        let text = match value.get_ref() {
            DeValue::Integer(number) => Some(
                i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| number.as_str().to_owned(), |number| number.to_string()),
            ),
            other => other.as_str().map(str::to_owned),
        };
        self.expect(text, value, "a number")
    }
}

/// In the order of the file.
fn pairs<'t>(table: &'t DeTable<'t>) -> Vec<Pair<'t>> {
    let mut pairs: Vec<_> = table
        .iter()
        .map(|(key, value)| Pair { key: key.get_ref(), value, start: key.span().start, end: key.span().end })
        .collect();
    pairs.sort_by_key(|pair| pair.start);
    pairs
}

/// `text` as a TOML string.
pub fn string(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}
