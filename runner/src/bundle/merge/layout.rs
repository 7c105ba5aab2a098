//! Puts the crates' texts into one, in which each library is a module at the root.

use std::collections::BTreeSet;

use anyhow::Result;

use crate::bundle::crates::{Crate, SOLUTION, provided};
use crate::bundle::syntax::items::{Attribute, Kind, attributes, items};
use crate::bundle::syntax::paths::References;
use crate::bundle::syntax::splice::{self, Splice};
use crate::bundle::syntax::tokens::{Token, tokenize, walk};

/// A library's attributes that mean nothing, or something else, on a module.
const CRATE_ONLY: [&str; 5] = ["crate_name", "crate_type", "doc", "macro_use", "no_std"];

/// Those that move to the bundle's root, where the highest counts. Each has its default.
const LIMITS: [(&str, u64); 2] = [("recursion_limit", 128), ("type_length_limit", 1 << 20)];

/// The module that each crate becomes: its own name, with `_lib` added while that is taken.
pub fn module_names(crates: &[Crate], texts: &[String]) -> Result<Vec<String>> {
    // A glob can bring a module or a type from anywhere to the root, where it would be hidden.
    let mut taken = BTreeSet::new();
    for (krate, text) in texts.iter().enumerate() {
        let tokens = tokenize(text)?;
        walk(&tokens, &mut |_, rest| {
            if let [keyword, name, ..] = rest
                && ["as", "enum", "mod", "struct", "trait", "type"].contains(&keyword.text)
            {
                taken.insert(name.text.to_owned());
            }
        });
        if krate == SOLUTION {
            let imports = References::of(&tokens).imports.into_iter();
            taken.extend(imports.filter_map(|import| import.name.map(String::from)));
        }
    }
    // Where one of the judge's crates is meant, no module may hide it.
    taken.extend(provided(crates).into_iter().map(|it| it.name.clone()));
    let libraries = crates[1..].iter().map(|library| {
        let mut name = library.name.clone();
        while !taken.insert(name.clone()) {
            name += "_lib";
        }
        name
    });
    Ok([String::new()].into_iter().chain(libraries).collect())
}

/// The one text, whose paths are still those of the separate crates.
pub fn join(texts: &[String], modules: &[String]) -> Result<String> {
    if texts.len() == 1 {
        return Ok(texts[SOLUTION].clone());
    }
    let mut limits = [None; LIMITS.len()];
    let mut libraries = String::new();
    for (text, name) in texts.iter().zip(modules).skip(1) {
        let code = without_crate_attributes(text, true, &mut limits)?;
        libraries += &format!("\n#[allow(unused)]\npub mod {name} {}\n", splice::block(&code, "")?);
    }
    let solution = without_crate_attributes(&texts[SOLUTION], false, &mut limits)?;
    let solution = solution.trim();

    let mut text = String::new();
    for ((name, default), limit) in LIMITS.iter().zip(limits) {
        text.extend(limit.map(|limit| format!("#![{name} = \"{}\"]\n", limit.max(*default))));
    }
    // A macro reaches all the text after it, so then the libraries must come first.
    let tokens = tokenize(solution)?;
    Ok(match items(&tokens).first().filter(|_| may_define_macros(&tokens)) {
        Some(first) => {
            let (top, rest) = solution.split_at(first.range().start);
            format!("{text}{top}{}\n{rest}\n", libraries.trim_start())
        }
        None => format!("{text}{solution}\n{libraries}"),
    })
}

fn may_define_macros<'a>(tokens: &'a [Token<'a>]) -> bool {
    items(tokens).iter().any(|item| match item.kind {
        Kind::Module => item.block().is_some_and(|block| may_define_macros(&block.inner)),
        kind => kind == Kind::Macro || kind == Kind::Call,
    })
}

fn without_crate_attributes(
    text: &str,
    is_library: bool,
    limits: &mut [Option<u64>],
) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    for attribute in attributes(&tokens, true).0 {
        if let Some(index) = LIMITS.iter().position(|(name, _)| *name == attribute.name()) {
            limits[index] = limits[index].max(attribute.value().and_then(|it| it.parse().ok()));
            splice.remove(attribute.range());
        } else if is_library && CRATE_ONLY.contains(&attribute.name()) {
            splice.remove(attribute.range());
        } else if !is_library && is_strict(attribute) {
            // The solution's lints now cover the libraries too.
            splice.replace(attribute.content()[0].range(), "allow");
        }
    }
    // In a module, what is `pub` but unused counts as dead.
    walk(if is_library { &tokens } else { &[] }, &mut |_, rest| {
        let lint = Attribute::at(rest).filter(|it| is_strict(*it) || it.name() == "warn");
        lint.into_iter().for_each(|lint| splice.remove(lint.range()));
    });
    Ok(splice.finish())
}

fn is_strict(attribute: Attribute) -> bool {
    ["deny", "forbid"].contains(&attribute.name())
}
