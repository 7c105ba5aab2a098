//! `runner bundle`

use std::fs;

use anyhow::{Context, Result, ensure};

use super::notices;
use crate::base::Cancel;
use crate::commands::cli::BundleArgs;
use crate::load::workspace::Workspace;
use crate::report::{Console, files};
use crate::tools::bundle::{HEADER, bundle};

pub fn run(args: &BundleArgs, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let source = bundle(&workspace, workspace.member(&args.problem)?, args.edition, cancel)?;
    let Some(path) = args.output.as_deref().filter(|&path| path != "-") else {
        return Console::emit(source.as_bytes());
    };
    ensure!(
        files::may_replace(path, HEADER),
        "the bundle would overwrite {}, which is not a bundle; choose another name",
        path.display()
    );
    fs::write(path, &source).with_context(|| format!("cannot write {}", path.display()))?;
    notices::bundled(path, &source);
    Ok(())
}
