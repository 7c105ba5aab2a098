//! Turns a crate's files into one text: modules and included files inlined, tests left out.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::graph::{Crate, Extern, SOLUTION};
use crate::base::text::short_path;
use crate::base::units::Bytes;
use crate::bundle::rust::syntax::items::{Attribute, Item, ItemKind, inner_attributes};
use crate::bundle::rust::syntax::splice::{self, Splice};
use crate::bundle::rust::syntax::tokens::{Token, elements, extent, holds, starts_with, tokenize};

/// Crates above this are bindings to the system, such as `libc`, and would take minutes to prune.
const MAX_SOURCE: Bytes = Bytes::mib(2);

/// What rustc is made to say of a library that could not be read.
pub const NOT_INLINED: &str = "cannot be inlined";

/// The text of each crate. That of a library is empty unless some other text has its name.
pub fn flatten(crates: &[Crate]) -> Result<Vec<String>> {
    let mut texts = vec![String::new(); crates.len()];
    let mut needed = vec![SOLUTION];
    let mut done = 0;
    while let Some(&id) = needed.get(done) {
        let krate = &crates[id];
        let file = &krate.root_file;
        let mut flattener = Flattener { krate, open_files: Vec::new(), bytes_read: 0 };
        texts[id] = match flattener.load(file, folder_of(file)) {
            // That matters only if the pruning leaves something that names the library.
            Err(fault) if id != SOLUTION => {
                let message = format!("{} {NOT_INLINED}: {fault:#}", krate.name);
                format!("compile_error!({message:?});")
            }
            text => text?.unwrap_or_default(),
        };
        let tokens = tokenize(&texts[id])?;
        // A macro may name a crate that only its caller depends on.
        for (name, fate) in crates.iter().flat_map(|krate| &krate.externs) {
            if let Extern::Library(library) = fate
                && !needed.contains(library)
                && holds(&tokens, &[name])
            {
                needed.push(*library);
            }
        }
        done += 1;
    }
    Ok(texts)
}

struct Flattener<'a> {
    krate: &'a Crate,
    open_files: Vec<PathBuf>,
    bytes_read: usize,
}

/// Where some code looks for other files.
struct CodeLocation<'a> {
    file: &'a Path,
    /// Where `mod name;` looks.
    modules: PathBuf,
    /// What `#[path]` is relative to.
    paths: PathBuf,
}

impl Flattener<'_> {
    /// The code of `file`, whose modules lie in `modules`, unless all of it is compiled out.
    fn load(&mut self, file: &Path, modules: PathBuf) -> Result<Option<String>> {
        let text = read_code(file)?;
        self.bytes_read += text.len();
        ensure!(
            !self.krate.is_third_party || self.bytes_read as u64 <= MAX_SOURCE.0,
            "it has more than {MAX_SOURCE} of source"
        );
        let identity = file.canonicalize()?;
        ensure!(!self.open_files.contains(&identity), "{} includes itself", short_path(file));

        let tokens = tokenize(&text).with_context(|| short_path(file))?;
        if self.krate.cfg.disables(&inner_attributes(&tokens)) {
            return Ok(None);
        }
        let mut splice = Splice::new(&text);
        self.krate.cfg.apply(&tokens, &mut splice);

        let text = splice.finish();
        let mut splice = Splice::new(&text);
        self.open_files.push(identity);
        let place = CodeLocation { file, modules, paths: folder_of(file) };
        self.inline(&tokenize(&text)?, &place, &mut splice)?;
        self.open_files.pop();
        Ok(Some(splice.finish()))
    }

    /// Inlines the modules and the included files among `tokens`, at any depth.
    fn inline<'a>(
        &mut self,
        mut tokens: &'a [Token<'a>],
        place: &CodeLocation,
        splice: &mut Splice,
    ) -> Result<()> {
        while let Some(first) = tokens.first() {
            let may_start_module = ["#", "pub", "mod"].contains(&first.text);
            let item = may_start_module.then(|| Item::at(tokens));
            let len = if let Some(module) = item.filter(|item| item.kind == ItemKind::Module) {
                self.module(&module, place, splice)?;
                module.tokens.len()
            } else if let Some(page) = Attribute::at(tokens).filter(|it| is_included_page(*it)) {
                splice.remove(page.range());
                page.tokens.len()
            } else if let Some(len) = self.include(tokens, place, splice)? {
                len
            } else {
                self.inline(&first.inner, place, splice)?;
                1
            };
            tokens = &tokens[len..];
        }
        Ok(())
    }

    fn module(&mut self, module: &Item, place: &CodeLocation, splice: &mut Splice) -> Result<()> {
        let Some(name) = module.name() else { return Ok(()) };
        let mut conditional = module.attributes.iter().filter(|it| it.name() == "cfg_attr");
        ensure!(
            !conditional.any(|attribute| holds(attribute.content(), &["path"])),
            "the file of module `{name}` in {} depends on the platform, by `cfg_attr`",
            self.krate.name
        );
        let mut path = None;
        if let Some(attribute) = module.attribute("path") {
            splice.remove(attribute.range());
            path = attribute.value().map(|value| place.paths.join(value));
        }
        let folder = place.modules.join(name);
        if let Some(block) = module.block() {
            if self.krate.cfg.disables(&inner_attributes(&block.inner)) {
                splice.remove(module.range());
                return Ok(());
            }
            let modules = path.unwrap_or(folder);
            let place = CodeLocation { file: place.file, paths: modules.clone(), modules };
            return self.inline(&block.inner, &place, splice);
        }
        let (file, folder) = match path {
            Some(file) => (file.clone(), folder_of(&file)),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folder.with_extension("rs"), folder),
        };
        // The crate was built, so a module without a file is not compiled on this machine.
        let Some(semicolon) = module.rest.get(2).filter(|_| file.is_file()) else { return Ok(()) };
        match self.load(&file, folder)? {
            Some(code) => {
                let block = splice::block(&code, splice.indentation_at(semicolon.start))?;
                splice.replace(semicolon.range(), format!(" {block}"));
            }
            None => splice.remove(module.range()),
        }
        Ok(())
    }

    /// Inlines the `include!`, `include_str!` or `include_bytes!` that `tokens` may start with,
    /// and returns its length.
    fn include<'a>(
        &mut self,
        tokens: &'a [Token<'a>],
        place: &CodeLocation,
        splice: &mut Splice,
    ) -> Result<Option<usize>> {
        let prefix =
            tokens.iter().take_while(|it| ["::", "std", "core"].contains(&it.text)).count();
        let [name, bang, arguments, after @ ..] = &tokens[prefix..] else { return Ok(None) };
        if bang.text != "!" || !["include", "include_str", "include_bytes"].contains(&name.text) {
            return Ok(None);
        }
        let file = self.concatenate(&arguments.inner).map(|file| folder_of(place.file).join(file));
        let Some(file) = file.filter(|file| file.is_file()) else { return Ok(None) };
        let mut len = prefix + 3;
        let replacement = match name.text {
            "include_str" => format!("{:?}", read_text(&file)?),
            "include_bytes" => format!("b\"{}\"", read(&file)?.escape_ascii()),
            _ => {
                let code = self.load(&file, folder_of(&file))?.unwrap_or_default();
                if is_expression(&tokenize(&code)?) {
                    splice::block(&code, splice.indentation_at(name.start))?
                } else {
                    if starts_with(after, &[";"]) {
                        len += 1;
                    }
                    code + "\n"
                }
            }
        };
        splice.replace(extent(&tokens[..len]), replacement);
        Ok(Some(len))
    }

    /// Evaluates a list of strings, `concat!` calls and the `env!` calls that name a folder.
    fn concatenate<'a>(&self, arguments: &'a [Token<'a>]) -> Option<String> {
        let evaluate = |argument: &'a [Token<'a>]| match argument {
            [literal] => literal.string(),
            [name, _, inner] => match (name.text, &self.concatenate(&inner.inner)?[..]) {
                ("concat", text) => Some(text.into()),
                ("env", "CARGO_MANIFEST_DIR") => Some(self.krate.package.folder.to_str()?.into()),
                ("env", "OUT_DIR") => Some(self.krate.out_dir.as_ref()?.to_str()?.into()),
                _ => None,
            },
            _ => None,
        };
        elements(arguments).map(evaluate).collect()
    }
}

/// Whether it is documentation that needs a file or cargo.
fn is_included_page(attribute: Attribute) -> bool {
    attribute.name() == "doc" && holds(attribute.content(), &["env", "include_str"])
}

fn is_expression<'a>(tokens: &'a [Token<'a>]) -> bool {
    let Some(last) = tokens.last() else { return false };
    let kind = Item::at(tokens).kind;
    kind == ItemKind::Other || (kind == ItemKind::Call && ![";", "{"].contains(&last.text))
}

fn folder_of(file: &Path) -> PathBuf {
    file.with_file_name("")
}

fn read(file: &Path) -> Result<Vec<u8>> {
    fs::read(file).with_context(|| format!("cannot read {}", short_path(file)))
}

fn read_text(file: &Path) -> Result<String> {
    String::from_utf8(read(file)?)
        .map_err(|_| anyhow!("{} is not in UTF-8, as Rust needs it to be", short_path(file)))
}

/// A file as rustc sees it: with no byte order mark, shebang or CRLF.
fn read_code(file: &Path) -> Result<String> {
    let mut text = read_text(file)?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
        text.drain(..text.find('\n').unwrap_or(text.len()));
    }
    Ok(text)
}
