//! Evaluates the cases of `cases.txt`, and expressions that would never end.

use std::sync::Arc;

use super::item::Item;
use super::tree::NodeKind;
use super::*;
use crate::tables::Literal;
use crate::value::Builtin;

fn name(local: &str) -> NodeName {
    NodeName { namespace: "".into(), prefix: "".into(), local: local.into() }
}

fn integer(text: &str) -> Typed {
    Typed::Values([Lexical::new(Builtin::Int, text, &Literal::default())].into())
}

/// `<outer><r n="7" u="08"><a><b>1</b><b>20</b></a>text<c xmlns:p="urn:p"/><d/></r><last/></outer>`,
/// and the number of `r`. `n` and `b` are integers, `a` holds only elements, and `d` is nil.
fn sample() -> (Tree, u32) {
    let (mut tree, int) = (Tree::default(), Annotation::Simple(Builtin::Int));
    tree.start(name("outer"), Annotation::AnyType);
    tree.start(name("r"), Annotation::AnyType);
    tree.attribute(Arc::new(name("n")), "7".into(), int, integer("7"));
    tree.attribute(Arc::new(name("u")), "08".into(), Annotation::UntypedAtomic, Typed::Untyped);
    tree.start(name("a"), Annotation::AnyType);
    for text in ["1", "20"] {
        tree.start(name("b"), int);
        tree.text(text);
        tree.end(integer(text));
    }
    tree.end(Typed::Absent);
    tree.text("te");
    tree.text("xt");
    tree.start(name("c"), Annotation::Untyped);
    tree.bind("p", &"urn:p".into());
    tree.end(Typed::Untyped);
    tree.start(name("d"), int);
    tree.end(Typed::Nil);
    let root = tree.end(Typed::Absent);
    tree.start(name("last"), Annotation::AnyType);
    tree.end(Typed::Untyped);
    tree.end(Typed::Absent);
    (tree, root)
}

/// The items of the result, the code of a dynamic error, or the finding.
fn outcome(text: &str, limits: &Limits) -> String {
    let bindings = vec![("xs".to_owned(), "http://www.w3.org/2001/XMLSchema".to_owned())];
    let source = Expression { text: text.to_owned(), bindings, ..Expression::default() };
    let body = match syntax::parse(&source, Role::Assert, limits) {
        Ok(body) => body,
        Err(finding) => return finding.to_string(),
    };
    let (tree, root) = sample();
    let view = View::new(Input { element: Some((&tree, root)), ..Input::default() });
    let show = |item: &Item| match item {
        Item::Atomic(value) => value.to_text().to_string(),
        Item::Node(node) if view.kind(*node) == NodeKind::Attribute => format!("@{}", view.name(*node).2),
        Item::Node(node) => format!("<{}>", view.name(*node).2),
    };
    let focus = view.root().map(Item::Node);
    match Evaluator::new(&source, view, limits).eval(&body, eval::Focus::on(focus.as_ref())) {
        Ok(items) => items.iter().map(show).collect::<Vec<_>>().join(" "),
        Err(Error::Dynamic(code, _)) => code.to_owned(),
        Err(Error::Undecided(finding)) => finding.to_string(),
    }
}

fn cases() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split_once(" ==>").map(|(text, result)| (text, result.trim())).expect(line))
}

#[test]
fn expressions_have_their_values() {
    let check = |(text, expected): (&str, &str)| {
        let found = outcome(text, &Limits::default());
        let is_right = expected.strip_prefix("~ ").map_or(found == expected, |part| found.contains(part));
        (!is_right).then(|| format!("{text} ==> {found}"))
    };
    assert_eq!(cases().filter_map(check).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_function_has_a_case() {
    let lacks = |name: &&str| !cases().any(|(text, _)| text.contains(&format!("{name}(")));
    assert_eq!(functions::all().map(|function| function.name).filter(lacks).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn damaged_expressions_cause_no_panic() {
    let (texts, mut random) =
        (cases().map(|(text, _)| text).collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let limits = Limits { xpath_steps: 10_000, pattern_size: 64 << 10, ..Limits::default() };
    for _ in 0..3000 {
        let [first, second] = [(); 2].map(|()| texts[random.usize(..texts.len())]);
        let [cut, resume] = [first, second].map(|text| text.floor_char_boundary(random.usize(..=text.len())));
        let found = outcome(&format!("{}{}", &first[..cut], &second[resume..]), &limits);
        assert!(!found.starts_with("error[") || !found.contains(char::is_control), "{found:?}");
    }
}

#[test]
fn work_and_memory_are_bounded() {
    let limits = Limits { xpath_steps: 100_000, xpath_memory: 1 << 20, ..Limits::default() };
    let grow = |step: &str, first: &str| {
        format!("for $x in {first} return {}$x", format!("for $x in {step} return ").repeat(40))
    };
    let long = "string-join(for $n in 1 to 100 return 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', '')";
    for (text, limit) in [
        ("count(1 to 1000000000000)".to_owned(), "xpath-steps"),
        ("count(1 to 50000)".to_owned(), "xpath-memory"),
        ("some $a in 1 to 1000, $b in 1 to 1000 satisfies $a + $b = 0".to_owned(), "xpath-steps"),
        ("(1 to 1000) = (2000 to 3000)".to_owned(), "xpath-steps"),
        (grow("concat($x, $x)", "'ab'"), "xpath-"),
        (grow("$x * $x", "7"), "more than 1000 digits"),
        (format!("replace({long}, 'a', {long})"), "xpath-memory"),
        (format!("string-join(tokenize({long}, 'a'), {long})"), "xpath-memory"),
        (format!("matches({long}, '(a?){{900}}b')"), "xpath-steps"),
        (format!("matches('{}', '(a*)*b\\1')", "a".repeat(40)), "xpath-steps"),
        ("matches('a', '((a{999}){999}){999}\\1')".to_owned(), "pattern-size"),
        ("every $n in 1 to 100 satisfies not(matches('a', string($n)))".to_owned(), "xpath-steps"),
        ("(for $n in 1 to 1000000 return 1) castable as xs:int".to_owned(), "xpath-steps"),
    ] {
        let found = outcome(&text, &limits);
        assert!(found.starts_with("error[limit]") && found.contains(limit), "{text}: {found}");
    }
    // What is no longer needed does not count.
    let reused = Limits { xpath_memory: 64 << 10, ..Limits::default() };
    assert_eq!(outcome("every $a in 1 to 100 satisfies count(1 to 100) = 100", &reused), "true");
}

#[test]
fn nesting_is_bounded_and_chains_are_not() {
    let limits = Limits { xpath_depth: 200, ..Limits::default() };
    let nests =
        [("(", ")"), ("-(", ")"), ("boolean(", ")"), ("self::*[", "]"), ("1 + (", ")"), ("(1)[", "]")];
    for (open, close) in nests.into_iter().chain([("for $a in 1 return ", ""), ("if (1) then ", " else 0")]) {
        let nested = |depth| outcome(&format!("{}1{}", open.repeat(depth), close.repeat(depth)), &limits);
        assert!(!nested(99).starts_with("error") && !nested(198).is_empty(), "{open}");
        assert!(nested(10_000).contains("xpath-depth"), "{open}");
    }
    for (link, last, expected) in
        [("1 + ", "1", "1001"), ("if (0) then 0 else ", "2", "2"), ("./", "a", "<a>"), ("-", "3", "3")]
    {
        assert_eq!(outcome(&(link.repeat(1000) + last), &limits), expected);
    }
}
