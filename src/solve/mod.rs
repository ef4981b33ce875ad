//! Solving problems.

#![allow(dead_code, unused_imports)]

mod search;
