//! The processes that a window started: accounting for them, and ending them.

use std::process::Child;
use std::time::Duration;

use nix::sys::signal::{self, Signal};
use nix::unistd::Pid;
use procfs::process::{self, Stat};

use crate::wait::poll;

const EXIT_GRACE: Duration = Duration::from_secs(5);

/// What a set of processes has cost.
#[derive(Debug, Clone, Copy)]
pub struct Usage {
    /// Processor time so far, in user and kernel mode.
    pub cpu: Duration,
    /// Proportional set size. It reads lower while another program has WebKit's libraries mapped.
    pub memory_bytes: u64,
}

impl Usage {
    pub(super) fn of(processes: &[Process]) -> Self {
        let ticks: u64 = processes.iter().map(|process| process.0.utime + process.0.stime).sum();
        Self {
            cpu: Duration::from_millis(ticks * 1000 / procfs::ticks_per_second()),
            memory_bytes: processes.iter().filter_map(Process::memory_bytes).sum(),
        }
    }
}

/// A process as it was when it was found.
#[derive(Clone)]
pub(super) struct Process(Stat);

impl Process {
    pub fn pid(&self) -> u32 {
        self.0.pid.unsigned_abs()
    }

    pub fn name(&self) -> &str {
        &self.0.comm
    }

    pub fn parent(&self) -> u32 {
        self.0.ppid.unsigned_abs()
    }

    /// False for a zombie, and for a later process that was given the same id.
    pub fn is_running(&self) -> bool {
        let now = process::Process::new(self.0.pid).and_then(|process| process.stat());
        now.is_ok_and(|now| now.starttime == self.0.starttime && now.state != 'Z')
    }

    pub fn kill(&self) {
        if self.is_running() {
            // It may have ended in between.
            signal::kill(Pid::from_raw(self.0.pid), Signal::SIGKILL).ok();
        }
    }

    fn memory_bytes(&self) -> Option<u64> {
        let rollup = process::Process::new(self.0.pid).ok()?.smaps_rollup().ok()?;
        rollup.memory_map_rollup.0.first()?.extension.map.get("Pss").copied()
    }
}

/// The process `root` and its descendants, parents first.
pub(super) fn family(root: u32) -> Vec<Process> {
    let all = process::all_processes().expect("to list processes");
    let (mut family, mut others): (Vec<_>, Vec<_>) = all
        .filter_map(|process| process.ok()?.stat().ok())
        .map(Process)
        .partition(|process| process.pid() == root);
    let mut next = 0;
    while let Some(parent) = family.get(next).map(Process::pid) {
        family.extend(others.extract_if(.., |process| process.parent() == parent));
        next += 1;
    }
    family
}

/// Kills `processes` and waits for them, so that none still writes to a sandbox that is being removed.
pub(super) fn kill_all(processes: &[Process]) {
    processes.iter().for_each(Process::kill);
    poll(EXIT_GRACE, || (!processes.iter().any(Process::is_running)).then_some(()));
}

/// A child process that is ended on drop, along with its descendants.
pub(super) struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let family = family(self.0.id());
        let Some((child, descendants)) = family.split_first() else { return };
        kill_all(descendants);
        // Asked first, so that an X server removes its socket.
        signal::kill(Pid::from_raw(child.0.pid), Signal::SIGTERM).ok();
        if poll(EXIT_GRACE, || self.0.try_wait().ok().flatten()).is_none() {
            self.0.kill().and_then(|()| self.0.wait()).ok();
        }
    }
}
