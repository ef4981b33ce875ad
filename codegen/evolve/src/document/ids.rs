//! Mends a document until its IDs are distinct, and its IDREFs refer to them.

use foldhash::HashSet;
use xsdkit_runtime::__private::value::IdRole;

use super::{Builder, Change, Element, Spot, Value};
use crate::name::Name;
use crate::tables::Builtin;
use crate::view::Form;

const MOST_TRIES: usize = 40;

impl Builder<'_> {
    pub(super) fn mend_ids(&mut self, root: &mut Element) -> Change {
        let mut change = Change::Nothing;
        loop {
            let spots = self.id_spots(root);
            let mut latest = self.set_ids_apart(root, &spots);
            if latest != Change::Structure {
                latest = latest.max(self.resolve_references(root, &spots));
            }
            change = change.max(latest);
            if latest != Change::Structure {
                return change;
            }
        }
    }

    /// The spots that may hold IDs or IDREFs, the pinned ones first.
    fn id_spots(&self, root: &Element) -> Vec<Spot> {
        let (view, mut spots) = (self.view, Vec::new());
        let has_ids = |ty| view.schema.checker(ty).has_ids();
        root.visit(&mut Vec::new(), &mut |element, path| {
            let ty = element.form.ty;
            let named = view.attributes(ty).filter(|(name, rule)| {
                (rule.domain.preset.is_some() || element.value(Some(name)).is_some())
                    && has_ids(rule.domain.ty)
            });
            // Only a sketch brings attributes that a wildcard admits.
            let wild = element.attributes.iter().filter(|(name, value)| {
                value.is_pinned
                    && view.attribute(ty, name).is_some_and(|rule| !rule.is_named && has_ids(rule.domain.ty))
            });
            let names = named.map(|(name, _)| name).chain(wild.map(|(name, _)| name.clone())).map(Some);
            let text = (!element.is_nil() && has_ids(view.text(element.form).ty)).then_some(None);
            spots.extend(names.chain(text).map(|attribute| Spot { path: path.to_vec(), attribute }));
        });
        spots.sort_by_cached_key(|spot| !self.is_pinned(root, spot));
        spots
    }

    fn names_at(&self, root: &Element, spot: &Spot, role: IdRole) -> Vec<String> {
        let mut names = Vec::new();
        if let (Some(domain), Some(text)) = (self.domain(root, spot), self.text_at(root, spot)) {
            let text = self.view.default_of(domain).filter(|_| text.as_str().is_empty()).unwrap_or(text);
            let (checker, mut scratch) = (self.view.schema.checker(domain.ty), String::new());
            checker.ids(checker.normalize(text.as_str(), &mut scratch), &text, &mut |found, name| {
                names.extend((found == role).then(|| name.to_owned()));
            });
        }
        names
    }

    fn set_ids_apart(&mut self, root: &mut Element, spots: &[Spot]) -> Change {
        let (mut taken, mut change) = (HashSet::default(), Change::Nothing);
        for spot in spots {
            let mut tries = 0;
            while !self.names_at(root, spot, IdRole::Id).into_iter().all(|id| taken.insert(id)) {
                tries += 1;
                if tries > MOST_TRIES || self.vary(root, spot).is_none() {
                    change = change.max(self.remove(root, spot));
                    break;
                }
                change = Change::Values;
            }
            if change == Change::Structure {
                break;
            }
        }
        change
    }

    fn put_name(&self, root: &mut Element, spot: &Spot, name: &str, pin: bool) -> Option<()> {
        let domain = self.domain(root, spot).filter(|_| !self.is_pinned(root, spot))?;
        let count = self.text_at(root, spot).map_or(1, |text| text.as_str().split_ascii_whitespace().count());
        let mut texts =
            [1, count].into_iter().map(|count| self.view.text_in(domain, &vec![name; count].join(" ")));
        let text = texts.find(|text| self.view.accepts(domain, text))?;
        Self::put(root, spot, text, pin);
        Some(())
    }

    fn resolve_references(&mut self, root: &mut Element, spots: &[Spot]) -> Change {
        let holders: Vec<_> =
            spots.iter().filter(|spot| !self.names_at(root, spot, IdRole::Id).is_empty()).collect();
        let mut ids: Vec<_> = holders.iter().flat_map(|spot| self.names_at(root, spot, IdRole::Id)).collect();
        let (known, mut change): (HashSet<_>, _) = (ids.iter().cloned().collect(), Change::Nothing);
        for spot in spots {
            let wanted = self.names_at(root, spot, IdRole::Reference);
            let Some(dangling) = wanted.iter().find(|name| !known.contains(*name)) else { continue };
            self.rng.shuffle(&mut ids);
            if ids.iter().any(|id| self.put_name(root, spot, id, false).is_some()) {
                change = Change::Values;
                continue;
            }
            if self.edits_left > 0
                && holders.iter().any(|holder| self.put_name(root, holder, dangling, true).is_some())
            {
                // The IDs are no longer what they were, so all starts over.
                self.edits_left -= 1;
                return Change::Structure;
            }
            change = change.max(match self.remove(root, spot) {
                Change::Nothing => self.add_id(root),
                removed => removed,
            });
            if change == Change::Structure {
                break;
            }
        }
        change
    }

    fn id_attribute(&self, form: Form) -> Option<Name> {
        let is_id = |ty| self.view.holds(ty, |builtin| builtin == Builtin::Id);
        self.view.attributes(form.ty).find(|(_, rule)| is_id(rule.domain.ty)).map(|(name, _)| name)
    }

    /// Gives an ID to an element that lacks one, or else adds an element that can have one.
    fn add_id(&mut self, root: &mut Element) -> Change {
        let mut vacant = None;
        root.visit(&mut Vec::new(), &mut |element, path| {
            let is_vacant =
                |name: &Name| element.value(Some(name)).is_none() && !element.absent.contains(name);
            if let Some(name) =
                self.id_attribute(element.form).filter(|name| vacant.is_none() && is_vacant(name))
            {
                vacant = Some(Spot { path: path.to_vec(), attribute: Some(name) });
            }
        });
        if let Some(spot) = vacant.filter(|_| self.edits_left > 0)
            && let Some(text) = self.domain(root, &spot).and_then(|domain| self.value_for(domain))
        {
            self.edits_left -= 1;
            root.at_mut(&spot.path).set(spot.attribute.as_ref(), Value { text, is_pinned: false });
            return Change::Structure;
        }
        let has_id = |form: Form| {
            self.id_attribute(form).is_some()
                || self.view.holds(self.view.text(form).ty, |builtin| builtin == Builtin::Id)
        };
        let routes = self.routes((root.form, Vec::new()), |_, _| Some(Vec::new()), |form, _| has_id(form));
        self.graft_any(root, &routes)
    }
}
