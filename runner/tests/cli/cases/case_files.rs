//! Case files as people save them, and the comparison settings.

use crate::support::Folder;

/// One text in each of the ways that editors and PowerShell save it.
fn savings() -> Vec<Vec<u8>> {
    let utf16 = "\u{feff}1 ò\r\n2\r\n".encode_utf16();
    let mut all = ["1 ò\r\n2\r\n", "\u{feff}1 ò\n2\n", "1 ò\n2"].map(Vec::from).to_vec();
    all.push(utf16.clone().flat_map(u16::to_le_bytes).collect());
    all.push(utf16.flat_map(u16::to_be_bytes).collect());
    all
}

fn folder_of_savings() -> Folder {
    let folder = Folder::new();
    for (number, saved) in savings().iter().enumerate() {
        folder.case(&number.to_string(), saved, saved);
    }
    folder.write("clean", "1 ò\n2\n");
    folder
}

#[cfg(unix)]
#[test]
fn the_solution_and_the_checker_get_clean_files_however_they_were_saved() {
    let folder = folder_of_savings();
    folder
        .script("sol", "cmp - \"$1\" && cat \"$1\"")
        .script("check", "cmp $2 $1 && cmp $3 $1 && cmp $4 $1");
    for flags in [&[][..], &["--compare=tokens"], &["--checker=./check clean"]] {
        folder.judge(flags, &["./sol", "clean"]).is("AC", "");
    }
    assert_eq!(std::fs::read(folder.path("cases/3.in")).unwrap(), savings()[3]);
}

#[test]
fn exact_comparison_cleans_nothing() {
    let folder = folder_of_savings();
    folder.judge(&["--compare=exact"], &["cat"]).is("AC", "");
    folder.judge(&["--compare=exact"], &["cat", "clean"]).is("WA", "");
}

#[test]
fn a_file_that_is_broken_utf16_is_je() {
    let folder = Folder::new();
    folder.case("1", b"\xff\xfe1", "1").judge(&[], &["cat"]).is("JE", "save it as UTF-8");
}

#[test]
fn each_comparison_accepts_what_it_should_and_no_more() {
    let table: [(&[&str], &str, &str, &str); 16] = [
        (&[], "a b\n", "a b \t\n\n\n", "AC"),
        (&[], "a b\n", "a  b\n", "WA"),
        (&[], "a\nb\n", "a\n\nb\n", "WA"),
        (&[], "a\n", " a\n", "WA"),
        (&[], "", "\n", "AC"),
        (&["--compare=tokens"], "a b\n", "\n a\n\tb", "AC"),
        (&["--compare=tokens"], "a b\n", "ab\n", "WA"),
        (&["--compare=exact"], "a\n", "a \n", "WA"),
        (&["--ignore-case"], "Yes\n", "YES\n", "AC"),
        (&["--ignore-case"], "ò\n", "Ò\n", "WA"),
        (&["--float-tolerance=1e-3"], "x 1000 0\n", "x\n1000.9 0.0009\n", "AC"),
        (&["--float-tolerance=1e-3"], "x 1\n", "y 1\n", "WA"),
        (&["--float-tolerance=1e-3"], "1\n", "nan\n", "WA"),
        (&["--float-abs-tolerance=1e-3"], "1000\n", "1000.9\n", "WA"),
        (&["--float-rel-tolerance=1e-3"], "0\n", "0.0009\n", "WA"),
        (&["--float-rel-tolerance=1e-3"], "1000\n", "1.0009e3\n", "AC"),
    ];
    for (flags, expected, printed, verdict) in table {
        Folder::new().case("1", printed, expected).judge(flags, &["cat"]).is(verdict, "");
    }
}

#[test]
fn output_that_is_not_utf8_is_compared_as_bytes() {
    let folder = Folder::new();
    folder.case("1", b"a\xff\n", b"a\xff\n").judge(&[], &["cat"]).is("AC", "");
    folder
        .case("1", b"a\xfe\n", b"a\xff\n")
        .judge(&[], &["cat"])
        .is("WA", r#""a\xff", found "a\xfe""#);
}

#[cfg(unix)]
#[test]
fn bless_writes_only_what_is_missing_and_only_from_a_clean_run() {
    let folder = Folder::new();
    folder.case("old", "new\n", "old\n").write("cases/crash.in", "crash\n");
    folder.write("cases/fresh.in", "a\n").write("cases/jutge.inp", "b\n");
    let script = "read word; echo $word; [ $word != crash ]";
    let verdicts =
        |flags| folder.judge_shell(flags, script).verdicts().join(", ").replace("cases/", "");

    assert_eq!(verdicts(&[]), "crash RE, fresh MISSING, jutge MISSING, old WA");
    assert_eq!(verdicts(&["--bless"]), "crash RE, fresh AC, jutge AC, old WA");
    let written =
        ["fresh.out", "jutge.cor", "old.out"].map(|name| folder.read(&format!("cases/{name}")));
    assert_eq!(written, ["a\n", "b\n", "old\n"]);
    assert_eq!(folder.files_in("cases").len(), 7);
}
