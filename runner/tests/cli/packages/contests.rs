//! Several packages in one `verify`.

use super::*;

/// A Jutge package, which needs only one build.
fn add_package(folder: &Folder, path: &str, answer: &str) {
    folder.write(&format!("{path}/handler.yml"), "").write(&format!("{path}/a.inp"), "1\n");
    folder.write(&format!("{path}/a.cor"), answer);
    folder.write(&format!("{path}/solution.c"), printing("n"));
}

#[test]
fn a_folder_stands_for_its_packages_and_a_broken_one_costs_the_others_nothing() {
    let folder = Folder::new();
    add_package(&folder, "contest/a", "1\n");
    add_package(&folder, "contest/c", "2\n");
    folder.write("contest/notes/a", "").write("contest/samples.zip", "");
    for typed in [&["contest"][..], &["contest/a", "contest/c"]] {
        let graded = folder.grade(&[&["verify"], typed].concat());
        assert_eq!((graded.verdicts(), graded.code), (vec!["a/a AC".into(), "c/a WA".into()], 1));
        assert_eq!(graded.shown.contains("samples.zip: not verified"), typed == ["contest"]);
    }

    let graded =
        folder.write("contest/b/handler.yml", "handler: quiz").grade(&["verify", "contest"]);
    graded.is_refused("`handler` is \"quiz\"");
    assert_eq!(graded.codes(), "AC WA");
    folder.write("contest/unnamed/data/secret/1.in", "");
    folder.grade(&["verify", "contest"]).is_refused("unnamed is no package");
    let graded = folder.grade(&["verify", "lost", "contest/a"]);
    graded.is_refused("lost is no package");
    assert_eq!(graded.codes(), "AC");
}

#[test]
fn settings_come_from_config_and_never_from_the_packages_own_judge_toml() {
    let folder = kattis(LIMIT, &["secret/1"]);
    let language = "[languages.text]\nextensions = ['text']\nrun = 'cat {source}'";
    folder.write("p/judge.toml", language).write("p/submissions/accepted/one.text", "1\n");
    folder.verify().is_refused("has no labelled solution");
    folder.grade(&["verify", "p", "--config=p/judge.toml"]).is("AC", "");
    folder.run(&["verify", "p", "--solution=a.c"]).code(2);
}
