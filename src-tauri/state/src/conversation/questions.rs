//! Questions from the agent and forms from MCP servers. Like approvals, they are state.

use tiller_wire as wire;

use super::Actions;
use crate::{
    Done, Effect, adapt,
    effect::nobody,
    model::{Answers, EventKind, Question, Via},
};

pub(super) struct Pending {
    pub question: Question,
    /// Absent for a question within a message, which is answered with a prompt.
    pub request_id: Option<wire::RequestId>,
    pub turn_id: Option<String>,
}

impl Actions<'_> {
    /// Answers a question, or with `None` declines to. `unique` must never have been used.
    pub fn answer_question(
        &mut self,
        question_id: &str,
        answers: Option<Answers>,
        unique: &str,
        done: Done<()>,
    ) {
        let questions = &mut self.data.questions;
        let Some(at) = questions.iter().position(|pending| pending.question.id == question_id) else {
            return self.refuse(done, "That question is no longer open.");
        };
        if let Some(fault) = answers.as_ref().and_then(|answers| questions[at].question.fault(answers)) {
            return self.refuse(done, &fault);
        }
        let Pending { question, request_id, .. } = questions.remove(at);
        self.emit(EventKind::QuestionResolved { question_id: question.id.clone() });
        match (request_id, answers) {
            (Some(id), answers) => {
                self.out.effects.push(Effect::Respond(id, Ok(adapt::response(&question, answers))))
            }
            (None, Some(answers)) => {
                return self.send_message(
                    unique,
                    adapt::reply(&question, &answers),
                    Via::Steer,
                    done,
                    nobody(),
                );
            }
            (None, None) => {}
        }
        self.out.finish(done, Ok(()));
    }

    pub(crate) fn agent_asked(&mut self, id: wire::RequestId, request: wire::UserInputRequest) {
        let question = adapt::blocking_question(self.next_request_id(), request.questions);
        self.asked(Pending { question, request_id: Some(id), turn_id: Some(request.turn_id) });
    }

    pub(crate) fn server_asked(&mut self, id: wire::RequestId, request: wire::Elicitation) {
        let turn_id = request.turn_id.clone();
        let question = adapt::servers_question(self.next_request_id(), request);
        self.asked(Pending { question, request_id: Some(id), turn_id });
    }

    /// Puts the questions within a message, if it has any.
    pub(super) fn note_questions(&mut self, item: &wire::Item) {
        if let wire::ItemKind::AgentMessage { questions: Some(questions), .. } = &item.kind
            && !questions.is_empty()
        {
            let question = adapt::async_question(self.next_request_id(), &item.id, questions);
            self.asked(Pending { question, request_id: None, turn_id: None });
        }
    }

    pub(super) fn withdraw_questions(&mut self, which: impl Fn(&Pending) -> bool) {
        for pending in self.data.questions.extract_if(.., |pending| which(pending)).collect::<Vec<_>>() {
            self.emit(EventKind::QuestionResolved { question_id: pending.question.id });
        }
    }

    fn asked(&mut self, new: Pending) {
        // Resuming a loaded thread repeats its pending requests.
        if new.request_id.is_none() || self.data.questions.iter().all(|old| old.request_id != new.request_id)
        {
            self.emit(EventKind::QuestionAsked { question_id: new.question.id.clone() });
            self.data.questions.push(new);
        }
    }
}
