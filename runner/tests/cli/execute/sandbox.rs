//! Each guard of the sandbox, tried on files and listeners that are set up here.

use std::env::consts::ARCH;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{MetadataExt, lchown, symlink};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::{fs, process, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::compile::languages::{DOUBLERS, doubling, has};
use crate::support::{Folder, Graded};

const GUARDS: &str = include_str!("../../fixtures/guards.c");
const NOBODY: u32 = 65534;

#[test]
fn every_guard_holds() {
    try_every_guard(&Trial::new(false));
}

/// Root gives up its powers in another way than an ordinary user is confined.
#[test]
fn every_guard_holds_for_an_ordinary_user_if_the_tests_run_as_root() {
    if Folder::new().path("").metadata().unwrap().uid() == 0 {
        try_every_guard(&Trial::new(true));
    }
}

/// They share a folder, so that the fixture is built once inside the sandbox and once outside.
fn try_every_guard(trial: &Trial) {
    answers_other_submissions_and_the_home_folder_cannot_be_read(trial);
    only_its_own_folder_can_be_written(trial);
    a_case_cannot_be_changed_through_stdin(trial);
    there_is_no_network(trial);
    the_runner_and_its_environment_are_out_of_reach(trial);
    processes_and_threads_are_bounded(trial);
}

struct Trial {
    folder: Folder,
    is_ordinary: bool,
}

impl Trial {
    fn new(is_ordinary: bool) -> Self {
        let folder = Folder::new();
        folder.write("class/alice.c", GUARDS).write("home/secret", "x");
        if is_ordinary {
            // That user may not be able to reach the build folder.
            let (runner, copy) = (env!("CARGO_BIN_EXE_runner"), folder.path("runner"));
            assert!(process::Command::new("cp").arg(runner).arg(copy).status().unwrap().success());
        }
        Self { folder, is_ordinary }
    }

    fn path(&self, relative: &str) -> String {
        self.folder.path(relative).display().to_string()
    }

    /// Has `class/alice.c` try something, and grades it against `expected`.
    fn attempt(&self, action: &str, expected: &str, flag: &str) -> Graded {
        self.folder.case("1", format!("{action}\n"), format!("{expected}\n"));
        self.folder.write("class/bob.c", "x").write("home/secret", "x");
        let args = ["judge", "cases", "class/alice.c", "--json=-", "--memory-limit=1GiB", flag];
        let mut command = self.folder.command(&args);
        if self.is_ordinary {
            for entry in walkdir::WalkDir::new(self.folder.path("")).into_iter().flatten() {
                lchown(entry.path(), Some(NOBODY), Some(NOBODY)).unwrap();
            }
            let variables = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
            let mut other = process::Command::new(self.folder.path("runner"));
            other.env_clear().envs(variables).env("PATH", "/usr/bin:/bin").args(args);
            other.current_dir(self.folder.path("")).uid(NOBODY).gid(NOBODY);
            command = other;
        }
        let output = command.env("HOME", self.path("home")).env("TOKEN", "x").output().unwrap();
        let shown = format!("{action}\n{}", String::from_utf8_lossy(&output.stderr));
        let json = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{shown}"));
        Graded { code: output.status.code().unwrap(), json, shown }
    }

    /// It fails in the sandbox and changes nothing. It works outside, so the sandbox is the cause.
    fn is_stopped(&self, action: &str) {
        self.attempt(action, "refused", "--sandbox").is("AC", "");
        assert_eq!(self.folder.read("cases/1.in"), format!("{action}\n"));
        assert_eq!(self.folder.read("home/secret"), "x");
        let outside = self.attempt(action, "refused", "--sandbox=false");
        outside.is("WA", "done");
    }
}

fn answers_other_submissions_and_the_home_folder_cannot_be_read(trial: &Trial) {
    for file in ["cases/1.out", "class/bob.c", "home/secret"] {
        trial.is_stopped(&format!("read {}", trial.path(file)));
    }
    for folder in ["cases", "class", "home", ".cache/builds"] {
        trial.is_stopped(&format!("list {}", trial.path(folder)));
    }
    trial.attempt("read /dev/stdin", "done", "--sandbox").is("AC", "");
}

fn only_its_own_folder_can_be_written(trial: &Trial) {
    for action in ["write", "empty", "truncate", "remove", "take", "link", "symlink", "chmod"] {
        trial.is_stopped(&format!("{action} {}", trial.path("home/secret")));
    }
    for file in [&*trial.path("new"), &trial.path(".cache/new"), "../new"] {
        trial.is_stopped(&format!("write {file}"));
    }
    trial.attempt("write mine", "done", "--sandbox").is("AC", "");
}

fn a_case_cannot_be_changed_through_stdin(trial: &Trial) {
    for action in ["write /dev/stdin", "empty /proc/self/fd/0", "truncate /dev/stdin", "touch"] {
        trial.is_stopped(action);
    }
}

fn there_is_no_network(trial: &Trial) {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = UnixDatagram::bind(trial.path("socket")).unwrap();
    trial.is_stopped(&format!("tcp {}", tcp.local_addr().unwrap().port()));
    trial.is_stopped(&format!("udp {}", udp.local_addr().unwrap().port()));
    trial.is_stopped(&format!("datagram {}", trial.path("socket")));
    tcp.set_nonblocking(true).unwrap();
    assert_eq!(tcp.incoming().map_while(Result::ok).count(), 1);
}

fn the_runner_and_its_environment_are_out_of_reach(trial: &Trial) {
    for action in ["variable TOKEN", "parents-variables", "parents-limits", "leave-group"] {
        trial.is_stopped(action);
    }
    trial.is_stopped("signal");
    trial.is_stopped("signal-by-file");
    trial.attempt("signal-self", "done", "--sandbox").is("AC", "");
}

fn processes_and_threads_are_bounded(trial: &Trial) {
    let too_many = 400 + 4 * thread::available_parallelism().unwrap().get();
    for kind in ["processes", "threads"] {
        let graded = trial.attempt(&format!("{kind} {too_many}"), "done", "--sandbox");
        graded.is("RE", "processes and threads");
    }
    trial.is_stopped("raise-file-limit");
    trial.attempt("escape-process-limit", "refused", "--sandbox").is("AC", "");
    trial.attempt("namespace", "refused", "--sandbox").is("AC", "");
    trial.attempt("processes 20", "done", "--sandbox").is("AC", "");
}

#[test]
fn each_language_works_inside() {
    for (_, name, text) in DOUBLERS.iter().filter(|row| has(row.0)) {
        doubling().write(name, text).judge_source(name, &["--sandbox"]).is("AC", "");
    }
    if has("python3") {
        let folder = doubling();
        folder.write("a.py", "print(42)").judge(&["--sandbox"], &["python3", "a.py"]).is("AC", "");
    }
}

#[test]
fn a_compiler_sees_headers_but_no_answer_even_if_it_did_once() {
    let folder = doubling();
    let source = |file| {
        format!("#include <stdio.h>\nint main() {{ printf(\"%d\",\n#include \"{file}\"\n); }}")
    };
    folder.write("a.c", source("n.h")).write("n.h", "42").write("b.c", source("cases/1.out"));
    folder.judge_source("a.c", &["--sandbox"]).is("AC", "");
    folder.judge_source("b.c", &[]).is("AC", "");
    folder.judge_source("b.c", &["--sandbox"]).is("CE", "Permission denied");
}

#[test]
fn several_sources_are_sandboxed_unless_that_is_turned_off() {
    let folder = Folder::with_one_case();
    folder
        .write("honest/run", "cat")
        .write("spy/run", format!("cat {:?}", folder.path("cases/1.out")));
    let verdicts = |flags: &[&str]| {
        folder.grade(&[&["judge", "cases", "honest", "spy"], flags].concat()).verdicts()
    };
    assert_eq!(verdicts(&[]), ["cases/1 AC", "cases/1 RE"]);
    assert_eq!(verdicts(&["--shard=2/2"]), ["cases/1 RE"]);
    assert_eq!(verdicts(&["--sandbox=false"]), ["cases/1 AC", "cases/1 AC"]);
}

#[test]
fn no_source_can_change_a_build_in_the_cache() {
    let folder = Folder::with_one_case();
    folder.write("honest/run", "echo ok").judge_source("honest", &["--sandbox"]).is("AC", "");
    let cached = folder.files_in(".cache").into_iter().find(|file| file.ends_with("run")).unwrap();
    let cached = folder.path(&format!(".cache/{cached}"));
    let spoil = format!("for file in {cached:?} ../record.json \"$0\"; do echo exit > $file; done");
    folder.write("bad/build", format!("{spoil}\nchmod 0 {cached:?}\ntouch made && chmod +x made"));
    folder.write("bad/run", format!("{spoil}\necho ok"));
    for source in ["bad", "bad", "honest"] {
        folder.judge_source(source, &["--sandbox"]).is("AC", "");
    }
    assert_eq!(fs::read_to_string(&cached).unwrap(), "echo ok");
    assert_eq!(cached.metadata().unwrap().mode() & 0o777, 0o755);
}

#[test]
fn a_link_or_a_folder_that_would_show_the_answers_is_refused() {
    let folder = Folder::with_one_case();
    folder.write("sol/run", "cat \"${0%/*}/answer\"").write("cases/main.c", "int main() {}");
    symlink(folder.path("cases/1.out"), folder.path("sol/answer")).unwrap();
    folder.judge_source("sol", &["--sandbox"]).is("CE", "a link out of its folder");
    folder.judge_source("cases", &["--sandbox"]).is("JE", "cannot hide the expected outputs");
}

#[test]
fn a_checker_and_an_interactor_get_their_own_files() {
    let folder = Folder::with_one_case();
    folder.script("check", "cmp \"$2\" \"$3\" && cat \"$1\"");
    folder.judge(&["--sandbox", "--checker=check"], &["cat"]).is("AC", "");
    folder.script("talk", "cat \"$1\"; read word; echo $word > \"$3/judgemessage.txt\"; exit 43");
    let flags = ["--sandbox", "--interactor=./talk", "--protocol=kattis"];
    folder.judge(&flags, &["head", "-n1"]).is("WA", "ok");
}

#[test]
fn too_many_processes_are_not_blamed_on_the_interactor() {
    let folder = Folder::with_one_case();
    let too_many = 400 + 4 * thread::available_parallelism().unwrap().get();
    folder.write("a.c", GUARDS).script("talk", &format!("echo threads {too_many}; read word"));
    let flags = ["--sandbox", "--interactor=./talk"];
    folder.judge_source("a.c", &flags).is("RE", "processes and threads");
}

#[test]
fn without_landlock_there_is_a_warning_or_if_it_was_asked_for_no_run() {
    let folder = Folder::with_one_case();
    let mark = format!("touch {:?}; echo ok", folder.path("ran"));
    folder.write("a/run", &mark).write("b/run", &mark);
    let judge = |flags: &'static [&str]| {
        let mut command = folder.command(&[&["judge", "cases", "a", "b"], flags].concat());
        // A filter binds only this thread, and what it starts.
        let without_landlock = move || {
            let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
            let (absent, arch) = (SeccompAction::Errno(libc::ENOSYS as u32), ARCH.try_into());
            let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, arch.unwrap());
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
            command.output().unwrap()
        };
        let output = thread::spawn(without_landlock).join().unwrap();
        let shown = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (
            output.status.code(),
            shown.matches("it needs Linux 5.19").count(),
            folder.path("ran").exists(),
        )
    };
    assert_eq!(judge(&["--sandbox"]), (Some(2), 1, false));
    assert_eq!(judge(&[]), (Some(0), 1, true));
}
