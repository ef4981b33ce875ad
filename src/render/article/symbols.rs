//! Gives each kind of piece in a problem its letters and its figure.

use std::collections::BTreeSet;

use foldhash::HashMap;

use crate::chess::catalogue::{Language, Walk, figure, shown_code};
use crate::model::{Field, PieceColor, PieceKind, Player, Problem};
use crate::play::Piece;
use crate::render::diagram::{Figure, Paint, Shape, Sprite};
use crate::render::phrase::{Phrase, Role};
use crate::render::prose::one_line;
use crate::rules::Knight;

/// Keeps a text diagram's cells narrow, whatever a file calls its pieces.
const MOST_LETTERS: usize = 5;
/// In the order in which a kind without a customary figure gets one.
const TURNS: [u16; 7] = [180, 270, 90, 135, 225, 45, 315];
const FIGURES: [Figure; 6] =
    [Figure::Queen, Figure::Rook, Figure::Bishop, Figure::Knight, Figure::Pawn, Figure::King];

/// A kind of fairy piece that the problem declares.
pub(super) struct Fairy<'a> {
    pub code: &'a str,
    pub letters: String,
    pub shape: Shape,
    pub paints: BTreeSet<Paint>,
}

impl Fairy<'_> {
    /// `G = Grasshopper`.
    pub fn name(&self) -> String {
        let name =
            Walk::parse(self.code, Language::English).and_then(Walk::name).unwrap_or_else(
                || match shown_code(self.code) {
                    code if code == self.letters => "fairy piece".to_owned(),
                    code => code.to_owned(),
                },
            );
        format!("{} = {}", self.letters, one_line(&name))
    }
}

pub(super) struct Symbols<'a> {
    pub knight: Knight,
    pub fairies: Vec<Fairy<'a>>,
    places: HashMap<&'a str, usize>,
    has_players: bool,
}

impl<'a> Symbols<'a> {
    pub fn new(problem: &'a Problem, knight: Knight) -> Self {
        let declarations = || problem.piecedecls.iter().flat_map(|all| &all.piecedecls);
        let has_players = declarations().any(|declared| declared.player.is_some());
        let mut symbols = Self { knight, fairies: Vec::new(), places: HashMap::default(), has_players };
        for declared in declarations() {
            let Some(code) = declared.fairy.as_deref() else { continue };
            let place = *symbols.places.entry(code).or_insert(symbols.fairies.len());
            if place == symbols.fairies.len() {
                let letters = one_line(&shown_code(code).chars().take(MOST_LETTERS).collect::<String>());
                let shape = Shape { figure: Figure::Disc, turn: 0 };
                symbols.fairies.push(Fairy { code, letters, shape, paints: BTreeSet::new() });
            }
            let paint = symbols.paint(declared.color, declared.player);
            symbols.fairies[place].paints.insert(paint);
        }
        // FEN4 has its own S, and Popeye its own N.
        let is_taken = |letter: &str| symbols.fairies.iter().any(|fairy| fairy.letters == letter);
        if is_taken("N") {
            symbols.knight = Knight::S;
        } else if is_taken("S") {
            symbols.knight = Knight::N;
        }
        symbols.assign_shapes(problem);
        symbols
    }

    /// The figures that the problem asks for go first, then the customary ones. When all figures are in use they repeat, and the legend's
    /// squares tell the kinds apart.
    fn assign_shapes(&mut self, problem: &Problem) {
        let all = || TURNS.into_iter().flat_map(|turn| FIGURES.map(|figure| Shape { figure, turn }));
        // A turned king suggests a royal piece, and an inverted rook is easily taken for a rook.
        let mut spare: Vec<_> = all().collect();
        let misleads =
            |shape: &Shape| matches!((shape.figure, shape.turn), (Figure::King, _) | (Figure::Rook, 180));
        spare.sort_by_key(|shape| (!shape.turn.is_multiple_of(90), misleads(shape)));
        let (glyphs, mut waiting) = (glyphs(problem), Vec::new());
        let asked = |fairy: &Fairy| glyphs.get(&fairy.code.to_ascii_lowercase()).copied();
        for (shape, fairy) in self.fairies.iter_mut().filter_map(|fairy| Some((asked(fairy)?, fairy))) {
            fairy.shape = shape;
            spare.retain(|other| *other != shape);
        }
        for fairy in self.fairies.iter_mut().filter(|fairy| asked(fairy).is_none()) {
            let wish = customary(fairy.code);
            match spare.iter().position(|shape| Some(*shape) == wish) {
                Some(place) => fairy.shape = spare.remove(place),
                None if wish.is_some_and(|wish| wish.figure == Figure::Disc) => {}
                None => waiting.push((fairy, wish)),
            }
        }
        for (fairy, wish) in waiting {
            if spare.is_empty() {
                spare.extend(all());
            }
            let is_akin = |shape: &Shape| {
                shape.turn.is_multiple_of(90) && wish.is_some_and(|wish| wish.figure == shape.figure)
            };
            fairy.shape = spare.remove(spare.iter().position(is_akin).unwrap_or(0));
        }
    }

    /// The place in `fairies` of a piece's kind.
    pub fn place(&self, piece: Piece) -> Option<usize> {
        self.places.get(piece.fairy()?).copied()
    }

    pub fn sprite(&self, piece: Piece) -> Sprite {
        let upright = |figure| Shape { figure, turn: 0 };
        let shape = match piece.kind() {
            Some(PieceKind::King) => upright(Figure::King),
            Some(PieceKind::Queen) => upright(Figure::Queen),
            Some(PieceKind::Rook) => upright(Figure::Rook),
            Some(PieceKind::Bishop) => upright(Figure::Bishop),
            Some(PieceKind::Knight) => upright(Figure::Knight),
            Some(PieceKind::Pawn) => upright(Figure::Pawn),
            None => self.place(piece).map_or(upright(Figure::Disc), |place| self.fairies[place].shape),
        };
        Sprite { paint: self.paint(piece.color(), piece.player()), shape }
    }

    pub fn letters(&self, piece: Piece) -> String {
        match piece.kind() {
            Some(kind) => self.knight.letter(kind).to_string(),
            None => self.place(piece).map(|place| self.fairies[place].letters.clone()).unwrap_or_default(),
        }
    }

    /// `wK`, `nG`.
    pub fn short_name(&self, piece: Piece) -> Phrase {
        let sprite = self.sprite(piece);
        Phrase::of(Role::Piece(sprite), &format!("{}{}", sprite.paint.initial(), self.letters(piece)))
    }

    /// The tokens of a move as [`Notation`](crate::rules::Notation) writes it.
    pub fn written_move(&self, mut rest: &str) -> Phrase {
        let mut phrase = Phrase::default();
        while let Some(first) = rest.chars().next() {
            let (role, length) = match first {
                '~' => (Role::AnyMove, 1),
                'x' if rest[1..].starts_with(|c: char| c.is_ascii_lowercase()) => (Role::Capture, 1),
                'A'..='Z' => {
                    let is_fairy =
                        |length: &usize| rest.get(..*length).is_some_and(|it| self.places.contains_key(it));
                    let longest = (1..=MOST_LETTERS).rev().find(is_fairy);
                    let capitals = rest.bytes().take_while(u8::is_ascii_uppercase).count();
                    (Role::Kind, longest.unwrap_or(0).max(capitals))
                }
                _ => (Role::Text, first.len_utf8()),
            };
            (phrase, rest) = (phrase.with(role, &rest[..length]), &rest[length..]);
        }
        phrase
    }

    fn paint(&self, color: Option<PieceColor>, player: Option<Player>) -> Paint {
        match (color, player) {
            (Some(PieceColor::Neutral), _) if self.has_players => Paint::Dead,
            (Some(PieceColor::Neutral), _) => Paint::Neutral,
            (_, Some(Player::Red)) => Paint::Red,
            (_, Some(Player::Blue)) => Paint::Blue,
            (_, Some(Player::Yellow)) => Paint::Yellow,
            (_, Some(Player::Green)) => Paint::Green,
            (Some(PieceColor::White), None) => Paint::White,
            (Some(PieceColor::Black), None) => Paint::Black,
            (None, None) => Paint::Colorless,
        }
    }
}

fn customary(code: &str) -> Option<Shape> {
    let (letter, turn) = figure(code)?;
    Some(Shape { figure: lettered(letter).unwrap_or(Figure::Disc), turn })
}

fn lettered(letter: char) -> Option<Figure> {
    "QRBSPK".find(letter).map(|place| FIGURES[place]).or((letter == 'O').then_some(Figure::Disc))
}

/// Olive's key `glyphs`, by the codes in lower case: `q3` is a queen after three quarter turns.
/// The figures that only Olive's font has are left out.
fn glyphs(problem: &Problem) -> HashMap<String, Shape> {
    fn within<'a>(fields: &'a [Field], name: &str) -> &'a [Field] {
        fields.iter().find(|field| field.name.as_deref() == Some(name)).map_or(&[], |field| &field.fields)
    }
    let read = |field: &Field| {
        let (letter, turns) = field.value.as_deref()?.trim_matches('\'').split_at_checked(1)?;
        let figure = lettered(letter.to_ascii_uppercase().replace('N', "S").parse().ok()?)?;
        let turns =
            if turns.is_empty() { 0 } else { turns.parse::<u16>().ok().filter(|turns| *turns < 4)? };
        let turn = if figure == Figure::Disc { 0 } else { turns * 90 };
        Some((field.name.as_deref()?.trim_matches('\'').to_ascii_lowercase(), Shape { figure, turn }))
    };
    within(within(&problem.fields, "olive"), "glyphs").iter().filter_map(read).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Piecedecl, Piecedecls};
    use crate::play::build;

    fn shapes(codes: &[String]) -> Vec<Shape> {
        let declare = |code: &String| Piecedecl {
            fairy: Some(code.clone()),
            color: Some(PieceColor::White),
            ..Piecedecl::new(code)
        };
        let problem =
            build::problem(Some(Piecedecls { piecedecls: codes.iter().map(declare).collect() }), Vec::new());
        Symbols::new(&problem, Knight::S).fairies.iter().map(|fairy| fairy.shape).collect()
    }

    #[test]
    fn customary_figures_go_to_their_owners_whatever_the_order() {
        let shape = |figure, turn| Shape { figure, turn };
        let expected = [
            shape(Figure::Bishop, 180),
            shape(Figure::Queen, 270),
            shape(Figure::Queen, 90),
            shape(Figure::Queen, 180),
        ];
        assert_eq!(shapes(&["unheard-of", "LE", "LI", "G"].map(String::from)), expected);
    }

    #[test]
    fn figures_differ_while_there_are_enough_and_are_never_upright() {
        let shapes = shapes(&(0..100).map(|n| format!("kind{n}")).collect::<Vec<_>>());
        assert_eq!(shapes[..42].iter().collect::<BTreeSet<_>>().len(), 42);
        assert!(shapes.iter().all(|shape| shape.turn != 0));
    }
}
