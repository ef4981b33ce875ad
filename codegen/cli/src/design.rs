//! The flags that fit the generated types to the user's code. Doc comments on them are their help.

use clap::Args;
use xsdkit_build::{Config, Style};

const HEADING: &str = "Generated types";

type Pair = (String, String);
type AddRule = fn(Config, String, String) -> Config;

#[derive(Args)]
pub struct DesignOptions {
    /// The set of defaults. New code should take 2 [default: 1]
    #[arg(help_heading = HEADING, long, value_name = "NUMBER", value_parser = style)]
    style: Option<Style>,
    /// Whether each namespace gets a module [default: as the style says]
    #[arg(help_heading = HEADING, long, value_name = "BOOL")]
    namespace_modules: Option<bool>,
    /// Put the types of a namespace in this module (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "NAMESPACE=NAME", value_parser = split_at_last)]
    module: Vec<Pair>,
    /// Whether a type that is only a choice is an enum [default: as the style says]
    #[arg(help_heading = HEADING, long, value_name = "BOOL")]
    choice_enums: Option<bool>,
    /// Whether a Vec field gets an English plural [default: as the style says]
    #[arg(help_heading = HEADING, long, value_name = "BOOL")]
    plurals: Option<bool>,
    /// Whether optional fields get chained setters [default: as the style says]
    #[arg(help_heading = HEADING, long, value_name = "BOOL")]
    setters: Option<bool>,
    /// Derive a trait for the types that match, as in '*=Ord' (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "TYPES=TRAIT", value_parser = split_at_first)]
    derive: Vec<Pair>,
    /// Put an attribute on the types that match, as in 'Book=#[must_use]' (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "TYPES=ATTRIBUTE", value_parser = split_at_first)]
    type_attribute: Vec<Pair>,
    /// Put an attribute on the fields and variants that match, as in '*.id=#[doc(hidden)]' (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "FIELDS=ATTRIBUTE", value_parser = split_at_first)]
    field_attribute: Vec<Pair>,
    /// Hold a simple type in one of rust_decimal, jiff, chrono or your own, as in xs:date=jiff::civil::Date (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "TYPE=RUST_TYPE", value_parser = split_at_last)]
    datatype: Vec<Pair>,
    /// Keep this complex type as raw XML, which is still validated (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "TYPE")]
    opaque: Vec<String>,
    /// Let other generated code take these types
    #[arg(help_heading = HEADING, long)]
    shareable: bool,
    /// Take the types of a namespace from the shareable code in this module (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "NAMESPACE=MODULE", value_parser = split_at_last)]
    extern_namespace: Vec<Pair>,
    /// Take one type from the shareable code in this module (may be repeated)
    #[arg(help_heading = HEADING, long, value_name = "TYPE=MODULE", value_parser = split_at_last)]
    extern_type: Vec<Pair>,
}

impl DesignOptions {
    /// `config`, with these flags added to its own choices or in their place.
    pub fn apply_to(&self, mut config: Config) -> Config {
        let switches: [(_, fn(_, _) -> _); 5] = [
            (self.namespace_modules, Config::namespace_modules),
            (self.choice_enums, Config::choice_enums),
            (self.plurals, Config::plurals),
            (self.setters, Config::setters),
            (self.shareable.then_some(true), Config::shareable),
        ];
        for (on, set) in switches {
            config = on.into_iter().fold(config, set);
        }
        let rules: [(_, AddRule); 7] = [
            (&self.module, Config::module),
            (&self.derive, Config::derive),
            (&self.type_attribute, Config::type_attribute),
            (&self.field_attribute, Config::field_attribute),
            (&self.datatype, Config::datatype),
            (&self.extern_namespace, Config::extern_namespace),
            (&self.extern_type, Config::extern_type),
        ];
        for (pairs, add) in rules {
            config =
                pairs.iter().cloned().fold(config, |config, (subject, value)| add(config, subject, value));
        }
        self.style.into_iter().fold(self.opaque.iter().fold(config, Config::opaque), Config::style)
    }
}

fn style(number: &str) -> Result<Style, String> {
    number.parse::<Style>().map_err(|finding| finding.message().to_owned())
}

/// For a value that may hold `=`, as an attribute does.
fn split_at_first(text: &str) -> Result<Pair, &'static str> {
    pair(text.split_once('='))
}

/// For a subject that may hold `=`, as a namespace does.
fn split_at_last(text: &str) -> Result<Pair, &'static str> {
    pair(text.rsplit_once('='))
}

fn pair(halves: Option<(&str, &str)>) -> Result<Pair, &'static str> {
    halves
        .map(|(subject, value)| (subject.to_owned(), value.to_owned()))
        .ok_or("expected two parts, joined by `=`")
}
