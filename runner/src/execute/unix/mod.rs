//! The back end for Linux and macOS.
//!
//! Each worker has a supervisor: this executable, started again. Solutions are children of that
//! small process rather than of the runner, for two reasons. A child's peak memory starts at its
//! parent's, and a parent that runs one case at a time can tell that every orphan it inherits
//! belongs to that case.

mod backend;
mod calls;
mod family;
mod monitor;
mod pipe;
mod process;
mod signals;
mod supervisor;
mod tester;
mod wire;

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
mod kernel;

#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "sandbox/absent.rs"
)]
mod sandbox;

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
compile_error!("the runner needs Linux, macOS or Windows");

pub use backend::Backend;
pub use calls::disk_is_full;
pub use process::spawn_attached;
pub use sandbox::sandbox_support;
pub use signals::end_of;
pub use supervisor::serve_if_supervisor;
pub use tester::tester_as_interactor;
