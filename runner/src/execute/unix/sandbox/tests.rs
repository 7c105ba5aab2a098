use std::fs::{self, File};
use std::os::fd::AsFd;
use std::path::Path;

use super::*;
use crate::model::{Job, Limits, Program, Sandbox, Settings};

/// What a shell prints in a sandbox that uses no more than Linux 5.19 has.
fn on_the_oldest_kernel(script: &str, input: &Path) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = Program::new("/bin/sh").with_args(["-c", script]);
    let program = Program { sandbox: Some(Sandbox::default()), ..program };
    let limits = Limits::of_tool(&Settings::default());
    let job = Job { stdin: Some(input.into()), ..Job::new(program, limits) };
    let launch = Launch::new(&job, folder.path().into(), folder.path());
    let (stdin, (reader, writer)) = (File::open(input).unwrap(), io::pipe().unwrap());
    let streams = [stdin.as_fd(), writer.as_fd(), writer.as_fd()];
    let launcher = Launcher::for_version(ABI::V2).unwrap();
    let pid = launcher.spawn(&launch, launch.confinement.as_ref().unwrap(), streams).unwrap();
    drop(writer);
    crate::execute::unix::calls::wait_for(pid);
    io::read_to_string(reader).unwrap()
}

#[test]
fn seccomp_makes_up_for_what_an_old_landlock_lacks() {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, "case").unwrap();
    let run = |script: &str| on_the_oldest_kernel(script, input.path());
    assert_eq!(
        run("kill -0 $$ && echo self; kill -0 $PPID 2>&- || echo refused"),
        "self\nrefused\n"
    );
    let empty =
        "use Fcntl; print sysopen(F, '/dev/stdin', O_TRUNC) || truncate('/dev/stdin', 0) || 'no'";
    assert_eq!(run(&format!("perl -e \"{empty}\"")), "no");
    assert_eq!(fs::read_to_string(&input).unwrap(), "case");
}
