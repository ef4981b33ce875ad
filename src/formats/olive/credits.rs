//! Who made a problem, where it appeared, what it won, and what is said of it.

use super::yaml::{Map, Node, Value};
use crate::Address;
use crate::formats::common::heading::{date_of, inverted_author, inverted_name};
use crate::model::{Award, Citation, Date, Honor, Placing, Problem, Publication, Release, Source, Tourney};
use crate::source_map::Spans;

/// The tourney of the source itself.
const DITTO: &str = "ditto";

/// Takes what it understands, and leaves the rest to be kept as fields.
pub(super) fn read(map: &Map, problem: &mut Problem, spans: &mut Spans) {
    let root = Address::root();
    let mut texts = |key: &str, parent: &Address, element: &'static str| {
        let nodes = map.items(key).iter().filter_map(|node| Some((node, node.as_str()?))).enumerate();
        let placed = nodes.map(|(index, (node, text))| {
            spans.insert(parent.child(element, index), node.span.clone());
            text.to_owned()
        });
        placed.collect::<Vec<_>>()
    };
    problem.keywords = texts("keywords", &root, "keyword");
    problem.remarks = texts("comments", &root, "remark");
    let address = root.child("release", 0);
    let Some(release) = problem.releases.first_mut() else { return };
    release.authors = texts("authors", &address, "author").iter().map(|name| inverted_author(name)).collect();
    for (key, element) in [("source", "source"), ("award", "award"), ("distinction", "award")] {
        map.get(key).into_iter().for_each(|node| spans.insert(address.child(element, 0), node.span.clone()));
    }

    let source = map.get("source").and_then(publication).map(|source| with_older_keys(source, map));
    let ditto = || Tourney { name: source.as_ref().map(|source| source.name.clone()), date: None };
    let older =
        || map.str("distinction").map(|distinction| Honor::Placing(Placing::new(ditto(), distinction)));
    release
        .awards
        .extend(map.get("award").and_then(|award| honor(award, ditto)).or_else(older).map(Award::new));
    let cite = |publication| Source::new(Citation::Publication(publication));
    release.sources.extend(source.map(cite));
    release.reprints.extend(map.items("reprints").iter().filter_map(publication).map(cite));
}

fn publication(node: &Node) -> Option<Publication> {
    let Some(map) = node.as_map() else { return Some(Publication::new(node.as_str()?, Date::default())) };
    let mut source = Publication::new(map.str("name")?, map.get("date").map(date).unwrap_or_default());
    [source.volume, source.issue, source.problemid] =
        ["volume", "issue", "problemid"].map(|key| map.str(key).map(str::to_owned));
    source.remarks = map.items("comments").iter().filter_map(Node::as_str).map(str::to_owned).collect();
    Some(source)
}

/// Older files have `date` and `source-id` beside the source. The id is `number` or `issue/number`.
fn with_older_keys(mut source: Publication, map: &Map) -> Publication {
    if let Some(node) = map.get("date").filter(|_| source.date == Date::default()) {
        source.date = date(node);
    }
    if let Some(id) = map.str("source-id") {
        let (issue, number) = id.rsplit_once('/').unwrap_or(("", id));
        let part = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        source.issue = source.issue.or(part(issue));
        source.problemid = source.problemid.or(part(number));
    }
    source
}

/// Of a span of years such as `1998-1999`, the first.
fn date(node: &Node) -> Date {
    let parts = match node.as_map() {
        Some(map) => ["year", "month", "day"].map(|key| map.str(key)?.split('-').next()),
        None => {
            let mut parts = node.as_str().into_iter().flat_map(|text| text.split('-'));
            [parts.next().filter(|year| year.len() > 2), parts.next(), parts.next()]
        }
    };
    date_of(parts)
}

fn honor(award: &Node, ditto: impl Fn() -> Tourney) -> Option<Honor> {
    let Some(map) = award.as_map() else { return Some(Honor::Text(award.as_str()?.to_owned())) };
    let distinction = map.str("distinction")?;
    let Some(named) = map.get("tourney") else { return Some(Honor::Text(distinction.to_owned())) };
    let details = named.as_map();
    let mut tourney = ditto();
    if let Some(name) =
        details.map_or(named.as_str(), |details| details.str("name")).filter(|name| *name != DITTO)
    {
        tourney.name = Some(name.to_owned());
    }
    tourney.date = details.and_then(|details| details.get("date")).map(date);
    Some(Honor::Placing(Placing::new(tourney, distinction)))
}

/// Titles and headings, for which Olive has no key, become comments.
pub(super) fn describe(problem: &Problem, release: &Release, map: &mut Map) {
    map.put("authors", Node::list(release.authors.iter().map(inverted_name).map(Node::text)));
    let mut sources = release.sources.iter().map(describe_source);
    let first = sources.next();
    let source_name = first.as_ref().and_then(|source| source.as_map()?.str("name"));
    map.put("award", release.awards.first().and_then(|award| describe_award(award, source_name)));
    map.put("source", first);
    map.put("reprints", Node::list(sources.chain(release.reprints.iter().map(describe_source))));
    map.put("keywords", Node::list(problem.keywords.iter().map(Node::text)));
    map.put(
        "comments",
        Node::list(problem.text.iter().chain(&release.text).chain(&problem.remarks).map(Node::text)),
    );
}

/// What `describe` leaves out.
pub(super) fn left_out(problem: &Problem, release: &Release) -> impl Iterator<Item = &'static str> {
    let has_tourneys = |source: &Source| matches!(&source.citation, Citation::Publication(source) if !source.tourneys.is_empty());
    let losses = [
        (problem.id.is_some(), "the problem's id"),
        (
            problem.references.as_ref().is_some_and(|references| !references.relations.is_empty()),
            "references to other problems",
        ),
        (release.authors.iter().any(|author| author.remark.is_some()), "remarks on authors"),
        (release.sources.iter().chain(&release.reprints).any(has_tourneys), "the tourneys of a source"),
        (release.awards.len() > 1, "more than one award"),
        (!release.correctnesses.is_empty(), "notes on correctness"),
    ];
    losses.into_iter().filter_map(|(lost, what)| lost.then_some(what))
}

fn describe_source(source: &Source) -> Node {
    let mut map = Map::default();
    match &source.citation {
        Citation::Text(text) => map.put("name", Node::text(text)),
        Citation::Publication(source) => {
            map.put("name", Node::text(&source.name));
            map.put("date", describe_date(&source.date));
            for (key, text) in
                [("volume", &source.volume), ("issue", &source.issue), ("problemid", &source.problemid)]
            {
                map.put(key, text.as_ref().map(Node::text));
            }
            map.put("comments", Node::list(source.remarks.iter().map(Node::text)));
        }
    }
    Value::Map(map).into()
}

fn describe_date(date: &Date) -> Option<Node> {
    let mut map = Map::default();
    map.put("year", date.year.map(Node::number));
    map.put("month", date.month.map(|month| Node::number(month.get())));
    map.put("day", date.day.map(|day| Node::number(day.get())));
    map.into_node()
}

fn describe_award(award: &Award, source_name: Option<&str>) -> Option<Node> {
    let mut map = Map::default();
    match &award.honor {
        Honor::Text(text) => map.put("distinction", Node::text(text)),
        Honor::Placing(placing) => {
            let (name, date) =
                (placing.tourney.name.as_deref(), placing.tourney.date.as_ref().and_then(describe_date));
            let mut tourney = Map::default();
            if date.is_some() || name.is_some() && name != source_name {
                tourney.put("name", Node::text(name.unwrap_or(DITTO)));
                tourney.put("date", date);
            }
            map.put("tourney", tourney.into_node().unwrap_or_else(|| Node::text(DITTO)));
            map.put("distinction", Node::text(&placing.distinction));
        }
    }
    map.into_node()
}
