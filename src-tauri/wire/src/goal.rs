//! Goals, which start turns by themselves until they are met.

use macro_rules_attribute::apply;

#[apply(incoming)]
pub struct Goal {
    pub objective: String,
    pub status: GoalStatus,
    pub token_budget: Option<i64>,
    pub tokens_used: i64,
    pub time_used_seconds: i64,
}

#[apply(two_way)]
pub enum GoalStatus {
    Active,
    Paused,
    Blocked,
    UsageLimited,
    BudgetLimited,
    Complete,
}

#[apply(outgoing)]
pub struct GoalReadParams {
    pub thread_id: String,
}

#[apply(incoming)]
pub struct GoalResponse {
    pub goal: Option<Goal>,
}

#[apply(outgoing)]
pub struct GoalSetParams {
    pub thread_id: String,
    pub origin: GoalOrigin,
    pub objective: String,
    pub status: GoalStatus,
    pub token_budget: Option<i64>,
}

#[apply(outgoing)]
pub struct GoalClearParams {
    pub thread_id: String,
    pub origin: GoalOrigin,
}

#[apply(outgoing)]
pub enum GoalOrigin {
    User,
}

#[apply(incoming)]
pub struct GoalUpdated {
    pub thread_id: String,
    pub goal: Goal,
}
