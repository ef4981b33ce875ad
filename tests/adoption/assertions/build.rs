fn main() -> Result<(), xsdkit_build::Error> {
    xsdkit_build::Config::new().schema("range.xsd").xsd(xsdkit_build::XsdVersion::V1_1).compile()
}
