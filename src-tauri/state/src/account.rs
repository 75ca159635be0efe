//! The account, signing in, and what the account is offered.

use tiller_wire as wire;

use crate::{
    Done, Machine, Then, adapt,
    cursors::Cursors,
    effect::logged,
    model::{Account, Model},
};

/// Images in compaction's budget, and questions outside plan mode.
pub(crate) const FEATURES: [&str; 2] = ["compaction_image_budget", "default_mode_request_user_input"];

impl Machine {
    /// Begins to sign in with ChatGPT. Gives the address to open in a browser.
    pub fn start_chatgpt_login(&mut self, done: Done<String>) {
        self.out.call(wire::LoginParams::Chatgpt, |machine, result| {
            let url = result.map(|wire::LoginResponse::Chatgpt { login_id, auth_url }| {
                machine.login = Some(login_id);
                machine.update_status(|status| status.account = Account::SigningIn);
                auth_url
            });
            machine.out.finish(done, url);
        });
    }

    /// Gives up the login that waits in the browser.
    pub fn cancel_login(&mut self, done: Done<()>) {
        match self.abandon_login() {
            Some(login_id) => self.out.call(wire::LoginCancelParams { login_id }, |machine, result| {
                machine.read_account(Box::new(|machine, _| machine.out.finish(done, result.map(drop))));
            }),
            None => self.out.finish(done, Ok(())),
        }
    }

    pub(crate) fn abandon_login(&mut self) -> Option<String> {
        let login = self.login.take()?;
        self.update_status(|status| status.account = Account::SignedOut { error: None });
        Some(login)
    }

    pub(crate) fn login_completed(&mut self, outcome: wire::LoginCompleted) {
        // A cancelled or replaced attempt also reports its end.
        if self.login.take_if(|login| outcome.login_id.as_ref() == Some(login)).is_none() {
            return;
        }
        if outcome.success {
            self.update_status(|status| status.account = Account::SignedIn { email: None });
        } else {
            self.update_status(|status| status.account = Account::SignedOut { error: outcome.error });
        }
    }

    pub(crate) fn account_changed(&mut self) {
        self.read_account(Box::new(|_, _| {}));
        self.read_models(Box::new(|_, _| {}));
    }

    pub(crate) fn read_account(&mut self, then: Then<()>) {
        self.out.call(wire::AccountReadParams {}, |machine, result| {
            if let Some(response) = logged("reading the account", result.clone())
                && machine.login.is_none()
            {
                machine.update_status(|status| status.account = adapt::account(response));
            }
            then(machine, result.map(drop));
        });
    }

    pub(crate) fn read_access_levels(&mut self, then: Then<()>) {
        self.out.call(wire::PermissionProfileListParams {}, |machine, profiles| {
            machine.out.call(wire::RequirementsParams, |machine, required| {
                // A server that knows of no requirements enforces none.
                let required = required.ok().and_then(|response| response.requirements).unwrap_or_default();
                if let Some(page) = logged("listing permission profiles", profiles.clone()) {
                    machine.update_status(|status| {
                        status.access_levels = adapt::access_levels(&page.data, &required)
                    });
                }
                then(machine, profiles.map(drop));
            });
        });
    }

    /// Has each thread turn on the features that this server has but leaves off.
    pub(crate) fn read_features(&mut self, then: Then<()>) {
        // Without it, the writer lock would be held for a minute after a thread is let go.
        self.out.thread_config = [("thread_unload_delay_secs".to_owned(), 0.into())].into();
        self.out.call(wire::FeatureListParams {}, |machine, result| {
            // One that is off against its default was turned off by the user.
            let wanted = result.iter().flat_map(|page| &page.data).filter(|feature| {
                !feature.enabled && !feature.default_enabled && FEATURES.contains(&feature.name.as_str())
            });
            machine
                .out
                .thread_config
                .extend(wanted.map(|feature| (format!("features.{}", feature.name), true.into())));
            then(machine, result.map(drop));
        });
    }

    pub(crate) fn read_models(&mut self, then: Then<()>) {
        self.read_models_from(None, Cursors::default(), Vec::new(), then);
    }

    fn read_models_from(
        &mut self,
        cursor: Option<String>,
        mut cursors: Cursors,
        mut models: Vec<Model>,
        then: Then<()>,
    ) {
        self.out.call(wire::ModelListParams { cursor, include_hidden: false }, move |machine, result| {
            if let Some(page) = logged("listing models", result.clone()) {
                for model in page.data.into_iter().map(adapt::model) {
                    if models.iter().all(|known| known.id != model.id) {
                        models.push(model);
                    }
                }
                if let next @ Some(_) = cursors.follow(page.next_cursor) {
                    return machine.read_models_from(next, cursors, models, then);
                }
                machine.update_status(|status| status.models = models);
            }
            then(machine, result.map(drop));
        });
    }
}
