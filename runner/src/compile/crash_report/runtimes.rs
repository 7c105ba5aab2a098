//! What each runtime writes when a program dies, and how it exits then.

use crate::base::text::is_number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// A panic, an exception that nothing caught, or a sanitizer's finding.
    Crash,
    OutOfMemory,
    /// `java Main.java` compiles before it runs, and only `java` sees that `main` is unfit.
    CompileError,
    /// A launcher or a shell did not find what it was to run, or refused its options.
    NotFound,
}

/// The exit code, or `None` if the program was aborted.
type Exit = Option<i32>;
type Reading = Option<(Cause, String)>;
type Reader = fn(&[&str], Exit) -> Reading;

pub const READERS: [Reader; 11] =
    [rust, python, java, java_launcher, c, go, node, perl, ruby, tcl, shell];

fn crash(is_out_of_memory: bool, gist: impl Into<String>) -> Reading {
    Some((if is_out_of_memory { Cause::OutOfMemory } else { Cause::Crash }, gist.into()))
}

/// The lines from the first that passes the test.
fn from<'a>(lines: &'a [&'a str], test: impl Fn(&str) -> bool) -> Option<&'a [&'a str]> {
    lines.iter().position(|line| test(line)).map(|at| &lines[at..])
}

fn first_two(lines: &[&str]) -> String {
    lines[..lines.len().min(2)].join("\n")
}

/// `java.lang.Error` of `java.lang.Error: message`, if the line has that form.
fn exception_name(line: &str) -> Option<&str> {
    let name = line.split(':').next()?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "._$<>".contains(c));
    (is_name && !name.is_empty()).then_some(name)
}

fn rust(lines: &[&str], exit: Exit) -> Reading {
    let about_a_thread =
        |what| from(lines, |line| line.starts_with("thread '") && line.contains(what));
    if exit.is_none() {
        let is_refusal = |line: &str| {
            let size = line.rsplit_once("memory allocation of ").map(|parts| parts.1);
            size.and_then(|size| size.strip_suffix(" bytes failed")).is_some_and(is_number)
        };
        if let Some(report) = from(lines, is_refusal) {
            return crash(true, report[0]);
        }
        if about_a_thread("has overflowed its stack").is_some() {
            return crash(false, "stack overflow");
        }
    }
    let report = about_a_thread(" panicked at ")?;
    let in_main = report[0].starts_with("thread 'main'");
    if !matches!((exit, in_main), (None | Some(101), _) | (Some(0), false)) {
        return None;
    }
    let place = &report[0][report[0].find("panicked at ")?..];
    let mut gist = format!("{place} {}", report.get(1).unwrap_or(&"").trim());
    // An overflow in `sum` or `pow` is reported inside std; the backtrace has the caller.
    let in_std = |line: &str| line.contains("/library/");
    let mut frames = report.iter().map(|line| line.trim());
    let caller = frames.find(|line| line.starts_with("at ") && !in_std(line));
    gist.extend(caller.filter(|_| in_std(place)).map(|caller| format!(" (called {caller})")));
    crash(false, gist)
}

fn python(lines: &[&str], exit: Exit) -> Reading {
    let last = *lines.last()?;
    let launcher_said = |what| {
        let launcher = last.split_once(what).map(|parts| parts.0);
        launcher.is_some_and(|name| name.contains("python") || name.contains("pypy"))
    };
    if (exit == Some(1) && launcher_said(": No module named "))
        || (exit == Some(2) && launcher_said(": can't open file "))
    {
        return Some((Cause::NotFound, last.to_owned()));
    }

    let is_header = |line: &&str| line.ends_with("Traceback (most recent call last):");
    // A syntax error in the main file has no header.
    let is_frame = |line: &&str| line.starts_with("  File \"");
    let start = lines.iter().rposition(is_header).map(|header| header + 1);
    let (before, report) = lines.split_at(start.or_else(|| lines.iter().position(is_frame))?);
    let message = from(report, |line| !line.starts_with(' '))?;
    let name = exception_name(message[0])?;

    let in_thread = before.iter().any(|line| line.starts_with("Exception in thread "));
    // The traceback of a caught exception starts where it was caught.
    let outermost = report[0].rsplit_once(", in ").map_or("<module>", |parts| parts.1);
    let is_whole = ["<module>", "_run_module_as_main"].contains(&outermost);
    // Other lines after the exception's may be more of its message.
    let is_last = !message[1..].iter().any(|line| line.to_lowercase().starts_with("wrong "));
    match exit? {
        0 | 1 if in_thread => {}
        1 if is_whole && is_last => {}
        _ => return None,
    }
    let is_out_of_memory = name == "MemoryError" || name.ends_with("._ArrayMemoryError");
    crash(is_out_of_memory && (in_thread || message.len() == 1), message[0])
}

fn java(lines: &[&str], exit: Exit) -> Reading {
    const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";
    let code = exit.filter(|code| matches!(code, 0 | 1))?;
    lines.iter().enumerate().find_map(|(at, line)| {
        // The heap was too full even to print the usual report.
        if line.starts_with(&format!("Exception: {OUT_OF_MEMORY} thrown from the Uncaught")) {
            return crash(true, *line);
        }
        let report = &line[line.find("Exception in thread \"")?..];
        let (thread, exception) = report.split_once("\" ")?;
        if code == 0 && thread.ends_with("\"main") {
            return None;
        }
        let gist = format!("{report}\n{}", lines.get(at + 1).unwrap_or(&""));
        crash(exception_name(exception)? == OUT_OF_MEMORY, gist)
    })
}

fn java_launcher(lines: &[&str], exit: Exit) -> Reading {
    const COMPLAINTS: [(&str, Cause); 9] = [
        ("Error: Could not find or load main class ", Cause::NotFound),
        ("Error: Unable to access jarfile ", Cause::NotFound),
        ("Error: Invalid or corrupt jarfile ", Cause::NotFound),
        ("Error: LinkageError occurred while loading main class ", Cause::NotFound),
        ("Error: Main method not found in class ", Cause::CompileError),
        ("Error: Main method is not static in class ", Cause::CompileError),
        ("Error: Main method must return a value of type void in class ", Cause::CompileError),
        ("error: can't find main(String[]) method in class", Cause::CompileError),
        ("no main manifest attribute, in ", Cause::CompileError),
    ];
    exit.filter(|&code| code == 1)?;
    if lines.last() == Some(&"error: compilation failed") {
        let error = from(lines, |line| line.contains("error: "))?[0];
        return Some((Cause::CompileError, error.to_owned()));
    }
    if lines.contains(&"Error: Could not create the Java Virtual Machine.") {
        return Some((Cause::NotFound, first_two(lines)));
    }
    lines.iter().find_map(|line| {
        let (_, cause) = COMPLAINTS.iter().find(|(start, _)| line.starts_with(start))?;
        Some((*cause, (*line).to_owned()))
    })
}

/// C and C++, whose sanitizers exit with 1 or abort.
fn c(lines: &[&str], exit: Exit) -> Reading {
    let is_summary = |line: &str| line.starts_with("SUMMARY: ") && line.contains("Sanitizer: ");
    let is_undefined = |line: &str| {
        let place = line.split_once(": runtime error: ").map_or("", |parts| parts.0);
        place.rsplit(':').take_while(|part| is_number(part)).count() == 2
    };
    if matches!(exit, None | Some(1)) {
        if let Some(report) = from(lines, is_undefined) {
            return crash(false, report[0]);
        }
        if let Some(report) = from(lines, is_summary) {
            let refusals = ["Sanitizer: allocation-size-too-big", "Sanitizer: out-of-memory"];
            let is_refusal = refusals.iter().any(|refusal| report[0].contains(refusal));
            return crash(is_refusal, &report[0]["SUMMARY: ".len()..]);
        }
    }
    if exit.is_some() {
        return None;
    }
    let is_exception = |line: &str| {
        line.contains("terminate called ") || line.starts_with("libc++abi: terminating")
    };
    if let Some(report) = from(lines, is_exception) {
        let types = ["instance of 'std::bad_alloc'", "of type std::bad_alloc"];
        return crash(types.iter().any(|name| report[0].contains(name)), first_two(report));
    }
    crash(false, from(lines, |line| line.contains("Assertion ") && line.contains("failed"))?[0])
}

fn go(lines: &[&str], exit: Exit) -> Reading {
    // `go run` reports the program's status in words.
    if exit != Some(2) && (exit, lines.last()) != (Some(1), Some(&"exit status 2")) {
        return None;
    }
    let report =
        from(lines, |line| line.starts_with("panic: ") || line.starts_with("fatal error: "))?;
    from(report, |line| {
        line == "runtime stack:" || (line.starts_with("goroutine ") && line.ends_with("]:"))
    })?;
    let fatal = report[0].strip_prefix("fatal error: ").unwrap_or_default();
    crash(fatal.contains("out of memory") || fatal.contains("cannot allocate memory"), report[0])
}

fn node(lines: &[&str], exit: Exit) -> Reading {
    if exit.is_none() {
        let is_full =
            |line: &str| line.starts_with("FATAL ERROR: ") && line.ends_with(" out of memory");
        return crash(true, from(lines, is_full)?[0]);
    }
    let last = lines.last().filter(|line| exit == Some(1) && line.starts_with("Node.js v"))?;
    let is_error = |line: &str| line.split([':', ' ']).next().is_some_and(|w| w.ends_with("Error"));
    let error = from(lines, is_error).map_or(*last, |report| report[0]);
    crash(error == "RangeError: Array buffer allocation failed", error)
}

/// `die` exits with the last system error, or with 255. Exit code 1 is the script's own.
fn perl(lines: &[&str], exit: Exit) -> Reading {
    exit.filter(|code| !matches!(code, 0 | 1 | 42 | 43))?;
    // A message that ends in a line end gets no place, but `$!` in it bears out the exit code.
    if exit == Some(2) && lines.last()?.contains(": No such file or directory") {
        return crash(false, *lines.last()?);
    }
    let last = lines.last()?.strip_suffix('.')?;
    let (script, line) = last.rsplit_once(" at ")?.1.split_once(" line ")?;
    let is_script = script == "-e" || script.ends_with(".pl") || script.contains(['/', '\\']);
    (is_script && is_number(line.split(',').next()?)).then_some(())?;
    // A failed `use` is followed by a line that only says so.
    let skipped = usize::from(last.starts_with("BEGIN failed--"));
    crash(false, *lines.iter().rev().nth(skipped)?)
}

/// `check.rb:3:in 'main': message (NameError)`
fn ruby(lines: &[&str], exit: Exit) -> Reading {
    let is_report = |line: &str| {
        let place = line.split_once(":in ").and_then(|parts| parts.0.rsplit_once(':'));
        place.is_some_and(|place| is_number(place.1)) && line.ends_with("Error)")
    };
    crash(false, from(lines, is_report).filter(|_| exit == Some(1))?[0])
}

/// The message, the commands that led to it, and last `    (file "check.tcl" line 3)`.
fn tcl(lines: &[&str], exit: Exit) -> Reading {
    let place = lines.last()?.strip_prefix("    (file \"").filter(|_| exit == Some(1))?;
    is_number(place.strip_suffix(')')?.rsplit_once("\" line ")?.1).then_some(())?;
    let is_trace = |line: &&str| ["    while executing", "    invoked from within"].contains(line);
    crash(false, *lines[..lines.iter().position(is_trace)?].last()?)
}

fn shell(lines: &[&str], exit: Exit) -> Reading {
    const NOT_STARTED: [&str; 4] =
        ["not found", ": No such file or directory", ": Permission denied", ": Exec format error"];
    const ERRORS: [&str; 34] = [
        "syntax error",
        "unexpected eof while looking for",
        "unbound variable",
        "parameter not set",
        "bad substitution",
        "arithmetic expression: ",
        "(error token is ",
        "illegal number: ",
        "illegal option ",
        "integer expression expected",
        "operator expected",
        "unexpected operator",
        "ambiguous redirect",
        ": no such file",
        ": is a directory",
        ": not a directory",
        ": permission denied",
        ": bad file descriptor",
        ": cannot create ",
        ": cannot open ",
        "cd: can't cd to ",
        "shift: can't shift ",
        "read: arg count",
        "[: missing ",
        ": too many arguments",
        ": argument expected",
        ": numeric argument required",
        ": parameter null or not set",
        ": is read only",
        ": readonly variable",
        ": bad variable name",
        ": not a valid identifier",
        "local: not in a function",
        "local: can only be used in a function",
    ];
    let last = *lines.last()?;
    if matches!(exit, Some(126 | 127)) {
        let names_a_file = last.matches(": ").count() >= 2;
        let is_complaint = names_a_file && NOT_STARTED.iter().any(|end| last.ends_with(end));
        return is_complaint.then(|| (Cause::NotFound, last.to_owned()));
    }
    // `check.sh: 3: …` from dash, `check.sh: line 3: …` from bash, which may then quote the line.
    let is_error = |line: &&&str| {
        let mut parts = line.split(": ").filter(|part| *part != "-c");
        let (script, place) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let is_script = script.ends_with("sh") || script.contains('/');
        let is_placed = is_number(place.trim_start_matches("line "));
        is_script && is_placed && ERRORS.iter().any(|error| line.to_lowercase().contains(error))
    };
    let error = lines.iter().rev().take(2).find(is_error)?;
    crash(false, *error).filter(|_| matches!(exit, Some(1 | 2)))
}
