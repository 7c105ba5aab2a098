//! `runner judge` with many sources.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::support::{Folder, Graded};

fn printing(text: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ puts(\"{text}\"); }}\n")
}

#[test]
fn each_source_gets_a_row_whatever_the_others_do() {
    let folder = Folder::with_one_case();
    let sources = ["ana.c", "=1+1;@b.c", "íñigo, jr.c"];
    for (name, source) in sources.iter().zip([printing("ok"), "broken".into(), printing("no")]) {
        folder.write(name, source);
    }
    let flags = ["judge", "cases", "--csv=grades.csv", "--save-output=kept"];
    let graded = folder.grade(&[&flags[..], &sources].concat());
    assert_eq!(graded.verdicts(), ["cases/1 AC", "cases/1 CE", "cases/1 WA"]);
    assert_eq!(graded.shows("1 of 3 solutions passed every case").code, 1);
    assert_eq!(folder.read("kept/cases/íñigo, jr.c/1.actual").trim(), "no");

    folder.grade(&[&["judge", "cases", "--shard=1/3"], &sources[..]].concat()).shows("ok   ana.c");

    let table = folder.read("grades.csv");
    let starts = [
        "\u{feff}problem,solution,verdict,passed,cases,",
        "cases,ana.c,AC,1,1,",
        "cases,\"'=1+1;'@b.c\",CE,0,1,",
        "cases,\"íñigo, jr.c\",WA,0,1,",
    ];
    assert_eq!(table.lines().count(), starts.len());
    assert!(table.lines().zip(starts).all(|(row, start)| row.starts_with(start)), "{table}");
}

#[test]
fn a_source_stands_in_for_a_problems_crate_under_its_settings() {
    let folder = Folder::workspace();
    folder.problem("p", "broken", "[package.metadata.judge]\nignore-case = true");
    folder.case("p/1", "", "OK").write("sol.c", printing("ok"));
    folder.grade(&["test", "p", "--solution=sol.c"]).is("AC", "");
    folder.write("sol.c", printing("no"));
    folder
        .grade(&["test", "p", "--solution=sol.c"])
        .is("WA", "")
        .shows("p --solution=sol.c --case 1");

    let runner = folder.start(&["p", "--watch", "--solution=sol.c"]);
    runner.until("watching");
    folder.write("sol.c", printing("Ok"));
    runner.until("1 case passed");
}

fn zip_of(name: &str, contents: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(name, SimpleFileOptions::default()).unwrap();
    archive.write_all(contents.as_bytes()).unwrap();
    archive.finish().unwrap().into_inner()
}

/// Grades all in `class/`, and checks each one's verdict and the cause that it is given.
fn assert_class(folder: &Folder, rows: &[[&str; 3]]) -> Graded {
    let paths = Vec::from_iter(rows.iter().map(|[name, ..]| format!("class/{name}")));
    let mut args = vec!["judge", "cases"];
    args.extend(paths.iter().map(String::as_str));
    let graded = folder.grade(&args);
    let problems = graded.json["problems"].as_array().unwrap();
    assert_eq!((problems.len(), graded.code), (rows.len(), 1), "{}", graded.shown);
    for (problem, [name, verdict, cause]) in problems.iter().zip(rows) {
        let case = &problem["cases"][0];
        assert_eq!(case["verdict"], *verdict, "{name}: {case}");
        assert!(case["message"].as_str().unwrap().contains(cause), "{name}: {case}");
    }
    graded
}

#[test]
fn a_zip_is_graded_as_its_folder_and_one_with_no_source_is_that_students_ce() {
    let folder = Folder::with_one_case();
    let work = zip_of("task 1/main.c", &printing("ok"));
    folder.write("class/ana.ZIP", &work);
    folder.write("class/bob/work.zip", &work).write("class/bob/captura.jpeg", "");
    folder.write("class/cy/main.c", printing("no")).write("class/cy/backup.zip", &work);
    folder.write("class/dan.zip", &work[..work.len() / 2]);
    folder.write("class/eva.zip", zip_of("essay.docx", ""));
    folder.write("class/fay.zip", zip_of("../main.c", ""));
    folder.write("class/gil/.DS_Store", "");
    folder.write("class/hal.zip", zip_of("task/main.c", "broken"));
    folder.write("class/ida.zip", zip_of("task/run", "echo ok"));
    folder.write("class/jo/run", "echo ok").write("class/jo/data.zip", zip_of("data.txt", ""));
    for (name, link) in [("kim", "env/bin/python"), ("lee", "python")] {
        let options = SimpleFileOptions::default();
        let start = Cursor::new(zip_of("run", "echo ok"));
        let mut archive = zip::ZipWriter::new_append(start).unwrap();
        archive.start_file("env/pyvenv.cfg", options).unwrap();
        archive.add_symlink(link, "/usr/bin/python3", options).unwrap();
        folder.write(&format!("class/{name}.zip"), archive.finish().unwrap().into_inner());
    }
    assert_class(
        &folder,
        &[
            ["ana.ZIP", "AC", ""],
            ["bob", "AC", ""],
            ["cy", "WA", ""],
            ["dan.zip", "CE", "cannot read class/dan.zip"],
            ["eva.zip", "CE", "essay.docx"],
            ["fay.zip", "CE", "leads outside"],
            ["gil", "CE", "no source"],
            ["hal.zip", "CE", "class/hal.zip"],
            ["ida.zip", "AC", ""],
            ["jo", "AC", ""],
            ["kim.zip", "AC", ""],
            ["lee.zip", "CE", "python is a link that leads outside"],
        ],
    );
    assert_eq!(folder.temporary_folders(), 0);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_classmate_or_an_answer_is_refused_and_one_to_elsewhere_is_graded() {
    let folder = Folder::with_one_case();
    let sources = [
        "class/ana.c",
        "class/dan/main.c",
        "class/ungraded.c",
        "class/store/v1.c",
        "class/jo/src/s.c",
        "downloads/7.c",
    ];
    for source in sources {
        folder.write(source, printing("ok"));
    }
    for (link, target) in [
        ("bob.c", "ana.c"),
        ("eva", "dan"),
        ("fay.py", "../cases/1.out"),
        ("gil.c", "ungraded.c"),
        ("latest", "store"),
        ("hal.c", "nowhere.c"),
        ("ida.c", "../downloads/7.c"),
        ("jo/main.c", "src/s.c"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(&format!("class/{link}"))).unwrap();
    }
    let graded = assert_class(
        &folder,
        &[
            ["ana.c", "AC", ""],
            ["bob.c", "CE", "is a link to class/ana.c"],
            ["eva/", "CE", "is a link to class/dan"],
            ["eva/main.c", "CE", "class/eva is a link"],
            ["fay.py", "CE", "is a link to cases/1.out"],
            ["gil.c", "CE", "is a link"],
            ["latest/v1.c", "AC", ""],
            ["hal.c", "CE", "leads nowhere"],
            ["ida.c", "AC", ""],
            ["jo/main.c", "AC", ""],
        ],
    );
    graded.shows("warning: class/latest is a link to class/store");
    assert_eq!(graded.shown.matches("graded in its place").count(), 1, "{}", graded.shown);

    let among_the_cases = folder.grade(&["judge", ".", "class/ida.c", "class/fay.py"]);
    let verdicts = among_the_cases.verdicts();
    assert!(verdicts[0].ends_with(" AC") && verdicts[1].ends_with(" CE"), "{verdicts:?}");
}

#[cfg(unix)]
#[test]
fn an_executable_that_is_handed_in_is_never_a_fault_of_the_judging() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with_one_case();
    for (name, contents) in [
        ("java", "#!/bin/sh\necho 'Error: Could not find or load main class X' >&2; exit 1"),
        ("ana", "#!/no/such/shell\n"),
        ("bob/run", "#!/no/such/shell\n"),
    ] {
        let path = format!("class/{name}");
        folder.write(&path, contents);
        std::fs::set_permissions(folder.path(&path), PermissionsExt::from_mode(0o755)).unwrap();
    }
    let rows = [["java", "RE", "code 1"], ["ana", "CE", "#! line"], ["bob", "CE", "#! line"]];
    assert_class(&folder, &rows);
}
