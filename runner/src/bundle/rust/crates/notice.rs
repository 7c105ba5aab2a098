//! Puts a licence notice above each library that is someone else's.

use std::fs;

use anyhow::Result;

use super::graph::Crate;
use crate::bundle::file::is_licence_notice;
use crate::bundle::rust::syntax::items::modules;
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::tokenize;

/// MIT and BSD licences are shorter than this, and ask to be copied whole. Longer ones are named.
const SHORT_LICENCE: usize = 2000;

/// `names` has the module of each of `crates`.
pub fn add_notices(text: &str, crates: &[Crate], names: &[String]) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    for module in modules(&tokens) {
        if let Some(id) = names.iter().position(|name| name == module.name)
            && crates[id].is_third_party
        {
            splice.insert(module.item.tokens[0].start, as_comment(&notice(&crates[id])));
        }
    }
    Ok(splice.finish())
}

fn notice(krate: &Crate) -> String {
    let package = &krate.package;
    let licence = package.license.as_deref().unwrap_or("no licence stated in its manifest");
    let mut text = format!("{} {}: {licence}", package.name, package.version);
    if let Some(address) = &package.repository {
        text += &format!(", {address}");
    }
    if let Some(terms) = licence_file(krate).or_else(|| opening_comment(krate)) {
        text += &format!("\n{terms}");
    }
    text
}

fn as_comment(text: &str) -> String {
    // A line break of any kind would end the comment, and rustc refuses marks of direction in one.
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("// {}\n", line.replace(is_unsafe, ""))).collect()
}

/// The text of a short licence file, preferably one that names the holder of the copyright.
fn licence_file(krate: &Crate) -> Option<String> {
    // A package in a git repository may leave its licence to the root, which cargo marks.
    let folder = krate.package.folder.as_path();
    let repository = folder.ancestors().find(|folder| folder.join(".cargo-ok").exists());
    let listings = [folder].into_iter().chain(repository).filter_map(|it| fs::read_dir(it).ok());

    let mut texts = Vec::new();
    for file in listings.flatten().filter_map(Result::ok) {
        let name = file.file_name().to_string_lossy().to_ascii_uppercase();
        if (name.starts_with("LICEN") || name.starts_with("COPYING"))
            && let Ok(text) = fs::read_to_string(file.path())
            && text.len() < SHORT_LICENCE
        {
            texts.push(text);
        }
    }
    texts.into_iter().max_by_key(|text| (text.contains("Copyright"), text.clone()))
}

/// The plain comment that opens the crate's root file, if it speaks of copyright or a licence.
fn opening_comment(krate: &Crate) -> Option<String> {
    let code = fs::read_to_string(&krate.root_file).ok()?;
    let comments = code.lines().map_while(|line| line.strip_prefix("//"));
    let plain = comments.take_while(|comment| !comment.starts_with(['!', '/']));
    let comment = Vec::from_iter(plain).join("\n");
    is_licence_notice(&comment).then_some(comment)
}
