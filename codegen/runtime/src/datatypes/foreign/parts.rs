//! Dates, times and durations as the numbers that every calendar library builds them from.

use super::Misfit;
use crate::datatypes::{Date, DateTime, Duration, Time, fraction_of, split_digits};

pub const NANOSECONDS: i128 = 1_000_000_000;

const ZONE_LOST: Misfit = Misfit("its time zone would be lost");
const NO_ZONE: Misfit = Misfit("it has no time zone");
const NOT_UTC: Misfit = Misfit("its offset from UTC would be lost");
const TOO_FINE: Misfit = Misfit("its digits beyond the nanosecond would be lost");
const BEFORE_YEAR_ONE: Misfit = Misfit("XML Schema numbers the years before 1 in another way");
const ODD_OFFSET: Misfit = Misfit("an offset from UTC must be whole minutes, and at most 14 hours");
const MONTHS: Misfit = Misfit("years and months have no fixed length");

/// A year, a month and a day.
pub type Day = (i32, u8, u8);
/// An hour, a minute, a second and a nanosecond.
pub type Clock = (u8, u8, u8, u32);

pub fn in_range<T, E>(result: Result<T, E>) -> Result<T, Misfit> {
    result.map_err(|_| Misfit::RANGE)
}

fn year(year: i64) -> Result<i32, Misfit> {
    if year < 1 { Err(BEFORE_YEAR_ONE) } else { in_range(year.try_into()) }
}

fn require_nanoseconds(text: &str) -> Result<(), Misfit> {
    let fraction = text.split_once('.').map_or("", |(_, rest)| split_digits(rest).0);
    if fraction.trim_end_matches('0').len() > 9 { Err(TOO_FINE) } else { Ok(()) }
}

pub fn require_no_zone(offset_minutes: Option<i16>) -> Result<(), Misfit> {
    offset_minutes.map_or(Ok(()), |_| Err(ZONE_LOST))
}

pub fn require_utc(value: &DateTime) -> Result<(), Misfit> {
    if offset_seconds(value)? == 0 { Ok(()) } else { Err(NOT_UTC) }
}

pub fn offset_seconds(value: &DateTime) -> Result<i32, Misfit> {
    Ok(i32::from(value.offset_minutes().ok_or(NO_ZONE)?) * 60)
}

pub fn of_date(value: &Date) -> Result<Day, Misfit> {
    require_no_zone(value.offset_minutes())?;
    Ok((year(value.year())?, value.month(), value.day()))
}

pub fn of_time(value: &Time) -> Result<Clock, Misfit> {
    require_no_zone(value.offset_minutes())?;
    require_nanoseconds(value.as_str())?;
    Ok((value.hour(), value.minute(), value.second(), value.nanosecond()))
}

/// Also says whether the time is on the day after, as `24:00:00` is.
pub fn of_date_time(value: &DateTime) -> Result<(Day, Clock, bool), Misfit> {
    require_nanoseconds(value.as_str())?;
    let clock = (value.hour() % 24, value.minute(), value.second(), value.nanosecond());
    Ok(((year(value.year())?, value.month(), value.day()), clock, value.hour() == 24))
}

/// The length in nanoseconds.
pub fn of_duration(value: &Duration) -> Result<i128, Misfit> {
    if value.months() != 0 {
        return Err(MONTHS);
    }
    require_nanoseconds(value.as_str())?;
    let seconds: u64 = in_range(value.seconds().try_into())?;
    let size = i128::from(seconds) * NANOSECONDS + i128::from(value.nanoseconds());
    Ok(if value.is_negative() { -size } else { size })
}

pub fn date((number, month, day): Day) -> Result<Date, Misfit> {
    in_range(Date::new(year(number.into())?.into(), month, day))
}

pub fn time((hour, minute, second, nanosecond): Clock) -> Result<Time, Misfit> {
    if i128::from(nanosecond) >= NANOSECONDS {
        return Err(Misfit("XML Schema has no leap seconds"));
    }
    in_range(format!("{hour:02}:{minute:02}:{second:02}{}", fraction_of(nanosecond)).parse())
}

pub fn date_time(day: Day, clock: Clock, offset_seconds: Option<i32>) -> Result<DateTime, Misfit> {
    let zone = match offset_seconds.map(|seconds| (seconds < 0, seconds.unsigned_abs())) {
        None => String::new(),
        Some((_, 0)) => "Z".to_owned(),
        Some((_, size)) if size % 60 != 0 || size > 14 * 3600 => return Err(ODD_OFFSET),
        Some((is_west, size)) => {
            format!("{}{:02}:{:02}", if is_west { '-' } else { '+' }, size / 3600, size / 60 % 60)
        }
    };
    in_range(format!("{}T{}{zone}", date(day)?, time(clock)?).parse())
}

pub fn duration(nanoseconds: i128) -> Result<Duration, Misfit> {
    let (seconds, rest) = (nanoseconds.abs() / NANOSECONDS, nanoseconds.abs() % NANOSECONDS);
    let sign = if nanoseconds < 0 { "-" } else { "" };
    in_range(format!("{sign}PT{seconds}{}S", fraction_of(rest as u32)).parse())
}
