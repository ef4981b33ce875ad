//! Searches collections: by a query, for equal positions, and for similar ones.
//!
//! Each works on one problem at a time, so a collection of any size can be streamed through it.
//!
//! ```
//! use problemkit::play::Play;
//! use problemkit::search::{Diagram, Duplicates, Query};
//!
//! let query: Query = r#"Author("taverner") AND PCount(w) > 5"#.parse()?;
//! let mut duplicates = Duplicates::new();
//! for (number, problem) in problemkit::open("examples/two-mover.xml")?.enumerate() {
//!     let problem = problem?;
//!     assert!(query.matches(&problem)?);
//!     duplicates.add(&Diagram::of_twins(&Play::new(&problem)?)?, number);
//! }
//! assert_eq!(duplicates.into_groups().count(), 0);
//! # Ok::<(), problemkit::Error>(())
//! ```

mod diagram;
mod duplicates;
pub(crate) mod heading;
mod likeness;
mod query;
mod symmetry;
#[cfg(test)]
mod tests;
mod themes;
mod visits;

pub use diagram::Diagram;
pub use duplicates::{Duplicates, Member};
pub use likeness::Likeness;
pub use query::Query;
pub use symmetry::{Relation, Symmetry};
