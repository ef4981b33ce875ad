//! Copies documents through generated types. `schemas.rs`, made for each batch, lists the modules.
//!
//! Each line of input is a module, `True` for a tolerant read or else `False`, a document and where to
//! write its copy, split by tabs. Each line of output is `ok`, or what went wrong.

use std::error::Error;

type Outcome = Result<(), Box<dyn Error>>;

macro_rules! schemas {
    ($($module:ident)*) => {
        fn copy(module: &str, tolerant: bool, from: &str, to: &str) -> Outcome {
            $(if module == stringify!($module) {
                use generated::$module::AnyDocument;

                let mut options = xsdkit_runtime::Options::default();
                options.tolerant = tolerant;
                let (value, _) = AnyDocument::from_reader_with(std::fs::File::open(from)?, &options)?;
                let xml = value.to_xml().map_err(|error| format!("in writing: {error}"))?;
                std::fs::write(to, &xml)?;
                if AnyDocument::from_xml(&xml)? != value {
                    return Err("the copy reads as another value".into());
                }
                #[cfg(json)]
                if serde_json::from_str::<AnyDocument>(&serde_json::to_string(&value)?)? != value {
                    return Err("the JSON reads as another value".into());
                }
                return Ok(());
            })*
            Err("no such module".into())
        }
    };
}

include!(concat!(env!("BATCH"), "/schemas.rs"));

fn main() -> Outcome {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [module, tolerant, from, to] = line.split('\t').collect::<Vec<_>>()[..] else {
            return Err(line.into());
        };
        match copy(module, tolerant == "True", from, to) {
            Ok(()) => println!("ok"),
            Err(error) => println!("{}", error.to_string().lines().next().unwrap_or_default()),
        }
    }
    Ok(())
}
