//! Compares what two schemas say of one element apart from its type: `xsi:type` and `xsi:nil`.

use std::rc::Rc;

use xsdkit_runtime::diagnostics::quoted;
use xsdkit_schema::Documented;

use super::Sides;
use super::alternatives::Branches;
use super::graph::{Forms, Link, Rank, Walker, declarations};
use super::suspect::{Places, Suspect};
use crate::document::Element;
use crate::name::{Name, XSI_NAMESPACE};
use crate::tables::{ConstraintId, Process, TypeId};
use crate::values::Text;
use crate::view::{Form, Governor, View};

/// The topic of changes that an element's `type` attribute makes.
pub(super) const TYPE_TOPIC: &str = "type";

/// All that matters of an element when it has an `xsi:type`.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Likeness<'v> {
    Declared {
        ty: TypeId,
        flags: [bool; 4],
        constraints: &'v [ConstraintId],
    },
    /// It is like no other.
    Own(Governor),
}

impl<'v> Likeness<'v> {
    fn of(view: &'v View, governor: Governor) -> Self {
        match view
            .declaration(governor)
            .filter(|element| element.preset.is_none() && element.alternatives.is_empty())
        {
            Some(element) => {
                let flags = [
                    element.is_abstract,
                    element.nillable,
                    element.block.extension,
                    element.block.restriction,
                ];
                Self::Declared { ty: element.ty, flags, constraints: &element.constraints }
            }
            None => Self::Own(governor),
        }
    }
}

#[derive(Clone)]
pub(super) struct TypedForms {
    nodes: Rc<[usize]>,
    /// An old form whose type the new schema has, but does not admit here.
    refused: Option<Form>,
}

impl Walker<'_> {
    /// Compares an element of the old schema with what governs it in the new one.
    pub fn add_element(&mut self, link: &Link, governor: Governor) -> Forms {
        let (Sides { old, new, .. }, key) = (self.sides, (link.symbol.governor, governor));
        if let Some(known) = self.forms.get(&key) {
            return known.clone();
        }
        let (branches, mut plain) = (Branches::new(self.sides, key.0, governor), Vec::new());
        self.suspect_added_tests(link, &branches);
        for form in old.plain_forms(key.0).filter(|&form| old.is_possible(form)) {
            for (branch, link) in branches.counterparts(form.branch, link) {
                // Not even a nil element can have the type `xs:error`.
                match new.plain_form(governor, branch).filter(|to| to.ty != TypeId::ERROR) {
                    Some(new_form) => plain.push(self.add_node(link, form, new_form)),
                    None => self.refuse_plain(&link, form, governor, branch),
                }
            }
        }
        let typed = self.add_typed_forms(link, governor, &branches);
        let forms = Forms { plain: plain.into(), typed };
        forms.nodes().take(1).for_each(|node| self.compare_nil(link, node, governor));
        if !matches!(governor, Governor::Declared(_)) {
            forms.nodes().skip(1).for_each(|node| self.compare_nil(link, node, governor));
        }
        self.forms.insert(key, forms.clone());
        forms
    }

    fn refuse_plain(&mut self, link: &Link, form: Form, governor: Governor, branch: usize) {
        let ty = self.sides.new.selected_type(governor, branch);
        let (tag, places) = (link.symbol.name.tag(), declarations(form.governor, governor));
        let rival = Some(Form { governor, branch, ty, has_xsi_type: false });
        let sketches = vec![Element { rival, ..Element::sketch(link.symbol.clone(), form) }];
        self.suspects.add(match self.sides.new.declaration(governor) {
            Some(element) if element.is_abstract => {
                Suspect::new(format!("{tag}, which is abstract"), places, link, sketches).topic(TYPE_TOPIC)
            }
            Some(_) if ty == TypeId::ERROR => {
                Suspect::new(format!("{tag} where its type is xs:error"), places, link, sketches)
                    .topic(TYPE_TOPIC)
            }
            Some(_) => {
                let places = Places::of(None, Some(Documented::Type(ty))).or_else(&places);
                Suspect::new(
                    format!("{tag} with no xsi:type, as its type is abstract"),
                    places,
                    link,
                    sketches,
                )
                .topic("abstract")
            }
            None => {
                let what = format!("{tag}, which it does not declare, under a strict wildcard");
                Suspect::new(what, Places::default(), link, sketches).topic("strict")
            }
        });
    }

    fn add_typed_forms(&mut self, link: &Link, governor: Governor, branches: &Branches) -> Rc<[usize]> {
        let (Sides { old, new, .. }, own) = (self.sides, link.symbol.governor);
        // Where any type at all may be named, every type is in reach, and not by the schema's design.
        let is_open = old.declaration(own).is_none_or(|element| element.ty == TypeId::ANY);
        let link = Link {
            rank: link.rank.max(if is_open { Rank::FarFetched } else { Rank::Typed }),
            ..link.clone()
        };
        let key = (Likeness::of(old, own), Likeness::of(new, governor));
        let typed =
            self.typed_forms.get(&key).cloned().unwrap_or_else(|| self.pair_types(&link, governor, branches));
        self.typed_forms.insert(key, typed.clone());
        if let Some(form) = typed.refused.map(|form| Form { governor: own, ..form }) {
            let what = format!("{} with the xsi:type {}", link.symbol.name.tag(), type_name(old, form.ty));
            let sketches = vec![Element::sketch(link.symbol.clone(), form)];
            self.suspects
                .add(Suspect::new(what, declarations(own, governor), &link, sketches).topic(TYPE_TOPIC));
        }
        typed.nodes
    }

    fn pair_types(&mut self, link: &Link, governor: Governor, branches: &Branches) -> TypedForms {
        let (Sides { old, new, .. }, mut nodes, mut refused) = (self.sides, Vec::new(), None);
        for form in old.typed_forms(link.symbol.governor).into_iter().filter(|&form| old.is_possible(form)) {
            let name = old.tables()[form.ty].name.as_ref().map(|name| Name::of(old.tables(), name));
            let namesake =
                name.and_then(|name| new.schema.global_type(new.namespace(&name.namespace), &name.local));
            for (branch, link) in branches.counterparts(form.branch, link) {
                let new_form = match governor {
                    Governor::SKIP => new.plain_form(governor, branch),
                    _ => namesake.and_then(|ty| new.typed_form(governor, branch, ty)),
                };
                match (new_form, namesake) {
                    (Some(new_form), _) => nodes.push(self.add_node(link, form, new_form)),
                    // The added test is a suspect already.
                    (None, _) if link.guess.is_some() => {}
                    (None, Some(ty)) if !new.is_abstract(ty) => refused = refused.or(Some(form)),
                    (None, _) => {
                        let why = if namesake.is_some() { "is abstract" } else { "it does not have" };
                        let what = format!("the xsi:type {}, which {why}", type_name(old, form.ty));
                        let places =
                            Places::of(Some(Documented::Type(form.ty)), namesake.map(Documented::Type));
                        let sketches = vec![Element::sketch(link.symbol.clone(), form)];
                        let link = Link { places: Places::default(), ..link };
                        self.suspects.add(Suspect::new(what, places, &link, sketches).topic("abstract"));
                    }
                }
            }
        }
        TypedForms { nodes: nodes.into(), refused }
    }

    fn compare_nil(&mut self, link: &Link, node: usize, governor: Governor) {
        let Sides { old, new, .. } = self.sides;
        let from = Form { governor: link.symbol.governor, ..self.graph.nodes[node].old };
        let to = Form { governor, ..self.graph.nodes[node].new };
        let (sketch, tag) = (Element::sketch(link.symbol.clone(), from), link.symbol.name.tag());
        let with_nil = |nil| {
            let mut element = sketch.clone();
            element.nil = Some(nil);
            element
        };
        let with_xsi = |local: &str, value: &str| {
            let mut element = sketch.clone();
            element.pin(Some(&Name::new(XSI_NAMESPACE, local)), Text::plain(value));
            element
        };
        let (what, sketches, rank) = match (from.governor, governor) {
            (_, Governor::SKIP) => return,
            (Governor::Wildcard(Process::Skip), _) => {
                let sketches = vec![with_xsi("type", &new.unused_name), with_xsi("nil", "maybe")];
                (format!("an unknown xsi:type on {tag}, which it does not skip"), sketches, Rank::FarFetched)
            }
            // With no declaration, `xsi:nil` is allowed and means nothing.
            (Governor::Wildcard(_), Governor::Declared(_)) => {
                let mut filled = with_xsi("nil", "true");
                filled.pin(None, Text::plain("a"));
                (
                    format!("xsi:nil on {tag}, which it declares"),
                    vec![with_nil(false), filled],
                    Rank::FarFetched,
                )
            }
            (_, Governor::Declared(_)) if old.is_nillable(from) && !new.is_nillable(to) => {
                (format!("xsi:nil on {tag}"), vec![with_nil(old.may_be_nil(from))], Rank::Plain)
            }
            _ => {
                let may_be_empty =
                    || new.model(to).is_nullable() && new.accepts(new.text(to), &Text::default());
                let is_declared = matches!(governor, Governor::Declared(_));
                if !old.may_be_nil(from) || if is_declared { new.may_be_nil(to) } else { may_be_empty() } {
                    return;
                }
                (format!("a nil {tag}"), vec![with_nil(true)], Rank::Plain)
            }
        };
        let suspect = Suspect::new(what, declarations(from.governor, governor), link, sketches);
        self.suspects.add(suspect.topic("nil").at_least(rank));
    }
}

fn type_name(view: &View, ty: TypeId) -> String {
    quoted(view.tables()[ty].name.as_ref().map_or("", |name| &name.local))
}
