//! `runner import`

use std::io::{Cursor, Write};

use predicates::prelude::*;
use predicates::str::contains;
use zip::write::SimpleFileOptions;

use crate::support::{ECHO, Folder};

fn workspace() -> Folder {
    let folder = Folder::workspace();
    folder.problem("p", ECHO, "");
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
