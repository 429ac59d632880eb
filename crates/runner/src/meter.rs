//! Reads from Linux how long a bot's threads have run, and how long they have waited for a core.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use arena_sandbox::threads;
use rustix::process::Pid;

use crate::usage::Usage;

/// Reading more would take long, and far longer on a core that they keep busy.
const MAX_THREADS: usize = 64;

#[derive(Default)]
pub struct Meter {
    threads: HashMap<Pid, Counted>,
    referee_waited: Duration,
}

/// What the kernel says of a thread.
#[derive(Clone, Copy, Default, PartialEq)]
struct Reading {
    ran: Duration,
    waited: Duration,
    is_runnable: bool,
}

#[derive(Clone, Copy)]
struct Counted {
    reading: Reading,
    /// When it was first read so.
    since: Instant,
    /// With the wait that is under way, which the kernel adds only when it is over.
    waited: Duration,
}

impl Meter {
    /// The usage of the processes below `supervisor` since the last reading.
    pub fn read(&mut self, supervisor: Pid, now: Instant) -> Usage {
        let referee = Reading::of("/proc/thread-self".as_ref()).unwrap_or_default().waited;
        let referee_waited =
            referee.saturating_sub(std::mem::replace(&mut self.referee_waited, referee));
        let Some(threads) = threads::below(supervisor, MAX_THREADS) else {
            self.threads.clear();
            return Usage {
                has_gaps: true,
                is_runnable: true,
                is_unknown: true,
                ..Usage::default()
            };
        };
        let readings =
            threads.iter().filter_map(|thread| Some((thread.id, Reading::of(&thread.folder)?)));
        Usage { referee_waited, ..self.add(readings.collect(), now) }
    }

    fn add(&mut self, readings: Vec<(Pid, Reading)>, now: Instant) -> Usage {
        // A kernel that keeps no such times shows zeros, which would pass for an endless wait.
        let has_times = readings.iter().any(|(_, reading)| !reading.ran.is_zero());
        let mut before = std::mem::take(&mut self.threads);
        let (mut usage, mut times) = (Usage { has_times, ..Usage::default() }, Vec::new());
        for (id, reading) in readings {
            let last = before.remove(&id).unwrap_or_else(|| {
                usage.has_gaps = true;
                Counted { reading: Reading::default(), since: now, waited: Duration::ZERO }
            });
            let is_still_waiting = has_times && reading.is_runnable && reading == last.reading;
            let since = if is_still_waiting { last.since } else { now };
            let waited = last.waited.max(reading.waited + (now - since));
            times.push((reading.ran.saturating_sub(last.reading.ran), waited - last.waited));
            usage.is_runnable |= reading.is_runnable;
            self.threads.insert(id, Counted { reading, since, waited });
        }
        usage.has_gaps |= !before.is_empty();
        usage.ran = times.iter().map(|&(ran, _)| ran).sum();
        usage.waited =
            times.iter().map(|&(ran, waited)| waited.saturating_sub(usage.ran - ran)).sum();
        usage
    }
}

impl Reading {
    fn of(thread: &Path) -> Option<Self> {
        // `ID (NAME) STATE …`, where the name can hold any bytes.
        let stat = fs::read(thread.join("stat")).ok()?;
        let is_runnable = stat.rsplit(|&byte| byte == b')').next()?.starts_with(b" R");
        let times = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
        let mut times = times.split(' ').map(|time| time.parse().map(Duration::from_nanos));
        let mut next = || times.next().and_then(Result::ok).unwrap_or_default();
        Some(Self { ran: next(), waited: next(), is_runnable })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The waits that are counted, given one runnable thread's times every 10 ms.
    fn waits(times: &[(u64, u64)]) -> Vec<u128> {
        let (mut meter, start) = (Meter::default(), Instant::now());
        let read = |(step, &(ran, waited)): (u64, _)| {
            let [ran, waited, time] = [ran, waited, 10 * step].map(Duration::from_millis);
            let reading = Reading { ran, waited, is_runnable: true };
            meter.add(vec![(Pid::INIT, reading)], start + time).waited.as_millis()
        };
        (0..).zip(times).map(read).collect()
    }

    #[test]
    fn a_wait_is_counted_while_it_lasts_and_not_again_when_it_ends() {
        assert_eq!(waits(&[(5, 0), (5, 0), (5, 0), (8, 27), (18, 27)]), [0, 10, 10, 7, 0]);
    }

    #[test]
    fn threads_that_wait_for_each_other_have_not_waited() {
        let usage = |waited| {
            let [ran, waited] = [10, waited].map(Duration::from_millis);
            let thread =
                |id| (Pid::from_raw(id).unwrap(), Reading { ran, waited, is_runnable: true });
            Meter::default().add((1..=5).map(thread).collect(), Instant::now()).waited.as_millis()
        };
        assert_eq!([usage(40), usage(45)], [0, 25]);
    }

    #[test]
    fn a_kernel_that_keeps_no_times_shows_no_wait() {
        assert_eq!(waits(&[(0, 0); 3]), [0; 3]);
    }
}
