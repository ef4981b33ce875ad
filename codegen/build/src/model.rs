//! The Rust items to generate. `lower` makes them, with the names left for `naming` to fill in.

mod member;
mod references;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Index, IndexMut};

use xsdkit_runtime::__private::tables::{ConstraintId, ElementId, Name, NamespaceId, TypeId};
use xsdkit_schema::Documented;

pub use self::member::{Member, Occurs, Preset, Source};
use crate::decorations::Decoration;
use crate::naming::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ItemId(pub usize);

#[derive(Default)]
pub struct Model {
    pub items: Vec<Item>,
    /// The prefix of each namespace that a document may have to name.
    pub prefixes: BTreeMap<NamespaceId, String>,
    /// The namespaces of the files that were given directly. Their names come first.
    pub home: Vec<NamespaceId>,
    /// The items that keep their names, but are not printed.
    pub pruned: BTreeSet<ItemId>,
    /// A namespace that is not here has its types at the top.
    pub modules: BTreeMap<NamespaceId, Module>,
    pub has_setters: bool,
    pub decorations: BTreeMap<Slot, Decoration>,
    /// What the types that are taken from other code must hold.
    pub checks: Vec<Check>,
    /// The types that other code may take, by fingerprint, if it is shareable.
    pub offers: Option<BTreeMap<u64, Offer>>,
}

pub struct Module {
    /// Empty for the top.
    pub name: String,
    /// The user named it, so it holds even the types that the lock has elsewhere.
    pub is_chosen: bool,
}

/// A type of other generated code.
#[derive(Clone)]
pub struct Shared {
    /// The path of the module in which that code is included.
    pub provider: String,
    pub fingerprint: u64,
}

/// Holds a provider to a type that is only read as part of another.
pub struct Check {
    pub shared: Shared,
    /// Its name in the schema.
    pub component: Option<String>,
    /// The item that takes it from another provider, which must have the very same type.
    pub alias: Option<ItemId>,
}

pub enum Offer {
    Own(ItemId),
    Taken(Shared),
}

pub struct Item {
    /// `Name`, or `module::Name`.
    pub name: String,
    pub origin: Origin,
    pub doc: String,
    pub kind: Kind,
    /// Where the schema defines it, unless it is only a part of its owner.
    pub place: Option<Documented>,
}

/// What an item's name is made from.
#[derive(Clone, Debug)]
pub enum Origin {
    /// A named type.
    Type(Name),
    /// The anonymous type of a global element.
    Global(Name),
    /// The anonymous type of a global attribute.
    Attribute(Name),
    /// A named model group.
    Group(Name),
    /// An anonymous group, named after its type or named group and the first of these words that is free.
    Nested(Host, Vec<String>),
    /// The struct around the content of a root element.
    Root(Name),
    /// The anonymous type of a local element, which takes its owner's name only if it must.
    Local(ItemId, String),
    /// Anything else that belongs to an item, and is named after it.
    Part(ItemId, String),
    /// An element and its substitutes.
    Substitutes(Name),
    /// A type and those derived from it.
    Derived(ItemId),
    /// The types among which the alternatives of a global element choose.
    Alternatives(Name),
    /// Any root element.
    Document,
}

#[derive(Clone, Debug)]
pub enum Host {
    Item(ItemId),
    Group(Name),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    String,
    /// `bool` or an integer type.
    Primitive(&'static str),
    /// A type of `xsdkit_runtime::datatypes`.
    Datatype(&'static str),
    /// A type at the root of `xsdkit_runtime`.
    Runtime(&'static str),
    /// The path of a type of `jiff`, `chrono` or `rust_decimal`.
    Foreign(&'static str),
    /// The path of a type of the user's, which `Parsed` holds with its text.
    Parsed(String),
    List(Box<Ty>),
    Nillable(Box<Ty>),
    Item(ItemId),
}

pub enum Kind {
    /// Known to be needed, but not lowered yet.
    Pending,
    Alias(Ty),
    Shared(Shared),
    Enumeration(TypeId, Vec<Value>),
    Restriction(TypeId, Ty),
    Union(TypeId, Vec<Member>),
    Struct(Struct),
    Choice(Dispatch, Vec<Member>),
    /// The lookups of one struct.
    Keys(ItemId, Vec<Key>),
}

pub struct Value {
    pub name: String,
    pub text: String,
    pub doc: String,
    pub place: Documented,
}

#[derive(Default)]
pub struct Struct {
    pub fields: Vec<Member>,
    pub root: Option<ElementId>,
    /// The root that this root ends with any number of.
    pub record: Option<ItemId>,
    pub keys: Option<ItemId>,
}

/// What selects the variant of an enum.
#[derive(Clone, Debug, PartialEq)]
pub enum Dispatch {
    Leaf,
    Declaration,
    /// As `Declaration`, among the roots.
    Root,
    /// The element's type, when this is the declared one.
    Type(TypeId),
    /// The element's type, when it has type alternatives. There is one entry for each variant.
    Alternative(Vec<Held>),
}

/// The types that a variant holds, as the runtime's `TypeVariant` tells them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Held {
    Exact(u32),
    Family(u32),
    Derived,
}

pub struct Key {
    pub name: String,
    pub doc: String,
    pub constraint: ConstraintId,
    pub target: Ty,
    pub fields: Vec<KeyField>,
}

pub struct KeyField {
    pub name: String,
    pub ty: Ty,
    pub id: TypeId,
    pub default: Option<String>,
}

/// The module of a type's path, which is empty at the top, and its identifier.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_once("::").unwrap_or(("", path))
}

pub fn join_path(module: &str, identifier: &str) -> String {
    if module.is_empty() { identifier.to_owned() } else { format!("{module}::{identifier}") }
}

impl Origin {
    /// The name in the schema that it is made from, unless it is named after another item.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Type(name)
            | Self::Global(name)
            | Self::Attribute(name)
            | Self::Group(name)
            | Self::Nested(Host::Group(name), _)
            | Self::Root(name)
            | Self::Alternatives(name)
            | Self::Substitutes(name) => Some(name),
            _ => None,
        }
    }

    /// The item that it is named after.
    pub fn owner(&self) -> Option<ItemId> {
        match self {
            Self::Local(owner, _)
            | Self::Part(owner, _)
            | Self::Derived(owner)
            | Self::Nested(Host::Item(owner), _) => Some(*owner),
            _ => None,
        }
    }
}

impl Item {
    pub fn module(&self) -> &str {
        split_path(&self.name).0
    }

    pub fn identifier(&self) -> &str {
        split_path(&self.name).1
    }

    /// How many fields, variants, values or lookups it has.
    pub fn member_count(&self) -> usize {
        match &self.kind {
            Kind::Enumeration(_, values) => values.len(),
            Kind::Keys(_, keys) => keys.len(),
            _ => self.members().len(),
        }
    }

    pub fn member_name(&self, index: usize) -> &str {
        match &self.kind {
            Kind::Enumeration(_, values) => &values[index].name,
            Kind::Keys(_, keys) => &keys[index].name,
            _ => &self.members()[index].name,
        }
    }

    pub fn set_member_name(&mut self, index: usize, name: String) {
        match &mut self.kind {
            Kind::Enumeration(_, values) => values[index].name = name,
            Kind::Keys(_, keys) => keys[index].name = name,
            _ => self.members_mut()[index].name = name,
        }
    }

    /// Whether its members are variants, as against fields or methods.
    pub fn is_enum(&self) -> bool {
        matches!(self.kind, Kind::Enumeration(..) | Kind::Union(..) | Kind::Choice(..))
    }

    /// Whether its members have keys in JSON.
    pub fn has_json_keys(&self) -> bool {
        matches!(self.kind, Kind::Struct(_) | Kind::Choice(..))
    }

    /// The path of its member `name`, as Rust would write it.
    pub fn path(&self, name: &str) -> String {
        format!("{}{}{name}", self.name, if self.is_enum() { "::" } else { "." })
    }

    pub fn members(&self) -> &[Member] {
        match &self.kind {
            Kind::Struct(Struct { fields: members, .. })
            | Kind::Choice(_, members)
            | Kind::Union(_, members) => members,
            _ => &[],
        }
    }

    pub fn members_mut(&mut self) -> &mut [Member] {
        match &mut self.kind {
            Kind::Struct(Struct { fields: members, .. })
            | Kind::Choice(_, members)
            | Kind::Union(_, members) => members,
            _ => &mut [],
        }
    }
}

impl Model {
    pub fn add(&mut self, origin: Origin, doc: String, kind: Kind) -> ItemId {
        self.items.push(Item { name: String::new(), origin, doc, kind, place: None });
        ItemId(self.items.len() - 1)
    }

    pub fn add_at(&mut self, place: Documented, origin: Origin, doc: String, kind: Kind) -> ItemId {
        let item = self.add(origin, doc, kind);
        self[item].place = Some(place);
        item
    }

    /// The items that are printed.
    pub fn kept(&self) -> impl Iterator<Item = (ItemId, &Item)> {
        (0..).map(ItemId).zip(&self.items).filter(|(id, _)| !self.pruned.contains(id))
    }

    /// Where the schema defines `item`, or its member at index `member`.
    pub fn place(&self, item: ItemId, member: Option<usize>) -> Documented {
        let of_member = member.and_then(|index| match &self[item].kind {
            Kind::Enumeration(_, values) => Some(values[index].place),
            Kind::Keys(_, keys) => Some(Documented::Constraint(keys[index].constraint)),
            _ => self[item].members()[index].place,
        });
        of_member.or(self[item].place).unwrap_or_else(|| match self[item].origin {
            Origin::Part(owner, _) => self.place(owner, None),
            // A built-in type stands for the schema as a whole.
            _ => Documented::Type(TypeId::ANY),
        })
    }

    /// `ty` with every alias replaced by what it stands for.
    pub fn resolve(&self, ty: &Ty) -> Ty {
        match ty {
            Ty::Item(item) if let Kind::Alias(target) = &self[*item].kind => self.resolve(target),
            Ty::List(item) => Ty::List(Box::new(self.resolve(item))),
            Ty::Nillable(content) => Ty::Nillable(Box::new(self.resolve(content))),
            _ => ty.clone(),
        }
    }

    /// `ty` resolved, and without its `Nillable`.
    pub fn content_of(&self, ty: &Ty) -> Ty {
        match self.resolve(ty) {
            Ty::Nillable(content) => *content,
            content => content,
        }
    }

    pub fn struct_mut(&mut self, item: ItemId) -> Option<&mut Struct> {
        match &mut self[item].kind {
            Kind::Struct(found) => Some(found),
            _ => None,
        }
    }
}

impl Index<ItemId> for Model {
    type Output = Item;

    fn index(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

impl IndexMut<ItemId> for Model {
    fn index_mut(&mut self, id: ItemId) -> &mut Item {
        &mut self.items[id.0]
    }
}
