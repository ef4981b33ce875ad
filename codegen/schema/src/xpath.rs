//! The subset of XPath that selectors and fields are written in.

use xsdkit_runtime::diagnostics::quoted;

use crate::node::SPACES;
use crate::tables::{Builtin, Name, NameTest, NamespaceId, Path};
use crate::value::is_value;

/// Reads the alternatives of a selector or a field. `resolve` gives the namespace of a prefix,
/// and `default` is that of an element name without one.
pub(crate) fn parse(
    text: &str,
    is_field: bool,
    default: NamespaceId,
    resolve: &mut dyn FnMut(&str) -> Option<NamespaceId>,
) -> Result<Vec<Path>, String> {
    text.split('|').map(|path| parse_path(path.trim_matches(SPACES), is_field, default, resolve)).collect()
}

/// What follows `token` at the start of `text`.
fn after<'a>(text: &'a str, token: &str) -> Option<&'a str> {
    text.strip_prefix(token).map(|rest| rest.trim_start_matches(SPACES))
}

fn parse_path(
    text: &str,
    is_field: bool,
    default: NamespaceId,
    resolve: &mut dyn FnMut(&str) -> Option<NamespaceId>,
) -> Result<Path, String> {
    let descendants = after(text, ".").and_then(|rest| after(rest, "//"));
    let rest = descendants.unwrap_or(text);
    if rest.contains("//") {
        return Err("\"//\" is allowed only as \".//\" at the start of a path".to_owned());
    }
    if text.starts_with('/') {
        return Err("a path is relative to its element, and cannot start with \"/\"".to_owned());
    }
    let mut path = Path { any_depth: descendants.is_some(), steps: Vec::new(), attribute: None };
    for step in rest.split('/').map(|step| step.trim_matches(SPACES)) {
        let on_axis = |axis| after(step, axis).and_then(|rest| after(rest, "::"));
        if path.attribute.is_some() {
            return Err("nothing can follow an attribute".to_owned());
        } else if let Some(test) = after(step, "@").or(on_axis("attribute")) {
            if !is_field {
                return Err("a selector selects elements; only a field can name an attribute".to_owned());
            }
            path.attribute = Some(name_test(test, NamespaceId::NONE, resolve)?);
        } else if step != "." {
            path.steps.push(name_test(on_axis("child").unwrap_or(step), default, resolve)?);
        }
    }
    Ok(path)
}

fn name_test(
    text: &str,
    default: NamespaceId,
    resolve: &mut dyn FnMut(&str) -> Option<NamespaceId>,
) -> Result<NameTest, String> {
    let (prefix, local) = text.split_once(':').map_or((None, text), |(prefix, local)| (Some(prefix), local));
    let is_name = |part| is_value(Builtin::NcName, part);
    if text.is_empty() {
        return Err("a step is missing".to_owned());
    }
    if !prefix.is_none_or(is_name) || !(local == "*" || is_name(local)) {
        return Err(format!(
            "{} is not a name, \"*\" or \".\", which are the only steps allowed",
            quoted(text)
        ));
    }
    let namespace = prefix
        .map(|prefix| resolve(prefix).ok_or_else(|| format!("the prefix {} is not declared", quoted(prefix))))
        .transpose()?;
    Ok(match (namespace, local) {
        (None, "*") => NameTest::Any,
        (Some(namespace), "*") => NameTest::Namespace(namespace),
        _ => NameTest::Name(Name { namespace: namespace.unwrap_or(default), local: local.to_owned() }),
    })
}
