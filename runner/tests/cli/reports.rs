//! JSON, JUnit, HTML and GitHub Actions.

use std::process::Command;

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

#[test]
fn json() {
    assert_report!(report(&mixed(), "--json"));
}

#[test]
fn junit() {
    let xml = report(&mixed(), "--junit");
    let mut reader = quick_xml::Reader::from_str(&xml);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
    assert!(xml.chars().all(|c| c == '\n' || (' '..'\u{fffe}').contains(&c)), "not allowed in XML");
    assert_report!(xml);
}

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

/// Loads the page in a frame of a phone's width, and describes what the browser made of it.
const PROBE: &str = r#"<!DOCTYPE html><iframe src="report.html" width="360" height="640" onload="
    const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
    all('details').forEach(details => details.open = true);
    const background = this.contentWindow.getComputedStyle(page.body).backgroundColor;
    document.body.textContent = 'facts:' + JSON.stringify({
        dark: Number(background.match(/\d+/)[0]) < 128,
        overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
        foreign: all('img, script, link, iframe').length,
        bars: all('svg rect').filter(bar => bar.getBoundingClientRect().height > 0).length,
        sideBySide: all('td.expected')[0].offsetTop == all('td.actual')[0].offsetTop,
        markupIsText: all('td.actual')[0].textContent.startsWith('\x3cimg src=x'),
    }) + ':end'"></iframe>"#;

#[test]
fn the_html_page_works_in_a_browser() {
    let runs = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|o| o.status.success())
    };
    let Some(browser) = ["google-chrome", "chromium", "chromium-browser"].into_iter().find(runs)
    else {
        // Written past the test harness, which would swallow the message.
        let _ = std::io::Write::write_all(
            &mut std::io::stderr(),
            b"skipped: no Chromium to test the HTML report in\n",
        );
        return;
    };
    let folder = mixed();
    folder.write("report.html", report(&folder, "--html")).write("probe.html", PROBE);
    let is_root = std::os::unix::fs::MetadataExt::uid(&folder.path("").metadata().unwrap()) == 0;

    for (scheme, dark) in [(0, true), (1, false)] {
        let mut command = assert_cmd::Command::new(browser);
        command.args([
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command
            .args(["--allow-file-access-from-files", "--dump-dom"])
            .args(is_root.then_some("--no-sandbox"));
        command.arg(format!("--blink-settings=preferredColorScheme={scheme}"));
        command.arg(format!("--user-data-dir={}", folder.path("profile").display()));
        command.arg(format!("file://{}", folder.path("probe.html").display()));
        let page = stdout(command.timeout(std::time::Duration::from_secs(120)).assert().success());
        let facts =
            page.split_once("facts:").and_then(|(_, rest)| rest.split_once(":end")).unwrap().0;
        let wanted = serde_json::json!({
            "dark": dark, "overflows": false, "foreign": 0, "bars": 4,
            "sideBySide": true, "markupIsText": true,
        });
        assert_eq!(serde_json::from_str::<serde_json::Value>(facts).unwrap(), wanted);
    }
}

#[test]
fn another_document_in_the_same_syntax_is_not_replaced() {
    let folder = Folder::with_one_case();
    for (flag, name, text) in [
        ("--junit", "cases/2.out", "<?xml version=\"1.0\"?>\n<answer/>"),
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
