//! Lengths of time.

use std::cmp::Ordering;

use super::calendar::{DAY, days_before};
use super::{fraction_of, nanoseconds, split_digits};

/// The months from whose first days the specification compares durations.
const REFERENCE_MONTHS: [i128; 4] = [1696 * 12 + 8, 1697 * 12 + 1, 1903 * 12 + 2, 1903 * 12 + 6];
/// Keeps all arithmetic on durations within `i128`.
const MOST_DIGITS: usize = 28;

/// A duration as months and seconds. Zero has no sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Span<'a> {
    pub(crate) negative: bool,
    pub(crate) months: i128,
    pub(crate) seconds: i128,
    /// Without zeros at its end.
    pub(crate) fraction: &'a str,
}

/// Adds up the numbers of `text`, each followed by one of `units`, in that order.
fn sum_units(text: &mut &str, units: &[(char, i128)]) -> Option<i128> {
    let mut sum = 0;
    for (unit, worth) in units {
        let (digits, rest) = split_digits(text);
        if let Some(rest) = rest.strip_prefix(*unit) {
            sum += number(digits)? * worth;
            *text = rest;
        }
    }
    Some(sum)
}

fn number(digits: &str) -> Option<i128> {
    digits.parse().ok().filter(|_| digits.trim_start_matches('0').len() <= MOST_DIGITS)
}

impl<'a> Span<'a> {
    pub(crate) fn read(text: &'a str) -> Option<Self> {
        let mut rest = text.strip_prefix('-').unwrap_or(text).strip_prefix('P')?;
        let months = sum_units(&mut rest, &[('Y', 12), ('M', 1)])?;
        let mut seconds = sum_units(&mut rest, &[('D', DAY)])?;
        let mut fraction = "";
        if let Some(time) = rest.strip_prefix('T') {
            rest = time;
            seconds += sum_units(&mut rest, &[('H', 3600), ('M', 60), ('S', 1)])?;
            if let Some((whole, digits)) = rest.strip_suffix('S').and_then(|number| number.split_once('.')) {
                let all_digits = |part: &str| !part.is_empty() && split_digits(part).1.is_empty();
                if !all_digits(whole) || !all_digits(digits) || time.matches('S').count() > 1 {
                    return None;
                }
                seconds += number(whole)?;
                (fraction, rest) = (digits.trim_end_matches('0'), "");
            }
        }
        let negative = text.starts_with('-') && (months, seconds, fraction) != (0, 0, "");
        (rest.is_empty() && !text.ends_with(['P', 'T'])).then_some(Self {
            negative,
            months,
            seconds,
            fraction,
        })
    }

    /// How many seconds it covers when it is added to the first of the month `start`.
    fn size_from(&self, start: i128) -> (i128, &'a str) {
        let end = if self.negative { start - self.months } else { start + self.months };
        ((days_before(end) - days_before(start)).abs() * DAY + self.seconds, self.fraction)
    }
}

impl PartialOrd for Span<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self.negative != other.negative {
            return Some(other.negative.cmp(&self.negative));
        }
        let [order, others @ ..] =
            REFERENCE_MONTHS.map(|start| self.size_from(start).cmp(&other.size_from(start)));
        let agreed = others == [order; 3] && order.is_eq() == (self == other);
        agreed.then_some(if self.negative { order.reverse() } else { order })
    }
}

spelt_type! {
    /// An `xs:duration`: some months and some seconds, such as `P1Y2M3DT4H`.
    ///
    /// Months vary in length, so `P1M` and `P30D` have no order.
    ///
    /// ```
    /// use xsdkit_runtime::datatypes::Duration;
    ///
    /// let time: Duration = "PT1M30S".parse().unwrap();
    /// assert_eq!(time.to_std(), Some(std::time::Duration::from_secs(90)));
    /// ```
    Duration: Span<'_> = |text, _| Span::read(text)
}

partly_ordered!(Duration);

impl Duration {
    /// Whether it runs backwards. The other methods give its size.
    pub fn is_negative(&self) -> bool {
        self.value().negative
    }

    /// Its years and months, in months.
    pub fn months(&self) -> u128 {
        self.value().months.unsigned_abs()
    }

    /// Its days, hours, minutes and seconds, in whole seconds.
    pub fn seconds(&self) -> u128 {
        self.value().seconds.unsigned_abs()
    }

    /// The fraction of a second in nanoseconds, rounded down.
    pub fn nanoseconds(&self) -> u32 {
        nanoseconds(self.value().fraction)
    }

    /// The same time, if it has no years or months, is not negative, and fits.
    pub fn to_std(&self) -> Option<std::time::Duration> {
        let seconds = self.seconds().try_into().ok().filter(|_| self.months() == 0 && !self.is_negative())?;
        Some(std::time::Duration::new(seconds, self.nanoseconds()))
    }
}

/// No time.
impl Default for Duration {
    fn default() -> Self {
        std::time::Duration::ZERO.into()
    }
}

impl From<std::time::Duration> for Duration {
    fn from(time: std::time::Duration) -> Self {
        Self(format!("PT{}{}S", time.as_secs(), fraction_of(time.subsec_nanos())).into())
    }
}
