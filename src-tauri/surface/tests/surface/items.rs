use std::{fs, path::Path, sync::Arc};

use tiller_surface::*;

use crate::support::*;

/// One grey pixel.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\x55\
    \0\0\0\nIDATx\x9cc`\0\0\0\x02\0\x01H\xaf\xa4q\0\0\0\0IEND\xaeB`\x82";

fn steps(conversation: &Conversation) -> Vec<Arc<Entry>> {
    conversation.transcript().snapshot().rows.into_iter().filter(|entry| entry.item_id.is_some()).collect()
}

fn output(entry: &Entry) -> Option<&Excerpt> {
    if let Body::Command(_, output) = &entry.body { Some(output) } else { None }
}

#[tokio::test]
async fn each_kind_of_step_reads_the_same_live_and_from_history() {
    let mut world = World::new().await;
    let picture = world.sandbox.project().join("dot.png");
    fs::write(&picture, PNG).unwrap();
    let script = r#"
        !think Planning
        !search otters
        !call update_plan {"plan":[{"step":"Look","status":"completed"},{"step":"Rest","status":"pending"}]}
        !patch a.txt one\ntwo
        !edit a.txt two => three\nfour
        !run cat a.txt; exit 3
        !call view_image {"path":"dot.png"}"#;
    world.sandbox.model().script("go", script);
    world.sandbox.model().set_fallback("!say done");
    let conversation = world.create().await;
    run(&conversation, "go").await;

    let thought = ["> go", "Reasoning Done: Planning", r#"WebSearch("otters")"#, "Checklist"];
    let acted = ["Edit Done", "Edit Done", "Command Failed", "Picture", "done", "Completed"];
    assert_eq!(lines(&conversation), [&thought[..], &acted[..]].concat());
    let rows = conversation.transcript().snapshot().rows;
    let (Body::Checklist(list), Body::Edit(edits), Body::Command(command, output)) =
        (&rows[3].body, &rows[5].body, &rows[6].body)
    else {
        unreachable!()
    };
    assert_eq!(list.steps.iter().map(|step| step.progress).collect::<Vec<_>>(), [Some(Progress::Done), None]);
    assert!(matches!(edits.files[..], [FileEdit { action: FileAction::Update, added: 2, removed: 1, .. }]));
    assert_eq!((&*command.line, command.exit_code), ("cat a.txt; exit 3", Some(3)));
    assert_eq!(output.text, "one\nthree\nfour\n");
    assert!(matches!(rows[7].images(), [Image::File { path }] if Path::new(path) == picture));

    let live = steps(&conversation);
    assert_eq!(steps(&world.reopen(&conversation).await), live);
}

#[tokio::test]
async fn a_long_output_is_a_preview_until_it_is_read() {
    let mut world = World::new().await;
    let conversation = world.create().await;
    run(&conversation, "!run seq 5000").await;
    let whole: String = (1..=5000).map(|n| format!("{n}\n")).collect();

    let check = async |conversation: &Conversation| {
        let entry = steps(conversation).remove(1);
        let preview = output(&entry).unwrap();
        assert!(preview.cut && preview.text.len() < whole.len() / 2 && whole.ends_with(&preview.text));
        let read = conversation.read_entry(&entry.id).await.unwrap();
        assert_eq!(output(&read), Some(&Excerpt { text: whole.clone(), cut: false }));
    };
    check(&conversation).await;
    check(&world.reopen(&conversation).await).await;
    assert!(matches!(conversation.read_entry("none").await, Err(Error::Invalid(_))));
}

#[tokio::test]
async fn a_step_that_is_under_way_reads_as_far_as_it_got() {
    let world = World::new().await;
    let conversation = world.create().await;
    conversation.send_message("!run while true; do echo tick; sleep 0.2; done").await.unwrap();
    let ticks = |entry: &Entry| output(entry).is_some_and(|output| output.text.contains("tick"));
    let now = until(&conversation.transcript(), |now| now.rows.iter().any(|entry| ticks(entry))).await;
    let read = conversation.read_entry(&now.rows[1].id).await.unwrap();
    assert!(ticks(&read) && read.progress() == Some(Progress::Running), "{read:?}");

    let conversation = world.create().await;
    begin_reply(&conversation).await;
    let reply = steps(&conversation).remove(1);
    assert_eq!(conversation.read_entry(&reply.id).await.as_ref(), Ok(&*reply));
    world.surface.close().await;
}
