//! Drives the real binary, in temporary folders.

mod cargo;
mod cases;
mod compile;
mod contest;
mod execute;
mod layers;
#[cfg(unix)]
mod lazy;
mod packages;
mod release;
mod report;
mod settings;
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
mod support;
