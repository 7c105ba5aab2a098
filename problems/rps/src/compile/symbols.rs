//! What an object file, ELF or Mach-O, defines and uses.

use std::collections::{BTreeMap, BTreeSet};

use object::{
    BinaryFormat, File, Object, ObjectSection, ObjectSymbol, RelocationTarget, Section,
    SectionKind, Symbol, SymbolFlags, SymbolKind, elf,
};

use super::uses::Uses;

/// The prefix of what the tournament itself adds to a file.
const RESERVED: &str = "__rps_";

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub is_static: bool,
}

#[derive(Debug, Default)]
pub struct Symbols {
    /// In the order of their definitions.
    pub functions: Vec<Definition>,
    pub uses: Uses,
    /// The global variables that can change.
    pub globals: BTreeSet<String>,
    /// The global variables that cannot.
    pub constants: BTreeSet<String>,
    pub imports: BTreeSet<String>,
    /// Whether loading the file would run some of its code.
    pub runs_at_load: bool,
    pub static_bytes: u64,
}

impl Symbols {
    pub fn read(bytes: &[u8]) -> object::Result<Self> {
        let file = File::parse(bytes)?;
        let mut found = Self::default();
        let mut symbols: Vec<_> = file.symbols().collect();
        symbols
            .sort_by_key(|symbol| (symbol.section_index().map(|index| index.0), symbol.address()));
        for symbol in symbols {
            let name = c_name(&file, &symbol);
            let is_resolver = matches!(symbol.flags(),
                SymbolFlags::Elf { st_info, .. } if st_info & 0xF == elf::STT_GNU_IFUNC);
            found.runs_at_load |=
                is_resolver || symbol.is_global() && matches!(name, "_init" | "_fini");
            if name.is_empty() || name.starts_with(RESERVED) {
                continue;
            }
            let section = symbol.section_index().map(|index| file.section_by_index(index));
            let section = section.transpose()?;
            if section.as_ref().is_some_and(|section| section.kind() == SectionKind::Text) {
                let is_static = !symbol.is_global();
                found.functions.push(Definition { name: name.into(), is_static });
            } else if !symbol.is_global() {
                continue;
            } else if symbol.is_undefined() {
                found.imports.insert(name.into());
            } else if section.as_ref().is_some_and(is_read_only) {
                found.constants.insert(name.into());
            } else {
                found.globals.insert(name.into());
            }
        }
        for section in file.sections() {
            match purpose(&section) {
                Purpose::Code | Purpose::Notes => {}
                Purpose::Data => {
                    found.static_bytes = found.static_bytes.saturating_add(section.size())
                }
                Purpose::Unknown => found.runs_at_load = true,
            }
        }
        found.uses = read_uses(&file)?;
        Ok(found)
    }

    pub fn functions_but_main(&self) -> impl Iterator<Item = &Definition> {
        self.functions.iter().filter(|function| function.name != "main")
    }

    /// The names of those that are not static, sorted.
    pub fn exported_functions(&self) -> Vec<&str> {
        let exported = self.functions_but_main().filter(|function| !function.is_static);
        let names: BTreeSet<_> = exported.map(|function| function.name.as_str()).collect();
        names.into_iter().collect()
    }
}

/// Without optimisation, and with a section for each definition, every use of a function or a
/// variable leaves a relocation that names it or its section.
fn read_uses(file: &File) -> object::Result<Uses> {
    // What starts at each offset of each section. Bytes with no name go by their section's number.
    let mut starts: BTreeMap<usize, BTreeMap<u64, String>> = BTreeMap::new();
    for section in file.sections() {
        starts.insert(section.index().0, [(0, format!("#{}", section.index().0))].into());
    }
    for symbol in file.symbols().filter(|symbol| !c_name(file, symbol).is_empty()) {
        if let Some(index) = symbol.section_index() {
            let offset = symbol.address().wrapping_sub(file.section_by_index(index)?.address());
            starts.entry(index.0).or_default().insert(offset, c_name(file, &symbol).to_owned());
        }
    }
    let mut uses = Uses::default();
    let is_loaded = |section: &Section| matches!(purpose(section), Purpose::Code | Purpose::Data);
    for section in file.sections().filter(is_loaded) {
        for (offset, relocation) in section.relocations() {
            let here = starts[&section.index().0].range(..=offset).next_back();
            let (_, user) = here.expect("something starts at 0");
            let target = match relocation.target() {
                RelocationTarget::Symbol(index) => {
                    let symbol = file.symbol_by_index(index)?;
                    if !c_name(file, &symbol).is_empty() {
                        uses.add(user, c_name(file, &symbol));
                        continue;
                    }
                    symbol.section_index()
                }
                RelocationTarget::Section(index) => Some(index),
                _ => None,
            };
            if let Some(in_target) = target.and_then(|index| starts.get(&index.0)) {
                for used in in_target.values() {
                    uses.add(user, used);
                }
            }
        }
    }
    Ok(uses)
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
        _ if matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section) => "",
        BinaryFormat::MachO => name.strip_prefix('_').unwrap_or_default(),
        _ if symbol.is_local() && name.starts_with(['.', '$']) => "",
        _ => name,
    }
}

/// Whether it is where a compiler puts what is `const`. A constant that holds an address goes in
/// `.data.rel.ro`, which only the loader writes.
fn is_read_only(section: &Section) -> bool {
    const READ_ONLY: [&str; 5] = [".rodata", ".data.rel.ro", "__const", "__cstring", "__literal"];
    let name = section.name().unwrap_or_default();
    READ_ONLY.iter().any(|prefix| name.starts_with(prefix))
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
