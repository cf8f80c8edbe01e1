//! Puts a WebAssembly module's functions in an order that packs well, which saves about 3% of a download.
//!
//! Gzip finds a repeat only if it is near, so each function goes after those that it has most in common with. Their
//! names are dropped.

use std::collections::{HashMap, VecDeque};

use wasm_encoder::reencode::{Error, Reencode, utils};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Functions are compared by their pieces, which are all runs of this many bytes.
const BYTES_A_PIECE: usize = 6;
/// A piece is near if it is within about this many bytes.
const NEAR: usize = 16_000;
/// A piece is worth this much, divided by the root of how many functions have it.
const WORTH_OF_A_PIECE: u64 = 1 << 16;
/// Every function counts as having this many more pieces, or a tiny one would always seem the most alike.
const EXTRA_PIECES: u64 = 20;

struct Order {
    imported: usize,
    /// The old number of each of the module's own functions, and the new number of every function.
    old_numbers: Vec<usize>,
    new_numbers: Vec<u32>,
}

pub(super) fn for_download(wasm: &[u8]) -> Result<Vec<u8>, Error> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let old_numbers: Vec<usize> = alike_together(&bodies).into_iter().map(|index| imported + index).collect();
    let mut new_numbers: Vec<u32> = (0..(imported + bodies.len()) as u32).collect();
    for (new, &old) in (imported as u32..).zip(&old_numbers) {
        new_numbers[old] = new;
    }
    let mut module = Module::new();
    Order { imported, old_numbers, new_numbers }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

#[derive(Default)]
struct Piece {
    /// The indices of the functions that have it, and how many of those are near.
    holders: Vec<usize>,
    near_holders: usize,
}

/// The indices of the bodies, in the order to put them in.
fn alike_together(bodies: &[&[u8]]) -> Vec<usize> {
    let mut numbers: HashMap<&[u8], usize> = HashMap::new();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut pieces_of = vec![Vec::new(); bodies.len()];
    for (index, body) in bodies.iter().enumerate() {
        for bytes in body.windows(BYTES_A_PIECE) {
            let number = *numbers.entry(bytes).or_insert(pieces.len());
            pieces.resize_with(numbers.len(), Piece::default);
            if pieces[number].holders.last() != Some(&index) {
                pieces[number].holders.push(index);
                pieces_of[index].push(number);
            }
        }
    }

    // Each function's score is the worth of those of its pieces that are near.
    let mut scores = vec![0; bodies.len()];
    let mut waiting: Vec<usize> = (0..bodies.len()).collect();
    let mut order = Vec::new();
    let mut near = VecDeque::new();
    let mut near_bytes = 0;
    while let Some(place) = (0..waiting.len())
        .max_by_key(|&place| scores[waiting[place]] / (pieces_of[waiting[place]].len() as u64 + EXTRA_PIECES))
    {
        let next = waiting.swap_remove(place);
        order.push(next);
        near.push_back(next);
        near_bytes += bodies[next].len();
        for &number in &pieces_of[next] {
            pieces[number].come_near(&mut scores);
        }
        while let Some(oldest) = near.pop_front_if(|&mut oldest| near_bytes > NEAR && oldest != next) {
            near_bytes -= bodies[oldest].len();
            for &number in &pieces_of[oldest] {
                pieces[number].go_away(&mut scores);
            }
        }
    }
    order
}

impl Piece {
    fn worth(&self) -> u64 {
        WORTH_OF_A_PIECE / self.holders.len().isqrt() as u64
    }

    fn come_near(&mut self, scores: &mut [u64]) {
        self.near_holders += 1;
        if self.near_holders == 1 {
            let worth = self.worth();
            for &holder in &self.holders {
                scores[holder] += worth;
            }
        }
    }

    fn go_away(&mut self, scores: &mut [u64]) {
        self.near_holders -= 1;
        if self.near_holders == 0 {
            let worth = self.worth();
            for &holder in &self.holders {
                scores[holder] -= worth;
            }
        }
    }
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

#[test]
fn functions_that_are_alike_come_together() {
    let bodies: [&[u8]; 5] =
        [b"one kind of code, 1", b"something different A", b"", b"one kind of code, 2", b"something different B"];
    let order = alike_together(&bodies);
    let place = |index| order.iter().position(|&known| known == index).unwrap();
    assert_eq!((order.len(), place(0).abs_diff(place(3)), place(1).abs_diff(place(4))), (5, 1, 1));
}
