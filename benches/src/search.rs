//! Measures `find` and `duplicates` on a large archive, beside only reading it.

use std::path::Path;

use problemkit::formats::Reader;

use crate::measure::{Job, seconds};
use crate::{Outcome, collection, data};

const PROBLEMS: usize = 300_000;
const ROUNDS: usize = 3;
const QUERY: &str = "Author(\"*lorinc*\") OR Matrix(\"wKa1 bKc2 wRh1\") AND PCount(*) < 12";

pub fn print(root: &Path, given: Option<&Path>) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let file = scratch.path().join("archive.olv");
    match given {
        Some(given) => collection::as_olive(given, &file)?,
        None => data::generate(&file, 10_000_000)?,
    }
    // Each problem then has copies, which is the most that `duplicates` can have to print.
    let count = Reader::open(&file)?.flatten().filter(|entry| entry.is_record).count();
    let times = PROBLEMS.div_ceil(count.max(1));
    std::fs::write(&file, format!("{}\n", std::fs::read_to_string(&file)?).repeat(times))?;

    let binary = root.join("target/release/problemkit");
    let reading = Job::new(&[&binary, &"validate", &file]).finding_faults();
    let find = Job::new(&[&binary, &"find", &QUERY, &file]).finding_faults();
    let duplicates = Job::new(&[&binary, &"duplicates", &file]).finding_faults();
    let [read, found, grouped] = seconds(ROUNDS, [&reading, &find, &duplicates])?;
    println!("{} problems, which `validate` reads in {read:.1} s\n", count * times);
    println!("| | time | times as long as reading (bar 1.3) | peak MiB (bar 256) |\n|---|---|---|---|");
    for (name, job, time) in [("find", &find, found), ("duplicates", &duplicates, grouped)] {
        println!("| `{name}` | {time:.1} s | {:.2} | {:.0} |", time / read, job.peak_mib()?);
    }
    Ok(())
}
