//! Functions on nodes and qualified names.

use std::sync::Arc;

use super::uris::{resolve, uri};
use super::{Call, Function, function, present};
use crate::XML_NAMESPACE;
use crate::value::Builtin;
use crate::xpath::atomic::{Atomic, Value};
use crate::xpath::axes::NodeId;
use crate::xpath::error::{Result, fail, type_error};
use crate::xpath::item::{Item, Sequence, many, one};
use crate::xpath::tree::{NodeKind, NodeName};

pub(super) const ALL: &[Function] = &[
    function("data", 1, 1, |call| many(call.values(0)?)),
    function("node-name", 1, 1, |call| many(node_name(call)?)),
    function("name", 0, 1, |call| one(node_name(call)?.map(|name| name.to_text()).unwrap_or_default())),
    function("local-name", 0, 1, |call| one(name_parts(call)?.2)),
    function("namespace-uri", 0, 1, |call| one(uri(name_parts(call)?.0))),
    function("nilled", 1, 1, |call| {
        let (node, view) = (call.node(0)?, call.evaluator.view);
        many(node.filter(|node| view.kind(*node) == NodeKind::Element).map(|node| view.is_nil(node)))
    }),
    function("root", 0, 1, |call| {
        Ok(call.node(0)?.and(call.evaluator.view.root()).map(Item::Node).into_iter().collect())
    }),
    function("base-uri", 0, 1, base_uri),
    function("document-uri", 1, 1, |call| call.node(0).map(|_| Vec::new())),
    function("lang", 1, 2, lang),
    function("id", 1, 2, needs_document),
    function("idref", 1, 2, needs_document),
    function("element-with-id", 1, 2, needs_document),
    function("QName", 2, 2, |call| {
        let (namespace, text) = (call.text(0)?, call.required_text(1)?);
        if namespace.is_empty() && text.contains(':') {
            return fail("FOCA0002", "a name with a prefix needs a namespace");
        }
        one(Atomic::resolve_name(&text, "FOCA0002", |_| Some(&namespace))?)
    }),
    function("resolve-QName", 2, 2, |call| {
        let Some(text) = call.optional_text(0)? else { return Ok(Vec::new()) };
        let bindings = in_scope(call, 1)?;
        one(Atomic::resolve_name(text.trim_ascii(), "FOCA0002", |prefix| look_up(&bindings, prefix))?)
    }),
    function("prefix-from-QName", 1, 1, |call| {
        let name = qualified_name(call)?.filter(|name| !name.prefix.is_empty());
        many(name.map(|name| Atomic::text(Builtin::NcName, &name.prefix)))
    }),
    function("local-name-from-QName", 1, 1, |call| {
        many(qualified_name(call)?.map(|name| Atomic::text(Builtin::NcName, &name.local)))
    }),
    function("namespace-uri-from-QName", 1, 1, |call| {
        many(qualified_name(call)?.map(|name| uri(&name.namespace)))
    }),
    function("namespace-uri-for-prefix", 2, 2, |call| {
        many(look_up(&in_scope(call, 1)?, &call.text(0)?).map(uri))
    }),
    function("in-scope-prefixes", 1, 1, |call| {
        many(in_scope(call, 0)?.into_iter().map(|(_, prefix, _)| prefix))
    }),
];

fn name_parts<'a>(call: &mut Call<'_, 'a>) -> Result<(&'a str, &'a str, &'a str)> {
    Ok(call.node(0)?.map(|node| call.evaluator.view.name(node)).unwrap_or_default())
}

fn node_name(call: &mut Call) -> Result<Option<Atomic>> {
    let (namespace, prefix, local) = name_parts(call)?;
    call.evaluator.budget.scan(namespace.len())?;
    Ok((!local.is_empty()).then(|| Atomic::name(namespace, prefix, local)))
}

fn qualified_name(call: &mut Call) -> Result<Option<Arc<NodeName>>> {
    Ok(match call.optional(0, Builtin::QName)? {
        Some(Atomic { value: Value::Name(name), .. }) => Some(name),
        _ => None,
    })
}

fn in_scope<'a>(call: &mut Call<'_, 'a>, index: usize) -> Result<Vec<(NodeId, &'a str, &'a str)>> {
    let (element, view) = (present(call.node(index)?, index)?, call.evaluator.view);
    match view.kind(element) {
        NodeKind::Element => view.in_scope(element, &mut call.evaluator.budget),
        _ => type_error(format!("argument {} must be an element", index + 1)),
    }
}

fn look_up<'a>(bindings: &[(NodeId, &str, &'a str)], prefix: &str) -> Option<&'a str> {
    bindings.iter().find(|(_, bound, _)| *bound == prefix).map(|(.., namespace)| *namespace)
}

/// The values of `xml:lang` or `xml:base` at a node and its ancestors, nearest first.
fn inherited(call: &mut Call, node: NodeId, local: &str) -> Result<Vec<Arc<str>>> {
    let (view, budget, mut values) = (call.evaluator.view, &mut call.evaluator.budget, Vec::new());
    for element in view.ancestors_or_self(node) {
        budget.step(1 + view.attributes(element).count())?;
        let is_wanted = |node: &NodeId| matches!(view.name(*node), (XML_NAMESPACE, _, name) if name == local);
        values.extend(
            view.attributes(element).find(is_wanted).map(|node| view.text(node, budget)).transpose()?,
        );
    }
    Ok(values)
}

fn base_uri(call: &mut Call) -> Result<Sequence> {
    let view = call.evaluator.view;
    let Some(node) = call.node(0)?.filter(|node| view.kind(*node) != NodeKind::Namespace) else {
        return Ok(Vec::new());
    };
    let mut base = view.input.file.map(str::to_owned);
    for reference in inherited(call, node, "base")?.iter().rev() {
        let resolved = resolve(reference, &base.unwrap_or_default());
        call.evaluator.budget.scan(resolved.len())?;
        base = Some(resolved);
    }
    many(base.as_deref().map(uri))
}

fn lang(call: &mut Call) -> Result<Sequence> {
    let (wanted, node) = (call.text(0)?.to_lowercase(), present(call.node(1)?, 1)?);
    let language = inherited(call, node, "lang")?.first().map(|language| language.to_lowercase());
    let rest = language.as_ref().and_then(|language| language.strip_prefix(&wanted));
    one(rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('-')))
}

fn needs_document(call: &mut Call) -> Result<Sequence> {
    call.texts(0)?;
    present(call.node(1)?, 1)?;
    fail("FODC0001", "there is no document to search, since the element is seen alone")
}
