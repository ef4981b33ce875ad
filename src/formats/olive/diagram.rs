//! The keys that Popeye would be told: `algebraic`, `stipulation`, `options` and `twins`.

use xsdkit_runtime::diagnostics::quoted;

use super::options;
use super::yaml::{Map, Node};
use crate::formats::common::typed;
use crate::model::PieceColor;
use crate::play::Limits;
use crate::popeye::{Built, Fault, Language, Placed, Setup, Spanned, Squares, twin_label};
use crate::typed::twins::{self, NamedPiece};

/// The setup and its problem, with the twins up to the first that cannot be read or made, and what is
/// wrong with that one.
pub(super) fn build_fitting(
    map: &Map,
    limits: &Limits,
    warnings: &mut Vec<Fault>,
) -> Result<(Setup, Built, Option<Fault>), Fault> {
    let (mut setup, mut named) = (Setup { limits: limits.clone(), ..read(map, warnings)? }, Vec::new());
    let twins = entries(map, "twins", "b: Move a1 a2");
    let unread = twins.and_then(|twins| read_twins(twins, &mut setup, &mut named)).err();
    warnings.extend(setup.unknown_in_twins());
    let (built, unfit) = typed::build_fitting(&mut setup, &named)?;
    Ok((setup, built, unfit.or(unread)))
}

/// The setup without its twins.
fn read(map: &Map, warnings: &mut Vec<Fault>) -> Result<Setup, Fault> {
    let mut setup = Setup::default();
    let mut squares = Squares::default();
    for (color, pieces) in entries(map, "algebraic", "white: [Ke1, Pa2]")? {
        let unknown = |_| {
            Fault::syntax(format!("{} is not white, black or neutral", quoted(color)), pieces.span.clone())
        };
        let color: PieceColor = color.to_lowercase().parse().map_err(unknown)?;
        setup.pieces.reserve(pieces.items().len().min(64));
        for piece in pieces.items() {
            let placed = Placed::parse(text(piece, "a piece")?, color, piece.start())?;
            if !squares.insert(placed.square) {
                return Err(Fault::error(
                    "collision",
                    format!("two pieces stand on {}", placed.square),
                    piece.span.clone(),
                ));
            }
            setup.pieces.push(placed);
        }
    }
    if let Some(node) = map.get("stipulation").filter(|node| !node.is_null()) {
        let value = unquoted(text(node, "the stipulation")?).to_owned();
        setup.stipulation = (!value.is_empty()).then(|| Spanned { value, span: node.span.clone() });
    }
    for option in map.items("options").iter().filter(|option| !option.is_null()) {
        match unquoted(text(option, "an option")?) {
            "" => {}
            text => warnings.extend(options::add(&mut setup, text, option.span.clone())),
        }
        setup.check_size()?;
    }
    Ok(setup)
}

/// Why a twin of `map` would not be read, as when its condition is no word of Popeye's.
pub(super) fn unreadable_twin(map: &Map) -> Option<String> {
    let read =
        entries(map, "twins", "").and_then(|twins| read_twins(twins, &mut Setup::default(), &mut Vec::new()));
    read.err().map(|fault| fault.finding.message().to_owned())
}

/// Olive takes off the quotes that a value has inside YAML's own.
fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inside = ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    inside.map_or(text, str::trim)
}

fn read_twins(
    entries: &[(String, Node)],
    setup: &mut Setup,
    named: &mut Vec<Vec<NamedPiece>>,
) -> Result<(), Fault> {
    let mut twins: Vec<_> = entries.iter().map(|(label, node)| (label.to_lowercase(), node)).collect();
    twins.retain(|(label, node)| label != "a" || !node.is_null() && !node.as_str().is_some_and(is_diagram));
    twins.sort_by(|(one, _), (other, _)| (one.len(), one).cmp(&(other.len(), other)));
    setup.zero_position = twins.first().is_some_and(|(label, _)| label == "a");
    for (index, (label, node)) in twins.iter().enumerate() {
        let expected = twin_label(index + usize::from(!setup.zero_position));
        if *label != expected {
            return Err(Fault::syntax(
                format!("expected twin {expected}, found {}", quoted(label)),
                node.span.clone(),
            ));
        }
        let previous = index.checked_sub(1).map_or("a", |index| &twins[index].0);
        let (twinning, pieces) =
            twins::read(text(node, "a twin")?, node.start(), Language::English, previous)?;
        setup.twins.push(twinning);
        named.push(pieces);
    }
    Ok(())
}

fn is_diagram(commands: &str) -> bool {
    commands.trim().is_empty() || commands.trim().eq_ignore_ascii_case("diagram")
}

fn entries<'a>(map: &'a Map, key: &str, example: &str) -> Result<&'a [(String, Node)], Fault> {
    let Some(node) = map.get(key).filter(|node| !node.items().is_empty()) else { return Ok(&[]) };
    let not_a_map = || Fault::syntax(format!("{key} must hold lines such as `{example}`"), node.span.clone());
    Ok(&node.as_map().ok_or_else(not_a_map)?.0)
}

fn text<'a>(node: &'a Node, what: &str) -> Result<&'a str, Fault> {
    node.as_str().ok_or_else(|| Fault::syntax(format!("{what} must be a line of text"), node.span.clone()))
}

pub(super) fn describe(setup: &Setup, map: &mut Map) {
    let mut algebraic = Map::default();
    for color in PieceColor::ALL {
        let pieces = setup.pieces.iter().filter(|piece| piece.color() == Some(*color));
        algebraic.put(color.as_str(), Node::list(pieces.map(|piece| Node::text(piece.to_string()))));
    }
    map.put("algebraic", Node::from(super::yaml::Value::Map(algebraic)));
    map.put("stipulation", setup.stipulation.as_ref().map(|stipulation| Node::text(&stipulation.value)));
    let invisibles = (setup.invisibles > 0).then(|| format!("TotalInvisible {}", setup.invisibles));
    let options = setup.options.iter().flat_map(|text| options::in_olives_words(text)).filter_map(Result::ok);
    map.put(
        "options",
        Node::list(options.chain(setup.conditions.iter().cloned()).chain(invisibles).map(Node::text)),
    );
    let label = |index: usize| twin_label(index + usize::from(!setup.zero_position));
    let twins =
        setup.twins.iter().enumerate().map(|(index, twin)| (label(index), Node::text(twin.to_string())));
    map.put("twins", Map(twins.collect()).into_node());
}
