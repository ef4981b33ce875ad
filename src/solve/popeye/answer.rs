//! Reads what Popeye printed, and carries its moves over to the user's problem.

use foldhash::{HashMap, HashSet};
use xsdkit_runtime::diagnostics::quoted;

use super::process::Run;
use crate::formats::Reader;
use crate::model::{Change, Move, Piecedecl, Problem};
use crate::play::{Limits, Play, Position};
use crate::popeye::Language;
use crate::solve::demand::Demand;
use crate::solve::{builtin, untested};
use crate::tree::{Builder, Node};
use crate::{Finding, Options};

/// What Popeye says, on standard error alone, of a king in check with the other side to move.
const KING_CAPTURE: &str = "the side to play can capture the king";

pub(in crate::solve) struct Answer {
    /// The twin alone, with ids of its own and Popeye's moves.
    pub problem: Problem,
    /// Why the moves are not a complete solution. Those that are there are true all the same.
    pub shortfall: Option<Finding>,
}

fn said(line: &str) -> Finding {
    untested(format!("Popeye says {}", quoted(line.trim())))
}

impl Answer {
    /// `shortfall` says why the run was cut short, if it was.
    pub(super) fn read(
        demand: &Demand<'_>,
        input: &str,
        run: &Run,
        shortfall: Option<Finding>,
        limits: &Limits,
    ) -> Result<Self, Finding> {
        let (stdout, stderr) = (String::from_utf8_lossy(&run.stdout), String::from_utf8_lossy(&run.stderr));
        let banner = stdout.trim_start().split_once('\n').filter(|(line, _)| line.starts_with("Popeye "));
        let (stdout, phrases) = (banner.map_or(&*stdout, |(_, rest)| rest), Language::English.phrases());
        let mut complaints = stderr.lines().chain(stdout.lines().filter(|line| phrases.complains(line)));
        let shortfall = match complaints.find(|line| !line.trim().is_empty()) {
            Some(line) if line.trim() == KING_CAPTURE => Some(builtin::illegal_check(demand.to_move)),
            // The moves may be those of another problem than was meant.
            Some(line) => return Err(shortfall.unwrap_or_else(|| said(line))),
            None => shortfall,
        };
        let last = stdout.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        let is_finished = phrases.closes(last) && !phrases.closes_early(last);
        let shortfall =
            shortfall.or_else(|| (!is_finished).then(|| untested("Popeye did not finish its search")));
        // The last line of an output that was cut may be half of one.
        let whole_lines =
            if phrases.closes(last) { stdout } else { stdout.rsplit_once('\n').unwrap_or_default().0 };

        let reader = Reader::merging_popeye(
            input.as_bytes(),
            Options::default(),
            whole_lines.as_bytes(),
            Options::default(),
        );
        let entries: Vec<_> = reader.with_play_limits(limits.clone()).flatten().collect();
        let findings = || entries.iter().flat_map(|entry| &entry.findings);
        let fault = findings().find(|it| it.is_error()).or(findings().find(|it| it.code() == "unmatched"));
        let fault = fault.map(|it| untested(format!("Popeye's answer cannot be read: {}", it.message())));
        let message = findings().find(|it| it.code() == "solver-message").map(|message| {
            let line = message.line().and_then(|line| stdout.lines().nth(line as usize - 1));
            said(line.unwrap_or_default())
        });
        let mut problems = entries.into_iter().filter_map(|entry| entry.problem);
        match (problems.next(), problems.next(), fault) {
            (Some(problem), None, None) => Ok(Self { problem, shortfall: shortfall.or(message) }),
            (.., fault) => {
                Err(shortfall.or(fault).unwrap_or_else(|| untested("Popeye answered another problem")))
            }
        }
    }

    pub fn moves(&self) -> &[Move] {
        let twin = self.problem.releases.first().and_then(|release| release.twins.first());
        twin.and_then(|twin| twin.solution.as_ref()).map_or(&[], |solution| &solution.moves)
    }

    /// Adds the moves to `builder`, with the ids that the pieces have in `diagram`.
    pub fn graft(
        &self,
        diagram: &Position<'_>,
        builder: &mut Builder,
        newcomers: &mut Newcomers,
    ) -> Result<(), Finding> {
        let play = Play::new(&self.problem)?;
        let Some(start) = play.twins().next().map(|twin| twin.position()).transpose()? else { return Ok(()) };
        let mut unpaired: Vec<_> = diagram.pieces().collect();
        let mut ids: HashMap<&str, String> = HashMap::default();
        for piece in start.pieces() {
            if let Some(index) = unpaired.iter().position(|own| own.square() == piece.square()) {
                ids.insert(piece.id(), unpaired.remove(index).id().to_owned());
            }
        }
        let moved: HashSet<_> =
            self.moves().iter().flat_map(|it| &it.changes).map(|it| it.piece.as_str()).collect();
        for declared in self.problem.piecedecls.iter().flat_map(|all| &all.piecedecls) {
            if moved.contains(declared.id.as_str()) && !ids.contains_key(declared.id.as_str()) {
                let continues = declared.continues.as_deref().and_then(|id| ids.get(id)).cloned();
                ids.insert(&declared.id, newcomers.add(Piecedecl { continues, ..declared.clone() }));
            }
        }
        let mut indices = HashMap::default();
        for played in self.moves() {
            let renamed = |change: &Change| Change {
                piece: ids.get(change.piece.as_str()).cloned().unwrap_or_default(),
                ..change.clone()
            };
            let parent = played.parent.as_deref().and_then(|id| indices.get(id)).copied();
            indices.insert(played.id.as_str(), builder.next_index());
            builder.add(Node {
                symbol: played.symbol.clone(),
                text: played.text.clone(),
                ..Node::new(parent, played.r#type, played.changes.iter().map(renamed).collect())
            })?;
        }
        Ok(())
    }
}

/// The pieces that enter the board in Popeye's solutions, and that the problem must declare.
pub(in crate::solve) struct Newcomers {
    taken: HashSet<String>,
    declared: Vec<Piecedecl>,
}

impl Newcomers {
    pub fn new(problem: &Problem) -> Self {
        let declared = problem.piecedecls.iter().flat_map(|all| &all.piecedecls);
        Self { taken: declared.map(|piece| piece.id.clone()).collect(), declared: Vec::new() }
    }

    /// Returns the id that it gets.
    fn add(&mut self, piece: Piecedecl) -> String {
        let mut ids = std::iter::once(piece.id.clone()).chain((2..).map(|n| format!("{}-{n}", piece.id)));
        let id = ids.find(|id| !self.taken.contains(id)).unwrap_or_default();
        self.taken.insert(id.clone());
        self.declared.push(Piecedecl { id: id.clone(), ..piece });
        id
    }

    pub fn declare_in(mut self, problem: &mut Problem) {
        if !self.declared.is_empty() {
            problem.piecedecls.get_or_insert_default().piecedecls.append(&mut self.declared);
        }
    }
}
