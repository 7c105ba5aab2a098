//! Finds the calls of `include!`, `include_str!` and `include_bytes!`.

use std::ops::Range;
use std::path::Path;

use proc_macro2::{TokenStream, TokenTree};
use syn::LitStr;

use super::paths::is_punct;

pub enum Content {
    Code,
    Text,
    Bytes,
}

pub struct Include {
    pub content: Content,
    /// The file's name, relative to the including file.
    pub file: String,
    pub call: Range<usize>,
    /// Where the semicolon after the call ends, if there is one.
    pub semicolon_end: Option<usize>,
}

/// The calls in `tokens` whose file is known without a build. `package` is the manifest's folder.
pub fn find(tokens: TokenStream, package: &Path) -> Vec<Include> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let in_token = |(index, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => find(group.stream(), package),
        _ => call_at(&tokens, index, package).into_iter().collect(),
    };
    tokens.iter().enumerate().flat_map(in_token).collect()
}

fn call_at(tokens: &[TokenTree], index: usize, package: &Path) -> Option<Include> {
    let (name, arguments) = macro_call(tokens.get(index..index + 3)?)?;
    let content = match name.as_str() {
        "include" => Content::Code,
        "include_str" => Content::Text,
        "include_bytes" => Content::Bytes,
        _ => return None,
    };
    let qualified = matches!(&tokens[..index], [.., TokenTree::Ident(prefix), colon, _]
        if (prefix == "std" || prefix == "core") && is_punct(colon, ':'));
    let first = &tokens[if qualified { index - 3 } else { index }];
    let semicolon = tokens.get(index + 3).filter(|token| is_punct(token, ';'));
    Some(Include {
        content,
        file: concatenate(arguments, package)?,
        call: first.span().byte_range().start..tokens[index + 2].span().byte_range().end,
        semicolon_end: semicolon.map(|token| token.span().byte_range().end),
    })
}

fn macro_call(tokens: &[TokenTree]) -> Option<(String, TokenStream)> {
    match tokens {
        [TokenTree::Ident(name), bang, TokenTree::Group(arguments)] if is_punct(bang, '!') => {
            Some((name.to_string(), arguments.stream()))
        }
        _ => None,
    }
}

/// Evaluates a list of strings, `concat!` calls and `env!("CARGO_MANIFEST_DIR")`.
fn concatenate(arguments: TokenStream, package: &Path) -> Option<String> {
    let tokens: Vec<TokenTree> = arguments.into_iter().collect();
    let evaluate = |argument: &[TokenTree]| match macro_call(argument) {
        Some((name, inner)) => match (name.as_str(), concatenate(inner, package)?) {
            ("concat", text) => Some(text),
            ("env", key) if key == "CARGO_MANIFEST_DIR" => package.to_str().map(String::from),
            _ => None,
        },
        None => Some(syn::parse2::<LitStr>(argument.iter().cloned().collect()).ok()?.value()),
    };
    let arguments = tokens.split(|token| is_punct(token, ','));
    arguments.filter(|argument| !argument.is_empty()).map(evaluate).collect()
}
