//! LaTeX's `diagram.sty`, with the dialect of the database PDB. `render::latex` writes it.

mod credits;
mod diagram;
mod import;
mod pieces;
mod plain;
#[cfg(feature = "render")]
mod read_back;
mod records;
mod solution;
mod syntax;
#[cfg(test)]
mod tests;
mod twins;
#[cfg(feature = "render")]
mod write;

use super::codec::Codec;

pub(super) const CODEC: Codec = Codec {
    sniff,
    read: |input, options| Box::new(records::Records::new(input, options)),
    #[cfg(feature = "render")]
    export: || Box::new(write::Exporter::new()),
    #[cfg(not(feature = "render"))]
    export: super::common::output::without_render,
};

fn sniff(head: &str) -> bool {
    let mut lines =
        head.split(['\n', '\r']).map(syntax::without_comment).filter(|line| !line.trim().is_empty());
    let is_tex = lines.clone().next().is_some_and(|line| line.trim_start().starts_with('\\'));
    lines.any(|line| line.starts_with("\\begin{diagram}") || is_tex && line.contains("{diagram}"))
}
