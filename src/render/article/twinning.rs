//! Describes a twin in words, as problemists write it under the diagram: `b) wKc2→b2`.

use foldhash::HashMap;

use super::symbols::Symbols;
use super::{ArticleBuilder, terms};
use crate::Finding;
use crate::model::{self, MoveType, Operation, Reflection, Translation, TwinType};
use crate::play::{Piece, Position, ResolvedTwin, Square, file_name, stipulation};
use crate::render::phrase::{Phrase, Role};
use crate::render::prose::one_line;

pub(super) const DIAGRAM: &str = "diagram";
/// A twin that takes more words than this is easier to read from a diagram of its own.
const MOST_CHANGES: usize = 6;

pub(super) struct TwinDescription {
    pub label: String,
    pub change: Phrase,
    pub needs_diagram: bool,
}

pub(super) struct Twinning<'t, 'a> {
    twins: &'t [ResolvedTwin<'a>],
    labels: Vec<String>,
    /// The first twin, so far, that shows each position.
    showing: HashMap<&'a str, usize>,
}

/// `a)`, `b)`: the ids if they look like that, since the solution's text may refer to them.
pub(super) fn labels(twins: &[ResolvedTwin]) -> Vec<String> {
    let is_lettered = |twin: &ResolvedTwin| twin.model().r#type.is_none();
    let looks_right = |id: &str| {
        id.len() <= 4
            && id
                .strip_prefix(|c: char| c.is_ascii_lowercase())
                .is_some_and(|n| n.bytes().all(|b| b.is_ascii_digit()))
    };
    let use_ids = twins.iter().filter(|twin| is_lettered(twin)).all(|twin| looks_right(twin.id()));
    let is_alone = twins.iter().filter(|twin| twin.model().r#type != Some(TwinType::Duplex)).count() < 2;
    let (mut count, mut given) = (0, HashMap::default());
    let label = |twin: &ResolvedTwin<'_>| match twin.model().r#type {
        Some(TwinType::Zeroposition) => "Zero position".to_owned(),
        Some(TwinType::Duplex) => {
            twin.base().and_then(|base| given.get(base.id()).cloned()).unwrap_or_default()
        }
        None if is_alone => String::new(),
        None => {
            let label = if use_ids { format!("{})", twin.id()) } else { letter(count) };
            count += 1;
            given.insert(twin.id().to_owned(), label.clone());
            label
        }
    };
    twins.iter().map(label).collect()
}

/// As Popeye counts: after `z)` comes `z1)`.
fn letter(index: usize) -> String {
    match ('a'..='z').nth(index) {
        Some(letter) => format!("{letter})"),
        None => format!("z{})", index - 25),
    }
}

impl<'t, 'a> Twinning<'t, 'a> {
    pub fn new(twins: &'t [ResolvedTwin<'a>]) -> Self {
        Self { twins, labels: labels(twins), showing: HashMap::default() }
    }

    /// Twins must be described in order.
    pub fn describe(
        &mut self,
        builder: &mut ArticleBuilder<'a>,
        index: usize,
    ) -> Result<TwinDescription, Finding> {
        let (twin, label) = (self.twins[index], self.labels[index].clone());
        let own = shown_setup(twin);
        let known = |id: Option<&str>| self.showing.get(id?).copied();
        let (same, base) =
            (known(own.map(|own| own.id.as_str())), known(own.and_then(|own| own.base.as_deref())));
        if let Some(own) = own {
            self.showing.entry(&own.id).or_insert(index);
        }
        if index == 0 {
            let change = if twin.model().r#type.is_none() { DIAGRAM } else { "" };
            return Ok(TwinDescription { label, change: Phrase::term(change), needs_diagram: true });
        }
        let is_duplex = twin.model().r#type == Some(TwinType::Duplex);
        if is_duplex && twin.model().position.is_none() && twin.model().conditions.is_none() {
            return Ok(TwinDescription { label, change: Phrase::term("duplex"), needs_diagram: false });
        }

        let from = same.or(base).unwrap_or(0);
        let (before, after) = (shown_position(self.twins[from])?, shown_position(twin)?);
        builder.budget.spend(before.pieces().count() * MOST_CHANGES)?;
        let changes = match (own, same, base) {
            _ if before.board() != after.board() => None,
            (Some(own), None, Some(_)) => operations(builder, &own.operations, before)?,
            _ => Some(differences(&builder.symbols, &before, &after)),
        };
        let Some(mut changes) = changes.filter(|changes| changes.len() <= MOST_CHANGES) else {
            return Ok(TwinDescription { label, change: Phrase::default(), needs_diagram: true });
        };
        let other_terms = other_terms(self.twins[from], twin);
        builder
            .budget
            .spend_on([&terms::conditions(self.twins[from]), &terms::stipulation(self.twins[from])])?;
        changes.extend(other_terms);
        changes.extend(is_duplex.then(|| Phrase::term("duplex")));
        let label = match from {
            0 => label,
            _ if from + 1 == index && !label.is_empty() => format!("+{label}"),
            _ => {
                changes.insert(0, Phrase::term("as").text(" ").text(&self.labels[from]));
                label
            }
        };
        let change = if changes.is_empty() { Phrase::term(DIAGRAM) } else { Phrase::list(&changes) };
        Ok(TwinDescription { label, change, needs_diagram: false })
    }
}

/// The `position` element behind a twin's diagram: in a proof game, that of the target.
fn shown_setup(twin: ResolvedTwin<'_>) -> Option<&model::Position> {
    let target = twin.stipulation().and_then(|written| stipulation::endstate(written).target.as_ref());
    target.map(|target| &target.position).or(twin.setup())
}

fn shown_position(twin: ResolvedTwin<'_>) -> Result<Position<'_>, Finding> {
    twin.target()?.map_or_else(|| twin.position(), Ok)
}

fn other_terms(from: ResolvedTwin, twin: ResolvedTwin) -> Vec<Phrase> {
    let mut changes = Vec::new();
    let has_same_stipulation = terms::stipulation(from) == terms::stipulation(twin);
    if !has_same_stipulation {
        changes.push(Phrase::from(terms::stipulation(twin)));
    }
    if terms::turn(from) != terms::turn(twin) {
        let turn = terms::turn(twin).or(has_same_stipulation.then(|| terms::side_to_move(twin)));
        changes.extend(turn.as_deref().map(Phrase::term));
    }
    if from.conditions() != twin.conditions() {
        changes.push(if twin.conditions().is_empty() {
            Phrase::term("orthodox")
        } else {
            terms::conditions(twin).into()
        });
    }
    let count = terms::solution_count(twin);
    if count != terms::solution_count(from) {
        let one = || Phrase::from("1 ".to_owned()).with(Role::Term, "solution");
        changes.extend(count.or_else(|| (terms::solutions(twin) == 1).then(one)));
    }
    changes.retain(|change| !change.is_empty());
    changes
}

/// Words for each operation in turn, or none if they would not help.
fn operations<'a>(
    builder: &mut ArticleBuilder<'a>,
    operations: &[Operation],
    mut position: Position<'a>,
) -> Result<Option<Vec<Phrase>>, Finding> {
    if operations.len() > MOST_CHANGES {
        return Ok(None);
    }
    let mut changes = Vec::new();
    for operation in operations {
        let before = position.clone();
        let sizes = before.board().sizes();
        let words = match operation {
            Operation::Pieces(_) => None,
            Operation::Rotation(rotation) => Some(match rotation.angle.as_str() {
                "90" => Phrase::term("rotate 90° anticlockwise"),
                "270" => Phrase::term("rotate 90° clockwise"),
                _ => Phrase::term("rotate 180°"),
            }),
            Operation::Translation(translation) => shift(translation, sizes),
            Operation::Reflection(reflection) => mirror(reflection, sizes),
            Operation::Swapcolors(_) => Some(Phrase::term("swap colours")),
            Operation::Aftermove(after) => {
                let Some(node) = builder.play.node(&after.r#move) else { return Ok(None) };
                position = node.position()?;
                // Naming the moved pieces would give the key away.
                let is_key = node.parent().is_none() && node.model().r#type == MoveType::Solution;
                (is_key && node.twin().position()? == before).then(|| Phrase::term("after the key"))
            }
        };
        if !matches!(operation, Operation::Aftermove(_)) {
            position.operate(operation)?;
        }
        match words {
            Some(words) => changes.push(words),
            None => changes.extend(differences(&builder.symbols, &before, &position)),
        }
    }
    Ok(Some(changes))
}

/// `shift a1→b3`, from the corner that stays on the board.
fn shift(translation: &Translation, sizes: &[u8]) -> Option<Phrase> {
    let (mut from, mut to) = (Vec::new(), Vec::new());
    for (dimension, &size) in (1..=u8::MAX).zip(sizes) {
        let plane = translation.planes.iter().find(|plane| plane.dim == dimension);
        let by = i64::from(plane.map_or(0, |plane| plane.value));
        let start = if by < 0 { size } else { 1 };
        from.push(start);
        to.push(u8::try_from(i64::from(start) + by).ok().filter(|end| (1..=size).contains(end))?);
    }
    Some(Phrase::term("shift").text(format!(" {}→{}", Square::new(&from), Square::new(&to))))
}

/// `mirror a1↔h1`, for the reflections that take the board onto itself.
fn mirror(reflection: &Reflection, sizes: &[u8]) -> Option<Phrase> {
    let (files, ranks) = (*sizes.first()?, *sizes.get(1)?);
    let point = |axis: &model::Axis| {
        let along = |dim| axis.coordinates.iter().find(|c| c.dim == dim).map(|c| c.value.to_f64());
        // Measured from the board's centre, in half squares.
        let centred = |dim, size: u8| Some(2.0 * along(dim)? - f64::from(size) - 1.0);
        (axis.coordinates.len() == 2).then_some((centred(1, files)?, centred(2, ranks)?))
    };
    let points: Vec<_> = reflection.axes.iter().map(point).collect::<Option<_>>()?;
    let all = |is_on_axis: fn(f64, f64) -> bool| points.iter().all(|(x, y)| is_on_axis(*x, *y));
    let (from, to) = match points.len() {
        1 => return all(|x, y| x == 0.0 && y == 0.0).then(|| Phrase::term("rotate 180°")),
        _ if all(|x, _| x == 0.0) => ((1, 1), (files, 1)),
        _ if all(|_, y| y == 0.0) => ((1, 1), (1, ranks)),
        _ if files == ranks && all(|x, y| x == -y) => ((1, 1), (files, ranks)),
        _ if files == ranks && all(|x, y| x == y) => ((1, ranks), (files, 1)),
        _ => return None,
    };
    Some(Phrase::term("mirror").text(format!(" {}{}↔{}{}", file_name(from.0), from.1, file_name(to.0), to.1)))
}

fn removal(name: &Phrase, square: &Square) -> Phrase {
    Phrase::of(Role::Text, "−").and(name).text(square)
}

/// Moves, exchanges, removals, additions and replacements, square by square.
fn differences(symbols: &Symbols, before: &Position, after: &Position) -> Vec<Phrase> {
    let name = |piece: Piece| {
        let words = piece.properties().iter().map(|property| one_line(property) + " ");
        Phrase::from(words.collect::<String>()).and(&symbols.short_name(piece))
    };
    let only_in = |these: &Position, those: &Position| {
        let differing = these.pieces().filter(|piece| {
            let counterpart = match piece.square().is_exact() {
                true => those.piece_at(piece.square()),
                false => those.piece(piece.id()).filter(|other| other.square() == piece.square()),
            };
            counterpart.is_none_or(|other| name(other) != name(*piece))
        });
        // Past this many the words are not used, and pairing them up would be quadratic.
        differing
            .take(2 * MOST_CHANGES + 1)
            .map(|piece| (piece.square().clone(), name(piece)))
            .collect::<Vec<_>>()
    };
    let (gone, mut come) = (only_in(before, after), only_in(after, before));

    let (mut moved, mut removed) = (Vec::new(), Vec::new());
    for (from, name) in gone {
        match come.iter().position(|(_, other)| *other == name) {
            Some(place) => moved.push((name, from, come.remove(place).0)),
            None => removed.push((from, name)),
        }
    }
    // The changes are read one after another, so a square is freed before it is filled.
    let taken = removed.extract_if(.., |(square, _)| moved.iter().any(|(_, _, to)| to == square));
    let mut words: Vec<_> = taken.map(|(square, name)| removal(&name, &square)).collect();
    let waits_for = |index: usize| moved.iter().position(|(_, from, _)| *from == moved[index].2);
    let chain = |index| std::iter::successors(Some(index), |last| waits_for(*last)).take(moved.len()).count();
    let mut order: Vec<_> = (0..moved.len()).collect();
    order.sort_by_key(|index| chain(*index));
    let moved: Vec<_> = order.into_iter().map(|index| moved[index].clone()).collect();
    for (place, (name, from, to)) in moved.iter().enumerate() {
        match moved.iter().position(|other| other.1 == *to && other.2 == *from) {
            Some(other) if other < place => {}
            Some(other) => words.push(name.clone().text(from).text("↔").and(&moved[other].0).text(to)),
            None => words.push(name.clone().text(from).text("→").text(to)),
        }
    }
    for (square, name) in removed {
        words.push(match come.iter().position(|(other, _)| *other == square) {
            Some(place) => name.text(square).text("→").and(&come.remove(place).1),
            None => removal(&name, &square),
        });
    }
    words.extend(come.into_iter().map(|(square, name)| Phrase::of(Role::Text, "+").and(&name).text(square)));
    words
}
