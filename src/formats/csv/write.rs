//! Writes cells so that a spreadsheet takes each for what it is.

use xsdkit_runtime::diagnostics::printable;

use super::HEADING;
use crate::formats::codec::Export;
use crate::formats::common::dropped::Dropped;
use crate::model::Problem;
use crate::{Finding, Limits, play, render};

/// Excel's limit, in units of UTF-16, less room for a guard and an ellipsis.
const LONGEST_CELL: usize = 32_760;
/// What starts a formula. Some locales take the wide forms too.
const FORMULA: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

#[derive(Default)]
pub(super) struct Table {
    is_open: bool,
    limits: play::Limits,
}

impl Export for Table {
    fn write(&mut self, problem: &Problem, out: &mut String) -> Result<Vec<Finding>, Vec<Finding>> {
        let mut cells = render::table::row(problem, &self.limits)
            .map_err(|refusal| vec![refusal])?
            .map(|it| guarded(&it));
        let mut dropped = Dropped::nothing("CSV");
        dropped.add_if(problem.releases.len() > 1, "all releases but the last");
        for cell in &mut cells {
            dropped.add_if(shorten(cell), "the end of a text that is too long for a cell");
        }
        self.finish(out);
        let quoted = cells
            .map(|cell| if cell.is_empty() { cell } else { format!("\"{}\"", cell.replace('"', "\"\"")) });
        out.extend([&quoted.join(","), "\r\n"]);
        Ok(dropped.into_warnings())
    }

    fn set_limits(&mut self, _: &Limits, play: &play::Limits) {
        self.limits = play.clone();
    }

    /// Even an empty table has its heading. Without the mark, Excel does not read UTF-8.
    fn finish(&mut self, out: &mut String) {
        if !std::mem::replace(&mut self.is_open, true) {
            out.extend(["\u{FEFF}", HEADING, "\r\n"]);
        }
    }
}

/// `text`, with an apostrophe wherever a spreadsheet could start a formula or see a date.
fn guarded(text: &str) -> String {
    let is_integer =
        |text: &str| text.len() < 16 && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    // `1-2` would be a date, and the move `1.e4` the number 10000.
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit())
        && (text.parse::<f64>().is_ok() || text.chars().all(|c| c.is_ascii_digit() || "-/.,:% ".contains(c)));
    let mut cell = String::from(if is_numeric && !is_integer(text) { "'" } else { "" });
    let lines = text.lines().map(|line| printable(&line.replace('\t', " ")).into_owned());
    // Where semicolons part the columns, the quotes do not hold, and any of these starts a cell.
    for part in lines.collect::<Vec<_>>().join("\n").split_inclusive([';', '\n']) {
        if part.trim_start_matches(|c: char| c.is_whitespace() || c == '"').starts_with(FORMULA) {
            cell.push('\'');
        }
        cell.push_str(part);
    }
    cell
}

/// Cuts a cell that is too long, and says whether it was.
fn shorten(cell: &mut String) -> bool {
    let mut units = 0;
    let past = cell.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > LONGEST_CELL
    });
    past.inspect(|(end, _)| cell.replace_range(*end.., "…")).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::common::testing::{TWO_MOVER, write};
    use crate::formats::csv::CODEC;

    #[test]
    fn no_text_becomes_a_formula_or_a_date() {
        let cases = [
            ("=2", "'=2"),
            ("\t +cmd|'x'", "'  +cmd|'x'"),
            ("@SUM(A1)", "'@SUM(A1)"),
            ("＝1", "'＝1"),
            ("a;=1+1\r\n-b", "a;'=1+1\n'-b"),
            ("1-2", "'1-2"),
            ("007", "'007"),
            ("1.e4", "'1.e4"),
            ("1856", "1856"),
            ("h=2", "h=2"),
            ("9+7", "9+7"),
        ];
        for (text, expected) in cases {
            assert_eq!(guarded(text), expected);
        }
    }

    #[test]
    fn a_row_has_a_cell_for_each_column() {
        let mut problem = Problem::from_xml(TWO_MOVER).unwrap();
        problem.text = Some("\"A\", b".to_owned());
        problem.remarks = vec!["é".repeat(40_000)];
        let (text, warning) = write(&CODEC, &problem).unwrap();
        assert!((CODEC.sniff)(&text) && text.ends_with("é…\"\r\n") && warning.contains("too long"));
        assert!(text.contains(r#","Thomas Taverner","""A"", b","#) && text.contains("1.Rh1!"));
        let unquoted: String = text.split('"').step_by(2).collect();
        assert!(unquoted.lines().map(|row| row.split(',').count()).eq([render::table::COLUMNS; 2]));
    }
}
