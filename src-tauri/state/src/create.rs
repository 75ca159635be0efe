//! Beginning a conversation, and the settings that it begins with.

use tiller_wire as wire;

use crate::{
    Done, Machine, SLOW, adapt,
    model::{Access, Result, Settings},
};

impl Machine {
    /// The settings that a new conversation in this folder would get.
    pub fn default_settings(&mut self, folder: Option<String>, done: Done<Settings>) {
        let then = |machine: &mut Self, folder: Option<String>, config: Result<wire::Config>| {
            let settings = config.map(|config| {
                let default_model = machine.status.head().models.iter().find(|model| model.is_default);
                let access = machine.own_default_access(&config, folder.as_deref());
                machine.policy.defaults.clone().or(Settings {
                    access: Some(access.unwrap_or_else(|| adapt::configured_access(&config))),
                    model: config.model.or(default_model.map(|model| model.id.clone())),
                    effort: config.model_reasoning_effort,
                    tier: Some(adapt::tier(config.service_tier)),
                    ..Settings::default()
                })
            });
            machine.out.finish(done, settings);
        };
        self.read_config(folder, then);
    }

    /// Begins a conversation and gives its id. Codex records it only with its first prompt.
    pub fn create_conversation(
        &mut self,
        params: wire::ThreadStartParams,
        settings: Settings,
        done: Done<String>,
    ) {
        self.read_config(params.cwd.clone(), move |machine, cwd, config| match config {
            Ok(config) => {
                let mut settings = settings.or(machine.policy.defaults.clone());
                settings.access = settings.access.or(machine.own_default_access(&config, cwd.as_deref()));
                machine.start_thread(wire::ThreadStartParams { cwd, ..params }, settings, done);
            }
            Err(error) => machine.out.finish(done, Err(error)),
        });
    }

    /// Forks a conversation, and gives the fork's id.
    pub fn fork(&mut self, mut params: wire::ForkParams, settings: Settings, done: Done<String>) {
        params.setup = self.out.completed(params.setup);
        self.out
            .call_within(Some(SLOW), params, |machine, result| machine.adopt(result, false, settings, done));
    }

    /// Reads the configuration for a folder, or for the default one, which `then` is given.
    fn read_config(
        &mut self,
        folder: Option<String>,
        then: impl FnOnce(&mut Self, Option<String>, Result<wire::Config>) + Send + 'static,
    ) {
        let folder = folder.or(self.policy.folder.clone());
        let params = wire::ConfigReadParams { cwd: folder.clone(), include_layers: false };
        self.out.call(params, |machine, result| then(machine, folder, result.map(|read| read.config)));
    }

    /// Tiller's default, which applies only where neither the user nor an administrator has spoken.
    fn own_default_access(&self, config: &wire::Config, folder: Option<&str>) -> Option<Access> {
        // An empty list has not been read yet. If the level is then refused, no conversation begins.
        let levels = &self.status.head().access_levels;
        let allowed = levels.is_empty() || levels.contains(&Access::Workspace);
        (allowed && !adapt::configures_access(config, folder)).then_some(Access::Workspace)
    }

    fn start_thread(
        &mut self,
        mut params: wire::ThreadStartParams,
        mut settings: Settings,
        done: Done<String>,
    ) {
        params.model = settings.model.take();
        params.setup = self.out.completed(params.setup);
        self.out.call(params, |machine, result| machine.adopt(result, true, settings, done));
    }

    /// Takes over a thread that the server has just made, and gives it its settings.
    fn adopt(
        &mut self,
        made: Result<wire::LoadedThread>,
        is_empty: bool,
        settings: Settings,
        done: Done<String>,
    ) {
        let loaded = match made {
            Ok(loaded) => loaded,
            Err(error) => return self.out.finish(done, Err(error)),
        };
        let id = loaded.thread.id.clone();
        let summary = self.catalog.summarize(loaded.thread.clone(), None);
        self.catalog.announce(&mut self.out, summary);
        let mut conversation = self.conversation(&id);
        conversation.created(loaded, is_empty);
        conversation.update_settings(settings, Box::new(|result| done(result.map(|()| id))));
    }
}
