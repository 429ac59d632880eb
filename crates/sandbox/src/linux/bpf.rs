//! The steps of a seccomp filter that goes by a call's number alone.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long};
use seccompiler::sock_filter;

/// This comes before the other steps.
pub fn load_call_number() -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, std::mem::offset_of!(libc::seccomp_data, nr) as u32, 0)
}

/// Takes `action` on the call numbered `first`, and on all after it.
pub fn answer_from(first: u32, action: u32) -> [sock_filter; 2] {
    [step(BPF_JMP | BPF_JGE | BPF_K, first, 1), answer(action)]
}

pub fn answer_each(calls: &[c_long], action: u32) -> impl Iterator<Item = sock_filter> {
    let steps = move |&call| [step(BPF_JMP | BPF_JEQ | BPF_K, call as u32, 1), answer(action)];
    calls.iter().flat_map(steps)
}

pub fn answer(action: u32) -> sock_filter {
    step(BPF_RET | BPF_K, action, 0)
}

/// A comparison that fails passes over `skip` steps.
fn step(code: u32, k: u32, skip: u8) -> sock_filter {
    sock_filter { code: code as u16, jt: 0, jf: skip, k }
}
