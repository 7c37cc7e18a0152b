//! What tests and assignments have shown about expressions that are not local variables.

use crate::infer::values::{Atom, Ty, Values};

/// Beyond this many, the place that was narrowed longest ago is forgotten.
const MAX_PLACES: usize = 48;

/// Types by the source text of a place: `a.b`, `a[0]`, or a variable of an outer scope.
#[derive(Clone, Default)]
pub struct Narrowed<'a>(Vec<(&'a str, Ty<'a>)>);

impl<'a> Narrowed<'a> {
    pub fn get(&self, place: &str) -> Option<Ty<'a>> {
        let mut known = self.0.iter();
        known.find(|(text, _)| *text == place).map(|&(_, ty)| ty)
    }

    pub fn set(&mut self, place: &'a str, ty: Ty<'a>) {
        self.0.retain(|known| known.0 != place);
        if self.0.len() == MAX_PLACES {
            self.0.remove(0);
        }
        self.0.push((place, ty));
    }

    /// After an assignment to `a`: forgets `a`, `a.b`, `a[0]` and `x[a]`.
    pub fn forget(&mut self, place: &str) {
        self.0.retain(|(text, _)| {
            let rest = text.strip_prefix(place);
            !rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
                && !text
                    .strip_suffix(']')
                    .is_some_and(|text| text.ends_with(place))
        });
    }

    /// After a change to the container `a`: forgets `a[0]`, `a[key]` and so on.
    pub fn forget_elements_of(&mut self, place: &str) {
        self.0.retain(|(text, _)| {
            !text
                .strip_prefix(place)
                .is_some_and(|rest| rest.starts_with('['))
        });
    }

    /// After an assignment to `a.b`: forgets `x.b` for every `x`, since `x` may be `a`.
    pub fn forget_attribute(&mut self, name: &str) {
        self.0.retain(|(text, _)| {
            !text
                .strip_suffix(name)
                .is_some_and(|rest| rest.ends_with('.'))
        });
    }

    /// Before a call, which may change a place that a test has just found to be a constant:
    ///
    /// ```python
    /// if self.socket is None:
    ///     self.connect()
    ///     self.socket.send(data)
    /// ```
    pub fn forget_constants(&mut self) {
        self.0.retain(|(_, ty)| !ty.iter().all(Atom::is_constant));
    }

    /// Where two paths meet: keeps the places that both have narrowed, with the union of the types.
    pub(super) fn merge(&mut self, other: &Self, values: &Values<'a>) {
        self.0.retain_mut(|(place, ty)| {
            let other = other.get(place);
            other
                .inspect(|&other| *ty = values.join(*ty, other))
                .is_some()
        });
    }

    /// Keeps what is unchanged since `earlier`. True if that is all that `earlier` knew.
    pub(super) fn keep_unchanged(&mut self, earlier: &Self) -> bool {
        self.0.retain(|known| earlier.0.contains(known));
        self.0.len() == earlier.0.len()
    }
}
