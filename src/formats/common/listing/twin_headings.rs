//! The line above a twin's solution. Olive's board takes the twin's position from it, not from `twins`.

use crate::play::build::color_prefix;
use crate::popeye::{Command, PieceSpec, Placed, Setup, Square, moved_by, twin_label};

/// The properties that Olive can read in a solution, by their letters.
const PROPERTY_LETTERS: &str = "cjkprvfhmu";

/// Makes the headings of the twins that are solved, in order.
pub(super) struct Headings<'a> {
    setup: &'a Setup,
    pieces: Vec<Placed>,
    /// The changes since the last heading, or else since the diagram.
    changes: Vec<String>,
    /// Whether this twin continues the one of the last heading.
    is_continued: bool,
    next: usize,
}

impl<'a> Headings<'a> {
    pub fn new(setup: &'a Setup) -> Self {
        Self { setup, pieces: setup.pieces.clone(), changes: Vec::new(), is_continued: false, next: 0 }
    }

    /// The heading of the twin with this place, from 0.
    pub fn heading(&mut self, index: usize) -> String {
        let mut notes = Vec::new();
        for place in self.next..=index {
            let twin = place.checked_sub(usize::from(!self.setup.zero_position));
            let twin = twin.and_then(|twin| self.setup.twins.get(twin));
            if !twin.is_some_and(|twin| twin.continued) {
                *self = Self::new(self.setup);
                notes.clear();
            }
            for command in twin.iter().flat_map(|twin| &twin.commands) {
                match &command.value {
                    Command::Stipulation(text) => notes.push(text.clone()),
                    Command::Conditions(texts) => notes.push(texts.join(", ")),
                    Command::Invisibles(count) => notes.push(format!("TotalInvisible {count}")),
                    command => self.apply(command),
                }
            }
        }
        self.next = index + 1;
        let is_continued = std::mem::replace(&mut self.is_continued, true);
        let changes = std::mem::take(&mut self.changes).join("  ");
        let note = (!notes.is_empty())
            .then(|| format!("{{{}}}", notes.join(", ").replace('{', "(").replace('}', ")")));
        let label = format!("{}{})", if is_continued { "+" } else { "" }, twin_label(index));
        [label, changes].into_iter().chain(note).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
    }

    fn take(&mut self, square: Square) -> Option<Placed> {
        self.pieces.extract_if(.., |piece| piece.square == square).last()
    }

    /// Carries out a command, and writes it as Popeye prints it.
    fn apply(&mut self, command: &Command) {
        let mut printed = Vec::new();
        match command {
            Command::Move(from, to) => {
                if let Some(piece) = self.take(*from) {
                    self.take(*to);
                    printed.push(format!("{}-->{to}", name(&piece)));
                    self.pieces.push(Placed { square: *to, ..piece });
                }
            }
            Command::Exchange(first, second) => {
                if let Some((one, other)) = self.take(*first).zip(self.take(*second)) {
                    printed.push(format!("{}<-->{}", name(&one), name(&other)));
                    self.pieces
                        .extend([Placed { square: *second, ..one }, Placed { square: *first, ..other }]);
                }
            }
            Command::Remove(squares) => {
                let removed = squares.iter().filter_map(|square| self.take(*square));
                printed.extend(removed.map(|piece| format!("-{}", name(&piece))));
            }
            Command::Add(added) => {
                for piece in added {
                    let sign = if self.take(piece.square).is_some() { "" } else { "+" };
                    printed.push(format!("{sign}{}", name(piece)));
                    self.pieces.push(piece.clone());
                }
            }
            // Olive cannot read `R ==> B`, so each piece is replaced.
            Command::Substitute(old, new) => {
                for piece in self.pieces.iter_mut().filter(|piece| piece.spec.walk == *old) {
                    piece.spec.walk = *new;
                    printed.push(name(piece));
                }
            }
            Command::SwapColors => {
                for PieceSpec { color, .. } in self.pieces.iter_mut().map(|piece| &mut piece.spec) {
                    *color =
                        color.and_then(|color| color.side()).map(|side| side.opponent().color()).or(*color);
                }
                printed.push(command.to_string());
            }
            Command::Rotate(_) | Command::Mirror(_) | Command::Shift(..) => {
                self.pieces.retain_mut(|piece| {
                    moved_by(command, piece.square).map(|to| piece.square = to).is_some()
                });
                printed.push(match command {
                    Command::Shift(from, to) => format!("shift {from} ==> {to}"),
                    _ => command.to_string().to_lowercase(),
                });
            }
            Command::Invisibles(_) | Command::Stipulation(_) | Command::Conditions(_) => {}
        }
        self.changes.append(&mut printed);
    }
}

/// As in `wrGa1`.
fn name(piece: &Placed) -> String {
    let mut letters = piece.spec.properties.letters();
    letters.retain(|letter| PROPERTY_LETTERS.contains(letter));
    format!("{}{letters}{}{}", color_prefix(piece.color()), piece.spec.walk, piece.square)
}
