//! Puts a notation into a file that is otherwise sound, so that the whole search goes to its parser.

use problemkit::formats::{Format, Reader, Writer};
use problemkit::model::{Problem, Stipulation};

use crate::formats::exercise;
use crate::options;

/// Both sides can castle, promote and capture.
const DIAGRAM: &str = "algebraic:
  white: [Ke1, Qd1, Ra1, Rh1, Bc4, Sf3, Sc3, Pb7, Pe5, Pd2]
  black: [Ke8, Ra8, Rh8, Bg4, Sf6, Pd7, Pg2, Pc5]
";

/// A YAML string.
fn escaped(text: &str) -> String {
    format!("\"{}\"", text.chars().map(|c| format!("\\U{:08X}", u32::from(c))).collect::<String>())
}

fn first_problem(text: &[u8], format: Format) -> Option<Problem> {
    Reader::with_format(text, format, options()).find_map(|entry| entry.unwrap().problem)
}

fn stipulation_of(problem: &Problem) -> Option<&Stipulation> {
    problem.releases.first()?.twins.first()?.stipulation.as_ref()
}

/// Reads `text` as a stipulation in each format that spells one. What EPD prints must mean the same.
pub fn stipulation(text: &str) {
    let olive = format!("{DIAGRAM}stipulation: {}\n", escaped(text));
    exercise(Format::Olive, olive.as_bytes());
    let popeye = format!("BeginProblem\nPieces White Ka1 Black Kh8\nStipulation {text}\nEndProblem\n");
    exercise(Format::Popeye, popeye.as_bytes());
    let epd = format!("7k/8/8/8/8/8/8/K7 w - - Stipulation \"{text}\";");
    exercise(Format::Epd, epd.as_bytes());

    let Some(problem) = first_problem(epd.as_bytes(), Format::Epd) else { return };
    let mut writer = Writer::new(Vec::new(), Format::Epd);
    if writer.write(&problem).is_ok() {
        let written = writer.finish().unwrap();
        let back = first_problem(&written, Format::Epd).expect("our EPD is read");
        assert_eq!(stipulation_of(&back), stipulation_of(&problem), "{}", String::from_utf8_lossy(&written));
    }
}

/// The first line of `text` is a stipulation, and the rest its solution.
pub fn solution(text: &str) {
    let (stipulation, solution) = text.split_once('\n').unwrap_or(("#2", text));
    let olive = format!("{DIAGRAM}stipulation: {}\nsolution: {}\n", escaped(stipulation), escaped(solution));
    exercise(Format::Olive, olive.as_bytes());
}
