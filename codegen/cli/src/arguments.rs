//! Flags that several commands have. Doc comments here are their help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use xsdkit_runtime::Limits;
use xsdkit_schema::{Allow, Loader, XsdVersion};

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
    /// Read the schema as this version of XML Schema [default: 1.0, unless the schema asks for 1.1]
    #[arg(long, value_name = "VERSION", value_parser = version_parser(), requires = "schemas")]
    pub xsd: Option<XsdVersion>,
}

/// Reads the value of `--xsd`.
pub(crate) fn version_parser() -> impl TypedValueParser<Value = XsdVersion> {
    PossibleValuesParser::new(XsdVersion::ALL.iter().map(|version| version.number()))
        .try_map(|number| XsdVersion::from_number(&number).ok_or("there is no such version"))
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
        let loader = self.xsd.into_iter().fold(loader, Loader::xsd);
        schemas.iter().fold(loader, Loader::schema)
    }
}
