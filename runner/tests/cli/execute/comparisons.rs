//! The comparisons that judges use, and what a tolerance may be.

use crate::support::Folder;

#[test]
fn each_judges_comparison_accepts_what_it_should_and_no_more() {
    let spaced = &["--compare=spaced-tokens", "--float-tolerance=0.1"][..];
    let by_line = &["--compare=line-tokens", "--float-abs-tolerance=0.1"][..];
    let double = &["--float-abs-tolerance=0.1", "--float-arithmetic=double"][..];
    let blocks = &["--compare=any-order", r"--separator=--\n"][..];
    let sets =
        &["--compare=any-order", "--inner-separator=,", "--item-start={", "--item-end=}"][..];
    for (flags, expected, printed, verdict) in [
        (spaced, "1  2\n", "1.01  2.0\n", "AC"),
        (spaced, "1  2\n", "1.01 2.0\n", "WA"),
        (spaced, "1", "1.0", "AC"),
        (spaced, "1\n", "1.0", "WA"),
        (by_line, "1\n2\n", " 1.01 \n2", "AC"),
        (by_line, "1\n2\n", "1 2\n", "WA"),
        (by_line, "1\n2\n", "1\n2\n\n", "WA"),
        (&["--float-abs-tolerance=0.1"], "1\n", "1.1\n", "AC"),
        (double, "1\n", "1.1\n", "WA"),
        (&["--float-abs-tolerance=2"], "10\n", "12\n", "AC"),
        (&["--float-abs-tolerance=2"], "10\n", "13\n", "WA"),
        (&["--compare=text"], "a\r\nb\r\n", "a\nb\n", "AC"),
        (&["--compare=text"], "\u{feff}a\n", "a\r\n", "AC"),
        (&["--compare=text"], "a\n", "a \n", "WA"),
        (&["--compare=text"], "a\n", "a", "WA"),
        (&["--compare=any-order"], "a\nb\n", "b\na\n", "AC"),
        (&["--compare=any-order"], "a\nb\n", "a\na\n", "WA"),
        (blocks, "a\nb\n--\nc\n--\n", "c\n--\na\nb\n--\n", "AC"),
        (blocks, "a\nb\n--\nc\n--\n", "c\n--\nb\na\n--\n", "WA"),
        (sets, "{1,2}\n{3}\n", "{3}\n{2,1}\n", "AC"),
        (sets, "{1,2}\n{3}\n", "{1}\n{2,3}\n", "WA"),
    ] {
        let folder = Folder::new();
        folder.case("1", "", expected).write("printed", printed);
        let graded = folder.judge(flags, &["cat", "printed"]);
        assert_eq!(graded.first()["verdict"], verdict, "{flags:?} on {printed:?}");
    }
}

#[test]
fn a_strict_comparison_converts_an_input_from_windows_but_adds_no_line_end() {
    for (input, expected) in [("a", "a"), ("\u{feff}a\r\n", "a\n")] {
        Folder::new().case("1", input, expected).judge(&["--compare=text"], &["cat"]).is("AC", "");
    }
}

#[test]
fn a_setting_that_is_a_slip_or_would_have_no_effect_is_refused() {
    let folder = Folder::with_one_case();
    for (flags, cause) in [
        (&["--float-abs-tolerance=1e6"][..], "did you mean 1e-6?"),
        (&["--float-abs-tolerance=1E+2"], "did you mean 1e-2?"),
        (&["--float-abs-tolerance=1000000"], "below 10000"),
        (&["--float-abs-tolerance=-1"], "at least 0"),
        (&["--float-tolerance=1"], "below 1"),
        (&["--float-rel-tolerance=2"], "below 1"),
        (&["--compare=text", "--float-tolerance=0.1"], "cannot go with `text`"),
        (&["--compare=any-order", "--float-tolerance=0.1"], "cannot go with `any-order`"),
        (&["--compare=any-order", "--separator="], "cannot be empty"),
        (&["--separator=,"], "any-order"),
        (&["--protocol=kattis", "--checker-args=float_tolerance 1e-3"], "no checker"),
    ] {
        folder.judge(flags, &["cat"]).is_refused(cause);
    }
}

#[test]
fn the_tolerance_that_a_near_miss_suggests_passes() {
    let folder = Folder::new();
    folder.case("1", "0.333333 2.50\n", "0.3333333333 2.5\n");
    folder.judge(&[], &["cat"]).is("WA", "(--float-tolerance 1e-6 would pass)");
    folder.judge(&["--float-tolerance", "1e-6"], &["cat"]).is("AC", "");
    folder.judge(&["--float-tolerance", "1e-7"], &["cat"]).is("WA", "off by 3.3e-7");
}
