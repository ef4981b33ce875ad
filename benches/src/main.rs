//! The benchmark. `benches/run` builds and starts it.

mod collection;
mod data;
mod games;
mod measure;
mod readers;
mod search;
mod table;

use std::path::Path;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["table", root, "--search", collection @ ..] if collection.len() < 2 => {
            search::print(Path::new(root), collection.first().map(Path::new))
        }
        ["table", root] => table::print(Path::new(root), None),
        ["table", root, collection] => table::print(Path::new(root), Some(Path::new(collection))),
        // Each typed reader is timed as a process of its own.
        ["read", reader, file] => {
            readers::count_problems(reader, Path::new(file)).map(|count| println!("{count}"))
        }
        _ => Err("run benches/run [--search] [COLLECTION]".into()),
    }
}
