//! A streaming XML Schema validator, and the runtime of the types that `xsdkit-build` generates.
//!
//! A [`Schema`] comes from `xsdkit-schema`, and typed reading and writing from the code that
//! `xsdkit-build` writes: each of those crates has an example. Whatever is wrong with a document is
//! a [`Finding`], and [`Options`] and [`Limits`] say how to read one.

pub mod datatypes;
mod encoding;
mod error;
mod finding;
mod options;
#[allow(missing_docs, reason = "all but `Schema` is public only through `__private`")]
mod schema;
mod table_rows;
#[allow(missing_docs, reason = "public only through `__private`")]
mod tables;
#[allow(missing_docs, reason = "public only through `__private`")]
mod tape;
#[allow(missing_docs, reason = "public only through `__private`")]
mod tree;
mod typed;
#[allow(missing_docs, reason = "public only through `__private`")]
mod validate;
#[allow(missing_docs, reason = "public only through `__private`")]
mod value;
mod version;
#[allow(missing_docs, reason = "public only through `__private`")]
mod xml;
#[cfg(feature = "xpath")]
mod xpath;

pub use encoding::Encoding;
pub use error::Error;
pub use finding::{Address, Excerpt, Finding, Severity};
pub use options::{Limits, Options};
pub use schema::Schema;
pub use typed::api::*;
pub use typed::events as quick_xml_0_43;
pub use version::XsdVersion;

const XML_NAMESPACE: &str = "http://www.w3.org/XML/1998/namespace";
const XSI_NAMESPACE: &str = "http://www.w3.org/2001/XMLSchema-instance";

/// Helps a reader of any format to word its findings, and to place them in its input.
pub mod diagnostics {
    pub use crate::finding::{LineCounter, SourceText, nearest, one_of, printable, quoted};
    pub use crate::options::{limit_reached, open_file};
}

/// For generated code and the other crates of this workspace. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::typed::private::*;
    pub use crate::validate::{Recorder, Recording, record_document, validate_written};
    pub use crate::xml::chars;
    #[cfg(any(feature = "chrono", feature = "jiff", feature = "rust_decimal"))]
    pub use crate::{__impl_serde_as_text as impl_serde_as_text, datatypes::foreign::as_text};

    pub mod content {
        pub use crate::schema::{ContentModel, Match, OPEN, Progress, START};
    }
    pub mod tables {
        pub use crate::tables::*;
    }
    pub mod tape {
        pub use crate::tape::*;
    }
    pub mod tree {
        pub use crate::tree::*;
    }
    pub mod value {
        pub use crate::value::*;
    }
    #[cfg(feature = "xpath")]
    pub mod xpath {
        pub use crate::xpath::{Role, check};
    }
}
