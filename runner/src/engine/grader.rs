//! Runs a package's custom grader, which turns the results of a group's members into the group's.
//!
//! It reads a line `VERDICT SCORE` for each member, and prints one such line.

use std::fs;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail};

use super::build::Programs;
use super::verdict;
use crate::base::Cancel;
use crate::base::text::one_line;
use crate::execute::Worker;
use crate::model::{Group, Job, Limits, Program, Settings, ToolRole, Verdict, VerdictKind};

const LONGEST_ANSWER: u64 = 4096;

/// What one case or one group comes to.
#[derive(Clone, Copy)]
pub struct Earned {
    pub verdict: Verdict,
    pub points: f64,
}

impl Earned {
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

pub struct Grader {
    /// The program, or why there is none.
    program: Result<Program, String>,
    cancel: Cancel,
}

impl Grader {
    pub fn of(programs: &Programs, cancel: &Cancel) -> Self {
        let program = match programs.tool(ToolRole::Grader) {
            Ok(Some(program)) => Ok(program),
            Ok(None) => Err("there is none".to_owned()),
            Err(unbuilt) => Err(format!("it did not build: {}", unbuilt.failure().summary)),
        };
        Self { program, cancel: cancel.clone() }
    }

    pub fn grade(&self, group: &Group, members: &[Earned], settings: &Settings) -> Result<Earned> {
        let mut lines = String::new();
        for member in members {
            match VerdictKind::of(member.verdict) {
                Some(kind) => lines += &format!("{} {}\n", code(kind), member.points),
                // The solution did not compile or the judging failed, so there is nothing to grade.
                None => return Ok(Earned { verdict: member.verdict, points: 0.0 }),
            }
        }
        self.ask(&lines, &group.grader_args, settings)
            .with_context(|| format!("the grader failed on {}", group.title()))
    }

    fn ask(&self, lines: &str, args: &[String], settings: &Settings) -> Result<Earned> {
        let program = self.program.clone().map_err(|cause| anyhow!(cause))?;
        let mut worker = Worker::new(self.cancel.clone());
        let input = worker.scratch_file("results")?;
        fs::write(&input, lines)?;
        let job = Job::new(program.with_args(args), Limits::of_tool(settings));
        let run = worker.run(&Job { stdin: Some(input), ..job })?;
        if let Some(fault) = verdict::fault(&run) {
            bail!("{}", fault.message);
        }
        let mut answer = Vec::new();
        run.output.open()?.take(LONGEST_ANSWER).read_to_end(&mut answer)?;
        parse(&String::from_utf8_lossy(&answer)).with_context(|| {
            format!("it printed \"{}\", not a line such as AC 100", one_line(&answer))
        })
    }
}

fn code(kind: VerdictKind) -> &'static str {
    match kind {
        VerdictKind::Right => "AC",
        VerdictKind::Wrong => "WA",
        VerdictKind::Slow => "TLE",
        VerdictKind::Crash => "RTE",
    }
}

fn parse(answer: &str) -> Option<Earned> {
    let words: Vec<&str> = answer.split_whitespace().collect();
    let [code, points] = words[..] else { return None };
    let verdict = match code {
        "AC" => Verdict::Accepted,
        "WA" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" => Verdict::RuntimeError,
        "MLE" => Verdict::MemoryLimit,
        "OLE" => Verdict::OutputLimit,
        _ => return None,
    };
    let points: f64 = points.parse().ok()?;
    points.is_finite().then_some(Earned { verdict, points })
}
