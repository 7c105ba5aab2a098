use common::{each_test, run_on_text, Input, Output, Result};

fn add(input: &mut Input, output: &mut Output) -> Result<()> {
    let (a, b): (i32, i32) = input.read()?;
    output.line(a + b)?;
    output.flush()
}

#[test]
fn an_answer_is_kept_whole_however_long_it_is_and_whenever_it_is_flushed() {
    let text = format!("50000\n{}", "20 22\n".repeat(50_000));
    assert_eq!(run_on_text(&text, each_test(add)).unwrap(), "42\n".repeat(50_000));
}

#[test]
fn only_as_many_tests_are_solved_as_the_first_word_says() {
    assert_eq!(run_on_text("2\n1 2\n3 4\n5 6\n", each_test(add)).unwrap(), "3\n7\n");
    assert_eq!(run_on_text("0\n", each_test(add)).unwrap(), "");
}

#[test]
fn a_bad_test_is_an_error_that_names_its_line() {
    let error = run_on_text("2\n1 2\n3 x\n", each_test(add)).unwrap_err();
    assert_eq!(error.to_string(), "line 3: expected an integer that fits i32, found \"x\"");
}
