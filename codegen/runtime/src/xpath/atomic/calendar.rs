//! Dates, times and durations as numbers of seconds and months.

use std::time::{SystemTime, UNIX_EPOCH};

use bigdecimal::{BigDecimal, RoundingMode, Signed, ToPrimitive, Zero};

use super::{Atomic, Value, decimal};
use crate::datatypes::calendar::{DAY, Moment, days_before, spell_year};
use crate::datatypes::duration::Span;
use crate::value::Builtin;
use crate::xpath::error::{Result, fail};

/// No duration or date that can be spelt has more seconds, and sums of these fit an `i128`.
const MOST_SECONDS: i128 = 10_i128.pow(34);
/// The first month of the year that the types without a year are in.
const REFERENCE_MONTH: i128 = 1972 * 12;

/// The whole seconds, rounded down, and the fraction that is left.
fn split(seconds: &BigDecimal) -> (i128, BigDecimal) {
    let whole = seconds.with_scale_round(0, RoundingMode::Floor);
    (whole.to_i128().unwrap_or_default(), seconds - whole)
}

fn within_range(number: BigDecimal, code: &'static str) -> Result<BigDecimal> {
    match number.to_i128().filter(|whole| whole.unsigned_abs() <= MOST_SECONDS as u128) {
        Some(_) => decimal::bounded(number),
        None => fail(code, "a date or a duration is too large"),
    }
}

/// Both parts have the same sign.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Duration {
    pub months: i128,
    pub seconds: BigDecimal,
}

impl Duration {
    pub fn from_span(span: &Span) -> Result<Self> {
        let seconds = BigDecimal::from(span.seconds) + decimal::from_digits(false, "", span.fraction)?;
        let sign = if span.negative { -1 } else { 1 };
        Ok(Self { months: sign * span.months, seconds: seconds * BigDecimal::from(sign) })
    }

    /// An `xs:yearMonthDuration` of so many months, or an `xs:dayTimeDuration` of so many seconds.
    pub fn of(ty: Builtin, amount: BigDecimal) -> Result<Atomic> {
        let amount = within_range(amount, "FODT0002")?;
        let duration = match ty {
            Builtin::YearMonthDuration => {
                Self { months: split(&decimal::round(&amount)).0, ..Self::default() }
            }
            _ => Self { months: 0, seconds: amount },
        };
        Ok(Atomic { ty, value: Value::Duration(Box::new(duration)) })
    }

    /// The reverse of [`Self::of`].
    pub fn amount(&self) -> BigDecimal {
        &self.seconds + BigDecimal::from(self.months)
    }

    /// Its years, months, days, hours and minutes, and its seconds. Each has the duration's sign.
    pub fn parts(&self) -> ([i128; 5], BigDecimal) {
        let whole = self.seconds.with_scale(0).to_i128().unwrap_or_default();
        let parts = [self.months / 12, self.months % 12, whole / DAY, whole % DAY / 3600, whole % 3600 / 60];
        (parts, &self.seconds - BigDecimal::from(whole - whole % 60))
    }

    pub fn spell(&self, ty: Builtin) -> String {
        let (parts, seconds) = self.parts();
        let spell = |parts: &[i128], units: &str| -> String {
            let used = parts.iter().zip(units.chars()).filter(|(part, _)| **part != 0);
            used.map(|(part, unit)| format!("{}{unit}", part.abs())).collect()
        };
        let (date, mut time) = (spell(&parts[..3], "YMD"), spell(&parts[3..], "HM"));
        if !seconds.is_zero() {
            time += &format!("{}S", decimal::spell(&seconds.abs()));
        }
        let sign = if self.months < 0 || self.seconds.is_negative() { "-" } else { "" };
        match (date.is_empty(), time.is_empty()) {
            (true, true) => if ty == Builtin::YearMonthDuration { "P0M" } else { "PT0S" }.to_owned(),
            (false, true) => format!("{sign}P{date}"),
            (_, false) => format!("{sign}P{date}T{time}"),
        }
    }
}

/// A value of any calendar type. The parts that it lacks are those of the start of 1972.
#[derive(Clone, Debug)]
pub struct Instant {
    /// The seconds since 1970 began, by the value's own clock.
    pub local: BigDecimal,
    /// In minutes.
    pub zone: Option<i16>,
}

/// An instant by the calendar.
struct Civil {
    /// Since January of the year 0.
    months: i128,
    /// From 0.
    day: i128,
    /// Since midnight.
    seconds: BigDecimal,
}

impl Civil {
    fn local(&self) -> BigDecimal {
        BigDecimal::from((days_before(self.months) + self.day) * DAY) + &self.seconds
    }
}

impl Instant {
    pub fn from_moment(moment: &Moment) -> Result<Self> {
        let ((seconds, fraction, _), zone) = (moment.identity(), moment.zone());
        let whole = seconds + i128::from(zone.unwrap_or(0)) * 60;
        Ok(Self { local: BigDecimal::from(whole) + decimal::from_digits(false, "", fraction)?, zone })
    }

    pub fn now() -> Self {
        let elapsed = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self { local: BigDecimal::new(elapsed.as_millis().into(), 3), zone: Some(0) }
    }

    /// The seconds since 1970 began in UTC, which is the implicit time zone.
    pub fn utc(&self) -> BigDecimal {
        &self.local - BigDecimal::from(i32::from(self.zone.unwrap_or(0)) * 60)
    }

    fn civil(&self) -> Civil {
        let (whole, fraction) = split(&self.local);
        let days = whole.div_euclid(DAY);
        // 400 years have 4,800 months and 146,097 days, so this is at most one month too late.
        let mut months = 1970 * 12 + (days * 4800).div_euclid(146_097) + 1;
        while days_before(months) > days {
            months -= 1;
        }
        Civil {
            months,
            day: days - days_before(months),
            seconds: fraction + BigDecimal::from(whole.rem_euclid(DAY)),
        }
    }

    /// Its year, month, day, hour and minute, and its seconds.
    pub fn parts(&self) -> ([i128; 5], BigDecimal) {
        let Civil { months, day, seconds } = self.civil();
        let minutes = split(&seconds).0 / 60;
        let parts = [months.div_euclid(12), months.rem_euclid(12) + 1, day + 1, minutes / 60, minutes % 60];
        (parts, seconds - BigDecimal::from(minutes * 60))
    }

    /// The seconds since midnight.
    pub fn time_of_day(&self) -> BigDecimal {
        self.civil().seconds
    }

    /// As a value of `ty`, without the parts that that lacks.
    pub fn into_type(self, ty: Builtin) -> Result<Atomic> {
        use Builtin::*;
        let Civil { months, day, seconds } = self.civil();
        let (month, midnight) = (months.rem_euclid(12), BigDecimal::zero());
        let (months, day, seconds) = match ty {
            Date => (months, day, midnight),
            Time => (REFERENCE_MONTH, 0, seconds),
            GYearMonth => (months, 0, midnight),
            GYear => (months - month, 0, midnight),
            GMonthDay => (REFERENCE_MONTH + month, day, midnight),
            GMonth => (REFERENCE_MONTH + month, 0, midnight),
            GDay => (REFERENCE_MONTH, day, midnight),
            _ => (months, day, seconds),
        };
        if i64::try_from(months.div_euclid(12)).is_err() {
            return fail("FODT0001", "the year is too large");
        }
        let local = Civil { months, day, seconds }.local();
        Ok(Atomic { ty, value: Value::Instant(Box::new(Self { local, zone: self.zone })) })
    }

    /// Goes forward or back by a duration. A day that the new month lacks becomes its last.
    pub fn shifted(&self, by: &Duration, is_back: bool) -> Result<Self> {
        let mut civil = self.civil();
        civil.months += if is_back { -by.months } else { by.months };
        if i64::try_from(civil.months / 12).is_err() {
            return fail("FODT0001", "the year is too large");
        }
        civil.day = civil.day.min(days_before(civil.months + 1) - days_before(civil.months) - 1);
        let local = if is_back { civil.local() - &by.seconds } else { civil.local() + &by.seconds };
        Ok(Self { local: within_range(local, "FODT0001")?, zone: self.zone })
    }

    pub fn spell(&self, primitive: Builtin) -> String {
        let ([year, month, day, hour, minute], seconds) = self.parts();
        let (year, pad) = (spell_year(year as i64), if split(&seconds).0 < 10 { "0" } else { "" });
        let time = format!("{hour:02}:{minute:02}:{pad}{}", decimal::spell(&seconds));
        let text = match primitive {
            Builtin::Date => format!("{year}-{month:02}-{day:02}"),
            Builtin::Time => time,
            Builtin::GYearMonth => format!("{year}-{month:02}"),
            Builtin::GYear => year,
            Builtin::GMonthDay => format!("--{month:02}-{day:02}"),
            Builtin::GMonth => format!("--{month:02}"),
            Builtin::GDay => format!("---{day:02}"),
            _ => format!("{year}-{month:02}-{day:02}T{time}"),
        };
        match self.zone {
            None => text,
            Some(0) => text + "Z",
            Some(zone) => {
                format!(
                    "{text}{}{:02}:{:02}",
                    if zone < 0 { '-' } else { '+' },
                    zone.abs() / 60,
                    zone.abs() % 60
                )
            }
        }
    }
}
