//! Asks rustc which `impl`s of traits the program never runs, and drops them.
//!
//! Names cannot tell that, and neither can the `dead_code` lint. So each method gets a mark, and
//! the marks that reach the unoptimised machine code show the `impl`s in use. The rest go only if
//! the program then still has the very same functions, instructions and constants.

use std::ops::RangeInclusive;

use anyhow::Result;
use memchr::memchr3;

use crate::bundle::compiler::Rustc;
use crate::bundle::names::{Crates, Id, Outline, Resolver};
use crate::bundle::syntax::items::{Kind, to_block};
use crate::bundle::syntax::splice::Splice;
use crate::bundle::syntax::tokens::{Token, holds, tokenize, walk};
use crate::model::Edition;

const MARK: &str = "runs-the-impl-at-line-";

/// Each round puts back what the types need although it never runs.
const MAX_ROUNDS: usize = 4;

/// All that a condition may say, if the judge is to compile the code that is compiled here.
const SAFE_CONDITIONS: [&str; 5] =
    ["all", "any", "not", "debug_assertions", "target_pointer_width"];

struct Candidate<'a> {
    id: Id,
    lines: RangeInclusive<usize>,
    /// An error that misses it names one of these, or else one of its types or methods.
    traits: Vec<&'a str>,
    others: Vec<&'a str>,
}

/// `text` without the unused `impl`s of `libraries`, or as it is wherever there is any doubt.
pub fn drop_unused_impls(
    text: &str,
    libraries: &[&str],
    edition: Edition,
    rustc: &Rustc,
) -> Result<String> {
    let tokens = tokenize(text)?;
    let outline = Outline::new(&tokens);
    let resolver = Resolver::new(&outline, Crates::new());
    let is_library = |id: &Id| outline.is_in_any(*id, libraries);
    let mut candidates: Vec<Candidate> = (0..outline.nodes.len())
        .filter(is_library)
        .filter_map(|id| candidate(text, &resolver, id))
        .collect();
    if candidates.is_empty() || depends_on_the_judge(&tokens) {
        return Ok(text.into());
    }
    let all: Vec<Id> = candidates.iter().map(|candidate| candidate.id).collect();
    let code_without =
        |gone: &[Candidate]| rustc.machine_code(&marked(text, &outline, &all, gone), edition);
    let Ok(before) = code_without(&[])? else { return Ok(text.into()) };
    let marks = before.split(MARK).skip(1).filter_map(|rest| rest.split(';').next()?.parse().ok());
    let used: Vec<usize> = marks.collect();
    candidates.retain(|candidate| !used.iter().any(|line| candidate.lines.contains(line)));

    for _ in 0..MAX_ROUNDS {
        let count = candidates.len();
        match (count > 0).then(|| code_without(&candidates)).transpose()? {
            Some(Ok(after)) if substance(&after) == substance(&before) => {
                let mut splice = Splice::new(text);
                let items = candidates.iter().flat_map(|candidate| &outline[candidate.id].item);
                items.for_each(|item| splice.remove(item.range()));
                return Ok(splice.finish());
            }
            Some(Err(errors)) => {
                let named = quoted_words(&errors);
                candidates.retain(|it| !it.traits.iter().any(|word| named.contains(word)));
                if candidates.len() == count {
                    candidates.retain(|it| !it.others.iter().any(|word| named.contains(word)));
                }
                if candidates.len() == count {
                    break;
                }
            }
            _ => break,
        }
    }
    Ok(text.into())
}

/// An `impl` of a trait, or a call that makes nothing but `impl`s, if it has methods to mark.
fn candidate<'a>(text: &str, resolver: &Resolver<'a>, id: Id) -> Option<Candidate<'a>> {
    let (outline, node) = (resolver.outline, &resolver.outline[id]);
    let only_impls = match resolver.made.get(&id) {
        Some(made) => made.names.is_empty() && !made.widens_scope && !made.is_opaque,
        None => node.kind == Kind::Impl && node.children.is_empty(),
    };
    let expansion = if only_impls { resolver.expansion(id) } else { return None };
    let has = |words: &[&str]| expansion.iter().any(|&part| holds(outline[part].tokens, words));
    // `Drop` changes how a type is moved and laid out even if it never runs.
    if !has(&["fn"]) || has(&["Drop", "cfg"]) {
        return None;
    }
    let (mut traits, mut others) = (Vec::new(), Vec::new());
    for &part in &expansion {
        walk(outline[part].tokens, &mut |_, rest| match rest[0].text {
            "impl" => {
                let header = &rest[..to_block(rest)];
                traits.extend(trait_of(header));
                others.extend(header.iter().filter_map(Token::name));
            }
            "fn" => others.extend(rest.get(1).and_then(Token::name)),
            _ => {}
        });
    }
    let range = node.item.as_ref()?.range();
    let line = |offset: usize| text[..offset].matches('\n').count() + 1;
    Some(Candidate { id, lines: line(range.start)..=line(range.end), traits, others })
}

/// The last word before `for` that is outside all angle brackets.
fn trait_of<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    let mut depth = 0;
    let outside =
        header[..header.iter().position(|token| token.text == "for")?].iter().filter(|token| {
            depth += i32::from(token.text == "<") - i32::from(token.text == ">");
            depth == 0
        });
    outside.filter_map(Token::name).last()
}

fn depends_on_the_judge<'a>(tokens: &'a [Token<'a>]) -> bool {
    let mut depends = false;
    walk(tokens, &mut |_, rest| {
        if let [name, condition, ..] = rest
            && name.text == "cfg"
        {
            walk(&condition.inner, &mut |_, rest| {
                depends |= rest[0].name().is_some_and(|word| !SAFE_CONDITIONS.contains(&word));
            });
        }
    });
    depends
}

/// `text` with a mark in each function, and with those of `all` that are `gone` turned off.
/// No line moves, and no column depends on `gone`, as a panic's place is among the constants.
fn marked(text: &str, outline: &Outline, all: &[Id], gone: &[Candidate]) -> String {
    let mut splice = Splice::new(text);
    // In a macro, `line!` is the line of the outermost call.
    let mark = format!("::std::mem::drop(::std::concat!(\"{MARK}\", ::std::line!(), \";\"));");
    let mut mark_all = |tokens| {
        walk(tokens, &mut |before, rest| {
            let is_const = before.iter().rev().take(2).any(|token| token.text == "const");
            if rest[0].text == "fn" && !is_const && rest.get(1).is_some_and(|it| it.text != "(") {
                let body = Some(&rest[to_block(rest) - 1]).filter(|body| body.text == "{");
                body.into_iter().for_each(|body| splice.insert(body.start + 1, &mark));
            }
        });
    };
    for node in &outline.nodes {
        match (node.kind, node.tokens.iter().rfind(|token| token.text != ";")) {
            (Kind::Impl, _) => mark_all(node.tokens),
            // A macro's patterns must still match.
            (Kind::Macro, Some(rules)) => {
                let rules = rules.inner.windows(2).filter(|pair| pair[0].text == "=>");
                rules.for_each(|pair| mark_all(&pair[1].inner));
            }
            _ => {}
        }
    }
    for &id in all {
        let condition = if gone.iter().any(|it| it.id == id) { "any" } else { "all" };
        splice.insert(outline[id].tokens[0].start, format!("#[cfg({condition}())] "));
    }
    splice.finish()
}

/// The lines of LLVM's code, sorted, and without the symbols and serial numbers that change when an
/// `impl` goes. Its comments still name each function, and each that is called.
fn substance(machine_code: &str) -> Vec<String> {
    let without_symbols = |line: &str| {
        // Few lines have any, and splitting them all is slow in a debug build.
        if memchr3(b'@', b'!', b'#', line.as_bytes()).is_none() {
            return line.to_owned();
        }
        Vec::from_iter(line.split(' ').filter(|word| !word.starts_with(['@', '!', '#']))).join(" ")
    };
    let lines = machine_code.lines().filter(|line| !line.starts_with('!'));
    let mut lines = Vec::from_iter(lines.map(without_symbols));
    lines.sort_unstable();
    lines
}

/// The words that rustc puts between backticks where it says what is missing.
fn quoted_words(errors: &[String]) -> Vec<&str> {
    // The other lines name what needs the missing `impl`, and what might be used instead.
    let lines = errors
        .iter()
        .flat_map(|error| error.lines())
        .filter(|it| it.starts_with("error") || it.contains("not implemented"));
    let quoted = lines.flat_map(|line| line.split('`').skip(1).step_by(2));
    quoted.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_')).collect()
}
