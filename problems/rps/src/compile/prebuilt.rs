//! The house and the runtime, as the build script compiled them.

use std::path::Path;
use std::{fs, io};

use super::{Compiled, Function};
use crate::house::HOUSE;
use crate::input::source::Source;
use crate::os::Program;

// Both are empty if the build script could not compile them.
/// Its functions are in the order of `HOUSE`.
const LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/house.so"));
pub const RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.o"));
const PATH: &str = "./house.so";

/// The library, once it lies in the scratch folder, which only this run can write to.
pub struct Prebuilt(());

impl Prebuilt {
    pub fn unpack(scratch: &Path) -> io::Result<Self> {
        fs::write(scratch.join(PATH), LIBRARY).map(Self)
    }

    pub fn get(&self, source: &Source) -> Option<Compiled> {
        let function = HOUSE.iter().position(|(name, _)| *name == source.login);
        let function = function.filter(|_| source.is_built_in() && !LIBRARY.is_empty())?;
        let (name, text) = HOUSE[function];
        let mut compiled = Compiled::default();
        compiled.functions.push(Function {
            name: name.into(),
            is_static: false,
            caller: None,
            program: Some(Program { library: PATH.into(), function, static_bytes: 0 }),
        });
        if text.contains("rand()") {
            compiled.uses.add(name, "rand");
        }
        Some(compiled)
    }
}
