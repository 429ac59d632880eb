//! Connections that send nothing.

use std::io::{Read, Write};

use crate::league::bot;
use crate::site::{MULTIPART, Site, bearer, contest_of, multipart};
use crate::support::http::{self, Response};
use crate::support::processes::{Background, on_one_core, wait_until};
use crate::support::socket::Socket;
use crate::support::{Scratch, is_installed};

/// On one core, as the site sets files aside for each.
fn with_few_files(command: &str) -> String {
    let referee = on_one_core("referee");
    format!("sh -c 'ulimit -n 256; exec {referee} {command} --port 0'")
}

fn silent_socket(address: &str) -> tungstenite::WebSocket<Socket> {
    tungstenite::client(format!("ws://{address}/socket"), Socket::connect(address)).unwrap().0
}

fn seated_socket(address: &str) -> tungstenite::WebSocket<Socket> {
    let mut socket = silent_socket(address);
    socket.send(r#"{"do": "create", "mode": "solo", "name": ""}"#.into()).unwrap();
    assert!(socket.read().unwrap().to_string().contains("welcome"));
    socket
}

#[test]
fn silent_connections_shut_nobody_out_and_are_closed() {
    if !is_installed("taskset") {
        return;
    }
    let ((contest, [ann]), scratch) = (contest_of(["ann"]), Scratch::new());
    let site = Site::start_by(&contest, &with_few_files("league serve term"));
    let game = Background::start(&scratch, &with_few_files("serve"));
    let address = game.address();
    let mut seated = seated_socket(&address);

    let mut silent = Vec::new();
    for address in [&site.address, &address] {
        // It is asked while they are all there, long before any has timed out.
        let mut flood = Vec::from_iter((0..270).map(|_| Socket::connect(address)));
        http::send(address, "GET /", &[], b"").expect(200);
        assert_eq!(flood[0].read(&mut [0]).unwrap(), 0);
        assert!(flood[269].is_open());
        let [mut halting, mut served] = [(); 2].map(|()| Socket::connect(address));
        halting.write_all(b"GET / HTTP/1.1\r\nHo").unwrap();
        served.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
        Response::read(&mut served).expect(200);
        silent.extend([flood.remove(269), halting, served]);
    }
    let mut sockets = Vec::from_iter((0..270).map(|_| silent_socket(&address)));
    http::send(&address, "GET /", &[], b"").expect(200);
    let _flood = Vec::from_iter((0..100).map(|_| Socket::connect(&site.address)));
    assert_eq!(site.verdict(&ann, site.upload(&ann, "bot.sh", bot(":")))["status"], "playing");

    // A read gives up after a minute, with an error.
    silent.iter_mut().for_each(|it| _ = it.read_to_end(&mut Vec::new()).unwrap());
    sockets[269].get_mut().read_to_end(&mut Vec::new()).unwrap();
    seated.send(r#"{"do": "ping"}"#.into()).unwrap();
    while !seated.read().unwrap().to_string().contains("pong") {}
}

#[test]
fn an_upload_on_its_way_is_not_closed_to_make_room_and_most_connections_stay_for_others() {
    if !is_installed("taskset") {
        return;
    }
    let names: [String; 33] = std::array::from_fn(|number| format!("n{number}"));
    let (scratch, tokens) = contest_of(names.each_ref().map(String::as_str));
    let site = Site::start_by(&scratch, &with_few_files("league serve term"));
    let body = multipart("bot.sh", bot(":"));
    let begin = |token| {
        let (token, length) = (bearer(token), format!("Content-Length: {}", body.len()));
        let headers = [&token, &length, MULTIPART, "Expect: 100-continue"];
        http::begin(&site.address, "POST /api/submissions", &headers)
    };
    let mut uploads = Vec::from_iter(tokens[..32].iter().map(|token| begin(token)));
    uploads.iter_mut().for_each(|upload| _ = Response::read(upload).expect(100));
    let mut refused = begin(&tokens[32]);
    std::iter::repeat_with(|| Response::read(&mut refused))
        .find(|it| it.status != 100)
        .unwrap()
        .expect(503);

    let _flood = Vec::from_iter((0..270).map(|_| Socket::connect(&site.address)));
    site.get("", &[]).expect(200);
    uploads[0].write_all(&body).unwrap();
    Response::read(&mut uploads[0]).expect(202);
}

#[test]
fn when_every_connection_has_a_seat_the_next_is_refused_at_once() {
    if !is_installed("taskset") {
        return;
    }
    let scratch = Scratch::new();
    let game = Background::start(&scratch, &with_few_files("serve").replace("-n 256", "-n 64"));
    let address = game.address();
    let mut seated = Vec::from_iter((0..32).map(|_| seated_socket(&address)));
    Response::read(&mut Socket::connect(&address)).expect(503);
    seated.pop();
    wait_until("there is room", || {
        let mut socket = Socket::connect(&address);
        let _ = socket.write_all(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
        let mut start = [0; 12];
        socket.read_exact(&mut start).is_ok() && start.ends_with(b"200")
    });
}
