use xsdkit_runtime::Limits;

use super::{MORPHY, findings};
use crate::formats::olive::yaml::{Map, Node, Places, Reader, Value, write};
use crate::popeye::Fault;

pub(super) fn read(text: &str, limits: &Limits) -> Result<Option<Node>, Fault> {
    Ok(Reader::new(limits.clone()).read(text)?.0)
}

fn random_text(random: &mut fastrand::Rng) -> String {
    let parts = [
        "a", "é", " ", "\n", "\t", "\r", "#", ": ", ":", "- ", "---", "'", "\"", "\\", "[", "{", "}", ",",
        "&", "*", "!", "|", "%", "1", "no", "~", "\u{85}", "\u{2028}", "\u{A0}", "\u{1B}",
    ];
    let count = if random.u8(..50) == 0 { 1200 } else { random.usize(..6) };
    (0..count).map(|_| parts[random.usize(..parts.len())]).collect()
}

fn random_map(random: &mut fastrand::Rng, depth: u8) -> Map {
    Map((0..random.u8(..4))
        .map(|index| (format!("{}{index}", random_text(random)), random_node(random, depth)))
        .collect())
}

fn random_node(random: &mut fastrand::Rng, depth: u8) -> Node {
    match random.u8(..if depth < 3 { 6 } else { 4 }) {
        0 => Value::Literal(["", "-1.5", "null", "2001-02-03"][random.usize(..4)].to_owned()).into(),
        1..4 => Node::text(random_text(random)),
        4 => Value::List((0..random.u8(..4)).map(|_| random_node(random, depth + 1)).collect()).into(),
        _ => Value::Map(random_map(random, depth + 1)).into(),
    }
}

#[test]
fn what_is_written_reads_back_the_same() {
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..400 {
        let mut map = random_map(&mut random, 0);
        let depth = random.usize(..30);
        let deep = (0..depth).fold(random_node(&mut random, 0), |node, _| Value::List(vec![node]).into());
        map.put("last", deep);
        let mut text = String::new();
        write(&map, &mut text);
        let root = read(&text, &Limits::default()).unwrap_or_else(|fault| panic!("{text}\n{fault:?}"));
        assert!(root.unwrap().value == Value::Map(map), "{text}");
    }
}

#[test]
fn a_place_in_a_scalar_leads_back_through_every_style() {
    let documents = [
        "k: é one\n  two HERE\n",
        "k: !!python/unicode 'it''s\n\n  HERE'\n",
        "k: \"\\u00e9\\x20\\\"\\n\\\n  \\ \\\\ HERE\"\n",
        "é: é\nk: | # note\n  \"one\n    HERE\n",
        "k: &a !!str |\n  |one HERE\n",
        "k: >-\n\n  one\n\n  HERE more\n",
    ];
    for document in documents {
        let root = read(document, &Limits::default()).unwrap().unwrap();
        let node = root.as_map().unwrap().get("k").unwrap();
        let start = node.as_str().unwrap().find("HERE").unwrap();
        assert_eq!(&document[Places::new(node, document).span(start..start + 4)], "HERE", "{document}");
    }
}

#[test]
fn aliases_work_within_limits() {
    assert_eq!(findings(&format!("{MORPHY}keywords: &a [Zugzwang]\ncomments: *a\n")), [""; 0]);
    let doubling: String = (1..60).map(|n| format!("k{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    let deepening: String = (1..300).map(|n| format!("k{n}: &a{n} [*a{}]\n", n - 1)).collect();
    for tail in
        [doubling, deepening, format!("k:\n{}x", "- ".repeat(5000)), format!("k: {}", "[".repeat(5000))]
    {
        let found = findings(&format!("{MORPHY}k0: &a0 x\n{tail}"));
        assert!(matches!(&found[..], [only] if only.ends_with("limit")), "{found:?}");
    }
}

#[test]
fn the_aliases_of_a_file_share_one_budget() {
    let tenfold: String =
        (1..5).map(|n| format!("k{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10))).collect();
    let (greedy, modest) = (format!("k0: &a0 [x, x]\n{tenfold}"), "first: &a [Zugzwang]\nsecond: *a\n");
    let mut reader = Reader::new(Limits::default());
    let read: Vec<_> = (0..20).map(|_| reader.read(&greedy).is_ok()).collect();
    assert!(read[0] && !read[5..].contains(&true), "{read:?}");

    let mut limits = Limits::default();
    limits.entity_expansion = 1000;
    let mut reader = Reader::new(limits);
    assert!((0..1000).all(|_| reader.read(modest).is_ok()));
}

#[test]
fn a_hash_sign_cuts_a_text_or_starts_a_comment() {
    let cases = [
        ("k: Die Schwalbe #1234", "cut #1234"),
        ("k:\n- Version of a #3 by Loyd\n- é #2", "cut #3 by Loyd, cut #2"),
        ("k: Problem # 12", "cut # 12"),
        ("k: 1.Qh8 #", "cut #"),
        ("k: Mate # in two", "cut # in two"),
        ("k: 1990 #7", "cut #7"),
        ("k: #3 by Loyd\nl: m", "cut #3 by Loyd"),
        ("k:\n- a\n- #3", "cut #3"),
        ("k: Ka1 # the king", "comment"),
        ("k: two words  # a note", "comment"),
        ("k: 'text' #1", "comment"),
        ("k: [a, b] #1", "comment"),
        ("k: #note\n  - a", "comment"),
        ("k: | # note\n  a", "comment"),
        ("k: |\n  a\n# note\nl: b", "comment"),
        ("k: 'it''s #1'\nl: \"\\\" #2\"", ""),
        ("k: a\n#l: b", "comment"),
        ("k: h#2\nl: '#2 #3'\nm: |\n  # 1.Qh8 #\n  #\nn: ~", ""),
    ];
    for (text, expected) in cases {
        let text = format!("{text}\n");
        let (_, comments) = Reader::new(Limits::default()).read(&text).unwrap();
        let cuts = comments.cuts.iter().map(|cut| format!("cut {}", &text[cut.span.clone()]));
        let found: Vec<_> = cuts.chain(comments.first.map(|_| "comment".to_owned())).collect();
        assert_eq!(found.join(", "), expected, "{text}");
    }
}

#[test]
fn a_no_break_space_is_refused_only_in_place_of_syntax() {
    for text in ["k:\n- Theme:\u{A0} battery", "k: \u{A0}a", "k:\n- -\u{A0}a", "k: [a:\u{A0}b]"] {
        assert!(read(text, &Limits::default()).is_ok(), "{text}");
    }
    for text in ["k:\u{A0}a", "k:\n  l:\u{A0}a", "k:\n\u{A0}\u{A0}l: a", "k:\n  -\u{A0}a"] {
        assert!(read(text, &Limits::default()).unwrap_err().finding.message().contains("no-break"), "{text}");
    }
}

#[test]
fn indentation_does_not_grow_with_the_depth() {
    let nest = |node, _| Value::Map(Map(vec![("k".to_owned(), node)])).into();
    let mut text = String::new();
    write(&Map(vec![("k".to_owned(), (0..200).fold(Node::text("v"), nest))]), &mut text);
    assert!(text.len() < 200 * 15, "{text}");
}
