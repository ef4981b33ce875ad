//! The command line. Doc comments here are its help.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use xsdkit_cli::arguments::{Destination, FindingStyle, SchemaOptions};
use xsdkit_cli::generate::Generate;
use xsdkit_cli::resources::{Resources, parse_size};

use super::limits::AllLimits;
use super::search::{duplicates, find, similar};
use crate::formats::Format;
use crate::rules::Knight;
use crate::solve::Solver;
use crate::{Encoding, Finding};

/// Validate, check, test, solve, replay, convert and show chess problems.
#[derive(Parser)]
#[command(
    name = "problemkit",
    version,
    after_help = "\
Examples:
  problemkit check collection.olv
  problemkit test two-mover.xml
  problemkit show two-mover.xml
  py problem.inp | problemkit convert - --to xml -o problem.xml

A FILE may be a folder, or - for standard input. Its content decides its format.
Exit status: 0 clean or warnings only, 1 faults in the input, 2 a bad call, file or schema."
)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check files against the schema only
    #[command(after_help = "\
Examples:
  problemkit validate problems/
  problemkit validate --schema gpx.xsd track.gpx
  problemkit validate --schema mine.xsd          checks the schema itself")]
    Validate(Validate),
    /// Check the schema, replay every twin and move, and apply the orthodox rules
    #[command(after_help = "\
Examples:
  problemkit check --show two-mover.xml
  problemkit check --format json collection.olv > findings.jsonl")]
    Check(Check),
    /// Solve every twin to see whether it is sound, and whether its written solution is right
    #[command(after_help = "\
Examples:
  problemkit test two-mover.xml
  problemkit test collection.olv --timeout 10 -o collection.olv      stores the verdicts

Exit status: 1 if a twin is unsound or the input has faults. An untested twin is only a warning.")]
    Test(Test),
    /// Write problems with their full solutions
    #[command(after_help = "\
Examples:
  problemkit solve two-mover.xml --tries --set-play
  problemkit solve mates.epd --keys --to pgn -o mates.pgn

Exit status: 1 if a twin has no solution, or could not be solved to the end.")]
    Solve(Solve),
    /// Print a line of play and the position that it leads to
    #[command(after_help = "\
Examples:
  problemkit replay two-mover.xml
  problemkit replay twins.xml --twin b --start --format fen")]
    Replay(Replay),
    /// Write problems in another format
    #[command(after_help = "\
Examples:
  problemkit convert mates.epd --to pgn -o mates.pgn
  problemkit convert problem.inp problem.out --to olive      merges Popeye's input and output")]
    Convert(Convert),
    /// Draw diagrams and lay out solutions
    #[command(after_help = "\
Examples:
  problemkit show two-mover.xml
  problemkit show collection.olv --format html -o collection.html")]
    Show(Show),
    /// List the problems that match a query
    #[command(after_help = "\
Examples:
  problemkit find 'Author(\"Loyd\") AND Stip(\"^#2$\") AND PCount(*) < 8' archive/
  problemkit find 'Matrix(\"wKc8 bKa8 wPb6\") OR Albino' archive/ --to olive -o hits.olv")]
    Find(find::Find),
    /// Group the problems whose positions are equal, shifted, mirrored or turned
    #[command(after_help = "\
Example:
  problemkit duplicates archive/")]
    Duplicates(duplicates::Duplicates),
    /// Rank possible anticipations by how few pieces differ
    #[command(after_help = "\
Example:
  problemkit similar new.olv --in archive/")]
    Similar(similar::Similar),
    /// Write the Rust types of an XML Schema
    #[command(after_help = "\
Examples:
  problemkit generate gpx.xsd -o src/gpx.rs
  problemkit generate gpx.xsd -o src/gpx.rs --check")]
    Generate(Box<Generate>),
    /// Print a shell's completion script
    #[command(after_help = "\
Example:
  problemkit completions bash > ~/.local/share/bash-completion/completions/problemkit")]
    Completions { shell: clap_complete::Shell },
}

pub(super) type Settings = Resources<AllLimits>;

pub(super) fn format_parser() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.iter().map(|format| format.as_str())).try_map(|name| name.parse())
}

fn encoding_parser(label: &str) -> Result<Encoding, String> {
    label.parse().map_err(|unknown: Finding| unknown.help().unwrap_or(unknown.message()).to_owned())
}

#[derive(Args)]
pub(super) struct InputOptions {
    /// The format of the input [default: by its content]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    pub from: Option<Format>,
    /// The encoding of input that does not name its own, as in windows-1251 [default: UTF-8, or a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding_parser)]
    pub encoding: Option<Encoding>,
}

#[derive(Args)]
pub(super) struct Files {
    /// Files, folders, or - for standard input
    #[arg(value_name = "FILE", required = true)]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub input: InputOptions,
}

#[derive(Args)]
pub(super) struct Validate {
    /// Files, folders, or - for standard input
    #[arg(value_name = "FILE", required_unless_present = "schemas")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub input: InputOptions,
    /// Use this XML Schema in place of ours (may be repeated)
    #[arg(long = "schema", value_name = "XSD", conflicts_with_all = ["from", "encoding"])]
    pub schemas: Vec<PathBuf>,
    #[command(flatten)]
    pub schema_options: SchemaOptions,
    /// How to print findings
    #[arg(long, value_enum, default_value = "human")]
    pub format: FindingStyle,
}

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    pub files: Files,
    /// How to print findings
    #[arg(long, value_enum, default_value = "human")]
    pub format: FindingStyle,
    /// Also print each problem, with its moves as they were replayed
    #[arg(long, conflicts_with = "format")]
    pub show: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum SolverName {
    /// The built-in solver for orthodox problems, and Popeye for the rest
    Auto,
    /// Run no other program
    Builtin,
    /// Popeye for everything
    Popeye,
}

impl From<SolverName> for Solver {
    fn from(name: SolverName) -> Self {
        match name {
            SolverName::Auto => Self::Auto,
            SolverName::Builtin => Self::Builtin,
            SolverName::Popeye => Self::Popeye,
        }
    }
}

fn time_parser(text: &str) -> Result<Duration, String> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let with_unit = units.into_iter().find_map(|(unit, seconds)| Some((text.strip_suffix(unit)?, seconds)));
    let (number, unit) = with_unit.unwrap_or((text, 1.0));
    let time = number.parse::<f64>().ok().and_then(|number| Duration::try_from_secs_f64(number * unit).ok());
    time.ok_or_else(|| "expected seconds, or a time such as 500ms, 10m or 2h".to_owned())
}

/// A bare number of bytes is far more likely meant as megabytes than to be obeyed.
fn memory_parser(text: &str) -> Result<usize, String> {
    let bytes = parse_size(text)?;
    if bytes < 64 << 10 { Err("the least is 64K: give a unit, as in 512M".to_owned()) } else { Ok(bytes) }
}

#[derive(Args)]
#[command(next_help_heading = "Solver")]
pub(super) struct SolverOptions {
    /// Which solver to use
    #[arg(long, value_enum, default_value = "auto")]
    pub solver: SolverName,
    /// The program Popeye [default: py on the PATH]
    #[arg(long, value_name = "FILE")]
    pub popeye: Option<PathBuf>,
    /// The time for each twin: seconds, or as in 500ms, 10m or 2h. 0 is no limit
    #[arg(long, value_name = "TIME", value_parser = time_parser, default_value = "60")]
    pub timeout: Duration,
    /// The most memory for the solvers' tables, in all
    #[arg(long, value_name = "SIZE", value_parser = memory_parser, default_value = "256M")]
    pub memory: usize,
}

#[derive(Args)]
pub(super) struct Test {
    #[command(flatten)]
    pub files: Files,
    /// How to print findings
    #[arg(long, value_enum, default_value = "human")]
    pub format: FindingStyle,
    /// Write the problems with their verdicts to this file, which may be the input
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The format of that file [default: by its name, or else that of the input]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser(), requires = "output")]
    pub to: Option<Format>,
    #[command(flatten)]
    pub solver: SolverOptions,
}

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    pub files: Files,
    /// Stop at the keys, or at the lines of help and series play
    #[arg(long)]
    pub keys: bool,
    /// Add the set play
    #[arg(long)]
    pub set_play: bool,
    /// Add the tries that have one refutation
    #[arg(long)]
    pub tries: bool,
    /// The format to write [default: text, as show prints it]
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    pub to: Option<Format>,
    /// The knight's letter in text
    #[arg(long, value_enum, ignore_case = true, value_name = "LETTER", default_value = "s")]
    pub knight: KnightLetter,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub solver: SolverOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum KnightLetter {
    /// As problemists write it
    S,
    /// As players do
    N,
}

impl From<KnightLetter> for Knight {
    fn from(letter: KnightLetter) -> Self {
        match letter {
            KnightLetter::S => Self::S,
            KnightLetter::N => Self::N,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum PositionStyle {
    /// The moves and a diagram
    Text,
    /// FEN, or FEN4 for a four-player board
    Fen,
    /// The pieces on the board
    Json,
}

#[derive(Args)]
pub(super) struct Replay {
    /// A file, or - for standard input
    #[arg(value_name = "FILE")]
    pub path: PathBuf,
    #[command(flatten)]
    pub input: InputOptions,
    /// The problem's id, or else its number in the file [default: the first]
    #[arg(long, value_name = "ID")]
    pub problem: Option<String>,
    /// The twin's id [default: that of --move, or else the first]
    #[arg(long, value_name = "ID")]
    pub twin: Option<String>,
    /// Stop after this move [default: the end of the first solution line]
    #[arg(long = "move", value_name = "ID")]
    pub last_move: Option<String>,
    /// Stop before any move
    #[arg(long, conflicts_with = "last_move")]
    pub start: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: PositionStyle,
    /// The knight's letter
    #[arg(long, value_enum, ignore_case = true, value_name = "LETTER", default_value = "s")]
    pub knight: KnightLetter,
}

#[derive(Args)]
pub(super) struct Convert {
    #[command(flatten)]
    pub files: Files,
    /// The format to write
    #[arg(long, value_name = "FORMAT", value_parser = format_parser())]
    pub to: Format,
    #[command(flatten)]
    pub destination: Destination,
    #[command(flatten)]
    pub latex: super::typesetting::LatexOptions,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ShowStyle {
    /// For the terminal
    Text,
    /// Diagrams to print
    Svg,
    /// One page, on which the solutions can be played through
    Html,
}

#[derive(Args)]
pub(super) struct Show {
    #[command(flatten)]
    pub files: Files,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    pub format: ShowStyle,
    /// Show only the twin with this id
    #[arg(long, value_name = "ID")]
    pub twin: Option<String>,
    /// Leave the solutions out
    #[arg(long)]
    pub no_solution: bool,
    /// The knight's letter
    #[arg(long, value_enum, ignore_case = true, value_name = "LETTER", default_value = "s")]
    pub knight: KnightLetter,
    #[command(flatten)]
    pub destination: Destination,
}
