//! Writes large schemas, and generates their code.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use xsdkit_build::Config;

/// `pattern` for each number below `count`, with that number in place of `#`.
fn repeat(count: usize, pattern: &str) -> String {
    (0..count).map(|number| pattern.replace('#', &number.to_string())).collect()
}

/// Types that each hold all the others, as the inline elements of XHTML do, under a root with a key.
fn mutual(count: usize) -> String {
    let inline = "<xs:group ref='inline' minOccurs='0' maxOccurs='unbounded'/>";
    let content = format!("{inline}<xs:attribute name='id' type='xs:string'/>");
    let types = repeat(count, &format!("<xs:complexType name='t#' mixed='true'>{content}</xs:complexType>"));
    let elements = repeat(count, "<xs:element name='e#' type='t#'/>");
    format!(
        "<xs:element name='doc' type='t0'>
           <xs:unique name='by_id'><xs:selector xpath='.//e7'/><xs:field xpath='@id'/></xs:unique>
         </xs:element>
         <xs:group name='inline'><xs:choice>{elements}</xs:choice></xs:group>{types}"
    )
}

/// A choice of `count` large elements, or of itself.
fn wide(count: usize) -> String {
    let fields = repeat(70, "<xs:element name='f#' type='xs:string' minOccurs='0'/>");
    let elements = repeat(count, "<xs:element name='e#' type='Row'/>");
    format!(
        "<xs:complexType name='Row'><xs:sequence>{fields}</xs:sequence></xs:complexType>
         <xs:element name='r' type='Table'/>
         <xs:complexType name='Table'><xs:choice maxOccurs='unbounded'>
           <xs:element name='inner' type='Table'/>{elements}
         </xs:choice></xs:complexType>"
    )
}

/// Every kind of enum and variant, each too wide for the derives.
fn kinds() -> String {
    let extension = "<xs:extension base='Base'><xs:attribute name='a#'/></xs:extension>";
    let derived = format!(
        "<xs:complexType name='D#'><xs:complexContent>{extension}</xs:complexContent></xs:complexType>"
    );
    let derived = repeat(20, &derived);
    let substitutes = repeat(20, "<xs:element name='s#' type='xs:int' substitutionGroup='head'/>");
    let elements = repeat(20, "<xs:element name='e#' type='xs:int'/>");
    let attributes = repeat(20, "<xs:attribute name='a#' type='xs:int'/>");
    format!(
        "<xs:complexType name='Base'/>{derived}
         <xs:element name='head' type='xs:int'/>{substitutes}
         <xs:complexType name='Pick'><xs:choice>{elements}
           <xs:element name='again' type='Pick'/>
           <xs:element name='many' type='xs:int' maxOccurs='unbounded'/>
           <xs:sequence><xs:element name='x' type='xs:int'/><xs:element name='y' type='xs:int'/></xs:sequence>
           <xs:element ref='head' maxOccurs='unbounded'/>
           <xs:any namespace='urn:other' processContents='skip'/>
           <xs:element name='maybe' type='Pick' minOccurs='0'/>
         </xs:choice></xs:complexType>
         <xs:element name='all'><xs:complexType><xs:sequence>
           <xs:element name='pick' type='Pick' minOccurs='0' maxOccurs='unbounded'/>
           <xs:element name='typed' type='Base' minOccurs='0' maxOccurs='unbounded'/>
           <xs:element name='prose' minOccurs='0'><xs:complexType mixed='true'>
             <xs:choice maxOccurs='unbounded'>{elements}</xs:choice>
           </xs:complexType></xs:element>
         </xs:sequence><xs:attribute name='type'/>{attributes}</xs:complexType></xs:element>"
    )
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let schemas = [("mutual", mutual(32)), ("wide20", wide(20)), ("wide500", wide(500)), ("kinds", kinds())];
    for (name, components) in schemas {
        let path = out.join(name).with_extension("xsd");
        fs::write(
            &path,
            format!("<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>{components}</xs:schema>"),
        )?;
        // `compile` would have Cargo watch the file that was just written, and run this every time.
        fs::write(path.with_extension("rs"), Config::new().schema(&path).generate()?.source())?;
    }
    Config::new().schema("schemas/order.xsd").compile()?;
    let drawing = Config::new().schema("schemas/drawing.xsd").roots(["drawing"]);
    drawing.clone().compile()?;
    Ok(drawing.prune(true).serde(false).out_file("pruned.rs").compile()?)
}
