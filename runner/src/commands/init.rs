//! `runner init`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::base::text::{shell_line, short_path};
use crate::contest::scaffold::init::{self, Initialized, WORKFLOW};
use crate::model::Site;
use crate::report::{Console, GOOD, WARNING, invocation};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct InitArgs {
    /// Where to make it [default: the current folder]
    dir: Option<PathBuf>,
    /// The judge that you submit to: atcoder (which adds proconio), codeforces, jutge, kattis,
    /// dmoj or cses
    #[arg(long, value_parser = Site::named)]
    site: Option<&'static Site>,
}

pub fn run(args: &InitArgs) -> Result<()> {
    let root = init::root_for(args.dir.as_deref().unwrap_or(Path::new(".")))?;
    let Initialized { added, kept, lacking } = init::init(&root, args.site)?;
    OUT.labelled(GOOD, "ready:", &format!("a workspace in {}", root.display()));
    for (label, paths) in [("added", &added), ("kept as it was", &kept)] {
        if !paths.is_empty() {
            OUT.detail(&format!("{label}: {}", paths.join(", ")));
        }
    }
    for (path, lines) in lacking {
        let message = format!("{} lacks this:\n{lines}", short_path(&root.join(path)));
        OUT.labelled(WARNING, "to do:", &message);
    }
    if added.contains(&WORKFLOW) {
        OUT.detail("For GitHub to grade each push, set JUDGE_REPOSITORY as that workflow says.");
    }
    let is_inside = std::env::current_dir().is_ok_and(|here| here.starts_with(&root));
    let place = (!is_inside).then(|| shell_line(["cd", &short_path(&root)]) + "; ");
    let [listen, new] =
        [&["listen"][..], &["new", "NAME"]].map(|words| shell_line(invocation(words)));
    OUT.detail(&format!("Next: {}{listen}, or {new}", place.unwrap_or_default()));
    Ok(())
}
