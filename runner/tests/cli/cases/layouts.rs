//! Every layout of case files is graded where it lies, and imported under the same name.

use predicates::str::contains;

use super::echoing;
use crate::support::Folder;

/// A case's name, its input and its expected output.
const LAYOUTS: [[&str; 3]; 10] = [
    ["1", "in1.txt", "ans1.txt"],
    ["2", "in2.txt", "out2.txt"],
    ["03", "in/in03.txt", "out/out03.txt"],
    ["04", "04", "04.a"],
    ["5", "5.in", "5.ok"],
    ["6", "6.in", "6.diff"],
    ["hand", "in/hand.txt", "out/hand.txt"],
    ["one", "one/in", "one/correct"],
    ["sum-0", "sum_input0.txt", "sum_output0.txt"],
    ["task-1a", "task.in.1a", "task.out.1a"],
];

#[test]
fn each_layout_is_graded_and_imported_beside_the_others() {
    let folder = echoing(&["p"]);
    for [name, input, expected] in LAYOUTS {
        folder.write(&format!("from/{input}"), name).write(&format!("from/{expected}"), name);
    }
    let verdicts = |problem| LAYOUTS.map(|[name, ..]| format!("{problem}/{name} AC"));
    let sorted = |mut verdicts: Vec<String>| {
        verdicts.sort();
        verdicts
    };
    let graded = folder.grade(&["judge", "from", "--", "cat"]);
    assert_eq!(sorted(graded.is("AC", "").verdicts()), sorted(verdicts("from").into()));
    folder.grade(&["judge", "from", "--", "echo", "wrong"]).is("WA", "wrong");

    folder.run(&["import", "p", "from"]).success();
    assert_eq!(sorted(folder.judge(&[], &["cat"]).verdicts()), sorted(verdicts("cases/p").into()));
}

#[test]
fn what_cannot_be_paired_fails_the_run_and_the_rest_is_graded() {
    for (file, complaint) in [
        ("in7.txt", "has no expected output"),
        ("07", "has no expected output"),
        ("task.in.7", "has no expected output"),
        ("seven/in", "has no expected output"),
        ("ans7.txt", "no input"),
        ("07.a", "no input"),
        ("out/7.txt", "no input"),
        ("a.yml", "runner import"),
    ] {
        let folder = Folder::with_one_case();
        let graded = folder.write(&format!("cases/{file}"), "type: Batch\n").judge(&[], &["cat"]);
        assert_eq!(graded.verdicts(), ["cases/1 AC"]);
        graded.shows(file.rsplit('/').next().unwrap()).is_refused(complaint);
    }
}

#[test]
fn bless_answers_a_folder_of_inputs_in_a_folder_of_outputs() {
    let folder = Folder::new();
    folder.write("cases/in/a.txt", "a\n").judge(&[], &["cat"]).is("MISSING", "");
    folder.judge(&["--bless"], &["cat"]).is("AC", "blessed");
    assert_eq!(folder.files_in("cases"), ["in/a.txt", "out/a.txt"]);
    assert_eq!(folder.judge(&[], &["cat"]).verdicts(), ["cases/a AC"]);
}

#[test]
fn only_the_samples_and_secrets_of_kattis_data_are_graded() {
    let folder = Folder::new();
    for name in ["sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"] {
        folder.write(&format!("cases/{name}"), "1\n");
    }
    for name in ["sample/1.out", "invalid_input/x.in", "invalid_output/y.out"] {
        folder.write(&format!("cases/{name}"), "2\n");
    }
    let verdicts = folder.judge(&[], &["cat"]).is("AC", "").verdicts();
    assert_eq!(verdicts, ["cases/sample/1 AC", "cases/secret/1 AC"]);
}

#[test]
fn loose_files_of_any_layout_go_to_their_problem() {
    let folder = echoing(&["p"]);
    folder.write("cases/p_input0.txt", "a").write("cases/p_output0.txt", "a");
    assert_eq!(folder.grade(&["test"]).verdicts(), ["p/0 AC"]);
    folder.write("cases/in1.txt", "a").write("cases/ans1.txt", "a");
    folder.run(&["test"]).code(2).stderr(contains("in1.txt: belongs to no problem"));
}

#[test]
fn a_compressed_case_is_reported_unless_it_has_been_unpacked() {
    let folder = Folder::new();
    folder.case("1", "a", "a").write("cases/1.in.gz", "x").write("cases/notes.gz", "x");
    assert_eq!(folder.judge(&[], &["cat"]).code, 0);
    let graded = folder.write("cases/2.in.gz", "x").judge(&[], &["cat"]);
    assert_eq!(graded.shows("2.in.gz: is not graded").code, 2);
}
