//! Prints xsd-parser's types for the schema that is its argument, with their XML reader and writer.

use std::error::Error;
use std::path::Path;

use xsd_parser::config::{GeneratorFlags, OptimizerFlags, Resolver, Schema};

fn main() -> Result<(), Box<dyn Error>> {
    let schema = std::env::args().nth(1).ok_or("name a schema")?;
    let mut config = xsd_parser::Config::default()
        .with_schema(Schema::File(Path::new(&schema).canonicalize()?))
        .with_optimizer_flags(OptimizerFlags::all() - OptimizerFlags::REMOVE_DUPLICATES)
        .with_generator_flags(GeneratorFlags::FLATTEN_CONTENT | GeneratorFlags::USE_MODULES)
        .with_element_postfix("Element")
        .with_quick_xml();
    config.parser.resolver = vec![Resolver::File];
    println!("{}", xsd_parser::generate(config)?);
    Ok(())
}
