//! How jobs and runs travel between a worker and its supervisor.
//!
//! Both ends are the same executable, so a value is just its fields in order.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use super::signals;
use crate::base::units::Bytes;
use crate::execute::monitor::Launch;
use crate::model::*;

/// A socket that carries messages, each after its length.
pub struct Line {
    pub socket: UnixStream,
    received: Vec<u8>,
}

const HEADER: usize = size_of::<u64>();

impl Line {
    pub fn new(socket: UnixStream) -> Self {
        Self { socket, received: vec![0; 8 << 10] }
    }

    /// Sends what `fill` appends, and returns its length.
    pub fn send(&mut self, fill: impl FnOnce(&mut Vec<u8>)) -> io::Result<usize> {
        let mut message = Vec::with_capacity(1000);
        0u64.put(&mut message);
        fill(&mut message);
        let length = message.len() - HEADER;
        message[..HEADER].copy_from_slice(&(length as u64).to_ne_bytes());
        self.socket.write_all(&message).map(|()| length)
    }

    /// The two ends take turns, so a read never runs into the next message.
    pub fn receive(&mut self) -> io::Result<&[u8]> {
        let filled = self.socket.read(&mut self.received)?;
        let length = u64::take(&mut &self.received[..filled]);
        let end = HEADER + length.ok_or(io::ErrorKind::UnexpectedEof)? as usize;
        if end > self.received.len() {
            self.received.resize(end, 0);
        }
        self.socket.read_exact(&mut self.received[filled..end])?;
        Ok(&self.received[HEADER..end])
    }
}

pub trait Wire: Sized {
    fn put(&self, message: &mut Vec<u8>);
    fn take(message: &mut &[u8]) -> Option<Self>;

    fn put_all(items: &[Self], message: &mut Vec<u8>) {
        items.iter().for_each(|item| item.put(message));
    }
    fn take_all(count: usize, message: &mut &[u8]) -> Option<Vec<Self>> {
        (0..count).map(|_| Self::take(message)).collect()
    }
}

impl Wire for u8 {
    fn put(&self, message: &mut Vec<u8>) {
        message.push(*self);
    }
    fn take(message: &mut &[u8]) -> Option<Self> {
        message.split_off_first().copied()
    }
    fn put_all(bytes: &[u8], message: &mut Vec<u8>) {
        message.extend_from_slice(bytes);
    }
    fn take_all(count: usize, message: &mut &[u8]) -> Option<Vec<u8>> {
        message.split_off(..count).map(<[u8]>::to_vec)
    }
}

macro_rules! integers {
    ($($name:ty),*) => {$(
        impl Wire for $name {
            fn put(&self, message: &mut Vec<u8>) {
                message.extend_from_slice(&self.to_ne_bytes());
            }
            fn take(message: &mut &[u8]) -> Option<Self> {
                let bytes;
                (bytes, *message) = message.split_first_chunk()?;
                Some(Self::from_ne_bytes(*bytes))
            }
        }
    )*};
}

macro_rules! structs {
    ($($name:ident { $($field:tt),* })*) => {$(
        impl Wire for $name {
            fn put(&self, message: &mut Vec<u8>) {
                $(self.$field.put(message);)*
            }
            fn take(message: &mut &[u8]) -> Option<Self> {
                Some(Self { $($field: Wire::take(message)?),* })
            }
        }
    )*};
}

macro_rules! enums {
    ($($name:ident $(<$($type:ident),*>)? { $($tag:literal $variant:ident $(($value:ident))?),* })*) => {$(
        impl $(<$($type: Wire),*>)? Wire for $name $(<$($type),*>)? {
            fn put(&self, message: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($value))? => {
                        message.push($tag);
                        $($value.put(message);)?
                    }
                )*}
            }
            fn take(message: &mut &[u8]) -> Option<Self> {
                match u8::take(message)? {
                    $($tag => {
                        $(let $value = Wire::take(message)?;)?
                        Some(Self::$variant $(($value))?)
                    })*
                    _ => None,
                }
            }
        }
    )*};
}

integers!(i32, u64, usize);

structs! {
    Bytes { 0 }
    Sandbox { readable, writable, path }
    Program { path, args, env, sandbox, runtime, is_command, files }
    WorkingFile { name, source }
    Limits { cpu, wall, memory, output }
    Job { program, limits, stdin, input_file, output_file, folder, stderr_limit }
    Launch { job, folder }
    Usage { cpu, wall, memory }
    Tail { bytes, is_cut }
    Run { end, overrun, usage, output, wrote_output_file, stderr, runtime }
    Transcript { turns, omitted }
    Dialogue { solution, interactor, interactor_ended_first, transcript }
}

enums! {
    Option<T> { 0 None, 1 Some(value) }
    Result<T, E> { 0 Ok(value), 1 Err(error) }
    End { 0 Exit(code), 1 Aborted, 2 Killed(cause) }
    Overrun { 0 Cpu(limit), 1 Wall(limit), 2 Memory(limit), 3 Output(limit), 4 Flood, 5 Tasks(limit) }
    Output { 0 Short(bytes), 1 Long(path) }
    Runtime { 0 C, 1 Rust, 2 Go, 3 Python, 4 Java, 5 Node, 6 Perl, 7 Ruby, 8 Tcl, 9 Shell, 10 Native, 11 Unknown }
    Side { 0 Solution, 1 Interactor }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, message: &mut Vec<u8>) {
        self.len().put(message);
        T::put_all(self, message);
    }
    fn take(message: &mut &[u8]) -> Option<Self> {
        T::take_all(usize::take(message)?, message)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, message: &mut Vec<u8>) {
        self.0.put(message);
        self.1.put(message);
    }
    fn take(message: &mut &[u8]) -> Option<Self> {
        Some((A::take(message)?, B::take(message)?))
    }
}

/// Each row: a type, what it travels as, and the way back.
macro_rules! conversions {
    ($($name:ty: |$value:ident| $there:expr, |$sent:ident: $as:ty| $back:expr;)*) => {$(
        impl Wire for $name {
            fn put(&self, message: &mut Vec<u8>) {
                let $value = self;
                <$as>::put(&$there, message);
            }
            fn take(message: &mut &[u8]) -> Option<Self> {
                let $sent = <$as>::take(message)?;
                $back
            }
        }
    )*};
}

conversions! {
    bool: |flag| u8::from(*flag), |byte: u8| Some(byte != 0);
    Duration: |time| time.as_nanos() as u64, |nanos: u64| Some(Duration::from_nanos(nanos));
    String: |text| text.as_bytes().to_vec(), |bytes: Vec<u8>| String::from_utf8(bytes).ok();
    OsString: |text| text.as_bytes().to_vec(), |bytes: Vec<u8>| Some(OsString::from_vec(bytes));
    PathBuf: |path| path.into(), |text: OsString| Some(text.into());
    &'static str: |cause| cause.to_string(), |name: String| signals::names().find(|n| *n == name);
}
