//! What real runtimes need, and what they say when a program dies.

use crate::compile::languages::{doubling, has};
use crate::support::{Folder, Graded};

fn judge(name: &str, text: &str) -> Graded {
    doubling().write(name, text).judge_source(name, &["--time-limit=10s"])
}

fn java(body: &str) -> String {
    format!("public class Main {{ public static void main(String[] a) {{ {body} }} }}")
}

#[test]
fn words_on_stderr_do_not_choose_the_verdict() {
    for words in ["memory allocation of table done", "memory allocation of 9 bytes failed"] {
        let script = format!("echo '{words}' >&2; exit 3");
        Folder::with_one_case().judge_shell(&[], &script).is("RE", "exited with code 3");
    }
}

/// Exit codes and stderr of launchers that cannot start a program.
const COMPLAINTS: [(i32, &str); 6] = [
    (127, "sh: 1: ./sol: not found"),
    (1, "python3: No module named sol"),
    (2, "python3: can't open file 'sol'"),
    (1, "Error: Could not find or load main class Main"),
    (1, "Error: Main method not found in class Main"),
    (1, "Main.java:1: error: ';' expected\nerror: compilation failed"),
];

/// A case for each complaint that has `about` in it. Its input is the exit code, then the words.
fn complaints(about: &str) -> Folder {
    let folder = Folder::new();
    for (number, (code, words)) in COMPLAINTS.iter().enumerate() {
        if words.contains(about) {
            folder.case(&number.to_string(), format!("{code}\n{words}\n"), "");
        }
    }
    folder
}

#[test]
fn a_source_cannot_pass_its_failure_off_as_its_launchers() {
    let folder = complaints("");
    let c = "#include <stdio.h>\nint main(void) { int code, c; if (scanf(\"%d \", &code)) \
             while ((c = getchar()) != EOF) fputc(c, stderr); return code; }";
    let shell = "read code; cat >&2; exit $code";
    folder.write("a.c", c).judge_source("a.c", &[]).is("RE", "exited with code");
    folder.write("a/run", shell).judge_source("a", &[]).is("RE", "exited with code");
    folder.script("a.sh", shell).judge_source("a.sh", &[]).is("RE", "exited with code");
    folder.judge(&[], &["./a.sh"]).is("RE", "exited with code");
    folder.judge(&[], &["sh", "a.sh"]).is("RE", "exited with code");
    folder.judge(&[], &["sh", "-o", "nounset", "a.sh"]).is("RE", "exited with code");
    folder.judge_shell(&[], "echo 'parse: token: not found' >&2; exit 127").is("RE", "code 127");
    if has("python3") {
        let folder = complaints("python");
        let python = "import sys\ncode = int(input())\nsys.stderr.write(input())\nsys.exit(code)";
        folder.write("a.py", python).judge_source("a.py", &[]).is("RE", "exited with code");
        for arguments in [&["a.py"][..], &["-W", "ignore", "a.py"], &["-m", "a"], &["-ma"]] {
            folder.judge(&[], &[&["python3"], arguments].concat()).is("RE", "exited with code");
        }
        folder.judge(&[], &["python3", "-m", "absent"]).is("JE", "No module named absent");
    }
}

#[test]
fn javas_complaint_counts_only_if_java_makes_it_without_the_programs_code() {
    if has("javac") {
        let repeat = "var in = new java.util.Scanner(System.in); in.nextLine(); \
            if (!in.hasNext()) System.out.println(\"Error occurred during initialization of VM\"); \
            while (in.hasNext()) System.err.println(in.nextLine()); System.exit(1);";
        let flags = ["--time-limit=20s", "--tool-time-limit=60s"];
        let folder = complaints("Main method");
        folder.case("stdout", "1\n", "").write("Main.java", java(repeat));
        folder.judge_source("Main.java", &flags).is("RE", "exited with code 1");

        let folder = complaints("compilation");
        let command = ["java", "Main.java"];
        folder.write("Main.java", java(repeat)).judge(&flags, &command).is("RE", "code 1");
        let misnamed = java(repeat).replace("class Main", "class Other");
        folder.write("Main.java", misnamed).judge(&flags, &command).is("RE", "code 1");
        let broken = java("int x = y;").replace("class Main", "class Other");
        folder.write("Main.java", broken).judge(&flags, &command).is("CE", "Main.java:1");
        folder.write("Main.java", java("int")).judge(&flags, &command).is("CE", "Main.java:1");
        folder.judge(&flags, &["java", "Mian"]).is("JE", "main class Mian");
    }
}

#[test]
fn a_checker_that_its_runtime_stops_is_je() {
    for (_, command, name, text, cause) in [
        ("sh", "sh c.sh", "c.sh", "if then", "yntax error"),
        ("bash", "bash c.sh", "c.sh", "if then", "syntax error"),
        ("bash", "bash c.sh", "c.sh", "set -u; echo $x", "unbound variable"),
        ("perl", "perl c.pl", "c.pl", "open F, '/no/such' or die 'no file';", "no file at"),
        ("perl", "perl c.pl", "c.pl", "open F, '/no/such' or die qq(F: $!\\n);", "F: No such"),
        ("tclsh", "tclsh c.tcl", "c.tcl", "proc f {} {expr 1/0}; f", "divide by zero"),
        ("go", "c.go", "c.go", "package main\nfunc main() { panic(7) }", "panic: 7"),
        ("javac", "java C.java", "C.java", "class C {}", "main"),
    ]
    .iter()
    .filter(|row| has(row.0))
    {
        let folder = Folder::with_one_case();
        folder.write(name, text).judge(&["--checker", command], &["cat"]).is("JE", cause);
    }
}

#[test]
#[cfg(unix)]
fn a_checker_that_ends_on_its_shells_own_error_is_je() {
    for shell in ["dash", "bash"].into_iter().filter(|shell| has(shell)) {
        for slip in
            ["cd /no/such", ": > /no/such/file", ": > /", "[ 1 = 1", "export 1x=2", ": ${x:?}"]
        {
            let folder = Folder::with_one_case();
            let checker = format!("--checker={shell} c.sh");
            folder.write("c.sh", slip).judge(&[&checker], &["cat"]).is("JE", "c.sh: ");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn java_has_room_for_the_same_array_on_one_core() {
    if has("javac") && has("taskset") {
        let folder = doubling();
        let body = "int[] v = new int[40_000_000]; java.util.Arrays.fill(v, 42);";
        folder.write("Main.java", java(&format!("{body} System.out.println(v[1]);")));
        let allowed = std::fs::read_to_string("/proc/self/status").unwrap();
        let cores = allowed.split_once("Cpus_allowed_list:").unwrap().1.trim();
        let core = cores.split(|c: char| !c.is_ascii_digit()).next().unwrap();
        let mut pinned = assert_cmd::Command::new("taskset");
        pinned.args(["-c", core, env!("CARGO_BIN_EXE_runner"), "judge", "cases", "Main.java"]);
        pinned.env("RUNNER_CACHE_DIR", folder.path(".cache")).env_remove("GITHUB_ACTIONS");
        pinned.current_dir(folder.path("")).assert().success();
    }
}

#[test]
fn java_starts_with_the_users_own_heap_and_is_not_blamed_for_a_bad_option() {
    if has("javac") {
        let folder = doubling();
        folder.write("Main.java", java("System.out.println(42);"));
        let judge = |options: &[&str]| {
            folder.judge(&["--time-limit=20s"], &[&["java"], options, &["Main.java"]].concat())
        };
        judge(&["-Xms256m", "-XX:+UseSerialGC"]).is("AC", "");
        judge(&["-Xms64m", "-Xmx8m"]).is("JE", "initialization of VM");
    }
}

#[test]
fn a_threads_crash_explains_a_wrong_output_but_does_not_spoil_a_right_one() {
    if has("javac") {
        let folder = Folder::new();
        let body = "if (new java.util.Scanner(System.in).nextInt() == 1) a[1] = null; \
                    long[] v = new long[60_000_000];";
        folder.write("A.java", java(&format!("new Thread(() -> {{ {body} }}).start();")));
        let judge =
            |input| folder.case("1", input, "42").judge_source("A.java", &["--time-limit=10s"]);
        judge("1").is("WA", "ArrayIndexOutOfBoundsException");
        judge("2").is("MLE", "heap space");
    }
    if has("python3") {
        let crash = "import threading\nthreading.Thread(target=lambda: [][0]).start()\n";
        judge("a.py", crash).is("WA", "a thread crashed: IndexError");
        judge("a.py", &format!("{crash}print(42)")).is("AC", "");
    }
}

#[test]
fn node_recurses_deeply_and_collects_its_garbage() {
    if has("node") {
        judge("a.js", "const f = n => n ? f(n - 1) + 0 : 42; console.log(f(300000))").is("AC", "");
        let churn = "let a; for (let i = 0; i < 14; i++) \
                     a = Array.from({length: 1.2e6}, (_, j) => ({j})); console.log(42)";
        judge("a.js", churn).is("AC", "");
    }
}

#[test]
fn a_runtime_that_runs_out_of_memory_is_mle() {
    if has("node") {
        let folder = doubling();
        folder.write("a.js", "let a = []; for (let i = 0; i < 3e6; i++) a.push({i})");
        let command = ["node", "--max-old-space-size=32", "a.js"];
        folder.judge(&["--time-limit=10s"], &command).is("MLE", "heap out of memory");
    }
    if has("go") {
        let huge = "package main\nvar n = 1 << 47\nfunc main() { println(len(make([]byte, n))) }";
        judge("a.go", huge).is("MLE", "out of memory");
    }
}

#[test]
fn a_plain_word_stays_a_word_although_a_folder_has_that_name() {
    let folder = Folder::with_one_case();
    folder.write("ok/word", "ok\n").judge(&[], &["echo", "ok"]).is("AC", "");
    folder.judge(&[], &["sh", "-c", "cat $0/word", "./ok"]).is("AC", "");
    if has("python3") {
        folder.write("sol/__main__.py", "print('ok')");
        folder.judge(&[], &["python3", "-m", "sol"]).is("AC", "");
        folder.judge(&[], &["python3", "sol"]).is("AC", "");
    }
}
