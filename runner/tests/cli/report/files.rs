//! Which files a report may replace, and how.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::support::Folder;

fn write(folder: &Folder, flag: &str, path: &str) -> Assert {
    folder.run(&["judge", "cases", "--case=1", flag, path, "--", "cat"])
}

fn forget_what_was_written(folder: &Folder) {
    fs::remove_file(folder.path(".cache/written-reports")).unwrap();
}

#[test]
fn an_untouched_report_is_replaced_wherever_it_has_gone_and_an_edited_one_is_refused() {
    let folder = Folder::with_one_case();
    for (flag, passed) in
        [("--csv", ",AC,"), ("--json", "\"AC\""), ("--junit", "\"0\""), ("--html", "passed")]
    {
        let (path, moved) = (format!("new/{}", &flag[2..]), format!("new/moved{flag}"));
        write(&folder, flag, &path).success();
        write(&folder, flag, &path).success().stderr("");
        let report = folder.read(&path);
        write(folder.write(&moved, &report), flag, &moved).success().stderr("");

        for edited in [report.replace(passed, "changed"), report.clone() + "a row of mine\r\n"] {
            write(folder.write(&path, &edited), flag, &path).code(2).stderr(contains("edited"));
            assert_eq!(folder.read(&path), edited);
        }
    }
    assert_eq!(folder.files_in("new").len(), 8);
}

#[test]
fn a_table_that_is_not_known_to_be_untouched_is_kept_beside_the_new_one() {
    let folder = Folder::with_one_case();
    write(&folder, "--csv", "grades.csv").success();
    let table = folder.read("grades.csv");
    for (grade, copy) in [("WA", "grades.old.csv"), ("RE", "grades.old-2.csv")] {
        forget_what_was_written(&folder);
        let edited = table.replace("AC", grade);
        folder.write("grades.csv", &edited);
        write(&folder, "--csv", "grades.csv").success().stderr(contains(format!("kept as {copy}")));
        assert_eq!(folder.read(copy), edited);
        assert!(folder.read("grades.csv").contains(",AC,"));
    }
    folder.write("copied.csv", table.replace("\r\n", ",comment\r\n"));
    write(&folder, "--csv", "copied.csv").code(2).stderr(contains("is not such a report"));
}

#[test]
fn a_report_that_the_ledger_does_not_know_is_kept_unless_its_seal_shows_it_untouched() {
    let folder = Folder::with_one_case();
    for (flag, passed) in [("--json", "\"AC\""), ("--junit", "\"0\""), ("--html", "passed")] {
        let path = format!("out/{flag}");
        write(&folder, flag, &path).success();
        forget_what_was_written(&folder);
        write(&folder, flag, &path).success().stderr("");

        forget_what_was_written(&folder);
        let edited = folder.read(&path).replace(passed, "changed");
        write(folder.write(&path, &edited), flag, &path).success().stderr(contains("is kept as"));
        assert_eq!(folder.read(&format!("{path}.old")), edited);
    }
    assert_eq!(folder.files_in("out").len(), 6);
    let sealed: serde_json::Value = serde_json::from_str(&folder.read("out/--json")).unwrap();
    assert_eq!(sealed["problems"][0]["verdict"], "AC");
}

#[test]
fn a_page_of_the_first_release_is_kept_beside_the_new_one() {
    let page = r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>1 case passed</title><style>:root {
  color-scheme: light dark;
  --page: #fff; --panel: #f5f7f9; --rule: #d9dee4; --text: #1c2127; --note: #5b6571;"#;
    let folder = Folder::with_one_case();
    write(folder.write("page.html", page), "--html", "page.html").success();
    assert_eq!(folder.read("page.old.html"), page);
}

#[test]
fn another_file_is_not_replaced_whatever_its_name_or_syntax() {
    let folder = Folder::with_one_case();
    let policy = r#"<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"#;
    let strangers =
        format!(r#"<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">{policy}<p>Mine"#);
    for (flag, name, text) in [
        ("--junit", "answer.xml", "<?xml version=\"1.0\"?>\n<answer/>"),
        ("--junit", "blank", "\n"),
        ("--html", "notes.html", "Ask about the limits"),
        ("--junit", "problem.xml", "\u{feff}<?xml version=\"1.0\"?>\n<problem/>"),
        ("--html", "statement.html", "<!DOCTYPE html><p>Add two numbers"),
        ("--html", "mine.html", &strangers),
        ("--json", "package.json", "{\"version\": \"1.0.0\"}"),
        ("--csv", "grades.csv", "name,grade\nana,10"),
    ] {
        write(folder.write(name, text), flag, name)
            .code(2)
            .stderr(contains("is not such a report"));
        assert_eq!(folder.read(name), text);
        write(folder.write(name, ""), flag, name).success();
    }
}

#[test]
fn a_report_never_takes_the_place_of_a_case_even_an_empty_or_a_missing_one() {
    let folder = Folder::with_one_case();
    write(&folder, "--json", "report").success();
    folder.case("empty", "", "").case("json", "", folder.read("report"));
    folder.write("cases/new.in", "").write("cases/in/a.txt", "").write("cases/out/a.txt", "");
    folder.write("elsewhere/1.in", "").write("elsewhere/1.out", "");
    let cases = ["1.out", "empty.in", "empty.out", "json.out", "new.out", "out/a.txt"];
    for path in cases.map(|case| format!("cases/{case}")).iter().chain([&"elsewhere/1.out".into()])
    {
        let before = fs::read(folder.path(path)).ok();
        write(&folder, "--json", path).code(2).stdout("").stderr(contains("give another name"));
        assert_eq!(fs::read(folder.path(path)).ok(), before);
    }
}

#[test]
fn an_empty_case_is_safe_in_folders_of_inputs_and_outputs_that_the_run_does_not_load() {
    let folder = Folder::with_one_case();
    for pair in
        [["a/in/1.txt", "a/out/1.txt"], ["b/input/big/input2.txt", "b/output/big/output2.txt"]]
    {
        folder.write(pair[0], "").write(pair[1], "");
        for path in pair {
            write(&folder, "--json", path).code(2).stderr(contains("give another name"));
            assert_eq!(folder.read(path), "");
        }
    }
    write(folder.write("a/out/report.txt", ""), "--json", "a/out/report.txt").success();
}

#[cfg(unix)]
#[test]
fn a_report_takes_the_old_files_place_whole_through_a_link_and_goes_straight_into_a_stream() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::with_one_case();
    let real = folder.path("out/real.csv");
    symlink("out/real.csv", folder.path("link.csv")).unwrap();
    write(&folder, "--csv", "link.csv").success();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    let (reader, before) = (fs::File::open(&real).unwrap(), folder.read("out/real.csv"));
    write(folder.case("1", "a", "b"), "--csv", "link.csv").code(1);
    assert_eq!(std::io::read_to_string(reader).unwrap(), before);
    assert!(folder.read("out/real.csv").contains(",WA,"));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(folder.files_in("out"), ["real.csv"]);

    write(&folder, "--csv", "/dev/stdout").code(1).stdout(contains("cases,cat,WA,"));
    write(&folder, "--csv", "/dev/null").code(1).stderr("");
}

#[cfg(unix)]
#[test]
fn what_is_saved_into_a_report_during_the_run_is_kept() {
    let folder = Folder::with_one_case();
    let edit = format!("echo mine > '{}'; cat", folder.path("table.csv").display());
    folder.judge_shell(&["--csv=table.csv"], &edit).is("AC", "").shows("kept as table.old.csv");
    assert_eq!(folder.read("table.old.csv"), "mine\n");
}
