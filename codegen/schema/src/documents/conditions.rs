//! Conditional inclusion: leaves out the elements whose `vc:` attributes ask for another processor.

use std::sync::LazyLock;

use xsdkit_runtime::diagnostics::{SourceText, nearest, one_of, quoted};

use super::content::{children, is_named};
use crate::build::FACETS;
use crate::node::words;
use crate::structure::is_newer;
use crate::tables::{Builtin, Tables};
use crate::tree::{TreeAttribute, TreeElement, TreeNode};
use crate::value::is_value;
use crate::{Finding, XSD_NAMESPACE};

const VC_NAMESPACE: &str = "http://www.w3.org/2007/XMLSchema-versioning";
const CONDITIONS: [&str; 6] =
    ["minVersion", "maxVersion", "typeAvailable", "typeUnavailable", "facetAvailable", "facetUnavailable"];
/// The version of XML Schema that is implemented.
const VERSION: f64 = 1.0;

/// Removes from `schema` what is meant for other processors, and returns the warnings.
/// `is_given` says that the user asked for this file by name, which overrules its root's conditions.
pub(super) fn apply(schema: &mut TreeElement, source: &SourceText, is_given: bool) -> Vec<Finding> {
    let mut filter = Filter { source, warnings: Vec::new() };
    filter.prune(schema);
    // Editors put vc:minVersion="1.1" on the root of schemas that need nothing of 1.1.
    let is_label = |condition: &&TreeAttribute| {
        condition.local == "minVersion" && condition.value.trim() == "1.1" && !uses_newer_syntax(schema, "")
    };
    let unmet = filter.unmet(schema).into_iter().find(|condition| !is_given && !is_label(condition));
    if let Some(condition) = unmet {
        let (name, value) = (&condition.local, quoted(&condition.value));
        let message = format!("this whole schema is skipped, since vc:{name} is {value}");
        filter
            .warnings
            .push(source.place(Finding::warning("skipped-schema", message), condition.span.clone()));
        schema.children.clear();
        schema.attributes.retain(|attribute| attribute.local == "targetNamespace");
    }
    filter.warnings
}

fn uses_newer_syntax(element: &TreeElement, parent: &str) -> bool {
    element.local != "annotation"
        && (is_newer(element, parent)
            || children(element).any(|child| uses_newer_syntax(child, &element.local)))
}

fn is_builtin_type(local: &str) -> bool {
    static BUILTINS: LazyLock<Tables> = LazyLock::new(Tables::with_builtins);
    BUILTINS.types.iter().filter_map(|ty| ty.name.as_ref()).any(|name| name.local == local)
}

struct Filter<'a> {
    source: &'a SourceText,
    warnings: Vec<Finding>,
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

    /// The conditions that do not hold. One that cannot be understood gets a warning, and holds.
    fn unmet<'e>(&mut self, element: &'e TreeElement) -> Vec<&'e TreeAttribute> {
        let conditions = element.attributes.iter().filter(|attribute| &*attribute.namespace == VC_NAMESPACE);
        let is_unmet = |condition: &&TreeAttribute| match holds(condition, element) {
            Ok(holds) => !holds,
            Err(help) => {
                let message = format!("the condition {} is ignored", quoted(&condition.local));
                let finding = Finding::warning("no-effect", message).with_help(help);
                self.warnings.push(self.source.place(finding, condition.span.clone()));
                false
            }
        };
        conditions.filter(is_unmet).collect()
    }
}

/// The error is advice.
fn holds(condition: &TreeAttribute, element: &TreeElement) -> Result<bool, String> {
    let value = condition.value.trim();
    let version = || {
        let number = value.parse::<f64>().ok().filter(|_| is_value(Builtin::Decimal, value));
        number.ok_or_else(|| "give it a decimal number, such as \"1.1\"".to_owned())
    };
    let are_available = |is_known: fn(&str) -> bool| {
        words(value).try_fold(true, |all, name| {
            let (prefix, local) = name.split_once(':').unwrap_or(("", name));
            match element.scope.resolve(prefix).filter(|_| is_value(Builtin::QName, name)) {
                Some(namespace) => Ok(all && namespace == XSD_NAMESPACE && is_known(local)),
                None => Err(format!("{} is not a name with a declared prefix", quoted(name))),
            }
        })
    };
    let is_facet = |local: &str| FACETS.contains(&local);
    match condition.local.as_str() {
        "minVersion" => Ok(version()? <= VERSION),
        "maxVersion" => Ok(VERSION < version()?),
        "typeAvailable" => are_available(is_builtin_type),
        "typeUnavailable" => Ok(!are_available(is_builtin_type)?),
        "facetAvailable" => are_available(is_facet),
        "facetUnavailable" => Ok(!are_available(is_facet)?),
        other => Err(match nearest(other, CONDITIONS) {
            Some(meant) => format!("did you mean {}?", quoted(meant)),
            None => format!("expected {}", one_of(CONDITIONS)),
        }),
    }
}
