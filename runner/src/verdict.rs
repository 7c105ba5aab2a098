//! From facts to a verdict. Nothing here touches the machine.

use std::fmt;

use crate::build::Failure;
use crate::check::Finding;
use crate::execute::{Cause, Dialogue, End, LastWords, Overrun, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    RuntimeError,
    CompileError,
    /// The judging failed, not the solution.
    JudgeError,
    /// An input with no expected output.
    Missing,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            Self::RuntimeError => "RE",
            Self::CompileError => "CE",
            Self::JudgeError => "JE",
            Self::Missing => "MISSING",
        }
    }

    pub fn because(self, message: impl Into<String>) -> Ruling {
        Ruling { verdict: self, message: message.into() }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.code())
    }
}

/// A verdict and its cause, in one line.
#[derive(Clone, Debug)]
pub struct Ruling {
    pub verdict: Verdict,
    pub message: String,
}

impl From<Finding> for Ruling {
    fn from(finding: Finding) -> Self {
        match finding {
            Finding::Accepted(message) => Verdict::Accepted.because(message),
            Finding::Rejected(message) => Verdict::WrongAnswer.because(message),
            Finding::Broken(message) => Verdict::JudgeError.because(message),
            Finding::NoExpectedOutput => {
                Verdict::Missing.because("no expected output; --bless would save this one")
            }
        }
    }
}

/// The ruling on every case of a problem with a program that did not build.
pub fn of_build(failure: &Failure) -> Ruling {
    let error = failure.first_error();
    match failure.tool {
        Some(tool) => Verdict::JudgeError.because(format!("the {tool} did not build: {error}")),
        None if failure.is_the_machines() => Verdict::JudgeError.because(error),
        None => Verdict::CompileError.because(error),
    }
}

/// What is wrong with a run whatever it printed. A limit outranks the signal that enforced it.
pub fn fault(run: &Run) -> Option<Ruling> {
    Some(match run.overrun {
        None if run.end == End::Exit(0) => return None,
        None => match run.last_words() {
            Some(LastWords { cause: Cause::OutOfMemory, gist }) => {
                Verdict::MemoryLimit.because(format!("ran out of memory: {gist}"))
            }
            Some(LastWords { cause: Cause::CompileError, gist }) => {
                Verdict::CompileError.because(gist)
            }
            Some(LastWords { cause: Cause::NotFound, gist }) => Verdict::JudgeError
                .because(format!("did not start, in the case's own empty folder: {gist}")),
            _ => Verdict::RuntimeError.because(run.ending()),
        },
        Some(Overrun::Cpu(_)) => Verdict::TimeLimit.because(run.ending()),
        Some(Overrun::Wall(_)) => {
            Verdict::TimeLimit.because(format!("{}; it was asleep or blocked", run.ending()))
        }
        Some(Overrun::Memory(_)) => Verdict::MemoryLimit.because(run.ending()),
        Some(Overrun::Output(_)) => Verdict::OutputLimit.because(run.ending()),
    })
}

/// Blames whichever side of a dialogue failed first. `finding` is the interactor's.
pub fn of_dialogue(dialogue: &Dialogue, finding: Finding) -> Ruling {
    let interactor_decides = dialogue.interactor.overrun.is_some()
        || (dialogue.interactor_ended_first && !matches!(finding, Finding::Accepted(_)));
    if interactor_decides {
        return finding.into();
    }
    if let Some(overrun @ Overrun::Wall(_)) = dialogue.solution.overrun {
        let advice = "if both sides were waiting, flush stdout after each line";
        return Verdict::TimeLimit.because(format!("{overrun}; {advice}"));
    }
    fault(&dialogue.solution).unwrap_or_else(|| finding.into())
}
