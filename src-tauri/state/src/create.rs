//! Beginning a conversation, and the settings that it begins with.

use tiller_wire as wire;

use crate::{
    Done, Machine, Then, adapt,
    model::{Access, NewConversation, Settings},
};

impl Machine {
    /// The settings that a new conversation in this folder would get.
    pub fn default_settings(&mut self, folder: Option<String>, done: Done<Settings>) {
        self.read_config(
            folder.clone(),
            Box::new(move |machine, config| {
                let settings = config.map(|config| {
                    let models = &machine.status.head().models;
                    let default_model =
                        models.iter().find(|model| model.is_default).map(|model| model.id.clone());
                    let access = machine.own_default_access(&config, folder.as_deref());
                    Settings {
                        access: Some(access.unwrap_or_else(|| adapt::configured_access(&config))),
                        model: config.model.or(default_model),
                        effort: config.model_reasoning_effort,
                    }
                });
                machine.out.finish(done, settings);
            }),
        );
    }

    /// Begins a conversation and gives its id. Codex records it only with its first prompt.
    pub fn create_conversation(&mut self, new: NewConversation, done: Done<String>) {
        let NewConversation { folder, mut settings } = new;
        self.read_config(
            folder.clone(),
            Box::new(move |machine, config| match config {
                Ok(config) => {
                    settings.access =
                        settings.access.or(machine.own_default_access(&config, folder.as_deref()));
                    machine.start_thread(folder, settings, done);
                }
                Err(error) => machine.out.finish(done, Err(error)),
            }),
        );
    }

    fn read_config(&mut self, cwd: Option<String>, then: Then<wire::Config>) {
        self.out
            .call(wire::ConfigReadParams { cwd }, |machine, result| then(machine, result.map(|r| r.config)));
    }

    /// Tiller's default, which applies only where neither the user nor an administrator has spoken.
    fn own_default_access(&self, config: &wire::Config, folder: Option<&str>) -> Option<Access> {
        // An empty list has not been read yet. If the level is then refused, no conversation begins.
        let levels = &self.status.head().access_levels;
        let allowed = levels.is_empty() || levels.contains(&Access::Workspace);
        (allowed && !adapt::configures_access(config, folder)).then_some(Access::Workspace)
    }

    fn start_thread(&mut self, cwd: Option<String>, mut settings: Settings, done: Done<String>) {
        self.out.call(wire::ThreadStartParams { cwd, model: settings.model.take() }, |machine, result| {
            let loaded = match result {
                Ok(loaded) => loaded,
                Err(error) => return machine.out.finish(done, Err(error)),
            };
            let id = loaded.thread.id.clone();
            let summary = machine.catalog.summarize(loaded.thread.clone(), None);
            machine.catalog.announce(&mut machine.out, summary);
            let mut conversation = machine.conversation(&id);
            conversation.created(&loaded);
            conversation.update_settings(settings, Box::new(|result| done(result.map(|()| id))));
        });
    }
}
