//! The page of a class and of `verify`, as a browser shows it.

use serde_json::json;

use super::browser::{PHONE, SCREEN, View, browse};
use crate::support::{ECHO, Folder, stdout};

const LONG_NAME: &str = "Maria de los Angeles Fernandez Villaverde_1234567_assignsubmission_file";

/// Prints the number that it reads, unless `mistake` does something else first.
fn echo_in_c(mistake: &str) -> String {
    format!(
        "#include <stdio.h>\n\
         int main(void) {{ int n; if (scanf(\"%d\", &n) != 1) return 1; {mistake} printf(\"%d\\n\", n); }}\n"
    )
}

#[test]
fn a_class_of_30_on_25_cases_shows_what_it_got_wrong_on_a_screen_and_on_paper() {
    let folder = Folder::new();
    for number in 1..=25 {
        folder.case(&format!("case-{number}"), format!("{number}\n"), format!("{number}\n"));
    }
    let mut sources = Vec::from_iter((1..30).map(|number| format!("student{number}.c")));
    sources.push(format!("{LONG_NAME}.c"));
    for (index, source) in sources.iter().enumerate() {
        let mistake = match index {
            0..17 => "if (n == 7) n = 0;",
            17 => "if (n == 2) return 3; if (n >= 7 && n <= 9) n = 0;",
            18 => "does not compile",
            _ => "",
        };
        folder.write(source, echo_in_c(mistake));
    }
    let mut judge = folder.runner(&["judge", "cases", "--html", "report.html"]);
    let terminal = stdout(judge.args(&sources).assert().code(1));
    let most_failed =
        "case-7 by 18, case-2 by 1, case-8 by 1, case-9 by 1, of 29 solutions that ran";
    assert!(terminal.contains(&format!("\nmost failed: {most_failed}\n")), "{terminal}");

    let probe = "const edge = () => page.documentElement.clientWidth;
        const isInView = cell => {
            const box = cell.getBoundingClientRect();
            return box.left >= 0 && box.right <= edge();
        };
        const cellsOf = row => texts([...row.querySelectorAll('.cell')]).slice(0, 9).join(' ');
        const facts = {
            mostFailed: one('.most-failed').textContent,
            counts: cellsOf(one('.wide tfoot tr')),
            mixed: cellsOf(all('.wide tbody tr')[17]),
            linked: texts(shown('details.case[open] .verdict')),
            onScreen: shown('.matrix tbody .cell, .matrix tbody .total').filter(isInView).length,
        };
        frame.width = 800;
        one('.wide').scrollLeft = 9999;
        facts.scrolled = one('.wide').scrollLeft > 0;
        facts.kept = shown('.wide tbody .name, .wide tbody .total').filter(isInView).length;
        putOnPaper();
        facts.onPaper = shown('.on-paper tbody .cell, .on-paper tbody .total').filter(isInView).length;
        facts.overflows = overflows();
        return facts;";
    // The address is that of a link to the fourth failure of one student, as after a reload.
    let view = View { address: "report.html#cases-17-8", ..SCREEN };
    let Some(facts) = browse(&folder, &view, probe) else { return };
    let wanted = json!({
        "mostFailed": format!("Most failed: {most_failed}."),
        "counts": "0 1 0 0 0 0 18 1 1",
        "mixed": "AC RE AC AC AC AC WA WA WA",
        "linked": ["RE", "WA", "WA", "WA"],
        "onScreen": 30 * 26, "scrolled": true, "kept": 30 * 2, "onPaper": 30 * 26,
        "overflows": false,
    });
    assert_eq!(facts, wanted);
}

#[test]
fn verify_shows_scores_and_warnings_and_opens_on_the_case_that_broke_a_label() {
    let folder = Folder::workspace();
    folder.problem("p", ECHO, "[package.metadata.judge]\ngroups = { large = 70, small = 30 }");
    for number in 1..=26 {
        let group = if number <= 13 { "large" } else { "small" };
        folder.case(&format!("p/{group}/{number}"), format!("{number}\n"), format!("{number}\n"));
    }
    let crashes_last = echo_in_c("if (n == 26) return 3; if (n > 13) n = 0;");
    folder.write("problems/p/solutions/wrong_answer/bold.c", crashes_last);
    folder.write("problems/p/solutions/wrong_answer/meek.c", echo_in_c("if (n <= 13) n = 0;"));
    let terminal = stdout(folder.run(&["verify", "--html", "report.html"]).code(1));
    assert!(terminal.contains(" WA 12+RE 1/13 "), "{terminal}");

    let probe = "const facts = {
            rows: all('.wide tbody tr').map(row => texts([...row.cells]).slice(0, 4).join()),
            alarms: texts(all('.wide .cell.bad')),
            breach: one('li.bad').textContent,
            warns: texts(shown('p.warning')).some(text => text.includes('no input validator')),
            opened: texts(shown('details.case[open] summary .verdict')),
            details: shown('details.case').length,
            score: shown('.facts')[0].textContent.split('.')[0],
            overflows: overflows(),
        };
        const score = all('.matrix th button').find(button => button.textContent == 'Score');
        [score, score].forEach(button => button.click());
        facts.byScore = texts(all('.wide .name a'));
        all('.wide .name a')[0].click();
        facts.detailsAfterClick = shown('details.case').length;
        return facts;";
    let Some(facts) = browse(&folder, &PHONE, probe) else { return };
    let wanted = json!({
        "rows": [
            "ok src/main.rs,26/26,100/100,AC",
            "FAIL wrong_answer/bold.c,13/26,70/100,AC",
            "ok wrong_answer/meek.c,13/26,30/100,WA",
        ],
        "alarms": ["RE"],
        "breach": "wrong_answer/bold.c is not as declared: \
                   RE on small/26, which `wrong_answer` does not permit",
        "warns": true, "opened": ["RE"], "details": 12, "detailsAfterClick": 24,
        "score": "Score: 70/100 (large 70/70, small 0/30)", "overflows": false,
        "byScore": ["wrong_answer/meek.c", "wrong_answer/bold.c", "src/main.rs"],
    });
    assert_eq!(facts, wanted);
}
