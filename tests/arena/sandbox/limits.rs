//! Memory, processes and the temporary folder.

use std::fs;

use rustix::process::Signal;

use super::{PROBE_BOT, REFEREE, assert_all, assert_denied, attempt, shell_bot, with_folders};
use crate::support::processes::{Background, running_in, wait_until};
use crate::support::{Scratch, assert_contains, is_installed};

#[test]
fn memory_and_files_are_bounded() {
    if !is_installed("python3") {
        return;
    }
    let private = |megabytes| format!("mmap.mmap(-1, {megabytes} << 20, mmap.MAP_PRIVATE).close()");
    let (scratch, large) = (Scratch::new(), private(1100));
    assert_denied(&scratch, REFEREE, &[&large, "tempfile.TemporaryFile().truncate(65 << 20)"]);
    let line = format!("{REFEREE} --sandbox --memory 1200 {PROBE_BOT} -p2 random");
    assert_all(&attempt(&scratch, &line, &[&large]), "did", &[&large]);
}

#[test]
fn a_bot_that_runs_out_of_memory_is_pointed_to_the_option() {
    if !is_installed("python3") {
        return;
    }
    let scratch = Scratch::new();
    let line = format!("{REFEREE} --sandbox --memory 64 -p1 'python3 bot.py' -p2 random");
    scratch.write("bot.py", "bytearray(100 << 20)");
    assert_contains(&scratch.run(&line).stderr, "out of memory; raise `--memory MB`");
    // The kernel's limit misses a shared mapping.
    let fill = "for _ in range(100): pages.write(bytes(1 << 20))\ntime.sleep(60)";
    scratch.write("bot.py", format!("import mmap, time\npages = mmap.mmap(-1, 100 << 20)\n{fill}"));
    assert_contains(&scratch.run(&line).stderr, "killed it for its memory; raise `--memory MB`");
}

#[test]
fn a_bot_that_cannot_start_a_thread_hears_that_stacks_count() {
    if !is_installed("python3") {
        return;
    }
    let start = "threading.Thread(target=time.sleep, args=[60], daemon=True).start()";
    let bot = format!(
        "import threading, time\nthreading.stack_size(8 << 20)\nfor _ in range(20): {start}"
    );
    let line = format!("{REFEREE} --sandbox --memory 64 -p1 'python3 bot.py' -p2 random");
    let said = Scratch::with_file("bot.py", bot).run(&line).stderr;
    assert_contains(&said, "counts as memory: start fewer, or raise `--memory MB`");
}

#[test]
fn a_bot_cannot_keep_hundreds_of_processes() {
    let scratch = Scratch::new();
    let many = "for _ in $(seq 600); do sleep 60 >/dev/null & done\necho all started >&2";
    shell_bot(&scratch, "ann", &format!("{many}\n[ $1 = plays ] || wait"));
    let said = scratch.run(&format!("{REFEREE} --sandbox -p1 './ann waits' -p2 random")).stderr;
    // The kernel stops it if it can, and otherwise the supervisor does.
    assert!(said.contains("fork") || said.contains("over 512 processes"), "{said}");
    assert_eq!(running_in(&scratch), [""; 0]);
    let open = scratch.run(&format!("{REFEREE} -p1 './ann plays' -p2 random"));
    assert_contains(&open.stderr, "all started");
}

#[test]
fn each_process_gets_an_empty_folder_that_is_removed() {
    let scratch = with_folders(&["tmp"]);
    let make_files = "mkdir -p $(seq -s/ 1500); umask 477; mkdir unlisted; touch unlisted/file";
    // The folders lie inside the bot's own, and still its twin's is closed to it.
    let read_others = "cat ../../*/*/mine | wc -l";
    let commands =
        format!("cd $TMPDIR; echo had $(ls | wc -l) read $(echo > mine; {read_others}) >&2");
    shell_bot(&scratch, "ann", &format!("{commands}\n{make_files}"));
    let games = "referee match -n 2 --set 1 -j 1 -t 0 --startup 0 --sandbox -p1 ./ann -p2 ./ann";
    let said = scratch.shell(&format!("TMPDIR=$PWD/tmp {games}")).assert_status(0).stderr;
    assert_eq!(said.matches("| had 0 read 1\n").count(), 4, "{said}");
    assert_eq!(fs::read_dir(scratch.path("tmp")).unwrap().count(), 0);
}

#[test]
fn nothing_is_left_when_the_referee_is_killed() {
    let scratch = with_folders(&["ann", "tmp"]);
    shell_bot(&scratch, "ann/bot", "touch $TMPDIR/file; sleep 600 & echo waiting >&2; wait");
    let temporary = scratch.path("tmp");
    let line = format!("env TMPDIR={temporary:?} {REFEREE} --sandbox -p1 ann/bot -p2 random");
    let referee = Background::start(&scratch, &line);
    wait_until("the bot waits", || scratch.read("err").contains("waiting"));
    assert_eq!(temporary.read_dir().unwrap().count(), 2);
    referee.signal(Signal::KILL);
    wait_until("every process is gone", || running_in(&scratch).is_empty());
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
}
