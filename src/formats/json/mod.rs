//! The model as JSON: `{"version": 1, "problems": [...]}`, with one problem on each line.

mod document;
mod places;

use super::codec::{Codec, Export};
use crate::Finding;
use crate::model::Problem;

/// The version of the format that is written, and the highest that is read.
const VERSION: u64 = 1;

pub(super) const CODEC: Codec =
    Codec { sniff, read: document::read, export: || Box::new(JsonExport::default()) };

fn sniff(head: &str) -> bool {
    // A brace also opens a comment in PGN.
    let inside = head.trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| inside.is_empty() || inside.starts_with(['"', '}']))
}

#[derive(Default)]
struct JsonExport {
    has_begun: bool,
}

fn opening() -> String {
    format!("{{\"version\":{VERSION},\"problems\":[")
}

impl Export for JsonExport {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let json = serde_json::to_string(problem)
            .map_err(|error| vec![Finding::error("unsupported", error.to_string())])?;
        match std::mem::replace(&mut self.has_begun, true) {
            true => out.push(','),
            false => out.push_str(&opening()),
        }
        out.extend(["\n", &json]);
        Ok(Vec::new())
    }

    fn finish(&mut self, out: &mut String) {
        if !self.has_begun {
            out.push_str(&opening());
        }
        out.push_str("\n]}\n");
    }
}
