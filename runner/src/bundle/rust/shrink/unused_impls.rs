//! Asks rustc which `impl`s of traits the program never runs, and drops them.
//!
//! Names cannot tell that, and neither can the `dead_code` lint. So each method gets a mark, and
//! the marks that reach the unoptimised machine code show the `impl`s in use. The rest go only if
//! the program then still has the very same functions, instructions and constants.

use std::ops::RangeInclusive;

use anyhow::Result;
use memchr::memchr3;

use crate::bundle::rust::compiler::Rustc;
use crate::bundle::rust::names::{Crates, NodeId, Outline, Resolver};
use crate::bundle::rust::syntax::items::{ItemKind, to_block};
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::{Token, angle_step, holds, pairs, tokenize, walk};
use crate::model::Edition;

const MARK: &str = "runs-the-impl-at-line-";

/// Each round puts back what the types need although it never runs.
const MAX_ROUNDS: usize = 4;

/// All that a condition may say, if the judge is to compile the code that is compiled here.
const SAFE_CONDITIONS: [&str; 5] =
    ["all", "any", "not", "debug_assertions", "target_pointer_width"];

/// An `impl` that might be dropped.
struct ImplCandidate<'a> {
    id: NodeId,
    lines: RangeInclusive<usize>,
    /// If it is needed after all, rustc's error names one of these traits.
    traits: Vec<&'a str>,
    /// Its types and methods, for an error that names no trait.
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
    let mut unused: Vec<ImplCandidate> = (0..outline.nodes.len())
        .filter(|&id| outline.is_in_any(id, libraries))
        .filter_map(|id| candidate(text, &resolver, id))
        .collect();
    if unused.is_empty() || depends_on_the_judge(&tokens) {
        return Ok(text.into());
    }
    let all: Vec<NodeId> = unused.iter().map(|candidate| candidate.id).collect();
    let code_without =
        |gone: &[ImplCandidate]| rustc.machine_code(&marked(text, &outline, &all, gone), edition);

    let Ok(before) = code_without(&[])? else { return Ok(text.into()) };
    let running = lines_that_run(&before);
    unused.retain(|candidate| !running.iter().any(|line| candidate.lines.contains(line)));

    for _ in 0..MAX_ROUNDS {
        if unused.is_empty() {
            break;
        }
        match code_without(&unused)? {
            Ok(after) if substance(&after) == substance(&before) => {
                return Ok(without(&unused, text, &outline));
            }
            Ok(_) => break,
            Err(errors) => {
                let count = unused.len();
                put_back_what_is_missed(&mut unused, &errors);
                if unused.len() == count {
                    break;
                }
            }
        }
    }
    Ok(text.into())
}

/// The lines of the source whose marks are in `machine_code`.
fn lines_that_run(machine_code: &str) -> Vec<usize> {
    let after_marks = machine_code.split(MARK).skip(1);
    after_marks.filter_map(|rest| rest.split(';').next()?.parse().ok()).collect()
}

/// Takes out of `unused` the `impl`s that `errors` ask for.
fn put_back_what_is_missed(unused: &mut Vec<ImplCandidate>, errors: &[String]) {
    let quoted = quoted_words(errors);
    let is_quoted = |words: &[&str]| words.iter().any(|word| quoted.contains(word));
    if unused.iter().any(|candidate| is_quoted(&candidate.traits)) {
        unused.retain(|candidate| !is_quoted(&candidate.traits));
    } else {
        unused.retain(|candidate| !is_quoted(&candidate.others));
    }
}

fn without(unused: &[ImplCandidate], text: &str, outline: &Outline) -> String {
    let mut splice = Splice::new(text);
    for item in unused.iter().filter_map(|candidate| outline[candidate.id].item.as_ref()) {
        splice.remove(item.range());
    }
    splice.finish()
}

/// An `impl` of a trait, or a call that makes nothing but `impl`s, if it has methods to mark.
fn candidate<'a>(text: &str, resolver: &Resolver<'a>, id: NodeId) -> Option<ImplCandidate<'a>> {
    let (outline, node) = (resolver.outline, &resolver.outline[id]);
    let only_impls = match resolver.made.get(&id) {
        Some(made) => made.names.is_empty() && !made.widens_scope && !made.is_opaque,
        None => node.kind == ItemKind::Impl && node.children.is_empty(),
    };
    if !only_impls {
        return None;
    }
    let expansion = resolver.expansion(id);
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
    Some(ImplCandidate { id, lines: line(range.start)..=line(range.end), traits, others })
}

/// The last word before `for` that is outside all angle brackets.
fn trait_of<'a>(header: &[Token<'a>]) -> Option<&'a str> {
    let mut depth = 0;
    let mut last_word = None;
    for token in header {
        if token.text == "for" {
            return last_word;
        }
        depth += angle_step(token);
        if depth == 0 {
            last_word = token.name().or(last_word);
        }
    }
    None
}

/// Whether a `cfg` may fall otherwise at the judge, where other `impl`s would then run.
fn depends_on_the_judge<'a>(tokens: &'a [Token<'a>]) -> bool {
    fn is_safe(condition: &Token) -> bool {
        condition.name().is_none_or(|word| SAFE_CONDITIONS.contains(&word))
            && condition.inner.iter().all(is_safe)
    }
    pairs(tokens).any(|(name, next)| name.text == "cfg" && !next.inner.iter().all(is_safe))
}

/// `text` with a mark in each function, and with those of `all` that are `gone` turned off.
/// No line moves, and no column depends on `gone`, as a panic's place is among the constants.
fn marked(text: &str, outline: &Outline, all: &[NodeId], gone: &[ImplCandidate]) -> String {
    let mut splice = Splice::new(text);
    for node in &outline.nodes {
        match (node.kind, node.tokens.iter().rfind(|token| token.text != ";")) {
            (ItemKind::Impl, _) => mark_functions(node.tokens, &mut splice),
            // Only what follows a `=>` is marked, since a macro's patterns must still match.
            (ItemKind::Macro, Some(rules)) => {
                for pair in rules.inner.windows(2).filter(|pair| pair[0].text == "=>") {
                    mark_functions(&pair[1].inner, &mut splice);
                }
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

fn mark_functions<'a>(tokens: &'a [Token<'a>], splice: &mut Splice) {
    // In a macro, `line!` is the line of the outermost call.
    let mark = format!("::std::mem::drop(::std::concat!(\"{MARK}\", ::std::line!(), \";\"));");
    walk(tokens, &mut |before, rest| {
        // `fn(u8)` is a type, and a `const fn` cannot call `drop`.
        let is_function = rest[0].text == "fn" && rest.get(1).is_some_and(|next| next.text != "(");
        let is_const = before.iter().rev().take(2).any(|token| token.text == "const");
        if is_function && !is_const {
            let body = &rest[to_block(rest) - 1];
            if body.text == "{" {
                splice.insert(body.start + 1, &mark);
            }
        }
    });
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
