//! The HTML report, as a browser shows it.

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{ECHO, Folder, stdout, subject};

const MARKUP: &str = "<img src=x onerror=alert(1)></pre><script>alert(1)</script>";

/// Loads `report.html` in a frame of a phone's width, and returns what `probe` makes of it.
/// With no browser there is nothing to return, which is a failure in CI.
fn browse(folder: &Folder, frame: &str, is_dark: bool, probe: &str) -> Option<Value> {
    let runs = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|o| o.status.success())
    };
    let Some(browser) = ["google-chrome", "chromium", "chromium-browser"].into_iter().find(runs)
    else {
        assert!(std::env::var_os("CI").is_none(), "CI needs Chromium to test the HTML report");
        // Written past the test harness, which would swallow the message.
        let _ = io::stderr().write_all(b"skipped: no Chromium to test the HTML report in\n");
        return None;
    };
    let page = format!(
        "<!DOCTYPE html><script>function probe(frame) {{
            const page = frame.contentDocument, one = selector => page.querySelector(selector);
            const all = selector => [...page.querySelectorAll(selector)];
            const shown = selector => all(selector).filter(item => item.checkVisibility());
            const texts = items => items.map(item => item.textContent.trim());
            const fill = item => frame.contentWindow.getComputedStyle(item).backgroundColor
                .match(/\\d+/g).map(Number);
            let facts;
            try {{ facts = (() => {{ {probe} }})(); }} catch (error) {{ facts = String(error); }}
            document.body.textContent = 'facts=' + JSON.stringify(facts) + '=end';
        }}</script><iframe src=report.html width=360 height=640 {frame} onload=probe(this)></iframe>"
    );
    folder.write("probe.html", page);

    let mut command = assert_cmd::Command::new(browser);
    // Chromium's own sandbox cannot start as root, and the page is the test's.
    command.args(["--headless", "--no-sandbox", "--disable-gpu", "--no-first-run"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(["--disable-quic", "--disable-sync", "--allow-file-access-from-files"]);
    command.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!is_dark)));
    command.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    command.arg("--dump-dom").arg(folder.path("probe.html"));
    let dump = stdout(command.timeout(Duration::from_secs(120)).assert().success());
    let facts = dump.rsplit_once("facts=").and_then(|(_, rest)| rest.split_once("=end"));
    Some(serde_json::from_str(facts.unwrap().0).unwrap())
}

/// Grades a solution that prints its input.
fn write_report(folder: &Folder) {
    let echo = ["--", subject(), "read-all", "repeat", "exit", "0"];
    folder.run(&[&["judge", "cases", "--html", "report.html"][..], &echo].concat()).code(1);
}

#[test]
fn a_failure_is_shown_whole_and_as_text_with_no_script_in_either_colour_scheme() {
    let folder = Folder::with_one_case();
    let start = format!("\n\n{}{MARKUP}\n", "x\n".repeat(12));
    folder.case("2", format!("{start}1 24 5\n"), format!("{start}1 23 5\n"));
    write_report(&folder);
    let probe = "const [expected, actual] = [one('td.expected'), one('td.actual')];
        const isRed = ([red, green]) => red > green;
        return {
            dark: fill(page.body)[0] < 128,
            overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
            foreign: all('img, link, iframe, [src]').length + all('script').length - 1,
            bars: all('svg rect').filter(bar => bar.getBoundingClientRect().height > 0).length,
            input: shown('pre')[0].textContent.replace(/<.*>/, found => found.length),
            sideBySide: expected.offsetTop == actual.offsetTop,
            red: [expected, actual, ...all('mark')].map(fill).map(isRed),
            marked: texts(shown('mark')),
            rows: shown('details.cases tbody tr').length,
            deadControls: shown('button').length,
        };";
    for is_dark in [true, false] {
        let Some(facts) = browse(&folder, "sandbox=allow-same-origin", is_dark, probe) else {
            return;
        };
        let wanted = json!({
            "dark": is_dark, "overflows": false, "foreign": 0, "bars": 4,
            "input": format!("{start}1 24 5\n").replace(MARKUP, &MARKUP.len().to_string()),
            "sideBySide": true, "red": [false, true, false, true], "marked": ["23", "24"],
            "rows": 2, "deadControls": 0,
        });
        assert_eq!(facts, wanted);
    }
}

#[test]
fn many_cases_can_be_sorted_and_filtered_and_each_verdict_keeps_its_details() {
    let folder = Folder::new();
    for number in 1..=115 {
        // The passing cases differ in size, and so in time and memory.
        let input = "x".repeat(if number % 23 == 0 { number << 15 } else { 1 }) + "\n";
        folder.case(&number.to_string(), &input, if number % 23 == 0 { &input } else { "y\n" });
    }
    write_report(folder.write("cases/last.in", "x\n"));
    let probe = "const rows = () => all('details.cases tbody tr');
        const names = rows => rows.map(row => row.cells[0].children[1].textContent);
        const values = column => rows().map(row => Number(row.cells[column].dataset.value));
        const click = (selector, text) =>
            all(selector).find(button => button.textContent.startsWith(text)).click();
        const order = list => list[0] == list.at(-1) ? 'flat'
            : list.every((value, at) => !at || list[at - 1] >= value) ? 'down'
            : list.every((value, at) => !at || list[at - 1] <= value) ? 'up' : 'mixed';
        const sorted = (header, column) => (click('.cases th button', header), order(values(column)));
        const facts = { filters: texts(shown('.filter button')) };

        facts.orders = [sorted('Memory', 2), sorted('Memory', 2), sorted('CPU', 1)];
        click('.filter button', 'AC');
        const passing = names(shown('details.cases tbody tr'));
        facts.namesSlowest = one('.facts b').textContent == passing[0];
        facts.failuresBesidePassing = shown('details.case').length;
        click('.cases th button', 'Case');
        facts.passing = names(shown('details.cases tbody tr'));
        click('.filter button', 'MISSING');
        facts.missing = texts(shown('details.case summary .verdict'));
        all('details.cases a')[9].click();
        facts.followed = [all('details.case')[9].open, shown('details.case').length];
        return facts;";
    let Some(facts) = browse(&folder, "", false, probe) else { return };
    let wanted = json!({
        "filters": ["All 116", "AC 5", "WA 110", "MISSING 1"],
        "orders": ["down", "up", "down"], "namesSlowest": true, "failuresBesidePassing": 0,
        "passing": ["23", "46", "69", "92", "115"], "missing": ["MISSING"],
        "followed": [true, 100],
    });
    assert_eq!(facts, wanted);
}

#[test]
fn verify_shows_solutions_by_groups_with_their_scores() {
    let folder = Folder::workspace();
    let settings = "[package.metadata.judge]\ngroups = { small = 30, large = 70 }";
    let printing = |word| format!("fn main() {{ println!(\"{word}\") }}");
    folder.problem("p", ECHO, settings);
    folder.write("problems/p/solutions/accepted/bold.rs", printing("large"));
    folder.write("problems/p/solutions/wrong_answer/meek.rs", printing("small"));
    for (group, number) in ["small", "large"].iter().flat_map(|g| (1..=13).map(move |n| (g, n))) {
        folder.case(&format!("p/{group}/{number}"), group, group);
    }
    folder.run(&["verify", "--html", "report.html"]).code(1);
    let probe = "const facts = {
            rows: all('.matrix tr').map(row => texts([...row.cells]).slice(0, 4).join()),
            alarms: texts(all('.cell.bad')),
            breach: one('li.bad').textContent,
        };
        const score = all('.matrix th button').find(button => button.textContent == 'Score');
        [score, score].forEach(button => button.click());
        facts.byScore = texts(all('.matrix a'));
        const before = shown('details.case').length;
        all('.matrix a')[1].click();
        facts.details = [before, shown('details.case').length];
        facts.score = shown('.facts')[0].textContent.split('.')[0];
        facts.overflows = page.documentElement.scrollWidth > page.documentElement.clientWidth;
        return facts;";
    let Some(mut facts) = browse(&folder, "", false, probe) else { return };
    let breach = facts["breach"].take();
    assert!(
        breach.as_str().unwrap().starts_with("accepted/bold.rs is not as declared"),
        "{breach}"
    );
    let wanted = json!({
        "rows": [
            "Solution,large,small,Score",
            "ok src/main.rs,AC,AC,100/100",
            "FAIL accepted/bold.rs,AC,WA 13/13,70/100",
            "ok wrong_answer/meek.rs,WA 13/13,AC,30/100",
        ],
        "score": "Score: 70/100 (large 70/70, small 0/30)",
        "alarms": ["WA 13/13"], "breach": null, "details": [0, 12], "overflows": false,
        "byScore": ["wrong_answer/meek.rs", "accepted/bold.rs", "src/main.rs"],
    });
    assert_eq!(facts, wanted);
}
