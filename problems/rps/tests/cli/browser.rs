//! The pages, as Chromium lays them out on a phone, on a screen and on A4 paper.

use std::io::Write;
use std::os::unix::fs::MetadataExt;
use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Class;

/// A4 less the pages' margins, in CSS pixels.
const PAPER: u32 = 703;

/// Measures each frame once all have loaded.
const PROBE: &str = r#"<script>
onload = () => {
  const facts = [...document.querySelectorAll('iframe')].map(frame => {
    const page = frame.contentDocument, root = page.documentElement;
    const all = selector => [...page.querySelectorAll(selector)];
    const isCut = cell => cell.getBoundingClientRect().right > root.clientWidth + 1
      || cell.scrollWidth > cell.clientWidth + 1;
    return {
      overflows: root.scrollWidth > root.clientWidth,
      cut: all('td, th').filter(isCut).length,
      foreign: all('script, img, link, b').length,
      scores: all('.heat tbody td').filter(cell => /^-?[\d.]+\n-?[\d.]+$/.test(cell.innerText)).length,
      isDrawn: all('polyline').some(line => line.getBoundingClientRect().height > 50),
      text: page.body.innerText,
    };
  });
  document.body.textContent = 'facts:' + JSON.stringify(facts).replaceAll('<', '\\u003c').replaceAll('>', '\\u003e') + ':end';
};
</script>"#;

fn browser() -> Option<&'static str> {
    let runs = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|o| o.status.success())
    };
    let found = ["google-chrome", "chromium", "chromium-browser"].into_iter().find(runs);
    if found.is_none() {
        assert!(
            std::env::var_os("CI").is_none(),
            "CI is set, and there is no Chromium to test the pages in"
        );
        // Past the test harness, which would swallow the message.
        let _ = std::io::stderr().write_all(b"skipped: no Chromium to test the pages in\n");
    }
    found
}

/// The facts of each page: on a phone, on a screen, and with its print style at the paper's width.
fn measure(browser: &str, class: &Class, pages: &[&str]) -> Vec<Value> {
    let mut probe = PROBE.to_owned();
    for (index, page) in pages.iter().enumerate() {
        class.write(&format!("{index}.html"), class.read(page));
        class.write(
            &format!("{index}-print.html"),
            class.read(page).replace("@media print", "@media all"),
        );
        for (suffix, width) in [("", 360), ("", 1200), ("-print", PAPER)] {
            probe += &format!(
                "<iframe src='{index}{suffix}.html' width={width} height=600 scrolling=no></iframe>"
            );
        }
    }
    class.write("probe.html", probe);
    let mut command = assert_cmd::Command::new(browser);
    command.args([
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-sync",
    ]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(["--allow-file-access-from-files", "--dump-dom"]);
    command.args((class.folder().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", class.path("profile").display()));
    command.arg(format!("file://{}", class.path("probe.html").display()));
    let run = command.timeout(Duration::from_secs(120)).assert().success();
    let page = String::from_utf8_lossy(&run.get_output().stdout);
    let facts = page.rsplit_once("facts:").and_then(|(_, rest)| rest.split_once(":end")).unwrap().0;
    serde_json::from_str(facts).unwrap()
}

#[test]
fn no_page_clips_a_number_or_needs_a_mouse_and_its_rule_agrees_with_the_grades() {
    let Some(browser) = browser() else { return };
    let login = "mariadelosangelesfernandezvillaverdeygutierrezdelavega";
    let functions: String = (0..22)
        .map(|n| format!("int ppt_{login}_{login}_{n}(int P) {{ return {}; }}", n % 2 + 1))
        .collect();
    let class = Class::of(&[
        (&*format!("{login}.c"), &*functions),
        ("<b>x.c", "int bx(int P) { return 1; }"),
    ]);
    class.stdout(
        "tournament . --no-house --house markov --games 400 --html all.html --feedback pages",
    );
    class.stdout(&format!("match {login}.c:ppt_{login}_{login}_0 markov --html match.html"));

    let facts =
        measure(browser, &class, &["all.html", &format!("pages/{login}.html"), "match.html"]);
    let [results, feedback, single_match] = facts.as_chunks::<3>().0 else { panic!("{facts:?}") };
    for [phone, screen, paper] in [results, feedback, single_match] {
        for facts in [phone, screen, paper] {
            assert_eq!(
                [&facts["overflows"], &facts["foreign"]],
                [&json!(false), &json!(0)],
                "{facts}"
            );
        }
        // On a phone a wide table scrolls by itself.
        assert_eq!([&screen["cut"], &paper["cut"]], [0, 0]);
    }
    assert!(results.iter().all(|facts| facts["scores"] == 24 * 24));
    assert!(single_match.iter().all(|facts| facts["isDrawn"] == true));
    // The house leads. The best student's paper beats 12 rocks, draws 11 papers, and draws twice
    // with markov.
    let text = results[2]["text"].as_str().unwrap();
    for part in
        ["1\tmarkov\t-", "even when they lead. A 10 took 18802 points", "may end in a half", "<b>x"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(feedback[2]["text"].as_str().unwrap().contains("Grade: 10.00"));
}
