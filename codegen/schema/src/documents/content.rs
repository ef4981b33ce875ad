//! The schemas that one file holds: an XSD file is one, and a WSDL 1.1 file may have several.

use xsdkit_runtime::diagnostics::{SourceText, quoted};

use super::describe_namespace;
use crate::tree::{Tree, TreeElement, TreeNode};
use crate::{Finding, XSD_NAMESPACE};

const WSDL_NAMESPACE: &str = "http://schemas.xmlsoap.org/wsdl/";
const WSDL_2_NAMESPACE: &str = "http://www.w3.org/ns/wsdl";

pub(crate) struct FileContent {
    pub source: SourceText,
    /// The `xs:schema` elements.
    pub schemas: Vec<TreeElement>,
    pub is_wsdl: bool,
    pub wsdl_imports: Vec<TreeElement>,
}

pub(super) fn is_named(element: &TreeElement, namespace: &str, local: &str) -> bool {
    element.local == local && &*element.namespace == namespace
}

pub(super) fn attribute<'a>(element: &'a TreeElement, name: &str) -> Option<&'a str> {
    let found = element.attributes.iter().find(|a| a.local == name && a.namespace.is_empty());
    found.map(|attribute| attribute.value.trim())
}

pub(super) fn target_namespace(schema: &TreeElement) -> &str {
    attribute(schema, "targetNamespace").unwrap_or_default()
}

pub(super) fn children(element: &TreeElement) -> impl Iterator<Item = &TreeElement> {
    element.children.iter().filter_map(|child| match child {
        TreeNode::Element(inner) => Some(inner),
        TreeNode::Text(_) => None,
    })
}

fn into_children(element: TreeElement) -> impl Iterator<Item = TreeElement> {
    element.children.into_iter().filter_map(|child| match child {
        TreeNode::Element(inner) => Some(inner),
        TreeNode::Text(_) => None,
    })
}

impl FileContent {
    pub(super) fn of(Tree { source, root, .. }: Tree) -> Result<Self, Finding> {
        if is_named(&root, XSD_NAMESPACE, "schema") {
            return Ok(Self { source, schemas: vec![root], is_wsdl: false, wsdl_imports: Vec::new() });
        }
        if !is_named(&root, WSDL_NAMESPACE, "definitions") {
            return Err(not_a_schema(&source, &root));
        }
        let (wsdl_imports, others): (Vec<_>, Vec<_>) =
            into_children(root).partition(|child| is_named(child, WSDL_NAMESPACE, "import"));
        let types = others.into_iter().filter(|child| is_named(child, WSDL_NAMESPACE, "types"));
        let schemas: Vec<_> = types.flat_map(into_children).filter(|child| child.local == "schema").collect();
        if let Some(other) = schemas.iter().find(|schema| &*schema.namespace != XSD_NAMESPACE) {
            let message = format!("this schema is in {}", describe_namespace(&other.namespace));
            let finding = Finding::error("not-a-schema", message)
                .with_help(format!("XML Schema has the namespace \"{XSD_NAMESPACE}\""));
            return Err(source.place(finding, other.span.clone()));
        }
        Ok(Self { source, schemas, is_wsdl: true, wsdl_imports })
    }
}

fn not_a_schema(source: &SourceText, root: &TreeElement) -> Finding {
    let (local, namespace) = (quoted(&root.local), describe_namespace(&root.namespace));
    let help = match &*root.namespace {
        WSDL_2_NAMESPACE => "only WSDL 1.1 is read: copy the xs:schema into a file of its own".to_owned(),
        _ => format!("a schema starts with <xs:schema xmlns:xs=\"{XSD_NAMESPACE}\">"),
    };
    let finding = Finding::error("not-a-schema", format!("the root element is {local} in {namespace}"));
    source.place(finding.with_help(help), root.span.clone())
}
