//! Just enough HTTP to take one JSON body from a browser extension, and from nothing else in
//! the browser.

use std::io::{ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use crate::base::Cancel;
use crate::base::units::Bytes;

const LARGEST_HEAD: usize = 16 << 10;
const LARGEST_BODY: Bytes = Bytes::mib(16);
const TIME_ALLOWED: Duration = Duration::from_secs(5);
const EXTENSION_SCHEMES: [&str; 3] = ["chrome-extension", "moz-extension", "safari-web-extension"];

pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Refusal {
    fn new(status: &'static str, reason: impl ToString) -> Self {
        Self { status, reason: reason.to_string() }
    }

    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new("400 Bad Request", reason)
    }
}

pub struct Connection {
    stream: TcpStream,
    /// Ends the wait for a client that stalls.
    cancel: Cancel,
}

impl Connection {
    pub fn new(stream: TcpStream, cancel: &Cancel) -> std::io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_read_timeout(Some(Cancel::LATENCY))?;
        Ok(Self { stream, cancel: cancel.until(Instant::now() + TIME_ALLOWED) })
    }

    pub fn read_body(&mut self) -> Result<Vec<u8>, Refusal> {
        let mut received = Vec::new();
        let (start, length) = loop {
            self.read_more(&mut received)?;
            let mut headers = [httparse::EMPTY_HEADER; 64];
            let mut request = httparse::Request::new(&mut headers);
            match request.parse(&received).map_err(Refusal::bad_request)? {
                httparse::Status::Complete(start) => break (start, admit(&request)?),
                httparse::Status::Partial if received.len() > LARGEST_HEAD => {
                    return Err(Refusal::bad_request("its headers are too long"));
                }
                httparse::Status::Partial => {}
            }
        };
        while received.len() < start + length {
            self.read_more(&mut received)?;
        }
        Ok(received[start..start + length].to_vec())
    }

    pub fn reply(mut self, refusal: Option<&Refusal>) {
        let (status, text) = refusal.map_or(("200 OK", ""), |r| (r.status, &r.reason));
        let head = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
        let length = text.len();
        let reply =
            format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {length}\r\n\r\n{text}");
        let _ = self.stream.write_all(reply.as_bytes());
        // Closing with bytes unread would reset the connection before the client sees the reply.
        let _ = self.stream.shutdown(Shutdown::Write);
        while self.read_more(&mut Vec::new()).is_ok() {}
    }

    fn read_more(&mut self, received: &mut Vec<u8>) -> Result<(), Refusal> {
        let mut buffer = [0; 16 << 10];
        while self.cancel.check().is_ok() {
            match self.stream.read(&mut buffer) {
                Ok(length @ 1..) => {
                    received.extend(&buffer[..length]);
                    return Ok(());
                }
                Err(error) if is_a_pause(error.kind()) => {}
                _ => return Err(Refusal::bad_request("it ended early")),
            }
        }
        Err(Refusal::new("408 Request Timeout", "it stalled"))
    }
}

/// A read that runs out of time gives `WouldBlock` on Unix, and `TimedOut` on Windows.
fn is_a_pause(kind: ErrorKind) -> bool {
    matches!(kind, ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

/// Decides from its head whether to read a request's body, and returns that body's length.
fn admit(request: &httparse::Request) -> Result<usize, Refusal> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
    };
    // A page cannot leave out or forge its Origin. One that reaches this port under its own
    // domain name gives itself away in Host.
    let is_extension = |origin: String| {
        origin.split_once("://").is_some_and(|(scheme, _)| EXTENSION_SCHEMES.contains(&scheme))
    };
    let is_loopback = |host: String| {
        let name = host.rsplit_once(':').map_or(&*host, |(name, _port)| name);
        ["localhost", "127.0.0.1"].contains(&name)
    };
    if !header("origin").is_none_or(is_extension) || !header("host").is_none_or(is_loopback) {
        return Err(Refusal::new("403 Forbidden", "it comes from a web page, not an extension"));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new("405 Method Not Allowed", "it is not a POST"));
    }
    if !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return Err(Refusal::new("415 Unsupported Media Type", "it is not application/json"));
    }
    match header("content-length").and_then(|length| length.parse().ok()) {
        Some(length) if Bytes(length) <= LARGEST_BODY => Ok(length as usize),
        Some(_) => Err(Refusal::new("413 Content Too Large", format!("it is over {LARGEST_BODY}"))),
        None => Err(Refusal::new("411 Length Required", "it has no Content-Length")),
    }
}
