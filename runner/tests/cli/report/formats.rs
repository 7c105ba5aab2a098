//! JSON, JUnit, HTML and GitHub Actions.

use predicates::str::contains;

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
fn a_report_replaces_an_earlier_report_but_no_other_file() {
    let folder = Folder::with_one_case();
    let write_to = |path| folder.run(&["judge", "cases", "--json", path, "--", "cat"]);
    write_to("new/folder/report").success();
    write_to("new/folder/report").success();
    write_to("cases/1.out").code(2).stderr(contains("is not such a report"));
    assert_eq!(folder.read("cases/1.out"), "ok\n");
}

#[test]
fn save_output_keeps_the_whole_output() {
    let (folder, text) = (Folder::new(), "line\n".repeat(10_000));
    folder.case("a/1", &text, "").judge(&["--save-output=kept"], &["cat"]).is("WA", "");
    assert_eq!(folder.read("kept/cases/a/1.actual"), text);
}

#[test]
fn another_file_is_not_replaced_whatever_its_name_or_syntax() {
    let folder = Folder::with_one_case();
    for (flag, name, text) in [
        ("--junit", "cases/2.out", "<?xml version=\"1.0\"?>\n<answer/>"),
        ("--junit", "cases/2.out", "\n"),
        ("--html", "notes.html", "Ask about the limits"),
        ("--junit", "problem.xml", "\u{feff}<?xml version=\"1.0\"?>\n<problem/>"),
        ("--html", "statement.html", "<!DOCTYPE html><p>Add two numbers"),
        ("--json", "package.json", "{\"version\": \"1.0.0\"}"),
        ("--csv", "grades.csv", "name,grade\nana,10"),
    ] {
        folder.write("cases/2.in", "").write("cases/2.out", "").write(name, text);
        let write = || folder.run(&["judge", "cases", "--case=1", flag, name, "--", "cat"]);
        write().code(2).stderr(contains("is not such a report"));
        assert_eq!(folder.read(name), text);
        folder.write(name, "");
        write().success();
        write().success();
    }
}
