//! Tests of the code that `build.rs` generates.

#![cfg(test)]

mod pruning;
mod recursion;
mod serde_oracle;
mod stack;
mod wide;

mod code {
    macro_rules! include_generated {
        ($($name:ident)*) => {$(
            pub mod $name {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
        )*};
    }

    include_generated!(drawing kinds mutual order pruned wide20 wide500);
}
