//! Named types that the user wants held in another way: as raw XML, or in another crate's type.

use std::collections::{HashMap, HashSet};

use xsdkit_runtime::__private::tables::{Builtin, Name, Tables, Timezone, TypeId, Variety};
use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::design::{Design, Rule};
use crate::model::Ty;
use crate::naming::words::is_full_path;

/// The types of other crates that the runtime can read and write.
const FOREIGN: [(Builtin, &str); 13] = [
    (Builtin::Decimal, "rust_decimal::Decimal"),
    (Builtin::Date, "jiff::civil::Date"),
    (Builtin::Time, "jiff::civil::Time"),
    (Builtin::DateTime, "jiff::civil::DateTime"),
    (Builtin::DateTime, "jiff::Timestamp"),
    (Builtin::DateTime, "jiff::ZonedDateTime"),
    (Builtin::Duration, "jiff::SignedDuration"),
    (Builtin::Date, "chrono::NaiveDate"),
    (Builtin::Time, "chrono::NaiveTime"),
    (Builtin::DateTime, "chrono::NaiveDateTime"),
    (Builtin::DateTime, "chrono::DateTime<chrono::Utc>"),
    (Builtin::DateTime, "chrono::DateTime<chrono::FixedOffset>"),
    (Builtin::Duration, "chrono::TimeDelta"),
];
const DEFAULT: &str = "default";

#[derive(Default)]
pub struct Overrides {
    pub opaque: HashSet<TypeId>,
    /// `None` exempts a type from the choice for its base.
    datatypes: HashMap<TypeId, Option<(Builtin, Ty)>>,
}

impl Overrides {
    pub fn new(tables: &Tables, design: &Design, findings: &mut Vec<Finding>) -> Self {
        let mut overrides = Self::default();
        for rule in &design.opaque {
            for ty in named_types(tables, rule, findings) {
                if tables[ty].complex().is_some() {
                    overrides.opaque.insert(ty);
                } else {
                    let message = format!("{} is a simple type, and holds no XML", quoted(&rule.subject));
                    findings.push(rule.error(message, "only a complex type can be opaque"));
                }
            }
        }
        for rule in &design.datatypes {
            for ty in named_types(tables, rule, findings) {
                match foreign_type(tables, ty, rule) {
                    Ok(choice) => _ = overrides.datatypes.insert(ty, choice),
                    Err(finding) => findings.push(finding),
                }
            }
        }
        overrides
    }

    /// Whether a rule names `ty`, which then differs from its base.
    pub fn has(&self, ty: TypeId) -> bool {
        self.opaque.contains(&ty) || self.datatypes.contains_key(&ty)
    }

    /// The type that was chosen for `ty`, or else for its nearest ancestor that has a choice.
    pub fn foreign(&self, tables: &Tables, ty: TypeId) -> Option<Ty> {
        let base = |&ty: &TypeId| (ty != TypeId::ANY).then(|| tables[ty].base);
        let (builtin, chosen) =
            std::iter::successors(Some(ty), base).find_map(|ty| self.datatypes.get(&ty))?.as_ref()?;
        let simple = tables[ty].simple()?;
        // An integer is derived from `xs:decimal`, and stays an integer.
        let applies =
            matches!(simple.variety, Variety::Atomic(own) if own == *builtin || kind(own) == *builtin);
        let fits = !matches!(chosen, Ty::Foreign(path) if !fits_timezone(path, simple.facets.timezone));
        (applies && fits).then(|| chosen.clone())
    }

    /// Whether `ty` has such a choice, or an item of its list or a member of its union has.
    pub fn holds_foreign(&self, tables: &Tables, ty: TypeId) -> bool {
        let (mut pending, mut seen) = (vec![ty], HashSet::new());
        while let Some(ty) = pending.pop().filter(|_| !self.datatypes.is_empty()) {
            match tables[ty].simple().map(|simple| &simple.variety) {
                Some(Variety::List(item)) => pending.push(*item),
                Some(Variety::Union(members)) => {
                    pending.extend(members.iter().filter(|id| seen.insert(**id)))
                }
                _ if self.foreign(tables, ty).is_some() => return true,
                _ => {}
            }
        }
        false
    }
}

/// The built-in type whose Rust types also serve `builtin`. None of them holds years or months.
fn kind(builtin: Builtin) -> Builtin {
    match builtin {
        Builtin::DateTimeStamp => Builtin::DateTime,
        Builtin::DayTimeDuration => Builtin::Duration,
        other => other,
    }
}

/// Whether the type at `path` can hold any value at all under this `explicitTimezone`.
fn fits_timezone(path: &str, timezone: Timezone) -> bool {
    let is_naive = path.contains("::civil::") || path.contains("::Naive");
    timezone != if is_naive { Timezone::Required } else { Timezone::Prohibited }
}

fn foreign_type(tables: &Tables, ty: TypeId, rule: &Rule) -> Result<Option<(Builtin, Ty)>, Finding> {
    let refusal = |help: &str| {
        Err(rule.error(format!("{} cannot be held in {}", quoted(&rule.subject), quoted(&rule.value)), help))
    };
    let builtin = match tables[ty].simple().map(|simple| &simple.variety) {
        Some(Variety::Atomic(Builtin::QName | Builtin::Notation)) => {
            return refusal("the text of a QName means nothing without its document");
        }
        Some(Variety::Atomic(builtin)) => *builtin,
        _ => return refusal("name a simple type that is not a list or a union"),
    };
    let path = rule.value.trim_start_matches("::");
    let timezone = tables[ty].simple().map_or(Timezone::Optional, |simple| simple.facets.timezone);
    let fits = |(held, path): &(Builtin, &str)| *held == kind(builtin) && fits_timezone(path, timezone);
    let fitting: Vec<_> = FOREIGN.into_iter().filter(fits).map(|(_, path)| path).collect();
    // The parsers of these crates round and drop zones, so only the runtime's conversions are used.
    let is_supported_crate =
        FOREIGN.iter().any(|(_, known)| known.split("::").next() == path.split("::").next());
    match fitting.iter().find(|known| **known == path) {
        Some(known) => Ok(Some((builtin, Ty::Foreign(known)))),
        None if path == DEFAULT => Ok(None),
        None if is_supported_crate && fitting.is_empty() => refusal("that crate has no type for its values"),
        None if is_supported_crate => refusal(&format!("choose {}", one_of(fitting))),
        None if path.contains("::") && is_full_path(path) => Ok(Some((builtin, Ty::Parsed(path.to_owned())))),
        None => refusal("write the full path of a type, as `crate::Iban` or `uuid::Uuid`"),
    }
}

/// Whether `subject` is `name`, as `local` or `{namespace}local`.
pub fn is_spelt(tables: &Tables, name: &Name, subject: &str) -> bool {
    match subject.strip_prefix('{').and_then(|rest| rest.rsplit_once('}')) {
        Some((namespace, local)) => name.local == local && tables[name.namespace] == namespace,
        None => name.local == subject,
    }
}

/// The schema's types that `rule` names, or else the built-in one, which may be spelt with `xs:`.
fn named_types(tables: &Tables, rule: &Rule, findings: &mut Vec<Finding>) -> Vec<TypeId> {
    let among = |range: std::ops::Range<usize>, subject: &str| -> Vec<_> {
        let is_named =
            |ty: &TypeId| tables[*ty].name.as_ref().is_some_and(|name| is_spelt(tables, name, subject));
        range.map(|index| TypeId(index as u32)).filter(is_named).collect()
    };
    let mut found = among(Tables::BUILTIN_TYPES..tables.types.len(), &rule.subject);
    if found.is_empty() {
        let local = rule.subject.strip_prefix("xs:").unwrap_or(&rule.subject);
        found = among(TypeId::ANY_SIMPLE.index()..Tables::BUILTIN_TYPES, local);
    }
    if found.is_empty() {
        let known = tables.types.iter().filter_map(|ty| Some(ty.name.as_ref()?.local.as_str()));
        findings.push(rule.unmatched("type in the schema called", known));
    }
    found
}
