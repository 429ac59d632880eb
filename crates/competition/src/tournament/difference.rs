//! Why two tournaments are not the same one, in words.

pub enum Difference {
    /// What the first has, and what the second has in its place.
    Replaced(String, String),
    OnlyInFirst(String),
    OnlyInSecond(String),
    /// An entry has the same command in both, but not the same files.
    Program {
        entry: String,
        change: String,
    },
}

impl Difference {
    pub fn of_lists(first: &[String], second: &[String]) -> Option<Self> {
        let only_in = |list: &[String], other: &[String]| {
            list.iter().find(|item| !other.contains(item)).cloned()
        };
        match (only_in(first, second), only_in(second, first)) {
            (Some(first), Some(second)) => Some(Self::Replaced(first, second)),
            (Some(first), None) => Some(Self::OnlyInFirst(first)),
            (None, Some(second)) => Some(Self::OnlyInSecond(second)),
            (None, None) => {
                let mut places = (1..).zip(first.iter().zip(second));
                let (place, (first, second)) = places.find(|(_, (a, b))| a != b)?;
                Some(Self::Replaced(format!("{first} in place {place}"), format!("{second} there")))
            }
        }
    }

    /// A clause, in which the two tournaments are called `first` and `second`.
    pub fn between(&self, first: &str, second: &str) -> String {
        match self {
            Self::Replaced(was, is) => format!("{first} has {was}, but {second} has {is}"),
            Self::OnlyInFirst(item) => format!("{first} has {item}, but {second} does not"),
            Self::OnlyInSecond(item) => format!("{second} has {item}, but {first} does not"),
            Self::Program { entry, change } => {
                format!("{entry}'s program has changed between {first} and {second}: {change}")
            }
        }
    }
}
