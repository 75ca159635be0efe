use std::fs;

use tempfile::TempDir;
use tiller_journal::Journal;
use tiller_surface::{
    Attachment, MemoryStorage, Message, ProseKind, ReplyKey, Storage, StoredPrompt, StoredReply, Write,
};

fn key(conversation: &str, item: &str) -> ReplyKey {
    ReplyKey { conversation_id: conversation.into(), turn_id: "turn".into(), item_id: item.into() }
}

fn piece(conversation: &str, item: &str, kind: ProseKind, text: &str) -> Write {
    let after_item = Some("prompt".to_owned());
    Write::ExtendReply(StoredReply { key: key(conversation, item), kind, after_item, text: text.into() })
}

fn prompt(id: &str, text: &str) -> Write {
    let message = Message { text: text.into(), attachments: vec![Attachment::File { path: "/a".into() }] };
    let id = id.into();
    Write::SavePrompt(StoredPrompt {
        id,
        conversation_id: "a".into(),
        folder: "/p".into(),
        message,
        created_at: 7,
    })
}

#[test]
fn a_reopened_journal_holds_what_memory_would() {
    let folder = TempDir::new().unwrap();
    let (journal, memory) = (Journal::open(folder.path()).unwrap(), MemoryStorage::default());
    for write in [
        prompt("z", "'); DROP TABLE prompts; --"),
        prompt("gone", "confirmed"),
        prompt("b", "nul \0 and 🦀"),
        Write::ForgetPrompt("gone".into()),
        prompt("z", "edited in the queue; '' --"),
        piece("a", "z", ProseKind::Reasoning, "one \0"),
        piece("a", "b", ProseKind::Plan, "plan"),
        piece("other", "z", ProseKind::Reply, "elsewhere"),
        piece("a", "z", ProseKind::Reasoning, " two"),
        piece("a", "done", ProseKind::Reply, "whole"),
        Write::ForgetReply(key("a", "done")),
        Write::ForgetConversation("other".into()),
    ] {
        journal.write(write.clone()).unwrap();
        memory.write(write).unwrap();
    }
    drop(journal);

    let journal = Journal::open(folder.path()).unwrap();
    let replies = journal.replies("a").unwrap();
    assert_eq!(replies.iter().map(|reply| &reply.text).collect::<Vec<_>>(), ["one \0 two", "plan"]);
    assert_eq!(replies, memory.replies("a").unwrap());
    assert_eq!(journal.replies("other"), Ok(vec![]));
    assert_eq!(journal.prompts().unwrap().len(), 2);
    assert_eq!(journal.prompts(), memory.prompts());
}

#[test]
fn drafts_and_preferences_are_replaced() {
    let folder = TempDir::new().unwrap();
    let journal = Journal::open(folder.path()).unwrap();
    assert_eq!(journal.preference::<Vec<u8>>("list"), Ok(vec![]));
    for (key, text) in [("a", "first"), ("b", "cleared"), ("a", "second"), ("b", "")] {
        journal.set_draft(key, &text.into()).unwrap();
    }
    journal.set_preference("list", &[1, 2]).unwrap();

    let journal = Journal::open(folder.path()).unwrap();
    assert_eq!([journal.draft("a").unwrap(), journal.draft("b").unwrap()], ["second".into(), "".into()]);
    assert_eq!(journal.preference::<Vec<u8>>("list"), Ok(vec![1, 2]));
}

#[test]
fn a_damaged_or_newer_journal_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("journal.sqlite");
    let refusal = || {
        let before = fs::read(&file).unwrap();
        let error = Journal::open(folder.path()).err().unwrap().to_string();
        assert_eq!(fs::read(&file).unwrap(), before);
        error
    };
    rusqlite::Connection::open(&file).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert!(refusal().contains("a newer version of Tiller wrote it"));
    fs::write(&file, "This was never a database.").unwrap();
    assert!(refusal().contains("not a database"));
}

#[cfg(unix)]
#[test]
fn other_users_cannot_read_it() {
    use std::os::unix::fs::PermissionsExt;
    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("tiller");
    Journal::open(&folder).unwrap();
    assert_eq!(fs::metadata(folder).unwrap().permissions().mode() & 0o077, 0);
}
