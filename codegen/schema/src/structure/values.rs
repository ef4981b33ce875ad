//! What the attributes of a schema document may hold.

use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::node::{Node, count, words};
use crate::tables::Builtin;
use crate::value::is_value;

/// Checks the trimmed `value` of the attribute `name`. The error says what it should have been.
pub(super) fn check(node: Node<'_>, parent: &str, name: &str, value: &str) -> Result<(), String> {
    let must = |holds: bool, be: &str| if holds { Ok(()) } else { Err(be.to_owned()) };
    let keyword = |all: &str| must(words(all).any(|word| word == value), &one_of(words(all).map(quoted)));
    let methods = |all: &str| {
        let is_list = words(value).all(|word| words(all).any(|method| method == word));
        must(is_list || value == "#all", &format!("\"#all\", or a list of {}", one_of(words(all))))
    };
    match (name, node.kind()) {
        ("id" | "name", _) => must(is_value(Builtin::NcName, value), "a name without a colon or a space"),
        ("substitutionGroup", _) if words(value).count() > 1 => {
            Err("one name; several need XSD 1.1".to_owned())
        }
        ("type" | "ref" | "base" | "itemType" | "refer" | "substitutionGroup", _) => {
            qualified_name(node, value)
        }
        ("memberTypes", _) => words(value).try_for_each(|member| qualified_name(node, member)),
        ("fixed", "element" | "attribute") => Ok(()),
        ("fixed" | "abstract" | "nillable" | "mixed", _) => {
            must(is_value(Builtin::Boolean, value), "\"true\" or \"false\"")
        }
        ("form" | "elementFormDefault" | "attributeFormDefault", _) => keyword("qualified unqualified"),
        ("use", _) => keyword("optional required prohibited"),
        ("processContents", _) => keyword("strict lax skip"),
        ("blockDefault", _) | ("block", "element") => methods("extension restriction substitution"),
        ("finalDefault", _) => methods("extension restriction list union"),
        ("final", "simpleType") => methods("restriction list union"),
        ("final" | "block", _) => methods("extension restriction"),
        ("maxOccurs", "all") => must(count(value) == Some(1), "1"),
        ("minOccurs" | "maxOccurs", kind) if kind == "all" || parent == "all" => {
            must(matches!(count(value), Some(0 | 1)), "0 or 1 for xs:all in XSD 1.0")
        }
        ("maxOccurs", _) => {
            must(value == "unbounded" || count(value).is_some(), "a whole number or \"unbounded\"")
        }
        ("minOccurs", _) | ("value", "length" | "minLength" | "maxLength" | "fractionDigits") => {
            must(count(value).is_some(), "a whole number, 0 or more")
        }
        ("value", "totalDigits") => {
            must(count(value).is_some_and(|digits| digits > 0), "a whole number, 1 or more")
        }
        ("value", "whiteSpace") => keyword("preserve replace collapse"),
        ("namespace", "any" | "anyAttribute") => {
            let is_item = |word| matches!(word, "##local" | "##targetNamespace") || is_namespace(word);
            let is_valid = matches!(value, "##any" | "##other") || words(value).all(is_item);
            must(is_valid, "\"##any\", \"##other\", or a list of URIs, \"##local\" and \"##targetNamespace\"")
        }
        ("namespace" | "targetNamespace", _) => {
            must(is_namespace(value), "a URI; for no namespace, leave it out")
        }
        ("source" | "system", _) => must(is_value(Builtin::AnyUri, value), "a URI"),
        _ => Ok(()),
    }
}

fn is_namespace(text: &str) -> bool {
    !text.is_empty() && !text.starts_with("##") && is_value(Builtin::AnyUri, text)
}

fn qualified_name(node: Node<'_>, name: &str) -> Result<(), String> {
    match name.split_once(':') {
        _ if node.expand(name).is_some() => Ok(()),
        Some((prefix, _)) if is_value(Builtin::QName, name) => {
            Err(format!("a name with a declared prefix, and there is no xmlns:{prefix}"))
        }
        _ => Err("a name, with or without a prefix".to_owned()),
    }
}
