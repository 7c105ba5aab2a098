//! `runner bundle`

use std::path::PathBuf;

use anyhow::Result;

use crate::execute::Cancel;
use crate::report::{Console, notices};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct BundleArgs {
    pub problem: String,
    /// Write to this file instead of stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

pub fn run(args: &BundleArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let source = crate::bundle::bundle(workspace.problem(&args.problem)?)?;
    match &args.output {
        Some(path) => std::fs::write(path, &source)
            .map(|()| notices::bundled(path, &source))
            .map_err(Into::into),
        None => Console::emit(source.as_bytes()),
    }
}
