use super::Cause::*;
use super::*;

const ABORTED: i32 = 134;
const TRACEBACK: &str = "Traceback (most recent call last):\n  File \"a\", line 1, in <module>\n";
const IN_THREAD: &str = "Exception in thread Thread-1 (main):\n\
    Traceback (most recent call last):\n  File \"t.py\", line 1, in _bootstrap_inner\n";
const GOROUTINE: &str = "\ngoroutine 1 [running]:\nmain.main()";

/// What comes before the gist, the gist, what follows it, the exit code and the cause.
type Example = (&'static str, &'static str, &'static str, i32, Cause);

const RUST: &[Example] = &[
    ("", "memory allocation of 9 bytes failed", "", ABORTED, OutOfMemory),
    ("thread '<unnamed>' (7) ", "panicked at a.rs:1:2:", "", 0, Crash),
    ("thread 'main' (7) ", "panicked at a.rs:1:2:", "", 101, Crash),
];
const PYTHON: &[Example] = &[
    (TRACEBACK, "KeyError: 3", "", 1, Crash),
    (TRACEBACK, "AssertionError: two", "lines", 1, Crash),
    (TRACEBACK, "ValueError: MemoryError", "", 1, Crash),
    (TRACEBACK, "MemoryError", "", 1, OutOfMemory),
    (IN_THREAD, "MemoryError", "", 0, OutOfMemory),
    ("  File \"s.py\", line 1\n    x = (\n", "SyntaxError: '(' was never closed", "", 1, Crash),
    ("", "python3: No module named sol", "", 1, NotFound),
];
const JAVA: &[Example] = &[
    ("", "Exception in thread \"main\" java.lang.OutOfMemoryError", "", 1, OutOfMemory),
    ("", "Exception in thread \"s\" java.lang.OutOfMemoryError: heap", "", 0, OutOfMemory),
    ("", "Exception in thread \"main\" java.lang.Error: OutOfMemoryError", "", 1, Crash),
    ("", "Error: Could not find or load main class Mian", "Caused by: …", 1, NotFound),
    ("", "Error: Main method not found in class A, please define", "   public", 1, CompileError),
    ("", "A.java:1: error: ';' expected", "error: compilation failed", 1, CompileError),
];
const C: &[Example] = &[
    ("SUMMARY: ", "AddressSanitizer: heap-buffer-overflow a.c:3", "Shadow bytes", 1, Crash),
    ("", "a.c:3:9: runtime error: signed integer overflow", "", 1, Crash),
    ("", "terminate called after throwing an instance of 'std::bad_alloc'", "", 134, OutOfMemory),
    ("", "a: a.c:3: main: Assertion `n > 0' failed.", "", ABORTED, Crash),
];
const GO: &[Example] = &[
    ("", "panic: runtime error: index out of range", GOROUTINE, 2, Crash),
    ("", "fatal error: runtime: out of memory", "\nruntime stack:", 2, OutOfMemory),
];
const NODE: &[Example] = &[
    ("throw new TypeError()\n^\n\n", "TypeError: boom", "  at a\n\nNode.js v20.2.0", 1, Crash),
    ("", "FATAL ERROR: Allocation failed - JavaScript heap out of memory", "", 134, OutOfMemory),
];
const PERL: &[Example] = &[
    ("", "no file at /a/check line 3, <F> line 9.", "", 2, Crash),
    ("", "Can't locate F.pm", "BEGIN failed--compilation aborted at c.pl line 1.", 2, Crash),
    ("", "cannot open a: No such file or directory", "", 2, Crash),
];
const RUBY: &[Example] =
    &[("", "c.rb:1:in `<main>': divided by 0 (ZeroDivisionError)", "", 1, Crash)];
const TCL: &[Example] =
    &[("", "divide by zero", "    while executing\n\"f\"\n    (file \"c\" line 1)", 1, Crash)];
const SHELL: &[Example] = &[
    ("", "sh: 1: ./sol: not found", "", 127, NotFound),
    ("", "sh: ./bad: /no/shell: bad interpreter: No such file or directory", "", 126, NotFound),
    ("", "/a/check: 1: Syntax error: \"then\" unexpected", "", 2, Crash),
    ("", "bash: -c: line 1: syntax error near `then'", "bash: -c: line 1: `if then'", 2, Crash),
    ("", "c.sh: line 2: x: unbound variable", "", 1, Crash),
    ("", "diff: a: No such file or directory", "", 2, Crash),
];

const EXAMPLES: [(Runtime, &[Example]); 10] = [
    (Runtime::Rust, RUST),
    (Runtime::Python, PYTHON),
    (Runtime::Java, JAVA),
    (Runtime::C, C),
    (Runtime::Go, GO),
    (Runtime::Node, NODE),
    (Runtime::Perl, PERL),
    (Runtime::Ruby, RUBY),
    (Runtime::Tcl, TCL),
    (Runtime::Shell, SHELL),
];

fn find(runtime: Runtime, stderr: &str, code: i32) -> Option<CrashReport> {
    CrashReport::find(runtime, &End::Exit(code), stderr.as_bytes(), &[])
}

#[test]
fn each_runtime_is_understood_with_either_line_end_and_behind_a_shell() {
    for (runtime, examples) in EXAMPLES {
        for &(before, gist, after, code, cause) in examples {
            let stderr = format!("debugging\n{before}{gist}\n{after}\n");
            // A utility's error counts only as the first line.
            let stderr = stderr.replace("debugging\ndiff", "diff");
            let expected = Some(CrashReport { cause, gist: gist.to_owned() });
            assert_eq!(find(runtime, &stderr, code), expected, "{stderr}");
            assert_eq!(find(runtime, &stderr.replace('\n', "\r\n"), code), expected, "{stderr}");
            assert_eq!(find(Runtime::Shell, &stderr, code), expected, "{stderr}");
        }
    }
}

#[test]
fn no_report_counts_from_a_program_in_another_language() {
    for (runtime, examples) in EXAMPLES {
        for &(before, gist, after, code, _) in examples {
            let stderr = format!("{before}{gist}\n{after}\n");
            for (other, _) in EXAMPLES {
                // Perl has no form of its own for a missing file.
                let is_shared = other == Runtime::Perl && gist.contains("No such file");
                if other != runtime && other != Runtime::Shell && !is_shared {
                    assert_eq!(find(other, &stderr, code), None, "{other:?}: {stderr}");
                }
            }
        }
    }
}

#[test]
fn no_report_counts_with_an_exit_code_that_its_runtime_would_not_give() {
    for (before, gist, after, ..) in EXAMPLES.iter().flat_map(|(_, examples)| *examples) {
        let stderr = format!("{before}{gist}\n{after}\n");
        // Perl alone may exit with any error number.
        let other = if stderr.trim_end().ends_with('.') { 0 } else { 3 };
        for code in [42, 43, other] {
            assert_eq!(find(Runtime::Unknown, &stderr, code), None, "{stderr}");
        }
    }
}

#[test]
fn a_programs_own_words_are_not_a_crash() {
    let caught = "Traceback (most recent call last):\n  File \"a\", line 1, in read\nValueError";
    for message in [
        "",
        "wrong answer: path not found",
        "Error: expected 3",
        "SUMMARY: 2 of 3",
        "memory allocation of table done",
        "panic: the answer is wrong",
        "expected an integer at output line 3.",
        "output: line 3: syntax error",
        "/tmp/output: line 3: expected 5",
        "edge not found",
        "output: line 3: too many arguments",
        "expected 5\n    (file \"output\" line 3)",
        caught,
        &format!("{TRACEBACK}ValueError: x\nwrong answer: not a number"),
    ] {
        for code in [0, 1, 2, 127, ABORTED] {
            assert_eq!(find(Runtime::Unknown, message, code), None, "{message}");
        }
    }
    assert_eq!(find(Runtime::Python, &format!("{TRACEBACK}MemoryError"), 0), None);
}
