//! Nodes that each follow at most one other, as moves, bases and operations do.

const NONE: u32 = u32::MAX;

/// What a node follows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Root,
    After(u32),
    /// Its link is broken, so neither it nor its descendants can be reached.
    Lost,
}

/// Cuts each cycle at its first node that is `cuttable`, and returns those nodes with the cycles' lengths.
pub(super) fn cut_cycles(origins: &mut [Origin], cuttable: impl Fn(u32) -> bool) -> Vec<(u32, usize)> {
    let mut cuts = Vec::new();
    if origins
        .iter()
        .zip(0..)
        .all(|(origin, node)| !matches!(*origin, Origin::After(parent) if parent >= node))
    {
        return cuts;
    }
    let parent = |origins: &[Origin], node: u32| match origins[node as usize] {
        Origin::After(parent) => Some(parent),
        Origin::Root | Origin::Lost => None,
    };
    let mut reached_from = vec![NONE; origins.len()];
    for start in 0..origins.len() as u32 {
        let mut at = Some(start);
        while let Some(node) = at.filter(|&node| reached_from[node as usize] == NONE) {
            reached_from[node as usize] = start;
            at = parent(origins, node);
        }
        if let Some(entry) = at.filter(|&node| reached_from[node as usize] == start) {
            let cycle =
                || std::iter::successors(Some(entry), |&node| parent(origins, node).filter(|&n| n != entry));
            let (cut, length) =
                (cycle().filter(|&node| cuttable(node)).min().unwrap_or(entry), cycle().count());
            origins[cut as usize] = Origin::Lost;
            cuts.push((cut, length));
        }
    }
    cuts
}

#[derive(Clone, Copy, Debug)]
struct Links {
    first_child: u32,
    next_sibling: u32,
}

/// Origins without a cycle, linked both ways. Children are in the order of their numbers.
#[derive(Debug)]
pub(super) struct Forest {
    origins: Vec<Origin>,
    links: Vec<Links>,
    first_root: u32,
}

impl Forest {
    pub fn new(origins: Vec<Origin>) -> Self {
        let mut links = vec![Links { first_child: NONE, next_sibling: NONE }; origins.len()];
        let mut first_root = NONE;
        for (node, origin) in origins.iter().enumerate().rev() {
            let first = match *origin {
                Origin::Root => &mut first_root,
                Origin::After(parent) => &mut links[parent as usize].first_child,
                Origin::Lost => continue,
            };
            links[node].next_sibling = std::mem::replace(first, node as u32);
        }
        Self { origins, links, first_root }
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        match self.origins[node as usize] {
            Origin::After(parent) => Some(parent),
            Origin::Root | Origin::Lost => None,
        }
    }

    pub fn first_root(&self) -> Option<u32> {
        present(self.first_root)
    }

    pub fn first_child(&self, node: u32) -> Option<u32> {
        present(self.links[node as usize].first_child)
    }

    pub fn next_sibling(&self, node: u32) -> Option<u32> {
        present(self.links[node as usize].next_sibling)
    }

    pub fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(self.first_child(node), |&child| self.next_sibling(child))
    }
}

fn present(node: u32) -> Option<u32> {
    (node != NONE).then_some(node)
}

#[cfg(test)]
mod tests {
    use super::Origin::*;
    use super::*;

    #[test]
    fn each_cycle_is_cut_once_and_its_tail_not_at_all() {
        let mut origins = [After(2), After(3), After(3), After(1), Root, After(5), After(4)];
        assert_eq!(cut_cycles(&mut origins, |_| true), [(1, 2), (5, 1)]);
        assert_eq!(origins, [After(2), Lost, After(3), After(1), Root, Lost, After(4)]);
        assert_eq!(cut_cycles(&mut origins, |_| true), []);
    }
}
