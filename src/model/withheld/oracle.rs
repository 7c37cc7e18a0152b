//! Why the oracle does not call a site valid.

reasons! {
    pub enum OracleReason {
        UnknownType = "unknown-type": "the oracle does not know a type on line {line}",
    }
}
