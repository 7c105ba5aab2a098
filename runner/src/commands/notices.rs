//! What the commands of the contest loop tell their user.

use std::net::SocketAddr;
use std::path::Path;

use crate::base::text::{counted, shell_line, short_path, visible};
use crate::report::{Console, GOOD, WARNING, invocation};
use crate::tools::companion::Received;

fn done(label: &str, message: &str) {
    Console::Stdout.labelled(GOOD, label, message);
}

fn detail(line: &str) {
    Console::Stdout.detail(line);
}

fn runner(arguments: &[&str]) -> String {
    shell_line(invocation(arguments))
}

pub fn created(name: &str, solution: &Path, cases: &Path) {
    let cases = short_path(cases);
    done("created", &format!("{name}. Next:"));
    detail(&format!("1. Write the solution in {}", short_path(solution)));
    detail(&format!("2. Save a case as {cases}/sample-1.in and sample-1.out, or import some:"));
    detail(&format!("   {}", runner(&["import", name, "ZIP_OR_FOLDER"])));
    detail(&format!("3. Grade it on each save: {}", runner(&["test", name, "--watch"])));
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

pub fn bundled(path: &Path, source: &str) {
    let lines = counted(source.lines().count(), "line");
    Console::Stderr.labelled(GOOD, "bundled", &format!("{}: {lines}; it compiles", path.display()));
}
