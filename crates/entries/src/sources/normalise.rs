//! Undoes what packing and Windows do to an entry. Doing it twice changes nothing more.

use super::files::{Files, below, extension, stem};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Of what people hand in beside the folder with their code.
const DOCUMENTS: [&str; 6] = ["pdf", "md", "doc", "docx", "odt", "rtf"];

pub fn normalise(mut files: Files) -> Files {
    while let Some(wrapper) = wrapper_of(&files) {
        let (inner, documents): (Files, Files) =
            files.into_iter().partition(|(path, _)| path.starts_with(&wrapper));
        let unwrapped = |(path, bytes): (String, _)| (path[wrapper.len()..].to_owned(), bytes);
        files = inner.into_iter().map(unwrapped).collect();
        for (path, bytes) in documents {
            if !path.ends_with('/') && below(&files, &path).next().is_none() {
                files.entry(path).or_insert(bytes);
            }
        }
    }
    files.iter_mut().for_each(|(path, bytes)| mend_script(path, bytes));
    files
}

/// The one folder that holds all but documents, with its `/`.
fn wrapper_of(files: &Files) -> Option<String> {
    let is_document = |path: &str| {
        let is_readme = stem(path).eq_ignore_ascii_case("readme");
        !path.contains('/') && (is_readme || DOCUMENTS.contains(&&*extension(path)))
    };
    let mut paths = files.keys().filter(|path| !is_document(path) && !path.ends_with('/'));
    let first = paths.next()?;
    let wrapper = &first[..=first.find('/')?];
    paths.all(|path| path.starts_with(wrapper)).then(|| wrapper.to_owned())
}

/// Neither the kernel nor a shell can read a script with CRLF, or with a byte-order mark.
fn mend_script(path: &str, bytes: &mut Vec<u8>) {
    let mut text = &bytes[..];
    while let Some(rest) = text.strip_prefix(BYTE_ORDER_MARK) {
        text = rest;
    }
    // A script may carry an archive after its last line.
    if !(text.starts_with(b"#!") || extension(path) == "sh") || text.contains(&0) {
        return;
    }
    let mut mended = Vec::with_capacity(text.len());
    for &byte in text {
        while byte == b'\n' && mended.pop_if(|last| *last == b'\r').is_some() {}
        mended.push(byte);
    }
    *bytes = mended;
}
