//! Finds where below an element some kind of element can stand, and puts one there.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::{Builder, Change, Element};
use crate::paths::Positions;
use crate::view::{Form, Governor, Symbol};

const MOST_ROUTES: usize = 6;
const MOST_VISITS: usize = 50_000;

/// A child, in one of its forms.
pub(crate) type Step = (Symbol, Form);

impl Element {
    /// Sketches the children along `route`, and gives the last. The first `shared` steps go through
    /// the latest such child that is already there.
    pub fn descend(&mut self, route: &[Step], shared: usize) -> &mut Self {
        route.iter().enumerate().fold(self, |parent, (depth, (symbol, form))| {
            let known =
                parent.children.iter().rposition(|child| child.symbol == *symbol && child.form == *form);
            let index = known.filter(|_| depth < shared).unwrap_or_else(|| {
                parent.children.push(Self::sketch(symbol.clone(), *form));
                parent.children.len() - 1
            });
            &mut parent.children[index]
        })
    }
}

impl Builder<'_> {
    /// The shortest routes down from `from` to an element that `is_goal`. `advance` follows some
    /// paths on the way, and ends a route by giving `None`.
    pub(super) fn routes(
        &self,
        from: (Form, Positions),
        advance: impl Fn(&Positions, &Symbol) -> Option<Positions>,
        is_goal: impl Fn(Form, &Positions) -> bool,
    ) -> Vec<Vec<Step>> {
        let view = self.view;
        let (mut seen, mut found) = (HashSet::default(), Vec::new());
        let mut queue = VecDeque::from([(from.0, from.1, Vec::new())]);
        while let Some((form, positions, route)) = queue.pop_front() {
            if found.len() >= MOST_ROUTES || seen.len() > MOST_VISITS {
                break;
            }
            let model = view.model(form);
            for symbol in model.live_leaves().flat_map(|leaf| model.symbols(view, leaf)) {
                let is_checked = !matches!(symbol.governor, Governor::SKIP | Governor::STRICT);
                let Some(next) = advance(&positions, &symbol).filter(|_| is_checked) else { continue };
                let is_open = view.tests(symbol.governor).is_empty()
                    && view
                        .plain_form(symbol.governor, 0)
                        .is_some_and(|form| view.checked.is_builtin(form.ty));
                let forms = if is_open {
                    view.smallest_form(symbol.governor).into_iter().collect()
                } else {
                    view.forms(symbol.governor)
                };
                for child in forms {
                    let longer =
                        || route.iter().cloned().chain([(symbol.clone(), child)]).collect::<Vec<_>>();
                    found.extend(is_goal(child, &next).then(longer));
                    if view.has_children(child) && seen.insert((child.ty, next.clone())) {
                        queue.push_back((child, next.clone(), longer()));
                    }
                }
            }
        }
        found.truncate(MOST_ROUTES);
        found
    }

    /// Adds an element at the end of the first of `routes` that has room for it.
    pub(super) fn graft_any(&mut self, element: &mut Element, routes: &[Vec<Step>]) -> Change {
        let Some(edits_left) = self.edits_left.checked_sub(1) else { return Change::Nothing };
        self.edits_left = edits_left;
        // Only as a last resort do other children make way.
        let mut tries = [false, true]
            .into_iter()
            .flat_map(|may_evict| routes.iter().map(move |route| (route, may_evict)));
        match tries.any(|(route, may_evict)| self.graft(element, route, may_evict).is_some()) {
            true => Change::Structure,
            false => Change::Nothing,
        }
    }

    fn graft(&mut self, element: &mut Element, route: &[Step], may_evict: bool) -> Option<()> {
        let ((symbol, form), rest) = route.split_first()?;
        let mut alike =
            element.children.iter_mut().filter(|child| child.symbol == *symbol && child.form == *form);
        if alike.any(|child| self.graft(child, rest, may_evict).is_some()) {
            return Some(());
        }
        let mut grown = element.clone();
        grown.nil = None;
        grown.children.retain(|child| child.is_pinned || !may_evict);
        route.iter().fold(&mut grown, |parent, (symbol, form)| {
            parent.children.push(Element::new(symbol.clone(), *form));
            let index = parent.children.len() - 1;
            &mut parent.children[index]
        });
        self.lay_out(&mut grown, &mut 0)?;
        grown.children.iter_mut().try_for_each(|child| self.fill(child, 0, 1))?;
        *element = grown;
        Some(())
    }
}
