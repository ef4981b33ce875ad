//! Inputs that are easy to misread, in `tests/faults`, and the tables there of what they must give.
//!
//! Each `.tsv` file has a header and five columns: the command, its exit status, a pattern that its
//! output must have, one that it must not have or `-`, and why.

use std::fs;

use regex_lite::Regex;

use crate::command;

const FOLDER: &str = "tests/faults";

/// What is wrong with the outcome of a row, if anything.
fn failure(row: &str) -> Option<String> {
    let [arguments, exit, wanted, unwanted, why] = row.split('\t').collect::<Vec<_>>()[..] else {
        panic!("this row does not have five columns: {row}")
    };
    let output = command(&arguments.split(' ').collect::<Vec<_>>()).current_dir(FOLDER).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let has = |pattern| Regex::new(pattern).unwrap().is_match(&text);
    let is_right =
        output.status.code() == exit.parse().ok() && has(wanted) && (unwanted == "-" || !has(unwanted));
    (!is_right).then(|| format!("{arguments} ({why}) ended with {}:\n{text}", output.status))
}

#[test]
fn every_row_has_its_answer() {
    let paths = fs::read_dir(FOLDER).unwrap().map(|entry| entry.unwrap().path());
    let tables = paths.filter(|path| path.extension().is_some_and(|extension| extension == "tsv"));
    let tables: Vec<_> = tables.map(|path| fs::read_to_string(path).unwrap()).collect();
    let failures: Vec<_> =
        tables.iter().flat_map(|table| table.lines().skip(1)).filter_map(failure).collect();
    assert!(!tables.is_empty() && failures.is_empty(), "{}", failures.join("\n"));
}
