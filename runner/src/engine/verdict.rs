//! From facts to a verdict. Nothing here touches the machine.

use crate::check::Finding;
use crate::compile::crash_report::{Cause, CrashReport, ending};
use crate::model::{Dialogue, End, Job, Overrun, Ruling, Run, Runtime, Tail, Verdict};

impl From<Finding> for Ruling {
    fn from(finding: Finding) -> Self {
        match finding {
            Finding::Accepted(message) => Verdict::Accepted.because(message),
            Finding::Rejected(message) => Verdict::WrongAnswer.because(message),
            Finding::Broken(message) => Verdict::JudgeError.because(message),
            Finding::NoExpectedOutput => Verdict::Missing.because("no expected output"),
        }
    }
}

/// What is wrong with a run whatever its output. A limit outranks the signal that enforced it.
/// The fault is always the solution's own, whatever it wrote to stderr.
pub fn fault(run: &Run) -> Option<Ruling> {
    Some(match run.overrun {
        None if run.end == End::Exit(0) => return None,
        None => match CrashReport::of(run) {
            Some(CrashReport { cause: Cause::OutOfMemory, gist }) => {
                Verdict::MemoryLimit.because(format!("ran out of memory: {gist}"))
            }
            _ => Verdict::RuntimeError.because(ending(run)),
        },
        Some(Overrun::Cpu(_) | Overrun::Flood) => Verdict::TimeLimit.because(ending(run)),
        Some(Overrun::Wall(_)) => {
            Verdict::TimeLimit.because(format!("{}; it was asleep or blocked", ending(run)))
        }
        Some(Overrun::Tasks(_)) => Verdict::RuntimeError.because(ending(run)),
        Some(Overrun::Memory(_)) => Verdict::MemoryLimit.because(ending(run)),
        Some(Overrun::Output(_)) => Verdict::OutputLimit.because(ending(run)),
    })
}

/// The ruling on a solution that its launcher is known not to have started.
pub fn never_started(CrashReport { cause, gist }: CrashReport) -> Ruling {
    match cause {
        Cause::CompileError => Verdict::CompileError.because(gist),
        _ => Verdict::JudgeError
            .because(format!("did not start, in the case's own empty folder: {gist}")),
    }
}

/// The ruling on a run that was to write its output to a file, and did not.
pub fn unwritten_output_file(job: &Job, run: &Run) -> Option<Ruling> {
    let name = job.output_file.as_ref()?;
    if run.wrote_output_file {
        return None;
    }
    let hint = if run.output.is_empty() { "" } else { ", but printed to stdout" };
    Some(Verdict::WrongAnswer.because(format!("never wrote {name}{hint}")))
}

/// A thread's crash leaves the exit code at 0, so it only explains an output that is wrong.
pub fn with_thread_crash(ruling: Ruling, runtime: Runtime, stderr: &Tail) -> Ruling {
    if ruling.verdict != Verdict::WrongAnswer {
        return ruling;
    }
    match CrashReport::of_thread(runtime, &stderr.bytes) {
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
