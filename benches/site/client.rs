//! One connection that is kept open, as a browser's is.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn get(&mut self, path: &str, token: &str) -> Vec<u8> {
        self.request(&format!("GET {path}"), token, "", "200")
    }

    pub fn json(&mut self, path: &str, token: &str) -> Value {
        serde_json::from_slice(&self.get(path, token)).unwrap()
    }

    /// Uploads a file and waits for its verdict, which must be that it plays.
    pub fn submit(&mut self, token: &str, file: &str, source: &str) {
        let part = format!("Content-Disposition: form-data; name=\"bot\"; filename=\"{file}\"");
        let form = format!("--BOUNDARY\r\n{part}\r\n\r\n{source}\r\n--BOUNDARY--\r\n");
        let receipt = self.request("POST /api/submissions", token, &form, "202");
        let id = serde_json::from_slice::<Value>(&receipt).unwrap()["id"].take();
        loop {
            let submission = self.json(&format!("/api/submissions/{id}"), token);
            match submission["status"].as_str().unwrap() {
                "playing" => return,
                "rejected" => panic!("{submission}"),
                _ => std::thread::sleep(std::time::Duration::from_millis(200)),
            }
        }
    }

    fn request(&mut self, request: &str, token: &str, form: &str, status: &str) -> Vec<u8> {
        let message = format!(
            "{request} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\
             Content-Type: multipart/form-data; boundary=BOUNDARY\r\nContent-Length: {}\r\n\r\n{form}",
            form.len()
        );
        self.0.get_mut().write_all(message.as_bytes()).unwrap();
        let lines = self.0.by_ref().lines().map(Result::unwrap);
        let head = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
        assert_eq!(&head[0][9..12], status, "{request}");
        let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        self.0.read_exact(&mut body).unwrap();
        body
    }
}
