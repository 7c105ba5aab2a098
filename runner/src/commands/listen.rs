//! `runner listen`

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::{Context, Result};
use clap::Args;

use crate::base::Cancel;
use crate::base::text::{counted, short_path, visible};
use crate::contest::listen::http::{Connection, Refusal};
use crate::contest::listen::{PORTS, Received, Receiver};
use crate::load::settings::Flags;
use crate::report::{Console, GOOD, WARNING};

const OUT: Console = Console::Stdout;

#[derive(Args)]
pub struct ListenArgs {
    /// The port on 127.0.0.1 [default: the first free one that the extension posts to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// How to name a problem, from {id} and {title} [default: the `name-pattern` setting]
    #[arg(long, value_name = "PATTERN")]
    name_pattern: Option<String>,
    /// The folder to copy [default: the `template` setting, else a built-in one]
    #[arg(long, value_name = "DIR")]
    template: Option<String>,
}

pub fn run(args: &ListenArgs, cancel: &Cancel) -> Result<()> {
    let flags = Flags::new(|key| match key.name {
        "template" => args.template.clone(),
        "name-pattern" => args.name_pattern.clone(),
        _ => None,
    });
    // Requests are read side by side, so that a stalled one holds up no other, but they change
    // the workspace one at a time.
    let receiver = Mutex::new(Receiver::open(flags, cancel)?);
    let ports = args.port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses =
        Vec::from_iter(ports.iter().map(|&p| SocketAddr::from((Ipv4Addr::LOCALHOST, p))));
    let listener = TcpListener::bind(&addresses[..]).with_context(|| {
        format!("cannot listen on {}; choose another with --port", addresses[0])
    })?;
    listener.set_nonblocking(true)?;
    OUT.labelled(GOOD, "listening", &format!("on {}", listener.local_addr()?));
    OUT.detail("Click Competitive Companion on a problem's or a contest's page. Ctrl-C stops.");

    thread::scope(|scope| {
        while cancel.check().is_ok() {
            match listener.accept().and_then(|(stream, _)| Connection::new(stream, cancel)) {
                Ok(connection) => {
                    scope.spawn(|| serve(connection, &receiver, cancel));
                }
                Err(_) => thread::sleep(Cancel::LATENCY),
            }
        }
    });
    Ok(())
}

fn serve(mut connection: Connection, receiver: &Mutex<Receiver>, cancel: &Cancel) {
    let served = connection.read_body().and_then(|body| {
        let task = serde_json::from_slice(&body)
            .map_err(|error| Refusal::bad_request(format!("it is not a problem: {error}")))?;
        let mut receiver = receiver.lock().unwrap_or_else(PoisonError::into_inner);
        let received = receiver.receive(&task, cancel);
        show(received.map_err(|error| Refusal::bad_request(format!("{error:#}")))?);
        Ok(())
    });
    if let Err(refusal) = &served {
        Console::Stderr.labelled(WARNING, "refused a request:", &refusal.reason);
    }
    connection.reply(served.as_ref().err());
}

fn show(Received { name, title, solution, is_new, samples, notes }: Received) {
    let (title, solution) = (visible(title), short_path(&solution));
    let mut changes = counted(samples.added, "new sample");
    if samples.removed > 0 {
        changes += &format!(" in place of {} that the page no longer has", samples.removed);
    }
    let label = if is_new { "created" } else { "kept" };
    OUT.labelled(GOOD, label, &format!("{name} for \"{title}\", with {changes}: {solution}"));
    for conflict in samples.conflicts {
        let (kept, aside) = (short_path(&conflict.kept), short_path(&conflict.aside));
        let note =
            format!("{kept} was kept, but the page has another output for that input: {aside}");
        OUT.labelled(WARNING, "  note:", &note);
    }
    for note in notes {
        OUT.labelled(WARNING, "  note:", &note);
    }
}
