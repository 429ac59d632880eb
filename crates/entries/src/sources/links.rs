//! Follows an entry's links, without asking the disk.

use std::collections::BTreeMap;

use anyhow::bail;

use super::files::{folder_of, shown};

/// Where each link points, by its path.
pub type Links = BTreeMap<String, String>;

/// As many links as Linux follows in one path.
const MAX_FOLLOWED: usize = 40;

/// The path from the top that each link leads to. Fails if one leads out, or goes round in a circle.
pub fn resolve_all(links: &Links) -> anyhow::Result<Links> {
    links.keys().map(|link| Ok((link.clone(), resolve(link, links)?))).collect()
}

fn resolve(link: &str, links: &Links) -> anyhow::Result<String> {
    let out = || {
        let (link, target) = (shown(link), shown(&links[link]));
        bail!("the link {link} leads out of it, to {target}; put a copy in its place")
    };
    let (mut place, mut followed) = (String::new(), 0);
    let mut ahead = Vec::from_iter(link.rsplit('/'));
    while let Some(name) = ahead.pop() {
        match name {
            "" | "." => continue,
            ".." if place.is_empty() => return out(),
            ".." => place.truncate(folder_of(&place).len()),
            _ if place.is_empty() => place.push_str(name),
            _ => place.extend(["/", name]),
        }
        match links.get(&place) {
            Some(target) if target.starts_with('/') => return out(),
            Some(_) if followed == MAX_FOLLOWED => {
                bail!("the link {} goes round in a circle; remove it", shown(link))
            }
            Some(target) => {
                followed += 1;
                place.truncate(folder_of(&place).len());
                ahead.extend(target.rsplit('/'));
            }
            None => {}
        }
    }
    Ok(place)
}
