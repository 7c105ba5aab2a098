//! How checkers and interactors are called, and what their answers mean.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::Finding;
use crate::base::system::NULL_DEVICE;
use crate::base::text::one_line;
use crate::execute::Worker;
use crate::model::{End, Program, Protocol, Run, Settings};

#[derive(Clone, Copy)]
pub enum ToolRole {
    Checker,
    Interactor,
}

/// The files of one case. A checker reads `output`; a testlib interactor writes it.
#[derive(Clone, Copy)]
pub struct Files<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

/// One call of a checker or an interactor.
pub struct Call<'a> {
    pub program: Program,
    pub stdin: Option<&'a Path>,
    role: ToolRole,
    protocol: Protocol,
    message_file: Option<PathBuf>,
}

impl<'a> Call<'a> {
    pub fn new(
        role: ToolRole,
        program: &Program,
        files: Files<'a>,
        settings: &Settings,
        worker: &mut Worker,
    ) -> Result<Self> {
        let Files { input, output, answer } = files;
        let answer_or_empty = answer.unwrap_or(Path::new(NULL_DEVICE));
        let (program, protocol) = (program.clone(), settings.protocol);
        let (program, stdin, message_file) = match (protocol, role) {
            (Protocol::Testlib, ToolRole::Checker) => {
                (program.with_args([input, output, answer_or_empty]), None, None)
            }
            (Protocol::Testlib, ToolRole::Interactor) => {
                (program.with_args([input, output]).with_args(answer), None, None)
            }
            (Protocol::Kattis, _) => {
                // Joining nothing adds the final slash that validators rely on.
                let feedback = worker.scratch_folder("feedback")?.join("");
                let program = program.with_args([input, answer_or_empty, &feedback]);
                (program, Some(output), Some(feedback.join("judgemessage.txt")))
            }
        };
        let program = program.with_args(&settings.checker_args);
        Ok(Self { program, stdin, role, protocol, message_file })
    }

    pub fn accepting_code(&self) -> i32 {
        match self.protocol {
            Protocol::Testlib => 0,
            Protocol::Kattis => 42,
        }
    }

    pub fn interpret(&self, run: &Run) -> Finding {
        let role = match self.role {
            ToolRole::Checker => "the checker",
            ToolRole::Interactor => "the interactor",
        };
        let said = self.message(run);
        let saying = if said.is_empty() { String::new() } else { format!(": {said}") };
        // Many runtimes exit with 1 on an uncaught exception, as testlib does on a rejection.
        let crashed = run.end != End::Exit(self.accepting_code()) && run.crash_report().is_some();
        let (End::Exit(code), None, false) = (run.end, run.overrun, crashed) else {
            return Finding::Broken(format!("{role} {}", run.ending()));
        };
        match (self.protocol, code) {
            _ if code == self.accepting_code() => Finding::Accepted(said),
            (Protocol::Testlib, 1 | 2 | 4 | 8) | (Protocol::Kattis, 43) => {
                Finding::Rejected(format!("rejected by {role}{saying}"))
            }
            (Protocol::Testlib, 7) => {
                Finding::Rejected(format!("only partial points from {role}{saying}"))
            }
            (Protocol::Testlib, 3) => Finding::Broken(format!("{role} gave up{saying}")),
            (Protocol::Testlib, 42 | 43) => Finding::Broken(format!(
                "{role} {}, which testlib does not define (is its protocol kattis?){saying}",
                run.end
            )),
            (Protocol::Testlib, _) => Finding::Broken(format!(
                "{role} {}, which testlib does not define{saying}",
                run.end
            )),
            (Protocol::Kattis, _) => {
                Finding::Broken(format!("{role} {}, not 42 or 43{saying}", run.end))
            }
        }
    }

    /// The protocol's own place for a message comes first; then stderr, then stdout.
    fn message(&self, run: &Run) -> String {
        fn start_of(source: Option<impl Read>) -> String {
            let mut start = Vec::new();
            source.map(|source| source.take(4096).read_to_end(&mut start));
            one_line(&start)
        }
        let file = self.message_file.as_ref().and_then(|path| File::open(path).ok());
        let places =
            [start_of(file), one_line(&run.stderr.bytes), start_of(run.output.open().ok())];
        places.into_iter().find(|message| !message.is_empty()).unwrap_or_default()
    }
}
