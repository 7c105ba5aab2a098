//! C that is added to a student's file, mainly so that the compiler tells each function's type.
//!
//! It says `signed` throughout, because contestants redefine `int`.

use super::diagnostics::SOURCE;
use super::symbols;

#[derive(Clone, Copy)]
pub enum Signature {
    IntOfInt,
    /// It returns `int`, and its definition hides its parameters from its type.
    OldStyle,
    Other,
}

/// The student's file, then the addresses and the types of its functions.
pub fn source(names: &[&str]) -> String {
    let (mut addresses, mut types) = (String::new(), String::new());
    for name in names {
        let takes = |parameter| {
            format!("__builtin_types_compatible_p(__typeof__({name}), signed({parameter}))")
        };
        addresses += &format!("(signed (*)(signed)){name}, ");
        // Only an old-style type agrees with both.
        types += &format!("{} ? ({} ? 'K' : 'I') : '-', ", takes("signed"), takes("double"));
    }
    format!(
        "#include \"{SOURCE}\"\n\
         signed (*const __rps_functions[])(signed) = {{{addresses}0}};\n\
         const char __rps_types[] = {{{types}0}};\n"
    )
}

/// Reads the types back from the object that `source` compiled to.
pub fn signatures(object: &[u8]) -> impl Iterator<Item = Signature> {
    symbols::data_at(object, "__rps_types").unwrap_or_default().iter().map(|code| match code {
        b'I' => Signature::IntOfInt,
        b'K' => Signature::OldStyle,
        _ => Signature::Other,
    })
}

/// Stands in for what only a leftover `main` uses, so that it is never linked and need not exist.
pub fn stubs(names: &[&str]) -> String {
    names.iter().map(|name| format!("void {name}(void) {{ __builtin_trap(); }}\n")).collect()
}

/// Compiles if the old-style function takes one `int`: a prototype must agree with a definition.
pub fn probe(name: &str) -> String {
    format!("#include \"{SOURCE}\"\nsigned ({name})(signed);\n")
}
