//! Generates xsd-parser's types for our schema.

use std::error::Error;
use std::path::Path;

use xsd_parser::config::{GeneratorFlags, OptimizerFlags, Resolver, Schema};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../../schema");
    let mut config = xsd_parser::Config::default()
        .with_schema(Schema::File(Path::new("../../schema/problem.xsd").canonicalize()?))
        .with_optimizer_flags(OptimizerFlags::all() - OptimizerFlags::REMOVE_DUPLICATES)
        .with_generator_flags(GeneratorFlags::FLATTEN_CONTENT | GeneratorFlags::USE_MODULES)
        // Without this, our element `option` shadows `Option`.
        .with_element_postfix("Element")
        .with_quick_xml();
    config.parser.resolver = vec![Resolver::File];
    let out = Path::new(&std::env::var("OUT_DIR")?).join("xsd_parser.rs");
    Ok(std::fs::write(out, xsd_parser::generate(config)?.to_string())?)
}
