use macro_rules_attribute::apply;

/// What the agent works towards. While it is active, each turn is followed by another.
#[apply(published)]
pub struct Goal {
    /// What is to be reached.
    pub objective: String,
    /// Where it stands.
    pub status: GoalStatus,
    /// The most tokens that it may take.
    #[ts(type = "number | null")]
    pub token_budget: Option<i64>,
    /// The tokens that it has taken.
    #[ts(type = "number")]
    pub tokens_used: i64,
    /// The time that it has taken.
    #[ts(type = "number")]
    pub seconds_used: i64,
}

/// Where a [`Goal`] stands.
#[apply(published)]
#[derive(Copy, Eq)]
pub enum GoalStatus {
    /// It is pursued. An interrupt stops the turns but leaves it active.
    Active,
    /// It was set aside.
    Paused,
    /// The agent cannot get further.
    Blocked,
    /// The account's usage limit stopped it.
    UsageLimited,
    /// Its budget is spent.
    BudgetLimited,
    /// It is met.
    Complete,
}
