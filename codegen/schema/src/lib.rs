//! Loads and checks XML Schema 1.0 and 1.1 files.
//!
//! A [`Loader`] reads a schema with all that it includes, imports and redefines, and reports every
//! fault with its file and line. A schema without errors becomes a validator.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("age.xsd");
//! std::fs::write(&path, r#"
//!     <xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
//!       <xs:element name="age" type="xs:unsignedByte"/>
//!     </xs:schema>"#)?;
//! let validator = xsdkit_schema::Loader::new().schema(&path).load()?.into_validator();
//! let findings = validator.validate("<age>300</age>".as_bytes(), &Default::default())?;
//! assert_eq!(findings.len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod allow;
mod budget;
mod build;
mod check;
mod checked;
mod documents;
mod draft;
mod error;
mod loader;
mod node;
mod overrides;
mod places;
mod report;
mod structure;
mod symbols;
mod xpath;

pub use allow::Allow;
pub use checked::CheckedSchema;
#[doc(hidden)]
pub use checked::Documented;
#[doc(hidden)]
pub use documents::Overlay;
pub use error::Error;
pub use loader::Loader;
pub use xsdkit_runtime::{Address, Excerpt, Finding, Limits, Options, Schema, Severity, XsdVersion};

use xsdkit_runtime::__private::{tables, tree, value};

const XSD_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema";
const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";
