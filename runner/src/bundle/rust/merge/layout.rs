//! Puts the crates' texts into one, in which each library is a module at the root.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use crate::bundle::rust::crates::{Crate, SOLUTION, provided};
use crate::bundle::rust::syntax::items::{Attribute, ItemKind, inner_attributes, items};
use crate::bundle::rust::syntax::paths::References;
use crate::bundle::rust::syntax::splice::{self, Splice};
use crate::bundle::rust::syntax::tokens::{Token, pairs, tokenize, walk};

/// A library's attributes that mean nothing, or something else, on a module.
const CRATE_ONLY: [&str; 5] = ["crate_name", "crate_type", "doc", "macro_use", "no_std"];

/// The keywords that come before the name of something that a path can start with.
const NAMING_KEYWORDS: [&str; 6] = ["as", "enum", "mod", "struct", "trait", "type"];

/// The highest value that any crate gives to each limit. These move to the bundle's root.
type RustcLimits = BTreeMap<String, u64>;

/// rustc's default, if `attribute` sets one of its limits.
fn default_limit(attribute: &str) -> Option<u64> {
    match attribute {
        "recursion_limit" => Some(128),
        "type_length_limit" => Some(1 << 20),
        _ => None,
    }
}

/// The module that each crate becomes: its own name, with `_lib` added while that is taken.
pub fn module_names(crates: &[Crate], texts: &[String]) -> Result<Vec<String>> {
    // A glob can bring a module or a type from anywhere to the root, where it would be hidden.
    let mut taken = BTreeSet::new();
    for (krate, text) in texts.iter().enumerate() {
        let tokens = tokenize(text)?;
        for (keyword, name) in pairs(&tokens) {
            if NAMING_KEYWORDS.contains(&keyword.text) {
                taken.insert(name.text.to_owned());
            }
        }
        if krate == SOLUTION {
            let imports = References::of(&tokens).imports.into_iter();
            taken.extend(imports.filter_map(|import| import.name.map(String::from)));
        }
    }
    // Where one of the judge's crates is meant, no module may hide it.
    taken.extend(provided(crates).into_iter().map(|it| it.name.clone()));

    let mut names = vec![String::new()];
    for library in &crates[1..] {
        let mut name = library.name.clone();
        while taken.contains(&name) {
            name += "_lib";
        }
        taken.insert(name.clone());
        names.push(name);
    }
    Ok(names)
}

/// The one text, whose paths are still those of the separate crates.
pub fn join(texts: &[String], modules: &[String]) -> Result<String> {
    if texts.len() == 1 {
        return Ok(texts[SOLUTION].clone());
    }
    let mut limits = RustcLimits::new();
    let mut libraries = String::new();
    for (text, name) in texts.iter().zip(modules).skip(1) {
        let code = as_module(text, &mut limits)?;
        libraries += &format!("\n#[allow(unused)]\npub mod {name} {}\n", splice::block(&code, "")?);
    }
    let solution = as_root(&texts[SOLUTION], &mut limits)?;
    let solution = solution.trim();

    let mut text = String::new();
    for (name, limit) in limits {
        text += &format!("#![{name} = \"{limit}\"]\n");
    }
    // The solution comes first, for its reader, unless its macros would then reach the libraries.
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
        ItemKind::Module => item.block().is_some_and(|block| may_define_macros(&block.inner)),
        kind => kind == ItemKind::Macro || kind == ItemKind::Call,
    })
}

/// A library's code, without the attributes that do not suit a module.
fn as_module(text: &str, limits: &mut RustcLimits) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    for attribute in inner_attributes(&tokens) {
        move_limit(attribute, limits, &mut splice);
        if CRATE_ONLY.contains(&attribute.name()) {
            splice.remove(attribute.range());
        }
    }
    // In a module, what is `pub` but unused counts as dead, so the library's own lints would fire.
    walk(&tokens, &mut |_, rest| {
        if let Some(lint) = Attribute::at(rest)
            && (is_strict(lint) || lint.name() == "warn")
        {
            splice.remove(lint.range());
        }
    });
    Ok(splice.finish())
}

/// The solution's code. Its lints will cover the libraries too, so none may stop the build.
fn as_root(text: &str, limits: &mut RustcLimits) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    for attribute in inner_attributes(&tokens) {
        move_limit(attribute, limits, &mut splice);
        if is_strict(attribute) {
            splice.replace(attribute.content()[0].range(), "allow");
        }
    }
    Ok(splice.finish())
}

/// If `attribute` sets a limit, takes it out of the text and into `limits`.
fn move_limit(attribute: Attribute, limits: &mut RustcLimits, splice: &mut Splice) {
    let Some(default) = default_limit(attribute.name()) else { return };
    splice.remove(attribute.range());
    let value = attribute.value().and_then(|text| text.parse().ok()).unwrap_or(default);
    let highest = limits.entry(attribute.name().to_owned()).or_insert(default);
    *highest = value.max(*highest);
}

fn is_strict(attribute: Attribute) -> bool {
    ["deny", "forbid"].contains(&attribute.name())
}
