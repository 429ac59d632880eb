//! A static host on loopback, as plain as any: it knows no type for WebAssembly.

use std::collections::HashMap;
use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::Arc;
use std::thread;

use parking_lot::{Mutex, MutexGuard};

const PATH: &str = "/some/one/battleship/";

/// What `docs/static-site.md` says that the site needs.
const POLICY: &str = "default-src 'self' blob: data: 'unsafe-inline' 'wasm-unsafe-eval'";

type Files = HashMap<String, Vec<u8>>;

/// It serves until the tests end.
pub struct Host {
    address: SocketAddr,
    files: Arc<Mutex<Files>>,
}

impl Host {
    pub fn start(folder: &Path) -> Self {
        let read = |entry: io::Result<fs::DirEntry>| {
            let entry = entry.unwrap();
            (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
        };
        let files = Arc::new(Mutex::new(fs::read_dir(folder).unwrap().map(read).collect()));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let host = Self { address: listener.local_addr().unwrap(), files: files.clone() };
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let files = files.clone();
                thread::spawn(move || respond(&stream, &files));
            }
        });
        host
    }

    pub fn url(&self) -> String {
        format!("http://{}{PATH}", self.address)
    }

    /// By name. A request for any other has its connection cut, as if the network were down.
    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.files.lock()
    }
}

fn respond(mut stream: &TcpStream, files: &Mutex<Files>) -> Option<()> {
    let lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
    let name = head.first()?.split([' ', '?']).nth(1)?.strip_prefix(PATH)?;
    let name = if name.is_empty() { "index.html" } else { name };
    let body = files.lock().get(name)?.clone();
    let kind = match name.rsplit_once('.')?.1 {
        "html" => "text/html",
        "css" => "text/css",
        "js" => "text/javascript",
        _ => "application/octet-stream",
    };
    let head = format!(
        "HTTP/1.1 200 OK\r\nContent-Type: {kind}\r\nContent-Length: {}\r\nConnection: close\r\n\
         Cache-Control: no-store\r\nContent-Security-Policy: {POLICY}\r\n\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), &body].concat()).ok()
}
