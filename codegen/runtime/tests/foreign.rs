//! Conversions to and from other crates, and generated code that has their types in its fields.

mod ledger {
    include!("../../build/tests/styled/ledger.rs");
}

use std::fmt::{Debug, Display};
use std::str::FromStr;

use chrono::{FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Utc};
use jiff::{SignedDuration, Timestamp, ZonedDateTime, civil};
use ledger::{Amount, Ledger, When};
use xsdkit_runtime::datatypes::{ConversionError, Date, DateTime, Decimal, Duration, Integer, Time};

/// Each case is a value, and either how it comes back or a part of the reason why it cannot go.
#[track_caller]
fn check<Ours, Theirs>(cases: &[(&str, Result<&str, &str>)])
where
    Ours: FromStr<Err: Debug> + TryFrom<Theirs, Error: Debug> + Display + PartialEq + Debug,
    Theirs: for<'a> TryFrom<&'a Ours, Error = ConversionError>,
{
    for &(text, expected) in cases {
        let value: Ours = text.parse().unwrap();
        match (Theirs::try_from(&value).map(|theirs| Ours::try_from(theirs).unwrap()), expected) {
            (Ok(back), Ok(spelt)) => assert_eq!((back.to_string(), back), (spelt.to_owned(), value)),
            (Err(error), Err(reason)) => assert!(error.to_string().contains(reason), "{error}"),
            (outcome, _) => panic!("{text}: {outcome:?}"),
        }
    }
}

#[test]
fn a_decimal_keeps_every_digit_or_fails() {
    check::<Decimal, rust_decimal::Decimal>(&[
        ("1.50", Ok("1.50")),
        ("+007.", Ok("7")),
        ("-.5", Ok("-0.5")),
        ("-0.0", Ok("0.0")),
        ("79228162514264337593543950335.000", Ok("79228162514264337593543950335")),
        ("79228162514264337593543950336", Err("too many digits")),
        ("0.100000000000000000000000000000000000000000", Ok("0.1000000000000000000000000000")),
        ("0.00000000000000000000000000001", Err("too many digits")),
        ("100.0000000000000000000000000001", Err("too many digits")),
    ]);
    check::<Integer, rust_decimal::Decimal>(&[
        ("-012", Ok("-12")),
        (&"9".repeat(50), Err("too many digits")),
    ]);
    assert_eq!(Integer::try_from(rust_decimal::Decimal::new(1200, 2)), Ok(12.into()));
    assert!(Integer::try_from(rust_decimal::Decimal::new(1201, 2)).is_err());
}

#[test]
fn dates_and_times_lose_no_zone_and_no_digit() {
    let dates = [
        ("2024-02-29", Ok("2024-02-29")),
        ("0001-01-01", Ok("0001-01-01")),
        ("2024-02-29Z", Err("zone would be lost")),
        ("-0001-01-01", Err("years before 1")),
        ("99999999999-01-01", Err("out of range")),
    ];
    check::<Date, civil::Date>(&dates);
    check::<Date, NaiveDate>(&dates);
    let times = [
        ("23:59:59.1234567890", Ok("23:59:59.123456789")),
        ("24:00:00", Ok("00:00:00")),
        ("12:00:00.0000000001", Err("beyond the nanosecond")),
        ("12:00:00+01:00", Err("zone would be lost")),
    ];
    check::<Time, civil::Time>(&times);
    check::<Time, NaiveTime>(&times);
    let local = [
        ("2023-12-31T24:00:00", Ok("2024-01-01T00:00:00")),
        ("2024-01-01T00:00:00.0000000001", Err("beyond the nanosecond")),
        ("2024-01-01T00:00:00Z", Err("zone would be lost")),
    ];
    check::<DateTime, civil::DateTime>(&local);
    check::<DateTime, NaiveDateTime>(&local);
    let instants = [
        ("1969-12-31T23:59:59.5+00:00", Ok("1969-12-31T23:59:59.5Z")),
        ("2024-01-01T00:00:00+01:00", Err("offset from UTC would be lost")),
        ("2024-01-01T00:00:00", Err("no time zone")),
    ];
    check::<DateTime, Timestamp>(&instants);
    check::<DateTime, chrono::DateTime<Utc>>(&instants);
    let zoned = [
        ("2024-01-01T00:00:00-00:30", Ok("2024-01-01T00:00:00-00:30")),
        ("2024-01-01T00:00:00+14:00", Ok("2024-01-01T00:00:00+14:00")),
        ("2024-01-01T00:00:00", Err("no time zone")),
        ("999999-01-01T00:00:00Z", Err("out of range")),
    ];
    check::<DateTime, ZonedDateTime>(&zoned);
    check::<DateTime, chrono::DateTime<FixedOffset>>(&zoned);
    let durations = [
        ("P1DT0.5S", Ok("PT86400.5S")),
        ("-PT0.25S", Ok("-PT0.25S")),
        ("P1M", Err("no fixed length")),
        ("PT0.0000000001S", Err("beyond the nanosecond")),
        ("PT10000000000000000000S", Err("out of range")),
        ("P9999999999999999999999999999D", Err("out of range")),
    ];
    check::<Duration, SignedDuration>(&durations);
    check::<Duration, TimeDelta>(&durations);
}

#[test]
fn what_xml_schema_cannot_spell_is_refused() {
    let noon = NaiveDate::from_ymd_opt(2024, 1, 1).unwrap().and_hms_opt(12, 0, 0).unwrap();
    let at = |seconds| noon.and_local_timezone(FixedOffset::east_opt(seconds).unwrap()).unwrap();
    let leap_second = NaiveTime::from_hms_milli_opt(23, 59, 59, 1500).unwrap();
    assert!(DateTime::try_from(at(61)).is_err() && DateTime::try_from(at(15 * 3600)).is_err());
    assert!(Time::try_from(leap_second).is_err() && Date::try_from(civil::date(0, 1, 1)).is_err());
}

#[test]
fn all_three_crates_agree_on_the_instant() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let offset = FixedOffset::east_opt(random.i32(-840..=840) * 60).unwrap();
        let seconds = random.i64(-62_000_000_000..253_000_000_000);
        let theirs = chrono::DateTime::from_timestamp(seconds, random.u32(..1_000_000_000))
            .unwrap()
            .with_timezone(&offset);
        let ours = DateTime::try_from(theirs).unwrap();
        assert_eq!((ours.unix_timestamp(), &ours), (Some(seconds), &theirs.to_rfc3339().parse().unwrap()));
        let zoned = ZonedDateTime::try_from(&ours).unwrap();
        assert_eq!(zoned.timestamp(), theirs.to_rfc3339().parse().unwrap());
        assert_eq!(DateTime::try_from(zoned).unwrap().as_str(), ours.as_str());
    }
}

const LEDGER: &str = concat!(
    r#"<ledger count="2" ratio="0.333333333333333333333333333333333" stamp="2024-01-01T00:00:00+01:00" "#,
    r#"holidays="2024-12-25 2024-12-26" due="2024-02-01"><amount>0.10</amount><amount>0.20</amount>"#,
    "<rate>1.50</rate><booked><moment>2024-01-02T03:04:05-05:00</moment></booked></ledger>"
);

#[test]
fn fields_have_the_chosen_types_and_keep_their_xml_and_json() {
    let ledger = Ledger::from_xml(LEDGER).unwrap();
    let sum: rust_decimal::Decimal = ledger.amount.iter().map(|amount| amount.get()).sum();
    assert_eq!(Amount::new(sum).unwrap().to_string(), "0.30");
    assert_eq!(ledger.holidays, Some(vec![civil::date(2024, 12, 25), civil::date(2024, 12, 26)]));
    assert_eq!(ledger.to_xml().unwrap().lines().skip(1).map(str::trim).collect::<String>(), LEDGER);

    let json = serde_json::to_value(&ledger).unwrap();
    assert_eq!(json["stamp"], "2024-01-01T00:00:00+01:00");
    assert_eq!((&json["amount"][0], &json["rate"]["value"]), (&"0.10".into(), &"1.50".into()));
    assert_eq!(serde_json::from_value::<Ledger>(json).unwrap(), ledger);
    assert_eq!(serde_json::to_string(&Ledger::new()).unwrap(), "{}");
}

#[test]
fn a_value_that_does_not_fit_is_a_finding_and_is_never_rounded() {
    let digits = format!("{}.00", "1".repeat(40));
    for (from, to) in
        [("0.20", &*digits), ("1.50", &digits), ("12-26", "12-26Z"), ("02-01", "02-01Z"), ("-05:00", "")]
    {
        let error = Ledger::from_xml(&LEDGER.replace(from, to)).unwrap_err();
        let [finding] = error.findings() else { panic!("{error}") };
        assert_eq!((finding.code(), finding.line()), ("unfit-value", Some(1)), "{error}");
        assert!(finding.message().contains("does not fit `"), "{error}");
    }
    for json in [
        r#"{"rate":{"value":"0.333333333333333333333333333333333"}}"#,
        r#"{"start":"2024-01-01Z"}"#,
        r#"{"amount":["1"]}"#,
    ] {
        assert!(serde_json::from_str::<Ledger>(json).is_err(), "{json}");
    }
    assert_eq!(Ledger::new().start().unwrap(), civil::date(2000, 1, 1));
    assert_eq!(Ledger::new().end().unwrap_err().code(), "unfit-value");

    let ancient = Ledger::new().with_booked(When::Day(civil::date(-44, 3, 15)));
    assert!(ancient.to_xml().unwrap_err().to_string().contains("years before 1"));
    assert!(serde_json::to_string(&ancient).is_err());
}
