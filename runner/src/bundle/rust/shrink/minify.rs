//! Takes the comments and the layout out of the libraries.

use anyhow::Result;

use crate::bundle::rust::syntax::items::{Attribute, modules};
use crate::bundle::rust::syntax::splice::Splice;
use crate::bundle::rust::syntax::tokens::{
    Token, TokenClass, elements, holds, starts_with, tokenize, walk,
};

/// Pairs of characters that are one token, or a mistake, where they touch.
const JOINING: &str =
    "!= ## %= && &= *= */ += -= -> .. .= /* // /= :: <- << <= == => >= >> ^= |= ||";

/// Attributes that only say something to a reader or to a linter.
const REMARKS: [&str; 4] = ["deprecated", "doc", "must_use", "rustfmt"];

/// How the names start of lints that need no `allow`, as they never stop a build.
const MILD_LINTS: [&str; 3] = ["clippy", "dead_code", "unused"];

/// A line ends at the first gap after this many bytes. Editors and web forms choke on huge ones.
const LINE_LEN: usize = 240;

pub fn minify(text: &str, libraries: &[&str]) -> Result<String> {
    let tokens = tokenize(text)?;
    let mut splice = Splice::new(text);
    let exact = exact_macros(&tokens);
    for library in modules(&tokens).iter().filter(|module| libraries.contains(&module.name)) {
        let mut writer = Writer { source: text, exact: &exact, text: String::new(), line_start: 0 };
        writer.write(std::slice::from_ref(library.block));
        splice.replace(library.block.range(), writer.text);
    }
    Ok(splice.finish())
}

/// The names of the macros whose arguments must stay as they are: those that may turn them into
/// text, which shows every gap, and those that read or insist on a doc comment.
fn exact_macros<'a>(tokens: &'a [Token<'a>]) -> Vec<&'a str> {
    let mut names = vec!["stringify"];
    // A macro that calls or renames an exact one is exact too, so the list grows until it is whole.
    loop {
        let known = names.len();
        walk(tokens, &mut |_, rest| {
            let is_exact = |rules: &Token| holds(&rules.inner, &names) || wants_attribute(rules);
            let name = match rest {
                [word, _, name, rules, ..] if word.text == "macro_rules" && is_exact(rules) => name,
                [old, word, new, ..] if word.text == "as" && names.contains(&old.text) => new,
                _ => return,
            };
            if !names.contains(&name.text) {
                names.push(name.text);
            }
        });
        if names.len() == known {
            return names;
        }
    }
}

/// Whether a pattern among `rules` reads `#[doc …]`, or has an attribute that is not optional.
fn wants_attribute(rules: &Token) -> bool {
    rules.inner.windows(2).any(|pair| pair[1].text == "=>" && matches_attribute(&pair[0].inner))
}

fn matches_attribute(pattern: &[Token]) -> bool {
    pattern.windows(2).any(|pair| match &pair[0].inner[..] {
        // A repetition: `$(#[…])+` insists on one, and `$(#[doc …])*` reads them.
        [sign, content] if sign.text == "#" => {
            pair[1].text == "+" || starts_with(&content.inner, &["doc"])
        }
        inner => starts_with(pair, &["#", "["]) || matches_attribute(inner),
    })
}

struct Writer<'a> {
    source: &'a str,
    exact: &'a [&'a str],
    text: String,
    line_start: usize,
}

impl Writer<'_> {
    fn write<'a>(&mut self, tokens: &'a [Token<'a>]) {
        let mut index = 0;
        // The index of the token that was written last.
        let mut last: Option<usize> = None;
        while let Some(token) = tokens.get(index) {
            if let Some(remark) = Attribute::at(&tokens[index..]).filter(|it| is_remark(*it)) {
                index += remark.tokens.len();
                continue;
            }
            if last.is_some_and(|last| needs_gap(&tokens[..=last], token)) {
                self.gap();
            }
            let is_exact = matches!(&tokens[..index], [.., name, bang]
                if bang.text == "!" && self.exact.contains(&name.text));
            if token.class == TokenClass::Group && !is_exact {
                self.text += token.text;
                self.write(&token.inner);
                self.text += &self.source[token.end - 1..token.end];
            } else {
                self.text += &self.source[token.range()];
            }
            last = Some(index);
            index += 1;
        }
    }

    fn gap(&mut self) {
        if self.text.len() - self.line_start < LINE_LEN {
            self.text.push(' ');
        } else {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}

fn is_remark(attribute: Attribute) -> bool {
    let is_mild = |lint: &[Token]| MILD_LINTS.iter().any(|mild| lint[0].text.starts_with(mild));
    let is_idle = attribute.name() == "allow" && elements(attribute.arguments()).all(is_mild);
    (is_idle || REMARKS.contains(&attribute.name())) && !has_variable(attribute.content())
}

fn has_variable(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.text.starts_with('$') || has_variable(&token.inner))
}

/// Whether the gap between the last of `before` and `next` means something.
fn needs_gap(before: &[Token], next: &Token) -> bool {
    match before {
        [.., last] if last.end == next.start => false,
        // `2. as f32` would become the field `2.as`.
        [.., number, point] if ends_float(number, point) => {
            !matches!(next.class, TokenClass::Group | TokenClass::Punctuation)
                || would_join(point, next)
        }
        [.., last] => would_join(last, next),
        [] => false,
    }
}

fn ends_float(number: &Token, point: &Token) -> bool {
    number.class == TokenClass::Literal && point.text == "." && number.end == point.start
}

/// Whether two tokens would read differently with nothing between them.
fn would_join(first: &Token, second: &Token) -> bool {
    match (first.class, second.class) {
        (TokenClass::Group, _) | (_, TokenClass::Group) => false,
        (TokenClass::Punctuation, TokenClass::Punctuation) => {
            let pair = [&first.text[first.text.len() - 1..], &second.text[..1]].concat();
            JOINING.split(' ').any(|joining| joining == pair)
        }
        // `#"a"` is reserved, and `. 5` may follow a number.
        (TokenClass::Punctuation, class) => {
            class == TokenClass::Literal && ["#", "."].contains(&first.text)
        }
        // `r#` starts a raw word, and `2.` is a float.
        (class, TokenClass::Punctuation) => {
            second.text == "#" || (class == TokenClass::Literal && second.text.starts_with('.'))
        }
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_stays_only_where_it_means_something() {
        for (code, expected) in [
            ("let a : & 'a u8 = & & b ; // c", "let a:&'a u8=& &b;"),
            ("a < - 1 && b / * c > = d", "a< -1&&b/ *c> =d"),
            ("1. .. 2 . max ( 3 ) ; x . 0 . 1", "1. ..2 .max(3);x. 0 . 1"),
            ("2. as f32 + 1_0. / * c", "2. as f32+1_0./ *c"),
            ("match a { 0. if b => 1. , _ => 2. } .c", "match a{0. if b=>1.,_=>2.}.c"),
            ("let 1. = a else { m!(3. e5 4. $x) }", "let 1. =a else{m!(3. e5 4. $x)}"),
            ("return \"a  b\" ; r #[a] b 'c'", "return \"a  b\";r #[a]b 'c'"),
            ("/// A.\n#[doc(hidden)] #[allow(clippy::b)] #[inline] fn c", "#[inline]fn c"),
            ("stringify!(a + (b-c)) + 1", "stringify!(a + (b-c))+1"),
            (
                "macro_rules! m { (#[$d:meta]) => {} } m!(/** A. */);",
                "macro_rules!m{(#[$d:meta])=>{}}m!(/** A. */);",
            ),
            (
                "macro_rules! m { ($(#[$d:meta])*) => {} } m!(/** A. */);",
                "macro_rules!m{($(#[$d:meta])*)=>{}}m!();",
            ),
        ] {
            let text = format!("fn  main() {{}}\nmod library {{ {code}\n}}");
            let expected = format!("fn  main() {{}}\nmod library {{{expected}}}");
            assert_eq!(minify(&text, &["library"]).unwrap(), expected);
        }
    }
}
