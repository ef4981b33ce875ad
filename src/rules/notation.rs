use super::{DisplayHint, effects};
use crate::chess::{Board, Knight};
use crate::play::Step;

/// A way to write moves.
///
/// ```
/// # let problem = problemkit::model::Problem::from_xml(include_str!("../play/sample.xml"))?;
/// use problemkit::rules::Notation;
///
/// let play = problemkit::play::Play::new(&problem)?;
/// let mut walk = play.twin("a").expect("the first twin").walk()?;
/// let (mut short, mut long) = (Vec::new(), Vec::new());
/// while let Some(step) = walk.next_step() {
///     let step = step?;
///     short.push(Notation::short().numbered(&step));
///     long.push(Notation::long().write(&step));
/// }
/// assert_eq!(short, ["1.Ra6!", "1...bxa6", "2.b7#"]);
/// assert_eq!(long, ["Ra1-a6", "b7xa6", "b6-b7#"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    short: bool,
    pub(super) knight: Knight,
    pub(super) capture_sign: char,
}

impl Notation {
    /// Long algebraic, which can write any move: `Sd7-e5`, `Rc1xc7[+bPc7]`, `b7-b8=nQ`.
    pub fn long() -> Self {
        Self { short: false, knight: Knight::S, capture_sign: 'x' }
    }

    /// Short algebraic for a legal move of an orthodox twin, and long for any other.
    ///
    /// A move whose text has `display-departure-file`, `-rank` or `-square`, as in YACPDB, shows that much.
    pub fn short() -> Self {
        Self { short: true, ..Self::long() }
    }

    /// With this letter for the knight. The default is S.
    #[must_use]
    pub fn knight(self, knight: Knight) -> Self {
        Self { knight, ..self }
    }

    /// With this sign for a capture. The default is `x`, and Popeye's is `*`.
    #[must_use]
    pub fn capture_sign(self, capture_sign: char) -> Self {
        Self { capture_sign, ..self }
    }

    /// The move and its effects. `+` or `#` follows only where the orthodox rules can tell.
    pub fn write(self, step: &Step) -> String {
        let board = step.is_orthodox().then(|| Board::from_position(step.before()).ok()).flatten();
        let legal = board.map(|board| board.with_turn(step.side())).and_then(|board| {
            let ply = board.recognize(step.effects()).ok()?;
            Some((board, ply))
        });
        let Some((board, ply)) = legal else { return effects::write(self, step) };
        let hint = step.model().text.as_deref().and_then(DisplayHint::of);
        let text = match (self.short, hint) {
            (false, _) | (_, Some(DisplayHint::Square)) => board.long(ply, self.knight, self.capture_sign),
            (true, None) => board.short(ply, self.knight, self.capture_sign),
            (true, Some(hint)) => {
                hint.apply(&board, ply).spelt(self.knight, self.capture_sign, false).to_string()
            }
        };
        text + board.play(ply).check_sign()
    }

    /// The move with its number before it and its marks after it: `1.Qh5!`, `1...Sf3+`.
    pub fn numbered(self, step: &Step) -> String {
        let text = self.write(step);
        let symbol =
            xsdkit_runtime::diagnostics::printable(step.model().symbol.as_deref().unwrap_or_default());
        // A symbol may repeat a sign that the move has been given already.
        let marks = symbol
            .trim_start_matches(|c: char| c.is_whitespace() || ("+#~".contains(c) && text.ends_with(c)));
        format!("{}{}{text}{marks}", step.number(), if step.opens_number() { "." } else { "..." })
    }
}
