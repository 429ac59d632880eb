//! The time after which nothing more is taken.

use std::fmt;
use std::str::FromStr;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime, civil};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline(pub(crate) Timestamp);

impl Deadline {
    pub fn has_passed(self) -> bool {
        self.0 <= Timestamp::now()
    }
}

impl FromStr for Deadline {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const CURE: &str = "expected a day and a time: \"2027-03-01 18:00\" in this machine's time \
                            zone, or with an offset, as 2027-03-01T18:00+01:00";
        let text = if text == "now" { &Timestamp::now().to_string() } else { text.trim() };
        let text = text.replace(" UTC", "Z").replace(" +", "+").replace(" -", "-");
        // A day alone could mean its start or its end.
        if !text.contains(':') {
            return Err(CURE);
        }
        let zoned = |_| text.parse::<ZonedDateTime>().map(|time| time.timestamp());
        let local = |_| match text.parse::<civil::DateTime>() {
            Ok(time) if !text.contains('[') => {
                TimeZone::system().to_timestamp(time).map_err(|_| CURE)
            }
            _ => Err(CURE),
        };
        let time = text.parse().or_else(zoned).or_else(local)?;
        Timestamp::from_second(time.as_second()).map(Self).map_err(|_| CURE)
    }
}

impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let format = if self.0.as_second() % 60 == 0 { "%F %R UTC" } else { "%F %T UTC" };
        self.0.strftime(format).fmt(f)
    }
}
