//! Converts between an [`AnyElement`] and the generated type of its element, by way of XML.

use super::any::AnyElement;
use super::document::{Document, read_tape};
use super::write_options::WriteOptions;
use super::writer::write;
use crate::tables::ElementId;
use crate::validate::{address_findings, record_document};
use crate::{Error, Finding, Options};

impl AnyElement {
    /// The element that `value`, of a generated root type, stands for. An invalid value is refused.
    pub fn from_value<T: Document>(value: &T) -> Result<Self, Error> {
        let options = WriteOptions::new().compact(true);
        let xml = options.written(value, 0)?.to_document(&options);
        let recording = record_document(T::schema(), T::ELEMENTS, xml.as_bytes(), &Options::default())?;
        let read = read_tape::<Self>(&recording, T::SCHEMA, &options.limits, false, |from| from.child());
        read.map_err(|error| addressed(error, &xml, &Options::default()))
    }

    /// Whether it has the name of an element that the generated root type `T` stands for.
    pub fn is<T: Document>(&self) -> bool {
        let name = |element: &ElementId| T::SCHEMA.expand(&T::SCHEMA.tables()[*element].name);
        T::ELEMENTS.iter().map(name).any(|name| name == (self.namespace.as_str(), self.name.as_str()))
    }

    /// Validates it as the generated root type `T`, which may be of any schema, and converts it.
    /// Each finding has the address of the node at fault.
    pub fn to_value<T: Document>(&self) -> Result<T, Error> {
        self.to_value_with(&Options::default()).map(|(value, _)| value)
    }

    /// As [`to_value`](Self::to_value) with `options`, and gives the findings too.
    pub fn to_value_with<T: Document>(&self, options: &Options) -> Result<(T, Vec<Finding>), Error> {
        let layout = WriteOptions::new().compact(true).limits(options.limits.clone());
        let layout = WriteOptions { restores_defaults: true, ..layout };
        let xml = write(T::SCHEMA, &layout, 0, &|to| to.any_element(self))?.to_document(&layout);
        match T::read_document(&mut xml.as_bytes(), options) {
            Ok((value, findings)) => Ok((value, address_findings(&xml, findings, &options.limits))),
            Err(error) => Err(addressed(error, &xml, options)),
        }
    }
}

fn addressed(error: Error, xml: &str, options: &Options) -> Error {
    match error {
        Error::Invalid(findings) => Error::Invalid(address_findings(xml, findings, &options.limits)),
        other => other,
    }
}
