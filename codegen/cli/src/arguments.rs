//! Flags that several commands have. Doc comments here are their help.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use xsdkit_runtime::Limits;
use xsdkit_schema::Loader;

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
        schemas.iter().fold(loader, Loader::schema)
    }
}
