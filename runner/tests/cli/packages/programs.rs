//! Which of a Kattis package's files are programs, and what they find when they run.

use super::*;

fn is_installed(program: &str) -> bool {
    std::process::Command::new(program).arg("--version").output().is_ok_and(|o| o.status.success())
}

#[test]
fn what_people_leave_beside_programs_is_not_run() {
    let folder = kattis(&format!("validation: custom\n{LIMIT}"), &["secret/1"]);
    folder.write("p/output_validators/v/v.c", output_validator("return n == in ? 42 : 43;"));
    folder.write("p/submissions/accepted/a.c", printing("n"));
    for name in [
        "output_validators/v.ctd.template",
        "output_validators/v/v copy.c",
        "input_validators/v.viva.template",
        "submissions/accepted/old.cpp.disabled",
        "submissions/accepted/A.class",
        "submissions/accepted/a (1).c",
        "submissions/accepted/notes.odt",
    ] {
        folder.write(&format!("p/{name}"), "?");
    }
    let graded = folder.verify();
    graded.shows("a (1).c: left out").shows("notes.odt: not run, as it is in no known language");
    assert_eq!(graded.is("AC", "").codes(), "AC");
    let graded = folder.write("p/submissions/accepted/b.hs", "").verify();
    assert_eq!((graded.undeclared(), graded.code), (vec!["accepted/b.hs"], 2));
}

#[test]
fn an_output_validator_that_cannot_be_run_is_not_replaced_by_the_default() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1"]);
    folder.write("p/output_validator/v.rare", "").submit_cat(&[]).is("JE", "no known language");
}

#[test]
fn programs_find_their_own_files_the_included_ones_and_those_of_the_case() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1"]);
    let read = |file: &str| format!("(fscanf(fopen(\"{file}\", \"r\"), \"%d\", &n), n)");
    let sum =
        |files: &[&str]| String::from_iter(files.iter().map(|f| format!("s += {};", read(f))));
    let solve = format!("int s = 0; {} printf(\"%d\", s);", sum(&["own", "included", "in/case"]));
    let validate = format!("int s = 0; {} return s;", sum(&["own", "in/case"]));
    folder
        .write("p/data/secret/1.ans", "302")
        .write("p/data/secret/1.files/in/case", "2")
        .write("p/include/default/included", "200")
        .write("p/submissions/accepted/a/a.c", program(&solve))
        .write("p/submissions/accepted/a/own", "100")
        .write("p/input_validators/v/v.c", program(&validate))
        .write("p/input_validators/v/own", "40");
    folder.verify().is("AC", "");
}

#[test]
fn python_starts_from_the_submitted_file_or_a_driver_and_by_pypy_if_that_is_installed() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1"]);
    let (name, shown) =
        if is_installed("pypy3") { ("pypy", "by pypy3") } else { ("cpython", "by CPython") };
    folder.write("p/data/secret/1.ans", name).write("p/include/python3/helper.py", "print(0)");
    folder.write("a.py", "import sys\nprint(sys.implementation.name)");
    folder.grade(&["judge", "p", "a.py"]).shows(shown).is("AC", "");
    folder.write("p/include/python3/__main__.py", "print('driver')");
    folder.grade(&["judge", "p", "a.py"]).is("WA", "driver");
}

#[cfg(unix)]
#[test]
fn a_link_to_shared_code_is_followed_inside_the_repository() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1"]);
    std::fs::create_dir_all(folder.path("repo/round")).unwrap();
    std::fs::rename(folder.path("p"), folder.path("repo/round/p")).unwrap();
    let validator = format!("#include \"v.h\"\n{}", output_validator("return ACCEPT;"));
    folder.write("repo/round/p/output_validator/v.c", validator);
    let linked_to = |target: &str| {
        let link = folder.path("repo/round/p/output_validator/v.h");
        let _ = std::fs::remove_file(&link);
        folder.write(target, "#define ACCEPT 42\n");
        std::os::unix::fs::symlink(folder.path(target), link).unwrap();
        folder.grade(&["judge", "repo/round/p", "--", "cat"])
    };
    let refusal = "v.h: it leads outside the package";
    linked_to("repo/round/v.h").is("AC", "");
    linked_to("repo/v.h").is_refused(refusal);
    folder.write("repo/.git/HEAD", "");
    linked_to("repo/v.h").is("AC", "");
    linked_to("repo/notes.txt").is_refused(refusal);
    linked_to("v.h").is_refused(refusal);
}

#[test]
fn submissions_yaml_names_the_entry_point_and_is_told_of_what_matches_nothing() {
    let folder = kattis(&format!("{CURRENT}{LIMIT}"), &["secret/1"]);
    folder.write("p/submissions/accepted/s/start.py", "print(1)");
    folder.write("p/submissions/accepted/s/main.py", "print(0)").write("p/include/default/x", "");
    let rules = "accepted/s: {entrypoint: start.py, secret/9: {permitted: [AC]}}\nlost: {}";
    let graded = folder.write("p/submissions/submissions.yaml", rules).verify();
    graded.shows("`secret/9`, which matches no case").shows("`lost` matches no").is("AC", "");
    folder.write("p/submissions/submissions.yaml", "accepted/s: {entrypoint: strat.py}");
    folder.verify().is_refused("expected a file of the submission");
}

#[test]
fn a_single_file_finds_itself_and_files_that_are_not_read_are_named() {
    let folder = kattis(LIMIT, &["secret/1"]);
    folder.write("p/submissions/wrong_answer/w.c", printing(r#"fopen("w.c", "r") ? 0 : n"#));
    folder.write("p/submissions/submissions.yml", "").write("p/data/testdata.yml", "");
    folder.write("p/data/secret/2.IN", "").write("p/data/secret/3.yaml", "");
    let graded = folder.verify();
    for name in ["submissions.yml", "testdata.yml", "2.IN", "3.yaml"] {
        graded.shows(&format!("{name}: not read"));
    }
    assert_eq!(graded.shows("has no accepted solution").code, 0, "{}", graded.shown);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_folder_of_cases_that_is_gone_is_an_error() {
    let folder = kattis(LIMIT, &["secret/1"]);
    std::os::unix::fs::symlink("generated", folder.path("p/data/secret/large")).unwrap();
    folder.submit_cat(&[]).is_refused("large: is a link to nothing");
}
