use super::*;

/// `NAME: INPUTS > ANSWERS` for each case.
fn paired(root: &str, paths: &str) -> String {
    let paths = Vec::from_iter(paths.split(' ').map(String::from));
    let list = |files: &[usize]| Vec::from_iter(files.iter().map(|&at| &*paths[at])).join(" ");
    let cases = pair(root, &paths).into_iter();
    let lines = cases.map(|c| format!("{}: {} > {}", c.name, list(&c.inputs), list(&c.answers)));
    Vec::from_iter(lines).join("; ")
}

#[test]
fn each_layout_pairs_and_names_its_files() {
    for (name, input, answer) in [
        ("a.b", "a.b.IN", "a.b.Ok"),
        ("g/sample", "g/sample.inp", "g/sample.cor"),
        ("1", "1.in", "1.diff"),
        ("1", "1.input", "1.output"),
        ("1", "1.in", "1.expected"),
        ("1", "I.1", "O.1"),
        ("1", "in1.txt", "ans1.txt"),
        ("1", "IN_1.TXT", "out_1.txt"),
        ("00", "input/input00.txt", "output/output00.txt"),
        ("sum-0", "sum_input0.txt", "sum_output0.txt"),
        ("task.dummy-1a", "task.dummy.in.1a", "task.dummy.out.1a"),
        ("1", "1.in.txt", "1.out.txt"),
        ("big", "big-in", "big-out"),
        ("tests/01", "tests/01", "tests/01.a"),
        ("test", "test/in", "test/correct"),
        ("input", "input.txt", "output.txt"),
        ("1", "1.dat", "1.sol"),
        ("1", "1.stdin", "1.stdout"),
        ("1", "1.i", "1.o"),
        ("1", "input1.dat", "output1.dat"),
        ("1", "1in.txt", "1out.txt"),
        ("test-1", "test1in.txt", "test1out.txt"),
        ("big", "input_big.txt", "output_big.txt"),
        ("1_2", "in_1_2", "ans_1_2"),
        ("sum-big", "sum-input-big.txt", "sum-output-big.txt"),
        ("big", "in/input_big.txt", "out/output_big.txt"),
        ("time_out", "in/time_out", "out/time_out"),
        ("max_ans", "in/max_ans.txt", "out/max_ans.txt"),
        ("all_in_one", "in/all_in_one.txt", "out/all_in_one.txt"),
        ("A/hand_1", "A/in/hand_1.txt", "A/out/hand_1.txt"),
        ("01", "in/in01.txt", "out/out01.txt"),
        ("b", "in/b.in", "out/b.in"),
        ("b", "in/b.in", "out/b.out"),
        ("01", "In/01", "Out/01"),
        ("g/1", "inputs/g/1.txt", "answers/g/1.txt"),
        ("in/c", "in/c.in", "in/c.out"),
        ("out/c", "out/c.in", "out/c.out"),
    ] {
        let wanted = format!("{name}: {input} > {answer}");
        assert_eq!(paired("cases", &format!("{answer} README.md {input}")), wanted);
    }
}

#[test]
fn cases_that_want_one_name_stay_apart_and_the_runners_own_layout_keeps_it() {
    assert_eq!(
        paired("cases", "in1.txt ans1.txt in/1.txt out/1.txt 1 1.a 1.in 1.out"),
        "1: 1.in > 1.out; 1-2: 1 > 1.a; in/1: in/1.txt > out/1.txt; in1: in1.txt > ans1.txt"
    );
    assert_eq!(paired("cases", "in1.txt ans1.txt 1.in"), "1: 1.in > ; in1: in1.txt > ans1.txt");
}

#[test]
fn what_looks_like_part_of_a_case_is_returned_alone() {
    for (paths, wanted) in [
        ("in/0000.txt", "0000: in/0000.txt > "),
        ("in/1.in", "in/1: in/1.in > "),
        ("output/1.in", "output/1: output/1.in > "),
        ("in/big_in", "big: in/big_in > "),
        ("t01 t01.a", "t-01:  > t01.a"),
        ("ans2.txt", "2:  > ans2.txt"),
        ("two/in", "two: two/in > "),
        ("1.dat 1.sol 2.dat", "1: 1.dat > 1.sol; 2: 2.dat > "),
        ("in/g/a.txt in/g/b.txt out/g/a.txt", "g/a: in/g/a.txt > out/g/a.txt; g/b: in/g/b.txt > "),
    ] {
        assert_eq!(paired("cases", paths), wanted);
    }
    assert_eq!(paired("in", "0000.txt"), "0000: 0000.txt > ");
}

#[test]
fn other_files_are_left_alone() {
    let paths = "main1.txt 1.cpp 2024.txt output.txt in/gen.py out/Main.class table.dat login";
    assert_eq!(paired("cases", paths), "");
    assert_eq!(paired("cases", "input_format.txt input_gen.py output_gen.py a.i a.o"), "");
    assert_eq!(paired("cases", "1.in 1.out 1.diff fix.diff"), "1: 1.in > 1.out");
}

#[test]
fn only_a_kattis_data_folder_has_files_that_are_not_for_solutions() {
    let paths = "sample/1.in sample/1.ans sample/1.out invalid_input/2.in";
    assert_eq!(
        paired("data", &format!("{paths} secret/notes")),
        "sample/1: sample/1.in > sample/1.ans"
    );
    assert_eq!(
        paired("cases", paths),
        "invalid_input/2: invalid_input/2.in > ; sample/1: sample/1.in > sample/1.ans sample/1.out"
    );
}
