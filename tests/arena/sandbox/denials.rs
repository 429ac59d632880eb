//! Files, sockets and processes that are out of a bot's reach.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};

use super::{PROBE_BOT, REFEREE, assert_all, assert_denied, attempt, with_folders};
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, is_installed, skip};

#[test]
fn files_outside_are_neither_read_nor_changed() {
    if !is_installed("python3") {
        return;
    }
    let scratch = with_folders(&["ben"]);
    scratch.write("ben/secret", "A1");
    scratch.script("ben/program", "#!/bin/sh\n");
    let attempts = [
        "open('ben/secret').read()",
        "os.listdir('ben')",
        "subprocess.run('ben/program')",
        "os.read(7, 1)",
        "os.environ['TOKEN']",
        "os.symlink(os.path.abspath('ben/secret'), link := tempfile.mktemp(dir=os.environ['HOME'])); open(link)",
        "os.link('ben/secret', tempfile.mktemp(dir=os.environ['HOME']))",
        "open('ben/secret', 'a')",
        "open('ann/memory', 'w')",
        "os.mkdir('folder')",
        "os.chmod('ben/secret', 0o666)",
        "os.fchmod(os.open('ann/attempts', os.O_RDONLY), 0o666)",
        "os.chown('ben/secret', os.getuid(), -1)",
        "os.utime('ben/secret', (0, 0))",
        "checked(libc.inotify_add_watch(libc.inotify_init(), b'ben', 1))",
        "os.truncate('ben/secret', 1)",
        "os.open('ann/attempts', os.O_RDONLY | os.O_TRUNC)",
        "os.rename('ben/program', 'ben/renamed')",
        "os.remove('ben/secret')",
    ];
    assert_denied(&scratch, &format!("TOKEN=1 HOME=$PWD {REFEREE} 7<ben/secret"), &attempts);
}

#[test]
fn no_listener_is_reached() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::new();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0"), UdpSocket::bind("127.0.0.1:0"));
    let (tcp, udp) = (tcp.unwrap(), udp.unwrap());
    let [tcp_port, udp_port] = [tcp.local_addr(), udp.local_addr()].map(|at| at.unwrap().port());
    let name = scratch.path("abstract").display().to_string();
    let _listeners = (
        UnixListener::bind(scratch.path("stream")).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap(),
        UnixDatagram::bind(scratch.path("datagrams")).unwrap(),
    );
    let attempts = [
        &format!("socket.create_connection(('127.0.0.1', {tcp_port}))"),
        &format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'A1', ('127.0.0.1', {udp_port}))"),
        &format!("socket.socket(socket.AF_UNIX).connect('\\0{name}')"),
        "socket.socket(socket.AF_UNIX).connect('stream')",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'A1', 'datagrams')",
        "socket.create_server(('127.0.0.1', 0))",
        "checked(libc.msgctl(checked(libc.msgget(0, 0o600)), 0, None))",
    ];
    assert_denied(&scratch, REFEREE, &attempts);
}

#[test]
fn other_processes_are_left_alone() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::new();
    let _bystander = Background::start(&scratch, "sh -c 'echo $$ > pid; exec sleep 600'");
    wait_until("it has told its id", || {
        scratch.path("pid").exists() && scratch.read("pid").ends_with('\n')
    });
    let attempts = [
        "open('/proc/PID/cmdline').read()",
        "open('/proc/PID/environ').read()",
        "os.readlink('/proc/PID/fd/1')",
        "open(f'/proc/{os.getppid()}/cmdline').read()",
        "os.kill(PID, signal.SIGCONT)",
        "os.kill(os.getppid(), signal.SIGCONT)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, PID)",
        "resource.prlimit(PID, resource.RLIMIT_CORE, (0, 0))",
        "subprocess.run('true', start_new_session=True)",
    ];
    let attempts = attempts.map(|attempt| attempt.replace("PID", scratch.read("pid").trim()));
    assert_denied(&scratch, REFEREE, &attempts.each_ref().map(String::as_str));
}

/// Some systems forbid some of these to everybody, so only those that work outside are counted.
#[test]
fn xattrs_io_uring_keyrings_and_ptrace_are_denied() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::with_file("file", "");
    let (io_uring, add_key) = (libc::SYS_io_uring_setup, libc::SYS_add_key);
    let attempts = [
        "os.setxattr('file', 'user.fleet', b'A1')",
        &format!("checked(libc.syscall({io_uring}, 1, bytes(120)))"),
        // To the keyring of this process alone, which goes with it.
        &format!("checked(libc.syscall({add_key}, b'user', b'fleet', b'A1', 2, -2))"),
        &format!("checked(libc.ptrace({}, os.getppid(), 0, 0))", libc::PTRACE_SEIZE),
    ];
    let open = attempt(&scratch, &format!("{REFEREE} {PROBE_BOT} -p2 random"), &attempts);
    let works = |attempt: &&str| open.stderr.contains(&format!("did: {attempt}"));
    match attempts.into_iter().filter(works).collect::<Vec<_>>() {
        working if working.is_empty() => skip("this system shuts every side door by itself"),
        working => assert_denied(&scratch, REFEREE, &working),
    }
}

#[test]
fn a_bot_has_what_it_needs_to_work() {
    if !is_installed("python3") {
        return;
    }
    let scratch = with_folders(&["books", "ann/data"]);
    for file in ["books/openings", "table", "ann/data/weights"] {
        scratch.write(file, "A1");
    }
    let attempts = [
        "open('ann/data/weights').read(); open('books/openings').read(); open('table').read()",
        "os.mkdir(folder := os.path.expanduser('~/cache')); open(f'{folder}/file', 'w').write('A1')",
        "tempfile.TemporaryFile().write(b'A1'); open('/dev/null', 'w'); os.urandom(8)",
        "thread = threading.Thread(target=int); thread.start(); thread.join()",
        "subprocess.run('true', check=True)",
        "import asyncio; asyncio.run(asyncio.sleep(0))",
        "signal.signal(signal.SIGUSR1, lambda *_: 0); os.kill(os.getpid(), signal.SIGUSR1)",
        // No capability is left, whoever runs the referee.
        "import ctypes; sets = bytes(24); checked(libc.capget((ctypes.c_int * 2)(0x20080522), sets))",
        "assert not any(sets)",
    ];
    let line = format!("{REFEREE} --sandbox --allow books --allow table {PROBE_BOT} -p2 random");
    assert_all(&attempt(&scratch, &line, &attempts), "did", &attempts);
}

#[test]
fn of_its_own_process_a_bot_reads_only_what_runtimes_need() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::new();
    let closed = [
        "open('/proc/self/mountinfo')",
        "open('/proc/self/net/unix')",
        "open('/proc/self/cgroup')",
        "open(f'/proc/self/root/proc/{os.getppid()}/cmdline')",
        "open(f'/proc/{os.getppid()}/maps')",
        "os.listdir('/proc')",
    ];
    assert_denied(&scratch, REFEREE, &closed);
    let open = ["require('[stack]' in open('/proc/self/maps').read())"];
    let line = format!("{REFEREE} --sandbox {PROBE_BOT} -p2 random");
    assert_all(&attempt(&scratch, &line, &open), "did", &open);
}
