//! `runner listen`, over a real socket on a free port of the loopback address.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Folder, Running};

const FROM_EXTENSION: &str =
    "Host: localhost\r\nOrigin: moz-extension://id\r\nContent-Type: application/json";

struct Listener {
    runner: Running,
    folder: Folder,
    address: String,
}

impl Listener {
    fn start() -> Self {
        let folder = Folder::workspace();
        let runner = folder.start(&["listen", "--port", "0"]);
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
}

fn task(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": url, "memoryLimit": 64, "timeLimit": 1500,
        "tests": [{"input": "1 2\n", "output": "3\n"}, {"input": "5\n", "output": "5\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 3},
    })
}

#[test]
fn a_contest_becomes_crates_with_their_samples_and_settings() {
    let mut listener = Listener::start();
    let mut usaco = task("Б. \"Арбуз\"\n*/", "https://example.org/\"b\"\n[lib]");
    usaco["input"] = json!({"type": "file", "fileName": "b.in"});
    usaco["output"] = json!({"type": "file", "fileName": "b.out"});
    for task in
        [task("A. Sum", "https://example.org/a"), usaco, task("A. Sum", "https://example.org/c")]
    {
        assert_eq!(listener.post(FROM_EXTENSION, &task), "200");
    }
    assert_eq!(listener.runner.signal("INT"), Some(130));

    let manifest = listener.folder.read("problems/a-sum/Cargo.toml");
    assert!(manifest.contains(
        "url = \"https://example.org/a\"\ntime-limit = \"1500ms\"\nmemory-limit = \"64MiB\""
    ));
    assert!(
        listener.folder.read("problems/b-arbuz/Cargo.toml").contains("output-file = \"b.out\"")
    );
    let verdicts = listener.folder.grade(&["test"]).is("AC", "").verdicts();
    assert_eq!((verdicts.len(), verdicts[2].as_str()), (6, "a-sum-2/sample-1 AC"));
}

#[test]
fn receiving_a_problem_again_touches_nothing() {
    let listener = Listener::start();
    let task = task("Sum", "https://example.org/a");
    listener.post(FROM_EXTENSION, &task);
    let before = listener.folder.write("problems/sum/src/main.rs", "// mine").files_in("");
    assert_eq!(listener.post(FROM_EXTENSION, &task), "200");
    assert_eq!(listener.folder.files_in(""), before);
    assert_eq!(listener.folder.read("problems/sum/src/main.rs"), "// mine");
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
    assert_eq!(listener.folder.files_in(""), ["Cargo.toml"]);
    assert_eq!(listener.post(FROM_EXTENSION, &good), "200");
}
