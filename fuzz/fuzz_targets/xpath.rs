//! XPath. The input is an expression, which runs as an assertion, a facet and an alternative.

#![no_main]

use problemkit_fuzz::{assert_printable, options};
use xsdkit_schema::{Loader, XsdVersion};

const DOCUMENT: &str = "<r n='7' xmlns:p='urn:p' xml:lang='en'><on>2024-02-29</on><list>1 2.5</list>\
    <value kind='a'>P1D</value><any p:a='é'>te<b/>xt</any></r>";

fn schema(test: &str, role: &str) -> String {
    let only = |wanted: &str, rest: &str| match role == wanted {
        true => format!("<xs:{role} test='{test}' {rest}/>"),
        false => String::new(),
    };
    format!(
        "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema' xmlns:p='urn:p'>
           <xs:simpleType name='numbers'><xs:list itemType='xs:decimal'/></xs:simpleType>
           <xs:element name='r'><xs:complexType>
             <xs:sequence>
               <xs:element name='on' type='xs:date'/>
               <xs:element name='list'>
                 <xs:simpleType><xs:restriction base='numbers'>{}</xs:restriction></xs:simpleType>
               </xs:element>
               <xs:element name='value'>{}</xs:element>
               <xs:any processContents='skip'/>
             </xs:sequence>
             <xs:attribute name='n' type='xs:int' inheritable='true'/>
             <xs:anyAttribute processContents='skip'/>{}
           </xs:complexType></xs:element>
         </xs:schema>",
        only("assertion", ""),
        only("alternative", "type='xs:error'"),
        only("assert", ""),
    )
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let test = text.replace('&', "&amp;").replace('<', "&lt;").replace('\'', "&apos;");
    let options = options();
    for role in ["assert", "assertion", "alternative"] {
        let loader = Loader::new().xsd(XsdVersion::V1_1).limits(options.limits.clone());
        match loader.schema("a.xsd").in_memory("a.xsd", schema(&test, role).as_str()).load() {
            Err(error) => assert_printable(error.findings()),
            Ok(schema) => {
                let findings = schema.into_validator().validate(DOCUMENT.as_bytes(), &options).unwrap();
                assert_printable(&findings);
                // The document is valid but for the one expression.
                assert!(findings.len() <= 1, "{findings:?}");
            }
        }
    }
});
