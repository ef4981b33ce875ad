use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashMap;
use xsdkit_runtime::Schema;

use crate::documents::Visited;
use crate::places::Places;
use crate::tables::{AttributeId, ConstraintId, ElementId, ExpressionId, GroupId, Particle, Tables, TypeId};
use crate::{Finding, Limits, XsdVersion};

/// A schema with no errors, made by [`Loader::load`](crate::Loader::load).
#[derive(Clone, Debug)]
pub struct CheckedSchema {
    pub(crate) tables: Tables,
    pub(crate) ambiguous: Vec<Particle>,
    pub(crate) documentation: HashMap<Documented, Arc<str>>,
    pub(crate) places: Arc<Places>,
    pub(crate) warnings: Vec<Finding>,
    pub(crate) visited: Visited,
    pub(crate) limits: Limits,
    pub(crate) prefixes: HashMap<String, String>,
    pub(crate) target_namespaces: Vec<String>,
}

/// A component that is written somewhere in a schema, and so can have `xs:documentation`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Documented {
    Element(ElementId),
    Attribute(AttributeId),
    AttributeUse(TypeId, AttributeId),
    Type(TypeId),
    Group(GroupId),
    /// The particle at this index of a group, where it is a `ref` or a wildcard.
    Particle(GroupId, usize),
    /// An index into the type's enumeration, which may be inherited.
    Enumeration(TypeId, usize),
    Constraint(ConstraintId),
    /// Its documentation is in the tables.
    Expression(ExpressionId),
}

impl CheckedSchema {
    /// What is legal but probably not meant, such as a selector that can match nothing.
    pub fn warnings(&self) -> &[Finding] {
        &self.warnings
    }

    /// The version of XML Schema that it was read as.
    pub fn xsd(&self) -> XsdVersion {
        self.tables.version
    }

    /// Every file that was read.
    pub fn files(&self) -> &[PathBuf] {
        &self.visited.read
    }

    /// Every path where a file was looked for and none could be read.
    pub fn missing_files(&self) -> &[PathBuf] {
        &self.visited.missing
    }

    /// The validator for documents of this schema.
    pub fn into_validator(self) -> Schema {
        Schema::with_limits(self.tables, self.limits)
    }

    #[doc(hidden)]
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    #[doc(hidden)]
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The global elements called `name`, which is spelt as for [`Loader::roots`](crate::Loader::roots).
    #[doc(hidden)]
    pub fn global_elements(&self, name: &str) -> Result<Vec<ElementId>, Finding> {
        let in_first_file = |finding| self.place(finding, Documented::Type(TypeId::ANY));
        crate::loader::global_elements(&self.tables, name).map_err(in_first_file)
    }

    /// Allows only those of these roots that it has. If it has none of them, it allows any.
    #[doc(hidden)]
    #[must_use]
    pub fn with_roots(mut self, names: &[String]) -> Self {
        let mut seen = foldhash::HashSet::default();
        let roots = names.iter().flat_map(|name| self.global_elements(name).unwrap_or_default());
        self.tables.roots = roots.filter(|&root| seen.insert(root)).collect();
        self
    }

    /// Gives `finding` the place where a component is written. One that is built in has none, and
    /// gets just the schema's first file.
    #[doc(hidden)]
    pub fn place(&self, finding: Finding, of: Documented) -> Finding {
        self.places.component(finding, of)
    }

    /// The same for the facet named `facet` that the simple type `ty` has or inherits, or else for `ty`.
    #[doc(hidden)]
    pub fn place_facet(&self, finding: Finding, ty: TypeId, facet: &str) -> Finding {
        self.places.facet(finding, &self.tables, ty, facet)
    }

    /// The first prefix that a schema file declares for `namespace` on its root.
    #[doc(hidden)]
    pub fn prefix(&self, namespace: &str) -> Option<&str> {
        self.prefixes.get(namespace).map(String::as_str)
    }

    /// The target namespaces of the files given to the loader, with `""` for none.
    #[doc(hidden)]
    pub fn target_namespaces(&self) -> &[String] {
        &self.target_namespaces
    }

    /// The content models in which a child may fit two leaves, so that the validator chooses.
    #[doc(hidden)]
    pub fn ambiguous_models(&self) -> &[Particle] {
        &self.ambiguous
    }

    #[doc(hidden)]
    pub fn is_builtin(&self, ty: TypeId) -> bool {
        ty.index() < Tables::BUILTIN_TYPES
    }

    #[doc(hidden)]
    pub fn documentation(&self, of: Documented) -> Option<&str> {
        match (self.documentation.get(&of), of) {
            (Some(text), _) => Some(&**text).filter(|text| !text.is_empty()),
            (None, Documented::AttributeUse(_, id)) => self.documentation(Documented::Attribute(id)),
            (None, Documented::Enumeration(ty, index)) if !self.is_builtin(ty) => {
                self.documentation(Documented::Enumeration(self.tables[ty].base, index))
            }
            (None, _) => None,
        }
    }
}
