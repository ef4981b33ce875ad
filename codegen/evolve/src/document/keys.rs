//! Mends a document until its keys are present and distinct, and its keyrefs refer to them.

use foldhash::HashSet;

use super::{Builder, Change, Element, Spot, Value};
use crate::name::Name;
use crate::paths::{Paths, Positions};
use crate::tables::{Constraint, ConstraintId, ConstraintKind, Path};
use crate::view::{Form, Symbol};

/// How many values are tried for a key that is taken.
const MOST_TRIES: usize = 40;

/// The spots of all the fields of one selected element.
type Row = Vec<Spot>;

impl<'v> Builder<'v> {
    pub(super) fn mend_keys(&mut self, element: &mut Element) -> Change {
        let tables = self.view.tables();
        if tables.constraints.is_empty() {
            return Change::Nothing;
        }
        let mut change =
            element.children.iter_mut().map(|child| self.mend_keys(child)).fold(Change::Nothing, Change::max);
        let mut constraints = self.view.constraints(element.form.governor).to_vec();
        constraints.sort_by_key(|&id| matches!(tables[id].kind, ConstraintKind::KeyRef(_)));
        for constraint in constraints.into_iter().map(|id| &tables[id]) {
            loop {
                let latest = match constraint.kind {
                    ConstraintKind::KeyRef(key) => self.mend_keyref(element, constraint, key),
                    ConstraintKind::Key | ConstraintKind::Unique => self.mend_key(element, constraint),
                };
                change = change.max(latest);
                if latest != Change::Structure {
                    break;
                }
            }
        }
        change
    }

    /// The spots that `paths` pick, from the element at `from`.
    fn pick(&self, scope: &Element, from: &[usize], paths: &[Path]) -> Vec<Spot> {
        let (paths, mut spots) = (Paths::new(self.view, paths), Vec::new());
        let mut pending = vec![(from.to_vec(), paths.start())];
        while let Some((path, at)) = pending.pop() {
            let element = scope.at(&path);
            let defaults =
                self.view.attributes(element.form.ty).filter(|(_, rule)| rule.domain.preset.is_some());
            let defaults = defaults.map(|(name, _)| name).filter(|name| element.value(Some(name)).is_none());
            let names = element.attributes.iter().map(|(name, _)| name.clone()).chain(defaults).map(Some);
            let picked = names.chain([None]).filter(|name| paths.picks(&at, name.as_ref()));
            spots.extend(picked.map(|attribute| Spot { path: path.clone(), attribute }));
            for (index, child) in element.children.iter().enumerate().rev() {
                let next = paths.enter(&at, &child.symbol.name, child.form.governor);
                if !next.is_empty() {
                    pending.push(([&path[..], &[index]].concat(), next));
                }
            }
        }
        spots
    }

    /// The fields of `target`, if it has each just once.
    fn row(&self, scope: &Element, target: &Spot, constraint: &Constraint) -> Option<Row> {
        let only = |field: &Vec<Path>| {
            let [spot] = <[Spot; 1]>::try_from(self.pick(scope, &target.path, field)).ok()?;
            (spot.attribute.is_some() || !scope.at(&spot.path).is_nil()).then_some(spot)
        };
        constraint.fields.iter().map(only).collect()
    }

    fn key_of(&self, scope: &Element, row: &Row) -> Vec<u8> {
        let key = |spot| Some(self.view.key(self.domain(scope, spot)?, &self.text_at(scope, spot)?));
        row.iter().filter_map(key).flatten().collect()
    }

    /// Removes a field that occurs twice or has no simple type. If `is_needed`, adds one that is absent.
    fn mend_fields(
        &mut self,
        scope: &mut Element,
        target: &Spot,
        constraint: &'v Constraint,
        is_needed: bool,
    ) -> Change {
        let mut change = Change::Nothing;
        for field in &constraint.fields {
            let spots = self.pick(scope, &target.path, field);
            let is_unfit = |spot: &Spot| {
                let form = scope.at(&spot.path).form;
                let is_refused = self.view.is_nillable(form) && constraint.kind == ConstraintKind::Key;
                spot.attribute.is_none() && (is_refused || self.view.tables().text_type(form.ty).is_none())
            };
            let extra = spots.iter().find(|spot| is_unfit(spot)).or_else(|| {
                spots.iter().rev().filter(|_| spots.len() > 1).min_by_key(|spot| self.is_pinned(scope, spot))
            });
            change = change.max(match extra {
                Some(spot) => self.remove(scope, spot),
                None if spots.is_empty() && is_needed => match self
                    .add_field(scope.at_mut(&target.path), field)
                {
                    Change::Nothing if constraint.kind == ConstraintKind::Key => self.remove(scope, target),
                    added => added,
                },
                None => Change::Nothing,
            });
            if change == Change::Structure {
                break;
            }
        }
        change
    }

    /// An attribute that `form` allows and `paths` pick.
    fn field_attribute(&self, form: Form, paths: Paths, at: &Positions) -> Option<Name> {
        let mut names = self.view.attributes(form.ty).map(|(name, _)| name).chain(paths.named_attributes(at));
        names.find(|name| paths.picks(at, Some(name)) && self.view.attribute(form.ty, name).is_some())
    }

    fn add_field(&mut self, target: &mut Element, field: &'v [Path]) -> Change {
        let paths = Paths::new(self.view, field);
        let mut pending = vec![(Vec::new(), paths.start())];
        while let Some((path, at)) = pending.pop() {
            let element = target.at_mut(&path);
            if let Some(name) =
                self.field_attribute(element.form, paths, &at).filter(|name| !element.absent.contains(name))
                && let Some(rule) = self.view.attribute(element.form.ty, &name)
                && let Some(text) = self.value_for(rule.domain)
            {
                element.set(Some(&name), Value { text, is_pinned: false });
                return Change::Values;
            }
            let children = element.children.iter().enumerate();
            let entered = children.map(|(index, child)| {
                ([&path[..], &[index]].concat(), paths.enter(&at, &child.symbol.name, child.form.governor))
            });
            pending.extend(entered.filter(|(_, next)| !next.is_empty()));
        }
        let advance = |at: &Positions, symbol: &Symbol| {
            Some(paths.enter(at, &symbol.name, symbol.governor)).filter(|next| !next.is_empty())
        };
        let is_goal = |form: Form, at: &Positions| {
            paths.picks(at, None) && self.view.tables().text_type(form.ty).is_some()
                || self.field_attribute(form, paths, at).is_some()
        };
        let routes = self.routes((target.form, paths.start()), advance, is_goal);
        self.graft_any(target, &routes)
    }

    fn mend_key(&mut self, scope: &mut Element, key: &'v Constraint) -> Change {
        let (targets, mut change) = (self.pick(scope, &[], &key.selector), Change::Nothing);
        for target in &targets {
            change = change.max(self.mend_fields(scope, target, key, key.kind == ConstraintKind::Key));
            if change == Change::Structure {
                return change;
            }
        }
        let mut rows: Vec<_> = targets.iter().filter_map(|target| self.row(scope, target, key)).collect();
        rows.sort_by_cached_key(|row| row.iter().filter(|spot| !self.is_pinned(scope, spot)).count());
        let mut taken = HashSet::default();
        for row in &rows {
            let mut tries = 0;
            while !taken.insert(self.key_of(scope, row)) {
                tries += 1;
                if tries > MOST_TRIES {
                    match self.remove(scope, &row[0]) {
                        Change::Structure => return Change::Structure,
                        removed => change = change.max(removed),
                    }
                    break;
                }
                if self.vary(scope, &row[tries % row.len()]).is_some() {
                    change = Change::Values;
                }
            }
        }
        change
    }

    /// The elements that `key` selects, in every scope of it within `scope`.
    fn targets_of(&self, scope: &Element, key: ConstraintId) -> Vec<Spot> {
        let mut targets = Vec::new();
        scope.visit(&mut Vec::new(), &mut |element, path| {
            if self.view.constraints(element.form.governor).contains(&key) {
                targets.extend(self.pick(scope, path, &self.view.tables()[key].selector));
            }
        });
        targets
    }

    /// Gives `to` the values of `from`, if it takes them as the same values.
    fn copy_row(&self, scope: &mut Element, from: &Row, to: &Row, pin: bool) -> Option<()> {
        let mut writes = Vec::new();
        for (from, to) in from.iter().zip(to) {
            let (text, domain) = (self.text_at(scope, from)?, self.domain(scope, to)?);
            let wanted = self.view.key(self.domain(scope, from)?, &text);
            if self.text_at(scope, to).is_none_or(|own| self.view.key(domain, &own) != wanted) {
                let fits = self.view.accepts(domain, &text) && self.view.key(domain, &text) == wanted;
                writes.push((fits && !self.is_pinned(scope, to)).then_some((to, text))?);
            }
        }
        writes.into_iter().for_each(|(spot, text)| Self::put(scope, spot, text, pin));
        Some(())
    }

    fn mend_keyref(&mut self, scope: &mut Element, keyref: &'v Constraint, key_id: ConstraintId) -> Change {
        let (key, mut change) = (&self.view.tables()[key_id], Change::Nothing);
        let (references, targets) = (self.pick(scope, &[], &keyref.selector), self.targets_of(scope, key_id));
        let mut keys: Vec<_> = targets.iter().filter_map(|target| self.row(scope, target, key)).collect();
        let mut known: HashSet<_> = keys.iter().map(|row| self.key_of(scope, row)).collect();
        for reference in &references {
            change = change.max(self.mend_fields(scope, reference, keyref, false));
            if change == Change::Structure {
                return change;
            }
            let Some(row) =
                self.row(scope, reference, keyref).filter(|row| !known.contains(&self.key_of(scope, row)))
            else {
                continue;
            };
            self.rng.shuffle(&mut keys);
            if keys.iter().any(|of_key| self.copy_row(scope, of_key, &row, false).is_some()) {
                change = Change::Values;
                continue;
            }
            if keys.iter().any(|of_key| self.copy_row(scope, &row, of_key, true).is_some()) {
                (change, known) = (Change::Values, keys.iter().map(|row| self.key_of(scope, row)).collect());
                continue;
            }
            // A random document would be dull if all its references went, and a small one is best without.
            let would_go = !keys.is_empty() || !self.is_varied || self.rng.bool();
            let mut latest = if would_go { self.remove(scope, &row[0]) } else { Change::Nothing };
            if latest == Change::Nothing {
                latest = self.add_key(scope, key_id, &targets);
            }
            if latest == Change::Nothing {
                latest = self.remove(scope, &row[0]);
            }
            change = change.max(latest);
            if change == Change::Structure {
                return change;
            }
        }
        change
    }

    /// Gives its fields to an element that the key selects, or else adds such an element.
    fn add_key(&mut self, scope: &mut Element, id: ConstraintId, targets: &[Spot]) -> Change {
        let (view, key) = (self.view, &self.view.tables()[id]);
        for target in targets.iter().filter(|_| self.edits_left > 0).collect::<Vec<_>>() {
            if self.row(scope, target, key).is_none()
                && self.mend_fields(scope, target, key, true) != Change::Nothing
            {
                self.edits_left = self.edits_left.saturating_sub(1);
                return Change::Structure;
            }
        }
        let paths = Paths::new(view, &key.selector);
        let opened = |form: Form| {
            if view.constraints(form.governor).contains(&id) { paths.start() } else { Vec::new() }
        };
        let advance = |at: &Positions, symbol: &Symbol| match view.constraints(symbol.governor).contains(&id)
        {
            true => Some(paths.start()),
            false => Some(paths.enter(at, &symbol.name, symbol.governor)),
        };
        let routes = self.routes((scope.form, opened(scope.form)), advance, |_, at| paths.picks(at, None));
        self.graft_any(scope, &routes)
    }
}
