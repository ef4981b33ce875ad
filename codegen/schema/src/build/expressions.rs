//! The XPath expressions of assertions and type alternatives.

use std::path::Path;

use xsdkit_runtime::Limits;

use super::Builder;
use crate::Finding;
use crate::node::Node;
use crate::symbols::Space;
use crate::tables::{Alternative, ElementId, Expression, ExpressionId, TypeId};

/// The namespace of the element names that have no prefix, in the XPath that `node` holds.
pub(super) fn default_namespace(node: Node<'_>) -> &str {
    let holder = if node.has("xpathDefaultNamespace") { node } else { node.host.root() };
    match holder.get("xpathDefaultNamespace") {
        None | Some("##local") => "",
        Some("##defaultNamespace") => holder.element.scope.resolve("").unwrap_or_default(),
        Some("##targetNamespace") => &node.document.namespace,
        Some(namespace) => namespace,
    }
}

/// Xerces and Saxon each take it from an attribute `message` of their own namespace.
fn message(node: Node<'_>) -> Option<String> {
    let own = node.element.attributes.iter().find(|a| a.local == "message" && !a.namespace.is_empty());
    let text = own.map_or_else(|| node.documentation(), |attribute| attribute.value.clone());
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// The folder is left out, so that generated code does not depend on where it was built.
fn file(node: Node<'_>) -> Option<String> {
    let test =
        node.get("test").filter(|test| test.contains("static-base-uri") || test.contains("resolve-uri"));
    let name = Path::new(test.and(node.document.content.source.file())?).file_name()?;
    Some(name.to_string_lossy().into_owned())
}

impl<'a> Builder<'a, '_> {
    /// The `test` of an `assert`, an `assertion` or an `alternative`. `None` if it has none, or a faulty one.
    pub(super) fn expression(&mut self, node: Node<'a>) -> Option<ExpressionId> {
        let named = node.element.scope.in_force().into_iter().filter(|(prefix, _)| !prefix.is_empty());
        let expression = Expression {
            text: node.get("test")?.to_owned(),
            bindings: named.map(|(prefix, namespace)| (prefix.to_owned(), namespace.to_owned())).collect(),
            default_namespace: default_namespace(node).to_owned(),
            message: message(node),
            file: file(node),
        };
        let copied =
            expression.bindings.iter().map(|(prefix, namespace)| 1 + (prefix.len() + namespace.len()) / 32);
        self.spend(node, copied.sum())?;
        check(node, &expression, self.draft.limits)
            .map_err(|finding| self.report.add(node.at("test"), finding))
            .ok()?;
        self.draft.tables.expressions.push(expression);
        self.draft.expressions.push(node);
        Some(ExpressionId(self.draft.tables.expressions.len() as u32 - 1))
    }

    pub(super) fn build_alternatives(&mut self, id: ElementId, element: Node<'a>) {
        for node in element.newer_children(&["alternative"]) {
            let ty = match node.child(&["simpleType", "complexType"]) {
                Some(inline) => Some(self.reserve_type(inline, None)),
                None => self.resolve(node, "type", Space::Type).map(TypeId),
            };
            let alternative =
                Alternative { test: self.expression(node), ty: ty.unwrap_or_else(|| self.broken_type(node)) };
            self.draft.tables[id].alternatives.push(alternative);
        }
    }
}

#[cfg(feature = "xpath")]
fn check(node: Node<'_>, expression: &Expression, limits: &Limits) -> Result<(), Finding> {
    use xsdkit_runtime::__private::xpath::{self, Role};

    let role = match node.kind() {
        "assert" => Role::Assert,
        "assertion" => Role::Facet,
        _ => Role::Alternative,
    };
    xpath::check(expression, role, limits)
}

#[cfg(not(feature = "xpath"))]
fn check(node: Node<'_>, _: &Expression, _: &Limits) -> Result<(), Finding> {
    let message = format!("xs:{} needs XPath, which this build of xsdkit leaves out", node.kind());
    Err(Finding::error("unsupported-xsd", message).with_help(
        "in Cargo.toml, turn on the feature \"xpath\" of xsdkit-schema, or of both xsdkit-build and xsdkit-runtime",
    ))
}
