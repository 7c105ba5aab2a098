//! `runner listen`

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

use super::notices;
use crate::base::Cancel;
use crate::tools::companion::http::{Connection, Refusal};
use crate::tools::companion::{self, PORTS};
use crate::tools::scaffold::Site;

pub fn run(port: Option<u16>, cancel: &Cancel) -> Result<()> {
    Site::find(cancel)?;
    let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses =
        Vec::from_iter(ports.iter().map(|&p| SocketAddr::from((Ipv4Addr::LOCALHOST, p))));
    let listener = TcpListener::bind(&addresses[..]).with_context(|| {
        format!("cannot listen on {}; choose another with --port", addresses[0])
    })?;
    listener.set_nonblocking(true)?;
    notices::listening(listener.local_addr()?);

    // Requests are read side by side, so that a stalled one holds up no other, but they change
    // the workspace one at a time.
    let workspace = Mutex::new(());
    thread::scope(|scope| {
        while cancel.check().is_ok() {
            match listener.accept().and_then(|(stream, _)| Connection::new(stream, cancel)) {
                Ok(connection) => drop(scope.spawn(|| serve(connection, &workspace, cancel))),
                Err(_) => thread::sleep(Cancel::LATENCY),
            }
        }
    });
    Ok(())
}

fn serve(mut connection: Connection, workspace: &Mutex<()>, cancel: &Cancel) {
    let received = connection.read_body().and_then(|body| {
        let task = serde_json::from_slice(&body)
            .map_err(|error| Refusal::bad_request(format!("it is not a problem: {error}")))?;
        let _turn = workspace.lock();
        companion::receive(&task, cancel)
            .map_err(|error| Refusal::bad_request(format!("{error:#}")))
    });
    match &received {
        Ok(received) => notices::received(received),
        Err(refusal) => notices::refused(&refusal.reason),
    }
    connection.reply(received.as_ref().err());
}
