use std::io::Read;

use super::{Reader, Token};
use crate::tree::Tree;
use crate::{Finding, Options};

pub(super) struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        let size = out.len().min(1);
        self.0.read(&mut out[..size])
    }
}

/// The document in a canonical spelling, or its fault.
pub(super) fn outline(input: &mut dyn Read, options: &Options) -> Result<String, Finding> {
    let mut reader = Reader::new(options, Default::default());
    let mut out = String::new();
    loop {
        match reader.advance(true).map_err(|fault| reader.window.place(fault))? {
            Token::Starved => reader.refill(input).unwrap(),
            Token::Finished => return Ok(out),
            Token::Text => out += reader.text(),
            Token::Comment => {}
            Token::End => out += ")",
            Token::Start => {
                out += &format!("({}|{}", reader.namespace().uri, reader.local());
                for (index, attribute) in reader.attributes().enumerate() {
                    out += &format!(
                        " {}|{}={}",
                        reader.attribute_namespace(index).uri,
                        attribute.local,
                        attribute.value
                    );
                }
                out += ":";
            }
        }
    }
}

fn read(bytes: &[u8]) -> Result<String, Finding> {
    outline(&mut &*bytes, &Options::default())
}

const WELL_FORMED: &[(&str, &str)] = &[
    ("<a/>", "(|a:)"),
    ("<a x = '1\"' y=\"'>\" ></a >", "(|a |x=1\" |y='>:)"),
    ("<a x='1\r\n\t&#10;&lt;'>1\r\n2\r3&#13;</a>", "(|a |x=1  \n<:1\n2\n3\r)"),
    ("<a><![CDATA[<&]]]]><!-- - --><?p d?>&amp;&#x20AC;]></a><!--e-->\n", "(|a:<&]]&€]>)"),
    ("<p:a xmlns:p='u' xmlns='v' p:x='1' x='2'><b xmlns=''/><c/></p:a>", "(u|a u|x=1 |x=2:(|b:)(v|c:))"),
    ("<é ü·='1' xml:lang='de'/>", "(|é |ü·=1 http://www.w3.org/XML/1998/namespace|lang=de:)"),
    (
        "<!DOCTYPE a [<!ENTITY e '<b>&f;</b>'><!ENTITY f \"x&#38;#60;\"><!-- ]> -->]><a y='&f;'>&e;!</a>",
        "(|a |y=x<:(|b:x<)!)",
    ),
    (
        "<!DOCTYPE a [<!ATTLIST a x CDATA '1' y (p|q) #IMPLIED xmlns CDATA #FIXED 'u'>]><a y=' p '/>",
        "(u|a |y=p |x=1:)",
    ),
    (
        "<!DOCTYPE a PUBLIC 'p' 'a.dtd' [<!ENTITY % d '<!ENTITY e \"1\">'>%d;<!ELEMENT a ANY>]><a>&e;</a>",
        "(|a:1)",
    ),
];

#[test]
fn reads_what_is_well_formed_wherever_the_input_is_cut() {
    for (document, expected) in WELL_FORMED {
        assert_eq!(read(document.as_bytes()).as_deref(), Ok(*expected));
        for padding in 1000..1024 {
            let padded = " ".repeat(padding) + document;
            assert_eq!(
                outline(&mut Trickle(padded.as_bytes()), &Options::default()).as_deref(),
                Ok(*expected)
            );
        }
    }
}

#[test]
fn refuses_every_proper_prefix_of_a_document() {
    for (document, _) in WELL_FORMED.iter().filter(|(document, _)| !document.ends_with('\n')) {
        for length in 0..document.len() {
            assert_eq!(
                read(&document.as_bytes()[..length]).unwrap_err().code(),
                "xml-syntax",
                "{document} {length}"
            );
        }
    }
}

#[test]
fn points_at_what_is_malformed() {
    let cases = [
        ("<a><b></a>", 7, "still open"),
        ("<a/><a/>", 5, "one root"),
        ("x<a/>", 1, "before the root"),
        ("<a/>&amp;", 5, "after the root"),
        ("<a x='1'y='2'/>", 9, "a space"),
        ("<a x=1/>", 6, "in quotes"),
        ("<a x='<'/>", 7, "cannot hold"),
        ("<a x='1' x='2'/>", 10, "twice"),
        ("<a xmlns:p='u' xmlns:q='u' p:x='' q:x=''/>", 35, "twice"),
        ("<a xmlns='u' xmlns='u'/>", 14, "twice"),
        ("<p:a/>", 2, "not declared"),
        ("<a><b xmlns:p='u'/><p:c/></a>", 21, "not declared"),
        ("<a xmlns:p=''/>", 4, "empty namespace"),
        ("<a xmlns:xml='u'/>", 4, "reserved"),
        ("<a:b:c/>", 2, "legal XML name"),
        ("<1/>", 2, "legal XML name"),
        ("<a>]]></a>", 4, "]]>"),
        ("<a>R & B</a>", 6, "reference"),
        ("<a>&nbsp;</a>", 4, "not declared"),
        ("<a>&a:b;</a>", 4, "colon"),
        ("<!DOCTYPE a [<!ENTITY a:b ''>]><a/>", 23, "colon"),
        ("<!DOCTYPE a [<!ENTITY f ''>]><a>&e;</a>", 33, "not declared"),
        ("<?xml version='1.0' standalone='yes'?><!DOCTYPE a [%e;]><a/>", 55, "not declared"),
        (
            "<?xml version='1.0' standalone='yes'?><!DOCTYPE a [<!ENTITY % p ''>%p;]><a>&e;</a>",
            76,
            "not declared",
        ),
        ("<a>&#0;</a>", 4, "not a character"),
        ("<a>\u{1}</a>", 4, "U+0001"),
        ("<a>\u{FFFF}</a>", 4, "U+FFFF"),
        ("<a x='1 &no; 2'/>", 9, "not declared"),
        ("<?xml version='1.0' encoding='utf-8 '?><a/>", 21, "malformed"),
        ("<\0\0\0a\0\0\0", 1, "UTF-32"),
        ("<a><!-- -- --></a>", 9, "--"),
        ("<a><!-- ---></a>", 9, "--"),
        ("<a><![cdata[]]></a>", 4, "not a comment"),
        (" <?xml version='1.0'?><a/>", 2, "very start"),
        ("<?xml encoding='UTF-8'?><a/>", 7, "malformed"),
        ("<?xml version='1.0' encoding='UTF-16'?><a/>", 1, "not saved so"),
        ("<?xml version='1.0' encoding='klingon'?><a/>", 1, "not known"),
        ("<!DOCTYPE a [<!ENTITY e SYSTEM 'f'>]><a>&e;</a>", 41, "never opened"),
        ("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", 36, "itself"),
        ("<!DOCTYPE a [<!ENTITY e '<b>'>]><a>&e;</b></a>", 36, "ends inside"),
        ("<!DOCTYPE a [<!ENTITY e '</a>'>]><a>&e;", 37, "no start tag"),
        ("<a/><!DOCTYPE a>", 5, "before the root"),
    ];
    for (document, column, words) in cases {
        let finding = read(document.as_bytes()).unwrap_err();
        assert_eq!((finding.code(), finding.column()), ("xml-syntax", Some(column)), "{document}: {finding}");
        assert!(finding.message().contains(words), "{document}: {finding}");
    }
}

#[test]
fn checks_the_syntax_of_declarations() {
    let is_read = |subset: &str| read(format!("<!DOCTYPE a [{subset}]><a/>").as_bytes()).is_ok();
    for subset in [
        "<!ELEMENT a ( (b? , c)+ | d )* ><!ELEMENT b (#PCDATA)><!ELEMENT c ( #PCDATA | b )*><!ELEMENT d EMPTY>",
        "<!ATTLIST a x ( 1 | b ) '1' y NOTATION (n) #IMPLIED z ID #FIXED 'i' ><!ATTLIST a>",
        "<!NOTATION n PUBLIC 'p'><!ENTITY e PUBLIC '-//p' 's' NDATA n><?p?><?p a?>",
    ] {
        assert!(is_read(subset), "{subset}");
    }
    for subset in [
        "<!ELEMENT a (b,c|d)>",
        "<!ELEMENT a ()>",
        "<!ELEMENT a (b) *>",
        "<!ELEMENT a (b))>",
        "<!ELEMENT a (#PCDATA|b)>",
        "<!ELEMENT a b>",
        "<!ATTLIST a x TEXT #IMPLIED>",
        "<!ATTLIST a x (a,b) #IMPLIED>",
        "<!ATTLIST a x CDATA#IMPLIED>",
        "<!NOTATION n>",
        "<!ENTITY e'1'>",
        "<!ENTITY% e '1'>",
        "<!ENTITY e PUBLIC 'p'>",
        "<!ENTITY e PUBLIC '{' 's'>",
        "<!ENTITY % e SYSTEM 's' NDATA n>",
        "<!ENTITY % e ''>%e ;",
        "<!ENTITY a:b '1'>",
        "<!ENTITY % a:b '1'>",
        "<!ENTITY e '&a:b;'>",
        "<!ENTITY e SYSTEM 's' NDATA a:b>",
        "<!NOTATION a:b SYSTEM 's'>",
        "<!ATTLIST a y NOTATION (a:b) #IMPLIED>",
        "%a:b;",
        "<!ATTLIST a x:y:z CDATA '1'>",
        "<?xml a?>",
        "<?p=?>",
        "<!-- -- > -->",
    ] {
        assert!(!is_read(subset), "{subset}");
    }
}

#[test]
fn declarations_after_an_unread_entity_apply_only_to_a_standalone_document() {
    let document = "<!DOCTYPE a [<!ENTITY % e SYSTEM 's'>%e;<!ATTLIST a x CDATA '1'>]><a/>";
    assert_eq!(read(document.as_bytes()), read(b"<a/>"));
    let standalone = format!("<?xml version='1.0' standalone='yes'?>{document}");
    assert_eq!(read(standalone.as_bytes()), read(b"<a x='1'/>"));
}

#[test]
fn decodes_what_the_mark_or_the_declaration_says() {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let cases = [
        ("\u{FEFF}<a>é€</a>".as_bytes().to_vec(), "é€"),
        (utf16("\u{FEFF}<a>é𝄞</a>", u16::to_le_bytes), "é𝄞"),
        (utf16("<?xml version='1.0' encoding='UTF-16'?><a>é</a>", u16::to_be_bytes), "é"),
        (b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xE9\x80</a>".to_vec(), "é\u{80}"),
        (b"<?xml version='1.0' encoding='windows-1252'?><a>\xE9\x80</a>".to_vec(), "é€"),
        (b"<?xml version='1.0' encoding='KOI8-R'?><a>\xDB</a>".to_vec(), "ш"),
        ("<?xml version='1.1'?><a>&#1;\r\u{85}\u{2028}</a>".as_bytes().to_vec(), "\u{1}\n\n"),
    ];
    for (bytes, text) in cases {
        assert_eq!(read(&bytes), Ok(format!("(|a:{text})")));
    }
    let finding = read(b"<a>\n J\xF6rg</a>").unwrap_err();
    assert_eq!((finding.line(), finding.column()), (Some(2), Some(3)));
    assert!(read(b"<?xml version='1.0' encoding='US-ASCII'?><a>\xE9</a>").is_err());
}

/// The findings of a document that is read to its end, with no schema to break.
fn remarks(bytes: &[u8]) -> Vec<String> {
    let findings = match Tree::parse(bytes, &Options::default()) {
        Ok(tree) => tree.warnings,
        Err(error) => error.findings().to_vec(),
    };
    findings
        .iter()
        .map(|f| format!("{} {} {}", f.severity().as_str(), f.code(), f.column().unwrap()))
        .collect()
}

#[test]
fn an_undeclared_entity_is_no_syntax_error_once_the_document_type_may_hide_one() {
    let cases = [
        ("<!DOCTYPE a [<!ENTITY % p ''>%p;]><a>1&e;2</a>", "(|a:12)", "warning undeclared-entity 39"),
        ("<!DOCTYPE a [<!ENTITY % p ''>%p;]><a x='&e;'/>", "(|a |x=:)", "warning undeclared-entity 35"),
        ("<!DOCTYPE a [%p;<!ENTITY e '1'>]><a>&e;</a>", "(|a:1)", "warning undeclared-entity 1"),
        ("<!DOCTYPE a [<!ENTITY % p SYSTEM 's'>%p;]><a>&e;</a>", "(|a:)", "error undeclared-entity 46"),
        ("<!DOCTYPE a SYSTEM 's'><a>&e;</a>", "(|a:)", "error undeclared-entity 27"),
    ];
    for (document, expected, remark) in cases {
        assert_eq!(read(document.as_bytes()).as_deref(), Ok(expected));
        assert_eq!(remarks(document.as_bytes()), [remark], "{document}");
    }
}

#[test]
fn warns_of_a_mark_that_contradicts_the_declaration() {
    let cases = [
        (false, "utf-8", false),
        (false, "ISO-8859-1", true),
        (false, "UTF-16", true),
        (false, "klingon", true),
        (true, "UTF-16", false),
        (true, "UTF-16BE", false),
        (true, "UTF-16LE", true),
        (true, "UTF-8", true),
    ];
    for (is_utf_16, label, warns) in cases {
        let text = format!("\u{FEFF}<?xml version='1.0' encoding='{label}'?><a>é</a>");
        let bytes = match is_utf_16 {
            true => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            false => text.into_bytes(),
        };
        assert_eq!(read(&bytes).as_deref(), Ok("(|a:é)"));
        assert_eq!(
            remarks(&bytes),
            Vec::from_iter(warns.then_some("warning encoding-mismatch 1")),
            "{label}"
        );
    }
}

#[test]
fn an_encoding_in_the_options_serves_an_input_that_names_none() {
    let options = Options { encoding: "cp1251".parse().ok(), ..Options::default() };
    let inputs: [&[u8]; 3] = [
        b"<a>\xF8</a>",
        "\u{FEFF}<a>ш</a>".as_bytes(),
        b"<?xml version='1.0' encoding='KOI8-R'?><a>\xDB</a>",
    ];
    for mut input in inputs {
        assert_eq!(outline(&mut input, &options), Ok("(|a:ш)".to_owned()));
    }
}

#[test]
fn stops_at_each_limit() {
    let mut options = Options::default();
    (options.limits.depth, options.limits.value_size, options.limits.entity_expansion) = (3, 100, 20);
    let cases = [
        "<a><a><a><a/></a></a></a>".to_owned(),
        format!("<a x='{}'/>", "y".repeat(100)),
        format!("<a><!--{}", "y".repeat(5000)),
        "<!DOCTYPE a [<!ENTITY e '12345678'>]><a>&e;&e;&e;</a>".to_owned(),
        "<!DOCTYPE a [<!ATTLIST b x CDATA '12345678'>]><a><b/><b/><b/></a>".to_owned(),
    ];
    for document in cases {
        assert_eq!(outline(&mut document.as_bytes(), &options).unwrap_err().code(), "limit", "{document}");
    }
}
