//! The rows of a solution, in columns.

use super::{BOLD, Ink, Terminal, WIDTH};
use crate::render::layout::{Row, Token};
use crate::render::prose::{char_columns, columns, put, wrap};

const INDENT: usize = 2;
/// A longer list of defences does not push its neighbours' answers to the right.
const WIDEST_HEAD: usize = 32;
const COMMENT: Ink = "3";

impl Terminal<'_> {
    pub(super) fn rows(&mut self, rows: &[Row], margin: usize) {
        for siblings in rows.chunk_by(|a, b| a.indent == b.indent) {
            let column = siblings.iter().filter_map(aligned_head).max().filter(|_| siblings.len() > 1);
            for row in siblings {
                let padding = column.zip(aligned_head(row)).map_or(0, |(column, head)| column - head + 1);
                self.row(row, margin + row.indent * INDENT, padding);
            }
        }
    }

    fn row(&mut self, row: &Row, margin: usize, padding: usize) {
        put!(self.out, "{:margin$}", "");
        let (mut used, mut gap) = (margin, 0);
        for (place, token) in row.tokens.iter().enumerate() {
            if Some(place) == row.head {
                gap += padding;
            }
            for (word, ink) in words(token) {
                if gap > 0 && used + gap + columns(&word) > WIDTH {
                    self.out.push('\n');
                    // A long line of play reads as a paragraph; anything else hangs under its start.
                    (used, gap) = (0, if margin == 0 { 0 } else { margin + 2 * INDENT });
                }
                put!(self.out, "{:gap$}", "");
                self.inked(ink, &word);
                (used, gap) = (used + gap + columns(&word), 1);
            }
        }
        self.out.push('\n');
    }
}

/// The width of the moves that open a row, if what answers them is to stand in a column.
fn aligned_head(row: &Row) -> Option<usize> {
    let (head, answers) = row.tokens.split_at(row.head?);
    let width = head.iter().flat_map(words).map(|(word, _)| columns(&word) + 1).sum();
    (!answers.is_empty() && width <= WIDEST_HEAD).then_some(width)
}

fn words(token: &Token) -> Vec<(String, Ink)> {
    match token {
        Token::Word(word) => vec![(word.to_string(), "")],
        Token::Move(shown) => {
            vec![(
                format!("{}{}{}", shown.open, shown.text, shown.close),
                if shown.is_key { BOLD } else { "" },
            )]
        }
        Token::Comment(comment) if comment == "zugzwang" => vec![(comment.clone(), "")],
        Token::Comment(comment) => {
            let braced = format!("{{{comment}}}");
            let words = braced.split(' ').flat_map(|word| wrap(word, WIDTH / 2, char_columns));
            words.map(|word| (word, COMMENT)).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::MoveType;
    use crate::render::layout::{Solution, Step};

    /// Reads `0k:a 1v:b`: each move's depth, role and text.
    fn solution(outline: &str) -> Solution {
        let (mut steps, mut path) = (Vec::<Step>::new(), Vec::<(usize, u64)>::new());
        for word in outline.split(' ') {
            let (head, text) = word.split_once(':').unwrap();
            let (depth, role) = head.split_at(head.len() - 1);
            path.truncate(depth.parse().unwrap());
            let (role, plies) = match role {
                "k" => (MoveType::Solution, 1),
                "t" => (MoveType::Try, 1),
                "r" => (MoveType::Refutation, 1),
                "s" => (MoveType::Set, 2),
                "d" => (MoveType::Threat, 2),
                _ => (MoveType::Variation, 1),
            };
            let ply = path.last().map_or(0, |(_, ply)| *ply) + plies;
            steps.push(Step {
                parent: path.last().map(|(parent, _)| *parent),
                role,
                number: ply.div_ceil(2),
                opens_number: ply % 2 == 1,
                text: text.to_owned().into(),
                comment: None,
                is_key: false,
                changes: Vec::new(),
                piece_notes: None,
            });
            path.push((steps.len() - 1, ply));
        }
        Solution { steps, text: Vec::new() }
    }

    #[test]
    fn trees_are_laid_out_as_in_a_magazine() {
        let cases = [
            ("0k:a 1k:b 2k:c 3k:d 0k:e 1k:f", "1.a b 2.c d\n1.e f\n"),
            ("0k:a 1k:b 2k:c 1k:d 2k:e", "1.a\n  1...b  2.c\n  1...d  2.e\n"),
            ("0k:K 1v:a 2v:A 1v:b 2v:B 1v:c 2v:A", "1.K\n  1...a, c  2.A\n  1...b     2.B\n"),
            ("0k:a 1k:b 2k:c 1k:d 2k:c", "1.a\n  1...b, d 2.c\n"),
            ("0k:K 1v:a 2v:A 2v:B", "1.K a 2.A, B\n"),
            ("0k:K 1v:a 2v:A 1d:T 1d:U", "1.K (2.T, U) 1...a 2.A\n"),
            ("0k:K 1d:T 2v:t 3v:U", "1.K (2.T t 3.U)\n"),
            ("0k:K 1d:T 2v:t 3v:U 2v:u 3v:V", "1.K\n  threat: 2.T\n    2...t  3.U\n    2...u  3.V\n"),
            ("0t:X 1r:x 1v:a 2v:A", "1.X\n  1...a  2.A\n  but 1...x\n"),
            ("0k:K 0t:X 1r:x 0s:a 1v:A 0t:Y 1r:x", "1...a 2.A\n1.X, Y but 1...x\n1.K\n"),
        ];
        for (outline, expected) in cases {
            let mut out = String::new();
            for phase in solution(outline).phases() {
                Terminal { out: &mut out, color: false }.rows(&phase.rows, 0);
            }
            assert_eq!(out, expected, "{outline}");
        }
    }

    #[test]
    fn every_move_of_any_tree_is_printed_once_and_as_itself() {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..500 {
            let mut deepest = 0;
            let words = (0..random.usize(1..40)).map(|_| {
                let depth = random.usize(0..=deepest);
                deepest = depth + 1;
                let role = random.choice(["k", "t", "r", "s", "d", "v", "v", "v", "v"]).unwrap();
                format!("{depth}{role}:{}", random.char('a'..='b'))
            });
            let outline = words.collect::<Vec<_>>().join(" ");
            let solution = solution(&outline);
            let mut printed = Vec::new();
            for token in solution.phases().into_iter().flat_map(|phase| phase.rows).flat_map(|row| row.tokens)
            {
                let Token::Move(shown) = token else { continue };
                assert!(
                    shown.steps.iter().all(|step| shown.text.ends_with(solution.steps[*step].text.as_str())),
                    "{outline}"
                );
                printed.extend(shown.steps);
            }
            printed.sort_unstable();
            assert!(printed.into_iter().eq(0..solution.steps.len()), "{outline}");
        }
    }
}
