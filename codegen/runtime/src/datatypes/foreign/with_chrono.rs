use chrono::{Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use super::parts::{self, Clock, Day, NANOSECONDS, in_range};
use super::{ConversionError, Misfit};
use crate::datatypes::{Date, DateTime, Duration, Time};

fn date((year, month, day): Day) -> Result<NaiveDate, Misfit> {
    NaiveDate::from_ymd_opt(year, month.into(), day.into()).ok_or(Misfit::RANGE)
}

fn time((hour, minute, second, nanosecond): Clock) -> Result<NaiveTime, Misfit> {
    NaiveTime::from_hms_nano_opt(hour.into(), minute.into(), second.into(), nanosecond).ok_or(Misfit::RANGE)
}

/// The date and time as the clocks of its zone show them.
fn local(value: &DateTime) -> Result<NaiveDateTime, Misfit> {
    let (day, clock, is_day_after) = parts::of_date_time(value)?;
    let day = if is_day_after { date(day)?.succ_opt().ok_or(Misfit::RANGE)? } else { date(day)? };
    Ok(day.and_time(time(clock)?))
}

fn day_of(date: &impl Datelike) -> Day {
    (date.year(), date.month() as u8, date.day() as u8)
}

fn clock_of(time: &impl Timelike) -> Clock {
    (time.hour() as u8, time.minute() as u8, time.second() as u8, time.nanosecond())
}

fn date_time(local: &(impl Datelike + Timelike), offset_seconds: Option<i32>) -> Result<DateTime, Misfit> {
    parts::date_time(day_of(local), clock_of(local), offset_seconds)
}

convert!(Date <=> chrono::NaiveDate, |value| date(parts::of_date(value)?), |date| parts::date(day_of(&date)));
convert!(Time <=> chrono::NaiveTime, |value| time(parts::of_time(value)?), |time| parts::time(clock_of(&time)));
convert!(
    DateTime <=> chrono::NaiveDateTime,
    |value| parts::require_no_zone(value.offset_minutes()).and_then(|()| local(value)),
    |local| date_time(&local, None)
);
convert!(
    DateTime <=> chrono::DateTime<chrono::Utc>,
    |value| parts::require_utc(value).and_then(|()| Ok(local(value)?.and_utc())),
    |instant| date_time(&instant, Some(0))
);
convert!(
    DateTime <=> chrono::DateTime<chrono::FixedOffset>,
    |value| {
        let offset = FixedOffset::east_opt(parts::offset_seconds(value)?).ok_or(Misfit::RANGE)?;
        local(value)?.and_local_timezone(offset).single().ok_or(Misfit::RANGE)
    },
    |zoned| date_time(&zoned, Some(zoned.offset().local_minus_utc()))
);
convert!(
    Duration <=> chrono::TimeDelta,
    |value| {
        let length = parts::of_duration(value)?;
        let seconds = in_range(length.div_euclid(NANOSECONDS).try_into())?;
        Self::new(seconds, length.rem_euclid(NANOSECONDS) as u32).ok_or(Misfit::RANGE)
    },
    |length| parts::duration(i128::from(length.num_seconds()) * NANOSECONDS + i128::from(length.subsec_nanos()))
);
