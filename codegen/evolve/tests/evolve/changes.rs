//! The pairs of schemas in `changes.txt` and `changes-1.1.txt`, in both directions.

use xsdkit_evolve::Verdict;
use xsdkit_schema::XsdVersion;

use crate::{compare, try_load_as};

/// Spells out the shorthands that the file's head lists.
fn expand(line: &str) -> String {
    let mut words = line.split(' ').peekable();
    let mut xml = String::new();
    let mut open = Vec::new();
    while let Some(word) = words.next() {
        if word == "}" {
            xml += &format!("</{}>", open.pop().unwrap());
            continue;
        }
        let (head, attributes) = word.split_once(',').unwrap_or((word, ""));
        let (tag, value) = head.split_once('=').map_or((head, None), |(tag, value)| (tag, Some(value)));
        let (tag, main) = match tag {
            "e" => ("element", "name"),
            "a" => ("attribute", "name"),
            "ct" => ("complexType", "name"),
            "st" => ("simpleType", "name"),
            "seq" => ("sequence", ""),
            "of" => ("restriction", "base"),
            "open" => ("openContent", "mode"),
            "alt" => ("alternative", "test"),
            "assert" | "assertion" => (tag, "test"),
            "extension" => (tag, "base"),
            "list" => (tag, "itemType"),
            "union" => (tag, "memberTypes"),
            "any" | "anyAttribute" => (tag, "processContents"),
            "selector" | "field" => (tag, "xpath"),
            "key" | "unique" | "keyref" | "group" => (tag, "name"),
            _ => (tag, "value"),
        };
        xml += &format!("<{tag}");
        let others = attributes.split(',').filter_map(|attribute| attribute.split_once('='));
        for (name, value) in value.map(|value| (main, value)).into_iter().chain(others) {
            let name = match name {
                "min" => "minOccurs",
                "max" => "maxOccurs",
                _ => name,
            };
            let value = if name == "maxOccurs" && value == "*" { "unbounded" } else { value };
            let value = if name == "test" { &value.replace('`', "\"").replace('%', "$") } else { value };
            xml += &format!(" {name}='{}'", value.replace('~', " ").replace(';', ",").replace('<', "&lt;"));
        }
        let has_children = words.next_if_eq(&"{").is_some();
        open.extend(has_children.then_some(tag));
        xml += if has_children { ">" } else { "/>" };
    }
    open.iter().rev().fold(xml, |xml, tag| format!("{xml}</{tag}>"))
}

#[test]
fn each_change_has_its_verdict_in_both_directions() {
    check(include_str!("changes.txt"), XsdVersion::V1_0, 300);
}

#[test]
fn each_change_in_xsd_1_1_has_its_verdict_in_both_directions() {
    check(include_str!("changes-1.1.txt"), XsdVersion::V1_1, 200);
}

fn check(cases: &str, version: XsdVersion, least: usize) {
    let (mut wrong, mut count, mut frame) = (Vec::new(), 0, "$");
    for line in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(new_frame) = line.strip_prefix("in ") {
            frame = new_frame;
            continue;
        }
        let (expected, sides) = line.split_once(' ').unwrap();
        let (old, new) = sides.trim().split_once("  =>  ").unwrap();
        let schema = |side: &str| {
            let (version, side) =
                side.strip_prefix("1.0 ").map_or((version, side), |side| (XsdVersion::V1_0, side));
            let filled = side.split(" $ ").fold(frame.to_owned(), |frame, part| frame.replacen('$', part, 1));
            let words: Vec<_> = filled.split(' ').filter(|word| !matches!(*word, "-" | "$")).collect();
            try_load_as(version, "a.xsd", &expand(&words.join(" ")))
        };
        let (old, new) = match (schema(old), schema(new)) {
            (Ok(old), Ok(new)) => (old, new),
            (Err(error), _) | (_, Err(error)) => {
                wrong.push(format!("{line}\n  {error}"));
                continue;
            }
        };
        for ((old, new), letter) in [(&old, &new), (&new, &old)].into_iter().zip(expected.chars()) {
            let (verdict, findings) = compare(old, new);
            let wanted = match letter {
                'S' => Verdict::Safe,
                'B' => Verdict::Breaks,
                _ => Verdict::Undecided,
            };
            wrong.extend(
                (verdict != wanted)
                    .then(|| format!("{line}\n  {verdict:?}, not {wanted:?}: {:?}", findings.first())),
            );
            count += 1;
        }
    }
    assert!(wrong.is_empty() && count > least, "{} of {count}:\n{}", wrong.len(), wrong.join("\n"));
}
