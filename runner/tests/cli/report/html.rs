//! The HTML report, as a browser shows it.

use serde_json::json;

use super::browser::{PHONE, View, browse};
use crate::support::{Folder, subject};

const MARKUP: &str = "<img src=x onerror=alert(1)></pre><script>alert(1)</script>";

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
            overflows: overflows(),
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
        let view = View { runs_scripts: false, is_dark, ..PHONE };
        let Some(facts) = browse(&folder, &view, probe) else { return };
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
    let Some(facts) = browse(&folder, &PHONE, probe) else { return };
    let wanted = json!({
        "filters": ["All 116", "AC 5", "WA 110", "MISSING 1"],
        "orders": ["down", "up", "down"], "namesSlowest": true, "failuresBesidePassing": 0,
        "passing": ["23", "46", "69", "92", "115"], "missing": ["MISSING"],
        "followed": [true, 100],
    });
    assert_eq!(facts, wanted);
}
