//! Chess problems: read them in any format, check, solve and test them, write and show them.
//!
//! | module | what it holds |
//! |---|---|
//! | [`model`] | the types generated from `problem.xsd`, which read and write Problem XML |
//! | [`play`] | positions, twins and the move tree, for any fairy rule |
//! | [`rules`] | the orthodox rules, and move notation |
//! | [`solve`] | solutions, and verdicts on soundness |
//! | [`formats`] | XML, JSON, saved games, FEN4, FEN, EPD, PGN, Popeye, Olive, YACPDB and letters |
//! | [`search`] | queries, duplicates and similar positions |
//! | [`fen4`] | a four-player position as plain fields |
//! | `render` | text, SVG and HTML, with the feature `render` |
//!
//! ```
//! use problemkit::play::Play;
//!
//! for problem in problemkit::open("examples/two-mover.xml")? {
//!     let problem = problem?;
//!     assert!(!problemkit::rules::check(&problem).has_errors());
//!
//!     let play = Play::new(&problem)?;
//!     for piece in play.position("a")?.pieces() {
//!         println!("{} on {}", piece.id(), piece.square());
//!     }
//! }
//! # Ok::<(), problemkit::Error>(())
//! ```
//!
//! The default feature `cli` builds the command, and turns on `render`. A library that needs
//! neither sets `default-features = false`.

mod chess;
// Public only so that the binary can call it.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod correctness;
pub mod fen4;
mod fields;
pub mod formats;
mod latex;
pub mod model;
pub mod play;
mod popeye;
#[cfg(feature = "render")]
pub mod render;
pub mod rules;
pub mod search;
pub mod solve;
mod source_map;
mod tree;
mod typed;

pub use formats::reader::open;
pub use source_map::SourceMap;
pub use xsdkit_runtime::{Address, Encoding, Error, Excerpt, Finding, Limits, Options, Severity, datatypes};

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
