//! What the attributes of a schema document may hold.

use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::node::{Node, count, words};
use crate::tables::Builtin;
use crate::value::{is_value, is_value_in};

/// Checks the trimmed `value` of the attribute `name`. The error says what it should have been.
pub(super) fn check(node: Node<'_>, parent: &str, name: &str, value: &str) -> Result<(), String> {
    let must = |holds: bool, be: &str| if holds { Ok(()) } else { Err(be.to_owned()) };
    let keyword = |all: &str| must(words(all).any(|word| word == value), &one_of(words(all).map(quoted)));
    let methods = |all: &str| {
        let is_list = words(value).all(|word| words(all).any(|method| method == word));
        must(is_list || value == "#all", &format!("\"#all\", or a list of {}", one_of(words(all))))
    };
    let is_uri = |text: &str| is_value_in(node.document.version, Builtin::AnyUri, text);
    let is_namespace = |text: &str| !text.is_empty() && !text.starts_with("##") && is_uri(text);
    let is_listed = |word: &str| matches!(word, "##local" | "##targetNamespace") || is_namespace(word);
    match (name, node.kind()) {
        ("id" | "name", _) => must(is_value(Builtin::NcName, value), "a name without a colon or a space"),
        ("substitutionGroup", _) if node.has_1_1() => {
            words(value).try_for_each(|head| qualified_name(node, head))
        }
        ("substitutionGroup", _) if words(value).count() > 1 => {
            Err("one name; several need XSD 1.1".to_owned())
        }
        ("type" | "ref" | "base" | "itemType" | "refer" | "substitutionGroup" | "defaultAttributes", _) => {
            qualified_name(node, value)
        }
        ("memberTypes", _) => words(value).try_for_each(|member| qualified_name(node, member)),
        ("fixed", "element" | "attribute") => Ok(()),
        ("fixed" | "abstract" | "nillable" | "mixed" | "inheritable", _)
        | ("defaultAttributesApply" | "appliesToEmpty", _) => {
            must(is_value(Builtin::Boolean, value), "\"true\" or \"false\"")
        }
        ("form" | "elementFormDefault" | "attributeFormDefault", _) => keyword("qualified unqualified"),
        ("mode", "openContent") => keyword("interleave suffix none"),
        ("mode", _) => keyword("interleave suffix"),
        ("value", "explicitTimezone") => keyword("required prohibited optional"),
        ("use", _) => keyword("optional required prohibited"),
        ("processContents", _) => keyword("strict lax skip"),
        ("blockDefault", _) | ("block", "element") => methods("extension restriction substitution"),
        ("finalDefault", _) => methods("extension restriction list union"),
        ("final", "simpleType") if node.has_1_1() => methods("extension restriction list union"),
        ("final", "simpleType") => methods("restriction list union"),
        ("final" | "block", _) => methods("extension restriction"),
        ("maxOccurs", "all") if !node.has_1_1() => must(count(value) == Some(1), "1"),
        ("minOccurs" | "maxOccurs", "all") => must(matches!(count(value), Some(0 | 1)), "0 or 1 for xs:all"),
        ("minOccurs" | "maxOccurs", "group") if parent == "all" => {
            must(count(value) == Some(1), "1 in xs:all")
        }
        ("minOccurs" | "maxOccurs", _) if parent == "all" && !node.has_1_1() => {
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
            let is_valid = matches!(value, "##any" | "##other") || words(value).all(is_listed);
            must(is_valid, "\"##any\", \"##other\", or a list of URIs, \"##local\" and \"##targetNamespace\"")
        }
        ("notNamespace", _) => must(
            !value.is_empty() && words(value).all(is_listed),
            "a list of URIs, \"##local\" and \"##targetNamespace\"",
        ),
        ("notQName", kind) => words(value).try_for_each(|word| match word {
            "##defined" => Ok(()),
            "##definedSibling" if kind == "any" => Ok(()),
            _ => qualified_name(node, word).map_err(|be| format!("a list of \"##defined\" and of {be}")),
        }),
        ("xpathDefaultNamespace", _) => must(
            value.is_empty() || value == "##defaultNamespace" || is_listed(value),
            "a URI, \"##targetNamespace\", \"##defaultNamespace\" or \"##local\"",
        ),
        ("namespace" | "targetNamespace", _) => {
            must(is_namespace(value), "a URI; for no namespace, leave it out")
        }
        ("source" | "system", _) => must(is_uri(value), "a URI"),
        _ => Ok(()),
    }
}

/// Whether only XSD 1.1 allows this value of the attribute `name`.
pub(super) fn is_newer(kind: &str, parent: &str, name: &str, value: &str) -> bool {
    match name {
        "substitutionGroup" => words(value).count() > 1,
        "minOccurs" | "maxOccurs" if parent == "all" => value == "unbounded" || count(value) > Some(1),
        "final" => kind == "simpleType" && words(value).any(|method| method == "extension"),
        _ => false,
    }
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
