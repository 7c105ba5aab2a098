//! A solution's `main`: choosing the streams, and ending with the right status.

use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, Write};
use std::{env, process};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::Output;

/// Runs `solve` from stdin to stdout. An error is one line on stderr, and exit status 1.
pub fn run(solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>) {
    let mut output = Output::stdout();
    let solved = solve(&mut Input::new(io::stdin()), &mut output);
    // What was answered before an error is shown if it can be, but that error matters more.
    exit_on_error(solved.and(output.flush()));
}

/// Runs `solve` from `input_file` to `output_file` if the former exists, and else as [`run`] does.
///
/// `output_file` is touched only once `solve` has succeeded. A line on stderr then says so,
/// unless the runner is grading.
pub fn run_with_files(
    input_file: &str,
    output_file: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) {
    match File::open(input_file) {
        Ok(file) => {
            let mut input = Input::new(file).named(input_file);
            exit_on_error(Output::collect(|output| solve(&mut input, output)).and_then(|answer| {
                fs::write(output_file, answer).map_err(|e| Error::io("write", output_file, e))
            }));
            if env::var_os("RUNNER_JUDGE").is_none() {
                say(&format!("read {input_file}, wrote {output_file}"));
            }
        }
        Err(cause) if cause.kind() == ErrorKind::NotFound => run(solve),
        Err(cause) => exit_on_error(Err(Error::io("read", input_file, cause))),
    }
}

/// What `solve` answers to `text`, for a unit test.
pub fn run_on_text(
    text: &str,
    solve: impl FnOnce(&mut Input, &mut Output) -> Result<()>,
) -> Result<String> {
    let mut input = Input::new(Cursor::new(text.to_owned()));
    let answer = Output::collect(|output| solve(&mut input, output))?;
    Ok(String::from_utf8_lossy(&answer).into_owned())
}

/// A solution that reads a count of tests, and then calls `solve` for each.
pub fn each_test(
    mut solve: impl FnMut(&mut Input, &mut Output) -> Result<()>,
) -> impl FnOnce(&mut Input, &mut Output) -> Result<()> {
    move |input, output| (0..input.read::<u64>()?).try_for_each(|_| solve(input, output))
}

pub(crate) fn exit_on_error(result: Result<()>) {
    match result {
        Ok(()) => {}
        // The reader, such as `head`, has seen all that it wants.
        Err(Error::Io(_, cause)) if cause.kind() == ErrorKind::BrokenPipe => process::exit(0),
        Err(error) => {
            say(&format!("error: {error}"));
            process::exit(1);
        }
    }
}

/// `eprintln!` without its panic when stderr is closed.
fn say(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}
