//! The normalised spellings of the built-in types, as the validator reads them.

use std::cmp::Ordering;

use super::language::Approximation;
use super::numbers;
use crate::regular::{Re, Regular, UNBOUNDED};
use crate::tables::{Builtin, XsdVersion};

pub(super) const NC_NAME: &str = r"[\i-[:]][\c-[:]]*";
/// Of the spellings of dates and times, those with a time zone.
pub(super) const ZONED: &str = r".*(Z|[+\-][0-9]{2}:[0-9]{2})";
const DECIMAL: &str = r"[+\-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)";
const ZONE: &str = r"(Z|[+\-]((0[0-9]|1[0-3]):[0-5][0-9]|14:00))?";
const TIME: &str = r"(([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?|24:00:00(\.0+)?)";
const MONTH: &str = "(0[1-9]|1[0-2])";
const MONTH_AND_DAY: &str =
    "((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)";
const LEAP_YEAR: &str = "-?[0-9]*(0[48]|[2468][048]|[13579][26]|([02468][048]|[13579][26])00)";

pub(super) fn lexical_space(
    regular: &mut Regular,
    builtin: Builtin,
    version: XsdVersion,
    approximation: Approximation,
) -> Re {
    use Builtin::*;
    let is_over = approximation == Approximation::Over;
    match builtin {
        AnySimpleType | AnyAtomicType | String | NormalizedString | Token => Re::ANYTHING,
        Language => regular.known("[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*"),
        Name => regular.known(r"\i\c*"),
        // Whether an entity or a prefix is declared depends on the document.
        Entity if !is_over => Re::NOTHING,
        NcName | Id | IdRef | Entity => regular.known(NC_NAME),
        QName | Notation if is_over => regular.known(&format!("({NC_NAME}:)?{NC_NAME}")),
        QName | Notation => regular.known(&format!("(xml:)?{NC_NAME}")),
        NmToken => regular.known(r"\c+"),
        Boolean => regular.known("true|false|1|0"),
        Decimal => regular.known(DECIMAL),
        Integer | NonPositiveInteger | NegativeInteger | Long | Int | Short | Byte | NonNegativeInteger
        | UnsignedLong | UnsignedInt | UnsignedShort | UnsignedByte | PositiveInteger => {
            integers(regular, builtin)
        }
        Float | Double if version.has_1_1() => {
            regular.known(&format!(r"{DECIMAL}([eE][+\-]?[0-9]+)?|[+\-]?INF|NaN"))
        }
        Float | Double => regular.known(&format!(r"{DECIMAL}([eE][+\-]?[0-9]+)?|-?INF|NaN")),
        Duration => {
            let n = if is_over { "[0-9]+" } else { "[0-9]{1,28}" };
            let all =
                regular.known(&format!(r"-?P({n}Y)?({n}M)?({n}D)?(T({n}H)?({n}M)?({n}(\.[0-9]+)?S)?)?"));
            let unfinished = regular.known(".*[PT]");
            regular.minus(all, unfinished)
        }
        DayTimeDuration | YearMonthDuration | DateTimeStamp => {
            let rules = [
                lexical_space(regular, builtin.primitive(), version, approximation),
                narrowing(regular, builtin).unwrap_or(Re::ANYTHING),
            ];
            regular.and(&rules)
        }
        DateTime | Time | Date | GYearMonth | GYear | GMonthDay | GDay | GMonth => {
            moments(regular, builtin, version, is_over)
        }
        HexBinary => regular.known("([0-9a-fA-F]{2})*"),
        Base64Binary => base64(regular, 0, UNBOUNDED),
        AnyUri if version.has_1_1() => Re::ANYTHING,
        AnyUri => uris(regular, is_over),
    }
}

/// What sets a built-in type's spellings apart from those of its primitive, if a pattern does.
pub(super) fn narrowing(regular: &mut Regular, builtin: Builtin) -> Option<Re> {
    Some(regular.known(match builtin {
        Builtin::DayTimeDuration => "[^YM]*(T.*)?",
        Builtin::YearMonthDuration => "[^DT]*",
        Builtin::DateTimeStamp => ZONED,
        _ => return None,
    }))
}

fn integers(regular: &mut Regular, builtin: Builtin) -> Re {
    let (min, max) = builtin.integer_range();
    let mut rules = vec![regular.known(r"[+\-]?[0-9]+")];
    for (end, side) in [(min, Ordering::Greater), (max, Ordering::Less)] {
        rules.extend(end.map(|end| numbers::beside(regular, &end.to_string(), side, true)));
    }
    regular.and(&rules)
}

fn moments(regular: &mut Regular, builtin: Builtin, version: XsdVersion, is_over: bool) -> Re {
    // The validator holds a year in 64 bits.
    let digits =
        regular.known(if is_over { "-?([0-9]{4}|[1-9][0-9]{4,})" } else { "-?([0-9]{4}|[1-9][0-9]{4,17})" });
    let (zero, leap) = (regular.known("-?0000"), regular.known(LEAP_YEAR));
    let year = if version.has_1_1() { digits } else { regular.minus(digits, zero) };
    let leap_year = regular.and(&[year, leap]);
    let (common_day, leap_day) = (regular.known(&format!("-{MONTH_AND_DAY}")), regular.literal("-02-29"));
    let dates = [regular.concat(&[year, common_day]), regular.concat(&[leap_year, leap_day])];
    let (start, rest) = match builtin {
        Builtin::DateTime => (regular.or(&dates), format!("T{TIME}")),
        Builtin::Date => (regular.or(&dates), String::new()),
        Builtin::GYearMonth => (year, format!("-{MONTH}")),
        Builtin::GYear => (year, String::new()),
        Builtin::GMonthDay => (Re::EMPTY, format!("--({MONTH_AND_DAY}|02-29)")),
        Builtin::GDay => (Re::EMPTY, "---(0[1-9]|[12][0-9]|3[01])".to_owned()),
        Builtin::GMonth => (Re::EMPTY, format!("--{MONTH}")),
        _ => (Re::EMPTY, TIME.to_owned()),
    };
    let rest = regular.known(&format!("{rest}{ZONE}"));
    regular.concat(&[start, rest])
}

/// The spellings of `min` to `max` bytes.
pub(super) fn base64(regular: &mut Regular, min: u64, max: u64) -> Re {
    const SYMBOL: &str = "([A-Za-z0-9+/] ?)";
    let three_bytes = regular.known(&format!("{SYMBOL}{{4}}"));
    let ends =
        [String::new(), format!("{SYMBOL}[AQgw] ?= ?="), format!("{SYMBOL}{{2}}[AEIMQUYcgkosw048] ?=")];
    let mut ways = Vec::new();
    for (extra, end) in (0..=max).zip(ends) {
        let most = if max == UNBOUNDED { max } else { (max - extra) / 3 };
        let parts =
            [regular.repeat(three_bytes, min.saturating_sub(extra).div_ceil(3), most), regular.known(&end)];
        ways.push(regular.concat(&parts));
    }
    regular.or(&ways)
}

/// Exact but for IPv6 addresses.
fn uris(regular: &mut Regular, is_over: bool) -> Re {
    let path = if is_over { r"([^?\[\]]*|//[^/?]*(/[^?\[\]]*)?)(\?.*)?" } else { r"[^?\[\]]*(\?.*)?" };
    let (path, slashes) = (regular.known(path), regular.literal("//"));
    let hierarchy = regular.minus(path, slashes);
    let (scheme, has_scheme) = (regular.known(r"[a-zA-Z][a-zA-Z0-9+\-.]*:"), regular.known("[^/?:]*:.*"));
    let (rooted, opaque) = (regular.known("/.*"), regular.known("[^/].*"));
    let rooted = regular.and(&[rooted, hierarchy]);
    let after_scheme = regular.or(&[rooted, opaque]);
    let ways = [regular.concat(&[scheme, after_scheme]), regular.minus(hierarchy, has_scheme)];
    let rules = [regular.or(&ways), regular.known("[^#]*")];
    let parts = [regular.and(&rules), regular.known("(#[^#]*)?")];
    let rules = [regular.concat(&parts), regular.known("([^%]|%[0-9a-fA-F]{2})*")];
    regular.and(&rules)
}
