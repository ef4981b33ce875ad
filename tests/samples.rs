//! Random documents of our own schema come back the same through the model, as XML and as JSON.

use problemkit::model::AnyDocument;
use xsdkit_evolve::Sampler;
use xsdkit_schema::Loader;

#[test]
fn samples_of_the_problem_schema_survive_the_model() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schema/problem.xsd");
    let schema = Loader::new().schema(path).roots(["problem", "problems"]).load().unwrap();
    let sampler = Sampler::new(&schema);
    for seed in 0..200 {
        let document = sampler.sample(seed).unwrap();
        let value = AnyDocument::from_xml(&document).unwrap_or_else(|error| panic!("{error}\n{document}"));
        assert_eq!(AnyDocument::from_xml(&value.to_xml().unwrap()).unwrap(), value, "{document}");
        let json = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<AnyDocument>(&json).unwrap(), value, "{document}");
    }
}
