//! Functions on strings.

use std::sync::Arc;

use foldhash::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::{CODEPOINT_COLLATION, Call, Function, function};
use crate::finding::quoted;
use crate::tables::Whitespace;
use crate::value::{Builtin, normalize};
use crate::xml::chars::is_xml_char;
use crate::xpath::atomic::Atomic;
use crate::xpath::error::{Result, fail};
use crate::xpath::item::{Item, Sequence, many, one};

pub(super) const ALL: &[Function] = &[
    function("string", 0, 1, |call| one(call.string_value(0)?)),
    function("string-length", 0, 1, |call| one(text_or_context(call)?.chars().count())),
    function("normalize-space", 0, 1, |call| {
        one(normalize(Whitespace::Collapse, &text_or_context(call)?, &mut String::new()))
    }),
    function("normalize-unicode", 1, 2, normalize_unicode),
    function("upper-case", 1, 1, |call| one(call.text(0)?.to_uppercase())),
    function("lower-case", 1, 1, |call| one(call.text(0)?.to_lowercase())),
    function("codepoints-to-string", 1, 1, codepoints_to_string),
    function("string-to-codepoints", 1, 1, |call| {
        let text = call.text(0)?;
        call.reserve(text.chars().count().saturating_mul(size_of::<Item>()))?;
        many(text.chars().map(|c| c as usize))
    }),
    function("default-collation", 0, 0, |_| one(CODEPOINT_COLLATION)),
    function("compare", 2, 3, |call| {
        call.collation(2)?;
        many(both(call)?.map(|(left, right)| Atomic::integer(left.cmp(&right) as i8)))
    }),
    function("codepoint-equal", 2, 2, |call| many(both(call)?.map(|(left, right)| left == right))),
    function("concat", 2, usize::MAX, |call| {
        let mut joined = String::new();
        for index in 0..call.arguments.len() {
            joined += &call.value(index)?.map(|value| value.to_text()).unwrap_or_default();
        }
        one(joined)
    }),
    function("string-join", 2, 2, |call| {
        let (parts, separator) = (call.texts(0)?, call.required_text(1)?);
        call.reserve(parts.len().saturating_mul(separator.len()))?;
        one(parts.join(&separator))
    }),
    function("substring", 2, 3, |call| {
        let (text, is_inside) = (call.text(0)?, call.window()?);
        one(text
            .chars()
            .zip(1..)
            .filter(|(_, position)| is_inside(*position))
            .map(|(c, _)| c)
            .collect::<String>())
    }),
    function("translate", 3, 3, translate),
    function("contains", 2, 3, |call| search(call, |text, part| text.contains(part).into())),
    function("starts-with", 2, 3, |call| search(call, |text, part| text.starts_with(part).into())),
    function("ends-with", 2, 3, |call| search(call, |text, part| text.ends_with(part).into())),
    function("substring-before", 2, 3, |call| {
        search(call, |text, part| text.split_once(part).unwrap_or_default().0.into())
    }),
    function("substring-after", 2, 3, |call| {
        search(call, |text, part| text.split_once(part).unwrap_or_default().1.into())
    }),
];

fn text_or_context(call: &mut Call) -> Result<Arc<str>> {
    if call.has(0) { call.text(0) } else { call.string_value(0) }
}

fn both(call: &mut Call) -> Result<Option<(Arc<str>, Arc<str>)>> {
    Ok(call.optional_text(0)?.zip(call.optional_text(1)?))
}

fn search(call: &mut Call, result: fn(&str, &str) -> Atomic) -> Result<Sequence> {
    call.collation(2)?;
    one(result(&call.text(0)?, &call.text(1)?))
}

fn normalize_unicode(call: &mut Call) -> Result<Sequence> {
    let text = call.text(0)?;
    let form =
        if call.has(1) { call.required_text(1)?.trim_ascii().to_uppercase() } else { "NFC".to_owned() };
    let chars: Box<dyn Iterator<Item = char>> = match form.as_str() {
        "" => Box::new(text.chars()),
        "NFC" => Box::new(text.nfc()),
        "NFD" => Box::new(text.nfd()),
        "NFKC" => Box::new(text.nfkc()),
        "NFKD" => Box::new(text.nfkd()),
        _ => return fail("FOCH0003", format!("{} is not NFC, NFD, NFKC or NFKD", quoted(&form))),
    };
    one(chars.map(|c| call.reserve(c.len_utf8()).map(|()| c)).collect::<Result<String>>()?)
}

fn codepoints_to_string(call: &mut Call) -> Result<Sequence> {
    let character = |value: Atomic| {
        let code = value.convert(Builtin::Integer)?;
        match code.to_index().and_then(|code| char::from_u32(code.try_into().ok()?)) {
            Some(c) if is_xml_char(c) => Ok(c),
            _ => fail("FOCH0001", format!("{} is not the code of an XML character", quoted(&code.to_text()))),
        }
    };
    one(call.values(0)?.into_iter().map(character).collect::<Result<String>>()?)
}

fn translate(call: &mut Call) -> Result<Sequence> {
    let (text, from, to) = (call.text(0)?, call.required_text(1)?, call.required_text(2)?);
    let (mut map, mut to) = (HashMap::default(), to.chars());
    for c in from.chars() {
        map.entry(c).or_insert(to.next());
    }
    one(text.chars().filter_map(|c| map.get(&c).copied().unwrap_or(Some(c))).collect::<String>())
}
