//! Reading and writing problems in every format. Each conversion goes through the model.
//!
//! ```
//! use problemkit::Options;
//! use problemkit::formats::{Format, Reader, Writer};
//!
//! let epd = "6k1/5ppp/8/8/8/8/8/R5K1 w - - dm 1; pv Ra8#;";
//! let mut writer = Writer::new(Vec::new(), Format::Pgn);
//! for entry in Reader::new(epd.as_bytes(), Options::default())? {
//!     if let Some(problem) = entry?.problem {
//!         writer.write(&problem)?;
//!     }
//! }
//! assert!(String::from_utf8_lossy(&writer.finish()?).contains("Ra8#"));
//! # Ok::<(), problemkit::Error>(())
//! ```

mod codec;
mod common;
mod csv;
mod encoding;
mod epd;
mod fen;
mod fen4;
mod format;
mod game;
pub(crate) mod gzip;
mod json;
mod json_scanner;
mod latex;
mod lines;
mod olive;
mod options;
mod pgn;
mod popeye;
pub(crate) mod reader;
mod text;
mod validity;
mod verdicts;
mod writer;
mod xml;

pub use crate::chess::catalogue::Language;
pub use crate::latex::{Layout, Typesetting};
pub use codec::Entry;
pub use fen::fen_at;
#[cfg(feature = "cli")]
pub(crate) use fen::fen_in;
pub use format::Format;
pub(crate) use popeye::exact_commands as popeye_commands;
pub use reader::Reader;
pub use writer::Writer;
#[cfg(feature = "cli")]
pub(crate) use xml::split::{Part, Splitter};
