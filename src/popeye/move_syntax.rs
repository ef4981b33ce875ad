//! The grammar of one move, such as `nSd2*c1=nQ[nQc1->d8][+wRh1]`.

use xsdkit_runtime::diagnostics::quoted;

use super::{Fault, Language, Square, Walk};

/// No real move comes near this.
const MOST_STEPS: usize = 256;
/// What is missing from a move that names only one square, as those in short notation do.
pub(crate) const NO_ARRIVAL: &str = "- or * and a square";

/// One part of a move. A pass has none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Travel {
        who: Traveller,
        legs: Vec<Leg>,
    },
    Castle {
        long: bool,
    },
    /// As a move, the exchange of two pieces; in brackets, an effect.
    Exchange {
        one: Named,
        other: Named,
    },
    /// `[wK<>bK]`, from releases that print no squares for it.
    ExchangeKings,
    /// `=Q`, `=b`, `[e4=rS]`.
    Become {
        who: Subject,
        letters: String,
        walk: Option<Walk>,
    },
    /// `[+wPa2]`. With `->v` the piece stays under the board.
    Add {
        piece: Named,
        buried: bool,
    },
    Remove(Named),
    /// `[wSa8->b1]`, `[wKa8->rQd1]`.
    Transfer {
        piece: Named,
        letters: String,
        walk: Option<Walk>,
        to: Square,
        buried: bool,
    },
    /// Where the imitators now stand.
    Imitators(Vec<Square>),
    /// The Alice board, from 1, on which a piece arrives.
    Board {
        who: Subject,
        board: u8,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Traveller {
    Mover(Named),
    /// The other piece of a fairy castling.
    Partner(Named),
    /// The mover goes on, after castling or an effect.
    Again,
    Invisible,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Leg {
    pub to: Square,
    pub captures: bool,
    pub en_passant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Subject {
    /// The last piece that travelled.
    Traveller,
    /// The piece that these brackets are about.
    Affected,
    On(Square),
}

/// A piece as a move names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Named {
    /// The colour and properties, which only the problem can tell apart.
    pub letters: String,
    pub walk: Walk,
    pub square: Square,
}

/// A cursor over one line of a solution.
#[derive(Clone, Debug)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    /// Where the line ends in the record.
    end: usize,
    pub language: Language,
    alice: bool,
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str, at: usize, language: Language, alice: bool) -> Self {
        Self { rest: line, end: at + line.len(), language, alice }
    }

    pub fn at(&self) -> usize {
        self.end - self.rest.len()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.rest.strip_prefix(text).map(|rest| self.rest = rest).is_some()
    }

    pub fn eat_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.eat(text))
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Runs `read`, and steps back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let before = self.rest;
        read(self).or_else(|| {
            self.rest = before;
            None
        })
    }

    pub fn expected(&self, what: &str) -> Fault {
        let word = self.clone().take_while(|c| !c.is_whitespace());
        let found = if word.is_empty() { "the end of the move".to_owned() } else { quoted(word) };
        Fault::syntax(format!("expected {what}, found {found}"), self.at()..self.at() + word.len())
    }

    /// Reads a move with its effects, up to its marks.
    pub fn steps(&mut self) -> Result<Vec<Step>, Fault> {
        let mut steps = self.effects()?;
        self.movement(&mut steps)?;
        while steps.len() < MOST_STEPS {
            if self.rest.starts_with('[') {
                self.effect(&mut steps)?;
            } else if let Some(effects) = self.attempt(Self::detached_effects) {
                steps.extend(effects);
            } else if let Some(step) = self.attempt(Self::sequel) {
                steps.push(step);
            } else if self.attempt(Self::en_passant).is_some() {
                mark_en_passant(&mut steps).ok_or_else(|| self.expected("a capture before ep."))?;
            } else {
                break;
            }
        }
        Ok(steps)
    }

    /// Reads the effects in brackets that come next.
    pub fn effects(&mut self) -> Result<Vec<Step>, Fault> {
        let mut steps = Vec::new();
        while self.rest.starts_with('[') && steps.len() < MOST_STEPS {
            self.effect(&mut steps)?;
        }
        Ok(steps)
    }

    /// Older releases put a space before effects. Those that touch the next move belong to it.
    fn detached_effects(&mut self) -> Option<Vec<Step>> {
        self.take_while(|c| c == ' ');
        let effects = self.rest.starts_with('[').then(|| self.effects())?.ok()?;
        (!self.rest.starts_with(char::is_alphanumeric)).then_some(effects)
    }

    fn movement(&mut self, steps: &mut Vec<Step>) -> Result<(), Fault> {
        if let Some(castle) = self.castling() {
            steps.push(castle);
        } else if self.attempt(Self::invisible).is_some() {
            let legs = if self.eat("-~") { Vec::new() } else { self.some_legs()? };
            steps.push(Step::Travel { who: Traveller::Invisible, legs });
        } else {
            let piece = self.named().ok_or_else(|| self.expected("a move such as Sg1-f3"))?;
            if self.eat("<->") {
                steps.push(Step::Exchange { one: piece, other: self.piece()? });
                return Ok(());
            }
            let legs = if self.attempt(Self::anywhere).is_some() { Vec::new() } else { self.some_legs()? };
            let may_promote =
                piece.walk.is_pawn() && legs.last().is_some_and(|leg| matches!(leg.to.rank, 1 | 8));
            steps.push(Step::Travel { who: Traveller::Mover(piece), legs });
            if may_promote && !self.alice {
                steps.extend(self.attempt(Self::bare_promotion));
            }
            // In Mars Circe a king may go home first, and castle there.
            steps.extend(self.attempt(|cursor| cursor.eat("-").then(|| cursor.castling())?));
        }
        Ok(())
    }

    fn castling(&mut self) -> Option<Step> {
        let long = self.eat_any(&["0-0-0", "O-O-O", "o-o-o"]);
        (long || self.eat_any(&["0-0", "O-O", "o-o"])).then_some(Step::Castle { long })
    }

    fn invisible(&mut self) -> Option<()> {
        self.letters();
        (self.walk()? == Walk::INVISIBLE && self.eat("~")).then_some(())
    }

    fn en_passant(&mut self) -> Option<()> {
        self.take_while(|c| c == ' ');
        // A bare `ep` after a space is the mark of the goal.
        self.eat_any(&["ep.", "e.p."]).then_some(())
    }

    /// What may follow a movement outside brackets.
    fn sequel(&mut self) -> Option<Step> {
        if self.eat("/") {
            let partner = self.named().filter(|piece| !piece.letters.is_empty())?;
            return Some(Step::Travel { who: Traveller::Partner(partner), legs: self.legs()? });
        }
        if let Some(legs) = self.legs() {
            return Some(Step::Travel { who: Traveller::Again, legs });
        }
        self.alteration(Subject::Traveller)
    }

    fn alteration(&mut self, who: Subject) -> Option<Step> {
        if self.alice
            && let Some(board) = [("A", 1), ("B", 2)].into_iter().find(|(letter, _)| self.eat(letter))
        {
            return Some(Step::Board { who, board: board.1 });
        }
        // `==` and `=` alone are the marks of stalemates.
        self.eat("=").then_some(())?;
        if let Some(letters) = self.attempt(Self::color_in_parentheses) {
            return Some(Step::Become { who, letters, walk: None });
        }
        let (letters, walk) = (self.letters(), self.attempt(Self::promotion));
        let goes_on = self.rest.starts_with(['[', ']'])
            || self.rest.starts_with('=') && self.rest[1..].starts_with(char::is_alphanumeric);
        (walk.is_some() || !letters.is_empty() || goes_on).then_some(Step::Become { who, letters, walk })
    }

    /// People leave out the `=`, as in `f2-f1Q`.
    fn bare_promotion(&mut self) -> Option<Step> {
        self.rest.starts_with(|c: char| c.is_ascii_uppercase()).then_some(())?;
        let walk = self.promotion().filter(|walk| walk.name().is_some())?;
        let step = Step::Become { who: Subject::Traveller, letters: String::new(), walk: Some(walk) };
        (!self.rest.starts_with(char::is_alphanumeric)).then_some(step)
    }

    /// `=(b)`, in older releases.
    fn color_in_parentheses(&mut self) -> Option<String> {
        let letters = self.eat("(").then(|| self.letters())?;
        (letters.len() == 1 && self.eat(")")).then_some(letters)
    }

    /// In Alice chess the board's letter follows the code at once.
    fn promotion(&mut self) -> Option<Walk> {
        let mut ahead = self.clone();
        let code = ahead.code();
        // In `e8=S/Qa1-a2` another move follows, not the second half of a hunter.
        let code = code.split_once('/').filter(|_| ahead.square().is_some()).map_or(code, |(first, _)| first);
        let code = match code.strip_suffix(['A', 'B']) {
            Some(shorter) if self.alice && !shorter.is_empty() => shorter,
            _ => code,
        };
        self.rest = &self.rest[code.len()..];
        Walk::parse(code, self.language)
    }

    fn effect(&mut self, steps: &mut Vec<Step>) -> Result<(), Fault> {
        self.eat("[");
        let mut who = Subject::Affected;
        if self.eat("+") {
            steps.push(Step::Add { piece: self.piece()?, buried: false });
        } else if self.eat("-") {
            steps.push(Step::Remove(self.piece()?));
        } else if self.rest.starts_with('=') {
            who = Subject::Traveller;
        } else if let Some(squares) = self.attempt(Self::imitators) {
            steps.push(Step::Imitators(squares));
        } else if self.attempt(Self::kings).is_some() {
            steps.push(Step::ExchangeKings);
        } else if let Some(recolored) = self.attempt(Self::recolored) {
            steps.extend(recolored);
        } else if let Some(square) =
            self.attempt(|cursor| cursor.square().filter(|_| cursor.rest.starts_with('=')))
        {
            steps.extend(self.attempt(|cursor| cursor.alteration(Subject::On(square))));
        } else {
            let piece = self.piece()?;
            steps.push(if self.eat("<->") {
                Step::Exchange { one: piece, other: self.piece()? }
            } else {
                self.transfer(piece)?
            });
        }
        let main = steps.len().saturating_sub(1);
        while !self.eat("]") {
            if let Some(Step::Add { buried, .. } | Step::Transfer { buried, .. }) = steps.get_mut(main)
                && self.eat("->v")
            {
                *buried = true;
                continue;
            }
            let step = self.attempt(|cursor| cursor.alteration(who).or_else(|| cursor.partner_in_brackets()));
            steps.push(step.filter(|_| steps.len() < MOST_STEPS).ok_or_else(|| self.expected("]"))?);
        }
        Ok(())
    }

    fn kings(&mut self) -> Option<()> {
        let king = |cursor: &mut Self| cursor.letters().len() == 1 && cursor.walk() == Some(Walk::KING);
        (king(self) && self.eat("<>") && king(self)).then_some(())
    }

    /// `[wSa1, bRb2]`: older releases list the pieces that have changed colour, as they now are.
    fn recolored(&mut self) -> Option<Vec<Step>> {
        let mut steps = Vec::new();
        while steps.len() < MOST_STEPS {
            let Named { letters, square, .. } = self.named().filter(|piece| piece.letters.len() == 1)?;
            steps.push(Step::Become { who: Subject::On(square), letters, walk: None });
            if !self.eat_any(&[", ", ","]) {
                break;
            }
        }
        self.rest.starts_with(']').then_some(steps)
    }

    /// A castling partner is printed inside whatever brackets are open.
    fn partner_in_brackets(&mut self) -> Option<Step> {
        self.rest.starts_with('/').then(|| self.sequel())?
    }

    fn transfer(&mut self, piece: Named) -> Result<Step, Fault> {
        if !self.eat("->") {
            return Err(self.expected("-> or <->"));
        }
        let bare = self.attempt(|cursor| {
            cursor.square().filter(|_| !cursor.rest.starts_with(|c: char| c.is_ascii_digit()))
        });
        Ok(match bare {
            Some(to) => Step::Transfer { piece, letters: String::new(), walk: None, to, buried: false },
            None => {
                let Named { letters, walk, square } = self.piece()?;
                Step::Transfer { piece, letters, walk: Some(walk), to: square, buried: false }
            }
        })
    }

    fn imitators(&mut self) -> Option<Vec<Square>> {
        self.eat("I").then_some(())?;
        let mut squares = Vec::from_iter(self.square());
        while self.eat_any(&[",I", ","]) {
            squares.push(self.square()?);
        }
        self.rest.starts_with([']', '=']).then_some(squares)
    }

    /// People write a random move as `Gb8-~` or `Gb8 ~`.
    fn anywhere(&mut self) -> Option<()> {
        self.take_while(|c| c == ' ');
        self.eat_any(&["-~", "~"]).then_some(())
    }

    fn some_legs(&mut self) -> Result<Vec<Leg>, Fault> {
        self.legs().ok_or_else(|| self.expected(NO_ARRIVAL))
    }

    fn legs(&mut self) -> Option<Vec<Leg>> {
        let leg = |cursor: &mut Self| {
            let captures = cursor.eat_any(&["*", "x", "×", ":"]);
            (captures || cursor.eat_any(&["->", "-", "–", "‑"])).then_some(())?;
            Some(Leg { to: cursor.square()?, captures, en_passant: false })
        };
        let legs: Vec<_> = std::iter::from_fn(|| self.attempt(leg)).take(MOST_STEPS).collect();
        (!legs.is_empty()).then_some(legs)
    }

    fn piece(&mut self) -> Result<Named, Fault> {
        self.named().ok_or_else(|| self.expected("a piece and its square"))
    }

    /// A pawn without properties has no code.
    fn named(&mut self) -> Option<Named> {
        let coded = |cursor: &mut Self| {
            Some(Named { letters: cursor.letters(), walk: cursor.walk()?, square: cursor.square()? })
        };
        self.attempt(coded)
            .or_else(|| Some(Named { letters: String::new(), walk: Walk::PAWN, square: self.square()? }))
    }

    fn letters(&mut self) -> String {
        self.take_while(|c| c.is_ascii_lowercase()).to_owned()
    }

    fn code(&mut self) -> &'a str {
        let is_code = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit();
        let text = self.rest;
        self.take_while(is_code);
        if self.rest.strip_prefix('/').is_some_and(|home| home.starts_with(is_code)) {
            self.eat("/");
            self.take_while(is_code);
        }
        &text[..text.len() - self.rest.len()]
    }

    fn walk(&mut self) -> Option<Walk> {
        Walk::parse(self.code(), self.language)
    }

    fn square(&mut self) -> Option<Square> {
        let square = Square::leading(self.rest)?;
        self.rest = &self.rest[2..];
        Some(square)
    }
}

fn mark_en_passant(steps: &mut [Step]) -> Option<()> {
    let legs = steps.iter_mut().rev().find_map(|step| match step {
        Step::Travel { legs, .. } => Some(legs),
        _ => None,
    })?;
    legs.iter_mut().rfind(|leg| leg.captures)?.en_passant = true;
    Some(())
}
