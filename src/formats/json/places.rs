//! Finds the JSON value that an address names. Nothing is searched until a finding needs it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use serde_json::value::RawValue;
use xsdkit_runtime::diagnostics::SourceText;
use xsdkit_runtime::schema_of;

use crate::model::Problem;
use crate::{Address, Finding};

type Span = Range<usize>;

pub(super) struct Places {
    source: SourceText,
    /// For the object that starts at an offset, its attributes and children by their XML names.
    members: Mutex<HashMap<usize, HashMap<String, Vec<Span>>>>,
}

impl Places {
    pub fn new(source: SourceText) -> Self {
        Self { source, members: Mutex::default() }
    }

    pub fn place(&self, finding: Finding) -> Finding {
        let root = Address::root();
        let address = finding.address().unwrap_or(&root);
        let mut known = self.members.lock().unwrap_or_else(PoisonError::into_inner);
        let mut span = 0..self.source.text().len();
        for (name, index) in address.steps().chain(address.attribute_name().map(|name| (name, 0))) {
            let members = known.entry(span.start).or_insert_with(|| {
                let mut members = HashMap::default();
                self.gather(span.clone(), &mut members);
                members
            });
            match members.get(name).and_then(|namesakes| namesakes.get(index)) {
                Some(member) => span = member.clone(),
                None => break,
            }
        }
        self.source.place(finding, span)
    }

    fn span(&self, value: &RawValue) -> Span {
        let start = value.get().as_ptr().addr() - self.source.text().as_ptr().addr();
        start..start + value.get().len()
    }

    /// A key that names no element is an attribute, or a choice or group whose members count too.
    fn gather(&self, object: Span, members: &mut HashMap<String, Vec<Span>>) {
        let entries: BTreeMap<String, &RawValue> =
            serde_json::from_str(&self.source.text()[object]).unwrap_or_default();
        for (key, value) in entries {
            let is_element =
                schema_of::<Problem>().tables().elements.iter().any(|element| element.name.local == key);
            let items = serde_json::from_str::<Vec<&RawValue>>(value.get()).unwrap_or_else(|_| vec![value]);
            for item in items {
                if is_element || !item.get().starts_with('{') {
                    members.entry(key.clone()).or_default().push(self.span(item));
                } else {
                    self.gather(self.span(item), members);
                }
            }
        }
    }
}
