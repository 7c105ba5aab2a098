use std::time::Duration;

use super::*;
use crate::base::units::Bytes;
use crate::model::Verdict::*;
use crate::model::{Output, Runtime, Tail, Transcript, Usage};

const SECOND: Duration = Duration::from_secs(1);

fn killed() -> End {
    End::Killed("SIGKILL".to_owned())
}

fn run(end: End, overrun: Option<Overrun>, stderr: &str) -> Run {
    Run {
        end,
        overrun,
        usage: Usage::default(),
        output: Output::Short(Vec::new()),
        wrote_output_file: false,
        stderr: Tail { bytes: stderr.into(), is_cut: false },
        runtime: Runtime::Rust,
    }
}

fn verdict(end: End, overrun: Option<Overrun>, stderr: &str) -> Option<Verdict> {
    fault(&run(end, overrun, stderr)).map(|ruling| ruling.verdict)
}

#[test]
fn only_exit_code_zero_within_the_limits_is_no_fault() {
    assert_eq!(verdict(End::Exit(0), None, "error: all is well"), None);
    for end in [End::Exit(1), End::Exit(42), End::Aborted, killed()] {
        assert_eq!(verdict(end, None, ""), Some(RuntimeError));
    }
}

#[test]
fn a_limit_outranks_any_ending() {
    for (overrun, wanted) in [
        (Overrun::Cpu(SECOND), TimeLimit),
        (Overrun::Wall(SECOND), TimeLimit),
        (Overrun::Flood, TimeLimit),
        (Overrun::Memory(Bytes(1)), MemoryLimit),
        (Overrun::Output(Bytes(1)), OutputLimit),
    ] {
        for end in [End::Exit(0), End::Exit(1), End::Aborted, killed()] {
            assert_eq!(verdict(end, Some(overrun), ""), Some(wanted));
        }
    }
}

#[test]
fn a_runtime_is_believed_only_if_it_also_ended_as_it_does() {
    let report = "memory allocation of 1024 bytes failed\n";
    assert_eq!(verdict(End::Aborted, None, report), Some(MemoryLimit));
    assert_eq!(verdict(End::Exit(3), None, report), Some(RuntimeError));
}

#[test]
fn the_side_of_a_dialogue_that_failed_first_is_blamed() {
    let [accepted, rejected, broken] = [Finding::Accepted, Finding::Rejected, Finding::Broken];
    let stalled = Some(Overrun::Wall(SECOND));
    for (end, overrun, interactor_ended_first, finding, wanted) in [
        (End::Exit(0), None, false, accepted, Accepted),
        (End::Exit(0), None, false, rejected, WrongAnswer),
        (End::Exit(1), None, false, rejected, RuntimeError),
        (End::Exit(1), None, true, rejected, WrongAnswer),
        (End::Exit(1), None, true, accepted, RuntimeError),
        (End::Exit(1), None, true, broken, JudgeError),
        (killed(), stalled, false, rejected, TimeLimit),
    ] {
        let dialogue = Dialogue {
            solution: run(end, overrun, ""),
            interactor: run(End::Exit(0), None, ""),
            interactor_ended_first,
            transcript: Transcript::default(),
        };
        assert_eq!(of_dialogue(&dialogue, finding(String::new())).verdict, wanted, "{dialogue:?}");
    }
}
