//! What the reader tells of its current token.

use super::Reader;
use crate::xml::Prolog;
use crate::xml::entities::Entity;
use crate::xml::namespaces::Binding;
use crate::xml::{Attribute, Span};

impl Reader {
    #[inline(always)]
    pub fn span(&self) -> Span {
        self.span_of(self.token_start..self.at)
    }

    #[inline]
    pub fn text(&self) -> &str {
        if self.character.is_empty() { &self.current()[self.run.clone()] } else { &self.character }
    }

    #[inline(always)]
    pub fn local(&self) -> &str {
        &self.current()[self.tag.name.local..self.tag.name.end]
    }

    #[inline(always)]
    pub fn namespace(&self) -> &Binding {
        self.namespaces.get(self.tag.binding)
    }

    /// Whether some attribute may be in a namespace.
    #[inline(always)]
    pub fn may_have_prefixed_attributes(&self) -> bool {
        !self.tag.is_simple
    }

    /// The attributes, without namespace declarations.
    #[inline(always)]
    pub fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        let text = self.current();
        self.tag.slots.iter().map(move |slot| self.tag.attribute(text, slot))
    }

    #[inline(always)]
    pub fn attribute(&self, index: usize) -> Attribute<'_> {
        self.tag.attribute(self.current(), &self.tag.slots[index])
    }

    /// An attribute's name as it is written, with its prefix.
    pub fn attribute_name(&self, index: usize) -> &str {
        self.tag.full_name(self.current(), &self.tag.slots[index])
    }

    pub fn attribute_namespace(&self, index: usize) -> &Binding {
        self.namespaces.get(self.tag.slots[index].binding)
    }

    #[inline(always)]
    pub fn attribute_span(&self, index: usize) -> Span {
        let slot = &self.tag.slots[index];
        slot.written_end.map_or(self.span(), |end| self.span_of(slot.raw.name.start..end))
    }

    /// The prefixes that this start tag declares.
    #[inline]
    pub fn declared(&self) -> &[Binding] {
        self.namespaces.since(self.namespace_mark)
    }

    /// Every declaration around this tag and on it, oldest first. A later one hides an earlier.
    #[cfg(feature = "xpath")]
    pub fn in_scope(&self) -> &[Binding] {
        self.namespaces.since(0)
    }

    pub fn resolve(&self, prefix: &str) -> Option<&Binding> {
        self.namespaces.find(prefix).map(|index| self.namespaces.get(index))
    }

    /// `None` for XML 1.0 with no unparsed entity, as nearly every document is.
    pub fn prolog(&self) -> Option<Box<Prolog>> {
        let unparsed = |(name, entity): (&String, &Entity)| match entity {
            Entity::Unparsed(entity) => Some((name.clone(), (**entity).clone())),
            Entity::Internal(_) | Entity::External => None,
        };
        let prolog = Prolog {
            xml_1_1: self.decoder.xml_1_1,
            entities: self.entities.general.iter().filter_map(unparsed).collect(),
            notations: self.entities.notations.clone().into_iter().collect(),
        };
        (prolog.xml_1_1 || !prolog.entities.is_empty()).then(|| Box::new(prolog))
    }
}

impl crate::value::Context for Reader {
    fn namespace(&self, prefix: &str) -> Option<&str> {
        self.resolve(prefix).map(|binding| &*binding.uri)
    }

    fn is_unparsed_entity(&self, name: &str) -> bool {
        matches!(self.entities.general.get(name), Some(Entity::Unparsed(_)))
    }
}
