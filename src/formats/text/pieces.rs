//! Settles what the lists of one problem mean: their language, their colours and their bare squares.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::alphabet::{ALPHABETS, Alphabet, COMMON, ENGLISH};
use super::item::{Item, Kind, Part};
use super::lists::{Color, Gap, Group, List, Name};
use crate::model::PieceColor;
use crate::popeye::{Fault, Language, PieceSpec, Placed, Walk};

/// The pieces of the lists, and their alphabet, which the letter may have `stated`.
pub(super) fn read(
    part: &Part<'_>,
    stated: Option<&'static Alphabet>,
    findings: &mut Vec<Fault>,
) -> Result<(Vec<Placed>, &'static Alphabet), Fault> {
    let lists = Lists::new(part);
    let alphabet = stated.unwrap_or_else(|| lists.choose_alphabet(findings));
    let has_s = lists.codes().any(|(code, _)| code == "S");
    if let Some((_, group)) = lists.codes().find(|(code, _)| *code == "N").filter(|_| alphabet == ENGLISH) {
        findings.push(match has_s {
            true => Fault::warning(
                "guess",
                "N is read as a nightrider, since S is the knight",
                group.span.clone(),
            ),
            false => Fault::warning("guess", "N is read as a knight, not a nightrider", group.span.clone())
                .with_help("for a nightrider, add the line `N = Nightrider`"),
        });
    }
    let mut pieces = Vec::new();
    for (index, (item, list)) in lists.all.iter().enumerate() {
        let mut color = list.label.map_or_else(|| lists.unlabelled(index, item, findings), Ok)?;
        let (mut last, first) = (None, pieces.len());
        for (place, group) in list.groups.iter().enumerate() {
            // Figurines are often all of one colour, so a label overrules them.
            color = group
                .color
                .filter(|_| list.label.is_none() || matches!(group.name, Name::Code(_)))
                .unwrap_or(color);
            let walk = match (&group.name, last) {
                (Name::None, None) => Walk::PAWN,
                (Name::None, Some((named, walk))) => lists.bare(list, named, place, walk, alphabet, findings),
                (Name::Code(code), _)
                    if code == "N" && has_s && lists.legend(code).is_none() && alphabet == ENGLISH =>
                {
                    Walk::NIGHTRIDER
                }
                _ => lists.walk(group, alphabet).map_or_else(|| unknown(group, alphabet, findings), Ok)?,
            };
            let named = last
                .filter(|(_, before)| group.name == Name::None && *before == walk)
                .map_or(place, |it| it.0);
            last = Some((named, walk));
            let spec = PieceSpec { color: Some(lists.color(color)), walk, properties: group.properties };
            pieces.extend(group.squares.iter().map(|&square| Placed {
                spec,
                square,
                span: group.span.clone(),
            }));
        }
        if let Some((stated, span)) = &list.stated_size {
            findings.extend(miscount(&[*stated], &[pieces.len() - first], span.clone()));
        }
    }
    Ok((pieces, alphabet))
}

/// The error for a count that is not that of the pieces.
pub(super) fn miscount(stated: &[usize], found: &[usize], span: Range<usize>) -> Option<Fault> {
    let spelt = |sizes: &[usize]| sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("+");
    (stated != found).then(|| {
        let message =
            format!("the piece count says {}, but {} pieces are given", spelt(stated), spelt(found));
        Fault::error("piece-count", message, span).with_help("ask the sender: a piece or the count is wrong")
    })
}

/// A code of two characters may be that of a new fairy piece.
fn unknown(group: &Group, alphabet: &Alphabet, findings: &mut Vec<Fault>) -> Result<Walk, Fault> {
    let code = if let Name::Code(code) = &group.name { code.as_str() } else { "" };
    let message = format!("{} is no piece in the {} letters", quoted(code), alphabet.name);
    let Some(walk) = Walk::parse(code, Language::English).filter(|_| code.len() > 1) else {
        let help = "keep to one language, or add a line such as `X = Grasshopper`";
        return Err(Fault::syntax(message, group.span.clone()).with_help(help));
    };
    findings.push(Fault::warning(
        "unknown-word",
        message + "; it is kept as a fairy piece",
        group.span.clone(),
    ));
    Ok(walk)
}

struct Lists<'a> {
    part: &'a Part<'a>,
    all: Vec<(&'a Item, &'a List)>,
    legend: foldhash::HashMap<&'a str, Walk>,
    /// Whether B is blanc and N is noir.
    is_romance: bool,
}

/// How badly an alphabet fits. The worst kind of fault comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Misfit {
    unknown: usize,
    fairy: usize,
    sides_without_one_king: usize,
    pawns_on_end_ranks: usize,
}

impl<'a> Lists<'a> {
    fn new(part: &'a Part<'a>) -> Self {
        let all: Vec<_> = part.iter().filter_map(|item| Some((item, item.list()?))).collect();
        let has = |color| {
            all.iter().any(|(_, list)| {
                list.label == Some(color) || list.groups.iter().any(|it| it.color == Some(color))
            })
        };
        let legend = part.iter().filter_map(|item| match &item.kind {
            Kind::Legend(code, walk) => Some((code.as_str(), *walk)),
            _ => None,
        });
        let is_romance = has(Color::B) && has(Color::N) && !has(Color::White);
        Self { part, legend: legend.collect(), is_romance, all }
    }

    fn color(&self, color: Color) -> PieceColor {
        match (color, self.is_romance) {
            (Color::White, _) | (Color::B, true) => PieceColor::White,
            (Color::Black, _) | (Color::B, false) | (Color::N, true) => PieceColor::Black,
            (Color::Neutral, _) | (Color::N, false) => PieceColor::Neutral,
        }
    }

    fn unlabelled(&self, index: usize, item: &Item, findings: &mut Vec<Fault>) -> Result<Color, Fault> {
        if let Some(color) = self.all[index].1.color() {
            return Ok(color);
        }
        if self.all.len() != 2 {
            let fault = Fault::syntax("whose pieces are these?", item.span.clone());
            return Err(fault.with_help("start each list with White: or Black:"));
        }
        let other = self.all[1 - index].1.color().map(|color| self.color(color));
        let is_white = other.map_or(index == 0, |other| other == PieceColor::Black);
        let message = match (other, is_white) {
            (None, _) => "the lists name no side; the first is read as White's, and the second as Black's",
            (_, true) => "this list names no side, and is read as White's",
            (_, false) => "this list names no side, and is read as Black's",
        };
        findings.extend(
            (index == 0 || other.is_some()).then(|| Fault::warning("guess", message, item.span.clone())),
        );
        Ok(if is_white { Color::White } else { Color::Black })
    }

    fn groups(&self) -> impl Iterator<Item = &'a Group> {
        self.all.iter().flat_map(|(_, list)| &list.groups)
    }

    fn legend(&self, code: &str) -> Option<Walk> {
        self.legend.get(code).copied()
    }

    /// The codes that no legend explains.
    fn codes(&self) -> impl Iterator<Item = (&'a str, &'a Group)> {
        self.groups().filter_map(|group| match &group.name {
            Name::Code(code) if self.legend(code).is_none() => Some((code.as_str(), group)),
            _ => None,
        })
    }

    fn walk(&self, group: &Group, alphabet: &Alphabet) -> Option<Walk> {
        match &group.name {
            Name::None => None,
            Name::Known(walk) => Some(*walk),
            Name::Code(code) => self.legend(code).or_else(|| alphabet.piece(code)),
        }
    }

    fn misfit(&self, alphabet: &Alphabet) -> Misfit {
        let read = || self.codes().map(|(code, group)| (alphabet.piece(code), group));
        let kings = self.groups().filter(|group| self.walk(group, alphabet) == Some(Walk::KING));
        let pawns =
            read().filter(|(walk, _)| *walk == Some(Walk::PAWN)).flat_map(|(_, group)| &group.squares);
        Misfit {
            unknown: read().filter(|(walk, _)| walk.is_none()).count(),
            fairy: read().filter(|(walk, _)| walk.is_some_and(|walk| walk.kind().is_none())).count(),
            sides_without_one_king: kings.map(|group| group.squares.len()).sum::<usize>().abs_diff(2),
            pawns_on_end_ranks: pawns.filter(|square| matches!(square.rank, 1 | 8)).count(),
        }
    }

    /// The alphabet that fits best. Asks if another is likely too, and would give other pieces.
    fn choose_alphabet(&self, findings: &mut Vec<Fault>) -> &'static Alphabet {
        let spoken = self
            .all
            .iter()
            .find_map(|(_, list)| list.language)
            .filter(|it| !self.is_romance || *it != ENGLISH);
        let mut ranked: Vec<_> =
            spoken.into_iter().chain(&ALPHABETS[..COMMON]).map(|it| (self.misfit(it), it)).collect();
        ranked.sort_by_key(|(misfit, _)| *misfit);
        let (least, best) = ranked[0];
        let moves = || {
            self.part.iter().filter(|item| matches!(item.kind, Kind::Moves)).map(|it| self.part.text_of(it))
        };
        let bishops = |(_, list): &(_, &List)| {
            let bishops =
                list.groups.iter().filter(|group| matches!(&group.name, Name::Code(code) if code == "B"));
            bishops.map(|group| group.squares.len()).sum::<usize>()
        };
        // The labels vouch for their own letters, but anyone may use the English ones.
        let is_vouched = |rival: &Alphabet| {
            let has_its_moves = moves().any(|text| {
                rival.in_english(&text.replace(['B', 'R'], "K")) != text.replace(['B', 'R'], "K")
            });
            let is_doubted = has_its_moves || self.all.iter().map(bishops).any(|count| count > 2);
            spoken == Some(best) && rival != ENGLISH && (best != ENGLISH || !is_doubted)
        };
        let doubt =
            ranked[1..].iter().filter(|(misfit, _)| misfit.unknown == 0).find_map(|&(misfit, rival)| {
                let (code, group) = self.codes().find(|(code, _)| rival.piece(code) != best.piece(code))?;
                (Some(rival) == spoken || misfit == least && !is_vouched(rival))
                    .then_some((rival, code, group))
            });
        if let Some((rival, code, group)) = doubt {
            let name = |alphabet: &Alphabet| {
                alphabet.piece(code).and_then(Walk::name).unwrap_or_default().to_lowercase()
            };
            let message = format!(
                "is {code} a {}, as in {}, or a {}, as in {}? It is read as a {0}",
                name(best),
                best.name,
                name(rival),
                rival.name
            );
            let help = format!("say which with a line such as `Letters: {}`", rival.name);
            findings.push(Fault::warning("ambiguous", message, group.span.clone()).with_help(help));
        } else if let Some((code, group)) = (self.codes())
            .filter(|(code, _)| best.piece(code) != ENGLISH.piece(code))
            .min_by_key(|(code, _)| ENGLISH.orthodox(code).is_none())
        {
            let name = best.piece(code).and_then(Walk::name).unwrap_or_default().to_lowercase();
            let message = format!("the letters are read as {}, in which {code} is a {name}", best.name);
            findings
                .extend((least.unknown == 0).then(|| Fault::warning("guess", message, group.span.clone())));
        }
        best
    }

    /// The piece on the bare square at `place`, after the group at `named`, which is a `walk`.
    fn bare(
        &self,
        list: &List,
        named: usize,
        place: usize,
        walk: Walk,
        alphabet: &Alphabet,
        findings: &mut Vec<Fault>,
    ) -> Walk {
        let (head, group) = (&list.groups[named], &list.groups[place]);
        let is_named = |group: &&Group| group.name != Name::None;
        let usual_gap =
            list.groups[1..].iter().filter(is_named).map(|group| group.gap).min().unwrap_or(Gap::TightComma);
        let is_joined = |group: &Group| group.name == Name::None && group.gap < usual_gap;
        let is_pawn = |group: &Group| self.walk(group, alphabet) == Some(Walk::PAWN);
        let so_far: usize = list.groups[named..place].iter().map(|group| group.squares.len()).sum();
        let repeats_names = self.all.iter().any(|(_, list)| {
            list.groups.windows(2).any(|pair| pair[0].name != Name::None && pair[0].name == pair[1].name)
        });
        let could_be_pawn = group.squares.iter().all(|square| !matches!(square.rank, 1 | 8));
        let is_pair_done = so_far > 1 || walk.code() == "Q";
        let taken = match () {
            () if walk == Walk::PAWN || walk == Walk::KING => return Walk::PAWN,
            () if is_joined(group) || head.is_plural == Some(true) || !could_be_pawn => return walk,
            () if list.groups.iter().any(is_pawn) => return walk,
            () if list.groups[place..].iter().any(|group| is_named(&group)) => walk,
            () if head.is_plural == Some(false) || repeats_names || is_pair_done => return Walk::PAWN,
            () if self.groups().any(is_joined) => return Walk::PAWN,
            () => Walk::PAWN,
        };
        let name = |walk: Walk| walk.name().unwrap_or_default().to_lowercase();
        let (square, same, taken_name) = (group.squares[0], name(walk), name(taken));
        let message = format!("is there a pawn on {square}, or another {same}? It is read as a {taken_name}");
        findings
            .push(Fault::warning("ambiguous", message, group.span.clone()).with_help("give it its letter"));
        taken
    }
}
