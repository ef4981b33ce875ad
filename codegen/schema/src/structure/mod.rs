//! Checks that each schema document is written as XML Schema requires, whatever it means.

mod combinations;
mod rules;
mod values;

use foldhash::HashSet;
use xsdkit_runtime::diagnostics::{nearest, one_of, quoted};

use self::combinations::{check_combinations, check_newer_combinations};
pub(crate) use self::rules::DEFINITIONS;
use self::rules::Slot;
use crate::documents::{Document, describe_namespace};
use crate::node::{Node, Place, SPACES, words};
use crate::report::{CHOOSE_XSD_1_1, Report, needs_xsd_1_1};
use crate::tables::Builtin;
use crate::tree::{TreeAttribute, TreeElement, TreeNode};
use crate::value::is_value;
use crate::{Finding, XML_NAMESPACE, XSD_NAMESPACE};

const CODE: &str = "schema-syntax";

pub(crate) fn check(document: &Document, report: &mut Report) {
    let mut ids = HashSet::default();
    let mut pending = vec![(document.root(), "", false)];
    while let Some((node, parent, is_in_restriction)) = pending.pop() {
        if node.has_1_1() {
            check_newer_combinations(node, parent, is_in_restriction, report);
        }
        let is_in_restriction = match node.kind() {
            "restriction" => {
                node.get("base").and_then(|base| node.expand(base)) != Some((XSD_NAMESPACE, "anyType"))
            }
            kind => is_in_restriction && kind != "complexType",
        };
        check_attributes(node, parent, report);
        check_combinations(node, parent, report);
        if let Some(id) = node.get("id").filter(|&id| !ids.insert(id)) {
            report.error(node.at("id"), CODE, format!("the id {} is used twice in this file", quoted(id)));
        }
        if parent != "annotation" {
            let children = check_children(node, &rules::content(node, parent), report);
            pending.extend(children.into_iter().rev().map(|child| (child, node.kind(), is_in_restriction)));
        }
    }
}

/// Whether `element`, or one of its attributes, is only in XSD 1.1.
pub(crate) fn is_newer(element: &TreeElement, parent: &str) -> bool {
    let is_newer_attribute = |attribute: &TreeAttribute| {
        let TreeAttribute { namespace, local, value, .. } = attribute;
        namespace.is_empty()
            && (words(rules::newer_attributes(&element.local, parent)).any(|name| name == local)
                || values::is_newer(&element.local, parent, local, value.trim_matches(SPACES)))
    };
    rules::is_newer_element(&element.local, parent) || element.attributes.iter().any(is_newer_attribute)
}

fn check_attributes(node: Node<'_>, parent: &str, report: &mut Report) {
    let (required, optional) = rules::attributes(node, parent);
    let id = (parent != "annotation").then_some("id");
    let newer = || words(rules::newer_attributes(node.kind(), parent));
    let allowed =
        || words(required).chain(words(optional)).chain(newer().filter(|_| node.has_1_1())).chain(id);
    let mut is_explained = false;
    for TreeAttribute { namespace, local, value, span } in &node.element.attributes {
        let value = value.trim_matches(SPACES);
        let bad_value = |be| Finding::error(CODE, format!("{local} is {}, but must be {be}", quoted(value)));
        let finding = match &**namespace {
            "" if allowed().any(|name| name == local) => {
                let fault = values::check(node, parent, local, value).err().map(bad_value);
                match !node.has_1_1() && values::is_newer(node.kind(), parent, local, value) {
                    true => fault.map(|fault| fault.with_help(CHOOSE_XSD_1_1)),
                    false => fault,
                }
            }
            "" if newer().any(|name| name == local) => {
                is_explained = true;
                Some(needs_xsd_1_1(&format!("the attribute {local} of xs:{}", node.kind())))
            }
            "" | XSD_NAMESPACE => {
                let message = format!("xs:{} cannot have the attribute {} here", node.kind(), quoted(local));
                let meant = nearest(local, allowed());
                is_explained |= meant.is_some_and(|meant| words(required).any(|name| name == meant));
                Some(Finding::error(CODE, message).with_help(match meant {
                    _ if !namespace.is_empty() => "the attributes of XML Schema take no prefix".to_owned(),
                    Some(meant) => format!("did you mean {}?", quoted(meant)),
                    None => format!("it can have {}", one_of(allowed())),
                }))
            }
            XML_NAMESPACE if local == "lang" && !value.is_empty() && !is_value(Builtin::Language, value) => {
                Some(bad_value("a language tag, such as \"en\"".to_owned()))
            }
            _ => None,
        };
        if let Some(finding) = finding {
            report.add(Place { document: node.document, span: span.clone() }, finding);
        }
    }
    for name in words(required).filter(|name| !node.has(name) && !is_explained) {
        report.error(node, CODE, format!("xs:{} needs the attribute {} here", node.kind(), quoted(name)));
    }
}

/// Returns the children that `node` may have at all, even if they are out of order.
fn check_children<'a>(node: Node<'a>, slots: &[Slot], report: &mut Report) -> Vec<Node<'a>> {
    let has_text = |child: &TreeNode| matches!(child, TreeNode::Text(text) if words(text).next().is_some());
    if node.element.children.iter().any(has_text) {
        let finding = Finding::error(CODE, format!("xs:{} cannot hold text", node.kind()));
        report.add(node, finding.with_help("put it in xs:annotation and xs:documentation, or in a comment"));
    }
    let mut children: Vec<Node<'a>> = Vec::new();
    let (mut next, mut is_explained) = (0, false);
    for child in node.elements() {
        let fits = |slot: &Slot| slot.kinds.contains(&child.kind()) && child.is_xsd();
        match (slots[next..].iter().position(fits), children.last()) {
            (Some(skipped), _) => next += skipped + usize::from(!slots[next + skipped].repeats),
            (None, Some(last)) if slots.iter().any(fits) => {
                let message =
                    format!("xs:{} cannot follow xs:{} in xs:{}", child.kind(), last.kind(), node.kind());
                report.add(child, Finding::error(CODE, message).with_help(describe_order(slots)));
            }
            (None, _) => {
                report.add(child, stranger(child, node.kind(), slots));
                is_explained = true;
                continue;
            }
        }
        children.push(child);
    }
    for slot in slots.iter().filter(|slot| slot.required && !is_explained && node.child(slot.kinds).is_none())
    {
        report.error(node, CODE, format!("xs:{} needs a child: {}", node.kind(), one_of(slot.kinds)));
    }
    children
}

fn describe_order(slots: &[Slot]) -> String {
    let describe =
        |slot: &Slot| format!("{} {}", if slot.repeats { "any" } else { "one" }, one_of(slot.kinds));
    format!("the order is: {}", slots.iter().map(describe).collect::<Vec<_>>().join("; then "))
}

/// The finding for a child that `parent` never has.
fn stranger(child: Node<'_>, parent: &str, slots: &[Slot]) -> Finding {
    let kind = child.kind();
    if !child.is_xsd() {
        let namespace = describe_namespace(&child.element.namespace);
        return Finding::error(
            CODE,
            format!("the element {} in {namespace} is not part of XML Schema", quoted(kind)),
        )
        .with_help("check its prefix; foreign elements belong in xs:appinfo");
    }
    if rules::is_newer_element(kind, parent) && !child.has_1_1() {
        return needs_xsd_1_1(&format!("xs:{kind} in xs:{parent}"));
    }
    let allowed = || slots.iter().flat_map(|slot| slot.kinds).copied();
    let finding = Finding::error(CODE, format!("xs:{parent} cannot have the child {} here", quoted(kind)));
    finding.with_help(match nearest(kind, allowed()) {
        Some(meant) => format!("did you mean {}?", quoted(meant)),
        None => format!("it can have {}", one_of(allowed())),
    })
}
