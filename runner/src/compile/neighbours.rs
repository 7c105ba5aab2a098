//! The files beside a source that it may import or open.
//!
//! No interpreter lists them beforehand. But in any language an import spells out its module's name,
//! so the files whose names a source mentions include all that it imports by name.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use memchr::memmem;

use super::sources::with_extensions;
use crate::base::litter::is_litter;

#[derive(Default)]
pub struct Neighbours {
    /// With the source's own extension, also in subfolders.
    pub modules: Vec<PathBuf>,
    /// Any other file.
    pub data: Vec<PathBuf>,
}

impl Neighbours {
    /// Those that the source mentions, those that they mention, and so on.
    pub fn of(source: &Path) -> Self {
        let entries = source.parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let mut unmentioned = BTreeSet::from_iter(entries.map(|entry| entry.path()));
        unmentioned.remove(source);
        let extension = source.extension().map(|text| text.to_string_lossy().into_owned());

        let (mut found, mut unread) = (Self::default(), vec![source.to_owned()]);
        while let Some(file) = unread.pop() {
            let text = fs::read(file).unwrap_or_default();
            let is_module =
                |path: &Path| extension.is_some() && path.extension() == source.extension();
            let is_mentioned = |path: &PathBuf| {
                let name = if is_module(path) { path.file_stem() } else { path.file_name() };
                name.is_some_and(|name| mentions(&text, name.as_encoded_bytes()))
                    && !is_litter(path)
            };
            for path in unmentioned.extract_if(.., is_mentioned) {
                if path.is_dir() || is_module(&path) {
                    let modules = with_extensions(&path, extension.as_slice());
                    unread.extend_from_slice(&modules);
                    found.modules.extend(modules);
                } else {
                    found.data.push(path);
                }
            }
        }
        found
    }
}

/// Whether the name stands in the text, and not just as a part of a longer word.
pub fn mentions(text: &[u8], name: &[u8]) -> bool {
    let is_in_word =
        |byte: Option<&u8>| byte.is_some_and(|&b| b.is_ascii_alphanumeric() || b == b'_');
    memmem::find_iter(text, name)
        .any(|at| !is_in_word(text[..at].last()) && !is_in_word(text.get(at + name.len())))
}
