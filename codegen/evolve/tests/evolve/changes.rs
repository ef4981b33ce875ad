//! The pairs of schemas in `changes.txt`, in both directions.

use xsdkit_evolve::Verdict;

use crate::{compare, load};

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
            xml += &format!(" {name}='{}'", value.replace('~', " ").replace(';', ","));
        }
        let has_children = words.next_if_eq(&"{").is_some();
        open.extend(has_children.then_some(tag));
        xml += if has_children { ">" } else { "/>" };
    }
    open.iter().rev().fold(xml, |xml, tag| format!("{xml}</{tag}>"))
}

#[test]
fn each_change_has_its_verdict_in_both_directions() {
    let (mut wrong, mut count, mut frame) = (Vec::new(), 0, "$");
    for line in include_str!("changes.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        if let Some(new_frame) = line.strip_prefix("in ") {
            frame = new_frame;
            continue;
        }
        let (expected, sides) = line.split_once(' ').unwrap();
        let (old, new) = sides.trim().split_once("  =>  ").unwrap();
        let schema = |side: &str| {
            let filled = side.split(" $ ").fold(frame.to_owned(), |frame, part| frame.replacen('$', part, 1));
            let words: Vec<_> = filled.split(' ').filter(|word| !matches!(*word, "-" | "$")).collect();
            load("a.xsd", &expand(&words.join(" ")))
        };
        let (old, new) = (schema(old), schema(new));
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
    assert!(wrong.is_empty() && count > 300, "{} of {count}:\n{}", wrong.len(), wrong.join("\n"));
}
