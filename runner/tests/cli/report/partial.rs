//! Runs that do not grade every case.

use crate::support::{ECHO, Folder};

#[test]
fn cases_that_lazy_left_out_have_no_result_in_any_report_and_shift_no_other() {
    let folder = Folder::workspace();
    let settings = "[package.metadata.judge]\ngroups = { a = 30, b = 70 }";
    folder.problem("p", ECHO, settings);
    folder.case("p/a/1", "x", "y").case("p/a/2", "x", "x");
    folder.case("p/b/1", "x", "x").case("p/b/2", "x", "z").case("p/b/3", "x", "x");
    let graded = folder.grade(&["test", "--lazy", "--csv=table", "--junit=xml", "--html=page"]);
    assert_eq!(graded.verdicts(), ["p/a/1 WA", "p/b/1 AC", "p/b/2 WA"]);
    assert_eq!(graded.shows("2 not run").json["not_run"], 2);
    assert!(folder.read("table").contains(",WA,1,5,0,100,"));
    for report in [folder.read("xml"), folder.read("page")] {
        assert!(report.contains("--case b/2") && !report.contains("a/2"), "{report}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_shows_what_is_known_so_far_and_writes_no_report() {
    let folder = Folder::new();
    folder.case("1", "0\n", "0\n").case("2", "0\n", "1\n").case("3", "20\n", "20\n");
    let script = "read seconds; echo $seconds; exec sleep $seconds";
    let flags = ["judge", "cases", "-j1", "--time-limit=30s", "--json=report.json"];
    let mut runner = folder.start(&[&flags[..], &["--", "sh", "-c", script]].concat());
    runner.until("rerun:");
    runner.interrupt();
    let shown = runner.until("no report was written");
    assert!(shown.contains("FAIL cases  1/3 passed"), "{shown}");
    assert!(shown.contains("interrupted; so far 1 of 2 cases passed (1 WA); 1 not run"), "{shown}");
    assert!(!folder.path("report.json").exists());
}
