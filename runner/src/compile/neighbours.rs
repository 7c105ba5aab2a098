//! The files beside a source that it may import.
//!
//! No interpreter lists them beforehand. But in any language an import spells out its module's name,
//! so the files whose names a source mentions include all that it imports by name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::sources::{mentions, with_extensions};
use crate::base::litter::is_litter;

/// The files with the source's extension that it mentions, by their name or by their folder's, then
/// those that they mention, and so on.
pub fn of(source: &Path) -> Vec<PathBuf> {
    let Some(extension) = source.extension() else { return Vec::new() };
    let entries = source.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut unmentioned = BTreeSet::from_iter(entries.map(|entry| entry.path()));
    unmentioned
        .retain(|path| path != source && (path.extension() == Some(extension) || path.is_dir()));
    let extensions = [extension.to_string_lossy().into_owned()];

    let (mut modules, mut unread) = (Vec::new(), vec![source.to_owned()]);
    while let Some(file) = unread.pop() {
        let text = fs::read(file).unwrap_or_default();
        let is_mentioned = |path: &PathBuf| {
            let name = path.file_stem().unwrap_or_default();
            mentions(&text, name.as_encoded_bytes()) && !is_litter(path)
        };
        for path in unmentioned.extract_if(.., is_mentioned) {
            let found = with_extensions(&path, &extensions);
            unread.extend_from_slice(&found);
            modules.extend(found);
        }
    }
    modules
}
