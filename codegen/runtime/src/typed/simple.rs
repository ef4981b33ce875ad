//! Values of simple types, to and from their text.

use std::any::Any;
use std::fmt::{self, Write};

use crate::datatypes::{self, QName};
use crate::finding::quoted;
use crate::value::Context;
use crate::xml::chars::is_space;

/// A value that is spelt as text.
pub trait Simple: Any + Sync {
    /// `text` is valid, and its white space is normalised.
    fn read(text: &str, scope: &dyn Context) -> Option<Self>
    where
        Self: Sized;

    fn write(&self, out: &mut Lexical<'_>);

    /// The value itself, if it is a plain string.
    fn as_text(&self) -> Option<&str> {
        None
    }
}

/// Chooses the prefixes of the `QName`s in a value.
pub(super) trait Qualifier {
    /// Appends the prefix and its colon, if `name` needs one.
    fn qualify(&mut self, name: &QName, out: &mut String);
}

/// Where a [`Simple`] value spells itself.
pub struct Lexical<'w> {
    text: &'w mut String,
    /// Without one, a `QName` is spelt `{namespace}local`.
    qualifier: Option<&'w mut dyn Qualifier>,
    fault: Option<String>,
}

/// Appends the text of `value`. Fails, with the reason, if that text would mean another value.
pub(super) fn spell<'w>(
    value: &dyn Simple,
    text: &'w mut String,
    qualifier: Option<&'w mut dyn Qualifier>,
) -> Result<(), String> {
    let mut out = Lexical { text, qualifier, fault: None };
    value.write(&mut out);
    out.fault.map_or(Ok(()), Err)
}

/// The text of `value` outside any document.
pub(super) fn plain_text(value: &dyn Simple) -> String {
    let mut text = String::new();
    value.write(&mut Lexical { text: &mut text, qualifier: None, fault: None });
    text
}

pub fn display(value: &dyn Simple, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.pad(&plain_text(value))
}

impl Lexical<'_> {
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    /// Refuses `value`, which has no text in XML.
    pub fn refuse(&mut self, value: &dyn fmt::Display, reason: String) {
        self.print(value);
        self.fault = Some(reason);
    }

    fn print(&mut self, value: &dyn fmt::Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{value}");
    }
}

impl Simple for String {
    #[inline]
    fn read(text: &str, _: &dyn Context) -> Option<Self> {
        Some(text.to_owned())
    }

    fn write(&self, out: &mut Lexical<'_>) {
        out.push(self);
    }

    fn as_text(&self) -> Option<&str> {
        Some(self)
    }
}

impl Simple for bool {
    #[inline]
    fn read(text: &str, _: &dyn Context) -> Option<Self> {
        Some(matches!(text, "true" | "1"))
    }

    fn write(&self, out: &mut Lexical<'_>) {
        out.print(self);
    }
}

macro_rules! parsed {
    ($($ty:ty),* => |$text:ident| $parse:expr) => {$(
        impl Simple for $ty {
            #[inline]
            fn read($text: &str, _: &dyn Context) -> Option<Self> {
                $parse
            }

            fn write(&self, out: &mut Lexical<'_>) {
                out.print(self);
            }
        }
    )*};
}

// A valid unsigned number with a minus sign is zero, which Rust would not parse.
parsed!(u8, u16, u32, u64 => |text| text.strip_prefix('-').unwrap_or(text).parse().ok());
parsed!(i8, i16, i32, i64, datatypes::HexBinary, datatypes::Base64Binary => |text| text.parse().ok());
// The text is valid, and the latest version has every spelling.
parsed!(
    datatypes::Decimal, datatypes::Integer, datatypes::Float, datatypes::Double, datatypes::Duration,
    datatypes::DateTime, datatypes::Date, datatypes::Time, datatypes::GYearMonth, datatypes::GYear,
    datatypes::GMonthDay, datatypes::GDay, datatypes::GMonth
    => |text| Self::parse_in(text, crate::XsdVersion::V1_1).ok()
);

impl Simple for QName {
    fn read(text: &str, scope: &dyn Context) -> Option<Self> {
        let (prefix, local) = text.split_once(':').unwrap_or(("", text));
        let namespace = match prefix {
            "" => scope.namespace("").unwrap_or_default(),
            "xml" => crate::XML_NAMESPACE,
            _ => scope.namespace(prefix)?,
        };
        Some(Self::new(namespace, local).ok()?.with_prefix(prefix))
    }

    fn write(&self, out: &mut Lexical<'_>) {
        match &mut out.qualifier {
            Some(qualifier) => {
                qualifier.qualify(self, out.text);
                out.push(self.local_name());
            }
            None => out.print(self),
        }
    }
}

impl<T: Simple> Simple for Vec<T> {
    fn read(text: &str, scope: &dyn Context) -> Option<Self> {
        text.split_ascii_whitespace().map(|item| T::read(item, scope)).collect()
    }

    fn write(&self, out: &mut Lexical<'_>) {
        for (index, item) in self.iter().enumerate() {
            if index > 0 {
                out.push(" ");
            }
            let start = out.text.len();
            item.write(out);
            let spelt = &out.text[start..];
            if spelt.is_empty() || spelt.bytes().any(is_space) {
                out.fault = Some(format!("the list item {} is empty or holds white space", quoted(spelt)));
            }
        }
    }
}
