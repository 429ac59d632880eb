//! `--origin`, and the set-up in the docs behind a real nginx.

use std::net::{TcpListener, TcpStream};

use serde_json::json;

use crate::league::bot;
use crate::site::{Site, contest_of};
use crate::support::browser::{Browser, DESKTOP};
use crate::support::processes::{Background, wait_until};
use crate::support::{Scratch, assert_contains, http, is_installed};

#[test]
fn an_origin_may_have_a_path_or_a_default_port() {
    let ((contest, _), scratch) = (contest_of(["ann"]), Scratch::new());
    let origins = "--origin https://One.example:443/a/b/ --origin http://two.example:80 \
                   --origin https://three.example:8443/c --origin four.example";
    let site = Site::start(&contest, origins);
    let game = Background::start(&scratch, &format!("referee serve --port 0 {origins}"));
    for address in [site.address.clone(), game.address()] {
        let get =
            |path, headers: &[&str]| http::send(&address, &format!("GET {path}"), headers, b"");
        for (origin, host, status) in [
            ("https://one.example", "127.0.0.1", 200),
            ("https://one.example", "one.example:443", 200),
            ("http://two.example", "two.example", 200),
            ("https://three.example:8443", "three.example", 200),
            ("http://four.example", "four.example", 200),
            ("https://one.example:8443", "127.0.0.1", 403),
            ("https://three.example", "127.0.0.1", 403),
            ("https://one.example", "five.example", 403),
        ] {
            get("/", &[&format!("Origin: {origin}"), &format!("Host: {host}")]).expect(status);
        }
        // Some proxies leave their path on a request.
        assert_contains(&get("/a/b/", &[]).expect(200).body, "<!DOCTYPE html>");
        assert_eq!(get("/a/b", &[]).header("location"), Some("/a/b/"));
        get("/a/bc/", &[]).expect(404);
    }
    for origin in ["ftp://one.example", "https://", "one example"] {
        let run = scratch.run(&format!("referee serve --origin '{origin}'")).assert_status(2);
        assert_contains(&run.stderr, "expected the address that people open");
    }
}

#[test]
fn both_servers_work_below_a_path_behind_the_nginx_of_the_docs() {
    if !["nginx", "openssl", "chromium", "curl"].into_iter().all(is_installed) {
        return;
    }
    let ((contest, [ann]), scratch, proxy) = (contest_of(["ann"]), Scratch::new(), Scratch::new());
    let reserved = TcpListener::bind("127.0.0.1:0").unwrap();
    let public = reserved.local_addr().unwrap();
    let site = Site::start(&contest, &format!("--origin https://{public}/contest --upload-size 2"));
    let game = format!("referee serve --port 0 --origin https://{public}/play/");
    let game = Background::start(&scratch, &game);

    let docs = include_str!("../../../docs/proxy.md");
    let server = docs.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let server = (server.replace("443", &public.to_string()).replace("/etc/ssl/", ""))
        .replace("127.0.0.1:8080", &site.address)
        .replace("127.0.0.1:8081", &game.address());
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let folders = folders.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let around = "daemon off; master_process off; pid pid; events {}";
    proxy.write("nginx.conf", format!("{around} http {{ access_log off; {folders} {server} }}"));
    let certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj \
        /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout example.org.key -out example.org.pem";
    proxy.run(certificate).ok();
    drop(reserved);
    let _nginx = Background::start(&proxy, "nginx -p . -e stderr -c nginx.conf");
    wait_until("nginx listens", || TcpStream::connect(public).is_ok());

    let mut browser = Browser::open(&site.url(), DESKTOP);
    browser.call("Security.setIgnoreCertificateErrors", json!({"ignore": true}));
    browser.visit(&format!("https://{public}/contest"));
    browser.click("nav a[href='me']");
    browser.sign_in(&ann);
    browser.wait_for(&format!("https://{public}/contest/api/submissions"));
    let cookie = browser.call("Network.getCookies", json!({}))["cookies"][0].take();
    assert_eq!((&cookie["path"], &cookie["secure"]), (&json!("/contest"), &json!(true)));
    contest.write("bot.sh", bot(":"));
    browser.choose_file("#bot", &contest.path("bot.sh"));
    browser.click("Upload");
    browser.wait_for("joined the league as version 1");
    browser.visit(&format!("https://{public}/contest/entries/2"));
    browser.click(".replays a");
    browser.locate("#boards svg");

    for (megabytes, answer) in [(1.5, "\"status\":\"queued\""), (9.0, "at most 2 MB")] {
        proxy.write("bot.zip", vec![0; (megabytes * 1e6) as usize]);
        let options =
            format!("--noproxy * --cacert example.org.pem -H 'Authorization: Bearer {ann}'");
        let line =
            format!("curl {options} -F bot=@bot.zip https://{public}/contest/api/submissions");
        assert_contains(&proxy.run(&line).ok(), answer);
    }

    browser.visit(&format!("https://{public}/play"));
    browser.click("#together");
    browser.locate("#start");
}
