//! Shows problems as problemists expect them: in a terminal, in print and on a web page.
//!
//! ```
//! use problemkit::model::Problem;
//! use problemkit::render::{self, Options, Style};
//!
//! let problem = Problem::from_path("examples/two-mover.xml")?;
//! let text = render::show(&problem, Style::Text, &Options::default())?;
//! assert!(text.starts_with("Thomas Taverner") && text.contains("1.Rh1!"));
//! # Ok::<(), problemkit::Error>(())
//! ```

mod article;
mod diagram;
mod html;
pub(crate) mod latex;
mod layout;
mod phrase;
mod prose;
mod svg;
pub(crate) mod table;
mod text;

use std::fmt;
use std::io::{self, Write};
use std::str::FromStr;

use xsdkit_runtime::diagnostics::{one_of, quoted};

use crate::model::Problem;
use crate::play::Limits;
use crate::rules::Knight;
use crate::{Error, Finding};
use html::Page;
use svg::Sheet;
use text::Terminal;

/// What to show problems as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Diagrams and solutions for a terminal.
    Text,
    /// Diagrams for print, without solutions. Several make a sheet.
    Svg,
    /// A self-contained page on which the reader plays through the solutions.
    Html,
}

impl Style {
    /// Every style.
    pub const ALL: &[Self] = &[Self::Text, Self::Svg, Self::Html];

    /// `"text"`, `"svg"` or `"html"`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Svg => "svg",
            Self::Html => "html",
        }
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Style {
    type Err = Finding;

    fn from_str(name: &str) -> Result<Self, Finding> {
        Self::ALL.iter().copied().find(|style| style.as_str() == name).ok_or_else(|| {
            let names = one_of(Self::ALL.iter().map(|style| style.as_str()));
            Finding::error("unknown-format", format!("{} is not one of {names}", quoted(name)))
        })
    }
}

/// What to show, and how. Start from [`Options::default`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The knight's letter: S by default, as problemists write it. Where a fairy piece has that
    /// letter, as the nightrider has N, the other is used.
    pub knight: Knight,
    /// Whether text has ANSI colours. They add nothing that the characters do not say.
    pub color: bool,
    /// The id of the only twin to show, on a diagram of its own. By default all are shown.
    pub twin: Option<String>,
    /// Whether to show solutions, and the remarks that might give them away. On by default.
    pub solution: bool,
    /// The title of an HTML page.
    pub title: Option<String>,
    /// What replaying a problem may cost.
    pub limits: Limits,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            knight: Knight::S,
            color: false,
            twin: None,
            solution: true,
            title: None,
            limits: Limits::default(),
        }
    }
}

/// Writes any number of problems as one document.
///
/// Text and HTML are written as each problem is added. An SVG sheet is written by
/// [`finish`](Self::finish), since its size comes first.
///
/// ```
/// use problemkit::model::Problem;
/// use problemkit::render::{Options, Renderer, Style};
///
/// let mut page = Renderer::new(Vec::new(), Style::Html, Options::default());
/// for file in ["examples/two-mover.xml", "examples/circe-twins.xml"] {
///     page.add(&Problem::from_path(file)?)?;
/// }
/// assert!(page.finish()?.ends_with(b"</html>\n"));
/// # Ok::<(), problemkit::Error>(())
/// ```
#[must_use = "the document is complete only after `finish`"]
pub struct Renderer<W> {
    out: W,
    document: Document,
}

impl<W: Write> Renderer<W> {
    /// Starts a document. Nothing is written yet.
    pub fn new(out: W, style: Style, options: Options) -> Self {
        Self { out, document: Document::new(style, options) }
    }

    /// Adds a problem. Its moves need not be legal, only playable.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] says why the problem cannot be shown. Nothing of it has been written,
    /// and more problems may be added. [`Error::Io`] is a failure of the output.
    pub fn add(&mut self, problem: &Problem) -> Result<(), Error> {
        self.document.add(problem)?;
        Ok(self.out.write_all(std::mem::take(&mut self.document.unwritten).as_bytes())?)
    }

    /// Completes the document, flushes the output and hands it back.
    ///
    /// # Errors
    ///
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.out.write_all(self.document.finish().as_bytes())?;
        self.out.flush()?;
        Ok(self.out)
    }
}

impl<W> fmt::Debug for Renderer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("options", &self.document.options).finish_non_exhaustive()
    }
}

/// One problem as a whole document.
///
/// # Errors
///
/// [`Error::Invalid`] if a position or move cannot be played, or is too large to draw.
pub fn show(problem: &Problem, style: Style, options: &Options) -> Result<String, Error> {
    let mut document = Document::new(style, options.clone());
    document.add(problem)?;
    Ok(document.finish())
}

/// The moves that lead to the move `last` of a twin, and the board after them, as text.
/// Without a move it is the twin's starting position.
///
/// ```
/// use problemkit::model::Problem;
/// use problemkit::render::{self, Options};
///
/// let problem = Problem::from_path("examples/two-mover.xml")?;
/// let text = render::line(&problem, "a", Some("m1"), &Options::default())?;
/// assert!(text.starts_with("1.Rh1! zugzwang 1...Be7 2.e3#\n"));
/// # Ok::<(), problemkit::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Invalid`] if there is no such twin, it has no such move, or the line cannot be played.
pub fn line(problem: &Problem, twin: &str, last: Option<&str>, options: &Options) -> Result<String, Error> {
    line_in(&crate::play::Play::with_limits(problem, &options.limits)?, twin, last, options)
}

/// As [`line()`], for a problem that is already resolved.
pub(crate) fn line_in(
    play: &crate::play::Play,
    twin: &str,
    last: Option<&str>,
    options: &Options,
) -> Result<String, Error> {
    let mut out = String::new();
    Terminal { out: &mut out, color: options.color }.line(&article::line(play, twin, last, options)?);
    Ok(out)
}

struct Document {
    medium: Medium,
    options: Options,
    unwritten: String,
}

enum Medium {
    Text { is_blank: bool },
    Svg(Sheet),
    Html(Page),
}

impl Document {
    fn new(style: Style, mut options: Options) -> Self {
        let mut unwritten = String::new();
        let medium = match style {
            Style::Text => Medium::Text { is_blank: true },
            Style::Svg => {
                options.solution = false;
                Medium::Svg(Sheet::default())
            }
            Style::Html => Medium::Html(Page::open(&mut unwritten, options.title.as_deref())),
        };
        Self { medium, options, unwritten }
    }

    fn add(&mut self, problem: &Problem) -> Result<(), Error> {
        let articles = article::articles(problem, &self.options)?;
        match &mut self.medium {
            Medium::Text { is_blank } => {
                let mut terminal = Terminal { out: &mut self.unwritten, color: self.options.color };
                for article in &articles {
                    if !std::mem::take(is_blank) {
                        terminal.separator();
                    }
                    terminal.article(article);
                }
            }
            Medium::Svg(sheet) => sheet.add(&articles)?,
            Medium::Html(page) => articles.iter().for_each(|article| page.add(&mut self.unwritten, article)),
        }
        Ok(())
    }

    fn finish(mut self) -> String {
        match self.medium {
            Medium::Text { .. } => {}
            Medium::Svg(sheet) => sheet.finish(&mut self.unwritten),
            Medium::Html(_) => Page::close(&mut self.unwritten),
        }
        self.unwritten
    }
}
