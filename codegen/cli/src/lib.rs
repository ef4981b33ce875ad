//! The `xsdkit` command.
//!
//! The hidden modules are what it shares with the `problemkit` command. They may change in any
//! release: programs should use `xsdkit-schema` and `xsdkit-build`.

mod command;
mod design;
mod diff;
mod replacement;
mod revision;
mod sample;
mod stale;

#[doc(hidden)]
pub mod arguments;
#[doc(hidden)]
pub mod generate;
#[doc(hidden)]
pub mod inputs;
#[doc(hidden)]
pub mod interrupt;
#[doc(hidden)]
pub mod output;
#[doc(hidden)]
pub mod pool;
#[doc(hidden)]
pub mod printer;
#[doc(hidden)]
pub mod process;
#[doc(hidden)]
pub mod resources;
#[doc(hidden)]
pub mod settings;
#[doc(hidden)]
pub mod validate;

pub use command::main;
