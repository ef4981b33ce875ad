//! A twin's position, at its start or after a move, as a FEN4 board.

use foldhash::HashMap;
use xsdkit_runtime::diagnostics::quoted;

use super::advance::Shift;
use super::piece::is_piece_letter;
use super::to_problem::KINDS;
use super::{
    Board, COUNTED_CORNERS, Color, EMPTY_BRACES, Extra, FIELD_GROUP, Piece, Position, SIZE, TurnColor,
};
use crate::chess::catalogue::FEN4_PREFIX;
use crate::model::{Operation, PieceColor, Problem, State};
use crate::play::{self, Node, Play, ResolvedTwin, Square};
use crate::{Error, Finding};

impl Board {
    /// The position of a twin at its start, or after the move whose id is `after`.
    ///
    /// Each move passes the turn to the next living player, and brings the clock, the castling
    /// rights and the options `enPassant` and `royal` up to date. A player whose last king is taken
    /// or turns neutral is dead. Points stay as they are.
    ///
    /// # Errors
    ///
    /// If there is no such twin or move, a move cannot be applied, or FEN4 cannot hold the position.
    ///
    /// ```
    /// use problemkit::fen4::{Board, TurnColor};
    /// use problemkit::model::{Change, Move, MoveType, Plane, Solution};
    ///
    /// let mut knight = Change::new("rNe1");
    /// knight.planes = vec![Plane::new(1, 6), Plane::new(2, 3)];
    /// let mut first = Move::new("m1", MoveType::Solution);
    /// first.changes.push(knight);
    /// let mut problem = Board::default().to_problem();
    /// problem.releases[0].twins[0].solution.insert(Solution::default()).moves.push(first);
    ///
    /// let board = Board::from_problem(&problem, "a", Some("m1"))?;
    /// assert_eq!((board.turn, board.draw_ply), (TurnColor::Blue, 1));
    /// # Ok::<(), problemkit::Error>(())
    /// ```
    pub fn from_problem(problem: &Problem, twin: &str, after: Option<&str>) -> Result<Self, Error> {
        let play = Play::new(problem)?;
        let (twin, node) = play.select(twin, after)?;
        Ok(Standings::new(&play).at(twin, node)?)
    }
}

/// Works out boards, and remembers each twin's, since one twin may go on where another ends.
pub(crate) struct Standings<'a> {
    play: &'a Play<'a>,
    counts_corners: bool,
    keeps_braces: bool,
    starts: HashMap<&'a str, Board>,
}

impl<'a> Standings<'a> {
    pub fn new(play: &'a Play<'a>) -> Self {
        let [counts_corners, keeps_braces] = [COUNTED_CORNERS, EMPTY_BRACES].map(|(name, value)| {
            play.problem().kept_fields(FIELD_GROUP).any(|field| field == (name, Some(value)))
        });
        Self { play, counts_corners, keeps_braces, starts: HashMap::default() }
    }

    pub fn at(&mut self, twin: ResolvedTwin<'a>, after: Option<Node<'a>>) -> Result<Board, Finding> {
        let start = self.at_start(twin)?;
        match after {
            Some(node) => self.after(start, node),
            None => Ok(start),
        }
    }

    fn at_start(&mut self, mut twin: ResolvedTwin<'a>) -> Result<Board, Finding> {
        let mut waiting = Vec::new();
        let mut board = loop {
            if let Some(known) = self.starts.get(twin.id()) {
                break known.clone();
            }
            match self.continued_move(twin) {
                Some(node) => waiting.push((std::mem::replace(&mut twin, node.twin()), node)),
                None => break self.as_stated(twin).map_err(|finding| around(finding, twin))?,
            }
        };
        for (twin, node) in waiting.into_iter().rev() {
            board = self.after(board, node)?;
            board.board = self.cells(&twin.position()?).map_err(|finding| around(finding, twin))?;
            self.starts.insert(twin.id(), board.clone());
        }
        Ok(board)
    }

    /// The move whose rights a twin takes over.
    fn continued_move(&self, twin: ResolvedTwin<'a>) -> Option<Node<'a>> {
        let operations = &twin.setup().filter(|_| twin.state().is_none())?.operations;
        operations.iter().rev().find_map(|operation| match operation {
            Operation::Aftermove(after) => self.play.node(&after.r#move),
            _ => None,
        })
    }

    fn as_stated(&self, twin: ResolvedTwin<'a>) -> Result<Board, Finding> {
        let unstated = State::default();
        let state = twin.state().unwrap_or(&unstated);
        let first = if twin.to_move() == TurnColor::Red.side() { TurnColor::Red } else { TurnColor::Blue };
        let mut board = Board {
            turn: state.turn.map_or(first, TurnColor::from),
            draw_ply: state.halfmoves.map_or(0, |plies| plies.try_into().unwrap_or(usize::MAX)),
            extra_options: Extra { keeps_braces: self.keeps_braces, ..options(state)? },
            board: self.cells(&twin.position()?)?,
            ..Board::default()
        };
        board.allow_castling_at_home();
        for seat in &state.seats {
            let player = usize::from(TurnColor::from(seat.player));
            board.dead[player] = seat.dead();
            board.castling_king[player] = seat.kingside();
            board.castling_queen[player] = seat.queenside();
            board.points[player] = seat.points();
        }
        Ok(board)
    }

    fn after(&self, mut board: Board, node: Node<'a>) -> Result<Board, Finding> {
        // Each move looks up the options that it may change, so the others stand aside.
        let changeable = board.extra_options.changeable();
        let mut options = std::mem::replace(&mut board.extra_options, changeable);
        let mut walk = node.walk()?;
        while let Some(step) = walk.next_step() {
            let step = step?;
            let shifts = step.effects().map(|effect| {
                Ok(Shift {
                    from: effect.before.map(cell).transpose()?,
                    to: effect.after.map(cell).transpose()?,
                })
            });
            let shifts: Result<Vec<Shift>, Finding> = shifts.collect();
            let mover = step.mover().and_then(|effect| effect.before.or(effect.after)?.player());
            board.advance(
                &shifts.map_err(|finding| finding.at(step.node().address()))?,
                mover.map(TurnColor::from),
            );
        }
        for (key, value) in board.extra_options.entries {
            options.set(&key, value);
        }
        Ok(Board { extra_options: options, ..board })
    }

    fn cells(&self, position: &play::Position<'_>) -> Result<[[Piece; SIZE]; SIZE], Finding> {
        let shape = position.board();
        if shape.sizes() != [SIZE as u8; 2] {
            let sizes: Vec<_> = shape.sizes().iter().map(u8::to_string).collect();
            return Err(unsupported(&format!("its board is {}, not {SIZE} by {SIZE}", sizes.join(" by "))));
        }
        let mut cells = [[Piece::Empty; SIZE]; SIZE];
        let holes = shape.holes().into_iter().filter_map(|hole| square(&hole));
        for hole in holes.filter(|hole| !(self.counts_corners && hole.is_corner())) {
            cells[hole.row][hole.col] = Piece::Hole;
        }
        for wall in shape.walls().iter().filter_map(square) {
            cells[wall.row][wall.col] = Piece::Wall;
        }
        for piece in position.pieces() {
            let (at, piece) = cell(piece)?;
            cells[at.row][at.col] = piece;
        }
        Ok(cells)
    }
}

fn unsupported(reason: &str) -> Finding {
    Finding::error("unsupported", format!("FEN4 cannot hold this problem: {reason}"))
}

fn around(finding: Finding, twin: ResolvedTwin<'_>) -> Finding {
    if finding.address().is_some() { finding } else { finding.at(twin.address()) }
}

fn options(state: &State) -> Result<Extra, Finding> {
    let entries = state.settings.iter().map(|setting| match setting.value.parse() {
        Ok(value) => Ok((setting.name.clone(), value)),
        Err(error) => {
            Err(unsupported(&format!("the setting {} is no FEN4 value: {error}", quoted(&setting.name))))
        }
    });
    Ok(Extra::new(entries.collect::<Result<_, _>>()?))
}

fn square(square: &Square) -> Option<Position> {
    Some(Position { row: usize::from(square.rank()? - 1), col: usize::from(square.file()? - 1) })
}

fn cell(piece: play::Piece<'_>) -> Result<(Position, Piece), Finding> {
    let refuse = |reason: &str| unsupported(&format!("the piece {} {reason}", quoted(piece.id())));
    let at = square(piece.square()).ok_or_else(|| refuse("is on an arbitrary square"))?;
    if let Some(property) = piece.properties().first() {
        return Err(refuse(&format!("has the property {}", quoted(property))));
    }
    let color = match (piece.color(), piece.player().map(TurnColor::from)) {
        (Some(PieceColor::Neutral), owner) => Color::Dead(owner),
        (_, None) => return Err(refuse("has no player")),
        (Some(color), Some(player)) if color != player.side().color() => {
            return Err(refuse(&format!("is {color}, which is not the colour of its player")));
        }
        (_, Some(player)) => Color::Turn(player),
    };
    let letter = match piece.fairy() {
        Some(code) => code.strip_prefix(FEN4_PREFIX).and_then(|letter| letter.parse().ok()),
        None => KINDS.iter().find(|(_, kind)| piece.kind() == Some(*kind)).map(|(letter, _)| *letter),
    };
    match letter.filter(|letter| is_piece_letter(*letter)) {
        Some(letter) => Ok((at, Piece::Normal(color, letter))),
        None => Err(refuse("is a fairy piece with no FEN4 letter")
            .with_help(format!("declare it with its letter, as in fairy=\"{FEN4_PREFIX}S\""))),
    }
}
