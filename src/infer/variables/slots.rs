//! The variables of one activation. Every branch copies them, so copies share what is unchanged.

use std::rc::Rc;

use crate::infer::values::Slot;

const CHUNK: usize = 16;

#[derive(Clone, Default)]
pub struct Slots<'a> {
    chunks: Vec<Rc<[Slot<'a>; CHUNK]>>,
}

impl<'a> Slots<'a> {
    pub fn get(&self, index: usize) -> Slot<'a> {
        (self.chunks.get(index / CHUNK)).map_or(Slot::UNBOUND, |chunk| chunk[index % CHUNK])
    }

    pub fn set(&mut self, index: usize, slot: Slot<'a>) {
        while self.chunks.len() <= index / CHUNK {
            self.chunks.push(Rc::new([Slot::UNBOUND; CHUNK]));
        }
        Rc::make_mut(&mut self.chunks[index / CHUNK])[index % CHUNK] = slot;
    }

    /// How many pointers a copy takes.
    pub fn cost_of_copy(&self) -> usize {
        self.chunks.len()
    }

    /// Replaces each slot that differs from its counterpart in `other` with `combine` of the two.
    pub fn combine(
        &mut self,
        other: &Self,
        mut combine: impl FnMut(Slot<'a>, Slot<'a>) -> Slot<'a>,
    ) {
        for chunk in 0..self.chunks.len().max(other.chunks.len()) {
            let pair = self.chunks.get(chunk).zip(other.chunks.get(chunk));
            if pair.is_some_and(|(own, other)| Rc::ptr_eq(own, other)) {
                continue;
            }
            for index in chunk * CHUNK..(chunk + 1) * CHUNK {
                let (own, other) = (self.get(index), other.get(index));
                if own.ty != other.ty || !std::ptr::eq(own.origins, other.origins) {
                    self.set(index, combine(own, other));
                }
            }
        }
    }
}
