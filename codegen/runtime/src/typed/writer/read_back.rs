//! Holds written XML to the value that it came from.
//!
//! In XSD 1.1 valid XML can mean another value: an element's attributes select its type, and one name
//! may fit a declaration, a wildcard and open content. So the validator is asked how it reads each
//! element.

use foldhash::HashMap;

use crate::finding::{printable, quoted};
use crate::schema::{OPEN, Schema};
use crate::tables::{Content, ElementId, Tables, Term, TypeId};
use crate::tape::{Node, NodeKind};
use crate::typed::alternatives::{TypeVariant, variant_of};
use crate::validate::raw_tape;
use crate::{Finding, Limits};

/// The kind of field that holds an element.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Declared,
    Wildcard,
    Open,
    /// It is part of a plain tree, which holds any child alike.
    Untyped,
}

/// What the value says of one element.
pub(super) struct Claim<'a> {
    pub name: &'a str,
    pub role: Role,
    /// The variants of its type alternatives, and the index of its own.
    pub variant: Option<(&'static [TypeVariant], usize)>,
}

/// What to do about an element that would be read in another way.
#[derive(Clone)]
pub(super) enum Remedy {
    XsiType(&'static str, &'static str),
    Refuse(Finding),
}

/// By the element's number in document order.
pub(super) type Remedies = HashMap<usize, Remedy>;

/// The remedies that `xml` needs beyond those `applied`. It has one element for each of `claims`.
pub(super) fn remedies(
    schema: &'static Schema,
    xml: &str,
    limits: &Limits,
    claims: &[Claim<'_>],
    applied: &Remedies,
) -> Result<Remedies, Vec<Finding>> {
    let (tape, is_valid) = raw_tape(schema, xml, limits)?;
    let elements = (0..).zip(&tape.nodes).filter(|(_, node)| node.kind != NodeKind::Text);
    let (mut found, mut ancestors, mut misread_until) = (Remedies::default(), Vec::<&Node>::new(), 0);
    for (number, ((index, node), claim)) in elements.zip(claims).enumerate() {
        while ancestors.pop_if(|ancestor| ancestor.end <= index).is_some() {}
        // The leaves of an invalid document are guesses, and the validator will say what is wrong.
        let misplaced = || {
            ancestors.last().filter(|_| is_valid).and_then(|parent| misplaced(schema, parent, node, claim))
        };
        let mistyped = || mistyped(schema.tables(), node, claim, !applied.contains_key(&number));
        if index >= misread_until
            && let Some(remedy) = misplaced().map(Remedy::Refuse).or_else(mistyped)
        {
            found.insert(number, remedy);
            misread_until = node.end;
        }
        ancestors.push(node);
    }
    Ok(found)
}

fn misplaced(schema: &Schema, parent: &Node, node: &Node, claim: &Claim<'_>) -> Option<Finding> {
    if claim.role == Role::Untyped {
        return None;
    }
    let content = &schema.tables()[parent.ty].complex()?.content;
    let role = match schema.type_plan(parent.ty).model.as_ref()?.terms.get(node.leaf as usize) {
        Some(Term::Element(_)) => Role::Declared,
        // Mixed content has one variant for both.
        _ if node.leaf == OPEN && !matches!(content, Content::Elements { mixed: true, .. }) => Role::Open,
        _ => Role::Wildcard,
    };
    let describe = |role| match role {
        Role::Declared => "a declared child",
        Role::Wildcard | Role::Untyped => "the match of a wildcard",
        Role::Open => "open content",
    };
    (role != claim.role).then(|| {
        let (name, held, read) = (printable(claim.name), describe(claim.role), describe(role));
        Finding::error(
            "unexpected-element",
            format!("<{name}> is held as {held}, but would be read as {read}"),
        )
        .with_help("move it to the field that would read it, or leave it out")
    })
}

fn mistyped(tables: &'static Tables, node: &Node, claim: &Claim<'_>, may_name: bool) -> Option<Remedy> {
    let ((variants, index), NodeKind::Declared(element)) = (claim.variant?, node.kind) else { return None };
    // The validator refuses `xs:error` in its own words.
    if node.ty == TypeId::ERROR || variant_of(tables, variants, node).is_some_and(|(read, _)| read == index) {
        return None;
    }
    let held = variants[index].selectable(&tables[element]);
    if let Some(ty) = held.filter(|_| may_name && !node.has_xsi_type)
        && let Some(name) = &tables[ty].name
        && tables.admits_type_for(element, node.ty, ty)
    {
        return Some(Remedy::XsiType(&tables[name.namespace], &name.local));
    }
    let held = match variants[index] {
        TypeVariant::Derived(_, name) => format!("the type {}", quoted(name)),
        _ => describe_type(tables, element, held?),
    };
    let (name, selected) = (printable(claim.name), describe_type(tables, element, node.ty));
    let message = format!("<{name}> is held as {held}, but its attributes select {selected}");
    let help = match node.has_xsi_type && may_name {
        true => {
            "change the variant or the attributes, among which is an xsi:type that the root's `xsi` may keep"
        }
        false => "change the variant, or the attributes that the schema's alternatives test",
    };
    Some(Remedy::Refuse(Finding::error("wrong-alternative", message).with_help(help)))
}

fn describe_type(tables: &Tables, element: ElementId, ty: TypeId) -> String {
    let test = tables[element].alternatives.iter().find(|alternative| alternative.ty == ty);
    let test = test.and_then(|alternative| alternative.test).map(|test| quoted(&tables[test].text));
    match (&tables[ty].name, test) {
        (Some(name), _) => format!("the type {}", quoted(&name.local)),
        (None, Some(test)) => format!("the type for {test}"),
        (None, None) => "the type for when no test holds".to_owned(),
    }
}
