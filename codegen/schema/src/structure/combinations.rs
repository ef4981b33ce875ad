//! The rules that tie one attribute of a schema document to another, or to a child.

use super::CODE;
use crate::node::Node;
use crate::report::Report;

pub(super) fn check_combinations(node: Node<'_>, parent: &str, report: &mut Report) {
    let mut require = |holds: bool, attribute: &str, rule: &str| {
        if !holds {
            report.error(node.at(attribute), CODE, format!("{} {rule}", node.describe()));
        }
    };
    let is_inline = node.child(&["simpleType", "complexType"]).is_some();
    match node.kind() {
        "element" | "attribute" => {
            require(
                !(node.has("default") && node.has("fixed")),
                "fixed",
                "cannot have both a default and a fixed value",
            );
            require(
                !(node.has("type") && is_inline),
                "type",
                "cannot have both a type attribute and a type inside",
            );
            let is_optional = !matches!(node.get("use"), Some("required" | "prohibited"));
            require(is_optional || !node.has("default"), "use", "has a default, and so must be optional");
        }
        "restriction" if parent == "simpleType" => {
            require(node.has("base") != is_inline, "base", "needs a base or an xs:simpleType, but not both");
        }
        "list" => {
            require(
                node.has("itemType") != is_inline,
                "itemType",
                "needs an itemType or an xs:simpleType, but not both",
            );
        }
        "union" => {
            let has_names = node.get("memberTypes").is_some_and(|names| !names.is_empty());
            require(has_names || is_inline, "memberTypes", "needs memberTypes or an xs:simpleType");
        }
        "notation" => {
            require(node.has("public") || node.has("system"), "", "needs a public or a system identifier")
        }
        _ => {}
    }
    if let (min, Some(max)) = node.occurs()
        && min > max
    {
        require(false, "minOccurs", &format!("has minOccurs {min}, which is greater than maxOccurs {max}"));
    }
}

/// The same for XSD 1.1. `is_in_restriction` says that the nearest complex type restricts another.
pub(super) fn check_newer_combinations(
    node: Node<'_>,
    parent: &str,
    is_in_restriction: bool,
    report: &mut Report,
) {
    let mut require = |holds: bool, attribute: &str, rule: &str| {
        if !holds {
            report.error(node.at(attribute), CODE, format!("{} {rule}", node.describe()));
        }
    };
    match node.kind() {
        "any" | "anyAttribute" => require(
            !(node.has("namespace") && node.has("notNamespace")),
            "notNamespace",
            "cannot have both namespace and notNamespace",
        ),
        "alternative" => require(
            node.has("type") != node.child(&["simpleType", "complexType"]).is_some(),
            "type",
            "needs a type attribute or a type inside, but not both",
        ),
        "restriction" => require(
            node.child(&["openContent"]).is_none()
                || node.child(&["group", "all", "choice", "sequence"]).is_some(),
            "base",
            "needs a particle after its xs:openContent, if only an empty xs:sequence",
        ),
        "complexType" => {
            let is_contradicted = |content: Node<'_>| match content.kind() {
                "simpleContent" => node.flag("mixed"),
                _ => node.has("mixed") && content.has("mixed") && node.flag("mixed") != content.flag("mixed"),
            };
            let content = node.child(&["simpleContent", "complexContent"]);
            require(
                !content.is_some_and(is_contradicted),
                "mixed",
                "and its content disagree on being mixed",
            );
        }
        "element" | "attribute" if node.has("targetNamespace") && parent != "schema" => {
            let is_alone = !node.has("ref") && !node.has("form");
            require(is_alone, "targetNamespace", "cannot have a targetNamespace beside ref or form");
            require(
                is_in_restriction || node.get("targetNamespace") == Some(&node.document.namespace),
                "targetNamespace",
                "can have a targetNamespace other than the schema's only in a restriction of a complex type",
            );
        }
        _ => {}
    }
    if node.kind() == "attribute" && node.get("use") == Some("prohibited") {
        require(!node.has("fixed"), "use", "has a fixed value, and so cannot be prohibited");
    }
    let alternatives: Vec<_> = node.children(&["alternative"]).collect();
    for early in alternatives.iter().rev().skip(1).filter(|alternative| !alternative.has("test")) {
        report.error(*early, CODE, "only the last xs:alternative can be without a test");
    }
}
