//! Generates the model from the schemas.

fn main() -> Result<(), xsdkit_build::Error> {
    xsdkit_build::Settings::from_path("xsdkit.toml")?.compile()
}
