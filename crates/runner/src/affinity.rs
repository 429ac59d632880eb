//! Which cores a job and its bots run on. A process starts with the cores of the thread that
//! starts it, and in the sandbox it cannot change them.

use std::time::Duration;

use crate::record::PlayerResult;

/// A bot is quick in a game if its moves take less than this on average.
const QUICK: Duration = Duration::from_micros(250);

pub use platform::{PinnedCore, allowed_cores, keep_to_cores};

/// Keeps this thread, which is job `index` of `jobs`, to cores that no other job has. All get the
/// same number. With more jobs than cores, they all keep them all.
pub fn take_share_of_cores(index: usize, jobs: usize) {
    let each = allowed_cores().unwrap_or(0) / jobs;
    keep_to_cores(index * each..(index + 1) * each);
}

pub fn has_one_core() -> bool {
    allowed_cores() == Some(1)
}

/// Whether every bot was quick, and stays for another game.
///
/// Such bots are [pinned](PinnedCore). They take turns, so one core is all that they can use. Left
/// alone, the kernel wakes each on whichever core is asleep, and waking a core can cost several
/// times as much as the move.
pub fn is_worthwhile(players: &[PlayerResult]) -> bool {
    players.iter().all(|PlayerResult { times, exit, .. }| {
        exit.is_none() && times.total < QUICK.saturating_mul(times.moves as u32)
    })
}

#[cfg(target_os = "linux")]
mod platform {
    use std::ops::Range;

    use arena_sandbox::threads;
    use parking_lot::Mutex;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use crate::supervisor::SupervisorHandle;

    /// The cores that jobs are pinned to. Cores are shared by the whole process, so this is too.
    static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

    /// How many this thread may run on, if that can be told.
    pub fn allowed_cores() -> Option<usize> {
        sched_getaffinity(None).ok().map(|cores| cores.count() as usize)
    }

    /// Keeps this thread, and all that it starts, to these `places` among its cores.
    pub fn keep_to_cores(places: Range<usize>) {
        let Ok(allowed) = sched_getaffinity(None) else { return };
        let cores = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core));
        let mut share = CpuSet::new();
        cores.skip(places.start).take(places.len()).for_each(|core| share.set(core));
        // An empty share is refused. Without one, a bot is still not charged for waiting.
        let _ = sched_setaffinity(None, &share);
    }

    /// This thread and some bots, on a core of their own.
    pub struct PinnedCore {
        core: usize,
        allowed: CpuSet,
    }

    impl PinnedCore {
        /// `None` if there is no core to spare, or only one anyway.
        pub fn pin(supervisors: &[&SupervisorHandle]) -> Option<Self> {
            let allowed = sched_getaffinity(None).ok().filter(|cores| cores.count() > 1)?;
            let mut taken = TAKEN.lock();
            // Where the kernel has put us is its best guess at a core that others leave alone.
            let cores = std::iter::once(sched_getcpu()).chain(0..CpuSet::MAX_CPU);
            let mut free = cores.filter(|core| *core < CpuSet::MAX_CPU && !taken.contains(core));
            let core = free.find(|&core| allowed.is_set(core))?;
            taken.push(core);
            let mut only = CpuSet::new();
            only.set(core);
            // Failing to move one costs only speed.
            for thread in supervisors.iter().filter_map(|it| it.pid()).map(Some).chain([None]) {
                let _ = sched_setaffinity(thread, &only);
            }
            Some(Self { core, allowed })
        }

        /// Gives all their cores back to the bots of these `supervisors`.
        pub fn unpin(self, supervisors: &[&SupervisorHandle]) {
            let below = |it: &&SupervisorHandle| threads::below(it.own_pid(), usize::MAX);
            for thread in supervisors.iter().filter_map(below).flatten() {
                let _ = sched_setaffinity(Some(thread.id), &self.allowed);
            }
        }
    }

    impl Drop for PinnedCore {
        fn drop(&mut self) {
            let _ = sched_setaffinity(None, &self.allowed);
            TAKEN.lock().retain(|&core| core != self.core);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod platform {
    use std::ops::Range;

    use crate::supervisor::SupervisorHandle;

    pub fn allowed_cores() -> Option<usize> {
        None
    }

    pub fn keep_to_cores(_places: Range<usize>) {}

    pub enum PinnedCore {}

    impl PinnedCore {
        pub fn pin(_: &[&SupervisorHandle]) -> Option<Self> {
            None
        }

        pub fn unpin(self, _: &[&SupervisorHandle]) {}
    }
}
