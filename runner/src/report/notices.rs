//! What the commands of the contest loop tell their user.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Duration;

use super::console::{DIM, GOOD, WARNING};
use super::rerun::invocation;
use super::terminal::{build_failure, failure};
use super::{Console, Rerun};
use crate::base::text::{counted, shell_line, short_path, visible};
use crate::base::units::Time;
use crate::load::cases::store::Stored;
use crate::model::Verdict;
use crate::tools::companion::Received;
use crate::tools::import::Imported;
use crate::tools::stress::{Counterexample, Origin, Shrinking};

/// A list that the user need not act on is cut after this many items.
const LISTED: usize = 12;

fn done(label: &str, message: &str) {
    Console::Stdout.labelled(GOOD, label, message);
}

fn detail(line: &str) {
    Console::Stdout.print(&format!("  {}", visible(line)));
}

fn runner(arguments: &[&str]) -> String {
    shell_line(invocation(arguments))
}

fn listed(names: &[String]) -> String {
    match names.split_at_checked(LISTED) {
        Some((first, rest @ [_, ..])) => format!("{} and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

pub fn created(name: &str, solution: &Path, cases: &Path) {
    let cases = short_path(cases);
    done("created", &format!("{name}. Next:"));
    detail(&format!("1. Write the solution in {}", short_path(solution)));
    detail(&format!("2. Save a case as {cases}/sample-1.in and sample-1.out, or import some:"));
    detail(&format!("   {}", runner(&["import", name, "ZIP_OR_FOLDER"])));
    detail(&format!("3. Grade it on each save: {}", runner(&["test", name, "--watch"])));
}

pub fn imported(imported: &Imported, folder: &Path) {
    let Imported { added, renamed, already_there, skipped, unrelated } = imported;
    done("imported", &format!("{} into {}", counted(added.len(), "case"), short_path(folder)));
    for (label, names) in [("added", added), ("already there", already_there)] {
        if !names.is_empty() {
            detail(&format!("{label}: {}", listed(names)));
        }
    }
    for (wanted, given) in renamed {
        detail(&format!("{wanted} was taken by a different case, so this one is {given}"));
    }
    if !unrelated.is_empty() {
        detail(&format!("not case files: {}", listed(unrelated)));
    }
    for (name, reason) in skipped {
        Console::Stdout.labelled(WARNING, "skipped", &format!("{}: {reason}", visible(name)));
    }
}

pub fn listening(address: SocketAddr) {
    done("listening", &format!("on {address}"));
    detail("Click Competitive Companion on a problem's or a contest's page. Ctrl-C stops.");
}

pub fn received(received: &Received) {
    let Received { name, title, solution, is_new, samples_added, is_interactive } = received;
    let (title, samples) = (visible(title), counted(*samples_added, "new sample"));
    let label = if *is_new { "created" } else { "kept" };
    done(label, &format!("{name} for \"{title}\", with {samples}: {}", short_path(solution)));
    if *is_interactive {
        detail("It is interactive: set `interactor` in its Cargo.toml before you grade it.");
    }
}

pub fn refused(reason: &str) {
    Console::Stderr.labelled(WARNING, "refused a request:", reason);
}

pub fn changed(console: Console, path: &Path) {
    console.print(&format!("\n{DIM}changed: {}{DIM:#}", short_path(path)));
}

pub fn watching(console: Console) {
    console.print(&format!("{DIM}watching for changes; Ctrl-C stops{DIM:#}"));
}

pub fn bundled(path: &Path, source: &str) {
    let lines = counted(source.lines().count(), "line");
    Console::Stderr.labelled(GOOD, "bundled", &format!("{}: {lines}; it compiles", path.display()));
}

pub fn did_not_build(problem: &str, verdict: Verdict, log: &str) {
    Console::Stdout.print(&build_failure(problem, verdict, log).join("\n"));
}

pub fn survived_stress(problem: &str, first: Origin, last: Origin, runs: usize, time: Duration) {
    let seeds = format!("seeds {} to {}", first.seed, last.seed);
    let sizes = format!("sizes {} to {}", first.size, last.size);
    let runs = counted(runs, "run");
    done("ok", &format!("{problem} passed {runs} ({seeds}, {sizes}) in {}", Time(time)));
}

pub fn found(find: &Counterexample) {
    let (verdict, size) = (find.graded.verdict(), counted(find.input.len(), "byte"));
    Console::Stdout.labelled(WARNING, "found", &format!("{verdict} at {}: {size}", find.origin));
}

pub fn shrunk(find: &Counterexample, shrinking: Shrinking, time: Duration) {
    let how = match shrinking.by_draws {
        true => format!("by reducing the random draws of {}", find.origin),
        false => format!("at {}, the smallest size seen to fail", find.origin),
    };
    let early = if shrinking.out_of_time { ", which is all the time that it gets" } else { "" };
    let size = counted(find.input.len(), "byte");
    done("shrunk", &format!("to {size} {how}, in {}{early}", Time(time)));
}

pub fn counterexample(title: &str, find: &Counterexample) {
    Console::Stdout.print(&failure(&visible(title), &find.graded, false).join("\n"));
}

pub fn saved(stored: &Stored, rerun: &Rerun) {
    let state = if stored.is_new { "saved" } else { "already saved" };
    detail(&format!("{state}: {}", short_path(&stored.case.input)));
    detail(&format!("rerun: {}", rerun.of(&stored.case)));
}
