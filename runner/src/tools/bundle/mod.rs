//! Joins a solution and what it uses of its libraries into one source file.
//!
//! | Stage | Finds |
//! |---|---|
//! | `crates` | the libraries that are given by path, and their features |
//! | `flatten` | one text for each crate, without its tests |
//! | `outline` | the modules, imports and macros in those texts |
//! | `resolve` | what each path names |
//! | `reach` | which of those parts the solution uses |
//! | `render` | one text of the used parts, with their paths spelled anew |
//! | `compile` | whether rustc takes it |
//!
//! Every change is an edit of the user's own text, so comments and layout survive. What is used is
//! judged from names alone, without types or macro expansion, and rustc has the last word.

mod cfg;
mod compile;
mod crates;
mod flatten;
mod impls;
mod include;
mod outline;
mod paths;
mod reach;
mod render;
mod resolve;
mod splice;

use crate::load::workspace::metadata::Edition;
use anyhow::{Result, bail};

use self::outline::Outline;
use self::reach::Kept;
use self::resolve::Resolver;
use crate::base::Cancel;
use crate::load::workspace::{Member, Workspace};

/// How every bundle starts.
pub const HEADER: &str = "// Made by `runner bundle`";

/// The solution of `problem` as one text that compiles, in `edition` or else in its own.
pub fn bundle(
    workspace: &Workspace,
    problem: &Member,
    edition: Option<Edition>,
    cancel: &Cancel,
) -> Result<String> {
    let solution = &problem.solution;
    let edition = edition.unwrap_or(solution.edition);
    let crates = crates::graph(&workspace.metadata, &problem.package, solution, cancel)?;
    let texts = crates.iter().map(flatten::flatten).collect::<Result<Vec<_>>>()?;
    let outline = Outline::new(&crates, &texts)?;
    let resolver = Resolver::new(&outline);

    let header = format!("{HEADER} from {}, for Rust {edition}.\n\n", problem.package.name);
    let render =
        |kept: &Kept| render::render(&resolver, kept, edition).map(|code| header.clone() + &code);
    let errors = |source: &str| compile::errors(source, edition, workspace.root(), cancel);

    let used = Kept::used(&resolver);
    let mut source = render(&used)?;
    if let Some(message) = errors(&source)? {
        // A macro can define names that no outline shows, but whole libraries must hold them.
        let whole = render(&used.with_whole_libraries(&resolver))?;
        if whole == source || errors(&whole)?.is_some() {
            let refusal = format!("the bundle does not compile in edition {edition}:\n{message}");
            bail!(used.foreign_use(&resolver).unwrap_or(refusal));
        }
        source = whole;
    }
    Ok(source)
}
