use std::collections::BTreeSet;

use xsdkit_evolve::Sampler;

use crate::{is_valid, load};

/// A loan must refer to a book and to a reader, though nothing else demands either.
const LIBRARY: &str = r"
<element name='library'>
  <complexType><sequence>
    <element name='shelf' minOccurs='0' maxOccurs='unbounded'><complexType><sequence>
      <element name='book' minOccurs='0' maxOccurs='unbounded'><complexType>
        <sequence><element name='code' type='t:code' minOccurs='0'/></sequence>
        <attribute name='copy' type='byte'/>
      </complexType></element>
    </sequence></complexType></element>
    <element name='reader' minOccurs='0' maxOccurs='9'><complexType><attribute name='id' type='ID'/></complexType></element>
    <element name='loan' maxOccurs='unbounded'><complexType>
      <attribute name='code' type='t:code' use='required'/>
      <attribute name='copy' type='int' use='required'/>
      <attribute name='to' type='IDREF' use='required'/>
    </complexType></element>
  </sequence></complexType>
  <key name='book'><selector xpath='t:shelf/t:book'/><field xpath='t:code'/><field xpath='@copy'/></key>
  <keyref name='lent' refer='t:book'><selector xpath='t:loan'/><field xpath='@code'/><field xpath='@copy'/></keyref>
</element>
<simpleType name='code'><restriction base='token'><pattern value='[A-Z]{2}-\d{3,9}'/><maxLength value='7'/></restriction></simpleType>
<element name='stamp'><complexType><sequence><element ref='t:mark' minOccurs='0'/></sequence></complexType></element>
<element name='mark' type='boolean'/>";

#[test]
fn samples_satisfy_patterns_keys_and_ids_and_follow_their_seeds() {
    let schema = load("a.xsd", LIBRARY);
    let (sampler, validator) =
        (Sampler::new(&schema).root("library").unwrap(), schema.clone().into_validator());
    let documents: BTreeSet<_> = (0..40).map(|seed| sampler.sample(seed).unwrap()).collect();
    assert!(documents.len() == 40 && documents.iter().all(|document| is_valid(&validator, document)));
    assert!(documents.contains(&Sampler::new(&schema).root("library").unwrap().sample(7).unwrap()));
}

#[test]
fn the_smallest_document_has_only_what_is_needed() {
    let schema = load("a.xsd", LIBRARY);
    assert_eq!(Sampler::new(&schema).smallest().unwrap(), "<stamp xmlns=\"urn:t\"/>\n");
    assert_eq!(
        Sampler::new(&schema).root("mark").unwrap().smallest().unwrap(),
        "<mark xmlns=\"urn:t\">true</mark>\n"
    );
    let library = Sampler::new(&schema).root("library").unwrap().smallest().unwrap();
    let tags: Vec<_> = library
        .split('<')
        .filter_map(|rest| rest.split([' ', '>', '/']).next())
        .filter(|tag| !tag.is_empty())
        .collect();
    assert_eq!(tags, ["library", "shelf", "book", "code", "reader", "loan"]);
}

#[test]
fn a_schema_with_no_documents_says_so() {
    let of = |content| {
        format!("<element name='r'><complexType><sequence>{content}</sequence></complexType></element>")
    };
    let unique = "<unique name='u'><selector xpath='*'/><field xpath='.'/></unique></element>";
    let cases = [
        (String::new(), "no global element"),
        (of("<element ref='t:r'/>"), "no document with the root <r> is valid"),
        (of("<element name='a' minOccurs='2000000000' maxOccurs='unbounded'/>"), "needs more than"),
        (
            of("<element name='a' type='boolean' minOccurs='3' maxOccurs='3'/>")
                .replace("</element>", unique),
            "was found",
        ),
    ];
    for (components, expected) in cases {
        let failure = Sampler::new(&load("a.xsd", &components)).sample(1).unwrap_err();
        assert!(failure.code() == "no-sample" && failure.message().contains(expected), "{failure}");
    }
    assert_eq!(Sampler::new(&load("a.xsd", LIBRARY)).root("nothing").unwrap_err().code(), "unknown-root");
}
