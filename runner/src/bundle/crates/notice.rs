//! Puts a licence notice above each library that is someone else's.

use std::fs;

use anyhow::Result;

use super::graph::Crate;
use crate::bundle::syntax::items::modules;
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::tokenize;

/// MIT and BSD licences are shorter than this, and ask to be copied whole. Longer ones are named.
const SHORT_LICENCE: usize = 2000;

/// `names` has the module of each of `crates`.
pub fn add_notices(text: &str, crates: &[Crate], names: &[String]) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    for (name, item, _) in modules(&tokens) {
        let krate = names.iter().position(|known| known == name).map(|id| &crates[id]);
        if let Some(krate) = krate.filter(|krate| krate.is_third_party) {
            splice.insert(item.tokens[0].start, notice(krate));
        }
    }
    Ok(splice.finish())
}

fn notice(krate: &Crate) -> String {
    let package = &krate.package;
    let licence = package.license.as_deref().unwrap_or("no licence stated in its manifest");
    let mut text = format!("{} {}: {licence}", package.name, package.version);
    text.extend(package.repository.iter().map(|address| format!(", {address}")));
    text.extend(licence_file(krate).or_else(|| opening_comment(krate)).map(|it| format!("\n{it}")));
    // A line break of any kind would end the comment, and rustc refuses marks of direction in one.
    let is_safe = |c: &char| {
        !c.is_control() && !matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(|line| format!("// {}\n", line.chars().filter(is_safe).collect::<String>())).collect()
}

fn licence_file(krate: &Crate) -> Option<String> {
    // A package in a git repository may leave its licence to the repository's root.
    let folder = &krate.package.folder;
    let repository = folder.ancestors().find(|folder| folder.join(".cargo-ok").exists());
    let folders = [folder.as_path()].into_iter().chain(repository);
    let files = folders.flat_map(fs::read_dir).flatten().flatten().filter(|file| {
        let name = file.file_name().to_string_lossy().to_ascii_uppercase();
        name.starts_with("LICEN") || name.starts_with("COPYING")
    });
    let texts = files.filter_map(|file| fs::read_to_string(file.path()).ok());
    let is_notice = |text: &String| text.len() < SHORT_LICENCE;
    texts.filter(is_notice).max_by_key(|text| (text.contains("Copyright"), text.clone()))
}

fn opening_comment(krate: &Crate) -> Option<String> {
    let code = fs::read_to_string(&krate.root_file).ok()?;
    let lines = code
        .lines()
        .map_while(|line| line.strip_prefix("//").filter(|it| !it.starts_with(['!', '/'])));
    let comment = lines.collect::<Vec<_>>().join("\n");
    let lowered = comment.to_lowercase();
    (lowered.contains("copyright") || lowered.contains("licen")).then_some(comment)
}
