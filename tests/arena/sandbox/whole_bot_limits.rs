//! `--total-memory` and `--temp-space`.

use super::{PROBE_BOT, REFEREE, assert_all, attempt, shell_bot, with_folders};
use crate::support::scripted::assert_refused;
use crate::support::{Scratch, assert_contains, is_installed};

/// Gives the supervisor the time for a few looks.
const PAUSE: &str = "time.sleep(0.4)";
const TO_TEMP: &str = "os.chdir(os.environ['TMPDIR'])";

/// A bot that does this is killed, and is told to raise the `limit`.
#[track_caller]
fn assert_killed(limit: &str, megabytes: u64, action: &str) {
    let line = format!("{REFEREE} --sandbox {limit} {megabytes} {PROBE_BOT} -p2 random");
    let run = attempt(&Scratch::new(), &line, &[TO_TEMP, action, "time.sleep(30)"]);
    assert_contains(&run.stderr, &format!("; raise `{limit} MB`"));
}

#[track_caller]
fn assert_spared(limit: &str, megabytes: u64, actions: &[&str]) {
    let line = format!("{REFEREE} --sandbox {limit} {megabytes} {PROBE_BOT} -p2 random");
    let actions = [&[TO_TEMP], actions, &[PAUSE]].concat();
    assert_all(&attempt(&Scratch::new(), &line, &actions), "did", &actions);
}

#[test]
fn the_memory_of_all_processes_and_of_their_files_is_added_up() {
    if !is_installed("python3") {
        return;
    }
    for action in [
        "os.fork(); os.fork(); own = b'x' * (20 << 20)",
        "for _ in range(4): os.write(os.memfd_create('file'), bytes(20 << 20))",
    ] {
        assert_killed("--total-memory", 64, action);
    }
}

#[test]
fn memory_that_is_shared_counts_once() {
    if !is_installed("python3") {
        return;
    }
    let fork = "for _ in range(3): os.fork() or (time.sleep(60), os._exit(0))";
    assert_spared("--total-memory", 64, &["shared = b'x' * (36 << 20)", fork]);
    let map =
        "file = os.memfd_create('file'); os.ftruncate(file, 36 << 20); pages = mmap.mmap(file, 0)";
    let fill = "for _ in range(36): pages.write(bytes(1 << 20))";
    assert_spared("--total-memory", 64, &[map, fill, fork]);
    // Until its child has a reader, it stays between `vfork` and `exec`, with its parent waiting.
    let late_reader =
        "os.mkfifo('pipe'); os.fork() or (time.sleep(0.4), open('pipe'), os._exit(0))";
    let spawn = "os.posix_spawnp('true', ['true'], {}, file_actions=[(os.POSIX_SPAWN_OPEN, 9, 'pipe', os.O_WRONLY, 0)])";
    assert_spared("--total-memory", 64, &[late_reader, "own = b'x' * (36 << 20)", spawn]);
}

#[test]
fn every_way_to_fill_the_temporary_folder_is_counted() {
    if !is_installed("python3") {
        return;
    }
    let write = "open('file', 'wb').write(bytes(3 << 20))";
    for action in [
        write,
        "for name in range(600): open(str(name), 'w').close()",
        "file = tempfile.TemporaryFile(); file.write(bytes(3 << 20))",
        &format!("os.mkdir('unlisted', 0o300); os.chdir('unlisted'); {write}"),
        &format!("[(os.mkdir('deep' * 50), os.chdir('deep' * 50)) for _ in range(50)]; {write}"),
    ] {
        assert_killed("--temp-space", 2, action);
    }
}

#[test]
fn links_and_holes_take_no_temporary_space() {
    if !is_installed("python3") {
        return;
    }
    let actions = [
        "file = open('file', 'wb'); file.write(bytes(1 << 20)); file.truncate(60 << 20)",
        "os.link('file', 'again'); os.symlink('/usr', 'programs')",
        "os.write(os.memfd_create('file'), bytes(3 << 20))",
    ];
    assert_spared("--temp-space", 2, &actions);
}

#[test]
fn a_tournament_takes_the_limits_from_its_file_and_keeps_to_them() {
    let scratch = with_folders(&["ann"]);
    shell_bot(&scratch, "ann/bot", "head -c 3000000 /dev/zero > $TMPDIR/file; sleep 30");
    let bots = "[bots]\nann = 'ann/bot'\nben = 'random'\n";
    scratch.write("league.toml", format!("total-memory = 500\ntemp-space = 2\n{bots}"));
    let line = "referee tournament league.toml -n 1 --startup 0 --seed 1 --db league.db --report page.html";
    let run = scratch.run(line).assert_status(0);
    assert_contains(&run.stdout, "raise `--temp-space MB`");
    assert_contains(&scratch.read("page.html"), "--sandbox --total-memory 500 --temp-space 2");
    assert_refused(&scratch, &format!("{line} --total-memory 600"), &["total-memory 500 MB"]);
}

#[test]
fn the_limits_need_the_sandbox() {
    for limit in ["--total-memory", "--temp-space"] {
        let line = format!("{REFEREE} -p1 random -p2 random {limit}");
        assert_refused(&Scratch::new(), &format!("{line} 100"), &[limit, "add --sandbox"]);
        assert_refused(&Scratch::new(), &format!("{line} 0 --sandbox"), &["expected megabytes"]);
    }
}
