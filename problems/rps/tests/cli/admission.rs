//! Which files and functions get into a tournament.

use crate::support::Class;

#[test]
fn files_are_taken_as_students_save_them() {
    let utf16 =
        "\u{FEFF}int wide(int P) { return 1; }\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let class = Class::of::<&[u8]>(&[
        (
            "latin.c",
            b"/* a\xF1o */\r\nint latin(int P) {\r\n int a\xF1o = 1; return a\xF1o; }\r\n\x1A",
        ),
        ("bom.c", "\u{FEFF}int bom(int P) {\u{A0}return 1; } // no line end".as_bytes()),
        ("wide.c", &utf16.collect::<Vec<_>>()),
        ("UPPER.C", b"int upper(int P) { int new = 1; return new; }"),
        ("José Peña.c", b"int jose_pena(int P) { return 1; }"),
        ("own.c", b"#include <stdio.h>\n#include \"mine.h\"\nint own(int P) { return ROCK; }"),
        ("dos.c", b"#include <conio.h>\n#include <windows.h>\nint dos(int P) { return 1; }"),
        ("mine.h", b"#define ROCK 1"),
        ("._own.c", b"\0\x05\x16\x07"),
        ("late.txt", b""),
    ]);
    let report = class.play("--games 2");
    report.assert_clean();
    assert_eq!(
        report.names("grades", "owner"),
        ["José Peña", "UPPER", "bom", "dos", "latin", "own", "wide"]
    );
    assert_eq!(report.list("ignored"), ["late.txt"]);
}

#[test]
fn old_and_new_styles_of_c_both_play() {
    let class = Class::of(&[
        (
            "old.c",
            "old(P) int P; { static n; srand(time(NULL)); return later(n); } later(n) { return 1; }",
        ),
        (
            "new.c",
            "inline int one(void) { return 1; } int new(int P) { bool ok = true; return ok * one(); }",
        ),
        ("macro.c", "#define int long long\nsigned macro(signed P) { int x = 1; return x; }"),
    ]);
    let report = class.play("--games 2");
    report.assert_clean();
    assert_eq!(report.list("standings").len(), 3);
}

#[test]
fn a_students_names_clash_with_neither_a_classmates_nor_the_librarys() {
    let class = Class::of(&[
        (
            "a.c",
            "int pick(void) { return 1; } int index(int n) { return n; } int a(int P) { return index(pick()); }",
        ),
        (
            "b.c",
            "int pick(void) { return 2; } int random(int n) { return n; } int b(int P) { return random(pick()); }",
        ),
        (
            "c.c",
            "static int y1 = 3; int read(int n) { return n; } int c(int P) { return read(y1); }",
        ),
    ]);
    let report = class.play("--games 5");
    for function in ["a", "b", "c"] {
        assert_eq!(report.tally(function), [20., 5., 5., 5., 0.]);
    }
}

#[test]
fn taking_one_of_the_librarys_names_leaves_its_other_functions_working() {
    let source =
        "static int index; int ana(int P) { double x = drand48(); return 0 < x && x < 1; }";
    Class::of(&[("ana.c", source)]).play("--games 20").assert_clean();
}

#[test]
fn the_library_short_of_input_and_output_works_in_the_sandbox() {
    let source = r#"
        #include <assert.h>
        #include <ctype.h>
        #include <errno.h>
        #include <time.h>
        static int order(const void *a, const void *b) { return *(int *)a - *(int *)b; }
        int ana(int P) {
            /* printf("only a comment"); */
            char text[64] = "printf", *copy;
            int n = 0, *many = malloc(100000 * sizeof(int));
            time_t now = time(NULL);
            sprintf(text, "%d %.1f", P + 40, sin(P) * cos(P) + sqrt(P) + pow(P, P));
            sscanf(copy = strdup(text), "%d", &n);
            many[5] = -7;
            many = realloc(many, 200000 * sizeof(int));
            qsort(many, 200000, sizeof(int), order);
            errno = 0;
            assert(n == P + 40 && isdigit(text[0]) && toupper('a' + P) == 'A' + P && many[0] == -7);
            assert(localtime(&now)->tm_year == 101 && (__int128)n * n / (P + 1) > 0);
            free(many), free(copy), free(NULL);
            return __builtin_popcountll(n) > 0;
        }"#;
    Class::of(&[("ana.c", source)]).play("--games 2").assert_clean();
}

#[test]
fn a_rejection_names_the_line_and_the_cause_and_the_rest_play_on() {
    let cases = [
        ("syntax.c", "int syntax(int P) {\n return nope;\n}", "line 2: does not compile"),
        (
            "prints.c",
            "// printf\nint prints(int P) {\n printf(\"hi\\n\"); return 1; }",
            "line 3: calls printf; a player may do no input or output",
        ),
        (
            "reads.c",
            "#define ASK scanf\nint reads(int P) {\n\n ASK(\"%d\", &P); return P; }",
            "line 4: calls scanf;",
        ),
        ("files.c", "int files(int P) { return !fopen(\"x\", \"w\"); }", "line 1: calls fopen;"),
        (
            "tentative.c",
            "int tentative(int n) { return n; }\nint n;",
            "line 2: defines the global variable n;",
        ),
        (
            "constant.c",
            "const int K = 1;\nint constant(int P) { return K; }",
            "line 1: defines the global variable K;",
        ),
        ("forks.c", "int forks(int P) { return fork(); }", "line 1: uses fork,"),
        ("typo.c", "int typo(int P) { return helpr(); }", "line 1: uses helpr,"),
        (
            "early.c",
            "static int n; __attribute__((constructor)) static void f(void) { n = rand(); }\nint early(int P) { return n; }",
            "has a constructor",
        ),
        (
            "sly.c",
            "int sly(int P) {\n#ifdef __OPTIMIZE__\nputs(\"hi\");\n#endif\nreturn 1; }",
            "calls puts;",
        ),
        (
            "nameless.c",
            "int play(int P) { return 1; }",
            "has no entry: define a non-static int nameless_1(int P), or correct the login in the file's name; found play",
        ),
        ("2183.c", "", "define a non-static int ppt_2183_1(int P)"),
        (
            "pauses.c",
            "#include <conio.h>\nint pauses(int P) { return getch(); }",
            "line 2: calls getch;",
        ),
        ("header.c", "#include \"signal_of.h\"", "signal_of.h, line 2: does not compile: expected"),
        ("hidden.c", "static int hidden(int P) { return 1; }", "has no entry"),
        ("accent.c", "\nint año;", "line 2: defines the global variable año;"),
        ("empty.c", "", "has no entry"),
        ("binary.c", "\x7FELF\0\0\x01", "not plain text"),
        (
            "peeks.c",
            "#include \"good.c\"\nint peeks(int P) { return good(P); }",
            "line 1: does not compile",
        ),
    ];
    let class = Class::of(&cases.map(|(file, source, _)| (file, source)));
    class.write("good.c", "static int n = 1; int good(int P) { return n; }");
    class.write("signal_of.h", "\nint n = ;");
    class.write("huge.c", " ".repeat(2 << 20));
    let report = class.play("--games 2");
    for (file, _, reason) in cases {
        report.assert_rejected(file, reason);
        assert_eq!(report.grade(file.trim_end_matches(".c")), 0.0);
    }
    report.assert_rejected("huge.c", "larger than 1 MiB");
    assert_eq!(report.names("standings", "function"), ["good"]);
    assert_eq!(report.grade("good"), 10.0);
}

#[test]
#[cfg(target_os = "linux")]
fn two_files_with_one_login_are_both_rejected() {
    let class =
        Class::of_bodies(&[("ana", "return 1;"), ("Ana", "return 2;"), ("luis", "return 1;")]);
    let report = class.play("--games 1");
    report.assert_rejected("ana.c", "Ana.c and ana.c have the same login");
    assert_eq!(report.names("grades", "owner"), ["Ana", "luis"]);
}

#[test]
fn each_function_is_taken_by_its_name_its_type_and_its_callers() {
    let source = "
        typedef int throw;
        int jperez_inlined(int P) { return P % 3 + 1; }
        int jperez_in_table(int P) { return 1; }
        static int (*const table[])(int) = {jperez_in_table};
        int jperez1(int P) { return jperez_inlined(P); }
        throw ppt_JPerez2(const throw P) { return P ? jperez1(P) : table[P](P); }
        int jperez_recursive(int P) { return P > 0 ? jperez_recursive(P - 1) : 1; }
        int jperez3(int P, int Q) { return 1; }
        double jperez4(int P) { return 1; }
        int jperez5(P, Q) int P, Q; { return 1; }
        int jperez6(char P) { return 1; }
        int other(int P) { return 1; }
        int main(void) { return ppt_JPerez2(0) + jperez_recursive(0); }";
    let report = Class::of(&[("j.perez.c", source)]).play("--games 3");
    report.assert_clean();
    assert_eq!(
        report.names("standings", "function"),
        ["jperez1", "jperez_recursive", "ppt_JPerez2"]
    );
    let role = |function| &report.row("functions", "function", function)["role"];
    assert_eq!(["jperez_inlined", "jperez_in_table"].map(role), ["helper"; 2]);
    assert_eq!(["jperez3", "jperez4", "jperez5", "jperez6"].map(role), ["wrong-type"; 4]);
    assert_eq!(role("other"), "unrelated");
}
