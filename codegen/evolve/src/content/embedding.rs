//! Proves one model to lie within another from their shapes, whatever their bounds.
//!
//! Failing proves nothing. Success gives each old leaf a new one, and that is the leaf which the
//! validator picks, because a valid schema lets a sequence of children match in only one way.

use super::{Model, Part};
use crate::cost::IMPOSSIBLE;
use crate::regular::UNBOUNDED;
use crate::tables::Compositor;

/// How many tries there are for each particle of the two models.
const STEPS_PER_PART: usize = 2000;

/// A part, with bounds that may not be its own.
#[derive(Clone, Copy)]
struct Run {
    index: usize,
    min: u64,
    max: u64,
}

struct Embedder<'m> {
    old: &'m Model,
    new: &'m Model,
    /// For each old leaf, the new leaves that match all its names.
    targets: &'m [Vec<u32>],
    pairs: Vec<(u32, u32)>,
    steps_left: usize,
}

/// Pairs of an old leaf and a new one. Open content is left aside.
pub(super) fn embed(old: &Model, new: &Model, targets: &[Vec<u32>]) -> Option<Vec<(u32, u32)>> {
    if let Some(all) = new.all_group() {
        return embed_in_all(old, new, all, targets);
    }
    let steps_left = STEPS_PER_PART * (old.parts.len() + new.parts.len());
    let mut embedder = Embedder { old, new, targets, pairs: Vec::new(), steps_left };
    embedder.fits(run(old, 0), run(new, 0)).then_some(embedder.pairs)
}

/// An `xs:all` asks only how often each child occurs.
fn embed_in_all(old: &Model, new: &Model, all: &Part, targets: &[Vec<u32>]) -> Option<Vec<(u32, u32)>> {
    let target = |leaf: u32| targets[leaf as usize].first().copied();
    let own = old.live_leaves().filter(|&leaf| !old.is_open(leaf));
    let pairs = own.map(|leaf| Some((leaf, target(leaf)?))).collect::<Option<_>>()?;
    let suits = |member: u32| {
        let weight = |leaf| if target(leaf) == Some(member) { (1, 1) } else { (0, 0) };
        // Content with no children at all is judged apart.
        let least = old.weigh_once(run(old, 0).index, &weight).0;
        let bounds = &new.parts[new.leaves[member as usize].part];
        old.weigh_part(0, &weight).1 <= bounds.max && least >= bounds.min.into()
    };
    (all.leaves.clone().all(suits) && (new.is_nullable() || !old.is_nullable())).then_some(pairs)
}

/// A part with its own bounds, less the groups around it that hold nothing else.
fn run(model: &Model, index: usize) -> Run {
    let part = &model.parts[index];
    let own = Run { index, min: if part.may_be_hollow { 0 } else { part.min.into() }, max: part.max };
    let [only] = part.children[..] else { return own };
    let inner = run(model, only);
    // Otherwise there are gaps between the counts, as in `(a{2}){0,3}`.
    let has_no_gaps = inner.min <= 1 || own.min == own.max;
    let max = if own.max == UNBOUNDED || inner.max == UNBOUNDED {
        Some(UNBOUNDED)
    } else {
        own.max.checked_mul(inner.max)
    };
    match (own.min.checked_mul(inner.min), max) {
        (Some(min), Some(max)) if has_no_gaps => Run { index: inner.index, min, max },
        _ => own,
    }
}

fn once(index: usize) -> Run {
    Run { index, min: 1, max: 1 }
}

/// The parts that follow each other in one occurrence, with plain inner sequences opened.
fn items(model: &Model, index: usize, out: &mut Vec<Run>) {
    if model.parts[index].compositor != Some(Compositor::Sequence) {
        return out.push(once(index));
    }
    for child in model.parts[index].children.iter().map(|&child| run(model, child)) {
        let part = &model.parts[child.index];
        match part.compositor == Some(Compositor::Sequence)
            && child.max == 1
            && (child.min == 1 || part.may_be_hollow)
        {
            true => items(model, child.index, out),
            false => out.push(child),
        }
    }
}

impl Embedder<'_> {
    fn is_nullable(model: &Model, run: Run) -> bool {
        run.min == 0 || model.parts[run.index].may_be_hollow
    }

    fn attempt(&mut self, rule: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.pairs.len();
        rule(self) || {
            self.pairs.truncate(mark);
            false
        }
    }

    fn fits(&mut self, old: Run, new: Run) -> bool {
        let (from, to) = (&self.old.parts[old.index], &self.new.parts[new.index]);
        if from.cost == IMPOSSIBLE && old.min > 0 {
            return true;
        }
        if self.steps_left == 0 || Self::is_nullable(self.old, old) && !Self::is_nullable(self.new, new) {
            return false;
        }
        self.steps_left -= 1;
        let mut live = from.leaves.clone().filter(|&leaf| self.old.leaves[leaf as usize].is_live).peekable();
        let Some(&first) = live.peek() else { return true };
        if !self.targets[first as usize].iter().any(|target| to.leaves.contains(target)) {
            return false;
        }
        // From here on, only content with some child is in question.
        let least = if to.may_be_hollow { 0 } else { new.min };
        let has_counts = old.min.max(1) >= least && old.max <= new.max;
        let at_least_once = Run { min: old.min.max(1), ..old };
        has_counts && self.attempt(|this| this.fits_once(old.index, new.index))
            || least <= 1
                && to.compositor.is_some()
                && self.attempt(|this| this.fits_inside(at_least_once, new.index))
            || from.compositor == Some(Compositor::Choice)
                && old.max == 1
                && self
                    .attempt(|this| from.children.iter().all(|&child| this.fits(run(this.old, child), new)))
            || least <= 1
                && self.old.weigh_once(old.index, &|_| (1, 1)).1.saturating_mul(old.max) <= new.max
                && self.attempt(|this| {
                    live.all(|leaf| this.fits_once(this.old.leaves[leaf as usize].part, new.index))
                })
    }

    /// Whether one occurrence of an old part is one of a new part.
    fn fits_once(&mut self, old: usize, new: usize) -> bool {
        let (from, to) = (&self.old.parts[old], &self.new.parts[new]);
        match (from.compositor, to.compositor) {
            (None, None) => {
                self.pairs.push((from.leaves.start, to.leaves.start));
                self.targets[from.leaves.start as usize].contains(&to.leaves.start)
            }
            (Some(Compositor::Choice), _) => {
                from.children.iter().all(|&child| self.fits(run(self.old, child), once(new)))
            }
            (Some(Compositor::Sequence), Some(Compositor::Sequence)) => {
                let mut olds = Vec::new();
                items(self.old, old, &mut olds);
                self.align(&olds, new)
            }
            (_, Some(_)) => self.fits_inside(once(old), new),
            (Some(_), None) => false,
        }
    }

    /// Whether a whole run lies in one child of one occurrence of a new group.
    fn fits_inside(&mut self, old: Run, new: usize) -> bool {
        let to = &self.new.parts[new];
        match to.compositor {
            Some(Compositor::Choice) => to.children.iter().any(|&child| self.fits(old, run(self.new, child))),
            Some(Compositor::Sequence) => self.align(&[old], new),
            Some(Compositor::All) | None => false,
        }
    }

    /// Gives each of `olds` the next item of a new sequence that it fits, passing only optional ones.
    fn align(&mut self, olds: &[Run], new: usize) -> bool {
        let mut news = Vec::new();
        items(self.new, new, &mut news);
        let mut news = news.into_iter();
        for &old in olds {
            if !self.old.parts[old.index].leaves.clone().any(|leaf| self.old.leaves[leaf as usize].is_live) {
                continue;
            }
            loop {
                match news.next() {
                    Some(new) if self.fits(old, new) => break,
                    Some(new) if Self::is_nullable(self.new, new) => {}
                    _ => return false,
                }
            }
        }
        news.all(|new| Self::is_nullable(self.new, new))
    }
}
