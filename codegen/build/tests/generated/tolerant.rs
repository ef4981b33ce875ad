//! Reading invalid documents as far as a value can be built.

use fastrand::Rng;
use xsdkit_runtime::__private::tree::{Tree, TreeElement, TreeNode};
use xsdkit_runtime::{Error, Finding, Limits, Options, WriteOptions, schema_of};

use crate::Root;
use crate::camera::Task;
use crate::golden::choice_in_sequence::Path;
use crate::golden::keys::{Book, Shelf};
use crate::golden::open_content::Page;

fn tolerant() -> Options {
    let mut options = Options::default();
    options.tolerant = true;
    options
}

fn read<T: Root>(xml: &str) -> Result<(T, Vec<Finding>), Error> {
    T::read_document(&mut xml.as_bytes(), &tolerant())
}

fn losses(findings: &[Finding]) -> impl Iterator<Item = &Finding> {
    findings.iter().filter(|finding| finding.code() == "left-out")
}

/// Checks the value that `xml` gives, and the text at which each loss points.
#[track_caller]
pub fn assert_read<T: Root>(xml: &str, expected: &str, lost: &[&str]) {
    let (value, findings) = read::<T>(xml).unwrap_or_else(|error| panic!("{xml}: {error}"));
    assert_eq!(WriteOptions::new().compact(true).declaration(false).to_xml(&value).unwrap(), expected);
    let excerpts = losses(&findings).map(|finding| finding.excerpt().unwrap());
    assert_eq!(excerpts.map(|at| &at.text[at.highlight.clone()]).collect::<Vec<_>>(), lost, "{xml}");
    assert!(findings.iter().any(Finding::is_error) && T::read_text(xml).is_err());
}

#[test]
fn what_is_unknown_or_invalid_is_left_out_and_named() {
    let cases: [(&str, &[&str]); 9] = [
        ("<book id='a' x='1' edition='first'><price>1</price></book>", &["x='1'", "edition='first'"]),
        ("<book id='a'><x><price>2</price></x><price>1</price><x/></book>", &["<x>", "<x/>"]),
        ("<book id='a'> one <price>1</price> two </book>", &["one", "two"]),
        ("<book id='a'><price>1<x/><y/></price></book>", &["<x/>", "<y/>"]),
        (
            "<book id='a'><price >x</price><price>1</price><price  >2</price></book>",
            &["<price >", "<price  >"],
        ),
        ("<book id='a'><price>1</price><book><price x=''>2</price></book></book>", &["<book>"]),
        ("<book id='a'><price>1</price><book id='b'><price>x<x/></price></book></book>", &["<book id='b'>"]),
        ("<book id='a'><price>1</price><book id='b'/></book>", &["<book id='b'/>"]),
        (
            "<book id='a'><price i:nil='false' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'>1</price></book>",
            &["i:nil='false'"],
        ),
    ];
    for (xml, lost) in cases {
        assert_read::<Book>(xml, r#"<book id="a"><price>1</price></book>"#, lost);
    }
}

#[test]
fn a_loss_says_why() {
    let (_, findings) = read::<Book>("<book id='a' x=''><price>1</price><book id='b'/></book>").unwrap();
    assert_eq!(
        losses(&findings).map(Finding::message).collect::<Vec<_>>(),
        [
            "the attribute \"x\" of <book> is left out",
            "<book> in <book> is left out, with all that it holds: it needs <price>, which is missing or not valid"
        ]
    );
}

#[test]
fn children_out_of_order_are_taken_with_their_prefixes() {
    assert_read::<Path>(
        "<path><end>true</end><turn>1</turn><name>n</name><turn>2</turn></path>",
        "<path><name>n</name><turn>1</turn><turn>2</turn><end>true</end></path>",
        &[],
    );
    assert_read::<Page>(
        "<page xmlns='urn:open'><x xmlns:k='urn:x'/><body xmlns:k='urn:k' kind='k:n'>a<x/>b</body><title/></page>",
        r#"<page xmlns="urn:open" xmlns:k="urn:k"><body kind="k:n">ab</body><title/></page>"#,
        &["<x xmlns:k='urn:x'/>", "<x/>"],
    );
}

#[test]
fn where_no_value_can_be_built_it_fails_as_a_strict_read_does() {
    for xml in [
        "<book><price>1</price></book>",
        "<book id='a' x=''/>",
        "<book id='a'><price>x</price></book>",
        "<shelf/>",
        "<book id='a' x=''><price>1</price>",
        "<book id='a'><price>1</price></book><book/>",
        "<!DOCTYPE book [<!ENTITY e SYSTEM 'e.xml'>]><book id='a'><price>1&e;</price></book>",
    ] {
        assert_eq!(
            read::<Book>(xml).unwrap_err().findings(),
            Book::from_xml(xml).unwrap_err().findings(),
            "{xml}"
        );
    }
}

#[test]
fn a_broken_key_is_reported_and_kept() {
    let book = "<book id='a'><price>1</price></book>";
    let (shelf, findings) = read::<Shelf>(&format!("<shelf>{book}{book}</shelf>")).unwrap();
    assert_eq!((shelf.books.len(), losses(&findings).count()), (2, 0));
    assert!(findings[0].is_error() && shelf.validate().is_err());
}

#[test]
fn losses_past_the_limit_are_counted() {
    let mut options = tolerant();
    options.limits.findings = 3;
    let xml = format!("<book id='a'>{}<price>1</price></book>", "<x/>".repeat(10));
    let (_, findings) = Book::from_reader_with(xml.as_bytes(), &options).unwrap();
    let last = losses(&findings).last().unwrap().message();
    assert!(losses(&findings).count() == 4 && last.ends_with("and likewise 6 more"), "{findings:?}");
    let distinct: String = (0..10).map(|n| format!("<x{n}/>")).collect();
    let error = Book::from_reader_with(xml.replace("<price>", &(distinct + "<price>")).as_bytes(), &options);
    assert_eq!(error.unwrap_err().findings().last().unwrap().code(), "limit");
}

#[test]
fn each_record_is_tolerated_on_its_own() {
    let xml = "<shelf><book id='a' x=''><price>1</price></book><book id='b'/><book id='c'><price>3</price></book></shelf>";
    let mut records = Book::records(xml.as_bytes(), tolerant());
    assert_eq!((records.next().unwrap().unwrap().id.as_str(), records.warnings().len()), ("a", 2));
    assert!(records.next().unwrap().is_err());
    assert_eq!((records.next().unwrap().unwrap().id.as_str(), records.warnings().len()), ("c", 0));
}

/// An element of a test document, which is printed with each attribute and text on its own line.
#[derive(Clone)]
struct Node {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Node>,
}

impl Node {
    fn parse(xml: &str) -> Self {
        Self::of(&Tree::parse(xml.as_bytes(), &Options::default()).unwrap().root)
    }

    fn of(element: &TreeElement) -> Self {
        let attributes = element.attributes.iter().map(|a| (a.local.clone(), a.value.clone())).collect();
        let mut node =
            Self { name: element.local.clone(), attributes, text: String::new(), children: Vec::new() };
        for child in &element.children {
            match child {
                TreeNode::Text(text) => node.text.push_str(text.trim()),
                TreeNode::Element(inner) => node.children.push(Self::of(inner)),
            }
        }
        node
    }

    fn damage(&mut self, rng: &mut Rng) {
        let count = self.children.len();
        let (a, b) = (rng.usize(..count.max(1)), rng.usize(..count.max(1)));
        match rng.u8(..12) {
            0..5 if count > 0 => self.children[a].damage(rng),
            5 | 6 if count > 0 => self.children.swap(a, b),
            7 if count > 0 => _ = self.children.remove(a),
            8 if count > 0 => self.children.insert(b, self.children[a].clone()),
            9 => self.children.insert(a, Self::parse("<odd at='1'><price>2</price></odd>")),
            _ => match rng.u8(..4) {
                0 => self.text = "junk".to_owned(),
                1 => _ = self.attributes.pop(),
                2 => self.attributes.iter_mut().for_each(|(_, value)| *value = "? ?".to_owned()),
                _ => self.attributes.push((format!("odd{}", rng.u32(..)), "1".to_owned())),
            },
        }
    }

    /// Prints it, and lists each of its parts as a path, with the lines at which a loss would cover it.
    fn print(&self, path: &str, around: &[u64], out: &mut String, parts: &mut Vec<(String, Vec<u64>)>) {
        let line = |out: &String| out.matches('\n').count() as u64 + 1;
        let (path, around) = (format!("{path}/{}", self.name), [around, &[line(out)]].concat());
        let mut part = |text: String, out: &String| parts.push((text, [&around[..], &[line(out)]].concat()));
        part(path.clone(), out);
        out.push_str(&format!("<{}", self.name));
        for (name, value) in &self.attributes {
            out.push('\n');
            part(format!("{path}/@{name}={value}"), out);
            out.push_str(&format!(" {name}='{value}'"));
        }
        out.push_str("\n>");
        if !self.text.is_empty() {
            part(format!("{path}={}", self.text), out);
            out.push_str(&self.text);
        }
        for child in &self.children {
            out.push('\n');
            child.print(&path, &around, out, parts);
        }
        out.push_str(&format!("</{}>", self.name));
    }

    fn printed(&self) -> (String, Vec<(String, Vec<u64>)>) {
        let (mut out, mut parts) = (String::new(), Vec::new());
        self.print("", &[], &mut out, &mut parts);
        (out, parts)
    }
}

fn assert_losses_are_exact<T: Root>(valid: &str, namespace: &str) {
    let (mut rng, mut salvaged) = (Rng::with_seed(7), 0);
    for _ in 0..600 {
        let mut document = Node::parse(valid);
        (0..rng.u8(1..5)).for_each(|_| document.damage(&mut rng));
        let (xml, parts) = document.printed();
        let xml = xml.replacen('\n', &format!(" xmlns='{namespace}'\n"), 1);
        let strict = schema_of::<T>().validate(xml.as_bytes(), &Options::default()).unwrap();
        let (value, findings) = match read::<T>(&xml) {
            Ok(read) => read,
            Err(error) => {
                assert_eq!(error.findings(), strict, "{xml}");
                continue;
            }
        };
        assert!(findings.iter().filter(|finding| finding.code() != "left-out").eq(&strict), "{xml}");
        let lost: Vec<_> = losses(&findings).map(|finding| finding.line().unwrap()).collect();
        let told = parts.into_iter().filter(|(_, lines)| !lines.iter().any(|line| lost.contains(line)));
        let kept = Node::parse(&value.write_unchecked(&Limits::default()).unwrap()).printed().1;
        let [mut told, mut kept] = [told.collect(), kept]
            .map(|parts: Vec<_>| parts.into_iter().map(|part| part.0).collect::<Vec<_>>());
        told.sort();
        kept.sort();
        assert_eq!(kept, told, "{xml}\n{findings:#?}");
        salvaged += usize::from(!strict.is_empty());
    }
    assert!(salvaged > 150, "{salvaged}");
}

#[test]
fn a_damaged_document_loses_exactly_what_its_findings_say() {
    assert_losses_are_exact::<Path>(
        "<path><alias>a</alias><alias>b</alias><turn>1</turn><x>2</x><y>3</y><x>4</x><turn>5</turn>
         <end>true</end><x>6</x><y>7</y><x>8</x></path>",
        "",
    );
    assert_losses_are_exact::<Shelf>(
        "<shelf row='r'><label>l</label><book id='a' edition='2'><price>1</price><book id='b' cites='a'>
         <price>2</price></book></book><book id='c'><price>3</price></book></shelf>",
        "",
    );
    assert_losses_are_exact::<Page>(
        "<page><body kind='k' id='i'>t<em>e</em></body><title>t</title><meta a='1'><m>x</m></meta></page>",
        "urn:open",
    );
    assert_losses_are_exact::<Task>(
        "<task ref='r' kind='k'><b c='d'>e</b><after>a</after></task>",
        "urn:cam",
    );
}
