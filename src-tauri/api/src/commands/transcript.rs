//! Reading a conversation, and acting on what it shows.

use macro_rules_attribute::apply;
use tiller_markup::Token;
use tiller_surface::{Body, Choice, Edge, Error, Message, Place, Result};
use url::Url;

use crate::{Block, Session, editor, image};

/// Longer code stays plain: colouring it would take a core for many seconds.
const MAX_HIGHLIGHT_BYTES: usize = 1 << 20;

#[apply(commands)]
impl Session {
    /// Reads a conversation's latest turns again.
    async fn reload(&self, conversation: String) -> Result<()> {
        self.conversation(conversation).load().await
    }

    /// Loads the next page at one end of a transcript. Gives whether yet another follows.
    async fn load_page(&self, conversation: String, edge: Edge) -> Result<bool> {
        match edge {
            Edge::Older => self.conversation(conversation).load_older_history().await,
            Edge::Newer => self.conversation(conversation).load_newer_history().await,
        }
    }

    /// Makes a transcript show another part of the history.
    async fn go_to(&self, conversation: String, place: Place) -> Result<()> {
        self.conversation(conversation).go_to(place).await
    }

    /// An entry, or the file of an edit at `index`, with nothing cut from it.
    async fn read_block(&self, conversation: String, entry: String, index: usize) -> Result<Block> {
        let entry = self.conversation(conversation).read_entry(entry).await?;
        let missing = || Error::Invalid("That part of the entry is gone.".to_owned());
        self.blocking(move |_| Block::all(&entry, true).into_iter().nth(index).ok_or_else(missing)).await
    }

    /// The blocks of an entry as the transcript has them, even if it now shows other turns.
    async fn read_previews(&self, conversation: String, entry: String) -> Result<Vec<Block>> {
        let entry = self.conversation(conversation).read_entry(entry).await?;
        self.blocking(move |_| Ok(Block::all(&entry, false))).await
    }

    /// One of an entry's pictures, as a `data:` URL.
    async fn read_image(&self, conversation: String, entry: String, index: usize) -> Result<String> {
        let entry = self.conversation(conversation).read_entry(entry).await?;
        let missing = || Error::Invalid("There is no such picture.".to_owned());
        self.blocking(move |_| image::data_url(entry.images().get(index).ok_or_else(missing)?)).await
    }

    /// The tokens of each line of some code, or null if it is to stay plain.
    async fn highlight(&self, language: String, code: String) -> Result<Option<Vec<Vec<Token>>>> {
        if code.len() > MAX_HIGHLIGHT_BYTES {
            return Ok(None);
        }
        self.blocking(move |_| Ok(tiller_markup::highlight(&language, &code))).await
    }

    /// Opens an `http`, `https` or `mailto` address outside the window.
    async fn open_link(&self, address: String) -> Result<()> {
        let refuse = |cause: &str| Error::Invalid(format!("The link cannot be opened: {cause}."));
        let url = Url::parse(&address).map_err(|error| refuse(&error.to_string()))?;
        if !matches!(url.scheme(), "http" | "https" | "mailto") {
            return Err(refuse("it is not a web or mail address"));
        }
        self.desktop.open_url(url.as_str()).map_err(|error| refuse(&error.to_string()))
    }

    /// Answers an approval.
    async fn resolve_approval(&self, conversation: String, approval: String, choice: Choice) -> Result<()> {
        self.conversation(conversation).resolve_approval(approval, choice).await
    }

    /// Drops a prompt that Codex never confirmed.
    async fn discard_prompt(&self, conversation: String, prompt: String) -> Result<()> {
        self.conversation(conversation).discard_prompt(prompt).await
    }

    /// The source of a prompt or a reply, with a prompt's attachments.
    async fn read_message(&self, conversation: String, entry: String) -> Result<Message> {
        match self.conversation(conversation).read_entry(entry).await?.body {
            Body::Prompt(prompt) => Ok(prompt.message()),
            Body::Prose(prose) => Ok(prose.text.into()),
            _ => Err(Error::Invalid("That entry is not a message.".to_owned())),
        }
    }

    /// Opens a file in the user's editor. `target` is a path, perhaps with a line, within `folder` if relative.
    async fn open_file(&self, folder: String, target: String) -> Result<()> {
        self.blocking(move |host| editor::open(&host.preferences()?.get().editor, &folder, &target)).await
    }

    /// How many turns follow this one.
    async fn count_later_turns(&self, conversation: String, turn: String) -> Result<usize> {
        self.conversation(conversation).count_later_turns(&turn).await
    }

    /// Removes a turn and all later ones, and sends its prompt again, with a new text if one is given.
    async fn redo_turn(&self, conversation: String, turn: String, text: Option<String>) -> Result<()> {
        match text {
            Some(text) => self.conversation(conversation).edit_turn(turn, text).await.map(drop),
            None => self.conversation(conversation).retry_turn(turn).await.map(drop),
        }
    }

    /// Removes a turn and all later ones.
    async fn delete_turn(&self, conversation: String, turn: String) -> Result<()> {
        self.conversation(conversation).delete_turn(turn).await
    }

    /// Ends a command that is running.
    async fn stop_command(&self, conversation: String, entry: String) -> Result<()> {
        self.conversation(conversation).stop_command(&entry).await
    }
}
