//! Finds the paths and imports in tokens.

use std::ops::Range;

use super::tokens::{Token, TokenClass, elements, extent, starts_with};

/// The words that can stand right before a path without being part of it.
const KEYWORDS: [&str; 17] = [
    "as", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match", "move",
    "mut", "pub", "return", "where", "while",
];

/// Macros of std whose arguments are ordinary code.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne dbg debug_assert debug_assert_eq \
    debug_assert_ne eprint eprintln format format_args matches panic print println thread_local \
    todo unimplemented unreachable vec write writeln";

pub fn is_plain_macro(name: &str) -> bool {
    PLAIN_MACROS.split(' ').any(|plain| plain == name)
}

/// What a path's place says of the thing that it names.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PathUsage {
    /// A type or a value.
    #[default]
    Plain,
    MacroCall,
    /// It is handed to a macro, so it may name anything.
    Argument,
    Use,
    ExternCrate,
}

#[derive(Clone, Default)]
pub struct Path<'a> {
    pub segments: Vec<&'a str>,
    /// The first segment, with the `::` or `extern crate` before it.
    pub head: Range<usize>,
    /// Whether it starts with `::`.
    pub global: bool,
    /// Whether it goes on with a macro's variable, as `$crate::$name` does.
    pub unfinished: bool,
    pub usage: PathUsage,
}

/// One leaf of a `use` tree, or an `extern crate`.
#[derive(Clone)]
pub struct Import<'a> {
    pub path: Path<'a>,
    /// The name that it binds, or `None` for a glob.
    pub name: Option<&'a str>,
    /// Where `as name` would go, unless it is there already.
    pub alias_at: Option<usize>,
    /// The elements of `{…}` lists that hold it, outermost first.
    pub elements: Vec<Range<usize>>,
}

/// What some code refers to.
#[derive(Default)]
pub struct References<'a> {
    pub paths: Vec<Path<'a>>,
    pub imports: Vec<Import<'a>>,
    /// The names that may be a method's or an associated constant's.
    pub members: Vec<&'a str>,
    /// The names that follow a macro's variable, as in `$module::name`.
    pub unplaced: Vec<&'a str>,
    /// What is between the brackets of each `pub(crate)` and `pub(in crate)`.
    pub restrictions: Vec<Range<usize>>,
}

impl<'a> References<'a> {
    pub fn of(tokens: &'a [Token<'a>]) -> Self {
        let mut references = References::default();
        references.scan(tokens, PathUsage::Plain);
        references
    }

    /// The paths of its imports, and then the others.
    pub fn all_paths(&self) -> impl Iterator<Item = &Path<'a>> {
        self.imports.iter().map(|import| &import.path).chain(&self.paths)
    }

    fn scan(&mut self, tokens: &'a [Token<'a>], usage: PathUsage) {
        let mut index = 0;
        while index < tokens.len() {
            let (before, rest) = tokens.split_at(index);
            index += self.scan_start(before, rest, usage);
        }
    }

    /// Notes what `rest` starts with, and returns how many tokens that takes.
    fn scan_start(&mut self, before: &[Token], rest: &'a [Token<'a>], usage: PathUsage) -> usize {
        let statement = || rest.split(|token| token.text == ";").next().unwrap_or(rest);
        match rest {
            [word, group, ..] if word.text == "pub" && is_whole_crate(&group.inner) => {
                self.restrictions.push(extent(&group.inner));
                2
            }
            [group, ..] if group.class == TokenClass::Group => {
                self.scan(&group.inner, usage_after(before).unwrap_or(usage));
                1
            }
            // `use<…>` is a bound.
            [word, next, ..] if word.text == "use" && next.text != "<" => {
                let path = Path { usage: PathUsage::Use, ..Path::default() };
                self.use_tree(&statement()[1..], path, &[]);
                statement().len()
            }
            [_, _, name, ..] if starts_with(rest, &["extern", "crate"]) => {
                let path = Path {
                    segments: vec![name.text],
                    head: extent(&rest[..3]),
                    global: true,
                    unfinished: false,
                    usage: PathUsage::ExternCrate,
                };
                self.leaf(&statement()[2..], path, &[]);
                statement().len()
            }
            [literal, ..] if literal.class == TokenClass::Literal => {
                self.captures(literal);
                1
            }
            _ => self.path(before, rest, usage).max(1),
        }
    }

    /// Notes the path that `rest` may start with, and returns its length.
    fn path(&mut self, before: &[Token], rest: &'a [Token<'a>], usage: PathUsage) -> usize {
        let mut path = Path { usage, ..Path::default() };
        let len = path.extend(rest);
        if len == 0 || KEYWORDS.contains(&rest[0].text) {
            return 0;
        }
        // A leading `::` may go on from what it touches, as in `Vec::<u8>::new` but not `a > ::b`.
        let continued = before.last().filter(|last| path.global && last.end == path.head.start);
        let is_unplaced = continued.is_some() && ends_with_variable(before);
        let is_member = continued.is_some_and(|last| last.text == ">")
            || before.last().is_some_and(|last| last.text == ".");
        // Any later segment may be a member, as in `Type::new`.
        self.members.extend(&path.segments[1..]);
        if is_member || is_unplaced || usage == PathUsage::Argument {
            self.members.push(path.segments[0]);
        }
        if is_unplaced {
            self.unplaced.extend(&path.segments);
        } else if !is_member {
            let has_arguments =
                rest.get(len + 1).is_some_and(|next| next.class == TokenClass::Group);
            if has_arguments && usage_after(&rest[..=len]).is_some() {
                path.usage = PathUsage::MacroCall;
            }
            self.paths.push(path);
        }
        len
    }

    /// Notes what a format string may name, as in `"{LIMIT:WIDTH$}"`.
    fn captures(&mut self, literal: &Token<'a>) {
        let fields = literal.text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
        let words =
            fields.flat_map(|(field, _)| field.split(|c: char| !c.is_alphanumeric() && c != '_'));
        for word in words.map(|word| word.trim_start_matches('0')).filter(|word| !word.is_empty()) {
            self.paths.push(Path { segments: vec![word], ..Path::default() });
        }
    }

    /// Notes the leaves of a `use` tree. `path` leads to it, through the elements `lists`.
    fn use_tree(&mut self, tokens: &'a [Token<'a>], mut path: Path<'a>, lists: &[Range<usize>]) {
        let len = path.extend(tokens);
        match tokens.last() {
            _ if tokens.first().is_some_and(|first| first.class == TokenClass::Variable) => {
                self.scan(tokens, PathUsage::Argument);
                if !path.segments.is_empty() {
                    self.leaf(&[], Path { unfinished: true, ..path }, lists);
                }
            }
            Some(list) if list.text == "{" => {
                for element in elements(&list.inner) {
                    self.use_tree(element, path.clone(), &[lists, &[extent(element)]].concat());
                }
            }
            _ if path.segments.is_empty() => {}
            _ => self.leaf(&tokens[len.saturating_sub(1)..], path, lists),
        }
    }

    /// Notes an import, given its tokens from the last segment on.
    fn leaf(&mut self, tokens: &'a [Token<'a>], mut path: Path<'a>, lists: &[Range<usize>]) {
        if path.segments.len() > 1 {
            path.segments.pop_if(|last| *last == "self");
        }
        let (name, alias_at) = match tokens {
            [last] if last.class == TokenClass::Word => {
                (path.segments.last().copied(), Some(last.end))
            }
            [_, word, alias] if word.text == "as" => (alias.name(), None),
            _ => (None, None),
        };
        self.imports.push(Import { path, name, alias_at, elements: lists.to_vec() });
    }
}

/// Whether `tokens` are the inside of `pub(crate)` or `pub(in crate)`.
fn is_whole_crate(tokens: &[Token]) -> bool {
    match tokens {
        [only] => only.text == "crate",
        [first, second] => first.text == "in" && second.text == "crate",
        _ => false,
    }
}

/// Whether `tokens` end with a macro's `$name`, or with a repetition such as `$($name)::+`.
fn ends_with_variable(tokens: &[Token]) -> bool {
    match tokens {
        [before @ .., last] if ["*", "+"].contains(&last.text) => {
            before.iter().rev().take(3).any(|token| token.text == "$")
        }
        _ => tokens.last().is_some_and(|last| last.class == TokenClass::Variable),
    }
}

/// How the paths in a group are used, if `before` ends with the name of a macro and its `!`.
fn usage_after(before: &[Token]) -> Option<PathUsage> {
    let [.., name, bang] = before else { return None };
    let is_name = matches!(name.class, TokenClass::Word | TokenClass::Variable);
    (bang.text == "!" && is_name && !KEYWORDS.contains(&name.text))
        .then(|| if is_plain_macro(name.text) { PathUsage::Plain } else { PathUsage::Argument })
}

impl<'a> Path<'a> {
    /// Adds the segments that `tokens` start with, and returns how many tokens they take.
    fn extend(&mut self, tokens: &'a [Token<'a>]) -> usize {
        let mut len = 0;
        loop {
            let separated = starts_with(&tokens[len..], &["::"]);
            let Some(next) = tokens.get(len + usize::from(separated)) else { return len };
            let Some(name) = next.name().filter(|_| separated || len == 0) else {
                self.unfinished = separated && next.text.starts_with('$');
                return len;
            };
            if self.segments.is_empty() {
                (self.head, self.global) = (tokens[0].start..next.end, separated);
            }
            self.segments.push(name);
            len += 1 + usize::from(separated);
        }
    }

    pub fn is_import(&self) -> bool {
        matches!(self.usage, PathUsage::Use | PathUsage::ExternCrate)
    }

    /// Its name, if that is all of it.
    pub fn bare(&self) -> Option<&'a str> {
        (self.segments.len() == 1 && !self.global && !self.unfinished).then(|| self.segments[0])
    }
}
