//! Reading JSON as people and other tools save it.

use crate::{collection, pipe, problem};

fn json_of(problems: &[String]) -> String {
    pipe(&["convert", "-", "--to", "json"], collection(problems)).stdout
}

#[test]
fn any_layout_reads_the_same() {
    let written = json_of(&[problem("é \"}]\\", 2)]);
    let value: serde_json::Value = serde_json::from_str(&written).unwrap();
    let sorted = serde_json::to_string_pretty(&value).unwrap();
    assert!(sorted.find("\"problems\"") < sorted.find("\"version\""));
    let layouts = [
        format!("\u{FEFF}{}", sorted.replace('\n', "\r\n")).into_bytes(),
        format!("\u{FEFF}{written}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        serde_json::to_vec_pretty(&value["problems"][0]).unwrap(),
    ];
    for layout in layouts {
        assert_eq!(pipe(&["convert", "-", "--to", "json"], layout).stdout, written);
    }
}

#[test]
fn a_finding_points_at_its_value() {
    let good = json_of(&[problem("p", 2), problem("q", 2)]);
    let cases = [
        ("\"king\"", "\"duke\"", "invalid-value", "\"duke\""),
        ("\"kind\"", "\"knid\"", "invalid-value", "\"knid\""),
        ("{\"piece\":\"K\"", "{\"piece\":\"Q\"", "dangling-keyref", "\"Q\""),
        ("\"version\":1", "\"version\":2", "unsupported", "2"),
        ("\n]}", "\n]}]", "syntax", "]"),
    ];
    for (from, to, code, highlighted) in cases {
        let bad = good.replacen(from, to, 1);
        let rows = pipe(&["check", "-", "--format", "json"], &bad).rows();
        assert_eq!((rows.len(), rows[0]["code"].as_str()), (1, Some(code)), "{to}: {rows:?}");
        let line = bad.lines().nth(rows[0]["line"].as_u64().unwrap() as usize - 1).unwrap();
        assert!(
            line[rows[0]["column"].as_u64().unwrap() as usize - 1..].starts_with(highlighted),
            "{to}: {rows:?}"
        );
    }
}

#[test]
fn a_file_that_is_cut_off_anywhere_is_refused() {
    let good = json_of(&[problem("p", 2)]);
    for length in (1..good.trim_end().len()).rev().step_by(17) {
        assert_eq!(pipe(&["check", "-"], &good[..length]).exit, 1, "{}", &good[..length]);
    }
}

#[test]
fn check_names_the_words_of_xml_and_json_that_it_does_not_know() {
    let olive = "algebraic: {white: [Kb3, Qh2], black: [Ka1]}\nstipulation: '#1'\nsolution: 1.Qg1#\n";
    let cases = [
        ("", ["\"mate\"", "\"mste\""], "unknown-stipulation", "\"mate\"?"),
        ("options: [Circe]", ["Circe", "Cirse"], "unknown-word", "Circe?"),
        ("options: [SetPlay]", ["SetPlay", "SetPaly"], "unknown-word", "SetPlay?"),
        ("options: [SetPlay]", ["SetPlay", "Madrasi"], "unknown-word", "it is a condition"),
    ];
    for (options, [right, wrong], code, help) in cases {
        for format in ["xml", "json"] {
            let text = crate::pipe(&["convert", "-", "--to", format], format!("{olive}{options}")).stdout;
            assert!(crate::pipe(&["check", "-"], &text).stdout.contains("no findings"), "{text}");
            let said = crate::pipe(&["check", "-"], text.replace(right, wrong)).stdout;
            assert!(said.matches(code).count() == 1 && said.contains(help), "{said}");
            assert!(!said.contains("checked against"), "{said}");
            let tested =
                crate::pipe(&["test", "-", "--solver", "builtin"], text.replace(right, wrong)).stdout;
            assert!(tested.contains(help), "{tested}");
        }
    }
    let said = crate::pipe(&["check", "-"], format!("{olive}optons: [Circe]")).stdout;
    assert!(said.contains("1 twin played by the rules with an option or key not understood"), "{said}");
}
