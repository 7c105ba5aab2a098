//! The one table of languages.

pub struct LanguageRow {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// How a package's name for the language, or a `#!` line's, may start.
    pub aliases: &'static [&'static str],
    /// Its code in a Kattis package, if a submission may be in it.
    pub kattis: Option<&'static str>,
    /// The two commands, quoted as for a POSIX shell.
    pub compile: &'static str,
    pub run: &'static str,
    /// The shortest source that compiles. If it does not, the compiler is at fault.
    pub empty_program: &'static str,
}

/// It imports nothing and writes nothing, so it costs one start of the interpreter.
macro_rules! check_syntax {
    ($python:literal) => {
        concat!(
            $python,
            r#" -I -S -c "import sys; sys.tracebacklimit = 0; "#,
            r#"[compile(open(f, 'rb').read(), f, 'exec') for f in sys.argv[1:]]" {sources}"#
        )
    };
}

/// Of two rows that fit a file or a folder equally, the first wins.
pub const LANGUAGES: [LanguageRow; 11] = [
    LanguageRow {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        aliases: &["c++"],
        kattis: Some("cpp"),
        compile: "g++ -x c++ -std=gnu++20 -O2 -Wall -DONLINE_JUDGE {sources} -o {binary}",
        run: "{binary}",
        empty_program: "int main() {}",
    },
    LanguageRow {
        name: "c",
        extensions: &["c"],
        aliases: &[],
        kattis: Some("c"),
        compile: "gcc -x c -std=gnu17 -O2 -Wall -DONLINE_JUDGE {sources} -o {binary} -lm",
        run: "{binary}",
        empty_program: "int main(void) { return 0; }",
    },
    LanguageRow {
        name: "python",
        extensions: &["py", "py3"],
        aliases: &[],
        kattis: Some("python3"),
        compile: check_syntax!("python3"),
        run: "python3 -B {source}",
        empty_program: "",
    },
    LanguageRow {
        name: "pypy",
        extensions: &["pypy"],
        aliases: &["python.pypy"],
        kattis: Some("python3"),
        compile: check_syntax!("pypy3"),
        run: "pypy3 -B {source}",
        empty_program: "",
    },
    LanguageRow {
        name: "python2",
        extensions: &["py2"],
        aliases: &["python.2", "python.pypy2"],
        kattis: Some("python2"),
        compile: "",
        run: "python2 -B {source}",
        empty_program: "",
    },
    LanguageRow {
        name: "java",
        extensions: &["java"],
        aliases: &[],
        kattis: Some("java"),
        compile: "javac -encoding UTF-8 -proc:none -d {build} {sources}",
        run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {build} {class}",
        empty_program: "class Main {}",
    },
    LanguageRow {
        name: "kotlin",
        extensions: &["kt"],
        aliases: &[],
        kattis: Some("kotlin"),
        compile: "kotlinc -include-runtime -d {build}/main.jar {sources}",
        run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -jar {build}/main.jar",
        empty_program: "fun main() {}",
    },
    LanguageRow {
        name: "go",
        extensions: &["go"],
        aliases: &[],
        kattis: Some("go"),
        compile: "go build -o {binary} {sources}",
        run: "{binary}",
        empty_program: "package main; func main() {}",
    },
    LanguageRow {
        name: "javascript",
        extensions: &["js", "mjs", "cjs"],
        aliases: &["js", "node"],
        kattis: Some("javascript"),
        compile: "node --check {source}",
        run: "node {source}",
        empty_program: "",
    },
    LanguageRow {
        name: "rust",
        extensions: &["rs"],
        aliases: &[],
        kattis: Some("rust"),
        compile: "rustc --edition=2021 -Copt-level=3 --crate-name=main {source} -o {binary}",
        run: "{binary}",
        empty_program: "fn main() {}",
    },
    LanguageRow {
        name: "checktestdata",
        extensions: &["ctd"],
        aliases: &[],
        kattis: None,
        compile: "python3 -B -m checktestdata --convert {build}/main.py {source}",
        run: "python3 -B {build}/main.py",
        empty_program: "EOF",
    },
];
