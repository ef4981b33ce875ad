//! Generates Rust types that enforce a whole XML Schema, 1.0 or 1.1.
//!
//! Call it from a build script:
//!
//! ```no_run
//! fn main() -> Result<(), xsdkit_build::Error> {
//!     xsdkit_build::Config::new().schema("schema/library.xsd").style(xsdkit_build::Style::V2).compile()
//! }
//! ```
//!
//! Then, in a crate that depends on `xsdkit-runtime`, write
//! `include!(concat!(env!("OUT_DIR"), "/library.rs"));` in a module of its own. [`Settings`] reads
//! the same choices from `xsdkit.toml`, which the `xsdkit` command reads too.
//!
//! The passes run in this order: `lower` turns the checked schema into a `model` of Rust items,
//! `naming` names them as the `lock` allows, `boxing` breaks their cycles, `prune` may drop the
//! unused, and `emit` prints them.

mod boxing;
mod changes;
mod config;
mod decorations;
mod design;
mod emit;
mod error;
mod limits;
mod lock;
mod lower;
mod model;
mod naming;
mod prune;
mod report;
mod settings;
mod toml_file;

pub use config::{Config, Generated};
pub use design::Style;
pub use error::Error;
pub use settings::{Settings, Target};
pub use xsdkit_runtime::{Address, Excerpt, Finding, Limits, Severity};
pub use xsdkit_schema::{Allow, CheckedSchema, Loader, XsdVersion};

/// For `xsdkit-cli`. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::limits::{DEEPEST, named_limits, parse_limit, spell_limit};
    pub use crate::lock::{Lock, abridged};
    pub use crate::report::{Palette, report};
}

#[cfg(test)]
mod tests;
