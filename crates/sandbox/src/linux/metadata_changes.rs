//! Lets a build change the modes of its own files, and of no others.
//!
//! Landlock has no say over `chmod`, and a filter cannot read a path. So the kernel hands each such
//! call to the supervisor, which opens the file, sees where it lies, and makes the change itself.
//! The build's own call is never let through, so it gains nothing by changing the path meanwhile.
//!
//! Times are never changed, but a call that names a file elsewhere is refused. Otherwise `touch`,
//! which falls back on that call, would report that it had written there.

use std::ffi::{CStr, OsStr};
use std::fs::{self, File, Permissions};
use std::io::{self, IoSlice, IoSliceMut};
use std::iter;
use std::mem::{self, MaybeUninit};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};

use libc::{c_long, seccomp_notif, seccomp_notif_resp};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags, open};
use rustix::io::Errno;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

use super::{bpf, syscalls};
use crate::descriptor::path_of;

/// Where a supervisor hears of the calls.
pub struct MetadataChanges(OwnedFd);

/// Has this process's calls handed to the `supervisor`, and says whether they are. They cannot be
/// inside a container that takes calls over in the same way.
pub fn forward(supervisor: &UnixStream) -> io::Result<bool> {
    let Some(listener) = install_filter() else { return Ok(false) };
    let files = [listener.as_fd()];
    let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
    let mut ancillary = SendAncillaryBuffer::new(&mut space);
    ancillary.push(SendAncillaryMessage::ScmRights(&files));
    sendmsg(supervisor, &[IoSlice::new(&[0])], &mut ancillary, SendFlags::empty())?;
    Ok(true)
}

#[allow(unsafe_code, reason = "seccompiler cannot ask for a listener")]
fn install_filter() -> Option<OwnedFd> {
    let mut steps: Vec<_> = iter::once(bpf::load_call_number())
        .chain(bpf::answer_each(syscalls::CHANGE_METADATA, libc::SECCOMP_RET_USER_NOTIF))
        .chain([bpf::answer(libc::SECCOMP_RET_ALLOW)])
        .collect();
    let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr().cast() };
    let (action, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: the steps have the kernel's layout and outlive the call, which gives a new descriptor.
    unsafe {
        let listener = libc::syscall(libc::SYS_seccomp, action, flags, &raw const filter);
        (listener >= 0).then(|| OwnedFd::from_raw_fd(listener as i32))
    }
}

impl MetadataChanges {
    /// Takes what a process that has started by now sent with [`forward`].
    pub fn receive(socket: &UnixStream) -> Option<Self> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(1))];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let flags = RecvFlags::DONTWAIT | RecvFlags::CMSG_CLOEXEC;
        recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut ancillary, flags).ok()?;
        match ancillary.drain().next()? {
            RecvAncillaryMessage::ScmRights(mut files) => files.next().map(Self),
            _ => None,
        }
    }

    /// Answers a call, if one waits, and says whether more can come. Only files in `folder` change.
    #[allow(unsafe_code, reason = "rustix has none of seccomp's requests")]
    pub fn answer(&self, folder: &Path) -> bool {
        let mut watched = [PollFd::new(&self.0, PollFlags::IN)];
        let _ = poll(&mut watched, Some(&Timespec::default()));
        if !watched[0].revents().contains(PollFlags::IN) {
            return watched[0].revents().is_empty();
        }
        let listener = self.0.as_raw_fd();
        // SAFETY: it holds only numbers, and is the type that this request fills.
        let (received, call) = unsafe {
            let mut call: seccomp_notif = mem::zeroed();
            (libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call), call)
        };
        if received == 0 {
            let errno = |error: io::Error| error.raw_os_error().unwrap_or(libc::EPERM);
            let error = -change(&call, folder).err().map_or(0, errno);
            let answer = seccomp_notif_resp { id: call.id, val: 0, error, flags: 0 };
            // SAFETY: it is the type that this request reads. It fails if the caller has gone.
            unsafe { libc::ioctl(listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const answer) };
        }
        true
    }
}

impl AsFd for MetadataChanges {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

fn change(call: &seccomp_notif, folder: &Path) -> io::Result<()> {
    let caller = PathBuf::from(format!("/proc/{}", call.pid));
    let opened = |number: u64| match number as i32 {
        libc::AT_FDCWD => caller.join("cwd"),
        number => caller.join(format!("fd/{number}")),
    };
    let [first, second, third, fourth, ..] = call.data.args;
    let (path, mode) = match c_long::from(call.data.nr) {
        // With no path it is for a file that the build has opened.
        libc::SYS_utimensat if second == 0 => return Ok(()),
        libc::SYS_utimensat => {
            let mut flags = OFlags::empty();
            flags.set(OFlags::NOFOLLOW, fourth as i32 & libc::AT_SYMLINK_NOFOLLOW != 0);
            let path = opened(first).join(path_at(second, &caller)?);
            return open_within(folder, &path, flags).map(drop);
        }
        libc::SYS_fchmod => (opened(first), second),
        libc::SYS_fchmodat => (opened(first).join(path_at(second, &caller)?), third),
        _ => (caller.join("cwd").join(path_at(first, &caller)?), second),
    };
    let handle = open_within(folder, &path, OFlags::empty())?;
    let file = path_of(&handle);
    // The referee must still be able to measure, copy and remove it.
    let least = if file.is_dir() { 0o700 } else { 0o600 };
    fs::set_permissions(file, Permissions::from_mode(mode as u32 & 0o777 | least))
}

fn open_within(folder: &Path, path: &Path, flags: OFlags) -> io::Result<OwnedFd> {
    let handle = open(path, flags | OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
    if !path_of(&handle).read_link()?.starts_with(folder) {
        return Err(Errno::PERM.into());
    }
    Ok(handle)
}

/// The path at `address` in the memory of the `caller`, which is a folder in `/proc`.
fn path_at(address: u64, caller: &Path) -> io::Result<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = File::open(caller.join("mem"))?.read_at(&mut bytes, address)?;
    let path = CStr::from_bytes_until_nul(&bytes[..length]).map_err(|_| Errno::NAMETOOLONG)?;
    let path = Path::new(OsStr::from_bytes(path.to_bytes()));
    // The C library changes a file that must not be a link through its descriptor there.
    Ok(path.strip_prefix("/proc/self").map_or(path.to_owned(), |rest| caller.join(rest)))
}
