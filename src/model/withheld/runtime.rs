//! Why a fault that CPython showed does not convict a checker that misses it.

reasons! {
    pub enum RuntimeReason {
        ExplicitAny = "explicit-any": "the value passes through `Any` on line {line}",
    }
}
