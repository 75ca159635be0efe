//! Holds the wire types against the schema that the pinned server prints.
//!
//! A schema is flattened into its *shapes*, the alternatives that a value may take. Each of our
//! shapes must fit one of the server's: every field and variant exists there with a like type,
//! nothing that we demand may be missing, and nothing that the server demands is left out.

use std::{collections::BTreeMap, process::Command};

use schemars::{JsonSchema, Schema, generate::SchemaSettings};
use serde_json::{Value, json};
use tiller_testkit::{AppServer, Sandbox, pinned_codex};

use crate::*;

pub(crate) fn read_schema<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().for_deserialize().into_generator().into_root_schema_for::<T>()
}

pub(crate) fn written_schema<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<T>()
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Read,
    Written,
}

/// A place in a schema document.
#[derive(Clone, Copy)]
struct At<'a> {
    root: &'a Value,
    node: &'a Value,
}

/// One alternative. With no `kind`, any value fits.
#[derive(Clone, Default)]
struct Shape<'a> {
    kind: Option<&'a str>,
    constant: Option<&'a Value>,
    fields: BTreeMap<&'a str, At<'a>>,
    required: Vec<&'a str>,
    open: bool,
    items: Option<At<'a>>,
}

fn list(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(values) => values.iter().collect(),
        Value::Null => vec![],
        value => vec![value],
    }
}

impl<'a> At<'a> {
    fn to(self, node: &'a Value) -> Self {
        Self { node, ..self }
    }

    fn shapes(self) -> Vec<Shape<'a>> {
        let node = self.node;
        let element = [&node["items"], &node["additionalProperties"]].into_iter().find(|n| n.is_object());
        let fields = node["properties"].as_object().into_iter().flatten();
        let own = Shape {
            fields: fields.map(|(name, field)| (name.as_str(), self.to(field))).collect(),
            required: list(&node["required"]).into_iter().filter_map(Value::as_str).collect(),
            open: node["additionalProperties"] == true,
            items: element.map(|element| self.to(element)),
            ..Shape::default()
        };
        let kinds =
            list(&node["type"]).into_iter().map(|kind| Shape { kind: kind.as_str(), ..Shape::default() });
        let constants = [list(&node["enum"]), list(&node["const"])].concat().into_iter();
        let branches = [list(&node["oneOf"]), list(&node["anyOf"])].concat().into_iter();
        let target = node["$ref"].as_str().and_then(|path| self.root.pointer(&path[1..]));

        let mut choices: Vec<Vec<Shape>> = vec![
            kinds.collect(),
            constants.map(|constant| Shape { constant: Some(constant), ..Shape::default() }).collect(),
            branches.flat_map(|branch| self.to(branch).shapes()).collect(),
        ];
        choices.extend(list(&node["allOf"]).into_iter().chain(target).map(|part| self.to(part).shapes()));
        choices.into_iter().filter(|choice| !choice.is_empty()).fold(vec![own], |shapes, choice| {
            shapes.iter().flat_map(|shape| choice.iter().map(|other| shape.clone().and(other))).collect()
        })
    }
}

impl<'a> Shape<'a> {
    fn and(mut self, other: &Self) -> Self {
        self.kind = self.kind.or(other.kind);
        self.constant = self.constant.or(other.constant);
        self.items = self.items.or(other.items);
        self.open |= other.open;
        self.fields.extend(&other.fields);
        self.required.extend(&other.required);
        self
    }

    fn is_null(&self) -> bool {
        self.kind == Some("null")
    }

    fn fits(&self, theirs: &Self, way: Way) -> Result<(), String> {
        if self.kind.is_none() || theirs.kind.is_none() {
            return Ok(());
        }
        let both_constant = self.constant.zip(theirs.constant);
        if self.kind != theirs.kind || both_constant.is_some_and(|(ours, theirs)| ours != theirs) {
            return Err(format!("no {:?} {:?}", self.kind, self.constant));
        }
        let (demands, supplies) = if way == Way::Read { (self, theirs) } else { (theirs, self) };
        if let Some(name) = demands.required.iter().find(|name| !supplies.required.contains(name)) {
            return Err(format!("{name} may be missing"));
        }
        for (name, ours) in &self.fields {
            match theirs.fields.get(name) {
                Some(field) => check(*ours, *field, way).map_err(|problem| format!("{name}: {problem}"))?,
                None if theirs.open => {}
                None => return Err(format!("no field {name}")),
            }
        }
        self.items.zip(theirs.items).map_or(Ok(()), |(ours, theirs)| check(ours, theirs, way))
    }
}

fn check(ours: At, theirs: At, way: Way) -> Result<(), String> {
    let (ours, theirs) = (ours.shapes(), theirs.shapes());
    let (receiver, sender) = if way == Way::Read { (&ours, &theirs) } else { (&theirs, &ours) };
    if sender.iter().any(Shape::is_null) && !receiver.iter().any(|s| s.is_null() || s.kind.is_none()) {
        return Err("may be null".to_owned());
    }
    for shape in ours.iter().filter(|shape| !shape.is_null()) {
        let results: Vec<_> = theirs.iter().map(|other| shape.fits(other, way)).collect();
        if !results.iter().any(Result::is_ok) {
            let mut problems: Vec<_> = results.into_iter().filter_map(Result::err).collect();
            problems.dedup();
            return Err(problems.join(" | "));
        }
    }
    Ok(())
}

struct Protocol(Value);

impl Protocol {
    fn of_pinned_server() -> Self {
        let sandbox = Sandbox::new();
        let out = sandbox.root().join("schema");
        let mut command = Command::new(pinned_codex());
        command.args(["app-server", "generate-json-schema", "--experimental", "--out"]).arg(&out);
        assert!(command.envs(sandbox.env()).status().unwrap().success());
        let text = std::fs::read(out.join("codex_app_server_protocol.schemas.json")).unwrap();
        Self(serde_json::from_slice(&text).unwrap())
    }

    /// The reference to the parameters of a method.
    fn params(&self, family: &str, method: &str) -> Value {
        let messages = list(&self.0["definitions"][family]["oneOf"]);
        let message = messages.iter().find(|message| message["properties"]["method"]["enum"][0] == method);
        message.unwrap_or_else(|| panic!("no method {method}"))["properties"]["params"].clone()
    }

    /// The schema ties a response to its request by name only.
    fn response(&self, family: &str, method: &str) -> Value {
        let params = self.params(family, method);
        let path = match method {
            // One has no parameters to be named after, and the other shares its response.
            "configRequirements/read" => "#/definitions/v2/ConfigRequirementsReadResponse".to_owned(),
            "config/value/write" => "#/definitions/v2/ConfigWriteResponse".to_owned(),
            _ => params["$ref"].as_str().expect(method).replace("Params", "Response"),
        };
        assert!(self.0.pointer(&path[1..]).is_some(), "no {path}");
        json!({ "$ref": path })
    }

    fn check(&self, ours: &Schema, theirs: &Value, way: Way) -> Result<(), String> {
        check(At { root: ours.as_value(), node: ours.as_value() }, At { root: &self.0, node: theirs }, way)
    }
}

#[test]
fn every_wire_type_fits_the_pinned_server() {
    let protocol = Protocol::of_pinned_server();
    let mut pairs = Vec::new();
    for (method, params, response) in request_schemas() {
        pairs.push((method, params, protocol.params("ClientRequest", method), Way::Written));
        pairs.push((method, response, protocol.response("ClientRequest", method), Way::Read));
    }
    for (family, schemas) in
        [("ServerNotification", Notification::schemas()), ("ServerRequest", ServerRequest::schemas())]
    {
        pairs.extend(schemas.into_iter().map(|(m, ours)| (m, ours, protocol.params(family, m), Way::Read)));
    }
    for (method, answer) in [
        ("item/commandExecution/requestApproval", written_schema::<DecisionResponse>()),
        ("item/permissions/requestApproval", written_schema::<PermissionsResponse>()),
        ("item/tool/requestUserInput", written_schema::<UserInputResponse>()),
        ("item/tool/call", written_schema::<ToolResponse>()),
        ("mcpServer/elicitation/request", written_schema::<ElicitationResponse>()),
    ] {
        pairs.push((method, answer, protocol.response("ServerRequest", method), Way::Written));
    }

    let problems: Vec<_> = pairs
        .iter()
        .filter_map(|(method, ours, theirs, way)| Some((method, protocol.check(ours, theirs, *way).err()?)))
        .collect();
    assert!(problems.is_empty(), "{problems:#?}");
}

#[test]
fn the_check_notices_drift() {
    let protocol = Protocol::of_pinned_server();
    let theirs = protocol.params("ServerNotification", "thread/name/updated");
    let problem = |ours: Value| protocol.check(&ours.try_into().unwrap(), &theirs, Way::Read).unwrap_err();

    let misspelt = json!({ "type": "object", "properties": { "threadID": { "type": "string" } } });
    assert_eq!(problem(misspelt), "no field threadID");
    let mistyped = json!({ "type": "object", "properties": { "threadId": { "type": "integer" } } });
    assert!(problem(mistyped).starts_with("threadId: "));
    assert_eq!(problem(json!({ "type": "object", "required": ["threadName"] })), "threadName may be missing");
}

/// The schema lets a configuration hold any key, so it cannot show that one is misspelt.
#[test]
fn every_configuration_key_is_read_back_from_the_pinned_server() {
    let sandbox = Sandbox::new();
    sandbox.configure(
        r#"
        model_reasoning_effort = "low"
        service_tier = "fast"
        approval_policy = "never"
        approvals_reviewer = "user"
        sandbox_mode = "read-only"
        sandbox_workspace_write.network_access = true
        default_permissions = ":read-only"
        projects."/project".trust_level = "untrusted"
        "#,
    );
    let reply = AppServer::start(&sandbox).request("config/read", json!({}));
    let ConfigReadResponse { config, .. } = serde_json::from_value(reply).unwrap();
    // Looking at the printed form covers the fields that are added later, too.
    assert!(!format!("{config:?}").contains("None"), "{config:#?}");
}

#[test]
fn an_unknown_or_reshaped_item_keeps_its_id_and_name() {
    for name in ["hologram", "agentMessage"] {
        let item: Item = serde_json::from_value(json!({ "id": "1", "type": name, "text": 7 })).unwrap();
        assert_eq!(item, Item { id: "1".into(), kind: ItemKind::Other { name: name.into() } });
    }
}
