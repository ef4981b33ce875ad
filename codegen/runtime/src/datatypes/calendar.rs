//! Dates, times and their parts.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::{ParseError, nanoseconds, split_digits};
use crate::XsdVersion;

pub(crate) const DAY: i128 = 86_400;
/// The greatest offset of a time zone, in minutes.
const FARTHEST_ZONE: i16 = 14 * 60;

/// Which parts a calendar type has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    DateTime,
    Date,
    Time,
    GYearMonth,
    GYear,
    GMonthDay,
    GDay,
    GMonth,
}

/// A value of any calendar type. The parts that it lacks are those of the start of a leap year.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment<'a> {
    year: i64,
    month: u8,
    day: u8,
    hour: u8,
    minute: u8,
    second: u8,
    /// Without zeros at its end.
    fraction: &'a str,
    offset_minutes: Option<i16>,
    /// XSD 1.1 has a year 0. In XSD 1.0, the year -1 comes before the year 1.
    has_year_zero: bool,
}

/// Takes `prefix` and a number of two digits within `range` off the front of `rest`.
fn two_digits(rest: &mut &str, prefix: &str, range: std::ops::RangeInclusive<u8>) -> Option<u8> {
    let (digits, after) = split_digits(rest.strip_prefix(prefix)?);
    *rest = after;
    digits.parse().ok().filter(|number| digits.len() == 2 && range.contains(number))
}

fn take_year(rest: &mut &str, has_year_zero: bool) -> Option<i64> {
    let (digits, after) = split_digits(rest.strip_prefix('-').unwrap_or(rest));
    let year = rest[..rest.len() - after.len()].parse().ok()?;
    *rest = after;
    ((year != 0 || has_year_zero) && (digits.len() == 4 || digits.len() > 4 && !digits.starts_with('0')))
        .then_some(year)
}

fn zone_offset(mut rest: &str) -> Option<i16> {
    if rest == "Z" {
        return Some(0);
    }
    let (prefix, sign) = if rest.starts_with('-') { ("-", -1) } else { ("+", 1) };
    let hours = i16::from(two_digits(&mut rest, prefix, 0..=14)?);
    let minutes = hours * 60 + i16::from(two_digits(&mut rest, ":", 0..=59)?);
    (rest.is_empty() && minutes <= FARTHEST_ZONE).then_some(sign * minutes)
}

/// The days from 1970 to the first of a month, counted from January of the year 0.
pub(crate) fn days_before(months: i128) -> i128 {
    // Years that start in March have their leap day last.
    let (year, month) = ((months - 2).div_euclid(12), (months - 2).rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    year * 365 + leap_days + (153 * month + 2) / 5 - 719_468
}

impl<'a> Moment<'a> {
    pub(crate) fn read(mut rest: &'a str, shape: Shape, version: XsdVersion) -> Option<Self> {
        use Shape::*;
        let mut moment = Self {
            year: 1972,
            month: 1,
            day: 1,
            hour: 0,
            minute: 0,
            second: 0,
            fraction: "",
            offset_minutes: None,
            has_year_zero: version.has_1_1(),
        };
        match shape {
            DateTime | Date | GYearMonth | GYear => moment.year = take_year(&mut rest, moment.has_year_zero)?,
            GMonthDay | GMonth => rest = rest.strip_prefix('-')?,
            GDay => rest = rest.strip_prefix("--")?,
            Time => {}
        }
        if matches!(shape, DateTime | Date | GYearMonth | GMonthDay | GMonth) {
            moment.month = two_digits(&mut rest, "-", 1..=12)?;
        }
        if matches!(shape, DateTime | Date | GMonthDay | GDay) {
            moment.day = two_digits(&mut rest, "-", 1..=moment.days_in_month())?;
        }
        if matches!(shape, DateTime | Time) {
            moment.take_time(&mut rest, if shape == Time { "" } else { "T" })?;
        }
        if shape == Time {
            moment.hour %= 24;
        }
        if !rest.is_empty() {
            moment.offset_minutes = Some(zone_offset(rest)?);
        }
        Some(moment)
    }

    fn take_time(&mut self, rest: &mut &'a str, prefix: &str) -> Option<()> {
        self.hour = two_digits(rest, prefix, 0..=24)?;
        self.minute = two_digits(rest, ":", 0..=59)?;
        self.second = two_digits(rest, ":", 0..=59)?;
        if let Some(after_point) = rest.strip_prefix('.') {
            let (digits, after) = Some(split_digits(after_point)).filter(|(digits, _)| !digits.is_empty())?;
            (self.fraction, *rest) = (digits.trim_end_matches('0'), after);
        }
        (self.hour < 24 || (self.minute, self.second, self.fraction) == (0, 0, "")).then_some(())
    }

    fn days_in_month(&self) -> u8 {
        match self.month {
            2 if self.year % 4 == 0 && (self.year % 100 != 0 || self.year % 400 == 0) => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    /// The whole seconds since 1970 began, taking a value with no zone to be in UTC.
    fn seconds(&self) -> i128 {
        let days = days_before(i128::from(self.year) * 12 + i128::from(self.month) - 1);
        // The year 0 is a leap year.
        let days =
            days + i128::from(self.day) - 1 + if self.year < 0 && !self.has_year_zero { 366 } else { 0 };
        let minutes = i128::from(self.hour) * 60 + i128::from(self.minute);
        days * DAY + (minutes - i128::from(self.offset_minutes.unwrap_or(0))) * 60 + i128::from(self.second)
    }

    /// How many minutes its time zone is ahead of UTC.
    pub(crate) fn zone(&self) -> Option<i16> {
        self.offset_minutes
    }

    pub(crate) fn has_zone(&self) -> bool {
        self.zone().is_some()
    }

    /// Both in one calendar, which has the year 0 if either's does.
    fn aligned(&self, other: &Self) -> [Self; 2] {
        [self, other]
            .map(|moment| Self { has_year_zero: self.has_year_zero || other.has_year_zero, ..*moment })
    }

    /// What two equal values of one type share: the instant, and whether there is a zone.
    pub(crate) fn identity(&self) -> (i128, &'a str, bool) {
        (self.seconds(), self.fraction, self.offset_minutes.is_some())
    }
}

impl PartialEq for Moment<'_> {
    fn eq(&self, other: &Self) -> bool {
        let [mine, theirs] = self.aligned(other);
        mine.identity() == theirs.identity()
    }
}

impl Hash for Moment<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Before the year 2, the instant depends on the calendar in which values are compared.
        let (seconds, fraction, zoned) = self.identity();
        (seconds.max(days_before(2 * 12) * DAY), fraction, zoned).hash(state);
    }
}

/// A value with no zone is before or after one with a zone only if it is so in every zone.
impl PartialOrd for Moment<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        let alike = self.offset_minutes.is_some() == other.offset_minutes.is_some();
        let doubt = if alike { 0 } else { i128::from(FARTHEST_ZONE) * 60 };
        let [mine, theirs] = self.aligned(other).map(|moment| moment.seconds());
        let theirs = (theirs, other.fraction);
        let [earliest, latest] = [-doubt, doubt].map(|shift| (mine + shift, self.fraction).cmp(&theirs));
        (earliest == latest).then_some(earliest)
    }
}

macro_rules! part {
    (year) => {
        /// The year. Only XSD 1.1 has a year 0: in XSD 1.0, -1 comes before 1.
        pub fn year(&self) -> i64 {
            self.value().year
        }
    };
    (month) => {
        /// The month, from 1 to 12.
        pub fn month(&self) -> u8 {
            self.value().month
        }
    };
    (day) => {
        /// The day of the month, from 1.
        pub fn day(&self) -> u8 {
            self.value().day
        }
    };
    (time) => {
        /// The hour. It is 24 only in a date and time spelt with `24:00:00`, the end of that day.
        pub fn hour(&self) -> u8 {
            self.value().hour
        }

        /// The minute, from 0 to 59.
        pub fn minute(&self) -> u8 {
            self.value().minute
        }

        /// The whole second, from 0 to 59.
        pub fn second(&self) -> u8 {
            self.value().second
        }

        /// The fraction of the second in nanoseconds, rounded down.
        pub fn nanosecond(&self) -> u32 {
            nanoseconds(self.value().fraction)
        }
    };
}

macro_rules! calendar_types {
    ($($(#[$doc:meta])* $name:ident: $($part:ident)*;)*) => {$(
        spelt_type! {
            $(#[$doc])*
            $name: Moment<'_> = |text, version| Moment::read(text, Shape::$name, version)
        }

        partly_ordered!($name);

        impl $name {
            $(part!($part);)*

            /// How far the time zone is ahead of UTC, if there is one.
            pub fn offset_minutes(&self) -> Option<i16> {
                self.value().offset_minutes
            }
        }
    )*};
}

calendar_types! {
    /// An `xs:dateTime`, such as `2024-02-29T12:30:00Z`.
    ///
    /// A value with a time zone and one without have no order if they are within 14 hours.
    DateTime: year month day time;
    /// An `xs:date`, such as `2024-02-29`.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Date;
    ///
    /// assert_eq!(Date::new(1859, 3, 7).unwrap().to_string(), "1859-03-07");
    /// assert!(Date::new(1900, 2, 29).is_err());
    /// ```
    Date: year month day;
    /// An `xs:time`, such as `12:30:00`.
    Time: time;
    /// An `xs:gYearMonth`, such as `2024-02`.
    GYearMonth: year month;
    /// An `xs:gYear`, such as `2024`.
    GYear: year;
    /// An `xs:gMonthDay`, such as `--02-29`.
    GMonthDay: month day;
    /// An `xs:gDay`, such as `---29`.
    GDay: day;
    /// An `xs:gMonth`, such as `--02`.
    GMonth: month;
}

versioned!("the year `0000`": DateTime, Date, GYearMonth, GYear);

pub(crate) fn spell_year(year: i64) -> String {
    format!("{}{:04}", if year < 0 { "-" } else { "" }, year.unsigned_abs())
}

impl DateTime {
    /// A date and time with no zone, if the calendar and the clock have them.
    pub fn new(year: i64, month: u8, day: u8, hour: u8, minute: u8, second: u8) -> Result<Self, ParseError> {
        format!("{}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}", spell_year(year)).parse()
    }

    /// The whole seconds since 1970 began in UTC, if there is a time zone and they fit.
    pub fn unix_timestamp(&self) -> Option<i64> {
        let moment = self.value();
        moment.offset_minutes.and(moment.seconds().try_into().ok())
    }
}

impl Date {
    /// A date with no zone, if the calendar has it.
    pub fn new(year: i64, month: u8, day: u8) -> Result<Self, ParseError> {
        format!("{}-{month:02}-{day:02}", spell_year(year)).parse()
    }
}

impl Time {
    /// A time with no zone, if the clock has it.
    pub fn new(hour: u8, minute: u8, second: u8) -> Result<Self, ParseError> {
        format!("{hour:02}:{minute:02}:{second:02}").parse()
    }
}

impl GYearMonth {
    /// A month of a year with no zone, if the calendar has it.
    pub fn new(year: i64, month: u8) -> Result<Self, ParseError> {
        format!("{}-{month:02}", spell_year(year)).parse()
    }
}

impl GYear {
    /// Any year but 0, with no zone.
    pub fn new(year: i64) -> Result<Self, ParseError> {
        spell_year(year).parse()
    }
}
