//! Makes words: sequences of leaves that a model allows.

use std::collections::VecDeque;

use fastrand::Rng;
use foldhash::HashSet;
use xsdkit_runtime::__private::content::Progress;

use super::{Model, State};
use crate::MOST_ELEMENTS;
use crate::cost::{IMPOSSIBLE, LAST_RESORT, times};
use crate::tables::Compositor;

impl Model {
    /// A small word that has each of `wanted`, as often as it is there, though maybe in another order.
    pub fn word_with(&self, wanted: &[u32]) -> Option<Vec<u32>> {
        let mut word = Vec::new();
        let (open, own): (Vec<_>, Vec<_>) = wanted.iter().partition(|&&leaf| self.is_open(leaf));
        self.fill(0, &own, &mut word)?;
        word.extend(open);
        Some(word)
    }

    fn fill(&self, index: usize, mut wanted: &[u32], word: &mut Vec<u32>) -> Option<()> {
        let (part, mut rounds) = (&self.parts[index], 0);
        while !wanted.is_empty() {
            rounds += 1;
            (rounds <= part.max).then_some(())?;
            // Each round takes as many as it can.
            let (mut fitting, mut too_many) = (1, wanted.len() + 1);
            let mut tried = if part.max == 1 { wanted.len() } else { 2 };
            while fitting + 1 < too_many {
                match self.fits_once(index, &wanted[..tried]) {
                    true => fitting = tried,
                    false => too_many = tried,
                }
                tried = (2 * fitting).min((fitting + too_many) / 2);
            }
            self.fill_once(index, &wanted[..fitting], word)?;
            wanted = &wanted[fitting..];
        }
        if part.cost > 0 && rounds < part.min.into() {
            (times(part.min, part.cost) <= 4 * MOST_ELEMENTS as u64).then_some(())?;
            (rounds..part.min.into()).try_for_each(|_| self.fill_once(index, &[], word))?;
        }
        (word.len() <= MOST_ELEMENTS).then_some(())
    }

    fn within(&self, index: usize, wanted: &[u32]) -> Vec<u32> {
        wanted.iter().copied().filter(|leaf| self.parts[index].leaves.contains(leaf)).collect()
    }

    /// Whether one occurrence of a part has room for `wanted`. It may say yes wrongly, and then
    /// `fill` fails: an exact answer would take time exponential in the depth of groups.
    fn fits_once(&self, index: usize, wanted: &[u32]) -> bool {
        let part = &self.parts[index];
        let mut shares = part.children.iter().map(|&child| (child, self.within(child, wanted)));
        let has_room = |(child, share): (usize, Vec<u32>)| match self.parts[child].max {
            _ if share.is_empty() => true,
            1 => self.fits_once(child, &share),
            max if share.iter().any(|leaf| *leaf != share[0]) => {
                share.len() as u64 <= max || self.fits_once(child, &share)
            }
            _ => share.len() as u64 <= self.weigh_part(child, &|leaf| (0, (leaf == share[0]).into())).1,
        };
        match part.compositor {
            None => wanted.len() == 1,
            Some(Compositor::Choice) => {
                shares.find(|(_, share)| share.len() == wanted.len()).is_some_and(has_room)
            }
            Some(_) => shares.all(has_room),
        }
    }

    fn fill_once(&self, index: usize, wanted: &[u32], word: &mut Vec<u32>) -> Option<()> {
        let part = Some(&self.parts[index]).filter(|part| part.cost != IMPOSSIBLE)?;
        let mut children = part.children.iter().copied();
        match part.compositor {
            None => word.push(part.leaves.start),
            Some(Compositor::Choice) => {
                let chosen = match wanted.first() {
                    Some(leaf) => children.find(|&child| self.parts[child].leaves.contains(leaf)),
                    None => children.min_by_key(|&child| self.least_cost(child)),
                };
                self.fill(chosen?, wanted, word)?;
            }
            Some(_) => children.try_for_each(|child| self.fill(child, &self.within(child, wanted), word))?,
        }
        Some(())
    }

    fn least_cost(&self, index: usize) -> u64 {
        times(self.parts[index].min, self.parts[index].cost)
    }

    /// A word whose optional parts cost about `spare` at most. What it does not use is left there.
    pub fn random_word(&self, rng: &mut Rng, spare: &mut u64) -> Option<Vec<u32>> {
        // With many optional parts each gets a small chance, or the first would use all there is.
        let chance = (*spare as f64 / (2 * self.leaves.len() + 1) as f64).clamp(0.05, 0.65);
        let mut word = Vec::new();
        self.vary(0, rng, chance, spare, &mut word)?;
        if let Some((open, leaf)) = self.open.zip(self.open_leaf()) {
            let cost = self.parts[self.leaves[leaf as usize].part].cost;
            while self.leaves[leaf as usize].is_live
                && cost <= (*spare).min(LAST_RESORT - 1)
                && rng.u8(..3) == 0
            {
                *spare -= cost;
                word.insert(if open.interleaved { rng.usize(..=word.len()) } else { word.len() }, leaf);
            }
        }
        Some(word)
    }

    fn vary(
        &self,
        index: usize,
        rng: &mut Rng,
        chance: f64,
        spare: &mut u64,
        word: &mut Vec<u32>,
    ) -> Option<()> {
        let part = &self.parts[index];
        let mut rounds = if part.cost == 0 { part.min.min(1) } else { part.min }.into();
        // A group is worth entering, since its own parts are left to chance again.
        let odds = if part.compositor.is_some() { 0.7 } else { chance };
        while rounds < part.max && part.cost.max(1) <= (*spare).min(LAST_RESORT - 1) && rng.f64() < odds {
            *spare -= part.cost.max(1);
            rounds += 1;
        }
        for _ in 0..rounds {
            match part.compositor {
                None => word.push(part.leaves.start),
                Some(Compositor::Choice) => {
                    let extra = |child: usize| self.least_cost(child).saturating_sub(part.cost);
                    let affordable: Vec<_> =
                        part.children.iter().filter(|&&child| extra(child) <= *spare).collect();
                    let &chosen = rng.choice(affordable)?;
                    *spare -= extra(chosen);
                    self.vary(chosen, rng, chance, spare, word)?;
                }
                Some(compositor) => {
                    let mut children = part.children.clone();
                    if compositor == Compositor::All {
                        rng.shuffle(&mut children);
                    }
                    children.into_iter().try_for_each(|child| self.vary(child, rng, chance, spare, word))?;
                }
            }
            (word.len() <= MOST_ELEMENTS).then_some(())?;
        }
        Some(())
    }

    pub(super) fn next_leaves(&self, at: &State) -> Vec<u32> {
        let open = self.matcher.open_content_at(at.leaf, &at.counts).and(self.open_leaf());
        self.matcher
            .expected(at.leaf, &at.counts)
            .chain(open)
            .filter(|&leaf| self.leaves[leaf as usize].is_live)
            .collect()
    }

    /// The fewest leaves after which content that stands at `from` may end.
    pub(super) fn completion(&self, from: &State, states: usize) -> Option<Vec<u32>> {
        if let Some(all) = self.all_group().filter(|_| !self.may_end(from)) {
            let lacking = |leaf: u32| {
                let count = from.counts.get(leaf as usize).copied().unwrap_or(0);
                std::iter::repeat_n(
                    leaf,
                    self.parts[self.leaves[leaf as usize].part].min.saturating_sub(count) as usize,
                )
            };
            let word: Vec<_> = all.leaves.clone().flat_map(lacking).take(MOST_ELEMENTS + 1).collect();
            return Some(word).filter(|word| word.len() <= MOST_ELEMENTS);
        }
        let mut trail: Vec<(usize, u32)> = vec![(0, 0)];
        let (mut seen, mut queue) = (HashSet::default(), VecDeque::from([(from.clone(), 0)]));
        while let Some((at, index)) = queue.pop_front().filter(|_| trail.len() <= states) {
            if self.may_end(&at) {
                let indices =
                    std::iter::successors(Some(index), |&at| Some(trail[at].0)).take_while(|&at| at > 0);
                let backwards: Vec<_> = indices.map(|at| trail[at].1).collect();
                return Some(backwards.into_iter().rev().collect());
            }
            for leaf in self.next_leaves(&at) {
                if let (Progress::Taken, next) = self.step(&at, leaf)
                    && seen.insert(next.clone())
                {
                    queue.push_back((next, trail.len()));
                    trail.push((index, leaf));
                }
            }
        }
        None
    }
}
