//! Random documents of each golden schema come back the same through its types.

use std::path::Path;

use xsdkit_evolve::Sampler;
use xsdkit_schema::Loader;

use crate::{Root, golden, round_trip};

fn copy_samples<T: Root>(name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/golden").join(name).with_extension("xsd");
    let schema = Loader::new().schema(path).load().unwrap();
    let sampler = Sampler::new(&schema);
    for document in (0..40).map(|seed| sampler.sample(seed)).chain([sampler.smallest()]).map(Result::unwrap) {
        let value = T::read_text(&document).unwrap_or_else(|error| panic!("{error}\n{document}"));
        round_trip(&value);
    }
}

macro_rules! sample_tests {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            copy_samples::<golden::$name::AnyDocument>(stringify!($name));
        }
    )*};
}

sample_tests! {
    case choice_in_sequence digits element_and_attribute enumerations keys keywords lists_and_unions
    namespaces open_content recursion simple_content substitution twice
}
