//! The language of scripts, which [`Model`](super::Model) documents.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::http::StatusCode;
use serde_json::{Value, json};

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    Say(String),
    Begin(String),
    Think(String),
    Stream {
        tokens: usize,
        per_second: u32,
    },
    Pace(u32),
    Search(String),
    /// A tool call, as an output item that lacks only its id. It ends the response.
    Call(Value),
    Sleep(Duration),
    Wait(String),
    Fail(StatusCode),
    Drop,
}

/// The steps among the lines of `text`.
pub(super) fn parse(text: &str) -> Result<Vec<Step>> {
    let step = |line| parse_line(line).with_context(|| format!("bad step `{line}`")).transpose();
    text.lines().filter_map(step).collect()
}

/// The steps that follow `tool_results` finished calls, up to and including the next call.
pub(super) fn next_response(script: Vec<Step>, tool_results: usize) -> Vec<Step> {
    let mut calls = 0;
    let mut response = Vec::new();
    for step in script {
        // A pace holds for the rest of the script, not just for the response that set it.
        let wanted = calls == tool_results || (calls < tool_results && matches!(step, Step::Pace(_)));
        calls += usize::from(matches!(step, Step::Call(_)));
        if wanted {
            response.push(step);
        }
    }
    if response.iter().all(|step| matches!(step, Step::Pace(_))) {
        response.push(Step::Say("done".to_owned()));
    }
    response
}

pub(super) fn failure_message(status: StatusCode) -> String {
    format!("Scripted failure {}", status.as_u16())
}

fn parse_line(line: &str) -> Result<Option<Step>> {
    let (verb, rest) = first_word(line.trim_start());
    Ok(Some(match verb {
        "!say" => Step::Say(unescape(rest)),
        "!file" => Step::Say(fs::read_to_string(rest)?),
        "!begin" => Step::Begin(unescape(rest)),
        "!think" => Step::Think(unescape(rest)),
        "!stream" => {
            let (tokens, per_second) = first_word(rest);
            Step::Stream { tokens: tokens.parse()?, per_second: per_second.trim().parse()? }
        }
        "!pace" => Step::Pace(rest.trim().parse()?),
        "!search" => Step::Search(rest.to_owned()),
        "!run" => function_call("exec_command", &json!({ "cmd": rest }).to_string()),
        "!escalate" => {
            let (command, reason) = rest.rsplit_once(" # ").unwrap_or((rest, "The script asks for it."));
            let arguments = json!({ "cmd": command, "justification": reason, "sandbox_permissions": "require_escalated" });
            function_call("exec_command", &arguments.to_string())
        }
        "!patch" => {
            let (path, text) = first_word(rest);
            apply_patch(&format!("*** Add File: {path}\n{}", patch_lines('+', text)))
        }
        "!edit" => {
            let (path, change) = first_word(rest);
            let (old, new) = change.split_once(" => ").context("expected `OLD => NEW`")?;
            let (removed, added) = (patch_lines('-', old), patch_lines('+', new));
            apply_patch(&format!("*** Update File: {path}\n@@\n{removed}{added}"))
        }
        "!call" => {
            let (name, arguments) = first_word(rest);
            function_call(name, arguments)
        }
        "!sleep" => Step::Sleep(Duration::try_from_secs_f64(rest.trim().parse()?)?),
        "!wait" => Step::Wait(rest.trim().to_owned()),
        "!fail" => Step::Fail(rest.trim().parse()?),
        "!drop" => Step::Drop,
        _ => return Ok(None),
    }))
}

fn function_call(name: &str, arguments: &str) -> Step {
    let (namespace, name) = name.rsplit_once('.').map_or((None, name), |(space, name)| (Some(space), name));
    Step::Call(
        json!({ "type": "function_call", "namespace": namespace, "name": name, "arguments": arguments }),
    )
}

fn apply_patch(change: &str) -> Step {
    let patch = format!("*** Begin Patch\n{change}*** End Patch\n");
    Step::Call(json!({ "type": "custom_tool_call", "name": "apply_patch", "input": patch }))
}

fn patch_lines(sign: char, text: &str) -> String {
    unescape(text).split('\n').map(|line| format!("{sign}{line}\n")).collect()
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(' ').unwrap_or((text, ""))
}

fn unescape(text: &str) -> String {
    text.replace(r"\n", "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_that_are_not_steps_are_ignored() {
        let steps = parse("Look at this:\n![a diagram](a.png)\n!say one\\ntwo").unwrap();
        assert_eq!(steps, [Step::Say("one\ntwo".to_owned())]);
    }

    #[test]
    fn a_malformed_step_is_named() {
        assert_eq!(parse("!sleep long").unwrap_err().to_string(), "bad step `!sleep long`");
    }

    #[test]
    fn each_tool_call_ends_a_response() {
        let response = |results| next_response(parse("!pace 9\n!run a\n!say b\n!run c").unwrap(), results);
        assert_eq!(response(0), parse("!pace 9\n!run a").unwrap());
        assert_eq!(response(1), parse("!pace 9\n!say b\n!run c").unwrap());
        assert_eq!(response(2), parse("!pace 9\n!say done").unwrap());
    }
}
