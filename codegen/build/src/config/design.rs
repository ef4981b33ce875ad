//! The methods of [`Config`] that fit the generated types to the user's code.

use super::Config;
use crate::design::{Rule, Style};

impl Config {
    /// Chooses a set of defaults. New code should take the latest.
    ///
    /// The names in a [lock](Self::lock) are kept over those of the style.
    pub fn style(mut self, style: Style) -> Self {
        self.design.style = style;
        self
    }

    /// Gives each namespace a module that is named after it, whatever the style. If all the files
    /// given to [`schema`](Self::schema) have one namespace, its types stay at the top.
    pub fn namespace_modules(mut self, on: bool) -> Self {
        self.design.namespace_modules = Some(on);
        self
    }

    /// Puts the types of `namespace` in the module `name`, or at the top if that is empty.
    pub fn module(mut self, namespace: impl Into<String>, name: impl Into<String>) -> Self {
        self.design.modules.push(Rule::new(namespace, name));
        self
    }

    /// Makes a type that is only a choice an enum, with no struct around it, whatever the style.
    pub fn choice_enums(mut self, on: bool) -> Self {
        self.design.choice_enums = Some(on);
        self
    }

    /// Names a `Vec` field with the English plural of its element, whatever the style.
    pub fn plurals(mut self, on: bool) -> Self {
        self.design.plurals = Some(on);
        self
    }

    /// Adds a chained method `with_FIELD` for each field that `new` does not take, whatever the style.
    pub fn setters(mut self, on: bool) -> Self {
        self.design.setters = Some(on);
        self
    }

    /// Derives one more trait, given by its path, for the types that match.
    ///
    /// `types` is a Rust name such as `Book` or `ds::Signature`, in which `*` stands for any text.
    /// A first word `struct`, `enum` or `enumeration` narrows it to that kind, as in `enumeration *`.
    pub fn derive(mut self, types: impl Into<String>, path: impl Into<String>) -> Self {
        self.design.derives.push(Rule::new(types, path));
        self
    }

    /// Puts an attribute, such as `#[must_use]`, on the types that match as in [`derive`](Self::derive).
    pub fn type_attribute(mut self, types: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.design.type_attributes.push(Rule::new(types, attribute));
        self
    }

    /// Puts an attribute on the fields and variants that match, such as `Book.title`, `*.id` or `Genre::*`.
    pub fn field_attribute(mut self, fields: impl Into<String>, attribute: impl Into<String>) -> Self {
        self.design.field_attributes.push(Rule::new(fields, attribute));
        self
    }

    /// Holds the values of a simple type, and of those derived from it, in a type of `rust_decimal`,
    /// `jiff` or `chrono`. `xsdkit-runtime` needs the feature of that crate's name. Any other type
    /// with `FromStr` and `Display` is held in a `datatypes::Parsed`.
    ///
    /// `name` is a built-in type such as `xs:decimal`, or a type of the schema. A value that
    /// `rust_type` cannot hold exactly is refused with an `unfit-value` finding. The `rust_type`
    /// `default` exempts a type from the choice for its base.
    pub fn datatype(mut self, name: impl Into<String>, rust_type: impl Into<String>) -> Self {
        self.design.datatypes.push(Rule::new(name, rust_type));
        self
    }

    /// Keeps the complex type `name`, or `{namespace}name`, as raw XML in an `AnyContent`. It is
    /// still validated.
    pub fn opaque(mut self, name: impl Into<String>) -> Self {
        self.design.opaque.push(Rule::new(name, ""));
        self
    }

    /// Lets other generated code take these types, with [`extern_namespace`](Self::extern_namespace)
    /// or [`extern_type`](Self::extern_type).
    pub fn shareable(mut self, on: bool) -> Self {
        self.design.shareable = on;
        self
    }

    /// Takes the types of `namespace`, and all that they hold, from [shareable](Self::shareable) code.
    ///
    /// `module` is where that code is included, as `crate::common` or `other_crate::common`. If its
    /// types are not those that this schema describes, the generated code does not compile.
    pub fn extern_namespace(mut self, namespace: impl Into<String>, module: impl Into<String>) -> Self {
        self.design.extern_namespaces.push(Rule::new(namespace, module));
        self
    }

    /// As [`extern_namespace`](Self::extern_namespace), for the type `name` or `{namespace}name`.
    pub fn extern_type(mut self, name: impl Into<String>, module: impl Into<String>) -> Self {
        self.design.extern_types.push(Rule::new(name, module));
        self
    }
}
