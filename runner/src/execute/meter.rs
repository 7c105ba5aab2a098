//! The account of one running program: what it has used, and which limit it has passed.

use std::time::{Duration, Instant};

use super::launch::Launch;
use crate::base::units::Bytes;
use crate::model::{End, Limits, Output, Overrun, Run, Runtime, Tail, Usage};

/// One measurement of a program and its descendants.
#[derive(Clone, Copy, Default)]
pub struct Measurement {
    /// All that they have used so far.
    pub cpu: Duration,
    pub memory: Bytes,
    /// One of their threads has a core or is waiting for one.
    pub is_runnable: bool,
}

pub struct Meter {
    pub limits: Limits,
    pub end: Option<End>,
    pub overrun: Option<Overrun>,
    /// The monitor is to kill it.
    pub must_stop: bool,
    runtime: Runtime,
    usage: Usage,
    stderr: Tail,
    stderr_limit: usize,
    started: Instant,
    /// Its wall time until the last measurement has three parts. In this one it had a core, or was
    /// waiting for one.
    runnable: Duration,
    /// In this one it may have been waiting for us or for its interactor.
    excused: Duration,
    /// In this one it was asleep or blocked by its own choice.
    idle: Duration,
}

impl Meter {
    pub fn new(launch: &Launch, started: Instant) -> Self {
        Self {
            limits: launch.limits,
            end: None,
            overrun: None,
            must_stop: false,
            runtime: launch.runtime,
            usage: Usage::default(),
            stderr: Tail::default(),
            stderr_limit: launch.stderr_limit.0 as usize,
            started,
            runnable: Duration::ZERO,
            excused: Duration::ZERO,
            idle: Duration::ZERO,
        }
    }

    pub fn is_running(&self) -> bool {
        self.end.is_none()
    }

    /// Has it killed for passing a limit. The first reason stands.
    pub fn stop(&mut self, overrun: Overrun) {
        self.overrun.get_or_insert(overrun);
        self.must_stop = true;
    }

    /// The wall time that it would have taken with a core of its own and an instant interactor.
    ///
    /// The state found by each measurement stands for the time since the one before. The system's own
    /// count of waiting would not do: it is lost with each thread that ends.
    pub fn own_time(&self) -> Duration {
        self.idle + self.runnable.min(self.usage.cpu)
    }

    /// Takes in a measurement. It `is_excused` if it may be waiting for the judge.
    pub fn record(&mut self, measurement: Measurement, is_excused: bool) {
        let interval = self.started.elapsed() - (self.runnable + self.excused + self.idle);
        match (measurement.is_runnable, is_excused) {
            (true, _) => self.runnable += interval,
            (false, true) => self.excused += interval,
            (false, false) => self.idle += interval,
        }
        self.record_usage(measurement.cpu, measurement.memory);
    }

    /// Takes in a total of CPU time and a size. Either may miss something, so the highest stands.
    pub fn record_usage(&mut self, cpu: Duration, memory: Bytes) {
        self.usage.cpu = self.usage.cpu.max(cpu);
        self.usage.memory = self.usage.memory.max(memory);
        if self.usage.memory > self.limits.memory {
            self.stop(Overrun::Memory(self.limits.memory));
        } else if self.usage.cpu > self.limits.cpu {
            self.stop(Overrun::Cpu(self.limits.cpu));
        }
    }

    pub fn record_end(&mut self, end: End) {
        self.usage.wall = self.started.elapsed();
        self.end = Some(end);
    }

    pub fn record_stderr(&mut self, more: &[u8]) {
        // Cutting the start off at every read would move the whole tail each time.
        if self.stderr.bytes.len() > 2 * self.stderr_limit {
            self.stderr.keep_last(self.stderr_limit);
        }
        self.stderr.bytes.extend_from_slice(more);
    }

    /// The record of a program that has ended.
    pub fn into_run(self, output: Output) -> Run {
        let Self { end, overrun, runtime, usage, mut stderr, stderr_limit, .. } = self;
        stderr.keep_last(stderr_limit);
        let end = end.expect("the monitor has finished");
        Run { end, overrun, usage, output, wrote_output_file: false, stderr, runtime }
    }
}
