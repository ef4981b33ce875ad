//! Measures every row, and prints it beside its bar.

use std::path::Path;

use problemkit::formats::Format;

use crate::Outcome;
use crate::collection::{Collection, as_olive, convert};
use crate::data;
use crate::measure::{Job, seconds};

const SIZE: usize = 50_000_000;
const ROUNDS: usize = 5;
/// What a second core adds varies most on a shared machine.
const CORE_ROUNDS: usize = 21;
const SMALL_ROUNDS: usize = 101;

/// Prints how many times as fast as `theirs` we are.
fn compare(what: &str, ours: f64, baseline: &str, theirs: f64, bar: f64) {
    let time = |seconds: f64| {
        if seconds < 0.1 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
    };
    let verdict = if theirs / ours >= bar { "" } else { " (missed)" };
    println!(
        "| {what} | {} | {baseline} | {} | {:.2} | {bar}{verdict} |",
        time(ours),
        time(theirs),
        theirs / ours
    );
}

pub fn print(root: &Path, given: Option<&Path>) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let [seeded, file, olive, olive_as_xml, large, folder] =
        ["seeded.olv", "all.xml", "all.olv", "olive.xml", "large.xml", "apart"]
            .map(|name| scratch.path().join(name));
    if given.is_none() {
        data::generate(&seeded, SIZE)?;
    }
    let (source, file) = (given.unwrap_or(&seeded), file.as_path());
    let left_out = convert(source, file, Format::Xml)?;
    if left_out > 0 {
        println!("{left_out} problems cannot be read, and are left out");
    }
    // Olive cannot hold every problem, so its XML is made from it.
    as_olive(source, &olive)?;
    convert(&olive, &olive_as_xml, Format::Xml)?;
    let text = std::fs::read_to_string(file)?;
    let collection = Collection::new(&text)?;
    collection.write_repeated(&large, 10)?;
    collection.write_apart(&folder)?;
    // Otherwise the kernel writes these files out during the two-core rows, on one of the two cores.
    std::process::Command::new("sync").status()?;

    let (binary, schema, this) =
        (root.join("target/release/problemkit"), root.join("schema/problem.xsd"), std::env::current_exe()?);
    let xmllint = |file: &Path| {
        Job::new(&[&"xmllint", &"--nonet", &"--noout", &"--stream", &"--schema", &schema, &file])
    };
    let ours = |command: &str, file: &Path| match command {
        "convert" => Job::new(&[&binary, &command, &"--to", &"json", &file]).finding_faults(),
        "check" => Job::new(&[&binary, &command, &file]).finding_faults(),
        _ => Job::new(&[&binary, &command, &file]),
    };
    let with_schema = Job::new(&[&binary, &"validate", &"--schema", &schema, &file]);
    let [typed, serde, xsd_parser] =
        ["problemkit", "serde", "xsd-parser"].map(|reader| Job::new(&[&this, &"read", &reader, &file]));
    let count = typed.output()?;
    if serde.output()? != count || xsd_parser.output()? != count {
        return Err("the typed readers disagree on the number of problems".into());
    }

    let [xml_size, olive_size] = [text.len() as f64 / 1e6, olive.metadata()?.len() as f64 / 1e6];
    println!("{} problems, {xml_size:.0} MB as XML and {olive_size:.1} MB as Olive\n", count.trim());
    println!("| | time | beside | time | ratio | bar |\n|---|---|---|---|---|---|");
    let (check, check_many) = (ours("check", file), ours("check", &folder));
    let [lint, validate, with_schema, one_core] =
        seconds(ROUNDS, [&xmllint(file), &ours("validate", file), &with_schema, &check])?;
    compare("`validate`", validate, "`xmllint --stream --schema`", lint, 5.0);
    compare("`validate --schema`", with_schema, "`validate`", validate, 0.9);
    let [typed, serde, xsd_parser] = seconds(ROUNDS, [&typed, &serde, &xsd_parser])?;
    compare("typed reading", typed, "quick-xml with serde", serde, 1.0);
    compare("typed reading", typed, "xsd-parser's reader", xsd_parser, 3.0);
    compare("`check`", one_core, "`xmllint --stream --schema`", lint, 3.0);
    let [as_xml, as_olive] = seconds(ROUNDS, [&ours("check", &olive_as_xml), &ours("check", &olive)])?;
    compare("`check`, as Olive", as_olive, "the same problems as XML", as_xml, 0.67);
    let [one_core, two_cores] = seconds(CORE_ROUNDS, [&check, &check.on_two_cores()])?;
    compare("`check`, two cores", two_cores, "one core", one_core, 1.6);
    let [one_core, two_cores] = seconds(CORE_ROUNDS, [&check_many, &check_many.on_two_cores()])?;
    compare("`check`, two cores, a file for each problem", two_cores, "one core", one_core, 1.6);
    let small = root.join("examples/two-mover.xml");
    let [lint, validate, check] =
        seconds(SMALL_ROUNDS, [&xmllint(&small), &ours("validate", &small), &ours("check", &small)])?;
    compare("`validate`, one small file", validate, "`xmllint --stream --schema`", lint, 1.0);
    compare("`check`, one small file", check, "`xmllint --stream --schema`", lint, 1.0);

    println!(
        "\n| | peak MiB | on two cores | on ten times the input | time on ten times the input |\n|---|---|---|---|---|"
    );
    for command in ["validate", "check", "convert"] {
        let (normal, tenfold) = (ours(command, file), ours(command, &large));
        let [short, long] = seconds(3, [&normal, &tenfold])?;
        let (one, two, large) = (normal.peak_mib()?, normal.on_two_cores().peak_mib()?, tenfold.peak_mib()?);
        println!("| `{command}` | {one:.0} | {two:.0} | {large:.0} | {:.1} times |", long / short);
    }
    Ok(())
}
