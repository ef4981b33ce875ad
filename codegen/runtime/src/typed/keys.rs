//! Finds the element that has a given value of an `xs:key` or `xs:unique`.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::embedded::Embedded;
use super::nillable::Nillable;
use super::simple::Simple;
use super::simple_type::SimpleType;
use super::visitor::{Content, Visitor};
use crate::tables::{ConstraintId, NameTest, Path, Tables};

/// One field of a key.
#[derive(Clone, Copy)]
pub struct KeyField {
    ty: u32,
    /// What an absent attribute counts as.
    default: Option<&'static str>,
}

impl KeyField {
    pub const fn new(ty: u32, default: Option<&'static str>) -> Self {
        Self { ty, default }
    }
}

type Elements<'a, T> = HashMap<Cow<'a, [u8]>, &'a T>;

/// The elements that one constraint selects, by key. It is built by the first lookup.
///
/// It knows the type `S` of its scope, so as to be `Send` and `Sync` with no bound on [`Content`].
pub struct KeyIndex<'a, S, T> {
    scope: &'a S,
    schema: &'static Embedded,
    constraint: ConstraintId,
    fields: Box<[KeyField]>,
    elements: OnceLock<Elements<'a, T>>,
}

impl<S, T> fmt::Debug for KeyIndex<'_, S, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyIndex").finish_non_exhaustive()
    }
}

impl<'a, S: Content, T: Content> KeyIndex<'a, S, T> {
    /// With no `fields`, the key is one plain string with no default, and is compared as it is.
    pub fn new(scope: &'a S, schema: &'static Embedded, constraint: u32, fields: &[KeyField]) -> Self {
        Self {
            scope,
            schema,
            constraint: ConstraintId(constraint),
            fields: fields.into(),
            elements: OnceLock::new(),
        }
    }

    #[inline]
    pub fn get_text(&self, key: &str) -> Option<&'a T> {
        self.elements.get_or_init(|| self.build()).get(key.as_bytes()).copied()
    }

    pub fn get(&self, values: &[&dyn Simple]) -> Option<&'a T> {
        let mut key = Vec::new();
        for (field, value) in self.fields.iter().zip(values) {
            SimpleType::new(self.schema, field.ty).key(*value, &mut key)?;
        }
        self.elements.get_or_init(|| self.build()).get(key.as_slice()).copied()
    }

    fn build(&self) -> Elements<'a, T> {
        let tables = self.schema.tables();
        let mut elements = HashMap::default();
        select(tables, &tables[self.constraint].selector, self.scope, &mut |_, content| {
            let any: &dyn Any = content;
            let element = any.downcast_ref().or_else(|| any.downcast_ref::<Nillable<T>>()?.value());
            if let (Some(element), Some(key)) = (element, self.key_of(content)) {
                elements.entry(key).or_insert(element);
            }
        });
        elements
    }

    fn key_of(&self, element: &'a dyn Content) -> Option<Cow<'a, [u8]>> {
        let tables = self.schema.tables();
        let paths = &tables[self.constraint].fields;
        if self.fields.is_empty() {
            return Some(field_value(tables, paths.first()?, element)?.as_text()?.as_bytes().into());
        }
        let mut key = Vec::new();
        for (field, paths) in self.fields.iter().zip(paths) {
            let ty = SimpleType::new(self.schema, field.ty);
            match field_value(tables, paths, element) {
                Some(value) => ty.key(value, &mut key)?,
                None => ty.text_key(field.default?, &mut key)?,
            }
        }
        Some(key.into())
    }
}

fn passes(tables: &Tables, test: &NameTest, (namespace, local): (&str, &str)) -> bool {
    match test {
        NameTest::Any => true,
        NameTest::Namespace(wanted) => tables[*wanted] == namespace,
        NameTest::Name(name) => name.local == local && tables[name.namespace] == namespace,
    }
}

/// Gives `found` each element that the steps of one of `paths` lead to from `start`.
fn select<'a>(
    tables: &Tables,
    paths: &[Path],
    start: &'a dyn Content,
    found: &mut dyn FnMut(&Path, &'a dyn Content),
) {
    Selector { tables, paths, trail: Vec::new(), found }.enter(start);
}

struct Selector<'s, 'a> {
    tables: &'s Tables,
    paths: &'s [Path],
    trail: Vec<(&'a str, &'a str)>,
    found: &'s mut dyn FnMut(&Path, &'a dyn Content),
}

impl<'a> Selector<'_, 'a> {
    fn enter(&mut self, content: &'a dyn Content) {
        let mut descend = false;
        for path in self.paths {
            let skipped = if path.any_depth { self.trail.len().saturating_sub(path.steps.len()) } else { 0 };
            let trail = &self.trail[skipped..];
            let on_course = path.steps.iter().zip(trail).all(|(step, name)| passes(self.tables, step, *name));
            if on_course && trail.len() == path.steps.len() {
                (self.found)(path, content);
            }
            descend |= path.any_depth || (on_course && trail.len() < path.steps.len());
        }
        if descend {
            content.visit(self);
        }
    }
}

impl<'a> Visitor<'a> for Selector<'_, 'a> {
    fn element(&mut self, namespace: &'a str, name: &'a str, content: &'a dyn Content) {
        self.trail.push((namespace, name));
        self.enter(content);
        self.trail.pop();
    }
}

fn field_value<'a>(tables: &Tables, paths: &[Path], element: &'a dyn Content) -> Option<&'a dyn Simple> {
    let mut value = None;
    select(tables, paths, element, &mut |path, content| {
        content.visit(&mut Picker { tables, attribute: path.attribute.as_ref(), value: &mut value });
    });
    value
}

/// Takes one attribute of an element, or else its text.
struct Picker<'s, 'a> {
    tables: &'s Tables,
    attribute: Option<&'s NameTest>,
    value: &'s mut Option<&'a dyn Simple>,
}

impl<'a> Visitor<'a> for Picker<'_, 'a> {
    fn attribute(&mut self, namespace: &'a str, name: &'a str, value: &'a dyn Simple) {
        if self.attribute.is_some_and(|test| passes(self.tables, test, (namespace, name))) {
            *self.value = Some(value);
        }
    }

    fn text(&mut self, value: &'a dyn Simple) {
        if self.attribute.is_none() {
            *self.value = Some(value);
        }
    }
}
