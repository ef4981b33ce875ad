//! Hostile input: past a limit comes a `limit` finding, and below them all is done on a small stack.
//!
//! Nothing here is timed. The large inputs take a moment, and would take minutes if work were quadratic.
#![cfg(feature = "cli")]

use std::collections::BTreeSet;

use problemkit::formats::{Format, Reader, Writer};
use problemkit::model::Problem;
use problemkit::render::{self, Style};
use problemkit::{Finding, Limits, Options, rules};

const NAMESPACES: &str =
    "xmlns='http://www.sci.fi/~stniekat/pccc/2007/Problem/1/0' xmlns:x='urn:problemkit:extension:1'";
const MANY: usize = 10_000;
const RELEASE: &str = "<release id='r' type='initial'/>";
const KINGS: &str = "7k/8/8/8/8/8/8/K7 w - -";
const FEN4: &str = "R-0,0,0,0-0,0,0,0-0,0,0,0-0,0,0,0-0-";
const FEN4_BOARD: &str = "14/14/14/14/14/14/14/14/14/14/14/14/14/7,rK,6";
const OLIVE: &str = "---\nalgebraic: {white: [Ka1], black: [Kh8]}\n";
const POPEYE: &str = "BeginProblem\nPieces White Ka1 Black Kh8\nStipulation #2\n";

/// `text` so many times, with `@` as the count from 0, and `@+` as the next.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|n| text.replace("@+", &(n + 1).to_string()).replace('@', &n.to_string())).collect()
}

fn nested(depth: usize, open: &str, inside: &str, close: &str) -> String {
    open.repeat(depth) + inside + &close.repeat(depth)
}

/// A lone king. `twin` follows its position, and `twins` its twin.
fn problem(twin: &str, twins: &str) -> String {
    format!(
        "<problem {NAMESPACES}><piecedecls><piecedecl id='K' kind='king' color='white'/></piecedecls>\
         <release id='r' type='initial'><twin id='t0'><position id='p0'><pieces><addition piece='K'>\
         <plane dim='1' value='1'/><plane dim='2' value='1'/></addition></pieces></position>{twin}</twin>\
         {twins}</release></problem>"
    )
}

fn pgn(moves: &str) -> String {
    format!("[FEN \"{KINGS} 0 1\"]\n\n{moves} *\n")
}

/// The problems that were read, and all that reading and checking found.
fn checked(text: &str, limits: Limits) -> (Vec<Problem>, Vec<Finding>) {
    let mut options = Options::default();
    options.limits = limits;
    let (mut problems, mut findings) = (Vec::new(), Vec::new());
    for entry in Reader::new(text.as_bytes(), options).unwrap().map(Result::unwrap) {
        findings.extend(entry.findings);
        if let Some(problem) = entry.problem {
            findings.extend(
                rules::check(&problem).into_findings().into_iter().map(|finding| entry.source.place(finding)),
            );
            problems.push(problem);
        }
    }
    (problems, findings)
}

fn errors(text: &str, limits: Limits) -> Vec<&'static str> {
    let codes: BTreeSet<_> =
        checked(text, limits).1.iter().filter(|finding| finding.is_error()).map(Finding::code).collect();
    codes.into_iter().collect()
}

fn written(problems: &[Problem], format: Format) -> Option<String> {
    let mut writer = Writer::new(Vec::new(), format);
    for problem in problems {
        writer.write(problem).ok()?;
    }
    String::from_utf8(writer.finish().unwrap()).ok()
}

fn readable() -> impl Iterator<Item = Format> {
    Format::ALL.iter().copied().filter(|format| *format != Format::Csv)
}

/// A small input of each format.
fn samples() -> Vec<(Format, String)> {
    let mut samples = vec![(Format::Fen4, format!("{FEN4}{FEN4_BOARD}\n"))];
    let (problems, _) = checked(&format!("{KINGS} dm 2; c0 \"a remark\";"), Limits::default());
    let others = readable().filter(|format| *format != Format::Fen4);
    samples.extend(others.map(|format| (format, written(&problems, format).unwrap())));
    samples
}

#[test]
fn bombs_end_with_a_limit_finding() {
    let entities = numbered(12, "<!ENTITY e@+ '&e@;&e@;&e@;&e@;&e@;&e@;'>");
    let entities = format!("<!DOCTYPE problem [<!ENTITY e0 '{}'>{entities}]>", "a".repeat(1000));
    let board = |dimensions| {
        format!(
            "<problem {NAMESPACES}><x:board>{}</x:board>{RELEASE}</problem>",
            "<x:dimension size='255'/>".repeat(dimensions)
        )
    };
    let goal = nested(505, r#"{"goal":{"stipulation":"#, r#"{"goal":{"endstate":{"type":"mate"}}}"#, "}}");
    let bombs = [
        ("entities in text", entities.clone() + &problem("<solution><text>&e12;</text></solution>", "")),
        ("entities in a value", entities + &problem("", "<twin id='&e12;'/>")),
        ("elements", problem(&nested(100_000, "<stipulation>", "", "</stipulation>"), "")),
        ("unknown elements in a game", format!("<chessgame>{}", "<a>".repeat(100_000))),
        ("squares", board(4)),
        ("dimensions", board(10_000)),
        ("JSON", nested(100_000, "{\"field\":[", "", "]}")),
        (
            "JSON that only the model finds too deep",
            format!(
                "{{\"release\":[{{\"id\":\"r\",\"type\":\"initial\",\"twin\":[{{\"id\":\"a\",\"stipulation\":{goal}}}]}}]}}"
            ),
        ),
        ("YAML brackets", format!("{OLIVE}a: {}", nested(100_000, "[", "", "]"))),
        ("YAML blocks", format!("{OLIVE}a:\n{}b", "- ".repeat(100_000))),
        ("YAML aliases", format!("{OLIVE}a0: &a0 b\n{}", numbered(30, "a@+: &a@+ [*a@, *a@, *a@]\n"))),
        ("a chain of YAML aliases", format!("{OLIVE}a0: &a0 b\n{}", numbered(1000, "a@+: &a@+ [*a@]\n"))),
    ];
    for (name, text) in bombs {
        assert!(errors(&text, Limits::default()).contains(&"limit"), "{name}");
    }
}

#[test]
fn every_format_obeys_the_size_limits() {
    let changes: [fn(&mut Limits); 2] = [|limits| limits.value_size = 5, |limits| limits.record_size = 10];
    for (format, text) in samples() {
        assert_eq!(errors(&text, Limits::default()), [""; 0], "{format}");
        for change in changes {
            let mut limits = Limits::default();
            change(&mut limits);
            assert_eq!(errors(&text, limits.clone()), ["limit"], "{format}: {limits:?}");
        }
    }
}

#[test]
fn every_format_obeys_the_limit_on_moves_and_reads_on() {
    let (problems, _) = checked(&format!("{KINGS} dm 3; pv Kb1 Kg8 Ka1;"), Limits::default());
    let mut samples: Vec<_> = [Format::Xml, Format::Json, Format::Epd, Format::Pgn, Format::Olive]
        .map(|format| (2, written(&[problems[0].clone(), problems[0].clone()], format).unwrap()))
        .into();
    samples.push((1, written(&problems, Format::Game).unwrap()));
    samples.push((1, std::fs::read_to_string("examples/morphy.out").unwrap()));
    for (count, text) in samples {
        let mut limits = problemkit::play::Limits::default();
        limits.moves = 2;
        let entries: Vec<_> = Reader::new(text.as_bytes(), Options::default())
            .unwrap()
            .with_play_limits(limits)
            .flatten()
            .collect();
        assert_eq!(entries.len(), count, "{text}");
        for entry in entries {
            let limit = entry.findings.iter().find(|finding| finding.code() == "limit").expect(&text);
            assert!(
                entry.problem.is_none()
                    && limit.line().is_some()
                    && limit.help().unwrap().contains("`moves`")
            );
        }
    }
}

#[test]
fn xml_does_not_grow_with_the_square_of_the_depth() {
    let fields = nested(250, "<x:field name='a'>", "", "</x:field>");
    let deep = Problem::from_xml(&problem("", "").replace("</problem>", &(fields + "</problem>"))).unwrap();
    assert!(deep.to_xml().unwrap().lines().all(|line| line.len() - line.trim_start().len() <= 48));
}

#[test]
fn the_deepest_problem_fits_a_small_stack_in_every_format() {
    // One level is left for the root of a collection.
    let depth = Limits::default().depth - 1;
    let stipulation = nested(depth - 4, "<stipulation>", "<endstate type='mate'/>", "</stipulation>");
    let fields = nested(depth - 1, "<x:field name='a'>", "", "</x:field>");
    let text = problem(&stipulation, "").replace("</problem>", &(fields + "</problem>"));
    let (problems, findings) = checked(&text, Limits::default());
    assert_eq!((problems.len(), findings), (1, Vec::new()));
    for format in readable() {
        let read = written(&problems, format).map(|text| checked(&text, Limits::default()).0);
        assert!(
            !matches!(format, Format::Xml | Format::Json) || read.as_ref() == Some(&problems),
            "{format}"
        );
    }
    for &style in Style::ALL {
        render::show(&problems[0], style, &render::Options::default()).unwrap();
    }
}

#[test]
fn long_chains_and_wide_lists_are_read_and_checked() {
    let passes = numbered(MANY, "<move id='m@+' parent='m@' type='solution'/>");
    let line = format!(
        "<conditions><condition>Circe</condition></conditions><solution>{passes}<move id='m0' type='solution'/></solution>"
    );
    let prefixes = numbered(MANY, " xmlns:a@='urn:a@'");
    let inputs = [
        ("parents", problem(&line, "")),
        (
            "twins",
            problem(
                "",
                &numbered(
                    MANY,
                    "<twin id='t@+' base='t@'><position id='p@+' base='p@'><swapcolors/></position></twin>",
                ),
            ),
        ),
        (
            "positions after moves",
            problem(
                &line,
                &numbered(
                    MANY,
                    "<twin id='t@+'><position id='p@+'><aftermove twin='t0' move='m@'/></position></twin>",
                ),
            ),
        ),
        (
            "prefixes and problems",
            format!(
                "<problems {NAMESPACES}{prefixes}>{}</problems>",
                format!("<problem>{RELEASE}</problem>").repeat(MANY)
            ),
        ),
        ("a PGN line", pgn(&"Kb1 Kg8 Ka1 Kh8 ".repeat(MANY / 4))),
        ("PGN variations", pgn(&format!("Kb1 {}", nested(MANY, "(Ka2 ", "", ")")))),
        ("EPD operations", format!("{KINGS} {}", numbered(MANY, "a@ b; "))),
        ("FEN4 options", format!("{FEN4}{{{}'z':1}}-{FEN4_BOARD}", numbered(MANY, "'a@':1,"))),
        ("Popeye twins", format!("{POPEYE}{}EndProblem", "Twin Continued Rotate 90\n".repeat(MANY))),
        ("YAML keys", format!("{OLIVE}{}", numbered(MANY, "a@: b\n"))),
    ];
    for (name, text) in inputs {
        assert_eq!(errors(&text, Limits::default()), [""; 0], "{name}");
    }
}

#[test]
fn many_first_moves_are_written_as_epd() {
    let step = "<move id='m@' type='try'><change piece='K'><plane dim='1' value='1'/><plane dim='2' value='2'/></change></move>";
    let problem =
        Problem::from_xml(&problem(&format!("<solution>{}</solution>", numbered(MANY, step)), "")).unwrap();
    assert_eq!(written(&[problem], Format::Epd).unwrap().matches("Ka2").count(), MANY);
}

#[test]
fn a_flood_of_faults_is_cut_short() {
    let id = "a".repeat(50);
    let dangling = numbered(MANY, &format!("<move id='{id}@' parent='{id}-@' type='try'/>"));
    let floods = [
        ("dangling-keyref", problem(&format!("<solution>{dangling}</solution>"), "")),
        ("unexpected-attribute", problem(&format!("<solution{}/>", numbered(MANY, " a@=''")), "")),
        ("duplicate-key", problem("", &"<twin id='t0'/>".repeat(MANY))),
    ];
    for (code, text) in floods {
        let codes: Vec<_> = checked(&text, Limits::default()).1.iter().map(Finding::code).collect();
        assert_eq!(codes, [vec![code; Limits::default().findings], vec!["limit"]].concat());
    }
}

#[test]
fn what_the_fuzzers_found_is_refused_or_read_back() {
    let twin = "<twin id='b' base='t0'><conditions><condition>Ver</condition></conditions></twin>";
    let finds = [
        ("no piece and no stipulation", "authors: [Anonymous]\n"),
        ("an ambiguous condition", &problem("", twin)),
    ];
    for (name, text) in finds {
        let (problems, _) = checked(text, Limits::default());
        assert_eq!(problems.len(), 1, "{name}");
        for text in readable().filter_map(|format| written(&problems, format)) {
            let (read, findings) = checked(&text, Limits::default());
            assert!(!read.is_empty() && !findings.iter().any(Finding::is_error), "{name}: {text}");
        }
    }
}

#[test]
fn damaged_utf16_is_a_finding_and_not_a_failure_to_read() {
    for (format, text) in samples() {
        let text = format!("\u{FEFF}{text}").replace("UTF-8", "UTF-16");
        let bytes: Vec<_> = text.encode_utf16().chain([0xD800]).flat_map(u16::to_le_bytes).collect();
        let entries = Reader::with_format(&bytes[..], format, Options::default());
        let last = entries.flat_map(|entry| entry.unwrap().findings).last().unwrap();
        assert!(last.code().ends_with("syntax") && last.line() > Some(1), "{format}: {last}");
    }
}

#[test]
fn a_character_that_xml_cannot_hold_is_refused_by_every_writer() {
    let mut problem = Problem::from_xml(&problem("", "")).unwrap();
    problem.text = Some("\u{1b}[2J".to_owned());
    for &format in Format::ALL {
        assert_eq!(written(std::slice::from_ref(&problem), format), None, "{format}");
    }
}

#[test]
fn no_finding_quotes_a_control_character() {
    for (format, text) in samples() {
        for at in (0..text.len()).step_by(3) {
            let text = format!("{}\u{1b}\u{9b}{}", &text[..at], &text[at..]);
            for entry in Reader::with_format(text.as_bytes(), format, Options::default()) {
                for finding in entry.unwrap().findings {
                    assert!(!finding.to_string().contains(char::is_control), "{finding:?}");
                }
            }
        }
    }
}

#[test]
fn a_killed_conversion_leaves_the_old_file_whole() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.xml");
    std::fs::write(&path, "old").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_problemkit"));
    let mut child =
        command.args(["convert", "-", "--to", "xml", "-o"]).arg(&path).stdin(Stdio::piped()).spawn().unwrap();
    // A pipe holds far less than this, so the command is well under way when the write returns.
    let positions = format!("{KINGS} c0 \"{}\";\n", "a".repeat(2000)).repeat(500);
    child.stdin.as_mut().unwrap().write_all(positions.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "old");
}
