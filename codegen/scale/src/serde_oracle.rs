//! Holds our `Serialize` and `Deserialize` to serde's derives on the same types.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::value::{Error, MapAccessDeserializer, MapDeserializer};
use serde::de::{DeserializeOwned, IntoDeserializer};

use crate::code::order;

mod derived {
    use serde::{Deserialize, Serialize};

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Order {
        #[serde(rename = "item-count")]
        item_count: i32,
        #[serde(skip_serializing_if = "Option::is_none")]
        r#type: Option<String>,
        #[serde(rename = "note", default, skip_serializing_if = "Vec::is_empty")]
        notes: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        part: Option<Box<Order>>,
        choice: OrderChoice,
    }

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum OrderChoice {
        Cash(Empty),
        Card(Card),
    }

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Empty {}

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    pub struct Card {
        valid: bool,
    }
}

/// The value as Rust, JSON and bytes, or the error with its place.
fn outcome<T: Debug + Serialize + DeserializeOwned>(json: &str) -> Result<String, String> {
    let value: T = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let (text, bytes) = (serde_json::to_string(&value).unwrap(), postcard::to_allocvec(&value).unwrap());
    // A full buffer fails the writing part of the way through.
    let cut = serde_json::to_writer(&mut [0; 30][..], &value).is_err();
    Ok(format!("{value:?} {text} {bytes:?} {cut}"))
}

#[test]
fn json_gives_the_same_values_and_errors() {
    let pairs = [
        r#""item-count":1"#,
        r#""choice":{"cash":{}}"#,
        r#""choice":{"card":{"valid":true}}"#,
        r#""type":"a""#,
        r#""type":null"#,
        r#""note":["a","b"]"#,
        r#""note":[]"#,
        r#""part":{"choice":{"cash":[]},"item-count":2}"#,
        r#""part":[3,"t",["n"],null,{"card":[false]}]"#,
        r#""item-count":null"#,
        r#""item_count":1"#,
        r#""note":null"#,
        r#""part":{}"#,
        r#""part":7"#,
        r#""part":[3]"#,
        r#""part":[3,null]"#,
        r#""part":[3,null,[],null,{"cash":{}},0]"#,
        r#""part":["x",null]"#,
        r#""choice":"cash""#,
        r#""choice":{}"#,
        r#""choice":[]"#,
        r#""choice":{"Cash":{}}"#,
        r#""choice":{"cash":{"a":1}}"#,
        r#""choice":{"card":[]}"#,
        r#""choice":{"cash":{},"card":{"valid":true}}"#,
        r#""type""#,
    ];
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let mut chosen: Vec<_> = pairs[..2].iter().copied().filter(|_| random.u8(..8) > 0).collect();
        chosen.extend((0..random.u8(..3)).map(|_| pairs[random.usize(..pairs.len())]));
        random.shuffle(&mut chosen);
        let json = format!("{{{}}}", chosen.join(","));
        let ours = outcome::<order::Order>(&json);
        assert_eq!(ours, outcome::<derived::Order>(&json), "{json}");
        accepted += usize::from(ours.is_ok());
    }
    assert!((200..1800).contains(&accepted), "{accepted}");
}

#[test]
fn a_key_can_be_an_index_or_bytes() {
    fn read<'de, T: Debug + DeserializeOwned>(key: impl IntoDeserializer<'de, Error> + Copy) -> String {
        let map = || MapDeserializer::<_, Error>::new([(key, true)].into_iter());
        format!("{:?} {:?}", T::deserialize(map()), T::deserialize(MapAccessDeserializer::new(map())))
    }
    fn compare<'de>(key: impl IntoDeserializer<'de, Error> + Copy) {
        assert_eq!(read::<order::Card>(key), read::<derived::Card>(key));
        assert_eq!(read::<order::OrderChoice>(key), read::<derived::OrderChoice>(key));
    }
    [0u64, 1, 2].into_iter().for_each(compare);
    [&b"valid"[..], b"card", b"\xff"].into_iter().for_each(compare);
    compare(true);
}
