use jiff::civil;
use jiff::tz::{Offset, TimeZone};

use super::parts::{self, Clock, Day, in_range};
use super::{ConversionError, Misfit};
use crate::datatypes::{Date, DateTime, Duration, Time};

fn date((year, month, day): Day) -> Result<civil::Date, Misfit> {
    in_range(civil::Date::new(in_range(year.try_into())?, month.cast_signed(), day.cast_signed()))
}

fn time((hour, minute, second, nanosecond): Clock) -> Result<civil::Time, Misfit> {
    let [hour, minute, second] = [hour, minute, second].map(u8::cast_signed);
    in_range(civil::Time::new(hour, minute, second, nanosecond.cast_signed()))
}

/// The date and time as the clocks of its zone show them.
fn local(value: &DateTime) -> Result<civil::DateTime, Misfit> {
    let (day, clock, is_day_after) = parts::of_date_time(value)?;
    let local = date(day)?.to_datetime(time(clock)?);
    if is_day_after { in_range(local.tomorrow()) } else { Ok(local) }
}

fn day_of(date: civil::Date) -> Day {
    (date.year().into(), date.month().cast_unsigned(), date.day().cast_unsigned())
}

fn clock_of(time: civil::Time) -> Clock {
    let [hour, minute, second] = [time.hour(), time.minute(), time.second()].map(i8::cast_unsigned);
    (hour, minute, second, time.subsec_nanosecond().cast_unsigned())
}

fn date_time(local: civil::DateTime, offset: Option<Offset>) -> Result<DateTime, Misfit> {
    parts::date_time(day_of(local.date()), clock_of(local.time()), offset.map(Offset::seconds))
}

convert!(Date <=> jiff::civil::Date, |value| date(parts::of_date(value)?), |date| parts::date(day_of(date)));
convert!(Time <=> jiff::civil::Time, |value| time(parts::of_time(value)?), |time| parts::time(clock_of(time)));
convert!(
    DateTime <=> jiff::civil::DateTime,
    |value| parts::require_no_zone(value.offset_minutes()).and_then(|()| local(value)),
    |local| date_time(local, None)
);
convert!(
    DateTime <=> jiff::Timestamp,
    |value| parts::require_utc(value).and_then(|()| in_range(Offset::UTC.to_timestamp(local(value)?))),
    |instant| date_time(Offset::UTC.to_datetime(instant), Some(Offset::UTC))
);
convert!(
    DateTime <=> jiff::ZonedDateTime,
    |value| {
        let offset = in_range(Offset::from_seconds(parts::offset_seconds(value)?))?;
        Ok(Self::new(in_range(offset.to_timestamp(local(value)?))?, TimeZone::fixed(offset)))
    },
    |zoned| date_time(zoned.datetime(), Some(zoned.offset()))
);
convert!(
    Duration <=> jiff::SignedDuration,
    |value| Self::try_from_nanos_i128(parts::of_duration(value)?).ok_or(Misfit::RANGE),
    |length| parts::duration(length.as_nanos())
);
