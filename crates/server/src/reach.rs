//! Who can reach the server, and by what names.

use crate::Options;
use crate::keys::{self, Hash};
use axum::http::Uri;
use axum::http::uri::Authority;
use linstock_core::Problem;
use std::net::{IpAddr, Ipv4Addr};

/// As many as there are in 128 bits of hexadecimal.
const SHORTEST_KEY: usize = 32;

pub struct Reach {
    lan: bool,
    /// The proxy's scheme, name and port, as a browser gives them in `Origin`.
    public: Option<String>,
    /// Where other people find it, the likeliest first.
    pub addresses: Vec<String>,
    /// Once others can reach it, where a request seems to come from proves nothing.
    pub host_key: Option<Hash>,
}

impl Reach {
    /// With the host's key, if one is needed.
    pub fn new(options: &Options, port: u16) -> Result<(Reach, Option<String>), Problem> {
        let public = options.public.as_deref().map(origin).transpose()?;
        let key = (options.lan || public.is_some()).then(|| host_key(options)).transpose()?;
        let near = if options.lan { own_addresses() } else { Vec::new() };
        let addresses = public.iter().cloned().chain(near.iter().map(|ip| format!("http://{ip}:{port}")));
        let (addresses, host_key) = (addresses.collect(), key.as_deref().map(keys::hash));
        Ok((Reach { lan: options.lan, public, addresses, host_key }, key))
    }

    /// Any site can point a public name at this machine, so only addresses, local names and the proxy's will do.
    pub fn answers_to(&self, host: &str) -> bool {
        let name_in = |host: &str| Some(host.parse::<Authority>().ok()?.host().to_ascii_lowercase());
        let Some(name) = name_in(host) else { return false };
        let is_own = match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => self.lan || address.is_loopback(),
            Err(_) => name == "localhost" || (self.lan && (name.ends_with(".local") || !name.contains('.'))),
        };
        is_own || self.public.as_deref().and_then(site).and_then(name_in) == Some(name)
    }

    pub fn is_own_page(&self, origin: &str, host: &str) -> bool {
        self.public.as_deref() == Some(origin) || origin.strip_prefix("http://") == Some(host)
    }
}

fn site(origin: &str) -> Option<&str> {
    origin.split_once("://").map(|(_, site)| site)
}

fn origin(url: &str) -> Result<String, Problem> {
    let read = || {
        let uri: Uri = url.to_ascii_lowercase().parse().ok()?;
        let (scheme, site) = (uri.scheme_str()?, uri.authority()?.as_str());
        let usual = [("http", ":80"), ("https", ":443")].into_iter().find(|(known, _)| *known == scheme)?.1;
        let bare = uri.path_and_query()? == "/" && !url.contains(['@', '#']);
        bare.then(|| format!("{scheme}://{}", site.strip_suffix(usual).unwrap_or(site)))
    };
    let cure = "give what players will type, with no path, such as https://linstock.example.org";
    read().ok_or_else(|| Problem::new(format!("--public cannot be `{url}`"), cure))
}

fn host_key(options: &Options) -> Result<String, Problem> {
    let fits_a_link = |letter: u8| letter.is_ascii_alphanumeric() || b"-_".contains(&letter);
    match &options.host_key {
        Some(key) if key.len() >= SHORTEST_KEY && key.bytes().all(fits_a_link) => Ok(key.clone()),
        Some(_) => Err(Problem::new(
            "LINSTOCK_HOST_KEY is not a usable key",
            "give 32 or more random letters and digits, or leave it unset to have one made",
        )),
        None => keys::token().map_err(|failure| Problem::new(failure.body.error, "set LINSTOCK_HOST_KEY")),
    }
}

/// Home and club routers hand out 192.168; 172 is more often a network of containers inside this machine.
fn own_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter_map(|it| match it.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() => Some((!it.is_oper_up(), ip)),
        _ => None,
    });
    let mut found: Vec<_> = usable.collect();
    found.sort_by_key(|(down, ip)| (*down, ip.is_link_local(), !ip.is_private(), ip.octets()[0] != 192, *ip));
    found.into_iter().map(|(_, ip)| ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_adds_addresses_and_local_names_but_never_public_ones() {
        let reach = |lan| Reach::new(&Options { lan, ..Options::default() }, 1).unwrap().0;
        let allowed = |name| [false, true].map(|lan| reach(lan).answers_to(name));
        for name in ["localhost", "LocalHost:80", "127.0.0.1", "[::1]"] {
            assert_eq!(allowed(name), [true, true], "{name}");
        }
        for name in ["192.0.2.7", "study", "study.local"] {
            assert_eq!(allowed(name), [false, true], "{name}");
        }
        for name in ["example.com", "localhost.example.com", "127.0.0.1.example.com", ""] {
            assert_eq!(allowed(name), [false, false], "{name}");
        }
    }

    #[test]
    fn a_public_address_is_written_as_a_browser_would_write_it() {
        assert_eq!(origin("HTTPS://Club.example:443/").unwrap(), "https://club.example");
        assert_eq!(origin("https://club.example:8443").unwrap(), "https://club.example:8443");
        for url in
            ["club.example", "ftp://club.example", "https://club.example/games", "https://me@club.example"]
        {
            assert!(origin(url).is_err(), "{url}");
        }
    }
}
