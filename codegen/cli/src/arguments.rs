//! Flags that several commands have. Doc comments here are their help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use xsdkit_runtime::Limits;
use xsdkit_schema::{Allow, Loader};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FindingStyle {
    /// With source excerpts
    Human,
    /// One line each
    Short,
    /// One JSON object on each line
    Json,
}

#[derive(Args)]
pub struct SchemaOptions {
    /// Also look for imported schemas in this folder (may be repeated)
    #[arg(long = "search-path", value_name = "FOLDER", requires = "schemas")]
    pub search_paths: Vec<PathBuf>,
    /// Let documents start only with this element (may be repeated)
    #[arg(long = "root", value_name = "ELEMENT", requires = "schemas")]
    pub roots: Vec<String>,
    /// Load a schema that has this fault, with warnings
    #[arg(long = "allow", value_name = "FAULT", value_parser = allow_parser(), requires = "schemas")]
    pub allowed: Vec<Allow>,
}

/// Reads the value of `--allow`.
pub(crate) fn allow_parser() -> impl TypedValueParser<Value = Allow> {
    PossibleValuesParser::new(Allow::ALL.iter().map(|allow| allow.code()))
        .try_map(|code| Allow::from_code(&code).ok_or("it cannot be allowed"))
}

#[derive(Args)]
pub struct Destination {
    /// Write this file, whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl SchemaOptions {
    /// A loader of `schemas` with these options.
    pub fn loader(&self, schemas: &[PathBuf], limits: &Limits) -> Loader {
        let loader = Loader::new().limits(limits.clone()).roots(&self.roots);
        let loader = self.search_paths.iter().fold(loader, Loader::search_path);
        let loader = self.allowed.iter().copied().fold(loader, Loader::allow);
        schemas.iter().fold(loader, Loader::schema)
    }
}
