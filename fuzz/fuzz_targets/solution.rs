//! A typed solution, to a stipulation that is the first line.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| problemkit_fuzz::notations::solution(text));
