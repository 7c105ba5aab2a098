//! `runner bundle`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::flags::SettingFlags;
use crate::base::Cancel;
use crate::base::text::{counted, listed};
use crate::bundle::clipboard::{self, Copied};
use crate::bundle::{Bundle, Comparison, Difference, HEADER, Request, bundle, compare};
use crate::load::cases;
use crate::load::workspace::Workspace;
use crate::model::{Edition, Problem, Settings, Source, Verdict};
use crate::report::{Console, DIM, GOOD, Progress, Status, WARNING, files};

/// Stdout may be taken by the bundle.
const ERR: Console = Console::Stderr;

/// How many of the heaviest modules are named when a bundle is too big.
const HEAVIEST: usize = 5;

#[derive(Args)]
pub struct BundleArgs {
    /// [default: the one around the current folder]
    problem: Option<String>,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Put it on the clipboard instead of stdout
    #[arg(long)]
    copy: bool,
    /// Strip the libraries of comments and layout, even if it is small enough with them
    #[arg(long)]
    minify: bool,
    /// Do not run it on the problem's cases
    #[arg(long)]
    no_test: bool,
    /// The Rust edition that the judge compiles in [default: that of --site, else the crate's]
    #[arg(long, value_name = "YEAR")]
    edition: Option<Edition>,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(args: &BundleArgs, cancel: &Cancel) -> Result<Status> {
    let workspace = Workspace::find(cancel)?;
    let member = workspace.member(args.problem.as_deref().unwrap_or("."))?;
    let problem = workspace.problem(member, &args.settings.0)?;
    let Source::Target(binary, _) = &problem.solutions[0].source else {
        bail!("only a crate can be bundled");
    };
    let settings = &problem.settings;
    // A site that is only inferred changes no edition and fails no bundle.
    let named_site = settings.site.filter(|_| args.settings.0.has("site"));
    let edition = &|own| args.edition.or(named_site.map(|it| it.edition_for(own))).unwrap_or(own);

    let progress = Progress::spinning("bundling");
    let bundle = bundle(&Request { binary, settings, edition, minify: args.minify }, cancel)?;
    drop(progress);
    let file = args.output.as_deref().filter(|&path| path != "-");
    if let Some(path) = file {
        ensure!(
            files::may_replace(path, HEADER),
            "the bundle would overwrite {}, which is not a bundle; choose another name",
            path.display()
        );
    }
    report_doubts(&bundle, settings, args);
    if let Some(excess) = excess(&bundle, settings) {
        if named_site.is_some() {
            Console::error(format!("{excess}\nnothing was written"));
            return Ok(Status::Failed);
        }
        warn(&excess);
    }
    let proof = match args.no_test {
        true => "it compiles, and was not run".into(),
        false => prove(&bundle, &workspace, &problem, cancel)?,
    };

    if let Some(path) = file {
        fs::write(path, &bundle.text)
            .with_context(|| format!("cannot write {}", path.display()))?;
    } else if args.output.is_some() || !args.copy {
        Console::emit(bundle.text.as_bytes())?;
    }
    let title = file.unwrap_or(Path::new(&problem.name)).display();
    ERR.labelled(GOOD, "bundled", &format!("{title}: {}; {proof}", size(&bundle, settings)));
    if args.copy {
        let how = match clipboard::copy(&bundle.text, cancel)? {
            Copied::ByProgram(program) => format!("with {program}"),
            Copied::ThroughTerminal => "through the terminal, if that allows OSC 52".into(),
        };
        ERR.labelled(GOOD, "copied", &format!("to the clipboard {how}"));
    }
    Ok(Status::Passed)
}

fn warn(message: &str) {
    ERR.labelled(WARNING, "warning:", message);
}

/// Says how the judge may differ from what the bundle was checked with.
fn report_doubts(bundle: &Bundle, settings: &Settings, args: &BundleArgs) {
    bundle.warnings.iter().for_each(|warning| warn(warning));
    let Some(site) = settings.site() else { return };
    let (title, edition, nearest) = (site.title, bundle.edition, site.edition_for(bundle.edition));
    let note = |message: String| ERR.labelled(DIM, "note:", &message);
    if nearest != edition && args.edition.is_none() {
        let flag = format!("--site {}", site.name);
        note(format!(
            "{title} compiles in edition {nearest}, not {edition}: `{flag}` sees to that"
        ));
    }
    match bundle.older_rust {
        Some(rust) if bundle.is_built_by_older => note(format!("built with {title}'s Rust {rust}")),
        Some(rust) => note(format!(
            "{title} has Rust {rust}, which is not installed, so a newer one checked the bundle: \
             `rustup toolchain install {rust}`"
        )),
        None => {}
    }
}

fn size(bundle: &Bundle, settings: &Settings) -> String {
    let minified = if bundle.is_minified { ", minified" } else { "" };
    let limit = settings.source_limit().map(|limit| format!(" (limit {limit})"));
    format!("{} bytes{}{minified}", bundle.text.len(), limit.unwrap_or_default())
}

/// By how much the bundle is too big, and why, if it is.
fn excess(bundle: &Bundle, settings: &Settings) -> Option<String> {
    let (bytes, limit) = (bundle.text.len() as u64, settings.source_limit()?);
    let over = bytes.checked_sub(limit).filter(|&over| over > 0)?;
    let heaviest = bundle.weights.iter().take(HEAVIEST);
    let heaviest: String = heaviest.map(|(name, bytes)| format!("\n{bytes:>8}  {name}")).collect();
    Some(format!(
        "the bundle is too big: {bytes} bytes, {over} over the limit of {limit}. \
         These weigh most:{heaviest}"
    ))
}

/// Runs the bundle beside its crate, and says what that showed. A difference is an error.
fn prove(
    bundle: &Bundle,
    workspace: &Workspace,
    problem: &Problem,
    cancel: &Cancel,
) -> Result<String> {
    let (folder, mut errors) = (workspace.cases_folder(), Vec::new());
    let cases = cases::in_workspace(&folder, &workspace.names(), &[&problem.name], &mut errors);
    errors.iter().for_each(|error| warn(&error.to_string()));
    let problem = Problem { cases: cases.concat(), ..problem.clone() };
    if problem.cases.is_empty() {
        return Ok("it compiles, and there are no cases to run it on".into());
    }
    let progress = Progress::spinning("running the cases");
    let Comparison { passed, matched, failed, unsteady, obstacles, difference } =
        compare(&problem, &bundle.executable, cancel)?;
    drop(progress);

    if let Some(Difference { case, of_crate, of_bundle }) = difference {
        let how = match (of_crate.verdict, of_bundle.verdict) {
            (own, other) if own == other => "their outputs differ".into(),
            (own, other) => {
                let ruling = if other == Verdict::Accepted { of_crate } else { of_bundle };
                format!("the crate gets {own} and the bundle {other}: {}", ruling.message)
            }
        };

        let note = |other| format!("\nnote: {other}, and the bundle in {}", bundle.edition);
        bail!(
            "the bundle does not behave as the crate does, so nothing was written\n\
             on case {case} {how}{}",
            String::from_iter(bundle.other_editions.iter().map(note))
        );
    }
    obstacles.iter().for_each(|obstacle| warn(&format!("the cases were not run: {obstacle}")));
    if !failed.is_empty() {
        let cases =
            Vec::from_iter(failed.iter().map(|(case, verdict)| format!("{case} ({verdict})")));
        warn(&format!(
            "the solution itself fails {}: {}",
            counted(failed.len(), "case"),
            listed(&cases)
        ));
    }
    if !unsteady.is_empty() {
        warn(&format!("the solution's result changes from run to run on {}", listed(&unsteady)));
    }
    let mut proof = match problem.cases.len() - matched {
        _ if passed + matched + failed.len() + unsteady.len() == 0 => "it compiles".into(),
        0 => "it compiles".into(),
        all if passed == all => format!("it passes {}", counted(all, "case")),
        all => format!("it passes {passed} of {}", counted(all, "case")),
    };
    if matched > 0 {
        proof += &format!(
            ", and prints as the crate does on {} with no answer",
            counted(matched, "case")
        );
    }
    Ok(proof)
}
