//! JSON, JUnit and GitHub Actions.

use crate::assert_report;
use crate::support::{Folder, stdout};

const MARKUP: &str = "<img src=x onerror=alert(1)>]]>&|`a`,%0A##[error]";

/// A pass, a failure whose name and output are hostile, and a stray file.
fn mixed() -> Folder {
    let folder = Folder::with_one_case();
    let printed = [MARKUP.as_bytes(), b"\0\xff\xef\xbf\xbf\n::error::forged\n"].concat();
    folder.case(MARKUP, printed, "plain\n").write("cases/stray.out", "");
    folder
}

fn report(folder: &Folder, flag: &str) -> String {
    stdout(folder.run(&["judge", "cases", flag, "-", "--", "cat"]).code(2))
}

#[cfg_attr(windows, ignore = "no file can have the hostile name there")]
#[test]
fn json() {
    assert_report!(report(&mixed(), "--json"));
}

#[cfg_attr(windows, ignore = "no file can have the hostile name there")]
#[test]
fn junit() {
    let xml = report(&mixed(), "--junit");
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(xml.chars().all(|c| c == '\n' || (' '..'\u{fffe}').contains(&c)), "not allowed in XML");
    assert_report!(xml);
}

#[cfg_attr(windows, ignore = "no file can have the hostile name there")]
#[test]
fn github_annotations_and_summary() {
    let folder = mixed();
    let mut runner =
        folder.write("summary.md", "earlier step\n").runner(&["judge", "cases", "--", "cat"]);
    runner.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", folder.path(""));
    let log = stdout(runner.env("GITHUB_STEP_SUMMARY", "summary.md").assert().code(2));
    assert!(!log.contains("##["), "{log}");
    let commands: Vec<_> = log.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert_report!(format!("{}\n\n{}", commands.join("\n"), folder.read("summary.md")));
}

#[test]
fn save_output_keeps_the_whole_output() {
    let (folder, text) = (Folder::new(), "line\n".repeat(10_000));
    folder.case("a/1", &text, "").judge(&["--save-output=kept"], &["cat"]).is("WA", "");
    assert_eq!(folder.read("kept/cases/a/1.actual"), text);
}
