//! Finds which components of a schema are those of an earlier one.
//!
//! What is global is known by its name. A member is known by its name within a known type, a group
//! by the elements in it, and one of several alike by its place among the others. An anonymous type
//! is known by any known member that holds it. So no identity hangs on a count or on a file.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::{Entry, Names};
use crate::model::ItemId;
use crate::naming::Slot;

/// For each new type and member, the index of the old one that it is.
#[derive(Default)]
pub struct Matching {
    pub types: Vec<Option<usize>>,
    pub members: Vec<Vec<Option<usize>>>,
    /// The members that were matched although another would have fitted as well.
    pub guesses: Vec<Slot>,
}

/// As [`Matching`], for the members of one type.
pub struct MemberMatching {
    pub old_index: Vec<Option<usize>>,
    pub guesses: Vec<usize>,
}

struct Matcher<'n> {
    old: &'n Names,
    new: &'n Names,
    found: Matching,
    is_taken: Vec<bool>,
    /// Matched types whose members have not been matched yet.
    pending: VecDeque<(usize, usize)>,
}

impl Matching {
    /// `renamed` has the new types that the user has named. Such a type takes the place of a type
    /// of that name that is gone.
    pub fn new(old: &Names, new: &Names, renamed: &[(usize, String)]) -> Self {
        let count = new.types.len();
        let found = Self { types: vec![None; count], members: vec![Vec::new(); count], guesses: Vec::new() };
        let is_taken = vec![false; old.types.len()];
        let mut matcher = Matcher { old, new, found, is_taken, pending: VecDeque::new() };
        matcher.match_globals();
        matcher.follow_members();
        for (index, name) in renamed {
            if let Some(old_index) = old.types.iter().position(|ty| ty.entry.name == *name) {
                matcher.pair(old_index, *index);
            }
        }
        matcher.follow_members();
        matcher.match_moved_elements();
        matcher.found
    }
}

impl Matcher<'_> {
    fn pair(&mut self, old: usize, new: usize) {
        if !self.is_taken[old] && self.found.types[new].is_none() {
            (self.is_taken[old], self.found.types[new]) = (true, Some(old));
            self.pending.push_back((old, new));
        }
    }

    fn match_globals(&mut self) {
        let [old, new] = [self.old, self.new].map(|names| {
            names
                .types
                .iter()
                .map(|ty| &ty.entry)
                .enumerate()
                .filter(|(_, entry)| entry.is_global())
                .collect::<Vec<_>>()
        });
        for (old, new) in unique_pairs(&old, &new) {
            self.pair(old, new);
        }
    }

    fn follow_members(&mut self) {
        while let Some((old, new)) = self.pending.pop_front() {
            let (old_type, new_type) = (&self.old.types[old], &self.new.types[new]);
            let members = match_members((self.old, old), (self.new, new));
            let pairs = members.old_index.iter().zip(&new_type.members);
            let pairs = pairs.filter_map(|(old, new)| Some((&old_type.members[(*old)?], new)));
            for (before, after) in pairs.chain([(&old_type.entry, &new_type.entry)]) {
                if let Some((old, new)) = before.holds.zip(after.holds)
                    && can_become(&self.old.types[old].entry, &self.new.types[new].entry)
                {
                    self.pair(old, new);
                }
            }
            self.found.guesses.extend(members.guesses.iter().map(|&index| (ItemId(new), Some(index))));
            self.found.members[new] = members.old_index;
        }
    }

    /// A local element that has moved into or out of a group is still found in its owner.
    fn match_moved_elements(&mut self) {
        let (old, new) = (self.old, self.new);
        let locals = old.types.iter().enumerate().filter(|(_, ty)| ty.entry.kind() == "local");
        let locals: HashMap<_, _> = locals
            .filter(|(index, _)| !self.is_taken[*index])
            .filter_map(|(index, ty)| Some(((ty.entry.owner?, ty.entry.component.as_str()), index)))
            .collect();
        for (index, ty) in new.types.iter().enumerate() {
            let owner = ty.entry.owner.and_then(|owner| self.found.types[owner]);
            if let Some(&old) = owner.and_then(|owner| locals.get(&(owner, ty.entry.component.as_str()))) {
                self.pair(old, index);
                self.follow_members();
            }
        }
    }
}

/// Whether two types that the same member has held are one. A group may gain or lose a name, and a
/// local declaration may be made global.
fn can_become(old: &Entry, new: &Entry) -> bool {
    old.component == new.component
        || (old.is_group() && new.is_group())
        || matches!((old.kind(), new.kind()), ("local", "element") | ("part", "attribute"))
}

/// The pairs of indices whose component occurs once on each side. A removed entry counts only if
/// no other has its component.
fn unique_pairs(old: &[(usize, &Entry)], new: &[(usize, &Entry)]) -> Vec<(usize, usize)> {
    #[derive(Default)]
    struct Indices {
        present: Vec<usize>,
        removed: Vec<usize>,
        new: Vec<usize>,
    }
    let mut by_component = BTreeMap::<&str, Indices>::new();
    for (index, entry) in old {
        let indices = by_component.entry(&entry.component).or_default();
        if entry.is_removed { &mut indices.removed } else { &mut indices.present }.push(*index);
    }
    for (index, entry) in new {
        by_component.entry(&entry.component).or_default().new.push(*index);
    }
    let pair = |indices: &Indices| match (&indices.present[..], &indices.removed[..], &indices.new[..]) {
        (&[old], _, &[new]) | (&[], &[old], &[new]) => Some((old, new)),
        _ => None,
    };
    by_component.values().filter_map(pair).collect()
}

/// Matches the members of two types, each given as its index among its names.
pub fn match_members(old: (&Names, usize), new: (&Names, usize)) -> MemberMatching {
    let (old_members, new_members) = (&old.0.types[old.1].members, &new.0.types[new.1].members);
    let is_variant = new_members.first().is_some_and(|member| member.is_variant);
    let [old_open, new_open] = [old_members, new_members].map(|members| {
        members.iter().enumerate().filter(|(_, member)| member.is_variant == is_variant).collect::<Vec<_>>()
    });
    let [old_named, new_named] = [&old_open, &new_open].map(|open| {
        open.iter()
            .copied()
            .filter(|(_, member)| !matches!(member.kind(), "choice" | "sequence"))
            .collect::<Vec<_>>()
    });
    let anchors = unique_pairs(&old_named, &new_named);
    let mut matching = MemberMatching { old_index: vec![None; new_members.len()], guesses: Vec::new() };
    anchors.iter().for_each(|&(old, new)| matching.old_index[new] = Some(old));
    if anchors.len() < old_open.len().min(new_open.len()) {
        let (old_anchors, new_anchors): (Vec<_>, Vec<_>) = anchors.into_iter().unzip();
        let old_rest = contenders(old.0, old_members, &old_open, &old_anchors);
        let new_rest = contenders(new.0, new_members, &new_open, &new_anchors);
        match_contenders(&old_rest, &new_rest, &mut matching);
    }
    matching
}

/// A member that its name does not identify.
struct Contender<'n> {
    index: usize,
    entry: &'n Entry,
    /// How many members of its sequence stand before it.
    position: usize,
    /// How many of those are anchors, which are matched by name, and how many anchors there are.
    anchors_before: usize,
    anchors: usize,
    contents: HashSet<(&'n str, bool)>,
}

fn contenders<'n>(
    names: &'n Names,
    members: &[Entry],
    open: &[(usize, &'n Entry)],
    anchors: &[usize],
) -> Vec<Contender<'n>> {
    let anchors: HashSet<_> = anchors.iter().copied().collect();
    let in_sequence: HashSet<_> =
        (0..members.len()).filter_map(|index| Some([index, members[index].after?])).flatten().collect();
    let anchor_count = anchors.intersection(&in_sequence).count();
    let contender = |&(index, entry): &(usize, &'n Entry)| {
        // A lock that was edited could hold a cycle.
        let before = std::iter::successors(entry.after, |&index| members[index].after).take(members.len());
        let position = before.clone().count();
        let anchors_before = before.filter(|index| anchors.contains(index)).count();
        Contender {
            index,
            entry,
            position,
            anchors_before,
            anchors: anchor_count,
            contents: contents(names, entry),
        }
    };
    open.iter().filter(|(index, _)| !anchors.contains(index)).map(contender).collect()
}

/// The components in a group at any depth, or the values of a union's member. The first of a
/// sequence counts twice, which tells `a, b` from `b, a`.
fn contents<'n>(names: &'n Names, member: &'n Entry) -> HashSet<(&'n str, bool)> {
    let (mut found, mut seen, mut pending) = (HashSet::new(), HashSet::new(), vec![member]);
    while let Some(member) = pending.pop() {
        let held = member.holds.filter(|&held| member.is_group() || !names.types[held].entry.is_global());
        let held = held.filter(|&held| (member.is_group() || member.kind() == "member") && seen.insert(held));
        for inner in
            held.iter().flat_map(|&held| &names.types[held].members).filter(|inner| !inner.is_removed)
        {
            if inner.is_group() {
                pending.push(inner);
            } else {
                found.insert((inner.component.as_str(), false));
                found.insert((inner.component.as_str(), !inner.is_variant && inner.after.is_none()));
            }
        }
    }
    found
}

/// How well two members fit. The lower sorts first and is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fit {
    is_removed: bool,
    /// The share of their contents that they have in common, in thousandths.
    overlap: Reverse<usize>,
    /// How many anchors it has moved past.
    distance: usize,
}

fn fit(old: &Contender<'_>, new: &Contender<'_>) -> Option<Fit> {
    let is_group = old.entry.is_group() && new.entry.is_group();
    if !is_group && old.entry.component != new.entry.component {
        return None;
    }
    let common = old.contents.intersection(&new.contents).count();
    let overlap = (1000 * common).div_ceil((old.contents.len() + new.contents.len() - common).max(1));
    let distance = old.anchors_before.abs_diff(new.anchors_before);
    let fits = match old.entry.is_removed {
        true => old.contents == new.contents && distance == 0,
        false => common > 0 || (!is_group && 2 * distance <= new.anchors),
    };
    fits.then_some(Fit { is_removed: old.entry.is_removed, overlap: Reverse(overlap), distance })
}

/// Takes the best fits first. Equal fits are paired in order, which is a guess if their number has changed.
fn match_contenders(old: &[Contender<'_>], new: &[Contender<'_>], matching: &mut MemberMatching) {
    let pairs = old.iter().flat_map(|old| new.iter().filter_map(move |new| Some((fit(old, new)?, old, new))));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_by_key(|(fit, old, new)| (*fit, old.position, new.position));
    let mut taken = HashSet::new();
    for equals in pairs.chunk_by(|a, b| a.0 == b.0) {
        let is_open = |pair: &&(Fit, &Contender<'_>, &Contender<'_>)| {
            !taken.contains(&pair.1.index) && matching.old_index[pair.2.index].is_none()
        };
        let open: Vec<_> =
            equals.iter().filter(is_open).map(|(_, old, new)| (old.index, new.index)).collect();
        let (mut old_rivals, mut new_rivals) = (HashMap::<_, usize>::new(), HashMap::<_, usize>::new());
        for (old, new) in &open {
            *old_rivals.entry(*new).or_default() += 1;
            *new_rivals.entry(*old).or_default() += 1;
        }
        for (old, new) in open {
            if matching.old_index[new].is_none() && taken.insert(old) {
                matching.old_index[new] = Some(old);
                if old_rivals[&new] != new_rivals[&old] {
                    matching.guesses.push(new);
                }
            }
        }
    }
}
