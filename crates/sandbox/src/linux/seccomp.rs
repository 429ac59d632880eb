//! The seccomp filter, which refuses every system call that is not known to be harmless.

use std::collections::BTreeMap;
use std::{io, iter};

use libc::c_long;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, apply_filter, sock_filter,
};

use super::errno::os_error;
use super::landlock::Signals;
use super::{bpf, syscalls};

/// The calls from here on came after Linux 5.0, so libraries know how to do without them if they
/// seem not to exist. Some hide their arguments from a filter: `clone3`, `openat2`, io_uring.
/// The numbers of the x32 interface lie beyond, too.
const FIRST_RECENT_CALL: u32 = 424;

/// These report success and do nothing, so that a bot which makes them plays on where it was put.
/// That goes for any target, as a filter cannot tell the ids of a bot's threads from others.
/// Mono sets the policy of every thread, and would report a refusal on its standard output.
const IGNORED_CALLS: [c_long; 4] = [
    libc::SYS_sched_setaffinity,
    libc::SYS_setpriority,
    libc::SYS_sched_setparam,
    libc::SYS_sched_setscheduler,
];

/// `F_SETOWN_EX`, which libc lacks.
const SET_OWNER_THREAD: i32 = 15;

/// Something that must hold of the argument at this index.
type Test = (u8, SeccompCmpOp, u32);
/// A call is let through if it passes all the tests of one of its cases.
type Cases = Vec<Vec<Test>>;

#[derive(Clone, Copy)]
pub enum Role {
    Bot,
    /// `forwards_metadata` if an earlier filter hands changes of modes and times to the supervisor.
    Build {
        forwards_metadata: bool,
    },
}

/// Filters the calling thread.
pub fn install(signals: Signals, role: Role) -> io::Result<()> {
    apply_filter(&compile(signals, role).map_err(os_error)?).map_err(os_error)
}

fn compile(signals: Signals, role: Role) -> Result<BpfProgram, BackendError> {
    let condition = |(index, operator, value): Test| {
        SeccompCondition::new(index, SeccompCmpArgLen::Dword, operator, value.into())
    };
    let rule = |tests: Vec<Test>| {
        SeccompRule::new(tests.into_iter().map(condition).collect::<Result<_, _>>()?)
    };
    let mut rules: BTreeMap<_, _> = syscalls::harmless().map(|call| (call, Vec::new())).collect();
    for (call, cases) in with_some_arguments().into_iter().chain(signalling(signals)) {
        rules.insert(call, cases.into_iter().map(rule).collect::<Result<_, _>>()?);
    }
    let (refuse, machine) = (SeccompAction::Errno(libc::EPERM as u32), std::env::consts::ARCH);
    let filter = SeccompFilter::new(rules, refuse, SeccompAction::Allow, machine.try_into()?)?;
    Ok(answer_by_number(role).chain(BpfProgram::try_from(filter)?).collect())
}

/// seccompiler can neither compare a call's number, nor refuse in two ways.
fn answer_by_number(role: Role) -> impl Iterator<Item = sock_filter> {
    let errno = |errno: i32| libc::SECCOMP_RET_ERRNO | errno as u32;
    let mut answers = vec![(&IGNORED_CALLS[..], errno(0))];
    if let Role::Build { forwards_metadata } = role {
        let on_metadata = if forwards_metadata { libc::SECCOMP_RET_ALLOW } else { errno(0) };
        answers.extend([
            (syscalls::CHANGE_METADATA, on_metadata),
            // `cp -p` and `tar` fail if these are refused.
            (syscalls::CHANGE_OWNER_OR_TIMES, errno(0)),
            // `make` starts each command with these, to drop privileges that it does not have.
            (syscalls::CHANGE_USER, errno(0)),
            (syscalls::EXTENDED_ATTRIBUTES, errno(libc::EOPNOTSUPP)),
        ]);
    }
    iter::once(bpf::load_call_number())
        .chain(bpf::answer_from(FIRST_RECENT_CALL, errno(libc::ENOSYS)))
        .chain(answers.into_iter().flat_map(|(calls, action)| bpf::answer_each(calls, action)))
}

fn with_some_arguments() -> Vec<(c_long, Cases)> {
    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading with `O_TRUNC`.
    let opening = |flags| {
        let mode = |mode| vec![masked(flags, libc::O_WRONLY | libc::O_RDWR, mode)];
        vec![vec![masked(flags, libc::O_TRUNC, 0)], mode(libc::O_WRONLY), mode(libc::O_RDWR)]
    };
    // A datagram socket can send to any address, even if it is one of a pair.
    let pair = |kind| vec![is(0, libc::AF_UNIX), masked(1, 0xf, kind)];
    // These send signals to whom they like, or hold up others who open a file.
    let signalling_commands = [libc::F_SETOWN, SET_OWNER_THREAD, libc::F_SETLEASE, libc::F_NOTIFY];
    let requests = [
        libc::TCGETS,
        libc::TCGETS2,
        libc::TIOCGWINSZ,
        libc::FIONREAD,
        libc::FIONBIO,
        libc::FIOCLEX,
        libc::FIONCLEX,
    ];
    vec![
        #[cfg(target_arch = "x86_64")]
        (libc::SYS_open, opening(1)),
        (libc::SYS_openat, opening(2)),
        (libc::SYS_socketpair, vec![pair(libc::SOCK_STREAM), pair(libc::SOCK_SEQPACKET)]),
        (libc::SYS_fcntl, vec![signalling_commands.map(|command| is_not(1, command)).into()]),
        (libc::SYS_ioctl, one_of(1, requests.map(|request| request as i32))),
        (libc::SYS_clone, vec![vec![masked(0, libc::CLONE_NEWUSER, 0)]]),
        // The limits on memory and on files would miss these kinds.
        (libc::SYS_mmap, vec![vec![masked(3, libc::MAP_GROWSDOWN, 0)]]),
        (libc::SYS_fallocate, one_of(1, [0])),
        (libc::SYS_prlimit64, one_of(0, [0])),
        // With this a bot could keep all others off the second thread of its core.
        (libc::SYS_prctl, vec![vec![is_not(0, libc::PR_SCHED_CORE)]]),
    ]
}

/// Where Landlock does not guard signals, they may go only to this process or its whole group.
fn signalling(signals: Signals) -> [(c_long, Cases); 5] {
    let us = std::process::id() as i32;
    let to = |targets: &[i32]| match signals {
        Signals::Guarded => Vec::new(),
        Signals::Unguarded => one_of(0, targets.iter().copied()),
    };
    [
        (libc::SYS_kill, to(&[us, -us, 0])),
        (libc::SYS_tkill, to(&[us])),
        (libc::SYS_tgkill, to(&[us])),
        (libc::SYS_rt_sigqueueinfo, to(&[us])),
        (libc::SYS_rt_tgsigqueueinfo, to(&[us])),
    ]
}

fn one_of(index: u8, values: impl IntoIterator<Item = i32>) -> Cases {
    values.into_iter().map(|value| vec![is(index, value)]).collect()
}

fn is(index: u8, value: i32) -> Test {
    (index, SeccompCmpOp::Eq, value as u32)
}

fn is_not(index: u8, value: i32) -> Test {
    (index, SeccompCmpOp::Ne, value as u32)
}

fn masked(index: u8, mask: i32, value: i32) -> Test {
    (index, SeccompCmpOp::MaskedEq(mask as u64), value as u32)
}
