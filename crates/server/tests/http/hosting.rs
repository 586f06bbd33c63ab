//! What a server that others can reach must withstand.

use crate::*;

#[test]
fn other_sites_are_turned_away() {
    let host = Host::new();
    let list = |header, value: &str| host.raw("GET /api/v1/games", &[(header, value)], b"");
    list("host", "example.com").fails(403, "host name");
    for origin in ["https://example.com", "null", "http://127.0.0.1:1"] {
        list("origin", origin).fails(403, "other sites");
    }
    list("origin", &host.server.url()).ok();
    list("host", "localhost:8080").ok();
}

#[test]
fn stored_games_are_not_managed_through_a_proxy() {
    let host = Host::new();
    let id = host.solo().id;
    for route in ["GET ", "POST /import", "POST /ID/resume", "GET /ID/save", "DELETE /ID"] {
        let route = route.replacen(' ', " /api/v1/games", 1).replace("ID", &id);
        host.raw(&route, &[("x-forwarded-for", "192.0.2.7")], b"").fails(403, "only from the machine");
    }
}

#[test]
fn a_port_in_use_is_named() {
    let host = Host::new();
    let port = host.server.port();
    let problem = Server::start(SHELF, &Options { port: Some(port), ..options(&host.data) }).err().unwrap();
    assert!(problem.to_string().starts_with(&format!("port {port} is in use; give another with --port")));
}

#[test]
fn behind_a_proxy_only_its_own_name_and_pages_are_let_in() {
    let host = Host::public();
    let ask = |headers: &[(&str, &str)]| host.raw("GET /api/v1/server", headers, b"");
    let card = ask(&[("host", "club.example"), ("origin", PUBLIC)]).ok();
    assert_eq!((&card["host"], &card["address"]), (&json!(false), &json!(PUBLIC)));
    // Some proxies put their own Host in place of the browser's.
    ask(&[("origin", PUBLIC)]).ok();
    ask(&[("host", "club.example.org")]).fails(403, "host name");
    ask(&[("host", "club.example"), ("origin", "https://club.example.org")]).fails(403, "other sites");
    assert_eq!(host.get("/server")["host"], true);
}

#[test]
fn a_short_host_key_or_a_public_address_with_a_path_is_refused() {
    let data = TempDir::new().unwrap();
    let complaint = |public: &str, key: &str| {
        let options =
            Options { public: Some(public.to_owned()), host_key: Some(key.to_owned()), ..options(&data) };
        Server::start(SHELF, &options).err().unwrap().to_string()
    };
    assert!(complaint(PUBLIC, "hunter2").contains("32 or more"));
    assert!(complaint("https://club.example/games", &"k".repeat(32)).contains("with no path"));
}

#[test]
fn pages_and_errors_alike_carry_the_content_security_policy() {
    let host = Host::new();
    for (route, headers) in
        [("GET /", &[][..]), ("GET /api/v1/none", &[]), ("GET /", &[("host", "example.com")])]
    {
        let reply = host.raw(route, headers, b"");
        let policy = reply.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'self';") && !policy.contains("script-src"), "{route}");
    }
}

#[test]
fn talk_that_comes_too_fast_is_refused_to_that_link_alone() {
    let host = Host::new();
    let [left, right, ..] = host.friends();
    let say = |seat| host.seated(seat, "POST /chat", json!({"text": "Huzza!", "to": "all"}));
    let refused = (0..2000).map(|_| say(&left)).find(|reply| reply.status != 204).unwrap();
    refused.fails(429, "too many messages");
    assert_eq!(refused.headers["retry-after"], "1");
    assert_eq!(say(&right).status, 204);
    host.act(&left, march(0, 1.0)).ok();
}
