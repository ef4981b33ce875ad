//! Decides what each child element is, and says what is wrong with one that is out of place.

use super::{Frame, Gap, Governor, Validator, tag};
use crate::Finding;
use crate::finding::{nearest, one_of, quoted};
use crate::schema::{ContentModel, Match, Mode, OPEN, Progress};
use crate::tables::{Block, ElementId, Excluded, NamespaceId, Process, Tables, Term, TypeId, Wildcard};
use crate::xml::{Fault, Reader};

/// Bounds the work for one message.
const MOST_EXPECTED: usize = 200;
const REJECTED: Governor = Governor::Unchecked(Mode::Rejected);

impl<'s> Validator<'s> {
    /// Also returns the leaf of the parent's content model that the element matched.
    #[inline(always)]
    pub(super) fn govern(&mut self, reader: &Reader) -> (Governor, u32) {
        let Some(parent) = self.stack.frames.last_mut() else { return (self.govern_root(reader), 0) };
        if let (Mode::Elements | Mode::Mixed, Some(model)) = (parent.mode, &parent.plan.model)
            && let Some((leaf, element)) =
                model.usual_next(parent.leaf, reader.namespace().id, reader.local())
        {
            parent.leaf = leaf;
            return (Governor::Declaration(element), leaf);
        }
        let depth = self.stack.frames.len() - 1;
        let mut parent = self.stack.frames[depth];
        let governed = self.govern_child(reader, &mut parent);
        self.stack.frames[depth] = parent;
        governed
    }

    fn govern_root(&mut self, reader: &Reader) -> Governor {
        let tables = self.stack.tables;
        match self.schema.global_element(reader.namespace().id, reader.local()) {
            Some(element) if self.roots.is_empty() || self.roots.contains(&element) => {
                return Governor::Declaration(element);
            }
            None if self.roots.is_empty() && self.xsi_attribute(reader, "type").is_some() => {
                return Governor::NoDeclaration;
            }
            _ => {}
        }
        let globals =
            (0..tables.elements.len() as u32).map(ElementId).filter(|&element| tables[element].global);
        let roots = if self.roots.is_empty() { globals.collect() } else { self.roots.clone() };
        let expected: Vec<_> = roots.into_iter().map(Term::Element).collect();
        let message = format!("{} cannot be the root element", tag(reader.local()));
        self.report.add(reader.span(), || unexpected(tables, reader, message, &expected));
        REJECTED
    }

    fn govern_child(&mut self, reader: &Reader, parent: &mut Frame<'s>) -> (Governor, u32) {
        let model = match (parent.mode, &parent.plan.model) {
            (Mode::Skipped | Mode::Rejected, _) => return (Governor::Unchecked(parent.mode), parent.leaf),
            (Mode::Elements | Mode::Mixed, Some(model)) => model,
            _ => {
                if !std::mem::replace(&mut parent.has_bad_child, true) {
                    let holds = if parent.mode == Mode::Simple { "holds only text" } else { "must be empty" };
                    let message = || {
                        format!(
                            "{} is not allowed in {}, which {holds}",
                            tag(reader.local()),
                            self.stack.innermost()
                        )
                    };
                    self.report.add(reader.span(), || Finding::error("unexpected-element", message()));
                }
                return (REJECTED, parent.leaf);
            }
        };
        let (tables, name) = (self.stack.tables, (reader.namespace().id, reader.local()));
        match model.advance(tables, &mut parent.leaf, &mut self.counts, parent.counts, name) {
            Ok(found) => {
                parent.has_open_child |= found.leaf == OPEN;
                if tables.version.has_1_1() && matches!(found.term, Term::Wildcard(_)) {
                    self.local_type = self.schema.local_type(parent.plan.ty, name.0, name.1);
                }
                (self.govern_match(reader, found), found.leaf)
            }
            Err(Progress::TooAmbiguous) => {
                let message = format!(
                    "the nested occurrence bounds of {} can be counted in too many ways",
                    self.stack.innermost()
                );
                let finding = Finding::error("limit", message)
                    .with_help("simplify minOccurs and maxOccurs in the schema");
                self.report.add_fatal(Fault { span: reader.span(), finding });
                (REJECTED, parent.leaf)
            }
            Err(_) => (self.govern_misplaced(reader, parent, model), parent.leaf),
        }
    }

    /// XSD 1.1 holds a child that a wildcard took to the type that its parent declares for that name.
    #[cold]
    pub(super) fn check_local_type(&mut self, reader: &Reader, frame: &mut Frame<'s>, local_type: TypeId) {
        let is_typed = frame.element.is_some() || frame.plan.ty != TypeId::ANY;
        if is_typed
            && !matches!(frame.mode, Mode::Skipped | Mode::Rejected)
            && !self.stack.tables.derives_from(frame.plan.ty, local_type, Block::default())
        {
            frame.mode = Mode::Rejected;
            self.report.add(frame.span, || {
                let (name, parent) = (tag(reader.local()), self.stack.innermost());
                let message = format!(
                    "only a wildcard allows {name} here, and its type is not derived from the one that {parent} declares for it"
                );
                Finding::error("unexpected-element", message)
                    .with_help("move it to where it is declared, or leave it out")
            });
        }
    }

    fn govern_match(&mut self, reader: &Reader, found: Match) -> Governor {
        let process = match found.term {
            Term::Element(element) => return Governor::Declaration(element),
            Term::Wildcard(wildcard) => self.stack.tables[wildcard].process,
            Term::Group(_) => Process::Skip,
        };
        match (process, self.schema.global_element(reader.namespace().id, reader.local())) {
            (Process::Skip, _) => Governor::Unchecked(Mode::Skipped),
            (_, Some(element)) => Governor::Declaration(element),
            (Process::Strict, None) if self.xsi_attribute(reader, "type").is_none() => {
                self.report.add(reader.span(), || {
                    let place = in_namespace(&reader.namespace().uri);
                    Finding::error(
                        "unexpected-element",
                        format!("the schema declares no {} {place}", tag(reader.local())),
                    )
                    .with_help("the wildcard here is strict: add the schema that declares it")
                });
                REJECTED
            }
            (_, None) => Governor::NoDeclaration,
        }
    }

    /// Reports a child that cannot come next. One that the parent knows is still checked, so that
    /// its keys count, and the content goes on from it.
    #[cold]
    fn govern_misplaced(
        &mut self,
        reader: &Reader,
        parent: &mut Frame<'s>,
        model: &ContentModel,
    ) -> Governor {
        let (tables, depth) = (self.stack.tables, self.stack.frames.len() - 1);
        let mut candidates = model.candidates(tables, parent.leaf, reader.namespace().id, reader.local());
        let known = candidates.next().filter(|found| matches!(found.term, Term::Element(_)));
        if let Some(found) = known.filter(|found| model.lies_ahead(parent.leaf, found.leaf)) {
            if !parent.has_bad_child && self.gaps.len() <= self.report.room() {
                let finding = self.missing(parent, model, &format!(" before {}", tag(reader.local())));
                let leaves = parent.leaf.wrapping_add(1)..found.leaf;
                self.gaps.push(Gap { depth, leaves, fault: Fault { span: parent.span, finding } });
            }
        } else {
            if let Some(gap) = known.and_then(|found| self.gap_at(depth, found.leaf)) {
                self.gaps.remove(gap);
            }
            parent.has_bad_child = true;
            self.report.add(reader.span(), || {
                let counts = &self.counts[parent.counts..];
                let leaves = model.expected(parent.leaf, counts).take(MOST_EXPECTED);
                let open =
                    model.open_content_at(parent.leaf, counts).map(|open| Term::Wildcard(open.wildcard));
                let expected: Vec<_> = leaves.map(|leaf| model.terms[leaf as usize]).chain(open).collect();
                let fault =
                    if known.is_some() { "is out of order, or one too many," } else { "is not allowed" };
                let message = format!("{} {fault} in {}", tag(reader.local()), self.stack.innermost());
                match known {
                    Some(_) => with_expected(tables, message, &expected),
                    None => unexpected(tables, reader, message, &expected),
                }
            });
        }
        let Some(found) = known else { return REJECTED };
        parent.leaf = found.leaf;
        model.recover(&mut self.counts, parent.counts);
        self.govern_match(reader, found)
    }

    fn gap_at(&self, depth: usize, leaf: u32) -> Option<usize> {
        self.gaps.iter().rposition(|gap| gap.depth == depth && gap.leaves.contains(&leaf))
    }

    /// The finding for the innermost element, `frame`, when it needs another child.
    pub(super) fn missing(&self, frame: &Frame, model: &ContentModel, place: &str) -> Finding {
        let mut leaves: Vec<_> =
            model.expected(frame.leaf, &self.counts[frame.counts..]).take(MOST_EXPECTED).collect();
        // What could come next includes optional children and repeats, which would not help.
        let helps = |leaf: &u32| model.is_wanting(frame.leaf, *leaf, &self.counts[frame.counts..]);
        if leaves.iter().any(helps) {
            leaves.retain(helps);
        }
        let terms: Vec<_> = leaves.into_iter().map(|leaf| model.terms[leaf as usize]).collect();
        let message = match &describe(self.stack.tables, &terms)[..] {
            [] => format!("no content can satisfy the type of {}", self.stack.innermost()),
            names => format!("{} needs {}{place}", self.stack.innermost(), one_of(names)),
        };
        Finding::error("missing-element", message)
    }
}

/// The elements that may stand at some leaves.
fn elements<'a>(tables: &'a Tables, terms: &'a [Term]) -> impl Iterator<Item = &'a crate::tables::Element> {
    let heads =
        terms.iter().filter_map(|term| if let Term::Element(head) = term { Some(head) } else { None });
    let all = heads.flat_map(|head| std::iter::once(head).chain(&tables[*head].substitutes));
    all.map(|&element| &tables[element]).filter(|element| !element.is_abstract)
}

pub(super) fn describe(tables: &Tables, terms: &[Term]) -> Vec<String> {
    let mut names: Vec<_> =
        elements(tables, terms).take(MOST_EXPECTED).map(|element| tag(&element.name.local)).collect();
    for term in terms {
        if let Term::Wildcard(wildcard) = term {
            names.push(describe_wildcard(tables, &tables[*wildcard]));
        }
    }
    names.dedup();
    names
}

fn describe_wildcard(tables: &Tables, wildcard: &Wildcard) -> String {
    let places = wildcard.namespaces.iter().map(|&namespace: &NamespaceId| in_namespace(&tables[namespace]));
    let allowed = match wildcard.negated {
        true if wildcard.namespaces.is_empty() => "any element".to_owned(),
        true if tables.version.has_1_1() => format!("an element that is not {}", one_of(places)),
        true => "an element of another namespace".to_owned(),
        false => format!("an element {}", one_of(places)),
    };
    let Excluded { names, defined, siblings } = &wildcard.excluded;
    let mut refused: Vec<_> = names.iter().take(MOST_EXPECTED).map(|name| tag(&name.local)).collect();
    refused.extend(defined.then(|| "one that the schema declares globally".to_owned()));
    refused.extend(siblings.then(|| "one that this content declares".to_owned()));
    if refused.is_empty() { allowed } else { format!("{allowed} (but not {})", one_of(refused)) }
}

/// For an element whose alternatives give it no type but `xs:error`.
pub(super) fn always_refused(reader: &Reader) -> Finding {
    let message = format!("{} is not allowed: its alternative has the type xs:error", tag(reader.local()));
    Finding::error("refused-by-alternative", message)
}

pub(super) fn in_namespace(uri: &str) -> String {
    if uri.is_empty() { "in no namespace".to_owned() } else { format!("in the namespace {}", quoted(uri)) }
}

fn with_expected(tables: &Tables, message: String, expected: &[Term]) -> Finding {
    let message = match &describe(tables, expected)[..] {
        [] => format!("{message}: nothing more may come here"),
        names => format!("{message}: expected {}", one_of(names)),
    };
    Finding::error("unexpected-element", message)
}

/// For a name that the parent does not know, which may be misspelt or in the wrong namespace.
fn unexpected(tables: &Tables, reader: &Reader, message: String, expected: &[Term]) -> Finding {
    let (namespace, local) = (reader.namespace(), reader.local());
    if let Some(namesake) = elements(tables, expected).find(|element| element.name.local == local) {
        let wanted = crate::finding::printable(&tables[namesake.name.namespace]);
        let message = format!(
            "{} is {}, but must be {}",
            tag(local),
            in_namespace(&namespace.uri),
            in_namespace(&wanted)
        );
        return Finding::error("unexpected-element", message)
            .with_help(format!("give it xmlns=\"{wanted}\""));
    }
    let finding = with_expected(tables, message, expected);
    let meant = nearest(local, elements(tables, expected).map(|element| element.name.local.as_str()));
    with_choices(finding, "did you mean", meant.map(|meant| tag(meant) + "?").into_iter().collect())
}

/// Adds a help of `lead` and the choices, if there are any.
pub(super) fn with_choices(finding: Finding, lead: &str, choices: Vec<String>) -> Finding {
    if choices.is_empty() { finding } else { finding.with_help(format!("{lead} {}", one_of(choices))) }
}
