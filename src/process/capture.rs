//! Collects a child's standard output and error in memory, up to a limit.

use std::io::{self, PipeReader, Read};
use std::os::fd::AsRawFd;
use std::process::Command;
use std::time::Duration;

/// How much of each stream is kept from a child that has printed too much.
const KEPT_OF_FLOOD: usize = 64 << 10;

pub struct Capture {
    /// Standard output, then standard error. A pipe is dropped when it reaches its end.
    pipes: [Option<PipeReader>; 2],
    bytes: [Vec<u8>; 2],
    limit: usize,
    pub is_flooded: bool,
}

impl Capture {
    /// `limit` is in bytes, for both streams together.
    pub fn attach(command: &mut Command, limit: usize) -> io::Result<Self> {
        let ((stdout, to_stdout), (stderr, to_stderr)) = (io::pipe()?, io::pipe()?);
        command.stdout(to_stdout).stderr(to_stderr);
        Ok(Self {
            pipes: [Some(stdout), Some(stderr)],
            bytes: Default::default(),
            limit,
            is_flooded: false,
        })
    }

    /// Waits until there is output, `alarm` closes, or `timeout` has passed. Returns whether it
    /// read from a pipe.
    pub fn read(&mut self, alarm: Option<&PipeReader>, timeout: Duration) -> io::Result<bool> {
        let pipes = [self.pipes[0].as_ref(), self.pipes[1].as_ref(), alarm];
        let mut polled = pipes.map(|pipe| libc::pollfd {
            fd: pipe.map_or(-1, AsRawFd::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        });
        // SAFETY: the pointer is to three live entries.
        while unsafe { libc::poll(polled.as_mut_ptr(), 3, timeout.as_millis() as i32) } < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        let mut buffer = [0; 16 << 10];
        for ((slot, bytes), polled) in self.pipes.iter_mut().zip(&mut self.bytes).zip(polled) {
            if let Some(pipe) = slot.as_mut().filter(|_| polled.revents != 0) {
                match pipe.read(&mut buffer)? {
                    0 => *slot = None,
                    count => bytes.extend_from_slice(&buffer[..count]),
                }
            }
        }
        if self.bytes.iter().map(Vec::len).sum::<usize>() > self.limit {
            (self.is_flooded, self.pipes) = (true, [None, None]);
            for bytes in &mut self.bytes {
                bytes.truncate(KEPT_OF_FLOOD);
                bytes.shrink_to_fit();
            }
        }
        Ok(polled[..2].iter().any(|pipe| pipe.revents != 0))
    }

    /// Takes what is left in the pipes without waiting for their end, since a process that has
    /// escaped the child's group could hold them open for ever.
    pub fn finish(&mut self) -> io::Result<[String; 2]> {
        while self.read(None, Duration::ZERO)? {}
        Ok(std::mem::take(&mut self.bytes).map(|bytes| String::from_utf8_lossy(&bytes).into()))
    }
}
