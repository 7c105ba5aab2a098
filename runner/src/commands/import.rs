//! `runner import`

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::notices;
use crate::base::Cancel;
use crate::load::workspace::Workspace;
use crate::tools::import::import;

pub fn run(problem: &str, source: &Path, cancel: &Cancel) -> Result<()> {
    let workspace = Workspace::find(cancel)?;
    let problem = workspace.member(problem)?;
    let needs_answers = problem.settings(workspace.settings()?)?.interactor.is_none();
    let folder = workspace.cases_folder().join(&problem.name);

    let imported = import(source, &folder, needs_answers, cancel)
        .with_context(|| format!("cannot import {}", source.display()))?;
    notices::imported(&imported, &folder);
    ensure!(
        !imported.added.is_empty() || !imported.already_there.is_empty(),
        "no cases in {}; looked for 1.in and 1.out or .ans, 1.inp and 1.cor, I.1 and O.1, \
         tests/01 and 01.a, in/1.txt and out/1.txt",
        source.display()
    );
    Ok(())
}
