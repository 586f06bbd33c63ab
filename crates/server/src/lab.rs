//! Studies that run in the background. They are kept in memory: a seed makes any of them again.

use crate::failure::{Failure, Outcome};
use crate::hall::lock;
use crate::keys::random_hex;
use crate::wire::StudyCard;
use axum::http::StatusCode;
use linstock_lab::words::headline;
use linstock_lab::{Study, Trial};
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, OnceLock};
use thread_priority::{ThreadPriority, ThreadPriorityValue};

/// Out of 99, where games have 50: a study takes what time they leave.
const PRIORITY: u8 = 24;
const KEPT: usize = 20;
const AT_ONCE: usize = 3;

/// The latest first.
#[derive(Default)]
pub struct Lab(Mutex<VecDeque<Arc<Job>>>);

pub struct Job {
    /// As it began.
    card: StudyCard,
    pub trial: Trial,
    done: AtomicU64,
    stop: AtomicBool,
    end: OnceLock<Result<Study, String>>,
}

impl Lab {
    pub fn start(&self, trial: Trial) -> Outcome<StudyCard> {
        let battles = trial.open()?;
        let card = StudyCard {
            id: random_hex::<8>()?,
            title: battles[0].scenario().title.clone(),
            sides: battles[0].scenario().sides.each_ref().map(|army| army.name.clone()),
            comparing: trial.variant.is_some(),
            games: trial.games,
            done: 0,
            headline: None,
            fault: None,
        };
        let mut jobs = lock(&self.0);
        if jobs.iter().filter(|job| job.is_running()).count() >= AT_ONCE {
            let why = format!("{AT_ONCE} studies are running already; stop one, or wait for it.");
            return Err(Failure::new(StatusCode::TOO_MANY_REQUESTS, why));
        }
        let job = Arc::new(Job { card, trial, done: 0.into(), stop: false.into(), end: OnceLock::new() });
        let running = job.clone();
        std::thread::Builder::new().spawn(move || running.run()).map_err(Failure::internal)?;
        jobs.push_front(job.clone());
        if let Some(oldest) = jobs.iter().rposition(|job| !job.is_running()).filter(|_| jobs.len() > KEPT) {
            jobs.remove(oldest);
        }
        Ok(job.card())
    }

    pub fn cards(&self) -> Vec<StudyCard> {
        lock(&self.0).iter().map(|job| job.card()).collect()
    }

    pub fn job(&self, id: &str) -> Outcome<Arc<Job>> {
        let gone = || {
            Failure::not_found(format!(
                "There is no such study. The latest {KEPT} are kept until Linstock stops."
            ))
        };
        lock(&self.0).iter().find(|job| job.card.id == id).cloned().ok_or_else(gone)
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        lock(&self.0).iter().for_each(|job| job.stop());
    }
}

impl Job {
    fn run(&self) {
        // The study's own threads inherit this. Where it is refused, they only compete with the games.
        let _ = ThreadPriorityValue::try_from(PRIORITY)
            .map(|low| ThreadPriority::Crossplatform(low).set_for_current());
        let run = || self.trial.run(&self.stop, |_| _ = self.done.fetch_add(1, Relaxed));
        let end = match catch_unwind(AssertUnwindSafe(run)) {
            Ok(study) => study.map_err(|problem| problem.to_string()),
            Err(_) => Err("Linstock has hit a fault of its own. Its terminal has the details.".to_owned()),
        };
        self.end.get_or_init(|| end);
    }

    fn is_running(&self) -> bool {
        self.end.get().is_none()
    }

    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    pub fn card(&self) -> StudyCard {
        let end = self.end.get();
        StudyCard {
            headline: end.and_then(|end| end.as_ref().ok()).map(headline),
            fault: end.and_then(|end| end.as_ref().err()).cloned(),
            done: self.done.load(Relaxed),
            ..self.card.clone()
        }
    }

    pub fn study(&self) -> Outcome<&Study> {
        let early =
            || Failure::new(StatusCode::CONFLICT, "The study is still running; wait for it, or stop it.");
        self.end.get().ok_or_else(early)?.as_ref().map_err(Failure::internal)
    }
}
