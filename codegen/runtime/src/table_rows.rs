//! The form in which generated code holds the tables: one run of bytes for each component.
//!
//! Rows refer to each other by labels, which are hashes of their paths in the schema. Indices would
//! all shift when a component is added. So an edit of the schema changes only the rows that it
//! touches, and a regenerated file is easy to review.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::tables::{
    Attribute, Constraint, ConstraintKind, Content, Element, ElementId, Expression, Group, Name, Tables,
    Term, Type, TypeKind, Variety, Wildcard, XsdVersion,
};

/// Labels are below this, so that each takes three bytes. Very large tables get more room.
const LABELS: u32 = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Table {
    Elements,
    Attributes,
    Types,
    Groups,
    Wildcards,
    Constraints,
    Expressions,
}

#[derive(Serialize, Deserialize)]
enum Row {
    Namespace(String),
    Element(Element),
    Attribute(Attribute),
    Type(Type),
    Group(Group),
    Wildcard(Wildcard),
    Constraint(Constraint),
    Notation(Name),
    Root(ElementId),
    Expression(Expression),
    /// Left out for XSD 1.0.
    Version(XsdVersion),
}

impl Tables {
    /// The rows, without those of the built-in types. Joined, they are what `from_rows` reads.
    pub fn to_rows(&self) -> Vec<Vec<u8>> {
        let mut rows = self.clone().into_rows();
        let labels = labels(&mut rows, &self.namespaces);
        let encode = |(index, mut row): (u32, Row)| {
            row.visit_references(&mut |table, id| *id = labels.get(&(table, *id)).copied().unwrap_or(*id));
            let label = row.table().map_or(0, |table| labels[&(table, index)]);
            postcard::to_allocvec(&(label, row)).expect("tables hold only plain data")
        };
        rows.into_iter().map(encode).collect()
    }

    /// `None` if the bytes are damaged.
    pub(crate) fn from_rows(mut bytes: &[u8]) -> Option<Self> {
        let mut tables = Self::default();
        let (mut rows, mut indices) = (Vec::new(), HashMap::default());
        let mut counts = [0; Table::Expressions as usize + 1];
        counts[Table::Types as usize] = Self::BUILTIN_TYPES as u32;
        while !bytes.is_empty() {
            let ((label, row), rest): ((u32, Row), _) = postcard::take_from_bytes(bytes).ok()?;
            if let Some(table) = row.table() {
                indices.insert(label, counts[table as usize]);
                counts[table as usize] += 1;
            }
            rows.push(row);
            bytes = rest;
        }
        for mut row in rows {
            row.visit_references(&mut |_, id| *id = indices.get(id).copied().unwrap_or(*id));
            match row {
                Row::Namespace(row) => tables.namespaces.push(row),
                Row::Element(row) => tables.elements.push(row),
                Row::Attribute(row) => tables.attributes.push(row),
                Row::Type(row) => tables.types.push(row),
                Row::Group(row) => tables.groups.push(row),
                Row::Wildcard(row) => tables.wildcards.push(row),
                Row::Constraint(row) => tables.constraints.push(row),
                Row::Notation(row) => tables.notations.push(row),
                Row::Root(row) => tables.roots.push(row),
                Row::Expression(row) => tables.expressions.push(row),
                Row::Version(version) => tables.version = version,
            }
        }
        tables.types.splice(..0, Self::for_version(tables.version).types);
        Some(tables)
    }

    /// Each row with its index in its table.
    fn into_rows(self) -> Vec<(u32, Row)> {
        fn rows<T>(table: Vec<T>, row: fn(T) -> Row) -> impl Iterator<Item = (u32, Row)> {
            (0..).zip(table.into_iter().map(row))
        }
        let Self {
            version,
            expressions,
            namespaces,
            elements,
            attributes,
            types,
            groups,
            wildcards,
            constraints,
            notations,
            roots,
        } = self;
        rows(namespaces, Row::Namespace)
            .chain(rows(elements, Row::Element))
            .chain(rows(attributes, Row::Attribute))
            .chain(rows(types, Row::Type).skip(Self::BUILTIN_TYPES))
            .chain(rows(groups, Row::Group))
            .chain(rows(wildcards, Row::Wildcard))
            .chain(rows(constraints, Row::Constraint))
            .chain(rows(notations, Row::Notation))
            .chain(rows(roots, Row::Root))
            .chain(rows(expressions, Row::Expression))
            .chain(version.has_1_1().then_some((0, Row::Version(version))))
            .collect()
    }
}

impl Row {
    /// Its table, if other rows can refer to it.
    fn table(&self) -> Option<Table> {
        match self {
            Self::Element(_) => Some(Table::Elements),
            Self::Attribute(_) => Some(Table::Attributes),
            Self::Type(_) => Some(Table::Types),
            Self::Group(_) => Some(Table::Groups),
            Self::Wildcard(_) => Some(Table::Wildcards),
            Self::Constraint(_) => Some(Table::Constraints),
            Self::Expression(_) => Some(Table::Expressions),
            Self::Namespace(_) | Self::Notation(_) | Self::Root(_) | Self::Version(_) => None,
        }
    }

    /// Its name, and whether that is global.
    fn name(&self) -> Option<(&Name, bool)> {
        match self {
            Self::Element(Element { name, global, .. }) | Self::Attribute(Attribute { name, global, .. }) => {
                Some((name, *global))
            }
            Self::Type(Type { name, .. }) | Self::Group(Group { name, .. }) => Some((name.as_ref()?, true)),
            Self::Constraint(constraint) => Some((&constraint.name, true)),
            _ => None,
        }
    }

    /// A reference that this misses is stored as an index, which is still read rightly.
    fn visit_references(&mut self, visit: &mut dyn FnMut(Table, &mut u32)) {
        let term = |term: &mut Term, visit: &mut dyn FnMut(Table, &mut u32)| match term {
            Term::Element(id) => visit(Table::Elements, &mut id.0),
            Term::Wildcard(id) => visit(Table::Wildcards, &mut id.0),
            Term::Group(id) => visit(Table::Groups, &mut id.0),
        };
        match self {
            Self::Element(element) => {
                visit(Table::Types, &mut element.ty.0);
                element.substitutes.iter_mut().for_each(|id| visit(Table::Elements, &mut id.0));
                element.constraints.iter_mut().for_each(|id| visit(Table::Constraints, &mut id.0));
                for alternative in &mut element.alternatives {
                    alternative.test.iter_mut().for_each(|id| visit(Table::Expressions, &mut id.0));
                    visit(Table::Types, &mut alternative.ty.0);
                }
            }
            Self::Attribute(attribute) => visit(Table::Types, &mut attribute.ty.0),
            Self::Type(ty) => {
                visit(Table::Types, &mut ty.base.0);
                match &mut ty.kind {
                    TypeKind::Simple(simple) => match &mut simple.variety {
                        Variety::Atomic(_) => {}
                        Variety::List(item) => visit(Table::Types, &mut item.0),
                        Variety::Union(members) => {
                            members.iter_mut().for_each(|id| visit(Table::Types, &mut id.0))
                        }
                    },
                    TypeKind::Complex(complex) => {
                        complex
                            .attributes
                            .iter_mut()
                            .for_each(|used| visit(Table::Attributes, &mut used.attribute.0));
                        complex.any_attribute.iter_mut().for_each(|id| visit(Table::Wildcards, &mut id.0));
                        match &mut complex.content {
                            Content::Empty => {}
                            Content::Simple(text) => visit(Table::Types, &mut text.0),
                            Content::Elements { particle, .. } => term(&mut particle.term, visit),
                        }
                        let open = complex.open_content.iter_mut();
                        open.for_each(|open| visit(Table::Wildcards, &mut open.wildcard.0));
                    }
                }
                let assertions = match &mut ty.kind {
                    TypeKind::Simple(simple) => &mut simple.facets.assertions,
                    TypeKind::Complex(complex) => &mut complex.assertions,
                };
                assertions.iter_mut().for_each(|id| visit(Table::Expressions, &mut id.0));
            }
            Self::Group(group) => {
                group.particles.iter_mut().for_each(|particle| term(&mut particle.term, visit))
            }
            Self::Constraint(Constraint { kind: ConstraintKind::KeyRef(key), .. }) => {
                visit(Table::Constraints, &mut key.0);
            }
            Self::Root(root) => visit(Table::Elements, &mut root.0),
            Self::Namespace(_) | Self::Wildcard(_) | Self::Constraint(_) | Self::Notation(_) => {}
            Self::Expression(_) | Self::Version(_) => {}
        }
    }
}

/// A distinct label for each row that can be referred to. A global one is labelled by its name, and
/// any other by its name or number within the first row that refers to it.
fn labels(rows: &mut [(u32, Row)], namespaces: &[String]) -> HashMap<(Table, u32), u32> {
    let ids: Vec<_> = rows.iter().map(|(index, row)| Some((row.table()?, *index))).collect();
    let positions: HashMap<_, _> =
        ids.iter().zip(0..).filter_map(|(id, at): (_, usize)| Some(((*id)?, at))).collect();
    let room = LABELS.max(4 * rows.len() as u32);
    // A built-in type is referred to by its index.
    let mut taken: HashSet<_> = (0..Tables::BUILTIN_TYPES as u32).collect();
    let mut labels = HashMap::default();
    let mut label = |id: (Table, u32), parent: u32, name: Option<&Name>, number: u32| {
        let (namespace, local) =
            name.map_or(("", ""), |name| (&namespaces[name.namespace.index()], &name.local));
        let numbers = [id.0 as u32, parent, number].into_iter().flat_map(u32::to_le_bytes);
        let hash = fnv(numbers.chain(namespace.bytes()).chain(local.bytes()));
        let is_new = !labels.contains_key(&id);
        let free = is_new.then(|| (hash % room..).find(|label| taken.insert(*label))).flatten();
        free.inspect(|label| _ = labels.insert(id, *label))
    };
    let mut pending = VecDeque::new();
    for (at, (_, row)) in rows.iter().enumerate() {
        if let Some((id, (name, true))) = ids[at].zip(row.name()) {
            pending.extend(label(id, 0, Some(name), 0).map(|label| (at, label)));
        }
    }
    while let Some((at, parent)) = pending.pop_front() {
        let (mut children, mut unnamed) = (Vec::new(), 0);
        rows[at].1.visit_references(&mut |table, id| children.push((table, *id)));
        for (id, &at) in children.into_iter().filter_map(|id| Some((id, positions.get(&id)?))) {
            let name = rows[at].1.name().map(|(name, _)| name);
            unnamed += u32::from(name.is_none());
            let number = if name.is_none() { unnamed } else { 0 };
            pending.extend(label(id, parent, name, number).map(|label| (at, label)));
        }
    }
    // What no global component uses.
    ids.into_iter().flatten().for_each(|id| _ = label(id, 0, None, id.1));
    labels
}

/// FNV-1a, because labels must be the same on every machine and in every release of Rust.
fn fnv(bytes: impl Iterator<Item = u8>) -> u32 {
    let hash = bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ (hash >> 21)
}
