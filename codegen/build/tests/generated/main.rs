//! Compiles the golden files, as private modules that are only partly used, and runs them.

mod alternatives;
mod assertions;
mod documents;
mod embedding;
mod hazards;
mod locked;
mod open_content;
mod prolog;
mod samples;
mod styled;
mod substitution;
mod tolerant;
mod undeclared;
mod writing;

/// Generated from a schema whose ambiguous content is allowed.
mod camera {
    include!("../allowed/camera.rs");
}

mod golden {
    macro_rules! include_golden {
        ($($name:ident)*) => {$(
            pub mod $name {
                include!(concat!("../golden/", stringify!($name), ".rs"));
            }
        )*};
    }

    include_golden! {
        case choice_in_sequence digits element_and_attribute enumerations keys keywords lists_and_unions
        namespaces open_content recursion simple_content substitution twice
    }
}

mod xsd11 {
    pub mod alternatives {
        include!("../golden/xsd11/alternatives.rs");
    }
    pub mod open {
        include!("../golden/xsd11/open.rs");
    }
    pub mod overridden {
        include!("../golden/xsd11/overridden.rs");
    }
    pub mod rules {
        include!("../golden/xsd11/rules.rs");
    }
}

use std::fmt::Debug;

use xsdkit_runtime::__private::Document;
use xsdkit_runtime::__private::serde::Serialize;
use xsdkit_runtime::__private::serde::de::DeserializeOwned;
use xsdkit_runtime::{Error, Limits};

trait Root: Document + Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Document + Serialize + DeserializeOwned + PartialEq + Debug> Root for T {}

/// The XML of `value` on one line, once it is known to come back the same from XML and JSON.
#[track_caller]
fn round_trip<T: Root>(value: &T) -> String {
    let xml = value.write_checked(&Limits::default()).unwrap_or_else(|error| panic!("{error}\n{value:?}"));
    assert_eq!(&T::read_text(&xml).unwrap(), value, "{xml}");
    let json = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), value, "{json}");
    xml.lines().skip(1).map(str::trim_start).collect()
}

/// Reads `xml`, which is spelt just as it is written again.
#[track_caller]
fn read_exactly<T: Root>(xml: &str) -> T {
    let value = T::read_text(xml).unwrap();
    assert_eq!(round_trip(&value), xml);
    value
}

/// The code and address of each finding.
#[track_caller]
fn faults<T: Debug>(outcome: Result<T, Error>) -> Vec<String> {
    let error = outcome.unwrap_err();
    let address =
        |address: Option<&xsdkit_runtime::Address>| address.map(|at| format!(" at {at}")).unwrap_or_default();
    error
        .findings()
        .iter()
        .map(|finding| format!("{}{}", finding.code(), address(finding.address())))
        .collect()
}
