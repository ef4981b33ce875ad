//! What a document declares before its root, as far as its values can depend on that.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Prolog {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub xml_1_1: bool,
    /// The unparsed entities, which are the values of `xs:ENTITY`.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub entities: BTreeMap<String, UnparsedEntity>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub notations: BTreeMap<String, ExternalId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct UnparsedEntity {
    pub id: ExternalId,
    pub notation: String,
}

/// It is only text: nothing is ever fetched.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ExternalId {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub public: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system: Option<String>,
}
