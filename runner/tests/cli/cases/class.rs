//! `runner judge` with many sources.

use crate::support::Folder;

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
