//! The types that xsd-parser generates from problem.xsd read what we write, and write what we read.

use problemkit::model::Problems;
use xsd_parser_types::quick_xml::{self, DeserializeSync, SerializeSync, SliceReader};
use xsdkit_schema::Loader;

#[allow(warnings, clippy::all, reason = "xsd-parser's output")]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/xsd_parser.rs"));
}

fn through_xsd_parser(xml: &str) -> String {
    let read = generated::p::ProblemsType::deserialize(&mut SliceReader::new(xml)).expect(xml);
    let mut writer = quick_xml::Writer::new(Vec::new());
    read.serialize("p:problems", &mut writer).unwrap();
    String::from_utf8(writer.into_inner()).unwrap()
}

/// Each attribute that has a default, spelt with it. xsd-parser writes these even where we left them out.
fn defaults() -> Vec<String> {
    let schema = Loader::new().schema("../../schema/problem.xsd").load().unwrap();
    let tables = schema.tables();
    let uses = tables.types.iter().filter_map(|ty| ty.complex()).flat_map(|complex| &complex.attributes);
    uses.filter_map(|used| {
        Some(format!(" {}=\"{}\"", tables[used.attribute].name.local, used.preset.as_ref()?.value.text))
    })
    .collect()
}

/// xsd-parser trims each text, even of type string.
fn trimmed(xml: &str) -> String {
    let parts = xml.split('<').filter_map(|part| part.split_once('>'));
    parts.map(|(tag, text)| format!("<{tag}>{}", text.trim())).collect()
}

#[test]
fn every_sample_comes_back_the_same() {
    let folders = ["examples", "tests/versions/1", "tests/cases", "tests/render/samples"];
    let files =
        ["xml", "olv", "pgn", "out", "fen4"].into_iter().flat_map(|kind| crate::files(&folders, kind));
    // Some of the cases are invalid on purpose.
    let problems: Vec<_> =
        files.flat_map(|file| problemkit::open(file).into_iter().flatten().flatten()).collect();
    assert!(problems.len() >= 40);
    let defaults = defaults();
    let without_defaults = |xml: String| defaults.iter().fold(xml, |xml, default| xml.replace(default, ""));
    for mut problem in problems {
        // xsd-parser has no field for xsi:schemaLocation.
        problem.xsi = Default::default();
        let mut collection = Problems::new();
        collection.problems.push(problem);
        // It also takes an empty list for an absent attribute.
        let sent = trimmed(&collection.to_xml().unwrap()).replace(" castling=\"\"", "");
        let theirs = through_xsd_parser(&sent);
        // Values are compared, since xsd-parser writes 4.50 as 4.5.
        let [sent, theirs] = [sent, theirs].map(|xml| Problems::from_xml(&without_defaults(xml)).unwrap());
        assert_eq!(theirs, sent);
    }
}
