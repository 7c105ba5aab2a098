//! Hands a bundle to the user's own `submit-command`, or else to the clipboard and the browser.
//!
//! The runner itself never talks to a judge, so it has no login and no password.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::base::Cancel;
use crate::base::environment;
use crate::base::system::executable_at;
use crate::bundle::{Bundle, clipboard};
use crate::compile::on_path;
use crate::model::{CommandLine, Settings, Site, names_in_braces};
use crate::report::{Console, DIM, GOOD};

const FILE: &str = "{file}";
const URL: &str = "{url}";

/// A program that opens a browser may stay for as long as that does. One that has not failed by
/// now is taken to have worked.
const BROWSER_PATIENCE: Duration = Duration::from_secs(2);

/// Who gets a bundle.
pub enum Recipient {
    Command(SubmitCommand),
    /// The user, who pastes it into this page if the problem has an address.
    Browser {
        page: Option<String>,
    },
}

pub struct SubmitCommand {
    program: PathBuf,
    /// With their placeholders still in them.
    arguments: Vec<String>,
    /// It runs in the folder of the file that sets it, so that its relative paths hold.
    folder: PathBuf,
    url: String,
}

impl Recipient {
    /// What is wrong with the settings is found here, before any time is spent on the cases.
    pub fn of(settings: &Settings) -> Result<Self> {
        let url = settings.url.as_deref().map(str::trim);
        Ok(match &settings.submit_command {
            Some(line) => Self::Command(SubmitCommand::new(line, url)?),
            None => Self::Browser { page: url.map(page_for).transpose()? },
        })
    }

    pub fn hand_over(&self, bundle: &Bundle, cancel: &Cancel) -> Result<()> {
        cancel.check()?;
        match self {
            Self::Command(command) => command.run(bundle),
            Self::Browser { page } => {
                clipboard::copy(&bundle.text, cancel)?;
                open_page(page.as_deref())
            }
        }
    }
}

/// The page for submitting the problem at `url`. Where that is not known, it is the problem's own.
fn page_for(url: &str) -> Result<String> {
    let has_scheme = url.contains("://");
    let is_of_site = Site::of_url(url).is_some();
    let url = if is_of_site && !has_scheme { format!("https://{url}") } else { url.to_owned() };
    // The system would as readily open a file, or start a program.
    let is_web_page = url.split_once("://").is_some_and(|(scheme, _)| {
        scheme.eq_ignore_ascii_case("https") || scheme.eq_ignore_ascii_case("http")
    });
    ensure!(is_web_page, "the problem's `url` is `{url}`, and only a web address is opened");
    Ok(Site::problem_at(&url).and_then(|address| address.submit_page()).unwrap_or(url))
}

fn open_page(page: Option<&str>) -> Result<()> {
    let Some(page) = page else {
        let note = "the problem has no `url`, so no page was opened: paste it at the judge";
        Console::Stderr.labelled(DIM, "note:", note);
        return Ok(());
    };
    if open::that_detached_with_timeout(page, BROWSER_PATIENCE).is_err() {
        bail!("cannot open a browser; the bundle is copied, so paste it at {page}");
    }
    Console::Stderr.labelled(GOOD, "opened", page);
    Ok(())
}

impl SubmitCommand {
    fn new(line: &CommandLine, url: Option<&str>) -> Result<Self> {
        let name = Path::new(&line.words[0]);
        let program = on_path(name, &line.base).or_else(|| executable_at(&line.base.join(name)));
        let program = program
            .with_context(|| format!("submit-command: no such program: {}", name.display()))?;

        let arguments = line.words[1..].iter().map(|word| word.to_string_lossy().into_owned());
        let arguments = Vec::from_iter(arguments);
        for name in arguments.iter().flat_map(|word| names_in_braces(word)) {
            ensure!(
                [FILE, URL].contains(&name),
                "submit-command: {name} is not one of {FILE} and {URL}"
            );
        }
        if arguments.iter().any(|word| word.contains(URL)) {
            let url = url.context("submit-command has {url}, but the problem has no `url`")?;
            ensure!(!url.starts_with('-'), "the problem's `url` is `{url}`, which is no address");
        }
        let url = url.unwrap_or_default().to_owned();
        Ok(SubmitCommand { program, arguments, folder: line.base.clone(), url })
    }

    /// It has the terminal, so that it can ask for a confirmation and show the verdict.
    fn run(&self, bundle: &Bundle) -> Result<()> {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let file = folder.path().join(&bundle.file_name);
        fs::write(&file, &bundle.text)
            .with_context(|| format!("cannot write {}", file.display()))?;

        let name = self.program.file_name().unwrap_or_default().display();
        let status = environment::command(&self.program)
            .args(self.arguments.iter().map(|word| filled(word, file.as_os_str(), &self.url)))
            .current_dir(&self.folder)
            .status()
            .with_context(|| format!("submit-command: cannot run {name}"))?;
        ensure!(status.success(), "submit-command: {name} failed ({status})");
        Console::Stderr.labelled(GOOD, "submitted", &format!("with {name}"));
        Ok(())
    }
}

/// `word` with its placeholders replaced. What replaces one is not searched for another.
fn filled(word: &str, file: &OsStr, url: &str) -> OsString {
    let between_files = word.split(FILE).map(|piece| OsString::from(piece.replace(URL, url)));
    Vec::from_iter(between_files).join(file)
}
