/// The result of counting or sampling layouts.
pub struct LayoutCounts {
    pub total: u64,
    /// For each placement of the index, how many of the layouts use it.
    pub placements: Vec<u64>,
}
