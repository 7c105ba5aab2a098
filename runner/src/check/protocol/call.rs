//! One call of a checker or an interactor.

use std::path::Path;

use super::reply::{Reply, printed};
use super::{atcoder, jutge, kattis, testlib};
use crate::base::system::NULL_DEVICE;
use crate::base::units::Bytes;
use crate::compile::crash_report::{CrashReport, ending};
use crate::model::{End, Job, Limits, Program, Protocol, Run, Settings, ToolRole};

/// The files of one case.
#[derive(Clone, Copy)]
pub struct CallFiles<'a> {
    pub input: &'a Path,
    /// A checker reads it, and a testlib interactor or an AtCoder tester writes it.
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
    /// A folder for a Kattis validator to write in, which lasts through the case's passes.
    pub feedback: &'a Path,
}

pub struct Call<'a> {
    pub role: ToolRole,
    pub settings: &'a Settings,
    pub files: CallFiles<'a>,
}

impl Call<'_> {
    pub fn job(&self, program: &Program) -> Job {
        let CallFiles { input, output, answer, feedback } = self.files;
        let answer_or_empty = answer.unwrap_or(Path::new(NULL_DEVICE));
        let (program, protocol) = (program.clone(), self.settings.protocol);
        let program = match (protocol, self.role) {
            // Joining nothing adds the final slash that validators rely on.
            (Protocol::Kattis, _) => {
                program.with_args([input, answer_or_empty, &feedback.join("")])
            }
            // A tester has the input on its stdin, and is given the solution's command later.
            (Protocol::AtCoder, ToolRole::Interactor) => program,
            (Protocol::AtCoder, _) => program.with_args([input, output]),
            (_, ToolRole::Interactor) => program.with_args([input, output]).with_args(answer),
            _ => program.with_args([input, output, answer_or_empty]),
        };
        let reads_stdin = protocol == Protocol::Kattis && self.role == ToolRole::Checker;
        Job {
            stdin: reads_stdin.then(|| output.to_owned()),
            // The outcome stands before the message, which can be long.
            stderr_limit: Bytes::mib(1),
            ..Job::new(
                program.with_args(&self.settings.checker_args),
                Limits::of_tool(self.settings),
            )
        }
    }

    /// The exit codes after which the solution may yet be accepted, and so must run to its end.
    pub fn accepting_codes(&self) -> &'static [i32] {
        match self.settings.protocol {
            Protocol::Kattis => &[kattis::ACCEPTED],
            Protocol::AtCoder => &[0],
            _ => &testlib::ACCEPTING,
        }
    }

    pub fn interpret(&self, run: &Run) -> Reply {
        let Self { role, settings, files } = *self;
        match (&run.end, run.overrun, settings.protocol) {
            (End::Exit(code), None, Protocol::Testlib) => {
                testlib::interpret(role, *code, run, settings)
            }
            (End::Exit(code), None, Protocol::Kattis) => {
                kattis::interpret(role, *code, run, files.feedback)
            }
            (End::Exit(_), None, Protocol::Jutge) => jutge::interpret(role, run),
            (End::Exit(0), None, Protocol::AtCoder) => atcoder::interpret(role, run),
            (.., Protocol::Kattis) => {
                Reply::broken(role, ending(run), &kattis::messages(files.feedback))
            }
            _ if CrashReport::of(run).is_some() => Reply::broken(role, ending(run), ""),
            _ => Reply::broken(role, ending(run), &printed(run)),
        }
    }
}
