//! Finds the paths and imports in tokens, which works inside macros as well as outside them.

use std::collections::BTreeSet;
use std::ops::Range;

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use syn::ext::IdentExt;

/// The words that can stand right before a path without being part of it.
const KEYWORDS: [&str; 16] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
    "mut", "return", "where", "while",
];

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Plain,
    MacroCall,
    Use,
    ExternCrate,
}

#[derive(Clone, Default)]
pub struct Path {
    /// `$crate` counts as `crate`.
    pub segments: Vec<String>,
    /// The first segment, with the `::` or `extern crate` before it.
    pub head: Range<usize>,
    /// Whether it starts with `::`.
    pub global: bool,
    pub role: Role,
}

/// One leaf of a `use` tree, or an `extern crate`.
pub struct Import {
    pub path: Path,
    /// The name that it binds, or `None` for a glob.
    pub name: Option<String>,
    /// Where `as name` would go, unless it is there already.
    pub alias_at: Option<usize>,
    /// The elements of `{…}` lists that hold it, outermost first.
    pub elements: Vec<Range<usize>>,
}

/// What some code refers to.
#[derive(Default)]
pub struct References {
    pub paths: Vec<Path>,
    pub imports: Vec<Import>,
    /// Each name after a `.` or `::`, which may be a method's.
    pub members: BTreeSet<String>,
}

impl References {
    pub fn of(tokens: TokenStream) -> References {
        let mut references = References::default();
        references.scan(tokens);
        references
    }

    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            let statement = || rest.split(|token| is_punct(token, ';')).next().unwrap_or(rest);
            index += match rest {
                [TokenTree::Group(group), ..] => {
                    self.scan(group.stream());
                    1
                }
                [TokenTree::Ident(word), next, ..] if word == "use" && !is_punct(next, '<') => {
                    let path = Path { role: Role::Use, ..Path::default() };
                    self.use_tree(&statement()[1..], path, &[]);
                    statement().len()
                }
                [TokenTree::Ident(first), TokenTree::Ident(second), TokenTree::Ident(name), ..]
                    if first == "extern" && second == "crate" =>
                {
                    let path = Path {
                        segments: vec![name_of(name)],
                        head: extent(&rest[..3]),
                        global: true,
                        role: Role::ExternCrate,
                    };
                    self.leaf(&statement()[2..], path, &[]);
                    statement().len()
                }
                _ => self.path(before, rest).max(1),
            };
        }
    }

    /// Notes the path that `rest` may start with, and returns its length.
    fn path(&mut self, before: &[TokenTree], rest: &[TokenTree]) -> usize {
        if matches!(&rest[0], TokenTree::Ident(word) if KEYWORDS.iter().any(|k| word == k)) {
            return 0;
        }
        let mut path = Path::default();
        let len = path.extend(rest);
        let is_member = match before {
            [.., a, b] if is_operator(a, b, "..") => false,
            [.., a, b] if is_operator(a, b, "->") || is_operator(a, b, "=>") => false,
            // `Vec::<u8>::new` has no space here, and `a > ::b` has one.
            [.., last] if is_punct(last, '>') => {
                path.global && extent(before).end == path.head.start
            }
            [.., last] => is_punct(last, '.'),
            [] => false,
        };
        let is_variable = before.last().is_some_and(|t| is_punct(t, '$') || is_punct(t, '\''))
            && path.segments.first().is_some_and(|first| first != "crate");
        self.members.extend(path.segments.iter().skip(usize::from(!is_member)).cloned());
        if len > 0 && !is_member && !is_variable {
            if matches!(&rest[len..], [bang, TokenTree::Group(_), ..] if is_punct(bang, '!')) {
                path.role = Role::MacroCall;
            }
            self.paths.push(path);
        }
        len
    }

    fn use_tree(&mut self, tokens: &[TokenTree], mut path: Path, elements: &[Range<usize>]) {
        let tokens = match tokens {
            [dollar, TokenTree::Ident(name), ..] if is_punct(dollar, '$') && name == "crate" => {
                &tokens[1..]
            }
            _ => tokens,
        };
        let len = path.extend(tokens);
        match tokens.last() {
            Some(TokenTree::Group(list)) if list.delimiter() == Delimiter::Brace => {
                let list: Vec<TokenTree> = list.stream().into_iter().collect();
                for element in list.split(|token| is_punct(token, ',')).filter(|e| !e.is_empty()) {
                    self.use_tree(element, path.clone(), &[elements, &[extent(element)]].concat());
                }
            }
            _ if path.segments.is_empty() => {}
            _ => self.leaf(&tokens[len.saturating_sub(1)..], path, elements),
        }
    }

    /// Notes an import, given its tokens from the last segment on.
    fn leaf(&mut self, tokens: &[TokenTree], mut path: Path, elements: &[Range<usize>]) {
        if path.segments.len() > 1 {
            path.segments.pop_if(|last| last == "self");
        }
        let (name, alias_at) = match tokens {
            [TokenTree::Ident(_)] => (path.segments.last().cloned(), Some(extent(tokens).end)),
            [_, _, TokenTree::Ident(alias)] => (Some(name_of(alias)), None),
            _ => (None, None),
        };
        self.imports.push(Import { path, name, alias_at, elements: elements.to_vec() });
    }
}

impl Path {
    /// Adds the segments that `tokens` start with, and returns how many tokens they take.
    fn extend(&mut self, tokens: &[TokenTree]) -> usize {
        let mut len = 0;
        loop {
            let (name, taken) = match &tokens[len..] {
                [TokenTree::Ident(name), ..] if len == 0 => (name, 1),
                [a, b, TokenTree::Ident(name), ..] if is_operator(a, b, "::") => (name, 3),
                _ => return len,
            };
            if self.segments.is_empty() {
                self.head = extent(&tokens[..taken]);
                self.global = taken > 1;
            }
            self.segments.push(name_of(name));
            len += taken;
        }
    }
}

pub fn name_of(identifier: &Ident) -> String {
    identifier.unraw().to_string()
}

pub fn is_punct(token: &TokenTree, character: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == character)
}

fn is_operator(first: &TokenTree, second: &TokenTree, operator: &str) -> bool {
    matches!((first, second), (TokenTree::Punct(a), TokenTree::Punct(b))
        if a.spacing() == Spacing::Joint && operator.chars().eq([a.as_char(), b.as_char()]))
}

/// The text that `tokens`, of which there is at least one, cover.
fn extent(tokens: &[TokenTree]) -> Range<usize> {
    tokens[0].span().byte_range().start..tokens[tokens.len() - 1].span().byte_range().end
}
