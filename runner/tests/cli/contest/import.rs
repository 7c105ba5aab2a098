//! `runner import`

use std::io::{Cursor, Write};

use predicates::prelude::*;
use predicates::str::contains;
use zip::write::SimpleFileOptions;

use crate::support::{Folder, stdout};

/// It has no crate, since asking cargo about one would take longer than the import.
fn workspace() -> Folder {
    let folder = Folder::new();
    folder.write("judge.toml", "").write("problems/p/main.c", "");
    folder
}

/// An archive in which each file holds its own name.
fn zip(names: &[&str]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in names {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(name.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_layout_is_read_from_a_zip_and_from_a_folder() {
    let table: [(&str, &str, &str, &[&str]); 10] = [
        ("1", "1.in", "1.out", &["__MACOSX/._1.in", ".DS_Store"]),
        ("1", "milk/I.1", "milk/O.1", &[]),
        ("sample", "P1_ca/sample.inp", "P1_ca/sample.cor", &["P1_ca/problem.pdf"]),
        (
            "secret/g/a",
            "x/data/secret/g/a.in",
            "x/data/secret/g/a.ans",
            &["x/data/invalid_output/a.in", "x/data/invalid_output/a.ans"],
        ),
        (
            "01",
            "tests/01",
            "tests/01.a",
            &["files/tests/checker-tests/01", "files/tests/checker-tests/01.a"],
        ),
        ("hand_1", "A/in/hand_1.txt", "A/out/hand_1.txt", &["A/Thumbs.db"]),
        ("00", "input/input00.txt", "output/output00.txt", &[]),
        ("c", "input/c.in", "input/c.out", &[]),
        ("b", "in/b.in", "out/b.in", &[]),
        ("sample-1", "test/sample-1.in", "test/sample-1.out", &["main.cpp"]),
    ];
    for (name, input, expected, others) in table {
        for source in ["tests.zip", "unpacked"] {
            let (folder, files) = (workspace(), [&[input, expected], others].concat());
            folder.write("tests.zip", zip(&files));
            for file in files {
                folder.write(&format!("unpacked/{file}"), file);
            }
            folder
                .run(&["import", "p", source])
                .success()
                .stdout(contains(format!("added: {name}\n")));
            let stored = [format!("{name}.in"), format!("{name}.out")];
            assert_eq!(folder.files_in("cases/p"), stored);
            assert_eq!(
                stored.map(|file| folder.read(&format!("cases/p/{file}"))),
                [input, expected]
            );
        }
    }
}

#[test]
fn a_different_case_keeps_its_name_and_importing_twice_adds_nothing() {
    let folder = workspace();
    folder.write("cases/p/1.in", "mine").write("cases/p/1.ans", "mine too");
    folder.write("tests.zip", zip(&["1.in", "1.out"]));
    folder.run(&["import", "p", "tests.zip"]).success().stdout(contains("so this one is 1-2"));
    folder.run(&["import", "p", "tests.zip"]).success().stdout(contains("imported 0 cases"));
    assert_eq!(folder.files_in("cases/p"), ["1-2.in", "1-2.out", "1.ans", "1.in"]);
    assert_eq!(folder.read("cases/p/1.in"), "mine");
}

#[test]
fn what_cannot_be_paired_or_leads_outside_is_named_and_left() {
    let folder = workspace();
    let outside =
        ["../up.in", "../up.out", "/root.in", "/root.out", r"a\..\..\b.in", r"a\..\..\b.out"];
    folder.write("tests.zip", zip(&[&["1.in", "1.out", "2.in", "3.out"], &outside[..]].concat()));
    let said = contains("2.in: could not pair").and(contains("3.out: could not pair"));
    folder
        .run(&["import", "p", "tests.zip"])
        .success()
        .stdout(said.and(contains("../up.in: its path leads")));
    assert_eq!(folder.files_in("cases"), ["p/1.in", "p/1.out"]);
}

#[test]
fn an_archive_that_is_huge_damaged_or_empty_adds_nothing() {
    let folder = workspace();
    let good = zip(&["1.in", "1.out", "2.in", "2.out"]);
    let last_entry = good.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    let patched = |offset: usize, value: u32| {
        let mut archive = good.clone();
        archive[last_entry + offset..][..4].copy_from_slice(&value.to_le_bytes());
        archive
    };
    let (checksum, unpacked_size) = (16, 24);
    for (archive, cause) in [
        (patched(unpacked_size, 2 << 30), "the limit is 1 GiB"),
        (patched(unpacked_size, 1), "cannot read 2.out"),
        (patched(checksum, 0), "cannot read 2.out"),
        (b"text".to_vec(), "neither a zip archive nor a folder"),
        (zip(&["statement.pdf"]), "no cases in tests.zip"),
    ] {
        folder
            .write("tests.zip", archive)
            .run(&["import", "p", "tests.zip"])
            .code(2)
            .stderr(contains(cause));
        assert!(!folder.path("cases").exists());
    }
}

#[test]
fn copies_of_one_answer_are_one_and_answers_that_differ_are_refused() {
    let folder = workspace();
    for (name, text) in [("1.in", "i"), ("1.out", "a"), ("1.ans", "a"), ("2.in", "i")] {
        folder.write(&format!("from/{name}"), text);
    }
    folder.write("from/p.yml", "points: 100\n").write("from/2.out", "a").write("from/2.ans", "b");
    folder.run(&["import", "p", "from"]).success().stdout(contains("2.ans: could not pair"));
    assert_eq!(folder.files_in("cases"), ["p/1.in", "p/1.out"]);
}

#[test]
fn a_name_that_an_archive_holds_twice_is_reported_and_its_case_left() {
    let (folder, mut archive) = (workspace(), zip(&["1.in", "1.out", "2.in", "2.out", "9.out"]));
    let names = Vec::from_iter(memchr::memmem::find_iter(&archive, b"9.out"));
    for at in [names[0], names[names.len() - 1]] {
        archive[at] = b'2';
    }
    let said = contains("2.out: the archive has more than one file of this name");
    folder.write("tests.zip", archive).run(&["import", "p", "tests.zip"]).success().stdout(said);
    assert_eq!(folder.files_in("cases"), ["p/1.in", "p/1.out"]);
}

#[test]
fn an_import_that_cannot_finish_takes_back_what_it_added() {
    let folder = workspace();
    folder.write("cases/p/z", "a file where a folder is needed");
    folder.write("tests.zip", zip(&["1.in", "1.out", "a/1.in", "a/1.out", "z/1.in", "z/1.out"]));
    folder.run(&["import", "p", "tests.zip"]).code(2).stderr(contains("cannot write"));
    assert_eq!(std::fs::read_dir(folder.path("cases/p")).unwrap().count(), 1);
}

#[test]
fn names_that_windows_forbids_are_changed() {
    let folder = workspace();
    folder.write("tests.zip", zip(&["aux.in", "aux.out", "a?b.in", "a?b.out"]));
    folder.run(&["import", "p", "tests.zip"]).success();
    assert_eq!(folder.files_in("cases/p"), ["a_b.in", "a_b.out", "aux_.in", "aux_.out"]);
}

#[test]
fn inputs_alone_are_taken_where_no_answer_is_needed() {
    for (settings, taken) in [
        ("objective = 'max'", &["0000.in"][..]),
        ("checker-needs-answer = false", &["0000.in"]),
        ("", &[]),
    ] {
        for source in ["tools", "tools/in"] {
            let folder = workspace();
            folder.write("problems/p/judge.toml", format!("checker = 'true'\n{settings}"));
            folder.write("tools/in/0000.txt", "1\n").write("tools/seeds.txt", "0\n");
            folder.run(&["import", "p", source]).code(if taken.is_empty() { 2 } else { 0 });
            assert_eq!(folder.files_in("cases/p"), taken);
        }
    }
}

const SUITE: &str = "---
type: Batch
timelimit: 2s 500ms
match:
  Float:
    relative_error: ~
    absolute_error: 1e-9

cases:
  - name: sample1
    in: |
      1
      2 3
    out: |
      6
  - in: >
    out: \"007\\n\"
    timelimit: 9s
  - name: open
    in: x

extend:
  - type: Text
    path: \"./p\"
    in: /in/*.txt
    out: /out/*.txt
  - type: SystemTestCases
";

#[test]
fn a_cargo_compete_suite_gives_its_cases_and_names_what_it_does_not_give() {
    for (source, line_end) in [("testcases/p.yml", "\n"), ("testcases", "\r\n")] {
        let folder = workspace();
        folder.write("testcases/p.yml", SUITE.replace('\n', line_end));
        folder.write("testcases/p/in/sample1.txt", "i").write("testcases/p/out/sample1.txt", "o");
        let said = stdout(folder.run(&["import", "p", source]).success());
        for wanted in [
            "open.in: could not pair it: no expected output",
            "p.yml:18: `timelimit` is not taken",
            "p.yml:27: `extend` names cases that are not here",
            "time-limit = \"2.5s\"",
            "float-abs-tolerance = \"1e-9\"",
        ] {
            assert!(said.contains(wanted), "no {wanted:?} in:\n{said}");
        }
        let files = folder.files_in("cases/p").into_iter();
        let files = files.map(|name| format!("{name}={}", folder.read(&format!("cases/p/{name}"))));
        let wanted = "2.in= 2.out=007\n sample1-2.in=i sample1-2.out=o \
                      sample1.in=1\n2 3\n sample1.out=6\n";
        assert_eq!(Vec::from_iter(files).join(" "), wanted);
    }
}

#[test]
fn a_suite_that_is_broken_or_has_no_cases_is_refused_with_its_line() {
    for (suite, cause) in [
        ("type: Interactive\n", "a.yml:1: `type` is Interactive"),
        ("type: Batch\ncases:\n  - out: a\n", "a.yml:3: `cases` has a case with no `in`"),
        ("type: Batch\ncases:\n  - in: [1]\n", "a.yml:3: `in` must be a single value"),
        ("type: Batch\ncases: []\n", "holds no cases"),
        ("name: ci\n", "no cargo-compete suite"),
    ] {
        let folder = workspace();
        folder.write("a.yml", suite).run(&["import", "p", "a.yml"]).code(2).stderr(contains(cause));
    }
}

const PROB: &str = r#"{
    "name": "A. Sum", "interactive": false, "timeLimit": 1500, "memoryLimit": 256,
    "input": {"type": "file", "fileName": "sum.in"}, "output": {"type": "stdout"},
    "tests": [{"id": 7, "input": "4 4\n", "output": "8\n"}, {"id": 3, "input": "1", "output": ""}],
    "srcPath": "a.cpp", "customCheckerPath": "check.py"
}"#;

#[test]
fn a_cph_file_gives_its_cases_and_names_what_it_does_not_give() {
    let folder = workspace();
    folder.write(".cph/.a.cpp_0f.prob", format!("\u{feff}{}", PROB.replace('\n', "\r\n")));
    let said = stdout(folder.run(&["import", "p", ".cph/.a.cpp_0f.prob"]).success());
    for wanted in [
        "2.in: could not pair it: no expected output",
        "time-limit = \"1.5s\"",
        "input-file = \"sum.in\"",
        "`customCheckerPath` is not taken",
    ] {
        assert!(said.contains(wanted), "no {wanted:?} in:\n{said}");
    }
    assert!(!said.contains("memory-limit"), "the problem has that limit already");
    assert_eq!(folder.files_in("cases/p"), ["1.in", "1.out"]);
    assert_eq!([folder.read("cases/p/1.in"), folder.read("cases/p/1.out")], ["4 4\n", "8\n"]);

    for (text, cause) in [
        (PROB.replace("false", "true"), "it is interactive"),
        (PROB.replace("1500", "soon"), "at line 2"),
        (r#"{"tests": []}"#.to_owned(), "holds no cases"),
    ] {
        folder
            .write("a.prob", text)
            .run(&["import", "p", "a.prob"])
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
fn a_name_in_a_zip_is_utf8_or_else_in_the_formats_code_page() {
    let mut archive = zip(&["aXo.in", "aXo.out", "é.in", "é.out"]);
    for at in Vec::from_iter(memchr::memmem::find_iter(&archive, b"aXo.")) {
        let is_name = archive[at - 46.min(at)..].starts_with(b"PK\x01\x02");
        if is_name {
            archive[at + 1] = 0xa4;
        }
    }
    let folder = workspace();
    let imported = folder.write("tests.zip", archive).run(&["import", "p", "tests.zip"]);
    imported.success().stdout(contains("added: año, é"));
}

#[test]
fn a_workspace_without_cargo_takes_cases_where_its_setting_says_and_a_packages_limits() {
    let folder = Folder::new();
    folder
        .write("judge.toml", "cases-dir = 'problems/{name}/tests'")
        .write("problems/p/main.c", "");
    folder.write("package/problem.yaml", "limits:\n  time_limit: 3\n");
    folder.write("package/data/secret/1.in", "1\n").write("package/data/secret/1.ans", "1\n");
    folder.run(&["import", "p", "package"]).success();
    assert_eq!(folder.files_in("problems/p/tests"), ["secret/1.in", "secret/1.out"]);
    assert!(folder.read("problems/p/judge.toml").starts_with("time-limit = \"3s\""));
}
