//! The requests that Tiller sends.

use macro_rules_attribute::apply;
use serde::{Serialize, de::DeserializeOwned};

use crate::*;

/// The parameters of a request, which determine its method and its response.
pub trait Request: Serialize {
    const METHOD: &'static str;
    type Response: DeserializeOwned + Send + 'static;
}

requests! {
    "initialize": InitializeParams => InitializeResponse,
    "account/read": AccountReadParams => AccountReadResponse,
    "account/login/start": LoginParams => LoginResponse,
    "account/login/cancel": LoginCancelParams => Done,
    "config/read": ConfigReadParams => ConfigReadResponse,
    "config/value/write": ConfigWriteParams => Done,
    "configRequirements/read": RequirementsParams => RequirementsResponse,
    "experimentalFeature/list": FeatureListParams => Page<Feature>,
    "fuzzyFileSearch": FileSearchParams => FileSearchResponse,
    "mcpServer/oauth/login": McpLoginParams => McpLoginResponse,
    "mcpServerStatus/list": McpStatusParams => Page<McpStatus>,
    "plugin/installed": PluginsParams => PluginsResponse,
    "review/start": ReviewParams => TurnResponse,
    "skills/config/write": SkillSwitchParams => Done,
    "skills/list": SkillsParams => SkillsResponse,
    "model/list": ModelListParams => Page<Model>,
    "permissionProfile/list": PermissionProfileListParams => Page<PermissionProfile>,
    "thread/list": ThreadListParams => ThreadListResponse,
    "thread/read": ThreadReadParams => ThreadReadResponse,
    "thread/start": ThreadStartParams => LoadedThread,
    "thread/resume": ThreadResumeParams => LoadedThread,
    "thread/fork": ForkParams => LoadedThread,
    "thread/unsubscribe": UnsubscribeParams => Done,
    "thread/archive": ArchiveParams => Done,
    "thread/unarchive": UnarchiveParams => Done,
    "thread/delete": DeleteParams => Done,
    "thread/name/set": RenameParams => Done,
    "thread/revert": RevertParams => Done,
    "thread/compact/start": CompactParams => Done,
    "thread/section/move": SectionMoveParams => Done,
    "threadSection/list": SectionListParams => Page<Section>,
    "thread/goal/get": GoalReadParams => GoalResponse,
    "thread/goal/set": GoalSetParams => Done,
    "thread/goal/clear": GoalClearParams => Done,
    "thread/backgroundTerminals/list": TerminalListParams => Page<Terminal>,
    "thread/backgroundTerminals/terminate": TerminalStopParams => Done,
    "thread/settings/update": ThreadSettingsUpdateParams => Done,
    "thread/readState/update": ReadStateUpdateParams => ReadStateUpdateResponse,
    "thread/turns/list": TurnsListParams => TurnsPage,
    "thread/items/read": ItemsReadParams => ItemsReadResponse,
    "thread/queue/add": QueueAddParams => QueueAddResponse,
    "thread/queue/list": QueueListParams => Page<QueuedSubmission>,
    "thread/queue/delete": QueueDeleteParams => QueueDeleteResponse,
    "thread/queue/update": QueueUpdateParams => Done,
    "thread/queue/reorder": QueueReorderParams => Done,
    "thread/queue/start": QueueStartParams => TurnResponse,
    "turn/start": TurnStartParams => TurnResponse,
    "turn/steer": SteerParams => Done,
    "turn/interrupt": TurnInterruptParams => Done,
}

/// The id of a request. The server numbers its own from 0, overlapping the client's.
#[apply(two_way)]
#[derive(Eq, Hash)]
#[serde(untagged)]
pub enum RequestId {
    Number(i64),
    Text(String),
}

/// A response that says nothing but that it worked.
#[apply(incoming)]
pub struct Done {}

#[apply(incoming)]
pub struct Page<T> {
    pub data: Vec<T>,
    pub next_cursor: Option<String>,
}

#[apply(outgoing)]
pub struct InitializeParams {
    pub client_info: ClientInfo,
    pub capabilities: Capabilities,
}

/// How a client names itself to the server.
#[apply(outgoing)]
pub struct ClientInfo {
    pub name: String,
    pub title: Option<String>,
    pub version: String,
}

#[apply(outgoing)]
pub struct Capabilities {
    pub experimental_api: bool,
}

#[apply(incoming)]
pub struct InitializeResponse {
    pub user_agent: String,
    pub codex_home: Option<String>,
}
