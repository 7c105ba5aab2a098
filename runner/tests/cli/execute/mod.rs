//! Running programs, checking what they print, and ruling on it.

#[cfg(unix)]
mod checkers;
mod cleanup;
mod comparisons;
mod debugging;
mod faults;
mod interaction;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(unix)]
mod protocols;
#[cfg(unix)]
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(unix)]
mod tester;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;
