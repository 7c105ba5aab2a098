//! `runner init`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use crate::base::text::{shell_line, short_path};
use crate::contest::scaffold::init::{self, Initialized, Lack, WORKFLOW, WorkspaceLanguage};
use crate::model::Site;
use crate::report::{Console, GOOD, WARNING, invocation};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct InitArgs {
    /// Where to make it [default: the current folder]
    dir: Option<PathBuf>,
    /// cpp, c, python, pypy, python2, java, kotlin, go or javascript, none of which needs Cargo
    /// [default: rust]
    #[arg(long, value_name = "NAME", value_parser = WorkspaceLanguage::named)]
    language: Option<WorkspaceLanguage>,
    /// The judge that you submit to: atcoder (which adds its usual crates to a Rust template),
    /// codeforces, jutge, kattis, dmoj or cses
    #[arg(long, value_parser = Site::named)]
    site: Option<&'static Site>,
}

pub fn run(args: &InitArgs) -> Result<()> {
    let folder = args.dir.as_deref().unwrap_or(Path::new("."));
    let Initialized { root, added, kept, lacking } = init::init(folder, args.language, args.site)?;
    OUT.labelled(GOOD, "ready:", &format!("a workspace in {}", root.display()));
    for (label, paths) in [("added", &added), ("kept as it was", &kept)] {
        if !paths.is_empty() {
            OUT.detail(&format!("{label}: {}", paths.join(", ")));
        }
    }
    for Lack { file, lines } in lacking {
        let message = format!("{} lacks this:\n{lines}", short_path(&root.join(file)));
        OUT.labelled(WARNING, "to do:", &message);
    }
    if added.contains(&WORKFLOW) {
        OUT.detail("For GitHub to grade each push, set JUDGE_REPOSITORY as that workflow says.");
    }
    let is_inside = std::env::current_dir().is_ok_and(|here| here.starts_with(&root));
    let cd = if is_inside { String::new() } else { shell_line(["cd", &short_path(&root)]) + "; " };
    let listen = shell_line(invocation(&["listen"]));
    let new = shell_line(invocation(&["new", "NAME"]));
    OUT.detail(&format!("Next: {cd}{listen}, or {new}"));
    Ok(())
}
