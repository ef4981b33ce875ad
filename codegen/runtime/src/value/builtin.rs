//! The built-in types and their place in the tables.

use serde::{Deserialize, Serialize};

use crate::tables::{
    Block, ComplexType, Compositor, Content, Derivation, Facets, Group, GroupId, Name, NamespaceId, Particle,
    Process, SimpleType, Tables, Term, Timezone, Type, TypeId, TypeKind, Variety, Whitespace, Wildcard,
    WildcardId, XsdVersion,
};

macro_rules! builtins {
    ($($variant:ident $name:literal < $base:ident, $noun:literal;)*) => {
        /// `xs:anySimpleType`, or an atomic built-in type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            /// In the order of their type ids.
            pub const ALL: &'static [Self] = &[$(Self::$variant,)*];

            /// Its local name in the XML Schema namespace.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The type that it restricts. `xs:anySimpleType` has none.
            pub fn base(self) -> Option<Self> {
                let base = match self {
                    $(Self::$variant => Self::$base,)*
                };
                (base != self).then_some(base)
            }

            /// What a message calls a value of the type.
            pub(super) fn noun(self) -> &'static str {
                match self {
                    $(Self::$variant => $noun,)*
                }
            }
        }
    };
}

builtins! {
    AnySimpleType "anySimpleType" < AnySimpleType, "a text";
    String "string" < AnySimpleType, "a text";
    NormalizedString "normalizedString" < String, "a text";
    Token "token" < NormalizedString, "a text";
    Language "language" < Token, "a language tag such as en or de-CH";
    Name "Name" < Token, "an XML name";
    NcName "NCName" < Name, "an XML name without a colon";
    Id "ID" < NcName, "an ID (an XML name without a colon)";
    IdRef "IDREF" < NcName, "an IDREF (an XML name without a colon)";
    Entity "ENTITY" < NcName, "the name of a declared unparsed entity";
    NmToken "NMTOKEN" < Token, "a name token (letters, digits and . - _ :)";
    Boolean "boolean" < AnySimpleType, "true, false, 1 or 0";
    Decimal "decimal" < AnySimpleType, "a decimal number";
    Integer "integer" < Decimal, "an integer";
    NonPositiveInteger "nonPositiveInteger" < Integer, "an integer";
    NegativeInteger "negativeInteger" < NonPositiveInteger, "an integer";
    Long "long" < Integer, "an integer";
    Int "int" < Long, "an integer";
    Short "short" < Int, "an integer";
    Byte "byte" < Short, "an integer";
    NonNegativeInteger "nonNegativeInteger" < Integer, "an integer";
    UnsignedLong "unsignedLong" < NonNegativeInteger, "an integer";
    UnsignedInt "unsignedInt" < UnsignedLong, "an integer";
    UnsignedShort "unsignedShort" < UnsignedInt, "an integer";
    UnsignedByte "unsignedByte" < UnsignedShort, "an integer";
    PositiveInteger "positiveInteger" < NonNegativeInteger, "an integer";
    Float "float" < AnySimpleType, "a floating-point number";
    Double "double" < AnySimpleType, "a floating-point number";
    Duration "duration" < AnySimpleType, "a duration such as P1Y2M3DT4H5M6S";
    DateTime "dateTime" < AnySimpleType, "a date and time (YYYY-MM-DDThh:mm:ss)";
    Time "time" < AnySimpleType, "a time (hh:mm:ss)";
    Date "date" < AnySimpleType, "a date (YYYY-MM-DD)";
    GYearMonth "gYearMonth" < AnySimpleType, "a year and month (YYYY-MM)";
    GYear "gYear" < AnySimpleType, "a year (YYYY)";
    GMonthDay "gMonthDay" < AnySimpleType, "a month and day (--MM-DD)";
    GDay "gDay" < AnySimpleType, "a day of the month (---DD)";
    GMonth "gMonth" < AnySimpleType, "a month (--MM)";
    HexBinary "hexBinary" < AnySimpleType, "hexadecimal data (two digits a byte)";
    Base64Binary "base64Binary" < AnySimpleType, "Base64 data";
    AnyUri "anyURI" < AnySimpleType, "a URI";
    QName "QName" < AnySimpleType, "a qualified name";
    Notation "NOTATION" < AnySimpleType, "the name of a notation";
    AnyAtomicType "anyAtomicType" < AnySimpleType, "a text";
    DateTimeStamp "dateTimeStamp" < DateTime, "a date and time with a zone (YYYY-MM-DDThh:mm:ssZ)";
    DayTimeDuration "dayTimeDuration" < Duration, "a duration without years or months, such as P3DT4H5M6S";
    YearMonthDuration "yearMonthDuration" < Duration, "a duration of years and months, such as P1Y2M";
}

const LISTS: [(&str, Builtin); 3] =
    [("IDREFS", Builtin::IdRef), ("ENTITIES", Builtin::Entity), ("NMTOKENS", Builtin::NmToken)];

impl Builtin {
    /// Where [`Tables::for_version`] puts it.
    pub fn type_id(self) -> TypeId {
        TypeId(TypeId::ANY_SIMPLE.0 + self as u32)
    }

    /// The first version of XML Schema that has it.
    pub fn since(self) -> XsdVersion {
        if self as u32 >= Self::AnyAtomicType as u32 { XsdVersion::V1_1 } else { XsdVersion::V1_0 }
    }

    fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |builtin| builtin.base())
    }

    /// The type whose value space it shares.
    pub fn primitive(self) -> Self {
        self.ancestors().take_while(|ancestor| *ancestor != Self::AnySimpleType).last().unwrap_or(self)
    }

    /// Whether it is `ancestor` or restricts it.
    pub fn derives_from(self, ancestor: Self) -> bool {
        self.ancestors().any(|candidate| candidate == ancestor)
    }

    /// Its `whiteSpace` facet.
    pub fn whitespace(self) -> Whitespace {
        match self {
            Self::AnySimpleType | Self::AnyAtomicType | Self::String => Whitespace::Preserve,
            Self::NormalizedString => Whitespace::Replace,
            _ => Whitespace::Collapse,
        }
    }

    /// The least and the greatest value of an integer type, where it has them.
    pub fn integer_range(self) -> (Option<i128>, Option<i128>) {
        let signed = |bits: u32| (Some(-(1 << (bits - 1))), Some((1 << (bits - 1)) - 1));
        let unsigned = |bits: u32| (Some(0), Some((1 << bits) - 1));
        match self {
            Self::NonPositiveInteger => (None, Some(0)),
            Self::NegativeInteger => (None, Some(-1)),
            Self::NonNegativeInteger => (Some(0), None),
            Self::PositiveInteger => (Some(1), None),
            Self::Long => signed(64),
            Self::Int => signed(32),
            Self::Short => signed(16),
            Self::Byte => signed(8),
            Self::UnsignedLong => unsigned(64),
            Self::UnsignedInt => unsigned(32),
            Self::UnsignedShort => unsigned(16),
            Self::UnsignedByte => unsigned(8),
            _ => (None, None),
        }
    }

    /// Whether `length`, `minLength` and `maxLength` apply.
    pub fn has_length(self) -> bool {
        use Builtin::*;
        matches!(self.primitive(), String | HexBinary | Base64Binary | AnyUri | QName | Notation)
    }

    /// Whether the `min` and `max` facets apply.
    pub fn is_ordered(self) -> bool {
        self.has_enumeration() && !self.has_length()
    }

    /// Whether `totalDigits` and `fractionDigits` apply.
    pub fn has_digits(self) -> bool {
        self.primitive() == Self::Decimal
    }

    /// Whether `enumeration` applies.
    pub fn has_enumeration(self) -> bool {
        !matches!(self, Self::AnySimpleType | Self::AnyAtomicType | Self::Boolean)
    }

    /// Whether `explicitTimezone` applies.
    pub fn has_timezone(self) -> bool {
        use Builtin::*;
        matches!(self.primitive(), DateTime | Time | Date | GYearMonth | GYear | GMonthDay | GDay | GMonth)
    }
}

impl Tables {
    /// How many of the first `types` are built in.
    pub const BUILTIN_TYPES: usize = 2 + Builtin::ALL.len() + LISTS.len();

    /// The tables of the empty schema of XSD 1.0.
    pub fn with_builtins() -> Self {
        Self::for_version(XsdVersion::V1_0)
    }

    /// The tables of the empty schema. The types of a later version have rows, but no names.
    pub fn for_version(version: XsdVersion) -> Self {
        let anything = Particle { min: 0, max: None, term: Term::Wildcard(WildcardId(0)) };
        let particle = Particle { min: 1, max: Some(1), term: Term::Group(GroupId(0)) };
        let any_type = ComplexType {
            is_abstract: false,
            block: Block::default(),
            attributes: Vec::new(),
            any_attribute: Some(WildcardId(0)),
            content: Content::Elements { particle, mixed: true },
            open_content: None,
            assertions: Vec::new(),
        };
        let mut types = vec![builtin_type("anyType", TypeId::ANY, TypeKind::Complex(any_type))];
        let simple = |variety, whitespace, facets| {
            TypeKind::Simple(Box::new(SimpleType { variety, whitespace, facets }))
        };
        for &builtin in Builtin::ALL {
            let timezone =
                if builtin == Builtin::DateTimeStamp { Timezone::Required } else { Timezone::Optional };
            let facets = Facets { timezone, ..Facets::default() };
            let base = match builtin.base() {
                Some(Builtin::AnySimpleType) if version.has_1_1() && builtin != Builtin::AnyAtomicType => {
                    Builtin::AnyAtomicType.type_id()
                }
                base => base.map_or(TypeId::ANY, Builtin::type_id),
            };
            let kind = simple(Variety::Atomic(builtin), builtin.whitespace(), facets);
            let mut ty = builtin_type(builtin.name(), base, kind);
            ty.name.take_if(|_| builtin.since() > version);
            types.push(ty);
        }
        for (name, item) in LISTS {
            let facets = Facets { min_length: Some(1), ..Facets::default() };
            let kind = simple(Variety::List(item.type_id()), Whitespace::Collapse, facets);
            types.push(builtin_type(name, TypeId::ANY_SIMPLE, kind));
        }
        let nothing = simple(Variety::Union(Vec::new()), Whitespace::Preserve, Facets::default());
        let mut error = builtin_type("error", TypeId::ANY_SIMPLE, nothing);
        error.name.take_if(|_| !version.has_1_1());
        types.push(error);
        Self {
            version,
            namespaces: vec![String::new(), "http://www.w3.org/2001/XMLSchema".to_owned()],
            types,
            groups: vec![Group { name: None, compositor: Compositor::Sequence, particles: vec![anything] }],
            wildcards: vec![Wildcard::any(Process::Lax)],
            ..Self::default()
        }
    }
}

fn builtin_type(name: &str, base: TypeId, kind: TypeKind) -> Type {
    let name = Some(Name { namespace: NamespaceId::XSD, local: name.to_owned() });
    Type { name, base, derivation: Derivation::Restriction, kind }
}
