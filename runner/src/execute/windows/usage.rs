//! Measures the processes of a job object.

use std::collections::BTreeMap;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::Child;
use std::time::{Duration, Instant};
use std::{io, ptr};

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

use super::wine;
use crate::base::system::ProcessGroup;
use crate::base::units::Bytes;
use crate::execute::meter::Measurement;

/// Asking which threads are ready to run costs a list of every thread on the machine. Instead, a
/// program counts as ready for this long after it last used a core.
const READY_AFTER_RUNNING: Duration = Duration::from_millis(500);

pub struct Accounts {
    /// Each process that has been seen. Its handle keeps its figures, and its id from being reused.
    processes: BTreeMap<u32, OwnedHandle>,
    ticks_under_wine: BTreeMap<u32, u64>,
    cpu: Duration,
    last_progress: Instant,
}

impl Accounts {
    pub fn new(first: &Child) -> io::Result<Self> {
        let processes = [(first.id(), first.as_handle().try_clone_to_owned()?)].into();
        Ok(Self {
            processes,
            ticks_under_wine: BTreeMap::new(),
            cpu: Duration::ZERO,
            last_progress: Instant::now(),
        })
    }

    pub fn measure(&mut self, group: &ProcessGroup) -> Measurement {
        for id in members(group) {
            if !self.processes.contains_key(&id) {
                self.processes.extend(open(id).map(|handle| (id, handle)));
            }
        }
        let is_ours = |(id, _): &(u32, u64)| self.processes.contains_key(id);
        self.ticks_under_wine.extend(wine::cpu_times().into_iter().filter(is_ours));
        let cpu = job_cpu(group).max(duration(self.ticks_under_wine.values().sum()));
        if cpu > self.cpu {
            self.cpu = cpu;
            self.last_progress = Instant::now();
        }
        let (mut together, mut highest_peak) = (0, 0);
        for process in self.processes.values() {
            let counters = memory(process);
            together += if is_alive(process) { counters.WorkingSetSize } else { 0 };
            highest_peak = highest_peak.max(counters.PeakWorkingSetSize);
        }
        Measurement {
            cpu,
            memory: Bytes(together.max(highest_peak) as u64),
            is_runnable: self.last_progress.elapsed() < READY_AFTER_RUNNING,
        }
    }

    /// Until they have all gone, their files and their working folder cannot be removed.
    pub fn any_alive(&self, group: &ProcessGroup) -> bool {
        !members(group).is_empty() || self.processes.values().any(is_alive)
    }
}

/// Fills in as much of `answer` as fits.
///
/// # Safety
/// `T` must have the layout that `class` asks for.
unsafe fn query<T>(group: &ProcessGroup, class: JOBOBJECTINFOCLASS, answer: &mut T) {
    let (job, size) = (group.as_handle().as_raw_handle(), size_of::<T>() as u32);
    // SAFETY: the handle is open, and the pointer and the size describe `answer`.
    unsafe {
        QueryInformationJobObject(job, class, ptr::from_mut(answer).cast(), size, ptr::null_mut())
    };
}

fn members(group: &ProcessGroup) -> Vec<u32> {
    #[repr(C)]
    struct List {
        assigned: u32,
        listed: u32,
        ids: [usize; 1024],
    }
    let mut list = List { assigned: 0, listed: 0, ids: [0; 1024] };
    // SAFETY: this is `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for its last field to grow.
    unsafe { query(group, JobObjectBasicProcessIdList, &mut list) };
    list.ids.iter().take(list.listed as usize).map(|&id| id as u32).collect()
}

fn job_cpu(group: &ProcessGroup) -> Duration {
    let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
    // SAFETY: the type is the class's own.
    unsafe { query(group, JobObjectBasicAccountingInformation, &mut totals) };
    duration((totals.TotalUserTime + totals.TotalKernelTime) as u64)
}

fn open(id: u32) -> Option<OwnedHandle> {
    // SAFETY: a handle that is not null is ours alone.
    unsafe {
        let handle = OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE, 0, id);
        (!handle.is_null()).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

fn is_alive(process: &OwnedHandle) -> bool {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), 0) == WAIT_TIMEOUT }
}

fn memory(process: &OwnedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the pointer and the size describe `counters`.
    unsafe { GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Windows counts time in ticks of 100 ns.
fn duration(ticks: u64) -> Duration {
    Duration::from_nanos(ticks * 100)
}
