//! CSV: a table for a spreadsheet, with one row for each problem. It is only written.

use super::codec::{Codec, Entry};
use crate::Finding;

pub(super) const CODEC: Codec = Codec {
    sniff: |head| head.trim_start_matches('\u{FEFF}').starts_with(HEADING),
    read: |_, options| {
        let refusal = Finding::error("unsupported", "CSV is written, but not read")
            .with_help("read the file that the table was made from");
        Box::new(std::iter::once(Ok(Entry::refused(vec![options.place(refusal, 1, 1)]))))
    },
    #[cfg(feature = "render")]
    export: || Box::<write::Table>::default(),
    #[cfg(not(feature = "render"))]
    export: super::common::output::without_render,
};

/// In lower case, since Excel takes a file that starts with `ID` for another format.
const HEADING: &str = "id,authors,title,source,year,award,stipulation,solutions,conditions,twins,\
                       white,black,others,count,notes,correctness,solution,keywords,remarks";

#[cfg(feature = "render")]
mod write;
