//! Changes an element, a little at a time, until the validator finds its assertions true.

use super::{Builder, Element, Spot};
use crate::name::Name;

/// How many changes are tried for one element.
const MOST_CHANGES: usize = 90;
/// How many other forms an element tries if its own cannot be selected or satisfied.
const MOST_FORMS: usize = 6;
/// Up to this, a constant may be a number of children.
const MOST_COPIES: usize = 100;

impl Builder<'_> {
    /// Fills an element of a schema that has expressions.
    pub(super) fn fill_to_satisfy(&mut self, element: &mut Element, spare: u64, depth: usize) -> Option<()> {
        let governor = element.form.governor;
        let mut forms = vec![element.form];
        if self.view.tests(governor).is_empty() && self.view.assertions(element.form.ty).next().is_none() {
            return self.fill_parts(element, spare, depth);
        } else if element.is_bare() && !self.view.tests(governor).is_empty() {
            forms.extend(
                self.view.forms(governor).into_iter().filter(|&form| form != element.form).take(MOST_FORMS),
            );
        }
        *element = forms
            .into_iter()
            .find_map(|form| self.satisfy(&Element { form, ..element.clone() }, spare, depth))?;
        Some(())
    }

    /// Keeps each change that leaves no more faults than there were.
    fn satisfy(&mut self, sketch: &Element, spare: u64, depth: usize) -> Option<Element> {
        let (view, mut best) = (self.view, sketch.clone());
        self.fill_parts(&mut best, spare, depth)?;
        if view.assertions(best.form.ty).next().is_none() {
            return Some(best);
        }
        let mut faults = view.errors_within(&best, &self.inherited);
        for round in 1..=MOST_CHANGES {
            if faults.is_empty() || self.spend_failure().is_none() {
                break;
            }
            let changed = match round % 15 {
                0 => self.fill_afresh(sketch, round as u64 / 5, depth),
                _ => self.changed(&best, !sketch.is_laid_out, depth),
            };
            let Some(changed) = changed else { continue };
            let errors = view.errors_within(&changed, &self.inherited);
            if errors.len() <= faults.len() {
                (best, faults) = (changed, errors);
            }
        }
        let mut assertions = view.assertions(best.form.ty);
        if let Some(unmet) = assertions.find(|assertion| faults.iter().any(|fault| assertion.fails_in(fault)))
        {
            self.unmet = Some(unmet.id);
        }
        faults.is_empty().then_some(best)
    }

    fn fill_afresh(&mut self, sketch: &Element, spare: u64, depth: usize) -> Option<Element> {
        let (mut element, was_varied) = (sketch.clone(), std::mem::replace(&mut self.is_varied, true));
        let filled = self.fill_parts(&mut element, spare, depth);
        self.is_varied = was_varied;
        filled.map(|()| element)
    }

    /// A copy of `element` with one value, or the number of some children, changed.
    fn changed(&mut self, element: &Element, may_rearrange: bool, depth: usize) -> Option<Element> {
        let (view, mut element) = (self.view, element.clone());
        let assertions: Vec<_> = view.assertions(element.form.ty).collect();
        let is_read = |name: &Name| assertions.iter().any(|assertion| assertion.may_read(name));
        let (mut spots, mut parents) = (Vec::new(), Vec::new());
        element.visit(&mut Vec::new(), &mut |inner, path| {
            let is_inner_read = path.is_empty() || is_read(&inner.symbol.name);
            let has_text = is_inner_read && !inner.is_nil() && view.may_have_text(inner.form);
            let names = self.attribute_names(inner).into_iter().filter(is_read).map(Some);
            spots.extend(
                names
                    .chain(has_text.then_some(None))
                    .map(|attribute| Spot { path: path.to_vec(), attribute }),
            );
            let is_free = if path.is_empty() { may_rearrange } else { !inner.is_pinned };
            if is_free && !inner.is_nil() && view.has_children(inner.form) {
                parents.push(path.to_vec());
            }
        });
        if !parents.is_empty() && (spots.is_empty() || self.rng.u8(..3) == 0) {
            let path = if self.rng.bool() { &parents[0] } else { self.rng.choice(&parents)? };
            let counts = assertions.iter().flat_map(|assertion| assertion.constants()).flat_map(str::parse);
            let counts: Vec<usize> = counts.filter(|&count| count <= MOST_COPIES).collect();
            self.change_children(element.at_mut(path), &is_read, &counts, depth + path.len())?;
            return Some(element);
        }
        let (spot, other) = (self.rng.choice(&spots)?, self.rng.choice(&spots)?);
        let domain = self.domain(&element, spot).filter(|_| !self.is_pinned(&element, spot))?;
        // An assertion often wants two values to be equal.
        let copy = self.text_at(&element, other).filter(|_| spot != other && self.rng.u8(..3) == 0);
        match (copy.filter(|text| view.accepts(domain, text)), &spot.attribute) {
            (Some(text), _) => Self::put(&mut element, spot, text, false),
            (None, Some(name)) => self.change_attribute(element.at_mut(&spot.path), name, &assertions),
            (None, None) => Self::put(&mut element, spot, self.guided_value(domain, &assertions)?, false),
        }
        Some(element)
    }

    /// Has `parent` hold more or fewer children of one name, by choice one that `is_read`.
    fn change_children(
        &mut self,
        parent: &mut Element,
        is_read: &dyn Fn(&Name) -> bool,
        counts: &[usize],
        depth: usize,
    ) -> Option<()> {
        let (view, model) = (self.view, self.view.model(parent.form));
        let mut symbols: Vec<_> = model.live_leaves().flat_map(|leaf| model.symbols(view, leaf)).collect();
        if symbols.iter().any(|symbol| is_read(&symbol.name)) && self.rng.u8(..4) > 0 {
            symbols.retain(|symbol| is_read(&symbol.name));
        }
        let symbol = self.rng.choice(symbols)?;
        let present = parent.children.iter().filter(|child| child.symbol == symbol).count();
        let near = self.rng.choice(counts).copied().filter(|_| self.rng.bool()).unwrap_or(present);
        let wanted = (near + self.rng.usize(..3)).saturating_sub(1);
        let mut seen = 0;
        parent.children.retain(|child| {
            seen += usize::from(child.symbol == symbol);
            child.is_pinned || child.symbol != symbol || seen <= wanted
        });
        let added = Element::new(symbol.clone(), view.smallest_form(symbol.governor)?);
        parent.children.extend(std::iter::repeat_n(added, wanted.saturating_sub(present)));
        // The others may be on another branch of a choice.
        if model
            .word_with(&parent.children.iter().map(|child| child.symbol.leaf).collect::<Vec<_>>())
            .is_none()
        {
            parent.children.retain(|child| child.is_pinned || child.symbol == symbol);
        }
        self.lay_out(parent, &mut 0)?;
        self.fill_children(parent, 0, depth)
    }
}
