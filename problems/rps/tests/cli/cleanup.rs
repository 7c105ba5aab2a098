//! Nothing outlives a tournament, and suspending one changes nothing.
#![cfg(target_os = "linux")]

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Class, RPS, Report};

/// A tournament with a temporary folder of its own. It is killed if a test fails.
struct Running {
    process: Child,
    temporary: tempfile::TempDir,
}

impl Running {
    fn start(class: &Class, options: &str) -> Self {
        Self::start_with(class, options, libc::SIG_DFL)
    }

    /// It inherits `action` for each signal that ends a tournament.
    #[allow(unsafe_code)]
    fn start_with(class: &Class, options: &str, action: libc::sighandler_t) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let mut command = Command::new(RPS);
        command.args(["tournament", ".", "--no-house", "-j1"]).args(options.split(' '));
        command.current_dir(class.folder()).env("TMPDIR", temporary.path()).stdout(Stdio::null());
        command.env("XDG_CACHE_HOME", class.caches.path());
        let set_actions = move || {
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                // SAFETY: the action is the default one or to ignore, which are always valid.
                unsafe { libc::signal(signal, action) };
            }
            Ok(())
        };
        // SAFETY: the closure makes only async-signal-safe calls.
        unsafe { command.pre_exec(set_actions) };
        Self { process: command.spawn().unwrap(), temporary }
    }

    /// The /proc folders of its compilers, servers and seats, which all work in the scratch folder.
    fn workers(&self) -> Vec<std::path::PathBuf> {
        let temporary = self.temporary.path().canonicalize().unwrap();
        let is_ours = |process: &Path| {
            process.join("cwd").read_link().is_ok_and(|cwd| cwd.starts_with(&temporary))
        };
        fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .map(|entry| entry.path())
            .filter(|p| is_ours(p))
            .collect()
    }

    /// The ids of its seats, once there are two. Their own /proc folders are closed to us.
    fn await_seats(&self) -> Vec<String> {
        let mut seats = Vec::new();
        eventually(|| {
            let servers = self.workers().into_iter().filter(|process| {
                fs::read_to_string(process.join("cmdline"))
                    .is_ok_and(|line| line.contains("__fork_server"))
            });
            let servers: Vec<_> =
                servers.map(|server| server.file_name().unwrap().to_owned()).collect();
            let all = fs::read_dir("/proc").unwrap().flatten();
            seats = all.filter_map(|entry| entry.file_name().into_string().ok()).collect();
            seats.retain(|id| {
                status(id).is_some_and(|(_, parent)| servers.contains(&parent.into()))
            });
            seats.len() == 2
        });
        seats
    }

    fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    fn is_clean(&self, seats: &[String]) -> bool {
        let is_dead = |id: &String| status(id).is_none_or(|(state, _)| state == "Z");
        self.workers().is_empty()
            && seats.iter().all(is_dead)
            && self.temporary.path().read_dir().unwrap().count() == 0
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A process's state and its parent's id.
fn status(id: &str) -> Option<(String, String)> {
    let stat = fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
    let mut fields = stat.rsplit_once(") ")?.1.split(' ').map(str::to_owned);
    fields.next().zip(fields.next())
}

#[track_caller]
fn eventually(mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn no_seat_or_file_outlives_a_signal() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    for (signal, status) in
        [("INT", Some(130)), ("TERM", Some(143)), ("HUP", Some(129)), ("KILL", None)]
    {
        let mut running = Running::start(&class, "--games 100000000");
        let seats = running.await_seats();
        running.signal(signal);
        assert_eq!(running.process.wait().unwrap().code(), status);
        eventually(|| running.is_clean(&seats));
    }
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    let mut running = Running::start_with(&class, "--games 100000000", libc::SIG_IGN);
    let seats = running.await_seats();
    ["HUP", "INT", "TERM"].into_iter().for_each(|signal| running.signal(signal));
    // Had one been caught, the tournament would have exited with a code long before this.
    thread::sleep(Duration::from_millis(500));
    running.signal("KILL");
    assert_eq!(running.process.wait().unwrap().code(), None);
    eventually(|| running.is_clean(&seats));
}

#[test]
fn a_stuck_compiler_dies_with_the_referee() {
    let class = Class::of::<&str>(&[]);
    assert!(Command::new("mkfifo").arg(class.path("pipe")).status().unwrap().success());
    class.write("ana.c", "");
    // Only the teacher's file may include the pipe. Its build is known by the header beside it.
    class.write("own/profe.c", format!("#include {:?}\n", class.path("pipe")));
    class.write("own/profe.h", "");
    let running = Running::start(&class, "--games 1 --house own");
    let is_compiling = |process: &Path| {
        fs::read_to_string(process.join("cmdline")).is_ok_and(|line| line.contains("player.c"))
            && process.join("cwd/profe.h").exists()
    };
    eventually(|| running.workers().iter().any(|process| is_compiling(process)));
    running.signal("KILL");
    eventually(|| running.is_clean(&[]));
}

#[test]
fn a_suspended_tournament_forfeits_nobody_and_ends_clean() {
    let class = Class::of_bodies(&[("ana", "return 1;")]);
    let mut running = Running::start(&class, "--games 300000 --json out.json");
    let seats = running.await_seats();
    running.signal("STOP");
    thread::sleep(Duration::from_millis(1500));
    running.signal("CONT");
    assert!(running.process.wait().unwrap().success());
    assert!(running.is_clean(&seats));
    assert_eq!(Report::parse(&class.read("out.json")).tally("ana"), [3e5, 0., 3e5, 0., 0.]);
}
