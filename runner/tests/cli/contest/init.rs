//! `runner init`

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{ECHO, Folder, repository};

#[test]
fn an_empty_folder_becomes_a_workspace_that_grades() {
    let folder = Folder::new();
    folder.run(&[]).code(2).stderr(contains("runner init"));
    folder.run(&["init"]).success();
    folder.write("template/src/main.rs", folder.read("template/src/main.rs") + "// Mine.\n");
    folder.run(&["new", "sum"]).success();
    folder.run(&["new", "milk", "--files", "cow"]).success();
    folder.case("sum/1", "1 2\n", "3\n").case("milk/1", "4 5\n", "9\n");
    assert_eq!(folder.grade(&["test"]).verdicts(), ["milk/1 AC", "sum/1 AC"]);
    assert!(folder.read("problems/sum/src/main.rs").ends_with("// Mine.\n"));
    assert_eq!(folder.files_in("problems/sum/src"), ["main.rs"]);
    assert!(folder.read("Cargo.toml").contains("name-pattern = \"{id}\""));
    assert!(folder.read(".gitattributes").contains("cases/** -text"));
    assert!(folder.read(".github/workflows/grade.yml").contains("run: runner"));
}

#[test]
fn its_common_is_this_repositorys() {
    let folder = Folder::new();
    folder.run(&["init", "a/b"]).success().stdout(contains("cd a/b"));
    for file in fs::read_dir(repository().join("problems/common/src")).unwrap().flatten() {
        let copy = format!("a/b/problems/common/src/{}", file.file_name().display());
        assert_eq!(folder.read(&copy), fs::read_to_string(file.path()).unwrap());
    }
}

#[test]
fn a_site_that_has_proconio_gets_it_in_the_template() {
    let folder = Folder::new();
    for (site, has_it) in [("AtCoder", true), ("codeforces", false)] {
        folder.run(&["init", site, "--site", site]).success();
        for file in ["Cargo.toml", "src/main.rs", "src/main.interactive.rs"] {
            let text = folder.read(&format!("{site}/template/{file}"));
            assert_eq!(text.contains("proconio"), has_it, "{site} {file}");
        }
    }
    let manifest = folder.read("AtCoder/template/Cargo.toml");
    for wanted in ["edition = \"2024\"", "features = [\"derive\"]", "ac-library-rs", "itertools"] {
        assert!(manifest.contains(wanted), "no {wanted} in:\n{manifest}");
    }
    let mut new = folder.runner(&["new", "b", "--url", "https://cses.fi/problemset/task/1"]);
    new.current_dir(folder.path("codeforces")).assert().success();
    assert!(folder.read("codeforces/problems/b/Cargo.toml").contains("site = \"cses\""));
    folder.run(&["init", "x", "--site", "topcoder"]).code(2).stderr(contains("atcoder"));
    assert!(!folder.path("x").exists());
}

#[test]
fn an_existing_workspace_gets_only_what_it_lacks_and_is_told_the_rest() {
    let folder = Folder::workspace();
    folder.problem("common", ECHO, "").write(".gitignore", "*.log");
    let contents = |files: &[String]| Vec::from_iter(files.iter().map(|file| folder.read(file)));
    let files = folder.files_in("");
    let before = contents(&files);
    let told = contains("template = \"template\"").and(contains("/target"));
    let mut from_inside = folder.runner(&["init"]);
    from_inside.current_dir(folder.path("problems/common")).assert().success().stdout(told);
    assert_eq!(contents(&files), before);
    assert_eq!(folder.files_in("problems"), ["common/Cargo.toml", "common/src/main.rs"]);
    assert!(!folder.read("template/Cargo.toml").contains("common"));

    let complete = folder.files_in("");
    folder.run(&["init"]).success().stdout(contains("added").not());
    assert_eq!(folder.files_in(""), complete);
}

#[test]
fn a_folder_among_the_problems_is_not_made_and_a_lost_template_is_put_back() {
    let folder = Folder::new();
    folder.run(&["init"]).success();
    let complete = folder.files_in("");
    fs::remove_dir_all(folder.path("template")).unwrap();
    folder.run(&["init", "problems/new"]).success().stdout(contains("cd ").not());
    assert!(!folder.path("problems/new").exists());
    assert_eq!(folder.files_in(""), complete);
}

#[test]
fn a_folder_named_template_that_is_none_is_left_out_of_it() {
    let folder = Folder::new();
    folder.write("template/fast.cpp", "// Mine.").run(&["init"]).success();
    folder.run(&["new", "sum"]).success();
    assert_eq!(folder.files_in("template"), ["fast.cpp"]);
    assert_eq!(folder.files_in("problems/sum"), ["Cargo.toml", "README.md", "src/main.rs"]);
}

#[test]
fn a_second_package_named_common_is_not_added() {
    let folder = Folder::new();
    folder.write("Cargo.toml", "[workspace]\nmembers = [\"libs/*\"]\n");
    folder.write("libs/shared/Cargo.toml", "[package]\nname = \"common\"\n");
    folder.run(&["init"]).success().stdout(contains("\"problems/*\""));
    assert!(!folder.path("problems").exists());
}

#[test]
fn crates_that_were_in_the_folder_still_build_alone() {
    let folder = Folder::new();
    let crates = ["old/abc1", "template"];
    for path in crates {
        folder.write(&format!("{path}/Cargo.toml"), "[package]\nname = \"abc1\"\n");
        folder.write(&format!("{path}/src/main.rs"), ECHO);
    }
    folder.run(&["init"]).success();
    for path in crates {
        let mut cargo = assert_cmd::Command::new("cargo");
        cargo.args(["metadata", "--no-deps"]).current_dir(folder.path(path)).assert().success();
    }
}
