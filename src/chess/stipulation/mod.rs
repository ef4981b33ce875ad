//! What a problem asks for, such as `#2`, `h#2.5*` or `ser-s=10`. `FromStr` reads every usual
//! spelling, and `Display` prints Popeye's.

mod parse;
#[cfg(test)]
mod tests;

use std::fmt;

use super::{Side, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stipulation {
    /// A study: `+`.
    Win,
    /// A study: `=`.
    Draw,
    Form(Form),
    /// Popeye's structured kind, `Black 4h[#]`: the side that starts, and the rest as it is written.
    Structured(Side, String),
}

/// A kind of play, a goal and a length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Form {
    pub intro: Option<Intro>,
    /// Whether shorter play does not count.
    pub exact: bool,
    pub series: Option<Series>,
    pub play: Play,
    pub goal: Goal,
    pub length: Option<Length>,
    /// `#2 by Black`
    pub by_black: bool,
    /// The stars, one for each phase of set play.
    pub set_plays: u8,
    /// One `v` for each try.
    pub tries: u8,
    pub scheme: Option<Scheme>,
}

/// `2->`: a series that the other side plays first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intro {
    pub moves: u32,
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Series {
    Plain,
    /// A check may be given, and is parried.
    Parry,
    /// As `Parry`, but the parry helps.
    HelpfulParry,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::enum_variant_names, reason = "`Self` is a keyword")]
pub(crate) enum Play {
    Direct,
    SelfPlay,
    Reflex,
    SemiReflex,
    Help,
    HelpSelf,
    HelpReflex,
    HelpSemiReflex,
    /// Either side can end the play, Black with this goal if it is another.
    Reciprocal(Option<Goal>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Mate,
    Stalemate,
    Check,
    Capture,
    ProofGame,
    AToB,
    DoubleStalemate,
    AutoStalemate,
    DoubleMate,
    CounterMate,
    AutoMate,
    MateOrStalemate,
    Any,
    Castling,
    EnPassant,
    WinPiece,
    Circuit,
    CircuitByRebirth,
    Exchange,
    ExchangeByRebirth,
    Chess81,
    Target(Square),
    Kiss(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Length {
    pub moves: u32,
    /// Whether half a move is added.
    pub half: bool,
}

/// How the solutions branch at each ply, as in `2.1.1.1`, or just their number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Scheme {
    text: String,
    /// The number of lines: the product of the branches.
    pub solutions: u32,
}

/// Each goal that takes no square, with its sign and the name of its end state.
const GOALS: [(Goal, &str, &str); 21] = [
    (Goal::Mate, "#", "mate"),
    (Goal::Stalemate, "=", "stalemate"),
    (Goal::Check, "+", "check"),
    (Goal::Capture, "x", "capture"),
    (Goal::ProofGame, "dia", "diagram"),
    (Goal::AToB, "a=>b", "diagram"),
    (Goal::DoubleStalemate, "==", "doublestalemate"),
    (Goal::AutoStalemate, "!=", "autostalemate"),
    (Goal::DoubleMate, "##", "doublemate"),
    (Goal::CounterMate, "##!", "countermate"),
    (Goal::AutoMate, "!#", "automate"),
    (Goal::MateOrStalemate, "#=", "mate-or-stalemate"),
    (Goal::Any, "~", "any"),
    (Goal::Castling, "00", "castling"),
    (Goal::EnPassant, "ep", "enpassant"),
    (Goal::WinPiece, "%", "win-piece"),
    (Goal::Circuit, "ct", "circuit"),
    (Goal::CircuitByRebirth, "ctr", "circuit-by-rebirth"),
    (Goal::Exchange, "<>", "exchange"),
    (Goal::ExchangeByRebirth, "<>r", "exchange-by-rebirth"),
    (Goal::Chess81, "c81", "chess81"),
];

impl Goal {
    /// The name of its end state in Problem XML.
    pub fn name(self) -> &'static str {
        match self {
            Self::Target(_) => "target-square",
            Self::Kiss(_) => "kiss",
            _ => GOALS.iter().find(|row| row.0 == self).map_or("", |row| row.2),
        }
    }

    /// All that [`name`](Self::name) gives.
    pub fn names() -> impl Iterator<Item = &'static str> {
        GOALS.iter().map(|row| row.2).chain(["target-square", "kiss"])
    }

    /// The first goal with this name, unless it needs a square.
    pub fn named(name: &str) -> Option<Self> {
        GOALS.iter().find(|row| row.2 == name).map(|row| row.0)
    }

    pub fn is_diagram(self) -> bool {
        matches!(self, Self::ProofGame | Self::AToB)
    }

    /// Whether it lets a side leave its own king in check.
    pub fn changes_legality(self) -> bool {
        matches!(self, Self::AutoMate | Self::DoubleMate | Self::CounterMate)
    }
}

impl Play {
    pub fn is_help(self) -> bool {
        !matches!(self, Self::Direct | Self::SelfPlay | Self::Reflex | Self::SemiReflex)
    }
}

impl Form {
    pub fn new(play: Play, goal: Goal, length: Option<Length>) -> Self {
        let (intro, series, scheme) = (None, None, None);
        Self {
            intro,
            exact: false,
            series,
            play,
            goal,
            length,
            by_black: false,
            set_plays: 0,
            tries: 0,
            scheme,
        }
    }

    /// Only what Popeye reads: without stars, tries, scheme and side.
    #[must_use]
    pub fn plain(&self) -> Self {
        Self { by_black: false, set_plays: 0, tries: 0, scheme: None, ..*self }
    }

    /// As [`plain`](Self::plain) prints, with `sign` in place of the goal.
    pub fn with_sign(&self, sign: impl fmt::Display) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let exact = |exact| if exact { "exact-" } else { "" };
            self.intro.map_or(Ok(()), |intro| write!(f, "{}{}->", exact(intro.exact), intro.moves))?;
            f.write_str(exact(self.exact))?;
            f.write_str(match self.series {
                None => "",
                Some(Series::Plain) => "ser-",
                Some(Series::Parry) => "pser-",
                Some(Series::HelpfulParry) => "phser-",
            })?;
            write!(f, "{}{sign}", self.play)?;
            self.length
                .map_or(Ok(()), |length| write!(f, "{}{}", length.moves, if length.half { ".5" } else { "" }))
        })
    }
}

impl Stipulation {
    pub fn form(&self) -> Option<&Form> {
        if let Self::Form(form) = self { Some(form) } else { None }
    }

    /// Whether any of its goals passes a test.
    pub fn has_goal(&self, test: impl Fn(Goal) -> bool) -> bool {
        match self {
            Self::Win | Self::Draw => false,
            Self::Form(Form { play: Play::Reciprocal(Some(other)), goal, .. }) => test(*other) || test(*goal),
            Self::Form(form) => test(form.goal),
            Self::Structured(_, structure) => parse::goals_in(&structure.to_ascii_lowercase()).any(test),
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Target(square) => write!(f, "z{square}"),
            Self::Kiss(square) => write!(f, "k{square}"),
            _ => f.write_str(GOALS.iter().find(|row| row.0 == *self).map_or("", |row| row.1)),
        }
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Direct => "",
            Self::SelfPlay => "s",
            Self::Reflex => "r",
            Self::SemiReflex => "semi-r",
            Self::Help => "h",
            Self::HelpSelf => "hs",
            Self::HelpReflex => "hr",
            Self::HelpSemiReflex => "semi-hr",
            Self::Reciprocal(None) => "reci-h",
            Self::Reciprocal(Some(goal)) => return write!(f, "reci-h({goal})"),
        })
    }
}

impl Scheme {
    /// Whether it says how the play branches, and not only how many solutions there are.
    pub fn has_branches(&self) -> bool {
        self.text.contains(['.', ';'])
    }
}

/// `2.1.1.1` or `2 solutions`.
impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.has_branches(), self.solutions) {
            (true, _) => f.write_str(&self.text),
            (false, 1) => f.write_str("1 solution"),
            (false, count) => write!(f, "{count} solutions"),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (stars, tries) = ("*".repeat(self.set_plays.into()), "v".repeat(self.tries.into()));
        let side = if self.by_black { " by Black" } else { "" };
        write!(f, "{}{stars}{tries}{side}", self.with_sign(self.goal))?;
        self.scheme.as_ref().map_or(Ok(()), |scheme| write!(f, " {scheme}"))
    }
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win => f.write_str("+"),
            Self::Draw => f.write_str("="),
            Self::Form(form) => form.fmt(f),
            Self::Structured(side, structure) => write!(f, "{} {structure}", side.name()),
        }
    }
}
