//! The messages of gcc and clang that beginners meet most, in Spanish.
//!
//! A compiler's own translations are seldom installed, and its English is what `Log` reads.

/// A `*` stands for any text, and the Spanish keeps those texts in their order. The first row that
/// fits is taken.
#[rustfmt::skip]
const MESSAGES: &[(&str, &str)] = &[
    ("* undeclared (first use in this function); did you mean *?", "* no está declarado; ¿quisiste decir *?"),
    ("* undeclared (first use in this function)", "* no está declarado"),
    ("* undeclared here (not in a function)", "* no está declarado"),
    ("use of undeclared identifier *; did you mean *?", "* no está declarado; ¿quisiste decir *?"),
    ("use of undeclared identifier *", "* no está declarado"),
    ("unknown type name *; did you mean *?", "no existe el tipo *; ¿quisiste decir *?"),
    ("unknown type name *", "no existe el tipo *"),
    ("*: No such file or directory", "no existe el archivo *"),
    ("* file not found", "no existe el archivo *"),
    ("expected declaration or statement at end of input", "el archivo termina antes de tiempo; falta cerrar una llave"),
    ("expected * before *", "se esperaba * antes de *"),
    ("expected * after *", "se esperaba * después de *"),
    ("expected * at end of input", "se esperaba * al final del archivo"),
    ("expected * at end of declaration", "se esperaba * al final de la declaración"),
    ("expected *", "se esperaba *"),
    ("extraneous closing brace ('}')", "sobra una llave '}'"),
    ("stray * in program", "sobra el carácter *"),
    ("missing terminating * character", "falta cerrar con *"),
    ("unterminated comment", "hay un comentario sin cerrar"),
    ("unterminated /* comment", "hay un comentario sin cerrar"),
    ("invalid preprocessing directive*", "directiva de preprocesador inválida*"),
    ("'else' without a previous 'if'", "hay un 'else' sin su 'if'"),
    ("break statement not within loop or switch", "hay un 'break' fuera de un ciclo o un 'switch'"),
    ("duplicate case value*", "hay un 'case' repetido*"),
    ("redefinition of *", "* se define dos veces"),
    ("redeclaration of * with no linkage", "* se declara dos veces"),
    ("* redeclared as different kind of symbol", "* ya se usa como nombre de otra cosa"),
    ("conflicting types for *; have *", "* ya se declaró con un tipo distinto de *"),
    ("conflicting types for *", "* ya se declaró con otro tipo"),
    ("static declaration of * follows non-static declaration", "* se usa antes de declararse static"),
    ("too few arguments to function call, expected *, have *", "faltan argumentos: se esperaban * y hay *"),
    ("too many arguments to function call, expected *, have *", "sobran argumentos: se esperaban * y hay *"),
    ("too few arguments to function *", "faltan argumentos al llamar a *"),
    ("too many arguments to function *", "sobran argumentos al llamar a *"),
    ("lvalue required as left operand of assignment", "no se puede asignar a lo que está a la izquierda de '='"),
    ("expression is not assignable", "no se puede asignar a lo que está a la izquierda de '='"),
    ("initializer element is not*constant", "una variable static solo se puede inicializar con una constante"),
    ("invalid operands to binary *", "operandos inválidos para *"),
    ("array subscript is not an integer", "el índice del arreglo no es entero"),
    ("subscripted value is *", "se usa un índice con algo que no es un arreglo"),
    ("called object * is not a function or function pointer", "* no es una función"),
    ("storage size of * isn't constant", "el tamaño de * no es constante"),
    ("control reaches end of non-void function", "la función puede terminar sin devolver un valor"),
    ("non-void function does not return a value*", "la función puede terminar sin devolver un valor"),
    ("'return' with no value, in function returning non-void", "hay un 'return' sin valor"),
    ("* is used uninitialized", "* se usa sin inicializar"),
    ("variable * is uninitialized when used here", "* se usa sin inicializar"),
    ("variable * is used uninitialized whenever *", "* puede usarse sin inicializar"),
    ("suggest parentheses around assignment used as truth value", "hay una asignación como condición; ¿quisiste escribir '=='?"),
    ("using the result of an assignment as a condition without parentheses", "hay una asignación como condición; ¿quisiste escribir '=='?"),
    ("suggest parentheses around *", "conviene poner paréntesis: la precedencia puede no ser la que esperas"),
    ("suggest explicit braces to avoid ambiguous 'else'", "conviene poner llaves: no queda claro de qué 'if' es el 'else'"),
    ("comparisons like 'X<=Y<=Z' do not have their mathematical meaning", "'X<=Y<=Z' no significa lo mismo que en matemáticas"),
    ("division by zero*", "división entre cero"),
    ("* redefined", "* se define de nuevo"),
    ("undefined reference to *", "no está definido *"),
];

/// The compiler's own words within those texts.
const WORDS: [(&str, &str); 11] = [
    ("declaration specifiers", "un tipo"),
    ("top level declarator", "la declaración"),
    ("return statement", "'return'"),
    ("numeric constant", "un número"),
    ("string constant", "una cadena"),
    ("identifier", "un nombre"),
    ("expression", "una expresión"),
    ("statement", "una instrucción"),
    ("' token", "'"),
    (" or ", " o "),
    (" and ", " y "),
];

/// A message that is not in the table is quoted as it is.
pub fn translate(english: &str) -> String {
    let text = english.rsplit_once(" [-W").map_or(english, |(text, _)| text);
    let fitting =
        MESSAGES.iter().find_map(|(pattern, spanish)| Some((fit(pattern, text)?, spanish)));
    let Some((texts, spanish)) = fitting else {
        return format!("el compilador dice «{english}»");
    };
    let reword =
        |text: &str| WORDS.iter().fold(text.to_owned(), |text, (en, es)| text.replace(en, es));
    let mut pieces = spanish.split('*');
    let start = pieces.next().unwrap_or_default().to_owned();
    pieces.zip(texts).fold(start, |all, (piece, text)| all + &reword(text) + piece)
}

/// What each `*` of `pattern` stands for in `text`, if it fits.
fn fit<'a>(pattern: &str, text: &'a str) -> Option<Vec<&'a str>> {
    let Some((start, rest)) = pattern.split_once('*') else {
        return (pattern == text).then(Vec::new);
    };
    let text = text.strip_prefix(start)?;
    (0..=text.len())
        .filter(|&end| text.is_char_boundary(end))
        .find_map(|end| Some([vec![&text[..end]], fit(rest, &text[end..])?].concat()))
}

#[cfg(test)]
mod tests {
    use super::translate;

    #[test]
    fn names_are_kept_and_an_unknown_message_is_quoted() {
        for (english, spanish) in [
            ("'año' undeclared (first use in this function)", "'año' no está declarado"),
            ("expected ',' or ';' before '}' token", "se esperaba ',' o ';' antes de '}'"),
            ("'n' is used uninitialized [-Wuninitialized]", "'n' se usa sin inicializar"),
            ("void value not ignored", "el compilador dice «void value not ignored»"),
        ] {
            assert_eq!(translate(english), spanish);
        }
    }
}
