//! HTTP by hand, so that a test decides every byte of a request.

use std::io::{Read, Write};

use serde_json::Value;

use crate::support::socket::Socket;

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

/// Sends the start of a request such as `GET /`. It gets the usual `Host`, unless it has one.
pub fn begin(address: &str, request: &str, headers: &[&str]) -> Socket {
    let mut head = format!("{request} HTTP/1.1\r\nConnection: close\r\n");
    if !headers.iter().any(|header| header.starts_with("Host:")) {
        head += &format!("Host: {address}\r\n");
    }
    head.extend(headers.iter().flat_map(|header| [header, "\r\n"]).chain(["\r\n"]));
    let mut socket = Socket::connect(address);
    socket.write_all(head.as_bytes()).unwrap();
    socket
}

/// Sends all of the `body` before it reads, as simple clients do.
#[track_caller]
pub fn send(address: &str, request: &str, headers: &[&str], body: &[u8]) -> Response {
    let length = format!("Content-Length: {}", body.len());
    let mut socket = begin(address, request, &[headers, &[&length]].concat());
    socket.write_all(body).unwrap();
    Response::read(&mut socket)
}

impl Response {
    /// It does not wait for the connection to end.
    #[track_caller]
    pub fn read(socket: &mut Socket) -> Self {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            let mut byte = [0];
            socket.read_exact(&mut byte).unwrap();
            head.push(byte[0].into());
        }
        let mut response = Self { status: head[9..12].parse().unwrap(), head, body: String::new() };
        let length = response.header("content-length").map_or(0, |it| it.parse().unwrap());
        socket.take(length).read_to_string(&mut response.body).unwrap();
        response
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}
