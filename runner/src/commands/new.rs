//! `runner new`

use anyhow::{Result, ensure};
use clap::Args;

use crate::base::Cancel;
use crate::base::file_name::is_portable;
use crate::base::text::{shell_line, short_path};
use crate::contest::scaffold::{Blueprint, Destination};
use crate::load::settings::Flags;
use crate::report::{Console, GOOD, WARNING, invocation};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct NewArgs {
    /// Letters, digits, - and _
    name: String,
    /// The problem's page, by which `listen` and `bundle` know it
    #[arg(long)]
    url: Option<String>,
    /// The solution talks to an interactor
    #[arg(long, conflicts_with = "files")]
    interactive: bool,
    /// Read STEM.in and write STEM.out, as older USACO problems do
    #[arg(long, value_name = "STEM")]
    files: Option<String>,
    /// The folder to copy [default: the `template` setting, else a built-in one]
    #[arg(long, value_name = "DIR")]
    template: Option<String>,
}

pub fn run(args: &NewArgs, cancel: &Cancel) -> Result<()> {
    let (name, blueprint) = (&args.name, args.blueprint()?);
    let destination = Destination::find(cancel)?;
    let flags = Flags::new(|key| args.template.clone().filter(|_| key.name == "template"));
    let settings = destination.settings(&flags)?;
    let template = destination.templates().chosen(&settings, &blueprint)?;
    let mut notes = Vec::new();
    let problem = destination.create(name, &template, &settings, &blueprint, &mut notes, cancel)?;

    let runner = |words: &[&str]| shell_line(invocation(words));
    let cases = short_path(&problem.cases);
    OUT.labelled(GOOD, "created", &format!("{name}. Next:"));
    OUT.detail(&format!("1. Write the solution in {}", short_path(&problem.solution)));
    OUT.detail(&format!("2. Save a case as {cases}/sample-1.in and sample-1.out, or import some:"));
    OUT.detail(&format!("   {}", runner(&["import", name, "ZIP_OR_FOLDER"])));
    OUT.detail(&format!("3. Grade it on each save: {}", runner(&["test", name, "--watch"])));
    for note in notes {
        OUT.labelled(WARNING, "  note:", &note);
    }
    Ok(())
}

impl NewArgs {
    fn blueprint(&self) -> Result<Blueprint> {
        let stem = self.files.as_deref().map(|stem| stem.trim_end_matches(".in"));
        let is_stem = |stem: &str| {
            let allowed = |c: char| c.is_alphanumeric() || "-_.".contains(c);
            stem.starts_with(char::is_alphanumeric)
                && stem.chars().all(allowed)
                && is_portable(&format!("{stem}.in"))
        };
        ensure!(
            stem.is_none_or(is_stem),
            "--files takes a plain name that every system allows: `milk` for milk.in and milk.out"
        );
        let file = |extension| stem.map(|stem| format!("{stem}.{extension}"));
        Ok(Blueprint {
            title: self.name.clone(),
            url: self.url.clone(),
            input_file: file("in"),
            output_file: file("out"),
            interactive: self.interactive,
            ..Blueprint::default()
        })
    }
}
