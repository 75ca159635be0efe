//! The journal as a surface's storage.

use rusqlite::params;
use serde_json::json;
use tiller_surface::{Message, ProseKind, ReplyKey, Result, Storage, StoredPrompt, StoredReply, Write};

use crate::{Journal, message};

impl Storage for Journal {
    fn write(&self, write: Write) -> Result<()> {
        match write {
            Write::SavePrompt(StoredPrompt { id, conversation_id, folder, message, created_at }) => self
                .execute(
                    "INSERT INTO prompts VALUES (NULL, ?, ?, ?, ?, ?, ?)
                 ON CONFLICT (id) DO UPDATE SET text = excluded.text, attachments = excluded.attachments",
                    params![
                        id,
                        conversation_id,
                        folder,
                        message.text,
                        json!(message.attachments),
                        created_at
                    ],
                ),
            Write::ForgetConversation(id) => {
                self.execute("DELETE FROM prompts WHERE conversation_id = ?", [&id])?;
                self.execute("DELETE FROM reply_pieces WHERE conversation_id = ?", [&id])?;
                self.set_draft(&id, &Message::default())
            }
            Write::ForgetPrompt(id) => self.execute("DELETE FROM prompts WHERE id = ?", [id]),
            Write::ExtendReply(StoredReply { key, kind, after_item, text }) => self.execute(
                "INSERT INTO reply_pieces VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                params![key.conversation_id, key.turn_id, key.item_id, kind_name(kind), after_item, text],
            ),
            Write::ForgetReply(key) => self.execute(
                "DELETE FROM reply_pieces WHERE conversation_id = ? AND turn_id = ? AND item_id = ?",
                [key.conversation_id, key.turn_id, key.item_id],
            ),
        }
    }

    fn prompts(&self) -> Result<Vec<StoredPrompt>> {
        self.rows("SELECT * FROM prompts ORDER BY position", [], |row| {
            Ok(StoredPrompt {
                id: row.get("id")?,
                conversation_id: row.get("conversation_id")?,
                folder: row.get("folder")?,
                message: message(row)?,
                created_at: row.get("created_at")?,
            })
        })
    }

    fn replies(&self, conversation_id: &str) -> Result<Vec<StoredReply>> {
        let query = "SELECT turn_id, item_id, kind, after_item, min(position) AS first,
                            group_concat(text, '' ORDER BY position) AS text
                     FROM reply_pieces WHERE conversation_id = ?
                     GROUP BY turn_id, item_id ORDER BY first";
        self.rows(query, [conversation_id], |row| {
            Ok(StoredReply {
                key: ReplyKey {
                    conversation_id: conversation_id.to_owned(),
                    turn_id: row.get("turn_id")?,
                    item_id: row.get("item_id")?,
                },
                kind: named_kind(row.get_ref("kind")?.as_str()?),
                after_item: row.get("after_item")?,
                text: row.get("text")?,
            })
        })
    }
}

fn kind_name(kind: ProseKind) -> &'static str {
    match kind {
        ProseKind::Reply => "reply",
        ProseKind::Reasoning => "reasoning",
        ProseKind::Plan => "plan",
    }
}

fn named_kind(name: &str) -> ProseKind {
    match name {
        "reasoning" => ProseKind::Reasoning,
        "plan" => ProseKind::Plan,
        _ => ProseKind::Reply,
    }
}
