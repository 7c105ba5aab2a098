//! What `java` needs in order to behave as it does on a judge.

use std::env;
use std::path::Path;

use crate::base::units::Bytes;
use crate::model::Program;

/// The most that the JVM accepts.
const LARGEST_STACK: Bytes = Bytes::mib(1024);

fn is_java(program: &Program) -> bool {
    Path::new(&program.path).ends_with("java")
}

/// `java Main` names its file without a path, and would look for it in the case's own folder.
pub fn with_class_path(program: Program, base: &Path) -> Program {
    match is_java(&program) && env::var_os("CLASSPATH").is_none() {
        true => program.with_env("CLASSPATH", base),
        false => program,
    }
}

/// Left alone, the JVM lets garbage grow with the machine's memory, and ignores the stack limit.
/// These options come first, so the user's own override them.
pub fn with_memory(mut program: Program, limit: Bytes) -> Program {
    if is_java(&program) {
        // The rest is for the JVM itself and its collector's tables.
        let heap = Bytes((limit.0 / 8 * 7).saturating_sub(Bytes::mib(32).0)).max(Bytes::mib(8));
        let stack = limit.clamp(Bytes::mib(1), LARGEST_STACK);
        let options = [format!("-Xmx{}k", heap.as_kib()), format!("-Xss{}k", stack.as_kib())];
        program.args.splice(..0, options.map(Into::into));
    }
    program
}
