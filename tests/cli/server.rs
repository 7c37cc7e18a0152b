//! A loopback HTTP server that stands in for GitHub or a model, and remembers what it was asked.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

pub struct Server {
    /// Such as `http://127.0.0.1:4000`.
    pub address: String,
    seen: Arc<Mutex<Vec<Request>>>,
}

#[derive(Debug, Clone)]
pub struct Request {
    /// How many came before it.
    pub number: usize,
    pub arrived: Instant,
    /// The path and the query.
    pub target: String,
    pub body: Value,
    headers: BTreeMap<String, String>,
}

pub struct Reply {
    status: u16,
    headers: String,
    body: String,
    delay: Duration,
    is_cut_off: bool,
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::start_for(usize::MAX, answer)
    }

    /// Stops listening after this many connections.
    pub fn start_for(
        connections: usize,
        answer: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            seen: Arc::default(),
        };
        let (seen, answer) = (Arc::clone(&server.seen), Arc::new(answer));
        thread::spawn(move || {
            for stream in listener.incoming().flatten().take(connections) {
                let number = seen.lock().unwrap().len();
                let Some(request) = Request::read(&stream, number) else {
                    continue;
                };
                seen.lock().unwrap().push(request.clone());
                let answer = Arc::clone(&answer);
                thread::spawn(move || answer(&request).send(stream));
            }
        });
        server
    }

    pub fn requests(&self) -> Vec<Request> {
        self.seen.lock().unwrap().clone()
    }

    /// Presses Ctrl-C once `command` has sent a request, and gives its exit status.
    pub fn interrupt(&self, command: &mut Command) -> Option<i32> {
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        while self.requests().is_empty() && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(20));
        }
        Command::new("kill")
            .args(["-INT", &child.id().to_string()])
            .status()
            .unwrap();
        child.wait().unwrap().code()
    }
}

impl Request {
    fn read(stream: &TcpStream, number: usize) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let lines = reader.by_ref().lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let headers: BTreeMap<String, String> =
            (head.iter().filter_map(|line| line.split_once(": ")))
                .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
                .collect();
        let length = headers
            .get("content-length")
            .map_or(0, |length| length.parse().unwrap());
        let mut body = vec![0; length];
        reader.read_exact(&mut body).ok()?;
        Some(Self {
            number,
            arrived: Instant::now(),
            target: head.first()?.split(' ').nth(1)?.to_owned(),
            body: serde_json::from_slice(&body).unwrap_or_default(),
            headers,
        })
    }

    /// Empty when absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", String::as_str)
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }
}

impl Reply {
    pub fn new(status: u16, body: &(impl ToString + ?Sized)) -> Self {
        Self {
            status,
            headers: String::new(),
            body: body.to_string(),
            delay: Duration::ZERO,
            is_cut_off: false,
        }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        write!(self.headers, "{name}: {value}\r\n").unwrap();
        self
    }

    pub fn after(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Closes the connection halfway through the body.
    pub fn cut_off(self) -> Self {
        Self {
            is_cut_off: true,
            ..self
        }
    }

    fn send(self, mut stream: TcpStream) {
        thread::sleep(self.delay);
        let (status, headers, length) = (self.status, self.headers, self.body.len());
        let head = format!(
            "HTTP/1.1 {status} Status\r\ncontent-type: application/json\r\nconnection: close\r\n\
             content-length: {length}\r\n{headers}\r\n"
        );
        let sent = if self.is_cut_off { length / 2 } else { length };
        // The client may have given up.
        let _ = stream.write_all(&[head.as_bytes(), &self.body.as_bytes()[..sent]].concat());
    }
}

/// The text of every file under `folder`.
pub fn everything_in(folder: &Path) -> String {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    entries
        .filter_map(|entry| fs::read_to_string(entry.path()).ok())
        .collect()
}
