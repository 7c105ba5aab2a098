//! The summary of several packages.

use crate::support::{Folder, stdout};

const ECHO_IN_C: &str = "#include <stdio.h>\nint main(void) { putchar(getchar()); }\n";

#[test]
fn each_package_gets_a_line_at_the_end_and_one_that_cannot_be_loaded_costs_the_others_nothing() {
    let folder = Folder::new();
    for (package, answer) in [("day1/sum", "1"), ("day2/sum", "2")] {
        let write = |name, text| folder.write(&format!("{package}/{name}"), text);
        write("problem.yaml", "name: Sum");
        write(".timelimit", "5");
        write("data/secret/1.in", "1");
        write("data/secret/1.ans", answer);
        write("submissions/accepted/echo.c", ECHO_IN_C);
    }
    folder.write("broken/problem.yaml", "name: [").write("broken/data/secret/1.in", "");
    let verify = ["verify", "day1/sum", "broken", "day2/sum", "--csv=table.csv"];
    let shown = stdout(folder.run(&verify).code(2));

    let lines = Vec::from_iter(shown.lines());
    let starts = [
        "ok    day1/sum  1 solution did as declared",
        "ERROR broken    broken/problem.yaml:1: ",
        "FAIL  day2/sum  0 of 1 solution did as declared",
        "1 of 3 packages verified",
    ];
    let last_lines = &lines[lines.len() - starts.len()..];
    assert!(last_lines.iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{shown}");
    assert!(shown.contains("verify day2/sum --case data/secret/1"), "{shown}");
    let table = folder.read("table.csv");
    assert!(table.contains("\nsum,accepted/echo.c,AC,"), "{table}");
    assert!(table.contains("\nsum-2,accepted/echo.c,WA,"), "{table}");
}
