//! The page of memory that the referee shares with one seat.
//!
//! The referee posts a question and the seat posts a reply, each tagged with the game's number.
//! The seat can write anything here at any time, so the referee keeps its own state elsewhere and
//! reads a reply as nothing more than that seat's next throw.

use std::ops::Deref;
use std::os::fd::AsRawFd;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicU64};
use std::time::Duration;
use std::{io, thread};

use memmap2::{MmapOptions, MmapRaw};

use super::platform;
use crate::game::Throw;

/// The distance between mailboxes in their file: a whole number of pages on every system.
pub const STRIDE: usize = 64 << 10;

/// What a seat says. It replies to game 0, unasked, before any of the player's code has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The function has returned a value.
    Returned,
    Ready,
    OutOfMemory,
    Overslept,
    FailedAssertion,
    Aborted,
    Unloadable,
    Unconfined,
}

impl Reply {
    /// In the order of their codes. `runtime.c` knows the codes of the four ways in which it gives
    /// up.
    const ALL: [Self; 8] = [
        Self::Returned,
        Self::Ready,
        Self::OutOfMemory,
        Self::Overslept,
        Self::FailedAssertion,
        Self::Aborted,
        Self::Unloadable,
        Self::Unconfined,
    ];

    pub(super) fn from_code(code: u8) -> Self {
        Self::ALL[code as usize % const { Self::ALL.len() }]
    }
}

/// What a player's `time` and `clock` do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Still,
    /// They leap at each call. Only the test of whether a player depends on them uses this.
    Running,
}

/// One direction of a mailbox: a byte under a game's tag, and whether its reader is asleep.
#[repr(C, align(64))]
struct Channel {
    word: AtomicU32,
    reader_asleep: AtomicU32,
    /// What the function returned. It is stored before the word, and shares its cache line.
    value: AtomicI32,
}

impl Channel {
    /// Consecutive games differ in it, and game 0's differs from a blank page.
    fn tag(game: u32) -> u32 {
        (game + 1) << 8
    }

    fn post(&self, game: u32, byte: u8) {
        // With `sleep`, a Dekker pair: we see the flag, or the reader sees the word.
        self.word.store(Self::tag(game) | byte as u32, SeqCst);
        if self.reader_asleep.load(SeqCst) != 0 {
            platform::wake(&self.word);
        }
    }

    fn read(&self, game: u32) -> Option<u8> {
        let word = self.word.load(SeqCst);
        (word & !0xFF == Self::tag(game)).then_some(word as u8)
    }

    fn sleep(&self, game: u32, timeout: Option<Duration>) {
        self.reader_asleep.store(1, SeqCst);
        let word = self.word.load(SeqCst);
        if word & !0xFF != Self::tag(game) {
            platform::wait(&self.word, word, timeout);
        }
        self.reader_asleep.store(0, Relaxed);
    }
}

#[repr(C)]
pub struct Mailbox {
    question: Channel,
    reply: Channel,
    seed: AtomicU64,
    clock_runs: AtomicU32,
    /// How many times the seat gives up its core, waiting for a question, before it sleeps.
    patience: AtomicU32,
}

/// The referee's side.
impl Mailbox {
    pub fn set_seed(&self, seed: u64) {
        self.seed.store(seed, Relaxed);
    }

    pub fn set_clock(&self, clock: Clock) {
        self.clock_runs.store((clock == Clock::Running).into(), Relaxed);
    }

    pub fn set_patience(&self, yields: u32) {
        self.patience.store(yields, Relaxed);
    }

    /// Asks for the throw of `game`. `told` is `None` in the first.
    pub fn ask(&self, game: u32, told: Option<Throw>) {
        self.question.post(game, told.map_or(0, |throw| throw as u8));
    }

    pub fn reply_to(&self, game: u32) -> Option<Reply> {
        self.reply.read(game).map(Reply::from_code)
    }

    /// The value of a [`Reply::Returned`].
    pub fn returned(&self) -> i32 {
        self.reply.value.load(Relaxed)
    }

    pub fn await_reply(&self, game: u32, timeout: Duration) {
        self.reply.sleep(game, Some(timeout));
    }
}

/// The seat's side.
impl Mailbox {
    pub(super) fn seed(&self) -> u64 {
        self.seed.load(Relaxed)
    }

    pub(super) fn clock_runs(&self) -> bool {
        self.clock_runs.load(Relaxed) != 0
    }

    pub(super) fn await_question(&self, game: u32) -> u8 {
        let mut yields = 0;
        loop {
            if let Some(told) = self.question.read(game) {
                return told;
            } else if yields < self.patience.load(Relaxed) {
                yields += 1;
                thread::yield_now();
            } else {
                self.question.sleep(game, None);
            }
        }
    }

    pub(super) fn answer(&self, game: u32, reply: Reply) {
        self.reply.post(game, reply as u8);
    }

    pub(super) fn answer_with(&self, game: u32, value: i32) {
        self.reply.value.store(value, Relaxed);
        self.answer(game, Reply::Returned);
    }
}

/// One mailbox of a file of them, mapped into this process.
pub struct Mapping {
    mailbox: *const Mailbox,
    _page: MmapRaw,
}

impl Mapping {
    /// The file must be long enough to hold `slot`.
    pub fn new(file: &impl AsRawFd, slot: usize) -> io::Result<Self> {
        let offset = (slot * STRIDE) as u64;
        let page = MmapOptions::new().offset(offset).len(size_of::<Mailbox>()).map_raw(file)?;
        Ok(Self { mailbox: page.as_ptr().cast(), _page: page })
    }
}

impl Deref for Mapping {
    type Target = Mailbox;

    fn deref(&self) -> &Mailbox {
        // SAFETY: the page stays mapped while `self` lives, and any bytes are valid atomics.
        unsafe { &*self.mailbox }
    }
}
