//! The same schema, whole and with `prune(true).serde(false)`.

use crate::code::{drawing, pruned};

const WHOLE: &str = include_str!(concat!(env!("OUT_DIR"), "/drawing.rs"));
const PRUNED: &str = include_str!(concat!(env!("OUT_DIR"), "/pruned.rs"));

fn type_names(source: &str) -> Vec<&str> {
    let heads = ["    pub struct ", "    pub enum ", "    pub type "];
    let rests = source.lines().filter_map(|line| heads.iter().find_map(|head| line.strip_prefix(head)));
    rests.filter_map(|rest| rest.split([' ', '(', '<']).next()).collect()
}

#[test]
fn only_what_no_root_holds_is_left_out() {
    let (whole, kept) = (type_names(WHOLE), type_names(PRUNED));
    let (same, mut gone): (Vec<_>, Vec<_>) = whole.into_iter().partition(|name| kept.contains(name));
    gone.sort_unstable();
    assert_eq!((same, gone), (kept, vec!["Stamp", "Unused", "Year"]));
}

#[test]
fn serde_is_left_out() {
    assert!(WHOLE.contains("serde") && !PRUNED.contains("serde"));
}

#[test]
fn values_and_findings_are_the_same() {
    let cases = [
        ("<shape xsi:type='Circle' radius='2'/><shape xsi:nil='true'/><dot/>", true),
        ("<extras><stamp year='1999'/></extras>", true),
        ("<extras><stamp year='1066'/></extras>", false),
        ("<extras><other xsi:type='Unused'/></extras>", true),
        ("<extras><other/></extras>", false),
        ("<shape xsi:type='Unused'/>", false),
        ("<shape id='a'/><shape id='a'/>", false),
    ];
    for (content, is_valid) in cases {
        let xsi = "xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'";
        let xml = format!("<drawing {xsi} sizes='1 big'>{content}</drawing>");
        let (whole, part) = (drawing::Drawing::from_xml(&xml), pruned::Drawing::from_xml(&xml));
        assert_eq!(part.is_ok(), is_valid, "{content}");
        assert_eq!(format!("{part:?}"), format!("{whole:?}"));
    }
}
