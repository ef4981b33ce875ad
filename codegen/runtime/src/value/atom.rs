//! One value of a built-in type, read from its text.

use std::cmp::Ordering;

use super::uri::is_uri_reference;
use super::{Builtin, Context, normalize};
use crate::XsdVersion;
use crate::datatypes::binary::{decode_base64, decode_hex};
use crate::datatypes::calendar::{Moment, Shape};
use crate::datatypes::decimal::Digits;
use crate::datatypes::duration::Span;
use crate::datatypes::float::Real;
use crate::xml::chars::{is_name, is_ncname, is_nmtoken};

/// Ends a text within a key. UTF-8 never has this byte.
pub(super) const END: u8 = 0xFF;

pub(crate) enum Atom<'a> {
    Text(&'a str),
    Boolean(bool),
    Decimal(Digits<'a>),
    Real(Real),
    Duration(Span<'a>),
    Moment(Moment<'a>),
    Bytes(Vec<u8>),
    Name { prefix: &'a str, local: &'a str },
}

/// Whether normalised `text` is a value of `builtin` in XSD 1.0. Prefixes and entities are not looked up.
pub fn is_value(builtin: Builtin, text: &str) -> bool {
    is_value_in(XsdVersion::V1_0, builtin, text)
}

/// The same in any version.
pub fn is_value_in(version: XsdVersion, builtin: Builtin, text: &str) -> bool {
    Atom::read(builtin, text, version).is_some()
}

/// The order of two values of the primitive type of `builtin`, if they are values and have one.
pub fn compare(builtin: Builtin, left: &str, right: &str) -> Option<Ordering> {
    let (mut left_scratch, mut right_scratch) = (String::new(), String::new());
    let left = normalize(builtin.whitespace(), left, &mut left_scratch);
    let right = normalize(builtin.whitespace(), right, &mut right_scratch);
    let read = |text, version| Atom::read(builtin.primitive(), text, version);
    let (left, right) =
        XsdVersion::ALL.iter().find_map(|&version| read(left, version).zip(read(right, version)))?;
    left.compare(&right)
}

/// The namespace that `prefix` stands for, which is empty for none.
pub(crate) fn resolve<'c>(prefix: &str, context: &'c dyn Context) -> Option<&'c str> {
    match prefix {
        "" => Some(context.namespace("").unwrap_or_default()),
        "xml" => Some(crate::XML_NAMESPACE),
        _ => context.namespace(prefix).filter(|namespace| !namespace.is_empty()),
    }
}

fn is_language(text: &str) -> bool {
    text.split('-').enumerate().all(|(index, part)| {
        let fits = |byte: u8| byte.is_ascii_alphabetic() || index > 0 && byte.is_ascii_digit();
        (1..=8).contains(&part.len()) && part.bytes().all(fits)
    })
}

fn bounded_integer(builtin: Builtin, text: &str) -> Option<Digits<'_>> {
    let (min, max) = builtin.integer_range();
    let range = min.unwrap_or(i128::MIN)..=max.unwrap_or(i128::MAX);
    Digits::integer(text).filter(|digits| range.contains(&digits.saturated()))
}

#[inline]
pub(super) fn push_text(out: &mut Vec<u8>, text: &str) {
    out.extend_from_slice(text.as_bytes());
    out.push(END);
}

impl<'a> Atom<'a> {
    pub(crate) fn read(builtin: Builtin, text: &'a str, version: XsdVersion) -> Option<Self> {
        use Builtin::*;
        let text_if = |valid: bool| valid.then_some(Self::Text(text));
        let moment = |shape| Moment::read(text, shape, version).map(Self::Moment);
        match builtin {
            AnySimpleType | AnyAtomicType | String | NormalizedString | Token => Some(Self::Text(text)),
            Language => text_if(is_language(text)),
            Name => text_if(is_name(text)),
            NcName | Id | IdRef | Entity => text_if(is_ncname(text)),
            NmToken => text_if(is_nmtoken(text)),
            AnyUri => text_if(version.has_1_1() || is_uri_reference(text)),
            Boolean => match text {
                "true" | "1" => Some(Self::Boolean(true)),
                "false" | "0" => Some(Self::Boolean(false)),
                _ => None,
            },
            Decimal => Digits::decimal(text).map(Self::Decimal),
            Integer | NonPositiveInteger | NegativeInteger | Long | Int | Short | Byte
            | NonNegativeInteger | UnsignedLong | UnsignedInt | UnsignedShort | UnsignedByte
            | PositiveInteger => bounded_integer(builtin, text).map(Self::Decimal),
            Float => Real::single(text, version).map(Self::Real),
            Double => Real::double(text, version).map(Self::Real),
            Duration => Span::read(text).map(Self::Duration),
            DayTimeDuration => {
                let days = text.split('T').next().unwrap_or_default();
                Span::read(text).filter(|_| !days.contains(['Y', 'M'])).map(Self::Duration)
            }
            YearMonthDuration => Span::read(text).filter(|_| !text.contains(['D', 'T'])).map(Self::Duration),
            DateTime => moment(Shape::DateTime),
            DateTimeStamp => {
                Moment::read(text, Shape::DateTime, version).filter(Moment::has_zone).map(Self::Moment)
            }
            Time => moment(Shape::Time),
            Date => moment(Shape::Date),
            GYearMonth => moment(Shape::GYearMonth),
            GYear => moment(Shape::GYear),
            GMonthDay => moment(Shape::GMonthDay),
            GDay => moment(Shape::GDay),
            GMonth => moment(Shape::GMonth),
            HexBinary => decode_hex(text).map(Self::Bytes),
            Base64Binary => decode_base64(text).map(Self::Bytes),
            QName | Notation => match text.split_once(':') {
                Some((prefix, local)) => {
                    (is_ncname(prefix) && is_ncname(local)).then_some(Self::Name { prefix, local })
                }
                None => is_ncname(text).then_some(Self::Name { prefix: "", local: text }),
            },
        }
    }

    pub(super) fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Decimal(mine), Self::Decimal(theirs)) => mine.partial_cmp(theirs),
            (Self::Real(mine), Self::Real(theirs)) => mine.partial_cmp(theirs),
            (Self::Duration(mine), Self::Duration(theirs)) => mine.partial_cmp(theirs),
            (Self::Moment(mine), Self::Moment(theirs)) => mine.partial_cmp(theirs),
            _ => None,
        }
    }

    /// What the length facets measure. A qualified name passes them all.
    pub(super) fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::Bytes(bytes) => Some(bytes.len()),
            _ => None,
        }
    }

    /// Appends bytes that only equal values of the same primitive type share.
    pub(super) fn key(&self, context: &dyn Context, out: &mut Vec<u8>) {
        match self {
            Self::Text(text) => push_text(out, text),
            Self::Boolean(value) => out.push(u8::from(*value)),
            Self::Decimal(digits) => {
                out.push(u8::from(digits.negative));
                push_text(out, digits.whole);
                push_text(out, digits.fraction);
            }
            Self::Real(real) => out.extend(real.bits.to_le_bytes()),
            Self::Duration(span) => {
                out.push(u8::from(span.negative));
                out.extend(span.months.to_le_bytes());
                out.extend(span.seconds.to_le_bytes());
                push_text(out, span.fraction);
            }
            Self::Moment(moment) => {
                let (seconds, fraction, zoned) = moment.identity();
                out.push(u8::from(zoned));
                out.extend(seconds.to_le_bytes());
                push_text(out, fraction);
            }
            Self::Bytes(bytes) => {
                out.extend(bytes.len().to_le_bytes());
                out.extend_from_slice(bytes);
            }
            Self::Name { prefix, local } => {
                push_text(out, resolve(prefix, context).unwrap_or_default());
                push_text(out, local);
            }
        }
    }
}
