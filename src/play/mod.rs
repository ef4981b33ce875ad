//! The move layer: boards, positions, twins and the tree of moves.
//!
//! A move is a list of changes to declared pieces, so this layer replays any problem, however
//! fairy, without knowing a rule of chess. [`Play`] is the way in.

mod board;
pub(crate) mod build;
mod diagrams;
mod draft;
mod findings;
mod forest;
mod index;
mod limits;
mod lookup;
mod men;
mod node;
mod operations;
mod orthodox;
mod piece;
mod piece_table;
mod plan;
mod position;
mod replay;
mod resolved;
mod square;
mod status;
pub(crate) mod stipulation;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod turns;
mod twin;
mod walk;

pub use board::Board;
pub use limits::Limits;
pub use node::Node;
pub use piece::{Effect, Piece};
pub use position::{Position, Undo};
pub use resolved::Play;
pub use square::Square;
pub use twin::{ResolvedTwin, Unorthodox};
pub use walk::{Step, Walk};

pub(crate) use findings::Findings;
pub(crate) use men::Snapshot;
#[cfg(any(test, feature = "cli"))]
pub(crate) use replay::replay;
pub(crate) use replay::{Observer, replay_with};
#[cfg(feature = "render")]
pub(crate) use square::file_name;
pub(crate) use turns::{Progress, Turn, Turns};

use crate::chess::Status;
use crate::{Address, Finding};

/// Turns the address of `finding`, which is relative to the node at `base`, into a full one.
fn under(base: Address, finding: Finding) -> Finding {
    let Some(relative) = finding.address() else { return finding.at(base) };
    let element = relative.steps().fold(base, |address, (name, index)| address.child(name.to_owned(), index));
    let address = match relative.attribute_name() {
        Some(name) => element.attribute(name.to_owned()),
        None => element,
    };
    finding.at(address)
}

/// Only a problem built in code, and never validated, can have such a reference.
fn dangling(element: &str, id: &str) -> Finding {
    let id = xsdkit_runtime::diagnostics::quoted(id);
    Finding::error("dangling-keyref", format!("no {element} has the id {id}"))
}
