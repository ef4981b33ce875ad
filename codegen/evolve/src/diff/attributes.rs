//! Compares the attributes that two types allow.

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::quoted;

use super::Sides;
use super::children::looks_up_globals;
use super::graph::{Node, Rank, Walker};
use super::suspect::{Places, Suspect};
use crate::attributes::AttributeRule;
use crate::name::{Name, XSI_NAMESPACE};
use crate::tables::{Builtin, TypeId};
use crate::values::{Domain, Text};
use crate::view::View;

/// The attributes that any element may have.
pub(super) const XSI_ATTRIBUTES: [&str; 4] = ["noNamespaceSchemaLocation", "schemaLocation", "nil", "type"];

/// One attribute of one pair of types. `None` is a schema that refuses it.
pub(super) struct AttributePair<'v> {
    pub name: Name,
    pub old: Option<AttributeRule<'v>>,
    pub new: Option<AttributeRule<'v>>,
}

impl<'v> AttributePair<'v> {
    /// The domains whose defaults stand in for the attribute where a document leaves it out.
    pub fn defaults(&self) -> [Domain<'v>; 2] {
        let can_be_absent = self.old.is_none_or(|rule| !rule.required);
        [self.old, self.new].map(|rule| {
            rule.filter(|rule| rule.is_named && can_be_absent)
                .map_or(Domain::of(TypeId::ANY_SIMPLE), |rule| rule.domain)
        })
    }

    pub fn places(&self) -> Places {
        Places::of(self.old.and_then(|rule| rule.place), self.new.and_then(|rule| rule.place))
    }
}

impl<'v> Walker<'v> {
    /// The names that the types give, and one of each kind that an old wildcard admits.
    fn attribute_pairs(&self, from: TypeId, to: TypeId) -> Vec<AttributePair<'v>> {
        let Sides { old, new, .. } = self.sides;
        let mut names: Vec<_> =
            old.attributes(from).chain(new.attributes(to)).map(|(name, _)| name).collect();
        if old.attribute_wildcard(from).is_some() {
            let wildcards =
                [(old, from), (new, to)].map(|(view, ty)| Some((view, view.attribute_wildcard(ty)?)));
            names.extend(self.universe.kinds(wildcards.into_iter().flatten()));
            for (view, _) in
                wildcards.into_iter().flatten().filter(|(_, wildcard)| looks_up_globals(wildcard))
            {
                names.extend(view.global_attributes());
            }
            names.extend(self.universe.tested_attributes.iter().cloned());
        }
        let [of_old, of_new]: [HashMap<_, _>; 2] =
            [old.attributes(from).collect(), new.attributes(to).collect()];
        let mut seen = HashSet::default();
        let is_always_allowed =
            |name: &Name| &*name.namespace == XSI_NAMESPACE && XSI_ATTRIBUTES.contains(&&*name.local);
        names.retain(|name| {
            seen.insert(name.clone())
                && (of_old.contains_key(name) || of_new.contains_key(name) || !is_always_allowed(name))
        });
        let rule = |view: &'v View, ty, named: &HashMap<_, AttributeRule<'v>>, name: &Name| {
            let free = AttributeRule {
                domain: Domain::of(TypeId::ANY_SIMPLE),
                required: false,
                is_named: false,
                is_inheritable: false,
                place: None,
            };
            named
                .get(name)
                .copied()
                .or(is_always_allowed(name).then_some(free))
                .or_else(|| view.wild_attribute(ty, name))
        };
        let pair = |name| AttributePair {
            old: rule(old, from, &of_old, &name),
            new: rule(new, to, &of_new, &name),
            name,
        };
        names.into_iter().map(pair).collect()
    }

    pub fn compare_attributes(&mut self, node: usize) -> Vec<AttributePair<'v>> {
        let pairs = self.attribute_pairs(self.graph.nodes[node].old.ty, self.graph.nodes[node].new.ty);
        for pair in &pairs {
            if pair.new.is_some_and(|rule| rule.required) && pair.old.is_none_or(|rule| !rule.required) {
                self.suspect_absence(node, pair);
            }
            match (pair.old, pair.new) {
                (Some(from), Some(to)) => {
                    self.compare_values(node, Some(&pair.name), (from.domain, to.domain), pair.places());
                    if !to.required {
                        self.compare_defaults(node, Some(&pair.name), pair.defaults(), pair.places());
                    }
                    if self.is_second_id(node, (from, to)) {
                        self.suspect_presence(node, pair, from);
                    }
                }
                (Some(from), None) if !self.sides.old.has_no_values(from.domain.ty) => {
                    self.suspect_presence(node, pair, from)
                }
                _ => {}
            }
        }
        self.compare_wild_ids(node, &pairs);
        pairs
    }

    fn suspect_absence(&mut self, node: usize, pair: &AttributePair) {
        let (link, mut sketch) = (&self.graph.nodes[node].link, self.graph.sketch(node));
        sketch.absent.push(pair.name.clone());
        let what = format!("{} without the attribute {}", link.symbol.name.tag(), quoted(&pair.name.local));
        let suspect = Suspect::new(what, pair.places().or_else(&self.places_of(node)), link, vec![sketch]);
        self.suspects.add(suspect.topic(format!("without {:?}", pair.name)));
    }

    fn suspect_presence(&mut self, node: usize, pair: &AttributePair, rule: AttributeRule) {
        let (link, name) = (&self.graph.nodes[node].link, &pair.name);
        let with = |text: Text| {
            let mut sketch = self.graph.sketch(node);
            sketch.pin(Some(name), text);
            sketch
        };
        let suggested =
            self.sides.old.suggested_values(rule.domain, self.graph.nodes[node].old.ty, name).take(3);
        let sketches = suggested.chain(self.sides.old.simple_values(rule.domain, 3)).map(with).collect();
        let namespace = if name.namespace.is_empty() {
            String::new()
        } else {
            format!(" of the namespace {}", quoted(&name.namespace))
        };
        let what = format!("the attribute {}{namespace} on {}", quoted(&name.local), link.symbol.name.tag());
        let topic = if rule.is_named { format!("with {name:?}") } else { "attribute wildcard".to_owned() };
        let places = Places::of(rule.place.filter(|_| rule.is_named), None).or_else(&self.places_of(node));
        let rank = if &*name.namespace == XSI_NAMESPACE { Rank::FarFetched } else { Rank::Plain };
        self.suspects.add(Suspect::new(what, places, link, sketches).topic(topic).at_least(rank));
    }

    /// In XSD 1.0 a wildcard admits no attribute of type ID if the type names one too.
    fn is_second_id(&self, node: usize, (from, to): (AttributeRule, AttributeRule)) -> bool {
        let is_barred = |view: &View, ty: TypeId, rule: AttributeRule| {
            !view.tables().version.has_1_1()
                && !rule.is_named
                && is_id(view, rule)
                && view.attributes(ty).any(|(_, other)| is_id(view, other))
        };
        let Node { old, new, .. } = &self.graph.nodes[node];
        is_barred(self.sides.new, new.ty, to) && !is_barred(self.sides.old, old.ty, from)
    }

    /// Nor does it admit two, which XSD 1.1 allows.
    fn compare_wild_ids(&mut self, node: usize, pairs: &[AttributePair]) {
        let Sides { old, new, .. } = self.sides;
        let is_wild_id =
            |pair: &&AttributePair| pair.new.is_some_and(|rule| !rule.is_named && is_id(new, rule));
        let ids: Vec<_> =
            pairs.iter().filter(is_wild_id).filter_map(|pair| Some((&pair.name, pair.old?))).collect();
        if ids.len() < 2 || !old.tables().version.has_1_1() || new.tables().version.has_1_1() {
            return;
        }
        let (link, mut sketch) = (&self.graph.nodes[node].link, self.graph.sketch(node));
        for (nth, (name, rule)) in ids.into_iter().take(2).enumerate() {
            old.simple_values(rule.domain, nth + 1)
                .pop()
                .into_iter()
                .for_each(|text| sketch.pin(Some(name), text));
        }
        let what = format!("two attributes of type ID on {}", link.symbol.name.tag());
        self.suspects.add(Suspect::new(what, self.places_of(node), link, vec![sketch]).topic("two IDs"));
    }
}

fn is_id(view: &View, rule: AttributeRule) -> bool {
    view.tables().derives_from(rule.domain.ty, Builtin::Id.type_id(), Default::default())
}
