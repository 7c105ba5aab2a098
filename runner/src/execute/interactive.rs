//! Runs a solution against an interactor.
//!
//! All that they say goes through us, so we decide when each learns that the other has ended.
//! That is what tells a rejection that made the solution crash from a crash that made the
//! interactor reject. Every delay here is in the interactor's [own time](Meter::own_time), so
//! that a busy machine does not change who is blamed.

use std::time::Duration;

use anyhow::Result;

use super::launch::Launch;
use super::meter::Meter;
use super::monitor::Monitor;
use super::relay::Relay;
use crate::model::{Dialogue, End, Output, Overrun, Side, Transcript};

/// How long a solution's failure is kept from the interactor, which may be rejecting already.
const HOLD_BACK: Duration = Duration::from_millis(250);
/// An interactor that neither reads, writes nor ends in this time, when it could, has hung.
const HUNG_AFTER: Duration = Duration::from_secs(1);

/// What the interactor knows of the solution.
#[derive(Clone, Copy)]
enum Phase {
    /// There may be more for it to read.
    Talking,
    /// The solution has failed, and that is being kept from it.
    HoldingBack { since: Duration },
    /// Its input has been closed.
    Told,
}

/// If the interactor exits with none of `accepting_codes`, the solution need not run on.
pub fn run<M: Monitor>(
    [solution, interactor]: &[Launch; 2],
    accepting_codes: &[i32],
    monitor: &mut M,
) -> Result<Dialogue> {
    let (questions, solution_out, interactor_in) = Relay::new(Side::Solution, monitor)?;
    let (answers, interactor_out, solution_in) = Relay::new(Side::Interactor, monitor)?;
    let mut meters = [
        monitor.start(solution, solution_in, solution_out)?,
        monitor.start(interactor, interactor_in, interactor_out)?,
    ];
    let mut talk = Talk::<M> {
        questions,
        answers,
        transcript: Transcript::default(),
        phase: Phase::Talking,
        solution_ended_at: None,
        last_delivery: None,
        last_answer: None,
    };

    let mut refused_a_running_solution = false;
    while meters.iter().any(Meter::is_running) {
        let awaited = [talk.questions.awaited(), talk.answers.awaited()];
        let ready = monitor.wait(&mut meters, awaited)?.ready;
        let [solution, interactor] = &mut meters;
        talk.relay(ready, solution, interactor)?;
        talk.enforce_limits(solution, interactor);
        let refused = match interactor.end {
            None => false,
            Some(End::Exit(code)) => !accepting_codes.contains(&code),
            Some(_) => true,
        };
        if refused && solution.is_running() && solution.overrun.is_none() {
            refused_a_running_solution = true;
            solution.must_stop = true;
        }
        talk.pass_on_endings(solution, interactor);
    }

    monitor.finish(&mut meters)?;
    let [solution, interactor] = meters;
    // A wall-time limit can be passed through the interactor's delay. Any other, the solution
    // passed by itself, and an interactor that was stopped along with it is not to blame.
    let passed_own_limit = solution.overrun.is_some_and(|limit| !matches!(limit, Overrun::Wall(_)));
    let was_cut_short = passed_own_limit && interactor.must_stop;
    let solution = solution.into_run(Output::Short(Vec::new()));
    let mut interactor = interactor.into_run(Output::Short(Vec::new()));
    if was_cut_short {
        interactor.overrun = None;
    }
    let was_told = matches!(talk.phase, Phase::Told);
    let interactor_ended_first = !was_cut_short && (refused_a_running_solution || !was_told);
    Ok(Dialogue { solution, interactor, interactor_ended_first, transcript: talk.transcript })
}

/// The state of a dialogue. Its times are in the interactor's own time.
struct Talk<M: Monitor> {
    questions: Relay<M>,
    answers: Relay<M>,
    transcript: Transcript,
    phase: Phase,
    solution_ended_at: Option<Duration>,
    /// When the interactor's pipe last took something.
    last_delivery: Option<Duration>,
    last_answer: Option<Duration>,
}

impl<M: Monitor> Talk<M> {
    fn relay(&mut self, ready: [bool; 2], solution: &Meter, interactor: &Meter) -> Result<()> {
        let (delivered, answered) = (self.questions.delivered, self.answers.said);
        if ready[0] || !solution.is_running() {
            self.questions.pump(!solution.is_running(), &mut self.transcript)?;
        }
        if ready[1] || !interactor.is_running() {
            self.answers.pump(!interactor.is_running(), &mut self.transcript)?;
        }
        if self.questions.delivered > delivered {
            self.last_delivery = Some(interactor.own_time());
        }
        if self.answers.said > answered {
            self.last_answer = Some(interactor.own_time());
        }
        Ok(())
    }

    /// Checks the limits that a meter does not check itself.
    fn enforce_limits(&mut self, solution: &mut Meter, interactor: &mut Meter) {
        if self.questions.said > solution.limits.output.0 {
            solution.stop(Overrun::Output(solution.limits.output));
        }
        let is_late = solution.is_running() && solution.own_time() > solution.limits.wall;
        if solution.overrun.is_none() && self.is_flooded(interactor, is_late) {
            solution.stop(Overrun::Flood);
            interactor.must_stop = true;
        } else if is_late {
            solution.stop(Overrun::Wall(solution.limits.wall));
        }

        // The interactor's wall time counts from the solution's end.
        if solution.is_running() || !interactor.is_running() || interactor.must_stop {
            return;
        }
        let now = interactor.own_time();
        let waited = now - *self.solution_ended_at.get_or_insert(now);
        // Once the solution has passed a limit the verdict is known, so the wait is short.
        let (patience, limit) = match solution.overrun {
            Some(_) => (HUNG_AFTER, solution.limits.wall),
            None => (interactor.limits.wall, interactor.limits.wall),
        };
        if waited > HOLD_BACK + patience {
            interactor.stop(Overrun::Wall(limit));
        }
    }

    /// Whether one side has run out of a limit while the interactor was still at work on the
    /// solution's words. That is the solution's fault, unlike an interactor that hangs or spins.
    fn is_flooded(&self, interactor: &Meter, solution_is_late: bool) -> bool {
        if !solution_is_late && interactor.overrun.is_none() {
            return false;
        }
        let window = HUNG_AFTER.min(interactor.limits.cpu / 2);
        let now = interactor.own_time();
        let is_recent = |then: Option<Duration>| then.is_some_and(|then| now - then < window);
        let (reads, answers) = (is_recent(self.last_delivery), is_recent(self.last_answer));
        if self.questions.is_backed_up() {
            // With both pipes full, it is the solution that should have read.
            reads || answers || self.answers.is_backed_up()
        } else {
            reads && answers && matches!(interactor.overrun, Some(Overrun::Cpu(_)))
        }
    }

    fn pass_on_endings(&mut self, solution: &Meter, interactor: &Meter) {
        if self.answers.is_spent() {
            self.answers.close();
        }
        // A solution that has only closed its stdout may yet crash or hang, and be blamed for that.
        if solution.is_running() || !self.questions.is_spent() || !interactor.is_running() {
            return;
        }
        let now = interactor.own_time();
        self.phase = match self.phase {
            _ if solution.end == Some(End::Exit(0)) => Phase::Told,
            Phase::Talking => Phase::HoldingBack { since: now },
            Phase::HoldingBack { since } if now - since > HOLD_BACK => Phase::Told,
            unchanged => unchanged,
        };
        if let Phase::Told = self.phase {
            self.questions.close();
        }
    }
}
