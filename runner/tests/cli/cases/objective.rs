//! Problems where the score is what counts, and the bests that are kept for them.

use crate::support::Folder;

const BESTS: &str = "problems/p/lowest-scores.txt";

/// The score is the number that the solution prints.
fn contest() -> Folder {
    let checker = "fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        println!(\"Score = {}\", output.trim());
    }";
    let folder = Folder::workspace();
    folder.write("problems/p/examples/score.rs", checker);
    folder.write("cases/p/a.in", "10\n").write("cases/p/b.in", "20\n");
    folder
}

fn solve(folder: &Folder, expression: &str) {
    let source = format!(
        "fn main() {{
            let n: i64 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
            println!(\"{{}}\", {expression});
        }}"
    );
    folder.problem(
        "p",
        &source,
        "[package.metadata.judge]\nobjective = \"min\"\nchecker = \"score\"",
    );
}

/// Each line's score and case.
fn bests(folder: &Folder) -> Vec<String> {
    let line = |line: &str| match Vec::from_iter(line.split(' '))[..] {
        [score, _, case] => Some(format!("{case} {score}")),
        _ => None,
    };
    folder.read(BESTS).lines().filter_map(line).collect()
}

#[test]
fn each_case_is_compared_with_its_best_until_its_input_changes() {
    let folder = contest();
    solve(&folder, "n");
    assert_eq!(folder.grade(&["test"]).is("AC", "").json["problems"][0]["score"], 30);
    assert_eq!(bests(&folder), ["a 10", "b 20"]);

    solve(&folder, "15 + 0 * n");
    let graded = folder.grade(&["test"]);
    graded
        .is("AC", "")
        .shows("p/a  15  +5 on the best, 10")
        .shows("better on 1 case, worse on 1: a");
    assert_eq!(bests(&folder), ["a 10", "b 15"]);

    folder.write("cases/p/a.in", "11\n").write("cases/p/b.in", "20\r\n");
    solve(&folder, "99 + 0 * n");
    folder.grade(&["test", "--case=a"]).shows("p/a  99  the first score");
    folder.grade(&["test", "--case=b"]).shows("+84 on the best, 15");
    assert_eq!(bests(&folder), ["a 99", "b 15"]);
}

/// The score is the number that the solution prints.
#[cfg(unix)]
const SCORING: &str = "echo Score = $(cat $2)";

#[cfg(unix)]
#[test]
fn a_best_outlasts_its_cases_absence_in_a_workspace_without_cargo() {
    let folder = Folder::new();
    folder.write("judge.toml", "objective = 'min'\nchecker = './score'").script("score", SCORING);
    folder.write("cases/p/a.in", "10\n").write("cases/p/b.in", "20\n");
    folder.write("problems/p/main.c", "int puts(const char *); int main(void) { puts(\"5\"); }");
    folder.grade(&["test"]).is("AC", "");

    std::fs::remove_file(folder.path("cases/p/b.in")).unwrap();
    folder.write("problems/p/main.c", "int puts(const char *); int main(void) { puts(\"3\"); }");
    folder.grade(&["test"]).is("AC", "");
    assert_eq!(bests(&folder), ["a 3", "b 5"]);
    folder.write("cases/p/b.in", "20\n").grade(&["test"]).shows("-2 on the best, 5");
}

#[cfg(unix)]
#[test]
fn each_binary_of_a_plain_package_has_its_own_bests() {
    let folder = Folder::new();
    let settings = "[package.metadata.judge]\nobjective = 'min'\nchecker = './score'";
    folder.write("Cargo.toml", format!("[package]\nname = 'round'\nedition = '2021'\n{settings}"));
    for (name, score) in [("a", 1), ("b", 2)] {
        folder.write(&format!("src/bin/{name}.rs"), format!("fn main() {{ print!(\"{score}\") }}"));
        folder.write(&format!("cases/{name}/1.in"), "");
    }
    folder.script("score", SCORING).grade(&["test"]).is("AC", "");
    assert!(folder.read("a-lowest-scores.txt").contains("\n1 "));
    assert!(folder.read("b-lowest-scores.txt").contains("\n2 "));
}

#[test]
fn a_file_of_bests_is_read_as_editors_save_it_and_a_broken_one_is_left_alone() {
    let folder = contest();
    solve(&folder, "n");
    folder.grade(&["test"]).is("AC", "");
    let saved = folder.read(BESTS).replace('\n', " \r\n\r\n").replace("10 ", "7\t ");
    folder.write(BESTS, format!("\u{feff}{saved}")).grade(&["test"]).shows("+3 on the best, 7");
    folder.write(BESTS, saved.replace('\n', "")).grade(&["test"]).shows("+3 on the best, 7");
    folder
        .write(BESTS, "# bests\n<<<<<<< HEAD\n")
        .grade(&["test"])
        .is_refused("scores.txt:2: expected");
    assert_eq!(folder.read(BESTS), "# bests\n<<<<<<< HEAD\n");
}
