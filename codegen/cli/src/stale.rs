//! `generate --check`: says what in a stored file is not what would be generated.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use xsdkit_build::__private::abridged;
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::SourceText;

#[derive(Clone, Copy)]
pub(crate) enum FileKind {
    Code,
    Lock,
}

/// The lines of each named part of a file.
type Parts<'t> = BTreeMap<(&'t str, &'t str), Vec<&'t str>>;

/// The name of the part that comes before any other.
const HEADER: &str = "";
const TABLES: &str = "TABLES";

/// Compares line by line, since a checkout may have changed the line endings.
pub(crate) fn check(kind: FileKind, path: &Path, fresh: &str) -> io::Result<Option<Finding>> {
    let name = path.display().to_string();
    let stale =
        |message: &str| Finding::error("stale", message).with_help("run the same command without --check");
    let stored = match std::fs::read(path) {
        Ok(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return Ok(Some(stale("this file has not been generated").in_file(name).at_line(1, 1)));
        }
        Err(error) => return Err(io::Error::other(format!("cannot read {name}: {error}"))),
    };
    if stored.lines().eq(fresh.lines()) {
        return Ok(None);
    }
    let (subject, parts): (_, fn(&str) -> Parts<'_>) = match kind {
        FileKind::Code => ("code", items),
        FileKind::Lock => ("lock", entries),
    };
    let finding = stale(&format!("this {subject} is stale: {}", differences(&parts(&stored), &parts(fresh))));
    let same = stored.lines().zip(fresh.lines()).take_while(|(stored, fresh)| stored == fresh).count();
    let start = stored.split_inclusive('\n').take(same).map(str::len).sum();
    let (finding, span) = (finding.with_label("the first difference is here"), start..start);
    Ok(Some(SourceText::new(Some(&name), stored, 1, 1).place(finding, span)))
}

fn differences(stored: &Parts<'_>, fresh: &Parts<'_>) -> String {
    let only_in = |one: &Parts<'_>, other: &Parts<'_>| -> Vec<String> {
        one.keys().filter(|key| !other.contains_key(*key)).map(|key| key.1.to_owned()).collect()
    };
    let changed = stored.iter().filter(|(key, lines)| fresh.get(*key).is_some_and(|fresh| fresh != *lines));
    let changed = changed.map(|(key, _)| key.1.to_owned()).collect();
    let mut clauses = Vec::new();
    let mut others = Vec::new();
    for (verb, mut names) in
        [("add", only_in(fresh, stored)), ("remove", only_in(stored, fresh)), ("change", changed)]
    {
        others.extend(names.extract_if(.., |name| [HEADER, TABLES].contains(&name.as_str())));
        clauses.extend((!names.is_empty()).then(|| format!("{verb} {}", abridged(names))));
    }
    clauses.extend(others.into_iter().map(|part| {
        if part == TABLES { "change the rules that documents are validated by" } else { "change the header" }
            .to_owned()
    }));
    if clauses.is_empty() {
        clauses.push("change only its order or layout".to_owned());
    }
    format!("generating would {}", clauses.join("; "))
}

/// Each type of generated code, from its documentation to the end of its last `impl`.
fn items(code: &str) -> Parts<'_> {
    let (mut parts, mut current, mut leading) = (Parts::new(), HEADER, Vec::new());
    for line in code.lines().filter(|line| !line.is_empty()) {
        leading.push(line);
        let item = line.strip_prefix("    ").filter(|_| current != TABLES).unwrap_or_default();
        if item.starts_with("///") || item.starts_with("#[") {
            continue;
        }
        if let Some(rest) =
            ["pub struct ", "pub enum ", "pub type "].iter().find_map(|start| item.strip_prefix(start))
        {
            current = rest.split([' ', '(', '<', ';']).next().unwrap_or(rest);
        } else if item.starts_with("static TABLES") {
            current = TABLES;
        }
        parts.entry(("", current)).or_default().append(&mut leading);
    }
    parts
}

/// Each name of a lock, by its section.
fn entries(lock: &str) -> Parts<'_> {
    let (mut parts, mut section) = (Parts::new(), "");
    for line in lock.lines().filter(|line| !line.is_empty()) {
        match line.strip_prefix('"').and_then(|rest| rest.split_once('"')) {
            Some((name, _)) => parts.entry((section, name)).or_default().push(line),
            None if line.starts_with('[') => section = line,
            None => parts.entry(("", HEADER)).or_default().push(line),
        }
    }
    parts
}
