//! Puts a WebAssembly module's functions in an order that packs well, which saves about 1% of a download.
//!
//! Functions with like names have like code, and gzip finds a repeat only if it is near. The names are then dropped.

use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

struct Order {
    imported: usize,
    /// The old number of each of the module's own functions, and the new number of every function.
    old_numbers: Vec<usize>,
    new_numbers: Vec<u32>,
}

pub(super) fn for_download(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let (imported, names) = function_names(wasm)?;
    let mut old_numbers: Vec<usize> = (imported..names.len()).collect();
    old_numbers.sort_by_key(|&number| names[number]);
    let mut new_numbers: Vec<u32> = (0..names.len() as u32).collect();
    for (new, &old) in (imported as u32..).zip(&old_numbers) {
        new_numbers[old] = new;
    }
    let mut module = Module::new();
    Order { imported, old_numbers, new_numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// How many functions are imported, and the name of every function. Those that are imported come first.
fn function_names(wasm: &[u8]) -> Result<(usize, Vec<&str>), Error> {
    let mut imported = 0;
    let mut names = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(own) => names = vec![""; imported + own.count() as usize],
            Payload::CustomSection(section) => {
                let KnownCustom::Name(parts) = section.as_known() else { continue };
                for part in parts {
                    let Name::Function(namings) = part? else { continue };
                    for naming in namings {
                        let naming = naming?;
                        names[naming.index as usize] = naming.name;
                    }
                }
            }
            _ => {}
        }
    }
    Ok((imported, names))
}

impl Reencode for Order {
    type Error = std::convert::Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_numbers[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<u32>, _>>()?;
        for number in &self.old_numbers {
            new.function(types[number - self.imported]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for number in self.old_numbers.clone() {
            utils::parse_function_body(self, new, bodies[number - self.imported].clone())?;
        }
        Ok(())
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
