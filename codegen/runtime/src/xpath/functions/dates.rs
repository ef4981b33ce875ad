//! Functions on dates, times and durations.

use bigdecimal::{BigDecimal, ToPrimitive};

use super::{Call, Function, function};
use crate::value::Builtin::{self, Date, DateTime, DayTimeDuration, Time};
use crate::xpath::atomic::{Atomic, Duration, Instant, Value};
use crate::xpath::error::{Result, fail};
use crate::xpath::item::{Sequence, many, one};

pub(super) const ALL: &[Function] = &[
    function("years-from-duration", 1, 1, |call| part(call, Builtin::Duration, 0)),
    function("months-from-duration", 1, 1, |call| part(call, Builtin::Duration, 1)),
    function("days-from-duration", 1, 1, |call| part(call, Builtin::Duration, 2)),
    function("hours-from-duration", 1, 1, |call| part(call, Builtin::Duration, 3)),
    function("minutes-from-duration", 1, 1, |call| part(call, Builtin::Duration, 4)),
    function("seconds-from-duration", 1, 1, |call| part(call, Builtin::Duration, 5)),
    function("year-from-dateTime", 1, 1, |call| part(call, DateTime, 0)),
    function("month-from-dateTime", 1, 1, |call| part(call, DateTime, 1)),
    function("day-from-dateTime", 1, 1, |call| part(call, DateTime, 2)),
    function("hours-from-dateTime", 1, 1, |call| part(call, DateTime, 3)),
    function("minutes-from-dateTime", 1, 1, |call| part(call, DateTime, 4)),
    function("seconds-from-dateTime", 1, 1, |call| part(call, DateTime, 5)),
    function("year-from-date", 1, 1, |call| part(call, Date, 0)),
    function("month-from-date", 1, 1, |call| part(call, Date, 1)),
    function("day-from-date", 1, 1, |call| part(call, Date, 2)),
    function("hours-from-time", 1, 1, |call| part(call, Time, 3)),
    function("minutes-from-time", 1, 1, |call| part(call, Time, 4)),
    function("seconds-from-time", 1, 1, |call| part(call, Time, 5)),
    function("timezone-from-dateTime", 1, 1, |call| timezone(call, DateTime)),
    function("timezone-from-date", 1, 1, |call| timezone(call, Date)),
    function("timezone-from-time", 1, 1, |call| timezone(call, Time)),
    function("adjust-dateTime-to-timezone", 1, 2, |call| adjust(call, DateTime)),
    function("adjust-date-to-timezone", 1, 2, |call| adjust(call, Date)),
    function("adjust-time-to-timezone", 1, 2, |call| adjust(call, Time)),
    function("current-dateTime", 0, 0, |call| now(call, Builtin::DateTimeStamp)),
    function("current-date", 0, 0, |call| now(call, Date)),
    function("current-time", 0, 0, |call| now(call, Time)),
    function("implicit-timezone", 0, 0, |_| one(offset(0)?)),
    function("dateTime", 2, 2, combine),
];

fn instant(call: &mut Call, index: usize, ty: Builtin) -> Result<Option<Instant>> {
    Ok(match call.optional(index, ty)? {
        Some(Atomic { value: Value::Instant(instant), .. }) => Some(*instant),
        _ => None,
    })
}

/// `index` counts from the years to the seconds.
fn part(call: &mut Call, ty: Builtin, index: usize) -> Result<Sequence> {
    let (whole, seconds) = match call.optional(0, ty)?.map(|atomic| atomic.value) {
        Some(Value::Instant(instant)) => instant.parts(),
        Some(Value::Duration(duration)) => duration.parts(),
        _ => return Ok(Vec::new()),
    };
    one(whole.get(index).map_or_else(|| seconds.into(), |part| Atomic::integer(*part)))
}

fn offset(minutes: i16) -> Result<Atomic> {
    Duration::of(DayTimeDuration, (i32::from(minutes) * 60).into())
}

fn timezone(call: &mut Call, ty: Builtin) -> Result<Sequence> {
    many(instant(call, 0, ty)?.and_then(|instant| instant.zone).map(offset).transpose()?)
}

fn adjust(call: &mut Call, ty: Builtin) -> Result<Sequence> {
    let given = if call.has(1) { call.optional(1, DayTimeDuration)? } else { Some(offset(0)?) };
    let zone = match given.map(|atomic| atomic.value) {
        Some(Value::Duration(duration)) => match duration.seconds.to_i32() {
            Some(seconds @ -50_400..=50_400) if seconds % 60 == 0 && duration.seconds.is_integer() => {
                Some((seconds / 60) as i16)
            }
            _ => return fail("FODT0003", "a time zone is whole minutes, and at most 14 hours"),
        },
        _ => None,
    };
    let Some(instant) = instant(call, 0, ty)? else { return Ok(Vec::new()) };
    let local = match instant.zone.and(zone) {
        Some(zone) => instant.utc() + BigDecimal::from(i32::from(zone) * 60),
        None => instant.local,
    };
    one(Instant { local, zone }.into_type(ty)?)
}

fn now(call: &mut Call, ty: Builtin) -> Result<Sequence> {
    one(call.evaluator.memory.now.get_or_insert_with(Instant::now).clone().into_type(ty)?)
}

fn combine(call: &mut Call) -> Result<Sequence> {
    let Some((date, time)) = instant(call, 0, Date)?.zip(instant(call, 1, Time)?) else {
        return Ok(Vec::new());
    };
    if date.zone.zip(time.zone).is_some_and(|(first, second)| first != second) {
        return fail("FORG0008", "the date and the time have different time zones");
    }
    one(Instant { local: date.local + time.time_of_day(), zone: date.zone.or(time.zone) }
        .into_type(DateTime)?)
}
