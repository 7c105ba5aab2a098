//! Workspaces, and the commands of the contest loop.

mod import;
mod init;
mod listen;
mod new;
mod plain;
mod problems;
mod run;
mod stress;
mod watch;
mod workspace;
