use super::*;

/// A package of the standard kind: it has no answers, and only the inputs that were typed.
pub(super) fn package() -> Folder {
    let folder = Folder::new();
    folder.write(
        "p/problem.xml",
        r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="echo">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>4500</time-limit>
      <memory-limit>67108864</memory-limit>
      <test-count>4</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" group="1" points="10"/>
        <test method="generated" cmd="gen 2" group="1" points="20"/>
        <test method="generated" cmd="gen 3" group="2" points="30"/>
        <test method="generated" cmd="gen 4 out" from-file="out" group="2" points="40"/>
      </tests>
      <groups>
        <group name="1" points-policy="complete-group"/>
        <group name="2" points-policy="each-test">
          <dependencies><dependency group="1"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files><executables>
    <executable><source path="files/gen.c" type="c.gcc"/></executable>
  </executables></files>
  <assets>
    <checker type="testlib"><source path="check.c" type="c.gcc"/></checker>
    <validators><validator><source path="files/val.c" type="c.gcc"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/one.c" type="c.gcc"/></solution>
      <solution tag="main"><source path="solutions/main.c" type="c.gcc"/></solution>
    </solutions>
  </assets>
</problem>"#,
    );
    let check = r#"int got = READ(2), wanted = READ(3);
                   if (got == -wanted) { fputs("points 5 negated", stderr); return 7; }
                   return got != wanted;"#;
    let generate = r#"fprintf(argc > 2 ? fopen(argv[2], "w") : stdout, "%s\n", argv[1]);"#;
    folder
        .write("p/files/lib.h", "#define READ(i) (fscanf(fopen(argv[i], \"r\"), \"%d\", &n), n)\n")
        .write("p/check.c", format!("#include \"lib.h\"\n{}", program(check)))
        .write("p/files/gen.c", program(generate))
        .write("p/files/val.c", program("return getchar() != '\\n' || n > 2 * atoi(argv[4]);"))
        .write("p/solutions/main.c", printing("n"))
        .write("p/solutions/one.c", printing("1"))
        .write("p/tests/01", "1\r\n");
    folder
}

fn edited(from: &str, to: &str) -> Folder {
    let folder = package();
    folder.write("p/problem.xml", folder.read("p/problem.xml").replacen(from, to, 1));
    folder
}

#[test]
fn missing_inputs_and_answers_are_made_outside_the_package() {
    let folder = package();
    let before = folder.files_in("p");
    let graded = folder.submit(&printing("n"), &[]);
    assert_eq!(graded.verdicts(), [1, 2, 3, 4].map(|test| format!("p/tests/0{test} AC")));
    graded.shows(
        "p: Polygon package, 4 cases, 4.5 s, 64 MiB, checker check.c, 100 points in 2 groups",
    );
    graded.shows("made 3 inputs with gen").shows("made 4 answers with solutions/main.c");
    assert_eq!((folder.files_in("p"), folder.temporary_folders()), (before, 0));

    folder.write("p/solutions/main.c", program("return n == 3;"));
    folder.submit(&printing("n"), &[]).is_refused("solutions/main.c gave no answer for tests/03");
}

#[test]
fn groups_follow_their_policies_and_dependencies() {
    let folder = package();
    folder.submit(&printing("n == 3 ? 0 : n"), &[]).scores(70.0, 100.0);
    folder.submit(&printing("n == 4 ? -n : n"), &[]).scores(65.0, 100.0);
    folder.submit(&printing("n == 2 ? 0 : n"), &[]).scores(0.0, 100.0);
    let in_percent = edited("<judging", r#"<judging treat-points-from-checker-as-percent="true""#);
    in_percent.submit(&printing("n == 4 ? -n : n"), &[]).scores(62.0, 100.0);
}

#[test]
fn tags_are_verified_and_the_validator_is_told_the_group() {
    let graded = package().verify();
    assert_eq!(graded.code, 0, "{}", graded.shown);
    let graded = edited("wrong-answer", "time-limit-exceeded-or-accepted").verify();
    assert_eq!(graded.undeclared(), ["solutions/one.c"]);
    let extra = "><extra-tags><extra-tag group='2' tag='accepted'/></extra-tags>";
    let graded = edited(r#"wrong-answer">"#, &format!(r#"wrong-answer"{extra}"#)).verify();
    graded.shows("WA on tests/03, which `group 2` does not permit");
    assert_eq!(edited("gen 2", "gen 3").verify().invalid_inputs(), ["p/tests/02"]);
}

#[test]
fn what_only_verifying_needs_does_not_stop_the_judging() {
    let tests = "<validator><testset><tests><test verdict='valid'/></tests>\
                 <input-path-pattern>lost/%d</input-path-pattern></testset>";
    for (from, to, cause) in [
        ("wrong-answer", "lucky", "has the tag \"lucky\""),
        ("one.c", "lost.c", "lost.c: "),
        ("val.c", "lost.c", "lost.c: "),
        ("<validator>", tests, "lost"),
    ] {
        let folder = edited(from, to);
        assert_eq!(folder.submit(&printing("n"), &[]).code, 0, "{to}");
        folder.verify().is_refused(cause);
    }
}

#[test]
fn a_generator_may_have_a_dot_in_its_name() {
    let second = r#"<executable><source path="files/gen.v2.c"/></executable></executables>"#;
    let folder = edited("</executables>", second);
    folder.write("p/problem.xml", folder.read("p/problem.xml").replace("gen 3", "gen.v2 3"));
    let graded = folder.write("p/files/gen.v2.c", printing("7")).submit(&printing("n % 7"), &[]);
    assert_eq!(graded.codes(), "AC AC WA AC");
}

#[test]
fn what_is_not_understood_is_named_with_its_line() {
    for (from, to, cause) in [
        ("<judging", "<judging run-count='2'", "problem.xml:3: <judging> has run-count 2"),
        (
            "<judging",
            "<judging speed='2'",
            "problem.xml:3: <judging> has `speed`, which is not known",
        ),
        (
            "<executables>",
            "<resources><file><assets><asset name='solution'/></assets></file></resources><executables>",
            "is a grader to build with solutions",
        ),
        ("4500", "soon", "problem.xml:5: <time-limit> must be a number"),
        ("solutions/main.c", "solutions/lost.c", "lost.c: "),
        ("gen 3", "other 3", "has no generator \"other\""),
        ("\"check.c", "\"../a.c", "it leads outside the package"),
        ("input-file=\"", "input-file=\"../in", "has a folder in `input-file`"),
    ] {
        edited(from, to).write("a.c", "").submit_cat(&[]).is_refused(cause);
    }
}

#[test]
fn the_checker_and_the_validator_are_tried_on_their_own_tests() {
    let of_checker = "<checker><testset><input-path-pattern>c/%d</input-path-pattern>\
        <output-path-pattern>c/%d.o</output-path-pattern><answer-path-pattern>c/%d</answer-path-pattern>\
        <tests><test verdict='ok'/><test verdict='wrong-answer'/></tests></testset>";
    let of_validator = "<validator><testset><input-path-pattern>c/%d</input-path-pattern><tests>\
        <test verdict='valid' testset='t' group='1'/><test verdict='invalid' testset='t' group='1'/>\
        </tests></testset>";
    let folder = edited(r#"<checker type="testlib">"#, of_checker);
    folder
        .write("p/problem.xml", folder.read("p/problem.xml").replace("<validator>", of_validator));
    folder
        .write("p/c/1", "1\n")
        .write("p/c/1.o", "1\n")
        .write("p/c/2", "3\n")
        .write("p/c/2.o", "4\n");
    let graded = folder.verify();
    assert_eq!(graded.code, 0, "{}", graded.shown);
    folder.write("p/c/2", "2\n").write("p/c/2.o", "2\n");
    assert_eq!(folder.verify().invalid_inputs(), ["p/c/2", "p/c/2.o"]);
}

#[test]
fn a_solution_reads_and_writes_the_files_that_the_package_names() {
    let folder =
        edited(r#"input-file="" output-file="""#, r#"input-file="a.in" output-file="a.out""#);
    let by_files =
        r#"fscanf(fopen("a.in", "r"), "%d", &n); fprintf(fopen("a.out", "w"), "%d", n);"#;
    folder.write("p/solutions/main.c", program(by_files));
    folder.submit(&program(by_files), &[]).shows("input from a.in, output to a.out").is("AC", "");
    folder.submit_cat(&[]).is("WA", "never wrote a.out");
}
