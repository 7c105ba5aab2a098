//! Impls, which code can use without ever naming the module that they are in.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::{ImplItem, ItemImpl, Macro};

use super::outline::PartId;
use super::paths::{Path, References, name_of};

pub struct Impl {
    pub module: PartId,
    /// The types and traits that it is about.
    pub header: Vec<Path>,
    /// Its methods, unless it implements a trait.
    pub methods: Option<Vec<String>>,
}

impl Impl {
    pub fn written(module: PartId, block: &ItemImpl) -> Impl {
        let methods = block.items.iter().filter_map(|member| match member {
            ImplItem::Fn(method) => Some(name_of(&method.sig.ident)),
            ImplItem::Const(constant) => Some(name_of(&constant.ident)),
            _ => None,
        });
        Impl {
            module,
            header: headers(block.to_token_stream()).concat(),
            methods: block.trait_.is_none().then(|| methods.collect()),
        }
    }

    /// Guesses what `call` expands to: the impls in its arguments, and those in the macro's
    /// `rules`, each of which is taken to be about the arguments too.
    pub fn expanded(module: PartId, call: &Macro, rules: TokenStream) -> Vec<Impl> {
        let arguments = References::of(call.tokens.clone()).paths;
        let in_rules =
            headers(rules).into_iter().map(|header| [header, arguments.clone()].concat());
        let all = in_rules.chain(headers(call.tokens.clone()));
        all.map(|header| Impl { module, header, methods: None }).collect()
    }
}

/// The paths between each outermost `impl` and its body.
fn headers(code: TokenStream) -> Vec<Vec<Path>> {
    let (mut tokens, mut found) = (code.into_iter(), Vec::new());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Group(group) => found.extend(headers(group.stream())),
            TokenTree::Ident(word) if word == "impl" => {
                let header = tokens.by_ref().take_while(|token| !is_body(token));
                found.push(References::of(header.collect()).paths);
            }
            _ => {}
        }
    }
    found
}

fn is_body(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
