//! What an object file, ELF or Mach-O, defines and uses.

use std::collections::{BTreeMap, BTreeSet};

use object::{
    BinaryFormat, File, Object, ObjectSection, ObjectSymbol, RelocationTarget, Section,
    SectionKind, Symbol, SymbolFlags, elf,
};

/// The prefix of what the tournament itself adds to a file.
const RESERVED: &str = "__rps_";

#[derive(Debug, Default)]
pub struct Symbols {
    /// Each non-static function, with the other functions that call it or take its address.
    /// A pointer in a static variable counts, under that variable's name.
    pub functions: BTreeMap<String, BTreeSet<String>>,
    pub globals: BTreeSet<String>,
    pub imports: BTreeSet<String>,
    /// Whether loading the file would run some of its code.
    pub runs_at_load: bool,
    pub static_bytes: u64,
}

impl Symbols {
    pub fn read(bytes: &[u8]) -> object::Result<Self> {
        let file = File::parse(bytes)?;
        let mut found = Self::default();
        for symbol in file.symbols() {
            let name = c_name(&file, &symbol);
            let is_resolver = matches!(symbol.flags(),
                SymbolFlags::Elf { st_info, .. } if st_info & 0xF == elf::STT_GNU_IFUNC);
            found.runs_at_load |=
                is_resolver || symbol.is_global() && matches!(name, "_init" | "_fini");
            if !symbol.is_global() || name.is_empty() || name.starts_with(RESERVED) {
                continue;
            }
            let section = symbol.section_index().map(|index| file.section_by_index(index));
            if symbol.is_undefined() {
                found.imports.insert(name.to_owned());
            } else if section.transpose()?.is_some_and(|s| s.kind() == SectionKind::Text) {
                found.functions.insert(name.to_owned(), BTreeSet::new());
            } else {
                found.globals.insert(name.to_owned());
            }
        }
        for section in file.sections() {
            match purpose(&section) {
                Purpose::Code => found.note_callers(&file, &section)?,
                Purpose::Data => {
                    found.static_bytes = found.static_bytes.saturating_add(section.size());
                    found.note_callers(&file, &section)?;
                }
                Purpose::Notes => {}
                Purpose::Unknown => found.runs_at_load = true,
            }
        }
        Ok(found)
    }

    /// Without optimisation, every use of a non-static function leaves a relocation that names it.
    fn note_callers(&mut self, file: &File, section: &Section) -> object::Result<()> {
        let here = file.symbols().filter(|symbol| symbol.section_index() == Some(section.index()));
        let starts: BTreeMap<u64, &str> = here
            .map(|symbol| (symbol.address().wrapping_sub(section.address()), c_name(file, &symbol)))
            .filter(|(_, name)| !name.is_empty())
            .collect();
        for (offset, relocation) in section.relocations() {
            let RelocationTarget::Symbol(target) = relocation.target() else {
                continue;
            };
            let callee = c_name(file, &file.symbol_by_index(target)?);
            let caller = starts.range(..=offset).next_back().map_or("a table", |(_, name)| name);
            if let Some(callers) = self.functions.get_mut(callee).filter(|_| caller != callee) {
                callers.insert(caller.to_owned());
            }
        }
        Ok(())
    }
}

/// The bytes from `symbol` to the end of its section.
pub fn data_at<'a>(bytes: &'a [u8], symbol: &str) -> Option<&'a [u8]> {
    let file = File::parse(bytes).ok()?;
    let symbol = file.symbols().find(|candidate| c_name(&file, candidate) == symbol)?;
    let section = file.section_by_index(symbol.section_index()?).ok()?;
    section.data().ok()?.get(symbol.address().checked_sub(section.address())? as usize..)
}

/// A symbol's name in C; empty for the assembler's own labels.
fn c_name<'a>(file: &File, symbol: &Symbol<'a, '_>) -> &'a str {
    let name = symbol.name().unwrap_or_default();
    match file.format() {
        BinaryFormat::MachO => name.strip_prefix('_').unwrap_or_default(),
        _ if symbol.is_local() && name.starts_with(['.', '$']) => "",
        _ => name,
    }
}

enum Purpose {
    Code,
    Data,
    /// For the linker or a debugger.
    Notes,
    /// Constructors, among others.
    Unknown,
}

/// Goes by a list of what is harmless, since there are many ways to ask for code to run at load.
fn purpose(section: &Section) -> Purpose {
    const DATA: [&str; 12] = [
        ".data",
        ".bss",
        ".rodata",
        ".tdata",
        ".tbss",
        ".ldata",
        ".lbss",
        "__data",
        "__bss",
        "__const",
        "__cstring",
        "__literal",
    ];
    const NOTES: [&str; 8] = [
        ".eh_frame",
        ".sframe",
        ".note",
        ".comment",
        ".llvm_addrsig",
        ".ARM.attributes",
        "__eh_frame",
        "__compact_unwind",
    ];
    let name = section.name().unwrap_or_default();
    let among = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
    match section.kind() {
        SectionKind::Elf(elf::SHT_INIT_ARRAY..=elf::SHT_PREINIT_ARRAY) => Purpose::Unknown,
        SectionKind::Metadata => Purpose::Notes,
        _ if among(&NOTES) || among(&[".debug", "__debug", "__apple"]) => Purpose::Notes,
        SectionKind::Elf(_) => Purpose::Unknown,
        _ if among(&[".text", "__text"]) => Purpose::Code,
        _ if among(&DATA) || among(&["__common", "__thread_"]) => Purpose::Data,
        _ => Purpose::Unknown,
    }
}
