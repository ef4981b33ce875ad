//! Compares two versions of an XML Schema by meaning, and makes valid documents from one.
//!
//! [`Diff`] proves that every document of the old schema is valid in the new one, or shows one that
//! is not. [`Sampler`] makes documents for tests and examples. Both take schemas that
//! [`xsdkit_schema::Loader`] has loaded.

mod attributes;
mod content;
mod cost;
mod diff;
mod document;
mod expression;
mod forms;
mod name;
mod paths;
mod regular;
mod sample;
mod values;
mod view;

pub use diff::{Diff, Report, Verdict};
pub use sample::Sampler;
pub use xsdkit_runtime::{Error, Finding, Severity};

use xsdkit_runtime::__private::tables;

/// How many elements a sample or an example may have.
const MOST_ELEMENTS: usize = 1 << 20;
