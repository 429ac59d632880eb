//! Keeps a job and its bots on one core, for as long as the bots are very quick.
//!
//! They take turns, so one core is all that they can use. Left alone, the kernel wakes each on
//! whichever core is asleep, and waking a core can cost several times as much as the move. A bot
//! that thinks is never confined, and neither is one that is starting or in its first game.

use std::time::Duration;

use crate::record::PlayerResult;

/// A bot is quick in a game if its moves take less than this on average.
const QUICK: Duration = Duration::from_micros(250);

pub use platform::PinnedCore;

/// Whether every bot was quick, and stays for another game.
pub fn is_worthwhile(players: &[PlayerResult]) -> bool {
    players.iter().all(|PlayerResult { times, exit, .. }| {
        exit.is_none() && times.total < QUICK.saturating_mul(times.moves as u32)
    })
}

#[cfg(target_os = "linux")]
mod platform {
    use std::fs;

    use parking_lot::Mutex;
    use rustix::process::Pid;
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    /// The cores that jobs are pinned to. Cores are shared by the whole process, so this is too.
    static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

    /// This thread and some processes, on a core of their own.
    pub struct PinnedCore {
        core: usize,
        allowed: CpuSet,
    }

    impl PinnedCore {
        /// `None` if there is no core to spare, or only one anyway.
        pub fn pin(processes: impl Iterator<Item = Pid>) -> Option<Self> {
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
            for thread in processes.map(Some).chain([None]) {
                let _ = sched_setaffinity(thread, &only);
            }
            Some(Self { core, allowed })
        }

        /// Gives the processes all their cores back, with whatever they have started meanwhile.
        pub fn unpin(self, processes: impl Iterator<Item = Pid>) {
            let id = |text: &str| Pid::from_raw(text.parse().ok()?);
            let mut processes: Vec<Pid> = processes.collect();
            while let Some(process) = processes.pop() {
                for task in
                    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten()
                {
                    let _ =
                        sched_setaffinity(task.file_name().to_str().and_then(id), &self.allowed);
                    let children = fs::read_to_string(task.path().join("children"));
                    processes.extend(children.unwrap_or_default().split(' ').filter_map(id));
                }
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
    use rustix::process::Pid;

    pub enum PinnedCore {}

    impl PinnedCore {
        pub fn pin(_: impl Iterator<Item = Pid>) -> Option<Self> {
            None
        }

        pub fn unpin(self, _: impl Iterator<Item = Pid>) {}
    }
}
