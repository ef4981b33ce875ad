//! LaTeX.

#![no_main]

use problemkit::formats::Format;

libfuzzer_sys::fuzz_target!(|data: &[u8]| problemkit_fuzz::formats::exercise(Format::Latex, data));
