//! A bot keeps the cores, the priority and the scheduling policy that it was given.

use super::{PROBE_BOT, REFEREE, assert_all, assert_denied, attempt};
use crate::support::{Scratch, is_installed, skip};

#[test]
fn asking_for_cores_or_a_priority_succeeds_and_changes_nothing() {
    if !is_installed("python3") {
        return;
    }
    if rustix::thread::sched_getaffinity(None).unwrap().count() < 2 {
        return skip("there is only one core");
    }
    let requests = [
        "core = {min(os.sched_getaffinity(0))}; child = subprocess.Popen(['sleep', '60'])",
        "thread = threading.Thread(target=time.sleep, args=[60]); thread.start()",
        "targets = [0, thread.native_id, child.pid]",
        "for target in targets: os.sched_setaffinity(target, core)",
        "for target in targets: os.setpriority(os.PRIO_PROCESS, target, 19)",
        "for target in targets: os.sched_setscheduler(target, os.SCHED_BATCH, os.sched_param(0))",
    ];
    let effects = [
        "require(any(os.sched_getaffinity(target) == core for target in targets))",
        "require(any(os.getpriority(os.PRIO_PROCESS, target) == 19 for target in targets))",
        "require(any(os.sched_getscheduler(target) == os.SCHED_BATCH for target in targets))",
    ];
    let (scratch, attempts) = (Scratch::new(), [&requests[..], &effects].concat());
    for (option, outcome) in [("--sandbox", "refused"), ("--no-sandbox", "did")] {
        let line = format!("{REFEREE} {option} {PROBE_BOT} -p2 random");
        let run = attempt(&scratch, &line, &attempts);
        assert_all(&run, "did", &requests);
        assert_all(&run, outcome, &effects);
    }
}

#[test]
fn no_other_call_changes_how_a_bot_is_scheduled() {
    if !is_installed("python3") {
        return;
    }
    let (set_attributes, set_disk_priority) = (libc::SYS_sched_setattr, libc::SYS_ioprio_set);
    let (core, refused) = (libc::PR_SCHED_CORE, libc::EPERM);
    let attempts = [
        // The first size of `sched_attr`, and a nice value of 19.
        format!(
            "checked(libc.syscall({set_attributes}, 0, b'0' + bytes(15) + b'\\x13' + bytes(31), 0))"
        ),
        format!("checked(libc.syscall({set_disk_priority}, 1, 0, 0))"),
        // Most kernels fail this one anyway, but not for want of permission.
        format!(
            "import ctypes; require(libc.prctl({core}, 1, 0, 0, 0) == 0 or ctypes.get_errno() != {refused})"
        ),
    ];
    assert_denied(&Scratch::new(), REFEREE, &attempts.each_ref().map(String::as_str));
}
