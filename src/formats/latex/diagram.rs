//! What one `diagram` environment shows on and under its board.

use std::ops::Range;

use xsdkit_runtime::diagnostics::quoted;

use super::pieces::{self, Legend, Letters, Man};
use super::plain;
use super::syntax::Environment;
use super::twins::{self, Change, Twin};
use crate::chess::catalogue::{Language, Walk, has_condition, name_of};
use crate::latex::{LETTERS, words};
use crate::model::{self, Conditions, Dimension, DimensionSize, Side, State};
use crate::play::{self, Position, Square, build, stipulation};
use crate::popeye::{self, Built, Fault, Placed, Setup, Spanned, Words, read_conditions, unknown_words};

/// The commands that are read, and those that only change the look.
const KNOWN: &str = "begin author city source sourcenr issue pages day month months year tournament tourn award \
    dedication dedic after version correction fidealbum stipulation stip condition cond twins remark rem piecedefs \
    Co solution sol judgement comment themes genre pieces fen nofields nosquares gridchess stdgrid verticalcylinder \
    horizontalcylinder noframe DefinePieces label specialdiagnum nocomputer showcomputer solafterdiagram allwhite \
    switchcolors noinnerframe addtocounter setboolean develop normalnames reversednames widedias";

pub(super) struct Diagram {
    size: [u8; 2],
    men: Vec<Man>,
    holes: Vec<Square>,
    stipulation: Option<Spanned<String>>,
    conditions: Vec<String>,
    options: Vec<String>,
    pub legend: Legend,
    /// That of the letters in its moves.
    pub language: Language,
    pub twins: Vec<Twin>,
    /// The number of solutions, as a count or a scheme.
    pub solutions: Option<String>,
    /// What remarks say of en passant, and of who moves in a study or a game.
    pub state: State,
    pub remarks: Vec<String>,
}

impl Diagram {
    pub fn read(
        source: &Environment<'_>,
        letters: &mut Letters,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        if let Some(command) = source.command(&["DefinePieces"]) {
            let unread = || Fault::syntax("\\DefinePieces needs 3, 6 and 3 letters", command.span.clone());
            *letters = Letters::defined(&source.text[command.span.clone()]).ok_or_else(unread)?;
        }
        let stated = Language::ALL.into_iter().find(|it| source.comment(LETTERS) == Some(words::code(*it)));
        let (size, language) = (size(source)?, stated.unwrap_or(letters.language()));
        let legend = Legend::read(source, *letters, language, warnings);
        let men = legend.men(source, warnings)?;
        let mut holes = Vec::new();
        for item in source.items(&["nofields", "nosquares"], b',') {
            let unread = || {
                Fault::syntax(format!("{} is not a square", quoted(&source.text[item.clone()])), item.clone())
            };
            holes.extend(pieces::squares(&source.text[item.clone()]).ok_or_else(unread)?);
        }
        let listed = source.argument(&["nofields", "nosquares"]).unwrap_or(0..0);
        let mut placed =
            men.iter().map(|man| (&man.square, &man.span)).chain(holes.iter().map(|hole| (hole, &listed)));
        if let Some((square, span)) =
            placed.find(|(it, _)| it.file() > Some(size[0]) || it.rank() > Some(size[1]))
        {
            return Err(Fault::error("off-board", format!("the board has no square {square}"), span.clone()));
        }
        let (conditions, options, twins, remarks) = Default::default();
        let mut diagram = Self {
            size,
            men,
            holes,
            stipulation: None,
            conditions,
            options,
            legend,
            language,
            twins,
            solutions: None,
            state: State::default(),
            remarks,
        };
        // Our own twins have figurines, or else English letters.
        diagram.read_captions(source, if stated.is_some() { Language::English } else { language }, warnings);
        diagram.read_conditions(source, warnings);
        warnings.extend(diagram.left_out(source).take(20));
        Ok(diagram)
    }

    /// PDB puts twins and the number of solutions into the stipulation, on further lines.
    fn read_captions(&mut self, source: &Environment<'_>, language: Language, warnings: &mut Vec<Fault>) {
        let stipulation = source.argument(&["stipulation", "stip"]);
        let items = [source.items(&["twins"], b';'), source.items(&["remark", "rem"], b';')];
        for span in stipulation.iter().chain(items.iter().flatten()) {
            let has_figurine = std::cell::Cell::new(false);
            let figurine = |name: &str| {
                let (color, walk) = self.legend.figurine(name)?;
                has_figurine.set(true);
                Some(format!("{}{walk}", build::color_prefix(Some(color))))
            };
            let printed = plain::read(source.text, span.clone(), &figurine, warnings);
            let language = if has_figurine.get() { Language::English } else { language };
            let mut lines = printed.lines();
            if stipulation.as_ref() == Some(span)
                && !printed.text.starts_with('\n')
                && let Some(first) = lines.next()
            {
                let value = words::in_english(first.trim_end_matches(", White starts"));
                self.stipulation = Some(Spanned { value, span: span.clone() });
            }
            lines.for_each(|line| self.add_caption(line, language, span));
        }
    }

    fn add_caption(&mut self, line: &str, language: Language, span: &Range<usize>) {
        let english = words::in_english(line);
        if let Some((label, change)) = twins::labelled(line) {
            self.twins.push(Twin { label, change: Change::Words(change, language), span: span.clone() });
        } else if let Some(count) = twins::solution_count(line).filter(|_| self.solutions.is_none()) {
            self.solutions = Some(count);
        } else if english == "duplex" {
            self.options.push("Duplex".to_owned());
        } else if let Some(side) = [("White to move", Side::White), ("Black to move", Side::Black)]
            .into_iter()
            .find_map(|(words, side)| (english == words).then_some(side))
        {
            self.give_move_to(side);
        } else if let Some(square) =
            words::after(line, "En passant is possible on").and_then(|it| it.parse().ok())
        {
            self.state.enpassant = Some(square);
        } else if english != "Zero position" && !pieces::add_property(&english, &mut self.men) {
            self.remarks.push(line.to_owned());
        }
    }

    fn give_move_to(&mut self, side: Side) {
        let stated = self.stipulation.as_ref().map(|text| text.value.as_str());
        match stated.filter(|text| stipulation::parse(text).length.is_some()) {
            Some(text) if popeye::usual_starter(text) != side => self.options.push("HalfDuplex".to_owned()),
            Some(_) => {}
            None => self.state.tomove = Some(side),
        }
    }

    fn read_conditions(&mut self, source: &Environment<'_>, warnings: &mut Vec<Fault>) {
        for span in source.items(&["condition", "cond"], b';').into_iter().take(1024) {
            for line in self.legend.text(source.text, span.clone(), Language::English, warnings).lines() {
                let read = |language| {
                    let (mut words, mut unknown) = (Words::new(line, 0, language), Vec::new());
                    let read = read_conditions(&mut words, &mut unknown).ok();
                    read.filter(|_| unknown.is_empty() && words.peek().is_none())
                };
                match (read(Language::English), read(self.language).or_else(|| read(Language::German))) {
                    (Some(_), _) if self.language == Language::English => {
                        self.conditions.push(line.to_owned())
                    }
                    (_, Some(english)) | (Some(english), _) => self.conditions.extend(english),
                    (None, None) if twins::solution_count(line).is_some() => {
                        self.add_caption(line, self.language, &span)
                    }
                    (None, None) => {
                        warnings.extend(unknown_words(line, &span));
                        self.conditions.push(line.to_owned());
                    }
                }
            }
        }
        for (condition, name) in words::BOARDS.into_iter().chain([("GridChess", "stdgrid")]) {
            // The words may name the board in a way that we do not know.
            let is_named =
                has_condition(&self.conditions, condition) || condition == "GridChess" && self.has_grid();
            if source.command(&[name]).is_some() && !is_named {
                self.conditions.push(condition.to_owned());
            }
        }
    }

    fn has_grid(&self) -> bool {
        self.conditions.iter().any(|condition| condition.contains("Grid"))
    }

    /// Warnings for the commands whose meaning is lost.
    fn left_out(&self, source: &Environment<'_>) -> impl Iterator<Item = Fault> {
        let [holes, has_grid] = [!self.holes.is_empty(), self.has_grid()];
        let hole_list = source.argument(&["nofields"]).map(|span| &source.text[span]);
        let lost = source.commands.iter().filter(move |command| {
            let argument = &source.text[command.argument.clone()];
            match command.name {
                "gridlines" => !has_grid,
                "fieldframe" => hole_list != Some(argument),
                "fieldtext" => !(holes && argument.starts_with("{\\pkhole}")),
                name => !KNOWN.split_whitespace().any(|known| known == name),
            }
        });
        lost.map(|command| {
            let span = command.span.start..command.span.start + 1 + command.name.len();
            Fault::warning(
                "dropped",
                format!("the command {} is not read", quoted(&source.text[span.clone()])),
                span,
            )
        })
    }

    /// What Popeye would be told, without the twins. None unless the board is 8 by 8.
    pub fn setup(&self, limits: &play::Limits) -> Option<Setup> {
        (self.size == [8, 8]).then_some(())?;
        let mut setup = Setup {
            stipulation: self.stipulation.clone(),
            options: self.options.clone(),
            limits: limits.clone(),
            ..Setup::default()
        };
        setup.conditions.clone_from(&self.conditions);
        let mut imitators = Vec::new();
        for Man { spec, square, span } in &self.men {
            let square = popeye::Square::of(square)?;
            match spec.walk {
                Walk::IMITATOR => imitators.push(square),
                _ => setup.pieces.push(Placed { spec: *spec, square, span: span.clone() }),
            }
        }
        for (name, squares) in
            [("Imitator", imitators), ("Hole", self.holes.iter().filter_map(popeye::Square::of).collect())]
        {
            if !squares.is_empty() {
                let full = format!("{name} {}", popeye::Square::join(squares));
                match setup.conditions.iter_mut().find(|condition| name_of(condition) == name) {
                    Some(named) => *named = full,
                    None => setup.conditions.push(full),
                }
            }
        }
        Some(setup)
    }

    /// The problem of a board that Popeye does not have.
    pub fn on_its_own_board(&self, span: Range<usize>, limits: &play::Limits) -> Result<Built, Fault> {
        let sizes = self.size.into_iter().filter_map(|size| DimensionSize::new(size).ok());
        let mut board = model::Board::new(sizes.map(Dimension::new).collect());
        board.holes = self.holes.iter().map(|hole| model::Square::new(hole.planes())).collect();
        let shape = play::Board::new(Some(&board), limits).map_err(|finding| Fault { finding, span })?;
        let mut draft = Position::draft(shape);
        for Man { spec, square, span } in &self.men {
            draft
                .place(spec.declaration(square), square)
                .map_err(|finding| Fault { finding, span: span.clone() })?;
        }
        let mut twin = model::Twin::new("a");
        twin.position = Some(draft.to_model("a"));
        twin.stipulation = self.stipulation.as_ref().map(|text| stipulation::parse(&text.value));
        twin.conditions = (!self.conditions.is_empty())
            .then(|| Conditions { conditions: self.conditions.clone(), holes: Vec::new() });
        let mut problem = build::problem(draft.into_piecedecls(), vec![twin]);
        problem.board = Some(board);
        problem.options.clone_from(&self.options);
        Ok(Built { problem, spans: Default::default(), warnings: Vec::new() })
    }
}

/// The files and ranks of the board.
fn size(source: &Environment<'_>) -> Result<[u8; 2], Fault> {
    let begin = &source.commands[0];
    if source.text[begin.argument.clone()].starts_with('s') {
        return Err(Fault::error("unsupported", "a board of three dimensions is not read", source.span()));
    }
    let Some(span) = begin.option.clone() else { return Ok([8, 8]) };
    let side = |text: &str| text.trim().parse().ok().filter(|side| *side > 0);
    let size = source.text[span.clone()]
        .split_once('x')
        .and_then(|(files, ranks)| Some([side(files)?, side(ranks)?]));
    size.ok_or_else(|| Fault::syntax("expected the files and ranks of the board, as in 10x8", span))
}
