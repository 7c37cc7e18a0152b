//! Which flags a release takes. They come and go quickly in pyrefly, ty and zuban.

/// What `check --help` printed.
#[derive(Debug, Default)]
pub struct Help(pub String);

impl Help {
    /// A build that lists no flags at all is taken for a current one.
    pub fn offers(&self, flag: &str) -> bool {
        let mut words = (self.0).split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        !self.0.contains("--") || words.any(|word| word == flag)
    }

    /// `words`, if the flag that they start with exists.
    pub fn optional<'a>(&self, words: &[&'a str]) -> Vec<&'a str> {
        let is_offered = words.first().is_some_and(|flag| self.offers(flag));
        words.iter().copied().filter(|_| is_offered).collect()
    }
}
