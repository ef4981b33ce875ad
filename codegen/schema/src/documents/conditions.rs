//! Conditional inclusion: leaves out the elements whose `vc:` attributes ask for another processor.

use std::cell::OnceCell;

use xsdkit_runtime::diagnostics::{SourceText, nearest, one_of, quoted};

use super::content::{children, is_named};
use crate::build::facets_of;
use crate::node::words;
use crate::report::CHOOSE_XSD_1_1;
use crate::structure::is_newer;
use crate::tables::{Builtin, Tables};
use crate::tree::{TreeAttribute, TreeElement, TreeNode};
use crate::value::is_value;
use crate::{Finding, XSD_NAMESPACE, XsdVersion};

const VC_NAMESPACE: &str = "http://www.w3.org/2007/XMLSchema-versioning";
const CONDITIONS: [&str; 6] =
    ["minVersion", "maxVersion", "typeAvailable", "typeUnavailable", "facetAvailable", "facetUnavailable"];

/// Removes from `schema` what is meant for other processors, and returns the findings.
/// `is_given` says that the user asked for this file by name, which in XSD 1.0 overrules its root's conditions.
pub(super) fn apply(
    schema: &mut TreeElement,
    source: &SourceText,
    version: XsdVersion,
    is_given: bool,
) -> Vec<Finding> {
    let mut filter = Filter { source, version, builtins: OnceCell::new(), findings: Vec::new() };
    filter.prune(schema);
    // Editors put vc:minVersion="1.1" on the root of schemas that need nothing of 1.1.
    let is_overruled = |condition: &&TreeAttribute| {
        (is_given && !version.has_1_1()) || (is_label(condition) && !uses_newer_syntax(schema, ""))
    };
    if let Some(condition) = filter.unmet(schema).into_iter().find(|condition| !is_overruled(condition)) {
        let (name, value) = (&condition.local, quoted(&condition.value));
        let finding = Finding::warning(
            "skipped-schema",
            format!("this whole schema is skipped, since vc:{name} is {value}"),
        );
        let finding = if is_label(condition) { finding.with_help(CHOOSE_XSD_1_1) } else { finding };
        filter.findings.push(source.place(finding, condition.span.clone()));
        schema.children.clear();
        schema.attributes.retain(|attribute| attribute.local == "targetNamespace");
    }
    filter.findings
}

fn is_label(attribute: &TreeAttribute) -> bool {
    &*attribute.namespace == VC_NAMESPACE
        && attribute.local == "minVersion"
        && attribute.value.trim() == "1.1"
}

pub(super) fn asks_for_1_1(schema: &TreeElement) -> bool {
    schema.attributes.iter().any(is_label)
}

pub(super) fn uses_newer_syntax(element: &TreeElement, parent: &str) -> bool {
    element.local != "annotation"
        && (is_newer(element, parent)
            || children(element).any(|child| uses_newer_syntax(child, &element.local)))
}

struct Filter<'a> {
    source: &'a SourceText,
    version: XsdVersion,
    builtins: OnceCell<Tables>,
    findings: Vec<Finding>,
}

impl Filter<'_> {
    /// The limit on depth bounds the recursion.
    fn prune(&mut self, element: &mut TreeElement) {
        if ["appinfo", "documentation"].iter().any(|kind| is_named(element, XSD_NAMESPACE, kind)) {
            return;
        }
        element.children.retain_mut(|child| {
            let TreeNode::Element(child) = child else { return true };
            let is_kept = self.unmet(child).is_empty();
            if is_kept {
                self.prune(child);
            }
            is_kept
        });
    }

    /// The conditions that do not hold. One that cannot be understood is reported, and holds.
    fn unmet<'e>(&mut self, element: &'e TreeElement) -> Vec<&'e TreeAttribute> {
        let conditions = element.attributes.iter().filter(|attribute| &*attribute.namespace == VC_NAMESPACE);
        let is_unmet = |condition: &&TreeAttribute| match self.holds(condition, element) {
            Ok(holds) => !holds,
            Err(help) => {
                let name = quoted(&condition.local);
                let finding = match self.version.has_1_1() && CONDITIONS.contains(&condition.local.as_str()) {
                    true => {
                        Finding::error("schema-syntax", format!("the condition {name} has a wrong value"))
                    }
                    false => Finding::warning("no-effect", format!("the condition {name} is ignored")),
                };
                self.findings.push(self.source.place(finding.with_help(help), condition.span.clone()));
                false
            }
        };
        conditions.filter(is_unmet).collect()
    }

    fn is_builtin_type(&self, local: &str) -> bool {
        let builtins = self.builtins.get_or_init(|| Tables::for_version(self.version));
        builtins.types.iter().filter_map(|ty| ty.name.as_ref()).any(|name| name.local == local)
    }

    /// The error is advice.
    fn holds(&self, condition: &TreeAttribute, element: &TreeElement) -> Result<bool, String> {
        let value = condition.value.trim();
        let version = || {
            let number = value.parse::<f64>().ok().filter(|_| is_value(Builtin::Decimal, value));
            number.ok_or_else(|| "give it a decimal number, such as \"1.1\"".to_owned())
        };
        let are_available = |is_known: &dyn Fn(&str) -> bool| {
            words(value).try_fold(true, |all, name| {
                let (prefix, local) = name.split_once(':').unwrap_or(("", name));
                match element.scope.resolve(prefix).filter(|_| is_value(Builtin::QName, name)) {
                    Some(namespace) => Ok(all && namespace == XSD_NAMESPACE && is_known(local)),
                    None => Err(format!("{} is not a name with a declared prefix", quoted(name))),
                }
            })
        };
        let is_facet = |local: &str| facets_of(self.version).contains(&local);
        let is_type = |local: &str| self.is_builtin_type(local);
        let own = if self.version.has_1_1() { 1.1 } else { 1.0 };
        match condition.local.as_str() {
            "minVersion" => Ok(version()? <= own),
            "maxVersion" => Ok(own < version()?),
            "typeAvailable" => are_available(&is_type),
            "typeUnavailable" => Ok(!are_available(&is_type)?),
            "facetAvailable" => are_available(&is_facet),
            "facetUnavailable" => Ok(!are_available(&is_facet)?),
            other => Err(match nearest(other, CONDITIONS) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("expected {}", one_of(CONDITIONS)),
            }),
        }
    }
}
