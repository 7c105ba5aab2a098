//! Drives the real binary, in temporary folders.

mod cargo;
mod case_files;
#[cfg(unix)]
mod checkers;
mod class;
mod cleanup;
mod comparisons;
#[cfg(unix)]
mod compilers;
mod debugging;
mod discovery;
mod faults;
mod html;
mod import;
mod init;
mod interaction;
mod languages;
mod layers;
mod layouts;
#[cfg(target_os = "linux")]
mod linux;
mod listen;
mod new;
mod objective;
mod packages;
mod problems;
#[cfg(unix)]
mod protocols;
mod release;
mod reports;
mod run;
#[cfg(unix)]
mod runtimes;
#[cfg(target_os = "linux")]
mod sandbox;
mod settings;
mod stress;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod support;
mod terminal;
#[cfg(unix)]
mod unix;
mod verify;
mod watch;
#[cfg(windows)]
mod windows;
mod workspace;
