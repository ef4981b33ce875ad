//! Pairs the problems of an input with those of its output, and makes an entry of each.

use std::collections::VecDeque;
use std::io;
use std::ops::Range;

use xsdkit_runtime::diagnostics::SourceText;

use super::heading::{Heading, without_tex};
use super::input::Commands;
use super::output::{Printout, has_substance, message};
use super::records::{Record, Records, is_banner};
use super::write::listing_order;
use crate::formats::codec::Entry;
use crate::model::Field;
use crate::popeye::{
    Fault, Language, MOST_MESSAGES, Placed, Setup, Solution, build, is_structured, lines_at,
};
use crate::{Error, Finding, SourceMap};

/// How much of an input waits for an output that may follow in the same stream.
const MOST_WAITING_BYTES: usize = 1 << 20;
/// How many problems of the input may be missing from the output in a row.
const LOOK_AHEAD: usize = 64;

pub(super) struct Merger<'a> {
    records: Records<'a>,
    /// The input, if it is a file of its own.
    inputs: Option<Records<'a>>,
    waiting: VecDeque<Waiting>,
    waiting_bytes: usize,
    ready: VecDeque<io::Result<Entry>>,
    has_input: bool,
    has_output: bool,
    /// Text that no problem has followed yet, or come before.
    preamble: Option<SourceText>,
}

/// A problem of the input.
struct Waiting {
    source: SourceText,
    language: Language,
    commands: Result<Commands, Fault>,
}

impl<'a> Merger<'a> {
    pub fn new(records: Records<'a>, inputs: Option<Records<'a>>) -> Self {
        Self {
            records,
            inputs,
            waiting: VecDeque::new(),
            waiting_bytes: 0,
            ready: VecDeque::new(),
            has_input: false,
            has_output: false,
            preamble: None,
        }
    }

    fn accept(&mut self, record: Result<Record, Error>) {
        if let Some(preamble) = self.preamble.take() {
            self.report_stray(&preamble, outside_problems());
        }
        match record {
            Ok(Record { input_language: Some(language), source }) => {
                let commands = Commands::parse(source.text(), language);
                self.waiting_bytes += source.text().len();
                self.waiting.push_back(Waiting { source, language, commands });
                self.has_input = true;
            }
            Ok(Record { source, .. }) if has_substance(source.text()) => self.answer(source),
            Ok(Record { source, .. }) if self.has_input || self.has_output => {
                self.report_stray(&source, outside_problems())
            }
            Ok(Record { source, .. }) => self.preamble = Some(source),
            Err(Error::Io(error)) => self.ready.push_back(Err(error)),
            Err(error) => self.ready.push_back(Ok(Entry::refused(error.findings().to_vec()))),
        }
    }

    /// Reports text that is no part of any problem, unless it is only Popeye's banner.
    fn report_stray(&mut self, source: &SourceText, finding: Finding) {
        let first = lines_at(source.text(), 0).find(|(_, line)| !line.is_empty() && !is_banner(line));
        let placed = first.map(|(at, line)| source.place(finding, at..at + line.len()));
        self.ready.extend(placed.map(|finding| Ok(Entry::refused(vec![finding]))));
    }

    fn read_ahead(&mut self) {
        while self.waiting.len() < LOOK_AHEAD
            && self.ready.len() < LOOK_AHEAD
            && let Some(record) = self.inputs.as_mut().and_then(Iterator::next)
        {
            self.accept(record);
        }
    }

    fn take_waiting(&mut self) -> Option<Waiting> {
        self.waiting.pop_front().inspect(|input| self.waiting_bytes -= input.source.text().len())
    }

    /// Gives out the oldest problem of the input without a solution.
    fn release(&mut self) -> Option<()> {
        let Waiting { source, commands, .. } = self.take_waiting()?;
        let sources = Sources { input: Some(source), output: None };
        self.ready.push_back(Ok(match commands {
            Ok(Commands { setup, heading, mut warnings, .. }) => {
                let span = setup.stipulation.clone().unwrap_or_default().span;
                warnings.extend(
                    self.has_output
                        .then(|| Fault::warning("unmatched", "the output does not have this problem", span)),
                );
                sources.entry(
                    Setup { limits: self.records.limits().clone(), ..setup },
                    None,
                    &heading,
                    warnings,
                )
            }
            Err(fault) => sources.refuse(fault),
        }));
        Some(())
    }

    /// Takes one problem of the output.
    fn answer(&mut self, source: SourceText) {
        self.has_output = true;
        let printout =
            Printout::parse(source.text(), OUTPUT, self.waiting.front().map(|input| input.language));
        let partner = printout.as_ref().ok().and_then(|printout| self.partner(printout));
        // An input that cannot be read may well be this output's.
        let skipped =
            partner.unwrap_or(usize::from(self.waiting.front().is_some_and(|input| input.commands.is_err())));
        for _ in 0..skipped {
            self.release();
        }
        let (input, commands) = partner
            .and_then(|_| self.take_waiting())
            .map(|input| (input.source, input.commands.ok()))
            .unzip();
        let sources = Sources { input, output: Some(source) };
        self.ready.push_back(Ok(match printout {
            Ok(printout) => {
                sources.solved_entry(commands.flatten(), printout, self.has_input, self.records.limits())
            }
            Err(fault) => sources.refuse(fault),
        }));
    }

    fn partner(&self, printout: &Printout) -> Option<usize> {
        let setups = || {
            self.waiting
                .iter()
                .take(LOOK_AHEAD)
                .map(|input| input.commands.as_ref().ok().map(|commands| &commands.setup))
        };
        match &printout.setup {
            Some(printed) => setups().position(|given| given.is_some_and(|given| shows(printed, given))),
            None if setups().next()?.is_none() => None,
            None => setups()
                .position(|given| {
                    given.is_some_and(|given| given.options.iter().any(|option| option == "NoBoard"))
                })
                .or(Some(0)),
        }
    }
}

impl Iterator for Merger<'_> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.read_ahead();
            if let Some(entry) = self.ready.pop_front() {
                return Some(entry);
            }
            let is_crowded = self.waiting_bytes > MOST_WAITING_BYTES && self.waiting.len() > LOOK_AHEAD;
            match if is_crowded { None } else { self.records.next() } {
                Some(record) => self.accept(record),
                None => match self.preamble.take() {
                    Some(text) => {
                        let finding =
                            Finding::error("syntax", "this is neither Popeye's input nor its output")
                                .with_help("an input starts with BeginProblem, and an output has a diagram");
                        self.report_stray(&text, finding);
                    }
                    None => self.release()?,
                },
            }
        }
    }
}

fn outside_problems() -> Finding {
    Finding::warning("dropped", "this text is outside any problem, and is not read")
}

/// Whether `printed` is how Popeye would print `given`.
fn shows(printed: &Setup, given: &Setup) -> bool {
    // Popeye leaves out `exact-` where it makes no difference.
    let stipulation = |setup: &Setup| {
        setup.stipulation.as_ref().map(|text| text.value.to_ascii_lowercase().replace("exact-", ""))
    };
    let has_holes = given.conditions.iter().any(|condition| condition.starts_with("Hole"));
    let is_shown = |shown: &Placed| {
        let piece = given.pieces.iter().rfind(|piece| piece.square == shown.square);
        piece.is_some_and(|piece| (piece.spec.color, piece.spec.walk) == (shown.spec.color, shown.spec.walk))
    };
    let is_printed =
        |piece: &Placed| has_holes || printed.pieces.iter().any(|shown| shown.square == piece.square);
    // It also reorders a structure, and garbles an introduction or a series that WhiteToPlay shortens.
    let is_reprinted = |(printed, text): (String, String)| match is_structured(&text) {
        true => printed.split(' ').next() == text.split(' ').next(),
        false => {
            printed.contains("ser-")
                && (text.contains("->") && !text.contains("ser-") || given.has_option("WhiteToPlay"))
        }
    };
    (stipulation(printed) == stipulation(given)
        || stipulation(printed).zip(stipulation(given)).is_some_and(is_reprinted))
        && printed.pieces.iter().all(is_shown)
        && given.pieces.iter().all(is_printed)
}

/// Spans in an output start here, so that they are told from those in its input.
const OUTPUT: usize = usize::MAX / 2;

/// The texts that one problem is read from.
struct Sources {
    input: Option<SourceText>,
    output: Option<SourceText>,
}

impl Sources {
    fn place(&self, Fault { finding, span }: Fault) -> Finding {
        match (&self.input, &self.output) {
            (Some(input), _) if span.start < OUTPUT => input.place(finding, span),
            (_, Some(output)) => {
                output.place(finding, span.start.saturating_sub(OUTPUT)..span.end.saturating_sub(OUTPUT))
            }
            (_, None) => finding,
        }
    }

    fn refuse(&self, fault: Fault) -> Entry {
        Entry::refused(vec![self.place(fault)])
    }

    /// The input knows more than the output shows, so only the moves come from the output if there is both.
    fn solved_entry(
        self,
        commands: Option<Commands>,
        printout: Printout,
        wants_input: bool,
        limits: &crate::play::Limits,
    ) -> Entry {
        let Printout { language, heading, setup, solution: span, mut warnings } = printout;
        let whole = self.output.as_ref().map_or("", SourceText::text);
        let text = &whole[span.start - OUTPUT..span.end - OUTPUT];
        let start = OUTPUT + whole.len() - whole.trim_start().len();
        let is_merged = commands.is_some();
        let (mut setup, heading) = match (commands, setup) {
            (Some(commands), _) => {
                warnings.retain(|warning| warning.finding.code() != "unknown-word");
                warnings.splice(..0, commands.warnings);
                (commands.setup, commands.heading)
            }
            (None, Some(setup)) => {
                let span = setup.stipulation.clone().map_or(start..start, |text| text.span);
                warnings.extend(
                    wants_input
                        .then(|| Fault::warning("unmatched", "the input does not have this problem", span)),
                );
                (setup, heading)
            }
            (None, None) => {
                let fault =
                    Fault::error("no-position", "this solution has no diagram", start..span.end.max(start));
                return self.refuse(fault.with_help(
                    "give the input too, before the output, or solve without the option NoBoard",
                ));
            }
        };
        setup.limits = limits.clone();
        let mut solution = match Solution::parse_printed(text, span.start, language, &setup) {
            Ok(solution) => solution,
            Err(fault) => return self.refuse(fault),
        };
        let remarks: Vec<_> = heading.lines("Remark").collect();
        let is_echoed = |span: &Range<usize>| {
            remarks.contains(&without_tex(whole[span.start - OUTPUT..span.end - OUTPUT].trim()))
        };
        warnings.extend(solution.messages.iter().filter(|span| !is_echoed(span)).cloned().map(message));
        if !is_merged {
            (setup.twins, setup.zero_position) =
                (solution.twins.clone(), solution.zero_position && !solution.twins.is_empty());
            warnings.extend(setup.unknown_in_twins().take(MOST_MESSAGES));
            warnings.extend(solution.correct_stipulation(&mut setup));
        } else if let Some(extra) = solution.twins.get(setup.twins.len()) {
            let span = extra.commands.first().map_or(span, |command| command.span.clone());
            return self.refuse(Fault::error("unmatched", "the input does not have this twin", span));
        }
        solution.renumber_short_series(&setup);
        let mut entry = self.entry(setup, Some(&solution), &heading, warnings);
        entry.problem.iter_mut().filter(|_| !is_merged).for_each(|it| it.fields.push(Field::from_output()));
        entry
    }

    fn entry(
        self,
        mut setup: Setup,
        solution: Option<&Solution>,
        heading: &Heading,
        warnings: Vec<Fault>,
    ) -> Entry {
        // So that a problem comes out the same, however its pieces were listed.
        (setup.pieces, setup.first_diagram) =
            (listing_order(&setup.pieces), listing_order(&setup.first_diagram));
        let mut built = match build(&setup, solution) {
            Ok(built) => built,
            Err(fault) => return self.refuse(fault),
        };
        heading.put_on(&mut built.problem);
        let findings = warnings.into_iter().chain(built.warnings).map(|fault| self.place(fault)).collect();

        let source = SourceMap::new(move |finding| {
            let whole = self.input.as_ref().map_or(OUTPUT..usize::MAX, |input| 0..input.text().len());
            let span = built.spans.find(finding.address()).unwrap_or(whole);
            self.place(Fault { finding, span })
        });
        Entry::new(Some(built.problem), findings, source)
    }
}
