//! How much of the server one link may use, or all strangers together, so that nobody can stall the rest.

use crate::failure::{Failure, Outcome, blocking};
use crate::hall::lock;
use axum::http::StatusCode;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use tokio::sync::Semaphore;

const REQUESTS_AT_ONCE: usize = 3;
const LONGEST_QUEUE: Duration = Duration::from_secs(20);

pub struct Allowance {
    requests: Pace,
    talk: Pace,
    pings: Pace,
    lanes: Arc<Semaphore>,
}

impl Default for Allowance {
    fn default() -> Allowance {
        Allowance {
            // One who waits for each reply is only slowed. It takes many requests at once to be refused.
            requests: Pace::new(Duration::from_millis(5), 200, Duration::from_millis(100)),
            talk: Pace::new(Duration::from_secs(1), 15, Duration::ZERO),
            pings: Pace::new(Duration::from_millis(500), 10, Duration::ZERO),
            lanes: Arc::new(Semaphore::new(REQUESTS_AT_ONCE)),
        }
    }
}

impl Allowance {
    /// Waits for this request's moment.
    pub async fn request(&self) -> Outcome<()> {
        let wait = self.requests.book(Instant::now()).ok_or_else(|| too_many("requests"))?;
        if !wait.is_zero() {
            tokio::time::sleep(wait).await;
        }
        Ok(())
    }

    pub fn talk(&self) -> Outcome<()> {
        self.talk.book(Instant::now()).map(drop).ok_or_else(|| too_many("messages"))
    }

    pub fn ping(&self) -> Outcome<()> {
        self.pings.book(Instant::now()).map(drop).ok_or_else(|| too_many("pings"))
    }

    pub async fn work<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Outcome<T> + Send + 'static,
    ) -> Outcome<T> {
        let lane = tokio::time::timeout(LONGEST_QUEUE, self.lanes.clone().acquire_owned()).await;
        let lane = lane.map_err(|_| too_many("requests"))?;
        // The work goes on if its sender hangs up, so the lane must go with it.
        blocking(move || (work(), drop(lane)).0).await
    }
}

pub fn too_many(what: &str) -> Failure {
    Failure::new(StatusCode::TOO_MANY_REQUESTS, format!("That is too many {what} at once; wait a moment."))
}

/// One every so often, with a burst in hand.
struct Pace {
    every: Duration,
    burst: u32,
    longest_wait: Duration,
    /// When all that has been booked will have been paid for.
    clear: Mutex<Option<Instant>>,
}

impl Pace {
    fn new(every: Duration, burst: u32, longest_wait: Duration) -> Pace {
        Pace { every, burst, longest_wait, clear: Mutex::default() }
    }

    /// How long to wait, or `None` if that would be too long.
    fn book(&self, now: Instant) -> Option<Duration> {
        let mut clear = lock(&self.clear);
        let next = clear.map_or(now, |clear| clear.max(now)) + self.every;
        let wait = (next - now).saturating_sub(self.every * self.burst);
        (wait <= self.longest_wait).then(|| {
            *clear = Some(next);
            wait
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_free_then_slowed_then_refused_and_time_restores_it() {
        let (second, now) = (Duration::from_secs(1), Instant::now());
        let pace = Pace::new(second, 2, second);
        let waits = |at| [(); 4].map(|()| pace.book(at).map(|wait| wait.as_secs()));
        assert_eq!(waits(now), [Some(0), Some(0), Some(1), None]);
        assert_eq!(waits(now + second), [Some(1), None, None, None]);
        assert_eq!(waits(now + 60 * second), [Some(0), Some(0), Some(1), None]);
    }
}
