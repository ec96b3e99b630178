//! Values that people type as one word.

pub(crate) trait Named: Copy + PartialEq + 'static {
    const NAMES: &[(&str, Self)];

    /// Empty for a value that cannot be typed.
    fn name(self) -> &'static str {
        Self::NAMES.iter().find(|&&(_, value)| value == self).map_or("", |&(name, _)| name)
    }

    /// In either case. It fails with the words for what was expected.
    fn named(word: &str) -> Result<Self, String> {
        let found = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let known = Vec::from_iter(Self::NAMES.iter().map(|&(name, _)| name));
            format!("one of {}", known.join(", "))
        })
    }
}
