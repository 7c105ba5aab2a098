//! The pages, as Chromium lays them out on a phone, on a screen and on A4 paper.

use std::io::Write;
use std::ops::Range;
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
    const lastCell = all('.heat')[0]?.querySelector('tbody tr:last-child td');
    lastCell?.scrollIntoView({ block: 'end' });
    const isInView = cell => {
      const box = cell.getBoundingClientRect();
      return box.top >= -2 && box.bottom <= Number(frame.height) + 2;
    };
    return {
      rivals: new Set(all('.heat thead th').map(cell => cell.innerText.replace(/^\d+/, ''))).size,
      rivalIsInView: !!lastCell && [lastCell, all('.heat thead th')[0]].every(isInView),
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

/// On macOS, Chrome is installed outside the PATH. With no browser a test is skipped.
fn chrome() -> Option<&'static str> {
    let runs = |name: &&str| {
        Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let names = [
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "google-chrome",
        "chromium",
        "chromium-browser",
    ];
    let found = names.into_iter().find(runs);
    if found.is_none() {
        let is_required = cfg!(target_os = "linux") && std::env::var_os("CI").is_some();
        assert!(!is_required, "CI on Linux needs Chrome or Chromium to test the pages");
        // Written past the test harness, which would swallow the message.
        let _ = std::io::stderr().write_all(b"skipped: no Chrome to test the pages in\n");
    }
    found
}

/// The facts of each page: on a phone, on a screen, and with its print style at the paper's width.
fn measure(browser: &str, class: &Class, pages: &[&str]) -> Vec<Value> {
    let mut probe = PROBE.to_owned();
    for (index, page) in pages.iter().enumerate() {
        let page = class.read(page);
        class.write(&format!("{index}.html"), &page);
        class.write(&format!("{index}-print.html"), page.replace("@media print", "@media all"));
        for (suffix, width) in [("", 360), ("", 1280), ("-print", PAPER)] {
            probe += &format!(
                "<iframe src='{index}{suffix}.html' width={width} height=600 scrolling=no></iframe>"
            );
        }
    }
    class.write("probe.html", probe);
    let mut command = assert_cmd::Command::new(browser);
    command.args(["--headless", "--disable-gpu", "--no-first-run", "--use-mock-keychain"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(["--disable-quic", "--disable-sync", "--allow-file-access-from-files"]);
    // Chrome's own sandbox cannot start as root.
    command.args((class.folder().metadata().unwrap().uid() == 0).then_some("--no-sandbox"));
    command.arg(format!("--user-data-dir={}", class.path("profile").display()));
    command.arg("--dump-dom").arg(class.path("probe.html"));
    let run = command.timeout(Duration::from_secs(120)).assert().success();
    let page = String::from_utf8_lossy(&run.get_output().stdout);
    let facts = page.rsplit_once("facts:").and_then(|(_, rest)| rest.split_once(":end")).unwrap().0;
    serde_json::from_str(facts).unwrap()
}

#[test]
fn no_page_clips_a_number_or_needs_a_mouse_and_its_rule_agrees_with_the_grades() {
    let Some(browser) = chrome() else { return };
    let login = "mariadelosangelesfernandezvillaverdeygutierrezdelavega";
    let functions = |login: &str, numbers: Range<u32>| -> String {
        let function =
            |n| format!("int ppt_{login}_{login}_{n}(int P) {{ return {}; }}", n % 2 + 1);
        numbers.map(function).collect()
    };
    let class = Class::of(&[
        (&*format!("{login}.c"), &*functions(login, 0..2)),
        ("hernandezlopez.c", &functions("hernandezlopez", 2..43)),
        ("<b>x.c", "int bx(int P) { return 1; }"),
    ]);
    class.stdout(
        "tournament . --no-house --house markov --games 100 --html all.html --feedback pages",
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
    assert!(results.iter().all(|facts| facts["scores"] == 45 * 45 && facts["rivals"] == 45));
    assert!(results[..2].iter().all(|facts| facts["rivalIsInView"] == true));
    assert!(single_match.iter().all(|facts| facts["isDrawn"] == true));
    // The house leads. The best student's paper beats 23 rocks, draws 21 papers, and draws twice
    // with markov.
    let text = results[2]["text"].as_str().unwrap();
    for part in
        ["1\tmarkov\t-", "even when they lead. A 10 took 9002 points", "may end in a half", "<b>x"]
    {
        assert!(text.contains(part), "{part}: {text}");
    }
    assert!(feedback[2]["text"].as_str().unwrap().contains("Grade: 10.00"));
}
