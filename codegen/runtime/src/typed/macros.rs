//! The parts of generated code that are the same for every type of a kind.

/// `Checked`, `FromStr` and `Display`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_text {
    ($name:ident, $schema:ident, $id:literal) => {
        impl $crate::__private::Checked for $name {
            const TYPE: $crate::__private::SimpleType = $crate::__private::SimpleType::new(&$schema, $id);
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::Finding;

            #[inline]
            fn from_str(text: &str) -> Result<Self, $crate::Finding> {
                <Self as $crate::__private::Checked>::TYPE.parse(text)
            }
        }

        impl ::core::fmt::Display for $name {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                $crate::__private::display(self, f)
            }
        }
    };
}

/// For an enum that has `ALL` and `as_str`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_enumeration {
    ($name:ident, $schema:ident, $id:literal) => {
        $crate::__private::impl_text!($name, $schema, $id);

        impl $crate::__private::Simple for $name {
            #[inline]
            fn read(text: &str, _: &dyn $crate::__private::Context) -> Option<Self> {
                <Self as $crate::__private::Checked>::TYPE.variant(text, Self::ALL, Self::as_str)
            }

            #[inline]
            fn write(&self, out: &mut $crate::__private::Lexical<'_>) {
                out.push(self.as_str());
            }
        }
    };
}

/// For a newtype over `$inner`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_restriction {
    ($name:ident, $inner:ty, $schema:ident, $id:literal) => {
        $crate::__private::impl_text!($name, $schema, $id);

        impl $crate::__private::Simple for $name {
            #[inline]
            fn read(text: &str, scope: &dyn $crate::__private::Context) -> Option<Self> {
                <$inner as $crate::__private::Simple>::read(text, scope).map(Self)
            }

            #[inline]
            fn write(&self, out: &mut $crate::__private::Lexical<'_>) {
                $crate::__private::Simple::write(&self.0, out);
            }
        }

        impl ::core::convert::From<$name> for $inner {
            #[inline]
            fn from(value: $name) -> Self {
                value.0
            }
        }
    };
}

/// The methods of a type that implements `Document`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_document {
    // An enum with a variant for each of the root elements.
    ($name:ident, $schema:ident, [$($element:literal),*]) => {
        impl $crate::__private::Document for $name {
            const SCHEMA: &'static $crate::__private::Embedded = &$schema;
            const ELEMENTS: &'static [$crate::__private::tables::ElementId] =
                &[$($crate::__private::tables::ElementId($element)),*];

            fn read_root(from: &mut $crate::__private::Cursor<'_>) -> $crate::__private::Read<Self> {
                $crate::__private::Content::read(from)
            }

            fn visit_root<'a>(&'a self, to: &mut dyn $crate::__private::Visitor<'a>) {
                to.group(self);
            }
        }

        $crate::__private::impl_document!($name);
    };
    ($name:ident) => {
        impl $name {
            /// Reads a document from text. It is valid, or the error holds every fault.
            #[inline]
            pub fn from_xml(xml: &str) -> Result<Self, $crate::Error> {
                $crate::__private::Document::read_text(xml)
            }

            /// Reads and validates a document in UTF-8, UTF-16 or the encoding that it declares.
            #[inline]
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, $crate::Error> {
                Self::from_reader(bytes)
            }

            /// Reads and validates a file.
            pub fn from_path(path: impl ::core::convert::AsRef<::std::path::Path>) -> Result<Self, $crate::Error> {
                $crate::__private::Document::read_file(path.as_ref())
            }

            /// Reads and validates a document. The reader needs no buffer of its own.
            pub fn from_reader(reader: impl ::std::io::Read) -> Result<Self, $crate::Error> {
                Self::from_reader_with(reader, &$crate::Options::default()).map(|(value, _)| value)
            }

            /// As [`from_reader`](Self::from_reader) with `options`, and gives the warnings too.
            pub fn from_reader_with(
                mut reader: impl ::std::io::Read,
                options: &$crate::Options,
            ) -> Result<(Self, Vec<$crate::Finding>), $crate::Error> {
                $crate::__private::Document::read_document(&mut reader, options)
            }

            /// Checks a value that was built in code, changed, or read from JSON, against the
            /// whole schema. Each finding has the address of the node at fault.
            #[inline]
            pub fn validate(&self) -> Result<(), $crate::Error> {
                self.to_xml().map(::core::mem::drop)
            }

            /// The value as an indented XML document. An invalid value is refused.
            #[inline]
            pub fn to_xml(&self) -> Result<String, $crate::Error> {
                self.to_xml_with(&$crate::Limits::default())
            }

            /// As [`to_xml`](Self::to_xml), within `limits`.
            #[inline]
            pub fn to_xml_with(&self, limits: &$crate::Limits) -> Result<String, $crate::Error> {
                $crate::__private::Document::write_checked(self, limits)
            }

            /// Writes [`to_xml`](Self::to_xml) in UTF-8. Of an invalid value it writes nothing.
            pub fn to_writer(&self, mut writer: impl ::std::io::Write) -> Result<(), $crate::Error> {
                writer.write_all(self.to_xml()?.as_bytes())?;
                Ok(writer.flush()?)
            }
        }

        impl ::core::str::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(xml: &str) -> Result<Self, $crate::Error> {
                Self::from_xml(xml)
            }
        }
    };
}

/// For the type of one root element.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_root {
    ($name:ident, $schema:ident, $element:literal) => {
        impl $crate::__private::Document for $name {
            const SCHEMA: &'static $crate::__private::Embedded = &$schema;
            const ELEMENTS: &'static [$crate::__private::tables::ElementId] =
                &[$crate::__private::tables::ElementId($element)];
        }

        $crate::__private::impl_document!($name);

        impl $name {
            /// Reads each element of this kind in turn, from a collection of any size or a
            /// document that is just one.
            pub fn records<R: ::std::io::Read>(
                reader: R,
                options: $crate::Options,
            ) -> $crate::Records<Self, R> {
                $crate::Records::new(reader, options)
            }

            /// As [`records`](Self::records), from a file.
            pub fn records_from_path(
                path: impl ::core::convert::AsRef<::std::path::Path>,
            ) -> Result<$crate::Records<Self, ::std::fs::File>, $crate::Error> {
                $crate::Records::open(path.as_ref())
            }
        }
    };
}

/// For a root that ends with any number of another root, `$record`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_collection {
    ($name:ident, $record:ty) => {
        impl $name {
            /// Starts writing this collection, and leaves it open for more records.
            pub fn record_writer<TWriter: ::std::io::Write>(
                &self,
                writer: TWriter,
            ) -> Result<$crate::RecordWriter<$record, TWriter>, $crate::Error> {
                $crate::RecordWriter::new(self, writer)
            }
        }
    };
}
