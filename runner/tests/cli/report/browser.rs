//! Opens a report in a headless Chrome, and runs a test's script on it.

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::support::{Folder, stdout};

/// A frame that shows a page.
pub struct View<'a> {
    pub address: &'a str,
    pub width: u32,
    pub runs_scripts: bool,
    pub is_dark: bool,
}

pub const PHONE: View =
    View { address: "report.html", width: 360, runs_scripts: true, is_dark: false };
pub const SCREEN: View = View { width: 1280, ..PHONE };

/// What a probe may use. `page` is the report's document.
const HELPERS: &str = r"
    const page = frame.contentDocument, one = selector => page.querySelector(selector);
    const all = selector => [...page.querySelectorAll(selector)];
    const shown = selector => all(selector).filter(item => item.checkVisibility());
    const texts = items => items.map(item => item.textContent.trim());
    const fill = item =>
        frame.contentWindow.getComputedStyle(item).backgroundColor.match(/\d+/g).map(Number);
    const overflows = () => page.documentElement.scrollWidth > page.documentElement.clientWidth;
    const putOnPaper = () => {
        for (const rule of page.styleSheets[0].cssRules) if (rule.media) {
            rule.media.mediaText = rule.media.mediaText == 'print' ? 'all' : 'not all';
        }
        frame.width = 703; // A4 less the page's margins
    };
";

/// Returns what the body of the function `probe` makes of the page. With no browser there is
/// nothing to return, and the test is skipped.
pub fn browse(folder: &Folder, view: &View, probe: &str) -> Option<Value> {
    let mut command = assert_cmd::Command::new(chrome()?);
    let View { address, width, .. } = view;
    let sandbox = if view.runs_scripts { "" } else { "sandbox=allow-same-origin" };
    let page = format!(
        "<!DOCTYPE html><script>function probe(frame) {{ {HELPERS}
            let facts;
            try {{ facts = (() => {{ {probe} }})(); }} catch (error) {{ facts = String(error); }}
            document.body.textContent = 'facts=' + JSON.stringify(facts) + '=end';
        }}</script>
        <iframe src='{address}' width={width} height=640 {sandbox} onload=probe(this)></iframe>"
    );
    folder.write("probe.html", page);

    command.args(["--headless", "--disable-gpu", "--no-first-run", "--use-mock-keychain"]);
    command.args(["--disable-background-networking", "--disable-component-update"]);
    command.args(["--disable-quic", "--disable-sync", "--allow-file-access-from-files"]);
    // Chrome's own sandbox cannot start as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&folder.path("").metadata().unwrap()) == 0 {
        command.arg("--no-sandbox");
    }
    command.arg(format!("--blink-settings=preferredColorScheme={}", u8::from(!view.is_dark)));
    command.arg(format!("--user-data-dir={}", folder.path("profile").display()));
    command.arg("--dump-dom").arg(folder.path("probe.html"));
    let dump = stdout(command.timeout(Duration::from_secs(120)).assert().success());
    let facts = dump.rsplit_once("facts=").and_then(|(_, rest)| rest.split_once("=end"));
    Some(serde_json::from_str(facts.unwrap().0).unwrap())
}

/// On macOS and Windows, Chrome is installed outside the PATH.
fn chrome() -> Option<PathBuf> {
    let mut installed = vec![
        PathBuf::from("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
        PathBuf::from("/Applications/Chromium.app/Contents/MacOS/Chromium"),
    ];
    for root in ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].iter().flat_map(env::var_os) {
        installed.push(PathBuf::from(root).join(r"Google\Chrome\Application\chrome.exe"));
    }
    let runs = |name: &PathBuf| {
        Command::new(name).arg("--version").output().is_ok_and(|output| output.status.success())
    };
    let on_path = ["google-chrome", "chromium", "chromium-browser"].map(PathBuf::from);
    let found = installed.into_iter().find(|path| path.is_file());
    let found = found.or_else(|| on_path.into_iter().find(runs));
    if found.is_none() {
        let is_required = cfg!(target_os = "linux") && env::var_os("CI").is_some();
        assert!(!is_required, "CI on Linux needs Chrome or Chromium to test the HTML report");
        // Written past the test harness, which would swallow the message.
        let _ = io::stderr().write_all(b"skipped: no Chrome to test the HTML report in\n");
    }
    found
}
