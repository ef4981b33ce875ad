//! Complex types and their model groups, as structs and enums.

use std::collections::HashMap;

use xsdkit_runtime::__private::content::OPEN;
use xsdkit_runtime::__private::tables::{AttributeUse, ComplexType, Compositor, Content, TypeId};
use xsdkit_schema::Documented;

use super::Lowering;
use super::shape::{Form, Group, Shape};
use crate::emit::docs;
use crate::model::{Dispatch, Host, ItemId, Kind, Member, Occurs, Origin, Source, Struct, Ty};

impl<'s> Lowering<'s> {
    /// Whether two types would give the same struct.
    pub(super) fn alike(&self, a: &ComplexType, b: &ComplexType) -> bool {
        let same_content = match (&a.content, &b.content) {
            (Content::Simple(a), Content::Simple(b)) => self.representative(*a) == self.representative(*b),
            (a, b) => a == b,
        };
        let mode = |ty: &ComplexType| ty.open_content.map(|open| open.interleaved);
        same_content
            && mode(a) == mode(b)
            && a.attributes == b.attributes
            && a.any_attribute.is_some() == b.any_attribute.is_some()
    }

    /// The enum that `ty` is, if it is one choice and nothing else.
    pub(super) fn choice_item(&mut self, item: ItemId, ty: TypeId, complex: &ComplexType) -> Option<Kind> {
        let Content::Elements { particle, mixed: false } = &complex.content else { return None };
        let needs_struct = !complex.attributes.is_empty()
            || complex.any_attribute.is_some()
            || complex.open_content.is_some()
            || self.root_types.contains(&ty)
            || self.key_scopes.contains(&ty);
        if needs_struct || !self.has_choice_enums {
            return None;
        }
        match Shape::of(self.tables, particle).filter(|shape| shape.occurs() == Occurs::One)?.form {
            Form::Group(group) if group.compositor == Compositor::Choice => {
                let mut branches = Vec::new();
                group.into_branches(false, &mut branches);
                Some(Kind::Choice(Dispatch::Leaf, self.members(item, branches, 0)))
            }
            _ => None,
        }
    }

    pub(super) fn complex_item(&mut self, item: ItemId, ty: TypeId, complex: &ComplexType) -> Struct {
        let uses = complex.attributes.iter().zip(0..);
        let mut fields: Vec<_> = uses.map(|(used, index)| self.attribute(item, ty, used, index)).collect();
        if complex.any_attribute.is_some() {
            let doc = "The attributes that the schema does not name.";
            fields.push(Member::new(Source::OtherAttributes, Ty::Runtime("AnyAttributes"), Occurs::One, doc));
        }
        match &complex.content {
            Content::Empty => {}
            Content::Simple(text) => {
                let doc = "The element's text.";
                let ty = self.documented_type_of(*text, Origin::Part(item, "value".into()), |_| doc.into());
                fields.push(Member::new(Source::Text, ty, Occurs::One, doc));
            }
            Content::Elements { particle, mixed: true } => {
                fields.push(match (Shape::of(self.tables, particle), complex.open_content.is_some()) {
                    (None, false) => mixed_text(),
                    (shape, is_open) => self.mixed(item, shape, is_open),
                });
            }
            Content::Elements { particle, mixed: false } => {
                if let Some(shape) = Shape::of(self.tables, particle) {
                    fields.extend(self.children(item, shape));
                }
                fields.extend(complex.open_content.map(|open| open_content(open.interleaved)));
            }
        }
        Struct { fields, ..Struct::default() }
    }

    fn attribute(&mut self, owner: ItemId, owner_type: TypeId, used: &AttributeUse, index: u32) -> Member {
        let attribute = &self.tables[used.attribute];
        let name = attribute.name.clone();
        let fallback = || format!("The attribute {}.", docs::code(&name.local));
        let place = Documented::AttributeUse(owner_type, used.attribute);
        let mut doc = self.doc(place, fallback);
        let origin = if attribute.global {
            Origin::Attribute(name.clone())
        } else {
            Origin::Part(owner, name.local.clone())
        };
        let ty = self.documented_type_of(attribute.ty, origin, |_| doc.clone());
        doc.extend(self.member_rules_doc(attribute.ty));
        let preset = used.preset.as_ref().filter(|_| !used.required);
        let default = preset.map(|preset| self.preset(attribute.ty, &preset.value));
        let occurs = if used.required { Occurs::One } else { Occurs::Optional };
        Member::new(Source::Attribute { index, name, default }, ty, occurs, doc).at(place)
    }

    fn children(&mut self, owner: ItemId, shape: Shape<'s>) -> Vec<Member> {
        match shape.form {
            Form::Group(Group { compositor: Compositor::All, parts, .. }) if !shape.repeated => {
                let relaxed =
                    parts.into_iter().map(|part| Shape { optional: part.optional || shape.optional, ..part });
                let mut fields = self.members(owner, relaxed, 0);
                let doc = "The order of the children, where it is not the schema's.";
                fields.push(Member::new(Source::Order, Ty::Runtime("Order"), Occurs::One, doc));
                fields
            }
            _ => self.members(owner, shape.into_fields(), 0),
        }
    }

    /// A field or variant for each of `shapes`, with leaves counted from `first_leaf`.
    fn members(
        &mut self,
        owner: ItemId,
        shapes: impl IntoIterator<Item = Shape<'s>>,
        first_leaf: u32,
    ) -> Vec<Member> {
        let member = |shape: Shape<'s>| {
            let leaves = shape.leaves.start - first_leaf..shape.leaves.end - first_leaf;
            let place = shape.place;
            let mut member = self.member(owner, shape).selected_by(leaves);
            if let Some((group, index)) = place {
                member.doc = self.doc(Documented::Particle(group, index), || member.doc);
                member.place = Some(Documented::Particle(group, index));
            }
            member
        };
        shapes.into_iter().map(member).collect()
    }

    fn member(&mut self, owner: ItemId, mut shape: Shape<'s>) -> Member {
        // XSD allows `xs:all` only at the top. Anywhere else this is the nearest thing.
        shape.repeated |= matches!(&shape.form, Form::Group(group) if group.compositor == Compositor::All);
        let occurs = shape.occurs();
        match shape.form {
            Form::Element(element) => self.element_member(element, owner, occurs),
            Form::Wildcard => wildcard(occurs),
            Form::Group(group) => {
                let stem = self.group_stem(&group);
                let item = self.group_item(owner, group, &stem, shape.repeated, shape.leaves.start);
                Member::new(Source::Group(stem), Ty::Item(item), occurs, self.model[item].doc.clone())
            }
        }
    }

    /// The words that name a member holding `group`.
    fn group_stem(&self, group: &Group<'_>) -> String {
        match (group.name, group.compositor, &group.parts[..]) {
            (Some(name), ..) => name.local.clone(),
            (None, Compositor::Sequence, [a, b]) => {
                format!("{} and {}", self.first_name(a), self.first_name(b))
            }
            (None, Compositor::Sequence, [first, ..]) => format!("{} group", self.first_name(first)),
            (None, ..) => "choice".to_owned(),
        }
    }

    fn first_name<'a>(&'a self, shape: &'a Shape<'_>) -> &'a str {
        match &shape.form {
            Form::Element(element) => &self.tables[*element].name.local,
            Form::Wildcard => "any",
            Form::Group(Group { name: Some(name), .. }) => &name.local,
            Form::Group(group) => self.first_name(&group.parts[0]),
        }
    }

    fn group_item(
        &mut self,
        owner: ItemId,
        group: Group<'s>,
        stem: &str,
        repeated: bool,
        first_leaf: u32,
    ) -> ItemId {
        let (id, is_sequence) = (group.id, group.compositor == Compositor::Sequence);
        let origin = group.name.cloned().map(Origin::Group).unwrap_or_else(|| {
            let host = group.within.cloned().map_or(Host::Item(owner), Host::Group);
            let (a, b) = (self.first_name(&group.parts[0]), self.first_name(&group.parts[1]));
            let by_members = format!("{a} {} {b}", if is_sequence { "and" } else { "or" });
            Origin::Nested(host, vec![stem.to_owned(), by_members])
        });
        let is_named = group.name.is_some();
        let mut parts = Vec::new();
        let absorbed = if is_sequence {
            parts = group.parts;
            false
        } else {
            group.into_branches(repeated, &mut parts)
        };
        if let Some(&known) = self.groups.get(&(id, absorbed)) {
            return known;
        }
        let doc = self.doc(Documented::Group(id), || {
            let names = parts.iter().map(|part| self.first_name(part));
            match is_sequence {
                true => format!("{}, in that order.", docs::listed(names, "and")),
                false => format!("A choice of {}.", docs::listed(names, "or")),
            }
        });
        let item = self.model.add_at(Documented::Group(id), origin, doc, Kind::Pending);
        self.groups.insert((id, absorbed), item);
        let members = self.members(if is_named { item } else { owner }, parts, first_leaf);
        self.model[item].kind = match is_sequence {
            true => Kind::Struct(Struct { fields: members, ..Struct::default() }),
            false => Kind::Choice(Dispatch::Leaf, members),
        };
        item
    }

    /// Text can come between any two children, so the groups of a mixed type are all dissolved.
    fn mixed(&mut self, owner: ItemId, shape: Option<Shape<'s>>, is_open: bool) -> Member {
        let doc = "A run of text, or a child element.".to_owned();
        let item = self.model.add(Origin::Part(owner, "content".into()), doc, Kind::Pending);
        let mut leaves = Vec::new();
        shape.into_iter().for_each(|shape| shape.into_leaves(&mut leaves));
        let (mut variants, mut known) = (vec![mixed_text()], HashMap::new());
        let single = leaves.into_iter().map(|leaf| Shape { optional: false, repeated: false, ..leaf });
        let open = is_open.then(|| wildcard(Occurs::One).selected_by(OPEN..OPEN + 1));
        for member in self.members(owner, single, 0).into_iter().chain(open) {
            let name = if let Source::Element(name) = &member.source { Some(name.clone()) } else { None };
            let index = *known.entry((name, member.ty.clone())).or_insert(variants.len());
            match variants.get_mut(index) {
                Some(variant) => variant.selectors.extend(member.selectors),
                None => variants.push(member),
            }
        }
        self.model[item].kind = Kind::Choice(Dispatch::Leaf, variants);
        let doc = "The text and child elements, in order.";
        Member::new(Source::Mixed, Ty::Item(item), Occurs::Many { required: false }, doc)
    }
}

fn wildcard(occurs: Occurs) -> Member {
    Member::new(Source::Wildcard, Ty::Runtime("AnyElement"), occurs, "What the schema leaves open.")
}

fn open_content(interleaved: bool) -> Member {
    let (ty, doc) = match interleaved {
        true => ("OpenElement", "The children that the schema does not declare, each with its place."),
        false => ("AnyElement", "The children that the schema does not declare. They come last."),
    };
    Member::new(Source::Open { interleaved }, Ty::Runtime(ty), Occurs::Many { required: false }, doc)
}

fn mixed_text() -> Member {
    Member::new(Source::MixedText, Ty::String, Occurs::One, "Text, with its white space.")
}
