//! Kernels that lack features, simulated with `strace`.

use super::{REFEREE, assert_denied, shell_bot, with_folders};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, is_installed};

/// The referee, on a kernel that gives this `answer` to `call`.
fn with_fake_syscall(call: &str, answer: &str) -> String {
    format!("strace -f -o trace -e trace={call} -e inject={call}:{answer} {REFEREE}")
}

#[test]
fn no_bot_runs_where_it_cannot_be_confined() {
    if !is_installed("strace") {
        return;
    }
    let scratch = Scratch::new();
    shell_bot(&scratch, "ann", "touch ran");
    for (call, problem) in [
        ("landlock_create_ruleset", "no Landlock"),
        ("seccomp", "no seccomp"),
        // Only the supervisor finds this out.
        ("capset", "cannot sandbox ann"),
    ] {
        let line = format!("{} -p1 ./ann -p2 random", with_fake_syscall(call, "error=ENOSYS"));
        assert_refused(&scratch, &format!("{line} --sandbox"), &[problem, "--no-sandbox"]);
        assert!(!scratch.path("ran").exists());
        scratch.run(&format!("{line} --no-sandbox")).ok();
        std::fs::remove_file(scratch.path("ran")).unwrap();
    }
}

#[test]
fn seccomp_covers_what_landlock_version_1_lacks() {
    if !is_installed("strace") || !is_installed("python3") {
        return;
    }
    let scratch = with_folders(&["ben"]);
    scratch.write("ben/secret", "A1");
    let attempts = [
        "open('ben/secret')",
        "os.kill(os.getppid(), signal.SIGCONT)",
        "os.truncate('ben/secret', 1)",
        "os.open('ann/attempts', os.O_RDONLY | os.O_TRUNC)",
    ];
    // Each process asks for the version first, and makes its rules with a second call.
    assert_denied(
        &scratch,
        &with_fake_syscall("landlock_create_ruleset", "retval=1:when=1"),
        &attempts,
    );
}
