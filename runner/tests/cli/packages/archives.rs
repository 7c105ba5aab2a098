use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const FILES: [(&str, &str); 4] = [
    ("x/problem.yaml", LIMIT),
    ("x/data/secret/a/1.in", "1\n"),
    ("x/data/secret/a/1.ans", "1\n"),
    ("__MACOSX/x/._problem.yaml", ""),
];

fn zip(files: &[(&str, &str)], links: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    for (name, target) in links {
        archive.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn judge(zip: Vec<u8>) -> Graded {
    let folder = Folder::new();
    let graded = folder.write("p.zip", zip).grade(&["judge", "p.zip", "--", "cat"]);
    assert_eq!(folder.temporary_folders(), 0);
    graded
}

#[test]
fn a_zip_is_judged_as_its_folder_with_links_to_files_and_folders() {
    let links = [
        ("x/data/secret/c", "b"),
        ("x/data/secret/b/1.in", "../a/1.in"),
        ("x/data/secret/b/1.ans", "1.in"),
    ];
    let graded = judge(zip(&FILES, &links));
    assert_eq!(
        graded.verdicts(),
        ["a", "b", "c"].map(|group| format!("p/data/secret/{group}/1 AC"))
    );
}

#[test]
fn a_zip_of_plain_cases_is_judged_too() {
    let graded = judge(zip(&[("P1_ca/sample.inp", "1\n"), ("P1_ca/sample.cor", "1\n")], &[]));
    assert_eq!(graded.verdicts(), ["p/sample AC"]);
}

#[test]
fn a_message_names_the_file_inside_the_zip() {
    let graded = judge(zip(&[("problem.yaml", "tpye: 1"), ("data/secret/1.in", "")], &[]));
    graded.is_refused("problem.yaml:1: `tpye`");
    assert!(graded.errors()[0].contains("p.zip"));
}

#[test]
fn nothing_in_a_zip_may_lead_outside_it_or_in_a_circle() {
    judge(zip(&[("../a.c", "")], &[])).is_refused("../a.c leads outside it");
    for target in ["../../../../../a.c", "/a.c"] {
        judge(zip(&FILES, &[("x/data/secret/2.in", target)]))
            .is_refused("a link that leads outside");
    }
    judge(zip(&FILES, &[("x/data/secret/again", "..")])).is_refused("leads nowhere");
}

#[test]
fn a_zip_that_says_it_is_too_large_or_is_larger_than_it_says_is_refused() {
    for (size, cause) in
        [(2u32 << 30, "and the limit is 1 GiB"), (3, "cannot unpack x/problem.yaml")]
    {
        let mut bytes = zip(&FILES, &[]);
        let directory = bytes.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
        bytes[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        judge(bytes).is_refused(cause);
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_followed_only_inside_the_package() {
    use std::os::unix::fs::symlink;

    let folder = kattis(LIMIT, &["secret/1"]);
    symlink("secret", folder.path("p/data/sample")).unwrap();
    assert_eq!(folder.submit(&printing("n"), &[]).codes(), "AC AC");
    folder.write("p/shared/a.c", printing("n")).write("p/submissions/accepted/linked/README", "");
    symlink("../../../shared/a.c", folder.path("p/submissions/accepted/linked/a.c")).unwrap();
    assert_eq!(folder.verify().is("AC", "").codes(), "AC AC");
    std::fs::create_dir(folder.path("p/input_validators")).unwrap();
    symlink(folder.path("a.c"), folder.path("p/input_validators/v.c")).unwrap();
    folder.submit(&printing("n"), &[]).is("AC", "");
    folder
        .write("p/submissions/accepted/a.c", printing("n"))
        .verify()
        .is_refused("v.c: it leads outside");
    symlink(folder.path("a.c"), folder.path("p/data/secret/2.in")).unwrap();
    folder.submit(&printing("n"), &[]).is_refused("2.in: it leads outside the package");
}
