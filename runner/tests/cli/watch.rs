//! `--watch`

use crate::support::{ECHO, Folder, eventually, is_alive};

#[test]
fn a_save_regrades_only_what_it_affects() {
    let folder = Folder::workspace();
    folder
        .add_common()
        .problem("alone", ECHO, "")
        .case("alone/1", "a", "a")
        .case("user/1", "a", "a");
    folder.problem("user", ECHO, "[dependencies]\ncommon = { path = \"../common\" }");
    let mut runner = folder.start(&["--watch"]);
    assert!(runner.until("watching").contains("2 cases passed"));

    folder.write("cases/alone/1.out", "b");
    let round = runner.until("watching");
    assert!(round.contains("WA  alone/1") && !round.contains("user"), "{round}");

    folder.write("problems/common/src/lib.rs", "broken");
    let round = runner.until("watching");
    assert!(round.contains("CE  user") && !round.contains("alone"), "{round}");

    folder.case("later/1", "", "").run(&["new", "later"]).success();
    runner.until("later/1");
    assert_eq!(runner.signal("INT"), Some(130));
}

#[test]
fn a_save_cancels_the_run_that_it_outdates() {
    let folder = Folder::workspace();
    let stuck = format!(
        "fn main() {{
            std::fs::write({:?}, std::process::id().to_string()).unwrap();
            std::thread::sleep(std::time::Duration::from_secs(200));
        }}",
        folder.write("pid", "").path("pid")
    );
    folder.problem("p", &stuck, "").case("p/1", "a", "a");
    let runner = folder.start(&["--watch", "--time-limit=100s"]);
    eventually(|| !folder.read("pid").is_empty());

    folder.write("problems/p/src/main.rs", ECHO);
    assert!(runner.until("watching").contains("1 case passed"));
    assert!(!is_alive(&folder.read("pid")));
}
