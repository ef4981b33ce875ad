//! Problems for the LaTeX package `diagram.sty`.

mod board;
mod document;
mod heading;
mod solution;
mod text;

use xsdkit_runtime::diagnostics::quoted;

use self::board::Figures;
use self::document::Document;
use self::text::{Speller, escape};
use super::Options;
use super::article::{self, Article, Twin, credits};
use super::phrase::{Phrase, Role};
use super::prose::put;
use crate::chess::catalogue::{CONDITIONS, Language};
use crate::latex::Typesetting;
use crate::latex::{AS_TYPED, CONTINUED, LETTERS, TWIN, words};
use crate::model::Problem;
use crate::{Address, Finding, play};

/// The package passes a diagram through one line of a file, and TeX reads lines of 200,000 bytes.
/// It adds a space after each command.
const MOST_BYTES: usize = 150_000;

/// Writes the diagrams of one document.
pub(crate) struct Typesetter {
    document: Document,
    language: Language,
}

/// The source of one `diagram` environment.
struct Environment {
    source: String,
    files: usize,
}

impl Typesetter {
    pub fn new(settings: Typesetting) -> Self {
        Self { language: settings.language, document: Document::new(settings) }
    }

    /// Appends a problem and returns warnings. If it is refused, nothing has changed.
    pub fn add(
        &mut self,
        problem: &Problem,
        limits: &play::Limits,
        out: &mut String,
    ) -> Result<Vec<Finding>, Finding> {
        let options = Options { limits: limits.clone(), ..Options::default() };
        let (mut environments, mut warnings) = (Vec::new(), Vec::new());
        for article in article::articles(problem, &options)? {
            environments.append(&mut self.environments(problem, &article, &mut warnings)?);
        }
        if environments.is_empty() {
            return Err(unsupported("it has no position"));
        }
        let fontless: String =
            environments.iter().flat_map(|it| text::fontless(&it.source)).take(20).collect();
        if !fontless.is_empty() {
            let message =
                format!("pdfLaTeX has no font for {}, and prints code numbers instead", quoted(&fontless));
            let help = "compile with LuaLaTeX, and choose a font that has these characters";
            warnings.push(Finding::warning("no-font", message).with_help(help).at(Address::root()));
        }
        environments.iter().for_each(|environment| self.document.add(environment, out));
        Ok(warnings)
    }

    pub fn finish(&mut self, out: &mut String) {
        self.document.finish(out);
    }

    /// A solution that is only text keeps its letters, which the editor and our reader must know.
    fn mark_typed_solution(&self, article: &Article, source: &mut String) -> Option<Finding> {
        let solutions = || article.twins.iter().map(|twin| &twin.solution);
        (self.language != Language::English && solutions().any(|it| !it.text.is_empty())).then_some(())?;
        if solutions().all(|it| it.steps.is_empty()) {
            put!(source, "% {AS_TYPED}: the solution has the letters of its source\n");
        }
        let message = "the solution is only text, so it is printed with the letters that it has";
        Some(Finding::warning("untranslated", message).at(Address::root()))
    }

    /// The diagram of a release, and those of the twins that words cannot describe.
    fn environments(
        &self,
        problem: &Problem,
        article: &Article,
        warnings: &mut Vec<Finding>,
    ) -> Result<Vec<Environment>, Finding> {
        let drawn: Vec<_> = article.twins.iter().filter(|twin| twin.needs_diagram).collect();
        let mut environments = Vec::new();
        for (place, twin) in drawn.iter().enumerate() {
            let figures = Figures::of(twin);
            let speller = Speller { language: self.language, figures: &figures };
            let mut source = board::begin(&twin.diagram)?;
            put!(&mut source, "% {LETTERS}: {}\n", words::code(self.language));
            if place + 1 < drawn.len() {
                put!(&mut source, "% {CONTINUED}: the next diagram belongs to this problem\n");
            }
            if place == 0 {
                heading::write(&mut source, problem, article, self.language);
                warnings.extend(self.mark_typed_solution(article, &mut source));
            } else {
                put!(&mut source, "% {TWIN}: {}\n", twin.label);
                let label = escape(words::translated(&twin.label, self.language));
                put!(&mut source, "\\specialdiagnum{{\\arabic{{board@nr}} {label}}}\n");
            }
            board::write(&mut source, twin, &figures, self.language);
            terms(&mut source, twin, (place == 0).then_some(article), &speller);
            let is_sound = credits::is_sound(&problem.releases[article.release]);
            source.push_str(if is_sound { "\\Co{+}\n" } else { "\\nocomputer\n" });
            if source.len() > MOST_BYTES {
                return Err(unsupported(&format!(
                    "its diagram takes more than the {MOST_BYTES} bytes that TeX can read"
                )));
            }
            let gathered =
                if place == 0 { solution::write(problem, article, &speller) } else { String::new() };
            if source.len() + gathered.len() <= MOST_BYTES {
                source.push_str(&gathered);
            } else {
                let message = format!(
                    "not carried into LaTeX: the solution and remarks, which pass {MOST_BYTES} bytes"
                );
                warnings.push(Finding::warning("dropped", message).at(Address::root()));
            }
            source.push_str("\\end{diagram}%\n");
            environments.push(Environment { source, files: twin.diagram.files.len() });
        }
        Ok(environments)
    }
}

fn unsupported(reason: &str) -> Finding {
    Finding::error("unsupported", format!("LaTeX cannot hold this problem: {reason}"))
        .with_help("`problemkit show --format svg` draws any board")
        .at(Address::root())
}

/// Writes `\name{argument}`, unless the argument is empty.
fn command(out: &mut String, name: &str, argument: &str) {
    if !argument.is_empty() {
        put!(out, "\\{name}{{{argument}}}\n");
    }
}

/// Writes a command whose argument the package splits at semicolons.
fn list(out: &mut String, name: &str, items: impl Iterator<Item = String>) {
    command(out, name, &items.map(|item| item.replace(';', "\\symbol{59}")).collect::<Vec<_>>().join("; "));
}

/// What stands under the board. The twins of `article` are listed there.
fn terms(out: &mut String, twin: &Twin, article: Option<&Article>, speller: &Speller) {
    // The number of solutions belongs beside the stipulation, and the package prints remarks last.
    let (counts, notes): (Vec<_>, Vec<_>) = twin
        .other_notes()
        .iter()
        .partition(|note| note.tokens().any(|token| token == (Role::Term, "solutions")));
    let counts = counts.into_iter().map(|count| format!("\\newline {}", speller.phrase(count)));
    command(
        out,
        "stipulation",
        &counts.fold(speller.stipulation(&twin.stipulation), |all, count| all + &count),
    );
    // The words that qualify a condition are left as they are, so its name is too.
    let translated = |text: &String| {
        let row = CONDITIONS.exact(text, Language::English).filter(|_| speller.language != Language::English);
        escape(row.map_or(text, |row| row.word(speller.language)))
    };
    list(out, "condition", twin.conditions.iter().map(translated));
    let told = article.into_iter().flat_map(Article::told_twins).map(|twin| {
        let (label, change) = (speller.phrase(&Phrase::term(&twin.label)), speller.phrase(&twin.change));
        format!("{label} {change}").trim().to_owned()
    });
    list(out, "twins", told);
    list(out, "remark", notes.into_iter().map(|note| speller.phrase(note)));
}
