//! A stipulation in any spelling.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| problemkit_fuzz::notations::stipulation(text));
