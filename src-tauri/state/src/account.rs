//! The account, signing in, and what the account is offered.

use tiller_wire as wire;

use crate::{
    Done, Machine, Then, adapt,
    cursors::Cursors,
    effect::logged,
    model::{Account, Model},
};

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
        self.out.call(wire::PermissionProfileListParams {}, |machine, result| {
            if let Some(page) = logged("listing permission profiles", result.clone()) {
                machine.update_status(|status| status.access_levels = adapt::access_levels(&page.data));
            }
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
        self.out.call(wire::ModelListParams { cursor }, move |machine, result| {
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
