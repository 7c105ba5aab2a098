//! The one table of the ways in which judges and tools name case files.
//!
//! To read another naming, add a row to [`LAYOUTS`], or to [`ROLE_FOLDERS`] if it is by folder.

/// One way to name the files of a case.
pub struct Layout {
    /// A name that it fits, which a test checks.
    #[cfg_attr(not(test), expect(dead_code))]
    pub example: &'static str,
    /// A regular expression for a file's whole name, in any letter case. `ROLE` stands for one of
    /// `words`. Its groups, joined by a dash, are the name of the case.
    pub pattern: &'static str,
    pub words: RoleWords,
    /// Whether a file so named is part of a case even with no partner, and so has to be reported.
    /// A lone `table.dat` is not.
    pub is_distinctive: bool,
}

/// The words that give a file its role, in lower case.
pub struct RoleWords {
    pub input: &'static [&'static str],
    pub expected: &'static [&'static str],
}

const USUAL_WORDS: RoleWords = RoleWords {
    input: &["in", "input"],
    expected: &["out", "output", "ans", "answer", "expected", "correct"],
};

/// The row of the layout in which the runner writes cases.
pub const OWN: usize = 0;

/// The first row that fits a name decides.
pub const LAYOUTS: [Layout; 18] = [
    // USACO, Kattis, online-judge-tools and Jutge
    Layout {
        example: "1.in",
        pattern: r"(.+)\.ROLE",
        words: RoleWords { input: &["in", "inp"], expected: &["out", "ans", "cor", "ok"] },
        is_distinctive: true,
    },
    Layout { example: "1.input", pattern: r"(.+)\.ROLE", words: USUAL_WORDS, is_distinctive: true },
    // Older USACO contests
    Layout {
        example: "I.1",
        pattern: r"ROLE\.(\d+)",
        words: RoleWords { input: &["i"], expected: &["o"] },
        is_distinctive: true,
    },
    // cf-tool, HackerRank and CMS
    Layout {
        example: "input00.txt",
        pattern: r"ROLE[-_.]?(\d+[a-z]*)(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: true,
    },
    // COCI
    Layout {
        example: "task.in.1a",
        pattern: r"(.+)[-_.]ROLE[-_.]?(\d+[a-z]*)(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: true,
    },
    // As Notepad saves `1.in`
    Layout {
        example: "1.in.txt",
        pattern: r"(.+)[-_.]ROLE\.txt",
        words: USUAL_WORDS,
        is_distinctive: true,
    },
    // Polygon, where the input is `01`
    Layout {
        example: "01.a",
        pattern: r"(\d+)ROLE",
        words: RoleWords { input: &[""], expected: &[".a"] },
        is_distinctive: true,
    },
    // The folder names the case.
    Layout {
        example: "input.txt",
        pattern: r"ROLE(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: true,
    },
    // This is only ever reported, since its input, `test01`, could be any file at all.
    Layout {
        example: "test01.a",
        pattern: r"(.*\D)(\d+)\.ROLE",
        words: RoleWords { input: &[], expected: &["a"] },
        is_distinctive: true,
    },
    Layout {
        example: "1_in",
        pattern: r"(.+)[-_.]ROLE",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "1in.txt",
        pattern: r"(\d+)ROLE(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "test1in.txt",
        pattern: r"(.*\D)(\d+)ROLE(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "input_big.txt",
        pattern: r"ROLE[-_.]([^.]+)(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "sum_input_big.txt",
        pattern: r"(.+)[-_.]ROLE[-_.]([^.]+)(?:\.txt)?",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "input1.dat",
        pattern: r"ROLE[-_.]?(\d+[a-z]*)\.dat",
        words: USUAL_WORDS,
        is_distinctive: false,
    },
    Layout {
        example: "1.i",
        pattern: r"(\d+)\.ROLE",
        words: RoleWords { input: &["i"], expected: &["o"] },
        is_distinctive: false,
    },
    Layout {
        example: "1.dat",
        pattern: r"(.+)\.ROLE",
        words: RoleWords { input: &["dat", "stdin"], expected: &["sol", "stdout"] },
        is_distinctive: false,
    },
    // Rime, where the input is `1.in`. Beside a `1.out`, this is what `diff` printed.
    Layout {
        example: "1.diff",
        pattern: r"(.+)\.ROLE",
        words: RoleWords { input: &[], expected: &["diff"] },
        is_distinctive: false,
    },
];

/// Two folders that give a role to the files below them, as AtCoder's do.
pub struct RoleFolders {
    pub input: &'static str,
    pub expected: &'static str,
}

/// The first row for a folder of inputs says where `--bless` puts their outputs.
pub const ROLE_FOLDERS: [RoleFolders; 7] = [
    RoleFolders { input: "in", expected: "out" },
    RoleFolders { input: "input", expected: "output" },
    RoleFolders { input: "inputs", expected: "outputs" },
    RoleFolders { input: "in", expected: "ans" },
    RoleFolders { input: "input", expected: "answer" },
    RoleFolders { input: "inputs", expected: "answers" },
    RoleFolders { input: "input", expected: "expected" },
];
