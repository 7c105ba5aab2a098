//! Turns a crate's files into one text: modules and included files inlined, tests left out.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use proc_macro2::{Literal, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, ItemMod, Lit};

use super::cfg::{self, Cfg};
use super::crates::Crate;
use super::include::{self, Content, Include};
use super::splice::{self, Splice, range_of};
use crate::base::text::short_path;

/// A whole crate.
#[derive(Default)]
pub struct Flat {
    pub text: String,
    /// The file of each module that had one, by the module's path.
    pub module_files: BTreeMap<Vec<String>, PathBuf>,
}

pub fn flatten(krate: &Crate) -> Result<Flat> {
    let mut loader =
        Loader { krate, flat: Flat::default(), module: Vec::new(), open_files: Vec::new() };
    let text = loader.module(&krate.root_file, folder_of(&krate.root_file))?;
    Ok(Flat { text: text.unwrap_or_default(), ..loader.flat })
}

struct Loader<'a> {
    krate: &'a Crate,
    flat: Flat,
    /// The path of the module that is being read.
    module: Vec<String>,
    open_files: Vec<PathBuf>,
}

impl<'a> Loader<'a> {
    fn cfg(&self) -> Cfg<'a> {
        Cfg { features: &self.krate.features }
    }

    /// The text of a module whose children lie in `folder`, unless it is compiled out.
    fn module(&mut self, file: &Path, folder: PathBuf) -> Result<Option<String>> {
        let (text, tokens) = self.read_code(file)?;
        let syntax: syn::File = syn::parse2(tokens.clone()).map_err(|error| {
            anyhow!("{}: line {}: {error}", short_path(file), error.span().start().line)
        })?;
        if self.cfg().disables(&syntax.attrs) {
            return Ok(None);
        }
        self.flat.module_files.insert(self.module.clone(), file.to_owned());
        self.expand(file, folder, &text, tokens, |editor| editor.visit_file(&syntax)).map(Some)
    }

    /// A file as rustc sees it: with no byte order mark, shebang or CRLF.
    fn read_code(&mut self, file: &Path) -> Result<(String, TokenStream)> {
        let mut text = read_text(file)?.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        let tokens = splice::tokens(&text).with_context(|| short_path(file))?;
        Ok((text, tokens))
    }

    fn expand(
        &mut self,
        file: &Path,
        folder: PathBuf,
        text: &str,
        tokens: TokenStream,
        visit: impl FnOnce(&mut Editor),
    ) -> Result<String> {
        let identity = file.canonicalize()?;
        ensure!(!self.open_files.contains(&identity), "{} includes itself", short_path(file));
        self.open_files.push(identity);

        let mut editor = Editor {
            loader: self,
            splice: Splice::new(text),
            file,
            folder,
            path_base: folder_of(file),
            removed: Vec::new(),
            outcome: Ok(()),
        };
        visit(&mut editor);
        let Editor { mut splice, removed, outcome, .. } = editor;
        outcome?;
        for call in include::find(tokens.clone(), &self.krate.folder) {
            let included = folder_of(file).join(&call.file);
            // A missing file matters only if its call is compiled, and then rustc says so.
            if included.is_file() && !removed.iter().any(|gone| gone.contains(&call.call.start)) {
                self.include(&included, call, &mut splice)?;
            }
        }
        self.cfg().settle_features(tokens, false, &mut splice);
        self.open_files.pop();
        Ok(splice.finish())
    }

    fn include(&mut self, file: &Path, include: Include, splice: &mut Splice) -> Result<()> {
        let mut range = include.call;
        let replacement = match include.content {
            Content::Text => Literal::string(&read_text(file)?).to_string(),
            Content::Bytes => Literal::byte_string(&read(file)?).to_string(),
            Content::Code => {
                let (text, tokens) = self.read_code(file)?;
                let items = syn::parse2::<syn::File>(tokens.clone()).ok();
                let visit = |editor: &mut Editor| items.iter().for_each(|f| editor.visit_file(f));
                let code = self.expand(file, folder_of(file), &text, tokens, visit)?;
                if items.is_some() {
                    range.end = include.semicolon_end.unwrap_or(range.end);
                    code + "\n"
                } else {
                    splice::block(&code, splice.indentation_at(range.start))?
                }
            }
        };
        splice.replace(range, replacement);
        Ok(())
    }
}

/// Walks the syntax of one file, and notes its edits.
struct Editor<'a, 'krate, 'text> {
    loader: &'a mut Loader<'krate>,
    splice: Splice<'text>,
    file: &'a Path,
    /// Where `mod name;` looks.
    folder: PathBuf,
    /// What `#[path]` is relative to.
    path_base: PathBuf,
    removed: Vec<Range<usize>>,
    outcome: Result<()>,
}

impl Editor<'_, '_, '_> {
    fn remove(&mut self, node: &impl ToTokens) {
        self.removed.push(range_of(node));
        self.splice.remove(range_of(node));
    }

    fn inline(&mut self, declaration: &ItemMod, name: &str, path: Option<PathBuf>) -> Result<()> {
        let folder = self.folder.join(name);
        let (file, folder) = match path {
            Some(file) => (file.clone(), folder_of(&file)),
            None if folder.join("mod.rs").is_file() => (folder.join("mod.rs"), folder),
            None => (folder.with_extension("rs"), folder),
        };
        if !file.is_file() {
            if declaration.attrs.iter().any(|attribute| attribute.path().is_ident("cfg")) {
                return Ok(());
            }
            let (parent, line) = (short_path(self.file), declaration.ident.span().start().line);
            bail!("{parent}: line {line}: module `{name}` has no file {}", short_path(&file));
        }
        match self.loader.module(&file, folder)? {
            Some(code) => {
                let semicolon = range_of(&declaration.semi);
                let block = splice::block(&code, self.splice.indentation_at(semicolon.start))?;
                self.splice.replace(semicolon, format!(" {block}"));
            }
            None => self.remove(declaration),
        }
        Ok(())
    }
}

/// Defines visitor methods that remove a node if it is compiled out, and else look inside it.
macro_rules! unless_disabled {
    ($($method:ident: $node:ident,)*) => {$(
        fn $method(&mut self, node: &'ast syn::$node) {
            if self.loader.cfg().disables(&cfg::attributes(node)) {
                self.remove(node);
            } else {
                visit::$method(self, node);
            }
        }
    )*};
}

impl<'ast> Visit<'ast> for Editor<'_, '_, '_> {
    unless_disabled! {
        visit_item: Item,
        visit_impl_item: ImplItem,
        visit_trait_item: TraitItem,
        visit_stmt: Stmt,
        visit_arm: Arm,
        visit_field: Field,
        visit_field_value: FieldValue,
        visit_variant: Variant,
    }

    fn visit_attribute(&mut self, attribute: &'ast Attribute) {
        let is = |name| attribute.path().is_ident(name);
        let is_included_page = is("doc") && matches!(value_of(attribute), Some(Expr::Macro(_)));
        if is_included_page || is("path") || self.loader.cfg().is_idle(attribute) {
            self.remove(attribute);
        }
    }

    fn visit_item_mod(&mut self, module: &'ast ItemMod) {
        if self.loader.cfg().disables(&module.attrs) {
            return self.remove(module);
        }
        let name = module.ident.unraw().to_string();
        let path = module.attrs.iter().find(|attribute| attribute.path().is_ident("path"));
        let path = path.and_then(text_of).map(|path| self.path_base.join(path));
        let outer = (self.folder.clone(), self.path_base.clone());
        self.loader.module.push(name.clone());
        if module.content.is_some() {
            self.folder = path.unwrap_or_else(|| self.folder.join(name));
            self.path_base = self.folder.clone();
        } else if self.outcome.is_ok() {
            self.outcome = self.inline(module, &name, path);
        }
        visit::visit_item_mod(self, module);
        self.loader.module.pop();
        (self.folder, self.path_base) = outer;
    }
}

/// The value of `#[name = value]`.
fn value_of(attribute: &Attribute) -> Option<&Expr> {
    Some(&attribute.meta.require_name_value().ok()?.value)
}

fn text_of(attribute: &Attribute) -> Option<String> {
    match value_of(attribute)? {
        Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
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
