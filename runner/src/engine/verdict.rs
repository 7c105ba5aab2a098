//! From facts to a verdict. Nothing here touches the machine.

use crate::check::Finding;
use crate::compile::{Cause, CrashReport};
use crate::model::{Dialogue, End, Overrun, Ruling, Run, Tail, Verdict};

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

/// What is wrong with a run whatever it printed. A limit outranks the signal that enforced it.
pub fn fault(run: &Run) -> Option<Ruling> {
    Some(match run.overrun {
        None if run.end == End::Exit(0) => return None,
        None => match run.crash_report() {
            Some(CrashReport { cause: Cause::OutOfMemory, gist }) => {
                Verdict::MemoryLimit.because(format!("ran out of memory: {gist}"))
            }
            Some(CrashReport { cause: Cause::CompileError, gist }) => {
                Verdict::CompileError.because(gist)
            }
            Some(CrashReport { cause: Cause::NotFound, gist }) => Verdict::JudgeError
                .because(format!("did not start, in the case's own empty folder: {gist}")),
            _ => Verdict::RuntimeError.because(run.ending()),
        },
        Some(Overrun::Cpu(_) | Overrun::Flood) => Verdict::TimeLimit.because(run.ending()),
        Some(Overrun::Wall(_)) => {
            Verdict::TimeLimit.because(format!("{}; it was asleep or blocked", run.ending()))
        }
        Some(Overrun::Tasks(_)) => Verdict::RuntimeError.because(run.ending()),
        Some(Overrun::Memory(_)) => Verdict::MemoryLimit.because(run.ending()),
        Some(Overrun::Output(_)) => Verdict::OutputLimit.because(run.ending()),
    })
}

/// A thread's crash leaves the exit code at 0, so it only explains an output that is wrong.
pub fn with_thread_crash(ruling: Ruling, stderr: &Tail) -> Ruling {
    let is_wrong = ruling.verdict == Verdict::WrongAnswer;
    match is_wrong.then(|| CrashReport::find(&stderr.bytes, End::Exit(0))).flatten() {
        Some(CrashReport { cause: Cause::OutOfMemory, gist }) => {
            Verdict::MemoryLimit.because(format!("a thread ran out of memory: {gist}"))
        }
        Some(CrashReport { gist, .. }) => {
            Ruling { message: format!("a thread crashed: {gist}; {}", ruling.message), ..ruling }
        }
        None => ruling,
    }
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

#[cfg(test)]
mod tests;
