//! Takes an input of one format through everything that a user can do with it.

use problemkit::formats::{Format, Reader, Writer};
use problemkit::model::Problem;
use problemkit::render::{self, Style};
use problemkit::{SourceMap, play, rules};

use crate::{assert_printable, has_errors, options};

/// Reads `data` as `format`, and then checks, shows and converts its first few problems.
pub fn exercise(format: Format, data: &[u8]) {
    drop(Reader::new(data, options()));
    exercise_entries(Reader::with_format(data, format, options()), data.len());
}

/// `choice` picks the style and the format to write: doing all on every run would slow the search.
pub fn exercise_entries(reader: Reader, choice: usize) {
    let mut limits = play::Limits::default();
    limits.moves = 2000;
    for (index, entry) in reader.with_play_limits(limits).enumerate() {
        let entry = entry.expect("a slice can be read");
        assert_printable(&entry.findings);
        if let Some(problem) = entry.problem.filter(|_| index < 3) {
            check(&problem, &entry.source);
            show(&problem, Style::ALL[choice / Format::ALL.len() % Style::ALL.len()]);
            convert(&problem, Format::ALL[choice % Format::ALL.len()]);
        }
    }
}

fn check(problem: &Problem, source: &SourceMap) {
    let mut limits = play::Limits::default();
    limits.findings = options().limits.findings;
    let findings = rules::check_with(problem, &limits).into_findings();
    assert_printable(&findings.into_iter().map(|finding| source.place(finding)).collect::<Vec<_>>());
}

fn show(problem: &Problem, style: Style) {
    match render::show(problem, style, &render::Options::default()) {
        Err(error) => assert_printable(error.findings()),
        Ok(text) if style == Style::Text => {
            assert!(
                !text.contains(|c: char| c.is_control() && c != '\n'),
                "a raw control character: {text:?}"
            );
        }
        Ok(svg) if style == Style::Svg => {
            xsdkit_runtime::__private::tree::Tree::parse(svg.as_bytes(), &options())
                .expect("SVG is well-formed");
        }
        Ok(_) => {}
    }
}

/// What we write we must read, and XML and JSON must give back the same problem.
fn convert(problem: &Problem, format: Format) {
    let mut writer = Writer::new(Vec::new(), format);
    let is_lossless = matches!(format, Format::Xml | Format::Json);
    match writer.write(problem) {
        Ok(dropped) => assert_printable(&dropped),
        Err(error) => {
            assert!(!is_lossless, "{format} refuses a problem that was read: {error}");
            return assert_printable(error.findings());
        }
    }
    let text = String::from_utf8(writer.finish().unwrap()).expect("we write UTF-8");
    // A table is not read, and a page shows less than it takes to build every problem again.
    if matches!(format, Format::Csv | Format::Latex) {
        return;
    }
    let reader = Reader::new(text.as_bytes(), options())
        .unwrap_or_else(|error| panic!("our {format} is not recognised: {error}\n{text}"));
    // An EPD line with no operation is also a FEN, and so are the dialects of Forsyth notation.
    let is_dialect = matches!(format, Format::Forsyth | Format::Xfen | Format::Ffen);
    let may_be_fen = is_dialect || format == Format::Epd;
    assert!(reader.format() == format || may_be_fen && reader.format() == Format::Fen, "{text}");
    let reader = if is_dialect { Reader::with_format(text.as_bytes(), format, options()) } else { reader };
    let mut read = Vec::new();
    for entry in reader.map(Result::unwrap) {
        assert!(
            !has_errors(&entry.findings),
            "our {format} is not read: {}\n{text}",
            problemkit::Error::from(entry.findings)
        );
        read.extend(entry.problem);
    }
    assert!(!read.is_empty(), "our {format} holds no problem:\n{text}");
    assert!(
        !is_lossless || read == std::slice::from_ref(problem),
        "our {format} changes the problem:\n{text}"
    );
}
