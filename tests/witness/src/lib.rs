//! xsd-parser as an independent check on our schema loader, and on the XML that we read and write.
#![cfg(test)]

mod documents;
mod ours;
mod outline;
mod theirs;

use std::path::PathBuf;

/// The files with this extension in these folders of the project.
fn files(folders: &[&str], extension: &str) -> Vec<PathBuf> {
    let entries = folders.iter().flat_map(|folder| std::fs::read_dir(format!("../../{folder}")).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path().canonicalize().unwrap());
    paths.filter(|path| path.extension().is_some_and(|found| found == extension)).collect()
}

/// Where xsd-parser misreads a schema: the file, the component, and what our line has that its line lacks.
const THEIR_FAULTS: [(&str, &str, &str); 2] = [
    // It merges the elements of one name in a sequence.
    ("twice.xsd", "element route:", "string 1..1, stop:"),
    // It trims an enumerated value of type string.
    ("enumerations.xsd", "type mark:", "\" \", "),
];

#[test]
fn both_read_the_same_components_bounds_and_enumerations() {
    let schemas = files(&["schema", "codegen/build/tests/golden"], "xsd");
    assert!(schemas.len() >= 17);
    for schema in schemas {
        let (mut ours, mut theirs) = (ours::outline(&schema), theirs::outline(&schema));
        assert!(!ours.is_empty());
        for (_, component, lost) in THEIR_FAULTS.iter().filter(|(file, ..)| schema.ends_with(file)) {
            let has_it = [&mut ours, &mut theirs].map(|outline| {
                outline.extract_if(.., |line| line.starts_with(component)).next().unwrap().contains(lost)
            });
            assert_eq!(has_it, [true, false], "{component}");
        }
        let [only_ours, only_theirs] = [&ours - &theirs, &theirs - &ours];
        assert_eq!(only_ours, only_theirs, "{}", schema.display());
    }
}
