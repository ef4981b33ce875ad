//! Names every item, field and variant as a person would, with no two alike.

mod members;
mod modules;
mod namer;
mod types;
pub mod words;
pub mod xpath;

use std::collections::BTreeMap;

use xsdkit_runtime::Finding;
use xsdkit_runtime::diagnostics::{nearest, quoted};
use xsdkit_schema::CheckedSchema;

pub use self::members::RESERVED_VARIANTS;
pub use self::modules::is_module_name;
pub use self::namer::Namer;
pub use self::types::RESERVED as RESERVED_TYPES;
use crate::design::Design;
use crate::lock::{Matching, Names, Pins, abridged};
use crate::model::{ItemId, Model};
use crate::toml_file::Place;
use crate::{boxing, decorations, lower};

/// The names that the user chose.
#[derive(Clone, Debug, Default)]
pub struct Renames {
    pub types: BTreeMap<String, Rename>,
    /// By owner and member.
    pub members: BTreeMap<(String, String), Rename>,
}

#[derive(Clone, Debug)]
pub struct Rename {
    pub to: String,
    /// Its line in the settings.
    pub place: Option<Place>,
}

impl From<String> for Rename {
    fn from(to: String) -> Self {
        Self { to, place: None }
    }
}

/// A model that is ready to be printed, unless there are errors.
pub struct Named {
    pub model: Model,
    /// What the lock should now hold, if there is one.
    pub lock: Option<Names>,
    /// The settings that cannot be honoured.
    pub errors: Vec<Finding>,
    pub warnings: Vec<Finding>,
}

/// An item, or its member at an index.
pub type Slot = (ItemId, Option<usize>);

/// What naming learns besides the names.
#[derive(Default)]
struct Notes {
    /// The name that each had before it was renamed.
    renamed: BTreeMap<Slot, String>,
    /// Those whose first choice of name or key went to another.
    clashes: Vec<Slot>,
    errors: Vec<Finding>,
}

/// Makes the model of `schema`, and names it. Whatever is in `locked` keeps its name.
pub fn name(schema: &CheckedSchema, design: &Design, renames: &Renames, locked: Option<&Names>) -> Named {
    let mut findings = Vec::new();
    let mut model = lower::lower(schema, design, &mut findings);
    let (mut errors, mut warnings): (Vec<_>, Vec<_>) = findings.into_iter().partition(Finding::is_error);
    let (none, locked) = (Names::default(), locked.map(|locked| locked.for_schema(schema, design)));
    let locked = locked.as_ref();
    errors.extend(modules::name_modules(&mut model, schema.tables(), design, locked.unwrap_or(&none)));
    let matching = locked.map_or_else(Matching::default, |locked| {
        let renamed = types::renamed_by_xml_name(&model, schema.tables(), renames);
        Matching::new(locked, &Names::describe(&model, schema, locked), &renamed)
    });
    let pins = Pins { locked: locked.unwrap_or(&none), matching: &matching };
    let mut notes = Notes::default();
    types::name_types(&mut model, schema.tables(), renames, pins, &mut notes);
    members::name_members(&mut model, design, renames, pins, &mut notes);
    boxing::add_boxes(&mut model);
    errors.extend(notes.errors);
    errors.extend(decorations::add_decorations(&mut model, design));

    let placed = |finding, (item, member): Slot| schema.place(finding, model.place(item, member));
    let mut lock = None;
    if let Some(locked) = locked {
        let current = Names::describe(&model, schema, locked);
        errors.extend(pins.thefts(&current).into_iter().map(|(slot, finding)| placed(finding, slot)));
        lock = Some(pins.record(current, &notes.renamed));
        warnings.extend(matching.guesses.iter().map(|&slot| placed(guessed(&path(&model, slot)), slot)));
    } else {
        notes.clashes.sort();
        notes.clashes.dedup();
        warnings.extend(notes.clashes.first().map(|&first| placed(unstable(&model, &notes.clashes), first)));
    }
    Named { model, lock, errors, warnings }
}

/// `Type`, `Type.field` or `Type::Variant`
pub fn path(model: &Model, (item, member): Slot) -> String {
    let item = &model[item];
    member.map_or_else(|| item.name.clone(), |index| item.path(item.member_name(index)))
}

fn unstable(model: &Model, clashes: &[Slot]) -> Finding {
    let names = abridged(clashes.iter().map(|&slot| path(model, slot)));
    let message =
        format!("a clash of names was settled by the schema's order, which an edit can change: {names}");
    Finding::warning("unlocked-name", message).with_help(
        "keep a lock on names: run `xsdkit generate` with `--lock FILE`, or with the setting `lock`",
    )
}

fn guessed(path: &str) -> Finding {
    Finding::warning(
        "ambiguous-name",
        format!("`{path}` could stand for more than one component, and was given to this"),
    )
    .with_help("if that is wrong, exchange the names in the lock once it is written")
}

impl Rename {
    /// A rename that matches nothing is an error: the name that it was to pin has changed.
    fn unmatched<'a>(&self, what: &str, from: &str, known: impl IntoIterator<Item = &'a str>) -> Finding {
        let finding = Finding::error("bad-config", format!("there is no {what} {} to rename", quoted(from)));
        self.placed(match nearest(from, known) {
            Some(meant) => finding.with_help(format!("did you mean {}?", quoted(meant))),
            None => finding,
        })
    }

    fn unusable(&self, from: &str) -> Finding {
        let message = format!("{} cannot be renamed to {}", quoted(from), quoted(&self.to));
        self.placed(
            Finding::error("bad-config", message).with_help("choose an ASCII identifier that is not in use"),
        )
    }

    fn placed(&self, finding: Finding) -> Finding {
        self.place.iter().fold(finding, |finding, place| place.put(finding))
    }
}
