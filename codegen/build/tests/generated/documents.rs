//! Reading, writing, validating, streaming and looking up, whatever the schema.

use std::io;

use xsdkit_runtime::__private::tables::ElementId;
use xsdkit_runtime::__private::{Content, Cursor, Document, Embedded, Read, Visitor};
use xsdkit_runtime::datatypes::Decimal;
use xsdkit_runtime::{Error, Limits, Options};

use crate::golden::keys::{Book, Shelf};
use crate::golden::recursion::Node;
use crate::golden::simple_content::Note;
use crate::{faults, round_trip};

fn book(id: &str, price: i32) -> Book {
    Book::new(id, Decimal::from(price))
}

#[test]
fn output_is_indented_and_declares_its_encoding() {
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<shelf>
  <book id="a">
    <price>1</price>
  </book>
</shelf>
"#;
    let mut written = Vec::new();
    Shelf::new(vec![book("a", 1)]).to_writer(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), expected);
}

#[test]
fn every_way_in_gives_the_same_value() {
    let xml = "<?xml version='1.0' encoding='ISO-8859-1'?><note>é</note>";
    let latin: Vec<u8> = xml.chars().map(|c| c as u8).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &latin).unwrap();
    let read = [
        Note::from_xml(xml),
        xml.parse(),
        Note::from_bytes(&latin),
        Note::from_reader(&latin[..]),
        Note::from_path(&file),
    ];
    for note in read {
        assert_eq!(note.unwrap().value, "é");
    }
    assert!(matches!(Note::from_path(file.path().with_extension("absent")), Err(Error::Io(_))));
}

#[test]
fn awkward_text_survives_and_impossible_text_is_refused() {
    for text in ["a\rb\r\n", "\t \n", "<a b=\"c\">&amp;]]>'", "\u{85}\u{2028}\u{FFFD}\u{10FFFF}", ""] {
        round_trip(&Shelf { label: Some(text.into()), ..Shelf::new(vec![book(text, 1)]) });
    }
    for text in ["\0", "a\u{1b}", "\u{FFFE}", "\u{FFFF}"] {
        let shelf = Shelf { label: Some(text.into()), ..Shelf::new(vec![book("a", 1), book(text, 2)]) };
        assert_eq!(faults(shelf.to_xml()), ["invalid-value at label[1]", "invalid-value at book[2]/@id"]);
    }
}

#[test]
fn a_value_built_in_code_obeys_the_keys() {
    let shelf =
        Shelf::new(vec![book("a", 1), book("a", 2), Book { cites: Some("b".into()), ..book("c", 3) }]);
    let found = faults(shelf.validate());
    assert!(found.contains(&"dangling-keyref at book[3]/@cites".to_owned()), "{found:?}");
    assert!(found.contains(&"duplicate-key at book[2]/@id".to_owned()), "{found:?}");
    let mut written = Vec::new();
    assert!(shelf.to_writer(&mut written).is_err() && written.is_empty());
}

#[test]
fn lookups_follow_the_selector_and_compare_values() {
    let outer = Book { book: Some(Box::new(book("inner", 7))), ..book("outer", 5) };
    let shelf = Shelf::new(vec![outer, Book { edition: Some(2), ..book("second", 5) }]);
    let keys = shelf.keys();
    let id = |book: Option<&Book>| book.map(|book| book.id.clone());
    assert_eq!(id(keys.book_id("inner")).as_deref(), Some("inner"));
    assert_eq!(keys.book_id("none"), None);
    let price = "5.00".parse().unwrap();
    assert_eq!(id(keys.offer(&price, 1)).as_deref(), Some("outer"), "an absent edition is its default");
    assert_eq!(id(keys.offer(&price, 2)).as_deref(), Some("second"));
    assert_eq!(keys.offer(&Decimal::from(7), 1), None, "only children are selected");
}

#[test]
fn records_are_read_past_a_bad_one() {
    let xml = r#"<shelf><book id="a"><price>1</price></book><book id="b"><price>x</price></book>
        <book id="c"><price>3</price></book></shelf>"#;
    let outcome = |record: Result<Book, Error>| {
        record.map_or_else(|e| e.findings()[0].code().to_owned(), |book| book.id)
    };
    let read: Vec<_> = Book::records(xml.as_bytes(), Options::default()).map(outcome).collect();
    assert_eq!(read, ["a", "invalid-value", "c"]);
}

#[test]
fn a_collection_written_by_record_is_the_one_written_whole() {
    for (label, first) in [(None, vec![]), (Some("top".to_owned()), vec![book("a", 1)])] {
        let mut shelf = Shelf { label, ..Shelf::new(first) };
        let mut writer = shelf.record_writer(Vec::new()).unwrap();
        assert_eq!(faults(writer.write(&book("\0", 1))), ["invalid-value at @id"]);
        for book in [book("b", 2), book("c", 3)] {
            writer.write(&book).unwrap();
            shelf.books.push(book);
        }
        assert_eq!(String::from_utf8(writer.finish().unwrap()).unwrap(), shelf.to_xml().unwrap());
    }
}

#[test]
fn a_record_writer_reports_a_bad_collection_and_a_full_disk() {
    let empty = || Shelf::new(Vec::new());
    assert_eq!(faults(empty().record_writer(io::sink()).unwrap().finish()), ["missing-element at ."]);
    let misnamed = Shelf { row: Some("not a name".into()), ..empty() };
    assert_eq!(
        faults(misnamed.record_writer(io::sink()).unwrap().write(&book("a", 1))),
        ["invalid-value at @row"]
    );
    let mut room = [0; 10];
    let mut writer = empty().record_writer(&mut room[..]).unwrap();
    writer.write(&book("a", 1)).unwrap();
    assert!(matches!(writer.finish(), Err(Error::Io(_))));
}

#[test]
fn whatever_is_written_is_shallow_enough_to_read() {
    let chain =
        |depth| (1..depth).fold(Node::new(), |next, _| Node { next: Some(Box::new(next)), ..Node::new() });
    let limit = Limits::default().depth;
    assert!(Node::from_xml(&chain(limit).to_xml().unwrap()).unwrap() == chain(limit));
    assert_eq!(chain(limit + 1).to_xml().unwrap_err().findings()[0].code(), "limit");
    let mut options = Options::default();
    options.limits.depth = limit + 50;
    let xml = chain(limit + 50).to_xml_with(&options.limits).unwrap();
    assert_eq!(faults(Node::from_xml(&xml)), ["limit"]);
    assert!(Node::from_reader_with(xml.as_bytes(), &options).is_ok());
}

/// As [`Node`], but so large that a few dozen levels fill the stack.
#[derive(Debug)]
struct Bulky {
    _next: Option<Box<Bulky>>,
    _bulk: [u8; 1 << 15],
}

impl Content for Bulky {
    fn read(from: &mut Cursor<'_>) -> Read<Self> {
        let bulk = std::hint::black_box([0; 1 << 15]);
        Ok(Self { _next: from.optional_boxed(1), _bulk: bulk })
    }

    fn visit<'a>(&'a self, _: &mut dyn Visitor<'a>) {}
}

impl Document for Bulky {
    const SCHEMA: &'static Embedded = Node::SCHEMA;
    const ELEMENTS: &'static [ElementId] = Node::ELEMENTS;
}

#[test]
fn large_types_reach_a_limit_before_they_overflow_the_stack() {
    let nested = |depth: usize| format!("<tree>{}{}</tree>", "<next>".repeat(depth), "</next>".repeat(depth));
    assert!(Bulky::read_text(&nested(2)).is_ok());
    assert_eq!(faults(Bulky::read_text(&nested(200))), ["limit"]);
}
