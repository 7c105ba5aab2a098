//! `runner listen`, over a real socket on a free port of the loopback address.

use std::io::{Read, Write};
use std::net::TcpStream;

use predicates::prelude::*;
use serde_json::{Value, json};

use super::new::with_template;
use super::plain;
use crate::support::{ECHO, Folder, Running};

const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: moz-extension://id\r\nContent-Type: application/json";

struct Listener {
    runner: Running,
    folder: Folder,
    address: String,
}

impl Listener {
    /// In a plain workspace, where no request has to wait for cargo.
    fn start() -> Self {
        Self::start_in(plain::workspace(), &[])
    }

    fn start_in(folder: Folder, flags: &[&str]) -> Self {
        let runner = folder.start(&[&["listen", "--port", "0"], flags].concat());
        let address = runner.until("listening").trim().rsplit(' ').next().unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { runner, folder, address }
    }

    /// Returns the reply's status code.
    fn send(&self, request: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        reply.split(' ').nth(1).unwrap().to_owned()
    }

    fn post(&self, headers: &str, body: &Value) -> String {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    /// Posts a problem that must be taken, and returns the runner's output up to its line.
    fn take(&self, task: &Value) -> String {
        assert_eq!(self.post(FROM_EXTENSION, task), "200");
        self.runner.until(" for \"")
    }

    fn problems(&self) -> Vec<String> {
        let files = self.folder.files_in("problems");
        let manifests = files.iter().filter(|file| file.ends_with(".toml"));
        manifests.map(|file| file.split(['/', '\\']).next().unwrap().to_owned()).collect()
    }

    fn cases(&self, problem: &str) -> Vec<String> {
        let files = self.folder.files_in(&format!("cases/{problem}"));
        let text = |file| self.folder.read(&format!("cases/{problem}/{file}"));
        files.iter().map(|file| format!("{file}={}", text(file).trim())).collect()
    }
}

fn task(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": url, "memoryLimit": 64, "timeLimit": 1500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5\n", "output": "5\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 3},
    })
}

fn with_samples(mut task: Value, samples: &[(&str, &str)]) -> Value {
    task["tests"] = samples.iter().map(|(i, o)| json!({"input": i, "output": o})).collect();
    task
}

#[test]
fn a_contest_becomes_crates_with_their_samples_and_settings() {
    let mut listener = Listener::start_in(Folder::workspace(), &[]);
    let mut usaco = task("Б. \"Арбуз\"\n*/", "https://example.org/\"b\"\n[lib]");
    usaco["input"] = json!({"type": "file", "fileName": "b.in"});
    usaco["output"] = json!({"type": "file", "fileName": "b.out"});
    for task in
        [task("A. Sum", "https://example.org/a"), usaco, task("A. Sum", "https://example.org/c")]
    {
        assert_eq!(listener.post(FROM_EXTENSION, &task), "200");
    }
    listener.runner.interrupt();

    let manifest = listener.folder.read("problems/a-sum/Cargo.toml");
    assert!(manifest.contains(
        "url = \"https://example.org/a\"\ntime-limit = \"1500ms\"\nmemory-limit = \"64MiB\""
    ));
    assert!(
        listener.folder.read("problems/b-arbuz/Cargo.toml").contains("output-file = \"b.out\"")
    );
    let verdicts =
        listener.folder.grade(&["test", "a-sum", "a-sum-2", "b-arbuz"]).is("AC", "").verdicts();
    assert_eq!((verdicts.len(), verdicts[2].as_str()), (6, "a-sum-2/sample-1 AC"));
}

#[test]
fn receiving_a_problem_again_touches_nothing() {
    let listener = Listener::start();
    let task = task("Sum", "https://example.org/a");
    listener.post(FROM_EXTENSION, &task);
    let before = listener.folder.write("problems/sum/main.echo", "// mine").files_in("");
    assert_eq!(listener.post(FROM_EXTENSION, &task), "200");
    assert_eq!(listener.folder.files_in(""), before);
    assert_eq!(listener.folder.read("problems/sum/main.echo"), "// mine");
}

#[test]
fn web_pages_and_bad_requests_are_refused_and_it_goes_on() {
    let listener = Listener::start();
    let _stalled = TcpStream::connect(&listener.address).unwrap();
    let good = task("Sum", "https://example.org/a");
    for (from, to, status) in [
        ("moz-extension://id", "https://example.org", "403"),
        ("moz-extension://id", "null", "403"),
        ("localhost", "rebound.example.org", "403"),
        ("application/json", "text/plain", "415"),
    ] {
        assert_eq!(listener.post(&FROM_EXTENSION.replace(from, to), &good), status);
    }
    let huge = format!("POST / HTTP/1.1\r\n{FROM_EXTENSION}\r\nContent-Length: 99999999\r\n\r\n");
    assert_eq!(listener.send(&huge), "413");
    assert_eq!(listener.send("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(listener.send("\x01 nonsense\r\n\r\n"), "400");
    assert_eq!(listener.post(FROM_EXTENSION, &json!({"name": 1})), "400");
    let mut escaping = good.clone();
    escaping["output"] = json!({"type": "file", "fileName": "../../x"});
    assert_eq!(listener.post(FROM_EXTENSION, &escaping), "400");
    assert_eq!(listener.folder.files_in(""), ["judge.toml", "template/main.echo"]);
    assert_eq!(listener.post(FROM_EXTENSION, &good), "200");
}

#[test]
fn one_problem_is_one_folder_whatever_its_title_or_url() {
    let listener = Listener::start_in(plain::workspace(), &["--name-pattern", "{id}"]);
    for (title, url) in [
        ("A. Sum", "https://codeforces.com/contest/9999/problem/A"),
        ("A. Сумма", "https://codeforces.com/contest/9999/problem/A?locale=ru"),
        ("Sum", "https://codeforces.com/problemset/problem/9999/A"),
        ("A. Sum", "https://codeforces.com/contest/9999/problems"),
        ("B. Sum", "https://codeforces.com/contest/9999/problems"),
        ("B. Sum", "https://codeforces.com/contest/9999/problem/B"),
        ("B - Sum", "https://atcoder.jp/contests/abc900/tasks/abc900_b"),
        ("Con", "https://example.org/p?id=1"),
        ("Contra", "http://www.example.org/p/?lang=es&id=1"),
    ] {
        let mut task = task(title, url);
        task["batch"]["size"] = 1.into();
        listener.take(&task);
    }
    assert_eq!(listener.problems(), ["abc900-b", "cf9999-a", "cf9999-b", "p-con"]);
    let verdicts = listener
        .folder
        .grade(&["test", "cf9999-a", "cf9999-b", "--checker=true"])
        .is("AC", "")
        .verdicts();
    assert_eq!(verdicts.len(), 4);
}

#[test]
fn a_problem_started_with_its_url_gets_the_samples_on_any_site() {
    let listener = Listener::start();
    listener.folder.run(&["new", "mine", "--url", "https://example.org/1"]).success();
    let mut task = task("Sum", "https://example.org/1");
    task["batch"]["size"] = 1.into();
    listener.take(&task);
    assert_eq!((listener.problems(), listener.cases("mine").len()), (vec!["mine".into()], 4));
}

#[test]
fn problems_that_share_a_url_stay_apart() {
    let listener = Listener::start();
    let url = "https://example.org/team";
    let mut next_round = with_samples(task("C1. Easy", url), &[("7", "7")]);
    next_round["group"] = "Round 2".into();
    let other = with_samples(task("Other", url), &[("8", "8")]);
    for _ in ["first", "again"] {
        for task in [&task("C1. Easy", url), &task("C2. Hard", url), &next_round, &other] {
            listener.take(task);
        }
        assert_eq!(listener.problems(), ["c1-easy", "c1-easy-2", "c2-hard", "other"]);
    }
}

#[test]
fn a_corrected_sample_replaces_the_old_one_but_never_a_users_edit() {
    let listener = Listener::start();
    let send = |samples: &[_]| listener.take(&with_samples(task("P", "https://x.org"), samples));
    send(&[("1", "wrong"), ("2", "wrong"), ("3", "odd"), ("typo", "4")]);
    listener.folder.write("cases/p/sample-2.out", "mine").write("cases/p/sample-3.out", "mine");
    send(&[("1", "one"), ("2", "two"), ("3", "odd"), ("4", "4")]);
    assert!(listener.runner.until(".new").contains("sample-2.out"));
    let wanted = "sample-1.in=1 sample-1.out=one sample-2.in=2 sample-2.out=mine \
                  sample-2.out.new=two sample-3.in=3 sample-3.out=mine sample-4.in=4 sample-4.out=4";
    assert_eq!(listener.cases("p").join(" "), wanted);

    // Without a receipt, as the first release left it, any file may be its user's.
    std::fs::remove_file(listener.folder.path("problems/p/.received.json")).unwrap();
    send(&[("1", "uno")]);
    assert_eq!(listener.cases("p")[1..3], ["sample-1.out=one", "sample-1.out.new=uno"]);
    assert_eq!(listener.folder.grade(&["test"]).errors(), [""; 0]);
}

#[test]
fn a_users_case_that_a_sample_once_equalled_outlives_that_sample() {
    let listener = Listener::start();
    let send = |samples: &[_]| listener.take(&with_samples(task("P", "https://x.org"), samples));
    listener.folder.case("p/official", "1", "one");
    for samples in [[("1", "one")], [("1", "one")], [("2", "two")]] {
        send(&samples);
    }
    let wanted = "official.in=1 official.out=one sample-1.in=2 sample-1.out=two";
    assert_eq!(listener.cases("p").join(" "), wanted);
}

#[test]
fn a_title_stays_text_in_a_templates_manifest_and_source() {
    let folder = Folder::workspace();
    let manifest = "# {{title}}\n[package]\nname = \"{{name}}\"\ndescription = \"{{title}}\"\n\
                    [package.metadata.judge]\nurl = '{{url}}'\ntime-limit = \"9s\"";
    let source = r#"//! {{title}}
        /* {{title}} */
        fn main() { println!("{{title}}|{}|{}", "{{title}}", env!("CARGO_PKG_DESCRIPTION")) }"#;
    with_template(&folder, manifest, source);
    let listener = Listener::start_in(folder, &[]);
    let (title, shown) = ("\"a\\\" {b} */ /*\n[lib] {{url}}", "\"a\\\" {b} */ /* [lib] {{url}}");
    let answer = [shown; 3].join("|");
    listener.take(&with_samples(task(title, "https://x.org/it's"), &[("", &answer)]));
    listener.folder.grade(&["test", "a-b-lib-url"]).is("AC", "");
    let manifest = listener.folder.read("problems/a-b-lib-url/Cargo.toml");
    assert!(manifest.contains("url = \"https://x.org/it's\"\ntime-limit = \"1500ms\""));
}

#[test]
fn an_interactive_problem_asks_for_an_interactor() {
    let listener = Listener::start_in(Folder::workspace(), &[]);
    let mut task = task("Guess", "https://example.org/a");
    task["interactive"] = true.into();
    listener.take(&task);
    let folder = &listener.folder;
    assert!(folder.grade(&["test", "guess"]).shows("has no interactor").verdicts().is_empty());
    // The tests of `new` play against this source.
    folder.run(&["new", "talk", "--interactive"]).success();
    let source = |problem| folder.read(&format!("problems/{problem}/src/main.rs"));
    assert_eq!(source("guess"), source("talk").replace("//! talk", "//! Guess"));
}

#[test]
fn a_limit_that_cannot_be_met_gets_the_default_and_a_note() {
    let listener = Listener::start();
    let mut task = task("Tiny", "https://example.org/a");
    task["memoryLimit"] = 1.into();
    listener.take(&task);
    listener.runner.until("memory limit of 1 MiB");
    assert!(!listener.folder.read("problems/tiny/judge.toml").contains("memory-limit"));
}

#[test]
fn no_broken_file_makes_it_lose_a_problem() {
    let folder = Folder::workspace();
    with_template(&folder, "[package]\nname = \"x\"", ECHO);
    folder.problem("broken", ECHO, "[oops").write("problems/notes/todo.txt", "");
    let listener = Listener::start_in(folder, &[]);
    listener.take(&task("A", "https://example.org/a"));
    listener.folder.write("problems/a/Cargo.toml", "[oops").write("mine/Cargo.toml", "[oops");
    assert!(listener.take(&task("A", "https://example.org/a")).contains("kept a"));
    listener.take(&task("B", "https://example.org/b"));
    listener.folder.write("Cargo.toml", "[oops");
    listener.take(&task("C", "https://example.org/c"));
    assert_eq!(listener.problems(), ["a", "b", "broken", "c"]);
    assert_eq!(listener.cases("c").len(), 4);
}

#[test]
fn a_problem_that_nobody_has_touched_fails_only_a_run_that_names_it() {
    let listener = Listener::start();
    for name in ["A", "B"] {
        listener.take(&task(name, &format!("https://example.org/{name}")));
    }
    let folder = &listener.folder;
    // None of these is work on it: git's line ends, an editor's files, the template, a second click.
    folder
        .write("problems/a/judge.toml", folder.read("problems/a/judge.toml").replace('\n', "\r\n"));
    folder.write("problems/a/.main.echo.swp", "").write("template/main.echo", "edited");
    listener.take(&task("A", "https://example.org/A"));
    for words in [&["test"][..], &["test", "*"], &["test", "."], &["verify"]] {
        let graded = folder.grade(words);
        assert_eq!((graded.shows("not started").code, graded.verdicts()), (0, vec![]));
    }
    for word in ["a", "problems/a", "problems/a/main.echo"] {
        assert_eq!(folder.grade(&["test", word]).verdicts(), ["a/sample-1 WA", "a/sample-2 AC"]);
    }

    let runner = folder.start(&["--watch"]);
    assert!(!runner.until("watching").contains("WA"));
    listener.take(&task("C", "https://example.org/C"));
    assert!(!runner.until("not started: c").contains("WA"));
    folder.write("problems/a/main.echo", "edited");
    assert!(!runner.until("WA  a/sample-1").contains("b/sample-1"));
    folder.write("problems/b/helper.h", "");
    assert_eq!(folder.grade(&["test"]).verdicts().len(), 4);

    // With no record of the folder, a problem that differs from the template is graded.
    folder.write("problems/c/.received.json", r#"{"title": "C", "samples": []}"#);
    assert_eq!(folder.grade(&["test"]).verdicts().len(), 6);
}

#[test]
fn cases_in_a_problems_own_folder_are_no_work_on_it() {
    let folder = plain::workspace();
    let settings = format!("{}cases-dir = 'problems/{{name}}/tests'", plain::LANGUAGES);
    folder.write("judge.toml", settings);
    let listener = Listener::start_in(folder, &[]);
    listener.take(&task("A", "https://example.org/a"));
    let folder = &listener.folder;
    assert_eq!(folder.grade(&["test"]).shows("not started: a").code, 0);
    assert_eq!(folder.write("problems/a/tests/gen.say", "").grade(&["test"]).code, 1);
}

#[test]
fn a_source_beside_an_untouched_template_is_pointed_out() {
    let listener = Listener::start();
    listener.take(&task("A", "https://example.org/a"));
    let (folder, warning) = (&listener.folder, "still the template. To grade mine.say, give its");
    folder.write("problems/a/mine.say", "3").grade(&["test"]).shows(warning);
    let is_quiet = || predicates::str::contains("template").not();
    folder.run(&["problems/a/mine.say"]).stdout(is_quiet()).stderr(is_quiet());
    folder.write("problems/a/main.echo", "edited");
    folder.run(&["a"]).stdout(is_quiet()).stderr(is_quiet());
}

#[test]
fn an_interactive_problems_sample_is_no_case_until_it_is_edited() {
    let listener = Listener::start();
    let mut task = task("P", "https://example.org/p");
    task["interactive"] = true.into();
    listener.take(&task);
    let (folder, test) = (&listener.folder, ["test", "p", "--interactor=true"]);
    folder.grade(&test).is_refused("A sample dialogue is not a case");
    folder.run(&["run", "p", "--case", "sample-1"]).success().stdout("1 2\n");
    folder.write("cases/p/sample-2.in", "secret");
    assert_eq!(folder.grade(&test).verdicts(), ["p/sample-2 AC"]);
}

#[test]
fn a_request_that_comes_in_parts_is_taken() {
    let listener = Listener::start();
    let body = task("Sum", "https://example.org/a").to_string();
    let mut slow = TcpStream::connect(&listener.address).unwrap();
    let length = body.len();
    write!(slow, "POST / HTTP/1.1\r\n{FROM_EXTENSION}\r\nContent-Length: {length}\r\n\r\n")
        .unwrap();
    // Longer than the listener waits in one read.
    std::thread::sleep(std::time::Duration::from_millis(100));
    slow.write_all(body.as_bytes()).unwrap();
    listener.runner.until("created sum");
}

#[test]
fn a_problem_from_the_last_release_is_not_started_while_it_is_what_the_template_gives() {
    let folder = Folder::new();
    for part in ["Cargo.toml", "template", "problems/abc900-b", "cases/abc900-b"] {
        folder.add_from_release("release-2", part);
    }
    folder.add_common();
    let graded = folder.grade(&["test"]);
    assert_eq!((graded.shows("not started: abc900-b").code, graded.verdicts()), (0, vec![]));
    // Having no cases is an error for a problem that is started, and needs no build to show.
    std::fs::remove_dir_all(folder.path("cases/abc900-b")).unwrap();
    folder.write("problems/abc900-b/src/main.rs", "fn main() {}");
    folder.grade(&["test"]).is_refused("abc900-b has no cases");
}
