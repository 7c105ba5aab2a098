//! Groups of cases, and what they are worth.

#[derive(Clone, Debug)]
pub struct Group {
    /// The folder of its cases.
    pub name: String,
    pub points: f64,
    pub parts: Vec<Group>,
}

impl Group {
    /// The groups that the `groups` setting gives, if any.
    pub fn of_folders(folders: &[(String, f64)]) -> Option<Self> {
        let part = |(name, points): &(String, f64)| Self {
            name: name.clone(),
            points: *points,
            parts: Vec::new(),
        };
        let (points, parts) = (folders.iter().map(|f| f.1).sum(), folders.iter().map(part));
        (!folders.is_empty()).then(|| Self { name: String::new(), points, parts: parts.collect() })
    }
}
