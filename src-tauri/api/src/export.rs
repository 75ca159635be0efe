//! A conversation as a Markdown document.

use tiller_surface::{Attachment, Body, Entry, Image, ProseKind, TurnStatus};

const FILE_NAME_CHARS: usize = 60;

pub(crate) fn file_name(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(FILE_NAME_CHARS).collect();
    format!("{}.md", if stem.is_empty() { "conversation" } else { &stem })
}

pub(crate) fn markdown(title: &str, entries: &[Entry]) -> String {
    let heading = title.lines().next().unwrap_or("Conversation");
    let mut parts = vec![format!("# {heading}")];
    let mut speaker = "";
    for entry in entries {
        let Some(text) = part(&entry.body) else { continue };
        let author = if matches!(entry.body, Body::Prompt(_)) { "You" } else { "Codex" };
        if std::mem::replace(&mut speaker, author) != author {
            parts.push(format!("## {author}"));
        }
        parts.push(text);
    }
    parts.join("\n\n") + "\n"
}

fn part(body: &Body) -> Option<String> {
    Some(match body {
        Body::Prompt(prompt) => {
            let images = prompt
                .images
                .iter()
                .map(|image| if let Image::File { path } = image { path } else { "an image" });
            let others = prompt.attachments.iter().filter_map(|attachment| match attachment {
                Attachment::File { path } | Attachment::Skill { name: path, .. } => Some(path.as_str()),
                _ => None,
            });
            images
                .chain(others)
                .fold(quoted(&prompt.text), |text, name| format!("{text}\n\nAttached: {name}"))
        }
        Body::Prose(prose) if prose.text.is_empty() => return None,
        Body::Prose(prose) if prose.kind == ProseKind::Reasoning => quoted(&prose.text),
        Body::Prose(prose) => prose.text.clone(),
        Body::Command(command, output) => {
            let end =
                command.exit_code.map_or(format!("{:?}", command.progress), |code| format!("Exit {code}"));
            format!("{}\n\n{end}", fenced("console", &format!("$ {}\n{}", command.line, output.text)))
        }
        Body::Edit(edits) => {
            let file = |f: &tiller_surface::FileEdit| {
                format!(
                    "{:?} {} ({:?})\n\n{}",
                    f.action,
                    f.path,
                    edits.progress,
                    fenced("diff", &f.diff.text)
                )
            };
            edits.files.iter().map(file).collect::<Vec<_>>().join("\n\n")
        }
        Body::Tool(call) => {
            format!(
                "Called {}\n\n{}\n\n{}",
                call.name,
                fenced("json", &call.arguments.text),
                fenced("", &call.result.text)
            )
        }
        Body::WebSearch(query) => format!("Searched the web: {query}"),
        Body::Picture(picture) => format!("Image: {}", picture.caption),
        Body::Review(subject) => format!("Review: {subject}"),
        Body::SubAgents(agents) => {
            format!("Sub-agents: {}\n\n{}", agents.action, quoted(&agents.prompt.text))
        }
        Body::Compaction(_) => "*The conversation was compacted.*".to_owned(),
        Body::Turn(turn) if turn.status != TurnStatus::Completed => {
            let cause = turn.error.as_ref().map(|error| format!(" {}", error.message)).unwrap_or_default();
            format!("*{:?}.*{cause}", turn.status)
        }
        Body::Turn(_) | Body::Checklist(_) | Body::Other(_) => return None,
    })
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}")).collect::<Vec<_>>().join("\n")
}

/// The fence is longer than any within the text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", text.trim_end())
}
