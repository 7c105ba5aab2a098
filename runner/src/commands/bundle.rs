//! `runner bundle`

use std::path::PathBuf;

use anyhow::Result;
use cargo_metadata::Edition;

use crate::bundle::bundle;
use crate::execute::Cancel;
use crate::report::{Console, notices};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct BundleArgs {
    /// The problem whose solution to bundle
    pub problem: String,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The Rust edition that the judge compiles in [default: the crate's]
    #[arg(long, value_name = "YEAR", value_parser = edition)]
    pub edition: Option<Edition>,
}

fn edition(year: &str) -> Result<Edition, &'static str> {
    let editions = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];
    let found = editions.into_iter().find(|edition| edition.as_str() == year);
    found.ok_or("expected 2015, 2018, 2021 or 2024")
}

pub fn run(args: &BundleArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let bundle = bundle(&workspace, workspace.problem(&args.problem)?, args.edition, cancel)?;
    match &args.output {
        Some(path) => bundle.save(path).map(|()| notices::bundled(path, &bundle.source)),
        None => Console::emit(bundle.source.as_bytes()),
    }
}
