mod positions;
mod queries;

use crate::formats::Reader;
use crate::model::Problem;

fn problem(text: &str) -> Problem {
    let entry = Reader::new(std::io::Cursor::new(text.to_owned()), Default::default())
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(entry.findings, [], "{text}");
    entry.problem.unwrap()
}
