//! The user's choices of what the generated types look like.

#[cfg(test)]
mod tests;

use std::str::FromStr;

use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::{nearest, quoted};

use crate::toml_file::Place;

/// A set of defaults. A style never changes once it is released: better defaults get a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Style {
    /// One module, a struct for every complex type, English plurals, and no setters.
    #[default]
    V1,
    /// A module for each namespace, an enum for a type that is only a choice, fields named as
    /// their elements are, and chained setters.
    V2,
}

/// From its number.
impl FromStr for Style {
    type Err = Finding;

    fn from_str(number: &str) -> Result<Self, Finding> {
        match number {
            "1" => Ok(Self::V1),
            "2" => Ok(Self::V2),
            _ => {
                let message = format!("there is no style {}: choose 1 or 2", quoted(number));
                Err(Finding::error("bad-config", message))
            }
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Design {
    pub style: Style,
    /// These four override the style.
    pub namespace_modules: Option<bool>,
    pub choice_enums: Option<bool>,
    pub plurals: Option<bool>,
    pub setters: Option<bool>,
    pub shareable: bool,
    pub modules: Vec<Rule>,
    pub opaque: Vec<Rule>,
    pub datatypes: Vec<Rule>,
    pub extern_namespaces: Vec<Rule>,
    pub extern_types: Vec<Rule>,
    pub derives: Vec<Rule>,
    pub type_attributes: Vec<Rule>,
    pub field_attributes: Vec<Rule>,
}

impl Design {
    pub fn has_namespace_modules(&self) -> bool {
        self.namespace_modules.unwrap_or(self.style >= Style::V2)
    }

    pub fn has_choice_enums(&self) -> bool {
        self.choice_enums.unwrap_or(self.style >= Style::V2)
    }

    pub fn has_plurals(&self) -> bool {
        self.plurals.unwrap_or(self.style < Style::V2)
    }

    pub fn has_setters(&self) -> bool {
        self.setters.unwrap_or(self.style >= Style::V2)
    }

    /// Whether it gives types to other generated code, or takes any.
    pub fn shares_types(&self) -> bool {
        self.shareable || !self.extern_namespaces.is_empty() || !self.extern_types.is_empty()
    }
}

/// A setting for some part of the schema or the code. Of two for one part, the later holds.
#[derive(Clone, Debug)]
pub struct Rule {
    pub subject: String,
    pub value: String,
    /// Its line in the settings.
    pub place: Option<Place>,
}

impl Rule {
    pub fn new(subject: impl Into<String>, value: impl Into<String>) -> Self {
        Self { subject: subject.into(), value: value.into(), place: None }
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Finding {
        self.placed(Finding::error("bad-config", message).with_help(help))
    }

    /// A rule that matches nothing is an error: it is misspelt, or the schema has changed.
    pub fn unmatched<'a>(&self, what: &str, known: impl IntoIterator<Item = &'a str>) -> Finding {
        let finding = Finding::error("bad-config", format!("there is no {what} {}", quoted(&self.subject)));
        self.placed(match nearest(&self.subject, known) {
            Some(meant) => finding.with_help(format!("did you mean {}?", quoted(meant))),
            None => finding,
        })
    }

    pub fn placed(&self, finding: Finding) -> Finding {
        self.place.iter().fold(finding, |finding, place| place.put(finding))
    }
}
