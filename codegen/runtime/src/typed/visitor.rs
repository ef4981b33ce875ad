//! The two traits through which generated types are read and walked.

use std::any::Any;

use super::alternatives::TypeVariant;
use super::any::AnyElement;
use super::any_attributes::AnyAttributes;
use super::cursor::Cursor;
use super::reading::Read;
use super::simple::Simple;
use super::xsi::Xsi;

/// What an element holds, or one group of its children.
///
/// It must not require `Send` or `Sync`. To prove those, rustc walks through all that a type holds,
/// and gives up on a few dozen types that hold each other.
pub trait Content: Any {
    fn read(from: &mut Cursor<'_>) -> Read<Self>
    where
        Self: Sized;

    /// Shows `to` the attributes, and then the text and children in document order.
    fn visit<'a>(&'a self, to: &mut dyn Visitor<'a>);
}

impl<T: Simple> Content for T {
    fn read(from: &mut Cursor<'_>) -> Read<Self> {
        from.keep_attributes_aside();
        from.text()
    }

    fn visit<'a>(&'a self, to: &mut dyn Visitor<'a>) {
        to.text(self);
    }
}

/// Is shown the parts of one element. It is dynamic so that each type is compiled only once.
pub trait Visitor<'a> {
    fn element(&mut self, _namespace: &'a str, _name: &'a str, _content: &'a dyn Content) {}

    fn attribute(&mut self, _namespace: &'a str, _name: &'a str, _value: &'a dyn Simple) {}

    fn text(&mut self, _value: &'a dyn Simple) {}

    /// White space among the children would be content.
    fn mixed(&mut self) {}

    fn any_element(&mut self, _element: &'a AnyElement) {}

    /// The element's content is a plain tree, whatever its type.
    fn untyped(&mut self) {}

    /// Comes before the other children. Each has the index of the one that it stands before.
    fn open_children(&mut self, _children: &mut dyn Iterator<Item = (Option<usize>, &'a AnyElement)>) {}

    /// The element is held as the one of `variants` that has this index.
    fn variant(&mut self, _variants: &'static [TypeVariant], _index: usize) {}

    /// Comes before the declared attributes, as its prefixes cannot be changed and theirs can.
    fn other_attributes(&mut self, _attributes: &'a AnyAttributes) {}

    /// Comes before the declared attributes too.
    fn xsi(&mut self, _xsi: &'a Xsi) {}

    fn xsi_type(&mut self, _namespace: &'a str, _name: &'a str) {}
}

impl<'a> dyn Visitor<'a> + '_ {
    pub fn optional_attribute<T: Simple>(&mut self, namespace: &'a str, name: &'a str, value: &'a Option<T>) {
        if let Some(value) = value {
            self.attribute(namespace, name, value);
        }
    }

    pub fn elements<T: Content>(
        &mut self,
        namespace: &'a str,
        name: &'a str,
        contents: impl IntoIterator<Item = &'a T>,
    ) {
        for content in contents {
            self.element(namespace, name, content);
        }
    }

    pub fn group(&mut self, group: &'a dyn Content) {
        group.visit(self);
    }

    /// The element's whole content, as a type that `xsi:type` must name.
    pub fn derived(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.xsi_type(namespace, name);
        content.visit(self);
    }

    /// The element's whole content, as one variant of its type alternatives.
    pub fn alternative(&mut self, variants: &'static [TypeVariant], index: usize, content: &'a dyn Content) {
        if let TypeVariant::Derived(namespace, name) = variants[index] {
            self.xsi_type(namespace, name);
        }
        self.variant(variants, index);
        content.visit(self);
    }

    pub fn mixed_content<T: Content>(&mut self, content: &'a [T]) {
        self.mixed();
        self.groups(content);
    }

    pub fn groups<T: Content>(&mut self, groups: impl IntoIterator<Item = &'a T>) {
        for group in groups {
            group.visit(self);
        }
    }
}
