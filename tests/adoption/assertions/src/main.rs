include!(concat!(env!("OUT_DIR"), "/range.rs"));

fn main() -> Result<(), xsdkit_runtime::Error> {
    let mut range = Range::from_xml("<range min='1' max='2'/>")?;
    range.min = 3;
    assert_eq!(range.validate().unwrap_err().findings()[0].code(), "failed-assertion");
    Ok(())
}
